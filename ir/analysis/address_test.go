package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
)

// arguments are values of a generated function's %i, an i8, and %j, an i64.
type arguments struct{ i, j int64 }

// addressWriter writes address arithmetic, and a Go function that does the same.
type addressWriter struct {
	strings.Builder
	random *rand.Rand
	count  int
}

type number struct {
	name  string
	width int
	// value is sign-extended.
	value func(arguments) int64
}

func (w *addressWriter) pick(all ...int64) int64 { return all[w.random.IntN(len(all))] }

func (w *addressWriter) emit(format string, args ...any) string {
	w.count++
	fmt.Fprintf(w, "%%v%d = %s\n", w.count, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", w.count)
}

func (w *addressWriter) index() number {
	x := number{"%i", 8, func(a arguments) int64 { return a.i }}
	if w.random.IntN(4) == 0 {
		x = number{"%j", 64, func(a arguments) int64 { return a.j }}
	}
	for range w.random.IntN(4) {
		old, n := x, w.pick(1, 1, 2, 3, 7)
		op := []string{"add", "add", "sub", "mul", "shl", "zext", "sext"}[w.random.IntN(7)]
		switch extends := strings.HasSuffix(op, "ext"); {
		case !extends:
			x.name = w.emit("%s i%d %s, %d", op, x.width, x.name, n)
		case x.width == 64:
			continue
		default:
			x.width = min(x.width*int(w.pick(2, 8)), 64)
			x.name = w.emit("%s i%d %s to i%d", op, old.width, x.name, x.width)
		}
		spare := 64 - x.width
		x.value = func(a arguments) int64 {
			v := old.value(a)
			switch op {
			case "add":
				v += n
			case "sub":
				v -= n
			case "mul":
				v *= n
			case "shl":
				v <<= n
			case "zext":
				v &= 1<<old.width - 1
			}
			return v << spare >> spare
		}
	}
	return x
}

// address returns a pointer, its offset from %p, and whether its inbounds flags may hold.
func (w *addressWriter) address() (string, func(arguments) (int64, bool)) {
	name, offset := "%p", func(arguments) (int64, bool) { return 0, true }
	for range 1 + w.random.IntN(3) {
		n := w.pick(-256, -2, -1, 1, 1, 2, 255)
		x := number{fmt.Sprint(n), 64, func(arguments) int64 { return n }}
		if w.random.IntN(2) == 0 {
			x = w.index()
		}
		stride, flag, before := w.pick(1, 4, 4, 4, 6, 12), []string{"", "inbounds"}[w.random.IntN(2)], offset
		name = w.emit("getelementptr %s [%d x i8], ptr %s, i%d %s", flag, stride, name, x.width, x.name)
		offset = func(a arguments) (int64, bool) {
			sum, valid := before(a)
			v := x.value(a)
			return sum + v*stride, valid && (flag == "" || v == v<<24>>24)
		}
	}
	return name, offset
}

func TestAddressesThatAreCalledApartNeverMeet(t *testing.T) {
	var inputs []arguments
	for _, i := range []int64{-128, -127, -126, -64, -3, -2, -1, 0, 1, 2, 3, 42, 43, 64, 85, 86, 125, 126, 127} {
		// The large ones make a product with 3, 6 or 12 wrap around to a small number.
		for _, j := range []int64{-2, -1, 0, 1, 2, 1 << 62, 1<<63 - 1, 0x5555555555555555, 0x5555555555555556, 0x1555555555555555} {
			inputs = append(inputs, arguments{i, j})
		}
	}
	apart, measured := 0, 0
	for seed := range uint64(20_000) {
		w := &addressWriter{random: rand.New(rand.NewPCG(seed, 0))}
		p, offsetP := w.address()
		q, offsetQ := w.address()
		sizeP, sizeQ := w.pick(1, 2, 4), w.pick(1, 2, 4)
		text := fmt.Sprintf("define void @f(ptr %%p, i8 %%i, i64 %%j) {\n%sret void\n}\n", w)
		eachFunction(t, text, func(f *llvm.Func, _ *analysis.DomTree, m *analysis.MemorySSA) {
			x, y := analysis.Location{Pointer: named(f, p), Size: sizeP}, analysis.Location{Pointer: named(f, q), Size: sizeQ}
			mayAlias := m.Alias.MayAlias(x, y, analysis.Span{})
			distance, known := m.Alias.Distance(x.Pointer, y.Pointer)
			for _, a := range inputs {
				from, validP := offsetP(a)
				to, validQ := offsetQ(a)
				if gap := to - from; validP && validQ && (known && gap != distance || !mayAlias && gap < sizeP && gap > -sizeQ) {
					t.Fatalf("with %+v, %d bytes at %s start %d after %d at %s in\n%s", a, sizeQ, q, gap, sizeP, p, text)
				}
			}
			if known {
				measured++
			} else if !mayAlias {
				apart++
			}
		})
	}
	if apart < 1000 || measured < 1000 {
		t.Errorf("only %d pairs have a known distance, and %d more are apart", measured, apart)
	}
}
