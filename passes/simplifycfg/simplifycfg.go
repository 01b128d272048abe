// Package simplifycfg tidies the control-flow graph of an LLVM function.
//
// It applies local rules in sweeps, after Cooper and Torczon's Clean
// ("Engineering a Compiler", chapter 10). A sweep first goes down the function
// in reverse postorder, folding terminators and merging blocks, so that a chain
// is moved once. It then goes up, sending edges past blocks that do nothing, so
// that an edge is moved once. No rule copies code or needs dominators.
package simplifycfg

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// maxSweeps keeps the time linear when each change only enables the next. Real code needs under ten.
const maxSweeps = 24

// Pass is ready as its zero value, and keeps its buffers between functions.
type Pass struct {
	c     *pass.Context
	f     *llvm.Func
	graph analysis.CFG
	marks []mark // for each block
	// caseAt holds, for a constant, where it stands in the switch that was indexed last.
	caseAt []uint32
	// deadEnd is the block that stands for all that hold only an unreachable.
	deadEnd ir.Block
	// orphans have lost a use, and may be dead.
	orphans []ir.Value
	edges   []ir.Use
	values  []ir.Value
	misses  []miss // of this sweep
}

// mark is what a sweep knows of a block.
type mark struct {
	header, latch bool     // a cycle is closed by an edge to it; from it
	told          ir.Block // the last bypassed block whose debug records it was given
}

type miss struct {
	v, cause ir.Value
	message  string
}

// Run simplifies f.
func (p *Pass) Run(c *pass.Context, f *llvm.Func) {
	p.c, p.f = c, f
	for b := range f.Blocks() {
		p.cutAfterStop(b)
	}
	for sweep, version := 0, uint64(0); version != f.Version(); sweep++ {
		if p.survey(); sweep == maxSweeps {
			break
		}
		version, p.misses, p.deadEnd = f.Version(), p.misses[:0], 0
		order := p.graph.ReversePostorder
		for _, b := range order {
			p.settle(b)
		}
		for i := len(order) - 1; i > 0; i-- {
			if b := order[i]; f.IsPlaced(b) {
				p.foldDeadEnds(b)
				p.bypass(b)
			}
		}
		p.eraseOrphans()
	}
	for _, m := range p.misses {
		c.Missed(m.v, m.message, m.cause)
	}
}

// survey removes the unreachable blocks, and finds the loops.
func (p *Pass) survey() {
	f, g := p.f, &p.graph
	g.Compute(f.Core())
	p.marks = ir.Zeroed(p.marks, f.NumBlocks())
	for b := range f.Blocks() {
		if !g.Reachable(b) {
			p.removeUnreachable(b)
			continue
		}
		for _, succ := range g.Succs(b) {
			if g.Index(succ) <= g.Index(b) {
				p.marks[succ].header, p.marks[b].latch = true, true
			}
		}
	}
	p.eraseOrphans()
}

// settle applies the rules to b until none does anything. A block that changed
// may have become an arm of the branch above it, so that is tried next.
func (p *Pass) settle(b ir.Block) {
	f := p.f
	if !f.IsPlaced(b) || p.removeIfUnused(b) {
		return
	}
	p.foldPhis(b)
	for {
		changed := false
		for p.eraseOrphans(); p.step(b); p.eraseOrphans() {
			changed = true
		}
		if !changed {
			return
		}
		if b = f.SinglePredecessor(b); b == 0 || f.Op(f.Terminator(b)) != llvm.Br {
			return
		}
	}
}

// step applies one rule to the terminator of b.
func (p *Pass) step(b ir.Block) bool {
	f := p.f
	if p.foldDeadEnds(b) {
		return true
	}
	switch term := f.Terminator(b); {
	case f.Op(term) == llvm.Invoke:
		return p.foldInvoke(b, term)
	case f.Op(term) == llvm.Switch:
		return p.foldKnown(b, term) || p.foldSwitch(b, term) || p.gatherCases(b, term)
	case f.Op(term) != llvm.Br:
		return false
	case f.NumOperands(term) == 1:
		return p.merge(b, p.target(term, 0))
	default:
		return p.foldKnown(b, term) || p.foldNegation(term) || p.gatherCases(b, term) || p.speculate(b, term)
	}
}

// merge appends next to b, if only b leads there.
func (p *Pass) merge(b, next ir.Block) bool {
	f := p.f
	if !p.isPrivate(next, b) {
		return false
	}
	for v := range f.Instructions(next) {
		// No convergent call may come before this one in its block.
		if f.IntrinsicOf(v) == llvm.ConvergenceLoop {
			return false
		}
	}
	p.did(f.Label(next), "blocks merged", "merged ", next, " into its predecessor")
	f.Erase(f.Terminator(b))
	for v := range f.Instructions(next) {
		f.Detach(v)
		f.Append(b, v)
	}
	f.ReplaceAllUses(f.Label(next), f.Label(b))
	f.EraseBlock(next)
	p.marks[b].latch = p.marks[next].latch
	return true
}

// isPrivate reports whether the only way to b is one edge from pred. It then has no phis.
func (p *Pass) isPrivate(b, pred ir.Block) bool {
	if b == pred || p.f.SinglePredecessor(b) != pred || p.f.IsAddressTaken(b) {
		return false
	}
	p.foldPhis(b)
	return true
}

// foldPhis replaces the phis of b that have one value, and drops those that have no use.
func (p *Pass) foldPhis(b ir.Block) {
	f := p.f
	for phi := range f.Phis(b) {
		same := f.PhiValue(phi, func(x ir.Value) bool { return f.BlockOf(x) == 0 || f.BlockOf(x) == f.Entry() && f.Next(x) != 0 })
		if same != 0 {
			f.Replace(phi, same)
			phi = same
		}
		p.orphans = append(p.orphans, phi)
	}
}

func (p *Pass) removeIfUnused(b ir.Block) bool {
	for range p.f.Predecessors(b) {
		return false
	}
	if b == p.f.Entry() {
		return false
	}
	p.removeUnreachable(b)
	return true
}

func (p *Pass) removeUnreachable(b ir.Block) {
	p.did(p.f.Label(b), "unreachable blocks removed", "removed ", b, ", which nothing leads to")
	p.eraseBlock(b)
}

func (p *Pass) eraseBlock(b ir.Block) {
	for v := range p.f.Instructions(b) {
		p.orphans = append(p.orphans, p.f.Operands(v)...)
	}
	p.f.DiscardBlock(b)
}

func (p *Pass) discard(v ir.Value) {
	p.orphans = append(p.orphans, p.f.Operands(v)...)
	p.f.Discard(v)
}

func (p *Pass) eraseOrphans() { p.orphans = p.f.DiscardOrphans(p.orphans, nil) }

// target returns the block that operand i of a terminator names.
func (p *Pass) target(term ir.Value, i int) ir.Block { return p.f.Target(p.f.Operand(term, i)) }

// before returns the instruction above v, or zero if there are only phis and debug records.
func (p *Pass) before(v ir.Value) ir.Value {
	for v = p.f.Prev(v); p.f.IsDebug(v); {
		v = p.f.Prev(v)
	}
	if p.f.Op(v) == ir.Phi {
		return 0
	}
	return v
}

// did counts a change, and remarks on it with a message that names a block.
func (p *Pass) did(v ir.Value, stat, before string, b ir.Block, after string) {
	if p.c.Count(stat, 1); p.c.Remarking {
		p.c.Done(v, before+p.f.Describe(p.f.Label(b))+after)
	}
}

// missed notes why something stays. Only the last sweep's notes become remarks.
func (p *Pass) missed(v ir.Value, before string, b ir.Block, after string, cause ir.Value) {
	if p.c.Remarking {
		p.misses = append(p.misses, miss{v, cause, before + p.f.Describe(p.f.Label(b)) + after})
	}
}
