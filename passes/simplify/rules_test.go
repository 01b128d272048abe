package simplify_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/source"
)

var seeds = flag.Uint64("seeds", 20_000, "how many random functions to try")

// writer makes a function of few values, so that its operands often repeat.
type writer struct {
	*rand.Rand
	body, declarations []string
	// values holds the names that each width has.
	values [6][]string
}

func (w *writer) pick(choices string) string {
	all := strings.Split(choices, ",")
	return all[w.IntN(len(all))]
}

func (w *writer) operand(width int) string {
	switch names, n := w.values[width], w.IntN(40); {
	case n == 0:
		return w.pick("undef,undef,poison")
	case n < 12 || len(names) == 0:
		return fmt.Sprint(w.IntN(1 << width))
	case n < 24:
		return names[len(names)-1]
	default:
		return names[w.IntN(len(names))]
	}
}

func (w *writer) emit(width int, format string, args ...any) string {
	name := fmt.Sprintf("%%v%d", len(w.body))
	w.body = append(w.body, name+" = "+fmt.Sprintf(format, args...))
	w.values[width] = append(w.values[width], name)
	return name
}

// call takes pairs of a width and an argument.
func (w *writer) call(result, name string, args ...any) string {
	var types, typed []string
	for pair := range slices.Chunk(args, 2) {
		types, typed = append(types, fmt.Sprint("i", pair[0])), append(typed, fmt.Sprintf("i%d %s", pair...))
	}
	declaration := fmt.Sprintf("declare %s @llvm.%s(%s)", result, name, strings.Join(types, ", "))
	if !slices.Contains(w.declarations, declaration) {
		w.declarations = append(w.declarations, declaration)
	}
	return fmt.Sprintf("call %s @llvm.%s(%s)", result, name, strings.Join(typed, ", "))
}

const operations = "add,add,add nsw,add nuw,sub,sub,sub nsw,sub nuw,mul,mul nsw,udiv,udiv exact,sdiv,sdiv exact,urem,srem," +
	"shl,shl nuw,shl nsw,lshr,lshr exact,ashr,ashr exact,and,and,and,or,or,or disjoint,xor,xor,xor"

// step adds an instruction on operands of a width, and returns the width of its result.
func (w *writer) step(width int) int {
	x, y, t := w.operand(width), w.operand(width), fmt.Sprint("i", width)
	switch n, other := w.IntN(20), 1+w.IntN(5); {
	case n < 5:
		w.emit(1, "icmp %s %s %s %s, %s", w.pick(",,,samesign"), w.pick("eq,eq,ne,ne,ult,ule,ugt,uge,slt,sle,sgt,sge"), t, x, y)
		if w.IntN(3) == 0 {
			w.body = append(w.body, w.call("void", "assume", 1, w.operand(1)))
		}
		return 1
	case n < 7:
		w.emit(width, "select i1 %s, %s %s, %[2]s %[4]s", w.operand(1), t, x, y)
	case n < 9 && other > width:
		w.emit(other, "%s %s %s to i%d", w.pick("zext,zext nneg,sext,sext"), t, x, other)
		return other
	case n < 9 && other < width:
		w.emit(other, "trunc %s %s %s to i%d", w.pick(",,nuw,nsw"), t, x, other)
		return other
	case n == 9:
		name := w.pick("smax,smin,umax,umin,abs,ctpop,ctlz,cttz")
		args := []any{width, x, 1, "false"}
		if name[1] == 'm' {
			args = []any{width, x, width, y}
		} else if name == "ctpop" {
			args = args[:2]
		}
		w.emit(width, "%s", w.call(t, name+"."+t, args...))
	case n == 10:
		pair, field := "{ "+t+", i1 }", w.IntN(2)
		both := w.emit(0, "%s", w.call(pair, w.pick("sadd,uadd,ssub,usub,smul,umul")+".with.overflow."+t, width, x, width, y))
		width = []int{width, 1}[field]
		w.emit(width, "extractvalue %s %s, %d", pair, both, field)
	default:
		w.emit(width, "%s %s %s, %s", w.pick(operations), t, x, y)
	}
	return width
}

func generate(seed uint64) (text string, width int) {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	width = 1 + w.IntN(4)
	w.values[width] = []string{"%a", "%b"}
	last := width
	for range 1 + w.IntN(6) {
		last = w.step([]int{width, last}[w.IntN(2)])
	}
	return fmt.Sprintf("%s\ndefine i%d @f(i%d %%a, i%[3]d %%b) {\n%s\nret i%[2]d %[5]s\n}\n", strings.Join(w.declarations, "\n"),
		last, width, strings.Join(w.body, "\n"), w.values[last][len(w.values[last])-1]), width
}

func parse(t *testing.T, text []byte, f *llvm.Func) {
	t.Helper()
	module, problem := llvm.Read(source.New(text))
	if problem == nil {
		problem = f.Read(module, 0)
	}
	if problem != nil {
		t.Fatalf("%s in\n%s", problem.Message, text)
	}
}

func TestResultsRefineTheInputForAllArguments(t *testing.T) {
	var before, after llvm.Func
	changed := uint64(0)
	for seed := range *seeds {
		text, width := generate(seed)
		pipeline := []string{"instsimplify", "newgvn"}[seed%2]
		result, err := optlet.Optimize([]byte(text), optlet.Options{Passes: pipeline, Threads: 1})
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		output := result.Output.AppendTo(nil)
		if string(output) == text {
			continue
		}
		changed++
		parse(t, []byte(text), &before)
		parse(t, output, &after)
		args := []outcomes{poison, 1<<(1<<width) - 1}
		for n := range 1 << width {
			args = append(args, only(n, width))
		}
		for _, a := range args {
			for _, b := range args {
				allowed, got := run(&before, a, b), run(&after, a, b)
				if allowed != undefined && (got == undefined || allowed&poison == 0 && got&^allowed != 0) {
					t.Fatalf("for the sets %#x and %#x, %s turns %#x into %#x:\n%s\n%s", a, b, pipeline, allowed, got, text, output)
				}
			}
		}
	}
	if changed < *seeds/2 {
		t.Errorf("only %d functions changed", changed)
	}
}
