package slots_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
)

var seeds = flag.Int("seeds", 500, "how many functions to generate")

type accessType struct {
	text string
	size int
}

var accessTypes = []accessType{
	{"i8", 1}, {"i16", 2}, {"i24", 3}, {"i32", 4}, {"i64", 8}, {"i128", 16}, {"float", 4}, {"double", 8}, {"ptr", 8},
	{"<2 x i32>", 8}, {"<3 x i32>", 12}, {"<4 x i32>", 16}, {"<2 x i64>", 16}, {"<8 x i8>", 8}, {"<2 x float>", 8}, {"<2 x ptr>", 16},
	{"{ i32, i32 }", 8}, {"[2 x i16]", 4}, {"{ i64, { ptr } }", 16}, {"<{ i8, i32 }>", 5}, {"[2 x <2 x i16>]", 8},
}

// The bytes of @in make no NaN. A function appends what it reads to @out.
const prelude = `@in = global [64 x i8] c"The_quick_brown_fox_jumps_over_the_lazy_dog_0123456789_ABCDEFGHI"
@out = global [512 x i8] zeroinitializer
declare i64 @write(i32, ptr, i64)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
`

const slotSize = 24

// program holds functions that access a few slots at overlapping offsets, as several types.
type program struct {
	strings.Builder
	*rand.Rand
	names, written, align int
	slots                 []string
}

func (p *program) emit(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *program) value(format string, args ...any) string {
	p.names++
	p.emit("%%v%d = %s", p.names, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", p.names)
}

func (p *program) at(base string, offset int) string {
	return p.value("getelementptr i8, ptr %s, i64 %d", base, offset)
}

func (p *program) input() string { return p.at("@in", p.IntN(64-slotSize)) }

func (p *program) output(size int) string {
	p.written += size
	return p.at("@out", p.written-size)
}

func (p *program) inSlot(size int) string {
	return p.at(p.slots[p.IntN(len(p.slots))], p.IntN(slotSize-size+1)/p.align*p.align)
}

func (p *program) move(to, from string, size int) {
	p.emit("call void @llvm.memmove.p0.p0.i64(ptr %s, ptr %s, i64 %d, i1 false)", to, from, size)
}

func (p *program) set(to string, size int) {
	if fill := []string{"", "", "0", "9", "%byte"}[p.IntN(5)]; fill != "" {
		p.emit("call void @llvm.memset.p0.i64(ptr %s, i8 %s, i64 %d, i1 false)", to, fill, size)
	} else {
		p.move(to, p.input(), size)
	}
}

func (p *program) statement(t accessType) {
	size := []int{t.size, p.IntN(slotSize + 1)}[p.IntN(2)]
	switch kind := p.IntN(12); {
	case kind < 4:
		p.emit("store %s %s, ptr %s, align %d", t.text, p.value("load %s, ptr %s, align 1", t.text, p.input()), p.inSlot(t.size), p.align)
	case kind < 8:
		p.emit("store %s %s, ptr %s, align 1", t.text, p.value("load %s, ptr %s, align %d", t.text, p.inSlot(t.size), p.align), p.output(t.size))
	case kind == 8:
		p.move(p.inSlot(size), p.inSlot(size), size)
	case kind == 9:
		p.move(p.output(size), p.inSlot(size), size)
	default:
		p.set(p.inSlot(size), size)
	}
}

func (p *program) function(seed int) {
	p.Rand, p.slots, p.written = rand.New(rand.NewPCG(uint64(seed), 0)), nil, 0
	p.align = []int{1, 4, 4, 8}[p.IntN(4)]
	p.emit("define void @f%d(i1 %%c, i8 %%byte) {", seed)
	for i := range 1 + p.IntN(3) {
		p.slots = append(p.slots, p.value("alloca [%d x i8], align 16", slotSize))
		p.set(p.slots[i], slotSize)
	}
	types := p.Perm(len(accessTypes))[:1+p.IntN(4)]
	for _, end := range []string{"br i1 %c, label %then, label %join\nthen:", "br label %join\njoin:", ""} {
		for range p.IntN(6) {
			p.statement(accessTypes[types[p.IntN(len(types))]])
		}
		p.emit("%s", end)
	}
	p.emit("call i64 @write(i32 1, ptr @out, i64 %d)\nret void\n}", p.written)
}

func TestOverlappingAccessesReadTheSameBytes(t *testing.T) {
	p, calls := new(program), ""
	p.WriteString(prelude)
	for seed := range *seeds {
		p.function(seed)
		calls += fmt.Sprintf("call void @f%d(i1 %d, i8 33)\n", seed, seed%2)
	}
	p.emit("define i32 @main() {\n%sret i32 0\n}", calls)
	module := []byte(p.String())
	want := reference.Run(t, module)
	if want.Exit != 0 || want.Stdout == "" {
		t.Fatalf("the program does not run:\n%s", want.Stderr)
	}
	for _, pass := range []string{"sroa", "predictable-memopt"} {
		t.Run(pass, func(t *testing.T) {
			result, err := optlet.Optimize(module, optlet.Options{Passes: pass, VerifyEach: true})
			if err != nil {
				t.Fatal(err)
			}
			output := result.Output.AppendTo(nil)
			if before, after := strings.Count(p.String(), "alloca"), strings.Count(string(output), "alloca"); after >= before {
				t.Errorf("%d slots became %d", before, after)
			}
			reference.SameBehaviour(t, want, output)
		})
	}
}
