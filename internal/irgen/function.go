package irgen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// generator writes one function.
type generator struct {
	*rand.Rand
	Options
	names   int
	allocas []string
	blocks  []*block
	current *block

	// scope holds the values that may be used here. One that was used lately is
	// in it again, nearer the end, where picks are most likely.
	scope []value
	// sum is the checksum of all that the path so far has observed.
	sum value
	// slots are allocas that are only loaded and stored whole.
	slots       []slot
	expressions []expression
	accesses    []access
	// weights says how much this function likes each of the statements.
	weights []int
	// budget is how many statements are left, and depth how many enclose this one.
	budget, depth int
}

type block struct {
	name  string
	phis  []*phi
	lines []string
}

const parameters = "ptr %p, ptr %q, ptr noalias %only, ptr %twin, ptr %ints, ptr %longs, i64 %a, i32 %b, i32 %zero"

// zero is an argument that is always zero, which no optimizer can know.
var zero = value{name: "%zero", typ: i32}

func function(seed uint64, options Options) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), Options: options, sum: value{name: "1", typ: i64}}
	g.budget = 4 + g.IntN(8<<g.IntN(4))
	// A function leaves many kinds of statement out, so that the rest meet more often.
	for _, s := range statements() {
		g.weights = append(g.weights, s.weight*oneOf(g, 0, 1, 1, 3))
	}
	g.weights[0]++
	g.enter(g.newBlock())
	g.scope = []value{zero, {name: "%a", typ: i64}, {name: "%b", typ: i32}}
	heap := g.makeObjects()
	for g.budget > 0 {
		g.statement()
	}
	for range 3 {
		g.loadStatement()
	}
	for _, s := range g.slots {
		g.observe(g.loadSlot(s))
	}
	for _, p := range heap {
		g.line("call void @free(%v)", p)
	}
	g.line("ret %v", g.sum)
	return g.print(seed)
}

func (g *generator) print(seed uint64) string {
	var out strings.Builder
	fmt.Fprintf(&out, "define i64 @f%d(%s) {\n", seed, parameters)
	g.blocks[0].lines = append(g.allocas, g.blocks[0].lines...)
	for _, b := range g.blocks {
		fmt.Fprintf(&out, "%s:\n", b.name[1:])
		for _, p := range b.phis {
			fmt.Fprintf(&out, "  %s = phi %v %s\n", p.name, p.typ, strings.Join(p.incoming, ", "))
		}
		for _, line := range b.lines {
			fmt.Fprintf(&out, "  %s\n", line)
		}
	}
	return out.String() + "}\n\n"
}

type statement struct {
	weight int
	write  func(*generator)
}

func statements() []statement {
	return []statement{
		{16, (*generator).loadStatement},
		{16, (*generator).storeStatement},
		{14, (*generator).repeatAccess},
		{4, (*generator).storeBack},
		{8, (*generator).slotStatement},
		{5, (*generator).mergePointers},
		{4, (*generator).setMemory},
		{5, (*generator).copyMemory},
		{1, (*generator).atomicStatement},
		{7, (*generator).callStatement},
		{3, (*generator).temporaryObject},
		{2, (*generator).lendObject},
		{2, (*generator).partlyInitialized},
		{8, (*generator).arithmetic},
		{8, (*generator).repeatExpression},
		{2, (*generator).floatArithmetic},
		{2, (*generator).vectorArithmetic},
		{2, (*generator).flagsThatHold},
		{3, (*generator).poisonTwin},
		{2, (*generator).assumption},
		{14, (*generator).graph},
		{5, (*generator).guardedStatement},
		{3, (*generator).equalityStatement},
	}
}

func (g *generator) statement() {
	g.budget--
	total := 0
	for _, weight := range g.weights {
		total += weight
	}
	choice := g.IntN(total)
	for i, weight := range g.weights {
		if choice -= weight; choice < 0 {
			statements()[i].write(g)
			return
		}
	}
}

// body writes a few nested statements, if the budget allows.
func (g *generator) body(most int) {
	g.depth++
	for n := g.IntN(most + 1); n > 0 && g.budget > -8 && g.depth < 4; n-- {
		g.statement()
	}
	g.depth--
}

func (g *generator) newName(prefix string) string {
	g.names++
	return fmt.Sprint("%", prefix, g.names)
}

func (g *generator) newBlock() *block { return &block{name: g.newName("bb")} }

func (g *generator) enter(b *block) { g.blocks, g.current = append(g.blocks, b), b }

func (g *generator) line(format string, args ...any) {
	g.current.lines = append(g.current.lines, fmt.Sprintf(format, args...))
}

// emit writes an instruction, and returns its result without putting it in scope.
func (g *generator) emit(typ *kind, format string, args ...any) value {
	v := value{name: g.newName("v"), typ: typ}
	g.line("%s = %s", v.name, fmt.Sprintf(format, args...))
	return v
}

// offer puts a value in scope.
func (g *generator) offer(v value) value {
	g.scope = append(slices.Clip(g.scope), v)
	return v
}

// result puts a value in scope, and usually observes it.
func (g *generator) result(v value) {
	if g.offer(v); !g.rarely(5) {
		g.observe(v)
	}
}

func (g *generator) inScope(v value) bool {
	return v.name[0] != '%' || slices.ContainsFunc(g.scope, func(other value) bool { return other.name == v.name })
}

// pick returns a value in scope that fits, most likely a recent one.
func (g *generator) pick(fits func(value) bool) (found value, ok bool) {
	for _, v := range slices.Backward(g.scope) {
		if fits(v) {
			if found, ok = v, true; g.rarely(4) {
				break
			}
		}
	}
	return found, ok
}

func (g *generator) rarely(n int) bool { return g.IntN(n) == 0 }

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }
