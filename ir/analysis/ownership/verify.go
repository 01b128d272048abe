package ownership

import (
	"cmp"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/sil"
	"github.com/optlet/optlet/ir/source"
)

// Verifier checks that on every path a lifetime is needed only while it lasts, and
// ends once; a path that can never return need not end it. Allocations must nest.
//
// If that holds, all paths to a block have the same lifetimes open. So one walk of
// a spanning tree checks every event, and each other edge only compares a hash of
// the open set. The cost does not depend on how long the lifetimes are.
type Verifier struct {
	Lifetimes
	file     *source.File
	deadEnds analysis.DeadEnds

	open    []bool     // for each value
	below   []ir.Value // for each allocation, the one that was newest before it
	visits  []visit    // for each block
	stack   []frame
	work    []ir.Block
	cleared []bool // for each value: it has been searched, and is right
}

type visit struct {
	parent ir.Block
	hash   uint64 // of what is open on entry
	seen   bool
	// doubtful says that paths with different open sets lead here.
	doubtful bool
}

// frame is a block on the walk's path, with the state at its end.
type frame struct {
	block  ir.Block
	edge   int
	hash   uint64
	newest ir.Value
}

// Verify returns the first broken rule of a function that is in SSA form.
func (c *Verifier) Verify(f *sil.Func, dom *analysis.DomTree, file *source.File) (problem *source.Problem) {
	if f.HasAttribute(`"verify.ownership.sil.never"`) {
		return nil
	}
	c.file = file
	defer func() { c.file = nil }()
	defer source.Catch(&problem)
	if c.Compute(f, dom); c.why != "" {
		x := c.misuse.Via
		c.fail(c.misuse.At, f.Describe(x)+" is "+f.Ownership(x).String()+", but this "+f.Mnemonic(c.misuse.At)+" "+c.why)
	}
	if len(c.events) == 0 {
		return nil
	}
	c.open, c.cleared = ir.Zeroed(c.open, f.NumValues()), ir.Zeroed(c.cleared, f.NumValues())
	c.below, c.visits = ir.Extended(c.below, f.NumValues()), ir.Zeroed(c.visits, f.NumBlocks())
	c.deadEnds.Compute(f.Core(), &dom.CFG, sil.Leaves)
	c.work = c.work[:0]
	c.walk()
	c.settleDoubts()
	return nil
}

func (c *Verifier) walk() {
	c.stack = c.stack[:0]
	c.enter(c.f.Entry(), frame{})
	for len(c.stack) > 0 {
		top := &c.stack[len(c.stack)-1]
		succs := c.dom.Succs(top.block)
		if top.edge == len(succs) {
			c.flip(top.block)
			c.stack = c.stack[:len(c.stack)-1]
			continue
		}
		succ := succs[top.edge]
		top.edge++
		switch v := &c.visits[succ]; {
		case !v.seen:
			c.enter(succ, *top)
		case v.hash == top.hash:
		case !c.deadEnds.Is[succ]:
			c.blameDifference(v.parent)
		default:
			c.doubt(succ)
		}
	}
}

func (c *Verifier) enter(b ir.Block, state frame) {
	v := &c.visits[b]
	v.seen, v.parent, v.hash = true, state.block, state.hash
	for _, e := range c.Of(b) {
		if e.Action != Begins && !c.open[e.Lifetime] {
			c.search(e.Lifetime)
		}
		if e.Action == Needs {
			continue
		}
		c.open[e.Lifetime] = !c.open[e.Lifetime]
		state.hash ^= ir.Mix(ir.Mix(ir.Mix(0, uint64(e.Lifetime)), 0), 0)
		switch {
		case c.f.Op(e.Lifetime) != sil.AllocStack:
		case e.Action == Begins:
			c.below[e.Lifetime], state.newest = state.newest, e.Lifetime
		case state.newest == e.Lifetime:
			state.newest = c.below[e.Lifetime]
		case !c.deadEnds.Is[b]:
			c.fail(e.At, c.f.Describe(e.Lifetime)+" is deallocated before "+c.f.Describe(state.newest)+
				", which was allocated after it, on line "+c.line(state.newest))
		}
	}
	if state.hash != 0 && sil.Leaves(c.f.Op(c.f.Terminator(b))) {
		c.blameDifference(0)
	}
	state.block, state.edge = b, 0
	c.stack = append(c.stack, state)
}

// flip undoes the events of b, or does them again.
func (c *Verifier) flip(b ir.Block) {
	for _, e := range c.Of(b) {
		if e.Action != Needs {
			c.open[e.Lifetime] = !c.open[e.Lifetime]
		}
	}
}

// blameDifference fails for a lifetime that is open either now or at the end of other.
func (c *Verifier) blameDifference(other ir.Block) {
	for b := other; b != 0; b = c.visits[b].parent {
		c.flip(b)
	}
	for v, differs := range c.open {
		if differs {
			c.search(ir.Value(v))
		}
	}
	panic("ownership: the open lifetimes differ, but none is wrong")
}

func (c *Verifier) doubt(b ir.Block) {
	if !c.visits[b].doubtful {
		c.visits[b].doubtful, c.work = true, append(c.work, b)
	}
}

// settleDoubts checks what is needed past a join that the walk could not vouch for:
// it must not be live where it has been ended.
func (c *Verifier) settleDoubts() {
	if len(c.work) == 0 {
		return
	}
	for i := 0; i < len(c.work); i++ {
		for _, succ := range c.dom.Succs(c.work[i]) {
			c.doubt(succ)
		}
	}
	const ends = 1 << 31
	var keys []uint64 // a lifetime, whether it ends, and a block
	for _, b := range c.dom.ReversePostorder {
		for _, e := range c.Of(b) {
			key := uint64(e.Lifetime)<<32 | uint64(b)
			if c.visits[b].doubtful && c.home(e.Lifetime) != b {
				keys = append(keys, key)
			}
			if e.Action == Ends {
				keys = append(keys, key|ends)
			}
		}
	}
	slices.Sort(keys)
	var live analysis.Liveness
	for i, key := range keys {
		v, b := ir.Value(key>>32), ir.Block(key%ends)
		if i == 0 || keys[i-1]>>32 != key>>32 {
			live.Reset(&c.dom.CFG)
			live.Define(c.home(v))
		}
		if key&ends == 0 {
			live.Use(b)
		} else if live.IsLiveOut(b) {
			c.search(v)
		}
	}
}

func (c *Verifier) home(v ir.Value) ir.Block { return cmp.Or(c.f.BlockOf(v), c.f.Entry()) }
