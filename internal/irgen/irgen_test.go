package irgen_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/optlet/optlet/internal/irgen"
	"github.com/optlet/optlet/internal/reference"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seedCount = flag.Int("seeds", 0, "how many seeds to try, instead of a quick share")
)

// batchSize is how many functions share one start of lli.
const batchSize = 100

// transform returns an optimized module, or what went wrong on the way.
type transform func(t *testing.T, module []byte) ([]byte, error)

// batch is a module, and what it does before it is optimized.
type batch struct {
	first   uint64
	count   int
	options irgen.Options
	module  []byte
	want    reference.Outcome
	// good holds the modules that are known to do the same.
	good map[string]bool
}

func newBatch(t *testing.T, first uint64, count int, options irgen.Options) *batch {
	t.Helper()
	b := &batch{first: first, count: count, options: options, module: irgen.Module(first, count, options)}
	b.good = map[string]bool{string(b.module): true}
	if b.want = reference.Run(t, b.module); b.want.Exit != 0 || strings.Count(b.want.Stdout, "\n") != count {
		t.Fatalf("the generator is wrong: %s exits with %d\n%s%s", b.save(t), b.want.Exit, b.want.Stdout, b.want.Stderr)
	}
	return b
}

// eachBatch tries the seeds that the flags ask for, or else a quick share.
func eachBatch(t *testing.T, quick int, options irgen.Options, try func(*testing.T, *batch)) {
	count := *seedCount
	if count == 0 {
		count = quick
	}
	for done := 0; done < count; done += batchSize {
		first := *firstSeed + uint64(done)
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			t.Parallel()
			try(t, newBatch(t, first, min(batchSize, count-done), options))
		})
	}
}

func (b *batch) fault(t *testing.T, optimize transform) error {
	output, err := optimize(t, b.module)
	if err != nil || b.good[string(output)] {
		return err
	}
	if got := reference.Run(t, output); got.Stdout != b.want.Stdout || got.Exit != 0 {
		return fmt.Errorf("it printed %q, and now prints %q and exits with %d\n%s", b.want.Stdout, got.Stdout, got.Exit, got.Stderr)
	}
	b.good[string(output)] = true
	return nil
}

// narrow halves a batch that has a fault for as long as a half has one.
func (b *batch) narrow(t *testing.T, optimize transform, fault error) (*batch, error) {
	if half := b.count / 2; half > 0 {
		for _, part := range [][2]int{{0, half}, {half, b.count - half}} {
			smaller := newBatch(t, b.first+uint64(part[0]), part[1], b.options)
			if fault := smaller.fault(t, optimize); fault != nil {
				return smaller.narrow(t, optimize, fault)
			}
		}
	}
	return b, fault
}

func (b *batch) check(t *testing.T, name string, optimize transform) bool {
	t.Helper()
	fault := b.fault(t, optimize)
	if fault != nil {
		smallest, fault := b.narrow(t, optimize, fault)
		t.Errorf("%s breaks %s: %v", name, smallest.save(t), fault)
	}
	return fault == nil
}

// save keeps the module after the test has ended.
func (b *batch) save(t *testing.T) string {
	folder, err := os.MkdirTemp("", "irgen")
	path := filepath.Join(folder, fmt.Sprintf("f%d.ll", b.first))
	if err == nil {
		err = os.WriteFile(path, b.module, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func opt(pipeline string) transform {
	return func(t *testing.T, module []byte) ([]byte, error) {
		outcome := reference.Opt.Call(t, module, "-S", "-passes="+pipeline)
		if outcome.Exit != 0 {
			return nil, fmt.Errorf("opt: %s", outcome.Stderr)
		}
		return []byte(outcome.Stdout), nil
	}
}

// LLVM's optimizer makes the most of undefined behaviour, so it would expose any.
func TestLLVMKeepsWhatTheProgramsPrint(t *testing.T) {
	eachBatch(t, 60, irgen.Options{NoRestrictComparisons: true}, func(t *testing.T, b *batch) {
		b.check(t, "opt -O2", opt("default<O2>"))
	})
}

func TestAFunctionDependsOnlyOnItsSeed(t *testing.T) {
	if !bytes.Equal(irgen.Module(7, 20, irgen.Options{}), irgen.Module(7, 20, irgen.Options{})) {
		t.Error("the same seeds gave two modules")
	}
	together, alone := newBatch(t, 7, 5, irgen.Options{}), newBatch(t, 11, 1, irgen.Options{})
	if !strings.HasSuffix(together.want.Stdout, alone.want.Stdout) {
		t.Errorf("alone it prints\n%safter others\n%s", alone.want.Stdout, together.want.Stdout)
	}
}

func TestAMiscompileIsNarrowedToOneFunction(t *testing.T) {
	miscompile := func(_ *testing.T, module []byte) ([]byte, error) {
		before, function, found := bytes.Cut(module, []byte("define i64 @f6("))
		if !found {
			return module, nil
		}
		function = bytes.Replace(function, []byte(", 1000003"), []byte(", 1000005"), 1)
		return fmt.Appendf(nil, "%sdefine i64 @f6(%s", before, function), nil
	}
	b := newBatch(t, 1, 8, irgen.Options{})
	if smallest, fault := b.narrow(t, miscompile, b.fault(t, miscompile)); fault == nil || smallest.first != 6 || smallest.count != 1 {
		t.Errorf("narrowed to %d functions from f%d: %v", smallest.count, smallest.first, fault)
	}
}
