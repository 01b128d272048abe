// Package silgen makes random SIL functions in ownership form that are valid by
// construction. They move objects in and out of stack slots, a field at a time, on
// any graph, and print each object when it is used and when it dies.
package silgen

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Runtime is the Swift program that the functions call, and that calls them.
//
//go:embed runtime.txt
var Runtime string

// Module adds a function for each seed to what swiftc -emit-sil printed for Runtime.
func Module(runtime string, first, count int) string {
	g := &generator{}
	for line := range strings.Lines(runtime) {
		if !strings.HasPrefix(line, "sil ") || !strings.Contains(line, "@generated ") {
			g.WriteString(line)
		}
	}
	for seed := first; seed < first+count; seed++ {
		g.Rand = rand.New(rand.NewPCG(uint64(seed), 0))
		g.function(fmt.Sprint("seed", seed))
	}
	g.emit("sil [ossa] @generated : $@convention(thin) () -> () {\nbb0:")
	for seed := first; seed < first+count; seed++ {
		g.call("start", "() -> ()", "")
		g.call(fmt.Sprint("seed", seed), "() -> ()", "")
	}
	g.finish()
	return g.String()
}

type generator struct {
	strings.Builder
	*rand.Rand
	names int
	// full has a bit for each leaf of each slot that holds a value.
	full uint64
	// places lists the slots and all their parts.
	places []place
	held   []value // owned values that the block has yet to consume
}

func (g *generator) emit(format string, arguments ...any) {
	fmt.Fprintf(g, "  "+format+"\n", arguments...)
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) define(format string, arguments ...any) string {
	name := g.name("%")
	g.emit("%s = "+format, append([]any{name}, arguments...)...)
	return name
}

func (g *generator) call(callee, signature, argument string) string {
	function := g.define("function_ref @%s : $@convention(thin) %s", callee, signature)
	return g.define("apply %s(%s) : $@convention(thin) %s", function, argument, signature)
}

func (g *generator) finish() {
	g.emit("return %s : $()\n}", g.define("tuple ()"))
}

// branch chooses at run time, and takes the second way once the fuel is spent.
func (g *generator) branch(first, second func()) {
	chosen := g.define("struct_extract %s : $Bool, #Bool._value", g.call("choose", "() -> Bool", ""))
	yes, no, full := g.name("bb"), g.name("bb"), g.full
	g.emit("cond_br %s, %s, %s\n%s:", chosen, yes, no, yes)
	first()
	g.emit("\n%s:", no)
	g.full = full
	second()
}

// perhaps does something on one of two paths that meet again.
func (g *generator) perhaps(act func()) {
	join := g.name("bb")
	jump := func() { g.emit("br %s", join) }
	g.branch(func() { act(); jump() }, jump)
	g.emit("\n%s:", join)
}

func (g *generator) function(name string) {
	g.emit("\nsil [ossa] @%s : $@convention(thin) () -> () {\nbb0:", name)
	g.places, g.full = nil, 0
	var slots []value
	leaves := 0
	for i := range 1 + g.IntN(3) {
		t := types[g.IntN(len(types))]
		slot := value{g.define("alloc_stack %s$%s, var, name \"v%d\"", g.pick("", "[lexical] "), t.name, i), t}
		slots, leaves = append(slots, slot), g.addPlaces(place{slot: slot, shape: t}, leaves)
	}
	// Each block expects its own leaves to be full, and the last one expects none.
	labels, expected := make([]string, 2+g.IntN(6)), make([]uint64, 8)
	for i := range labels {
		if labels[i] = g.name("bb"); i < len(labels)-1 {
			expected[i] = g.randomLeaves()
		}
	}
	jump := func(to int) func() {
		return func() {
			g.reach(expected[to])
			g.emit("br %s", labels[to])
		}
	}
	jump(0)()
	for i, label := range labels[:len(labels)-1] {
		g.emit("\n%s:", label)
		g.full = expected[i]
		for range g.IntN(8) {
			g.act()
		}
		for len(g.held) > 0 {
			g.release()
		}
		g.branch(jump(g.IntN(len(labels)-1)), jump(i+1))
	}
	g.emit("\n%s:", labels[len(labels)-1])
	for _, slot := range slices.Backward(slots) {
		if slot.shape == optional { // an empty case may be left behind
			g.perhaps(func() {
				g.emit("store %s to [trivial] %s", g.define("enum $%s, #Optional.none!enumelt", slot.name), slot.address())
			})
		}
		g.emit("dealloc_stack %s", slot.address())
	}
	g.finish()
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) randomLeaves() (leaves uint64) {
	for _, p := range g.places {
		if p.path == nil && g.IntN(4) != 0 || g.IntN(8) == 0 {
			leaves |= p.leaves
		}
	}
	return leaves
}

// reach fills and empties places until just the wanted leaves are full.
func (g *generator) reach(wanted uint64) {
	for _, p := range g.places { // each comes before its parts
		switch has, wants := g.full&p.leaves, wanted&p.leaves; {
		case has == 0 && wants == p.leaves:
			g.store(g.make(p.shape), p)
		case has == p.leaves && wants == 0:
			g.destroy(p)
		}
	}
}
