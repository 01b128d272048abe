package optlet_test

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
	"github.com/optlet/optlet/passes"
)

func nested(open, core, closer string, levels int) string {
	return strings.Repeat(open, levels) + core + strings.Repeat(closer, levels)
}

// chain fills a line with i+1 and i, for each i below a count.
func chain(line string, count int) string {
	var text []byte
	for i := range count {
		text = fmt.Appendf(text, line+"\n", i+1, i)
	}
	return string(text)
}

// throughSlot is a function that moves a value of a type through a stack slot.
func throughSlot(typ, value string) string {
	return fmt.Sprintf("define %[1]s @f() {\n%%a = alloca %[1]s\nstore %[1]s %[2]s, ptr %%a\n%%v = load %[1]s, ptr %%a\nret %[1]s %%v\n}\n", typ, value)
}

var nests = map[string]func(levels int) string{
	"arrays":         func(n int) string { return throughSlot(nested("[1 x ", "i8", "]", n), "undef") },
	"structs":        func(n int) string { return throughSlot(nested("{", "i8", "}", n), "zeroinitializer") },
	"function types": func(n int) string { return throughSlot(nested("i8 (", "", ")*", n), "null") },
	"expressions":    func(n int) string { return throughSlot("i64", nested("add (i64 1, i64 ", "1", ")", n)) },
	"named types": func(n int) string {
		return "%t0 = type {i8}\n" + chain("%%t%d = type {%%t%d}", n-1) + throughSlot(fmt.Sprintf("%%t%d", n-1), "zeroinitializer")
	},
	"Swift types": func(n int) string { return "sil_stage canonical\n" + nested("struct A {\n", "", "}\n", n) },
}

// frugally runs a call, and fails if it allocates more than a few hundred times its input.
func frugally(t *testing.T, name, text string, options optlet.Options) error {
	t.Helper()
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := optlet.Optimize([]byte(text), options)
	runtime.ReadMemStats(&after)
	if used, limit := after.TotalAlloc-before.TotalAlloc, uint64(16<<20+200*len(text)); used > limit {
		t.Errorf("%s, %s: allocated %d bytes for an input of %d", name, options.Passes, used, len(text))
	}
	return err
}

func requireRefusal(t *testing.T, name string, err error, want string) {
	t.Helper()
	if !errors.As(err, new(*optlet.Error)) || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %.200v, want a refusal with %q", name, err, want)
	}
}

func TestNestingWorksToTheLimitAndIsRefusedPastIt(t *testing.T) {
	for name, nest := range nests {
		if err := frugally(t, name, nest(source.MaxNesting), optlet.Options{VerifyEach: true}); err != nil {
			t.Errorf("%s: %.200v", name, err)
		}
		for _, levels := range []int{source.MaxNesting + 1, 20_000} {
			requireRefusal(t, name, frugally(t, name, nest(levels), optlet.Options{}), fmt.Sprint(source.MaxNesting, " levels"))
		}
	}
}

func TestTypesThatWouldFillMemoryAreRefused(t *testing.T) {
	for name, text := range map[string]string{
		"doubling aliases": "%t0 = type i8\n" + chain("%%t%d = type [1 x {%%t%d, %%t%[2]d}]", 60),
		"a wide alias":     "%t = type [1 x {" + strings.Repeat("i8, ", 20_000) + "i8}]\n%u = type {" + strings.Repeat("%t, ", 20_000) + "i8}",
		"a wide nest":      throughSlot(nested("{", strings.Repeat("i8, ", 50_000)+"i8", "}", 200), "undef"),
	} {
		requireRefusal(t, name, frugally(t, name, text, optlet.Options{}), "too large when spelled out")
	}
}

// The work must follow the size of the text, and not of what it describes.
func TestShortTextsForHugeThingsAreCheap(t *testing.T) {
	doubling := chain("%%t%d = type {%%t%d, %%t%[2]d}", 50) + throughSlot("{%t50, i8}", "zeroinitializer")
	for name, text := range map[string]string{
		"array":         throughSlot("[4000000000 x i8]", "zeroinitializer"),
		"vector":        throughSlot("<4000000000 x i8>", "splat (i8 1)"),
		"integer":       throughSlot("i8388608", "-1"),
		"struct":        "%t0 = type {i8}\n" + doubling,
		"empty structs": "%t0 = type {}\n" + doubling,
		"numbers":       "define void @4000000000() #4000000000 {\n4000000000:\nret void\n}\n!4000000000 = !{}\n",
	} {
		for _, pipeline := range filetest.PassNames("llvm") {
			if err := frugally(t, name, text, optlet.Options{Passes: pipeline, VerifyEach: true, Remarks: true}); err != nil {
				t.Errorf("%s, %s: %v", name, pipeline, err)
			}
		}
	}
}

func TestTooLargeAnInputIsRefusedUnread(t *testing.T) {
	_, err := optlet.Optimize(make([]byte, optlet.MaxSourceSize+1), optlet.Options{})
	requireRefusal(t, "input", err, "the limit is 1024 MiB")
}

func TestTooLargeAFunctionIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 40 MB")
	}
	const perLine = 1000
	line := "call void @g(" + strings.Repeat("i1 0,", perLine-1) + "i1 0)\n"
	_, err := optlet.Optimize([]byte("define void @f() {\n"+strings.Repeat(line, ir.MaxOperands/perLine+1)+"ret void\n}\n"), optlet.Options{})
	requireRefusal(t, "function", err, "1:1: error: this function is too large")
}

func TestTooLongAPipelineIsRefused(t *testing.T) {
	longest := strings.Repeat("mem2reg,", passes.MaxSteps-1) + "mem2reg"
	optimize(t, diamond, optlet.Options{Passes: longest})
	if _, err := optlet.Optimize(nil, optlet.Options{Passes: longest + ",verify"}); !errors.As(err, new(*optlet.UsageError)) {
		t.Errorf("got %v", err)
	}
}

func TestColumnsAreRightOnAnEnormousLine(t *testing.T) {
	for _, count := range []int{600, 700, 5000} {
		before := "define i8 @f() { /*" + strings.Repeat("名", count) + "*/ ret i8 "
		if got := refusal(t, "; é\n"+before+"%x }")[0]; got.Line != 2 || got.Column != len([]rune(before))+1 {
			t.Errorf("after %d characters, got %v", len([]rune(before)), got)
		}
	}
}
