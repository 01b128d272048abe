// Package adce removes the instructions and branches of an LLVM function that
// nothing observable depends on.
//
// It is the dead code elimination of Cytron et al., "Efficiently Computing
// Static Single Assignment Form and the Control Dependence Graph" (1991), section
// 7.1. All is dead until a side effect needs it, as an operand or to decide
// whether it runs. Going around a loop counts as a side effect, so a program that
// hangs still does.
package adce

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// Pass is ready as its zero value, and keeps its buffers between functions.
type Pass struct {
	c        *pass.Context
	f        *llvm.Func
	post     analysis.PostDomTree
	live     llvm.Needs
	matters  []bool     // for each block: it matters whether it runs
	blocks   []ir.Block // those that matter, and are not yet asked for their controllers
	deciders []ir.Block
	// undecided counts the conditional branches that are not yet known to be live.
	undecided int
}

// Run removes the dead code of f.
func (p *Pass) Run(c *pass.Context, f *llvm.Func) {
	p.c, p.f = c, f
	g := p.removeUnreachable()
	p.live.Reset(f)
	p.matters, p.blocks, p.undecided = ir.Zeroed(p.matters, f.NumBlocks()), p.blocks[:0], 0
	for _, b := range g.ReversePostorder {
		for v := f.First(b); v != 0; v = f.Next(v) {
			if p.isChoice(v) {
				p.undecided++
			}
			if p.isRoot(v, g) {
				p.live.Mark(v)
			}
		}
	}
	if p.propagate(); p.undecided > 0 {
		p.post.Compute(f.Core(), g)
	}
	for p.undecided > 0 && len(p.blocks) > 0 {
		p.deciders = p.post.TakeControllers(p.deciders[:0], p.blocks[len(p.blocks)-1])
		p.blocks = p.blocks[:len(p.blocks)-1]
		for _, b := range p.deciders {
			p.live.Mark(f.Terminator(b))
		}
		p.propagate()
	}
	if p.sweep(g); p.undecided > 0 {
		p.removeBranches(g)
	}
}

func (p *Pass) isChoice(v ir.Value) bool {
	return p.f.Op(v) == llvm.Switch || p.f.Op(v) == llvm.Br && p.f.NumOperands(v) > 1
}

func (p *Pass) isRoot(v ir.Value, g *analysis.CFG) bool {
	f := p.f
	switch f.Op(v) {
	case llvm.Br, llvm.Switch:
		return g.MayEnd(f.BlockOf(v))
	case llvm.Debug:
		return false
	case llvm.Call:
		// The markers of a slot are needed only if the slot is.
		if f.IsLifetimeMarker(v) {
			return f.Op(f.LifetimeAddress(v)) != llvm.Alloca && !f.IsUndefined(f.LifetimeAddress(v))
		}
	}
	return !f.IsRemovable(v)
}

func (p *Pass) markBlock(b ir.Block) {
	if !p.matters[b] {
		p.matters[b], p.blocks = true, append(p.blocks, b)
	}
}

// propagate marks what the newly live instructions depend on.
func (p *Pass) propagate() {
	f := p.f
	for v := p.live.Next(); v != 0; v = p.live.Next() {
		switch p.markBlock(f.BlockOf(v)); {
		case f.Op(v) == ir.Phi:
			for i := range f.NumIncoming(v) {
				_, from := f.Incoming(v, i)
				p.markBlock(from)
			}
		case p.isChoice(v):
			p.undecided--
		case f.Op(v) == llvm.Alloca:
			for _, user := range f.Uses(v) {
				if f.IsLifetimeMarker(user) {
					p.live.Mark(user)
				}
			}
		}
	}
}

// sweep erases users before what they use.
func (p *Pass) sweep(g *analysis.CFG) {
	f, removed := p.f, 0
	var explain func(ir.Value)
	if p.c.Remarking {
		explain = func(v ir.Value) { p.c.Done(v, "removed "+f.Describe(v)+", which nothing needs") }
	}
	for i := len(g.ReversePostorder) - 1; i >= 0; i-- {
		b := g.ReversePostorder[i]
		if term := f.Terminator(b); p.c.Remarking && g.MayEnd(b) && f.Op(term) == llvm.Br {
			p.explainLoop(term)
		}
		removed += p.live.Sweep(b, explain)
	}
	p.c.Count("instructions removed", removed)
}

// explainLoop remarks on a loop of one block that is kept only because it may not end.
func (p *Pass) explainLoop(term ir.Value) {
	f, b := p.f, p.f.BlockOf(term)
	for v := f.First(b); v != term; v = f.Next(v) {
		if !f.IsDebug(v) && !f.IsRemovable(v) {
			return
		}
		for _, user := range f.Uses(v) {
			if f.BlockOf(user) != b && !f.IsDebug(user) && p.live.Has(user) {
				return
			}
		}
	}
	for succ := range f.Successors(b) {
		if succ == b {
			p.c.Missed(term, "the loop at "+f.Describe(f.Label(b))+" does nothing, but stays: it may never end")
			return
		}
	}
}

// removeBranches makes each dead branch jump to where its ways meet. Nothing
// between is live, so that block has no phi that tells the ways apart.
func (p *Pass) removeBranches(g *analysis.CFG) {
	f := p.f
	for _, b := range g.ReversePostorder {
		term := f.Terminator(b)
		if p.live.Has(term) || !p.isChoice(term) {
			continue
		}
		next := f.Label(p.post.Next(b))
		if p.c.Count("branches removed", 1); p.c.Remarking {
			p.c.Done(term, "removed the branch: nothing that matters happens on the way to "+f.Describe(next))
		}
		f.Rebranch(term, next)
	}
	// A skipped block may have assigned variables. They are unknown from the next block that stays.
	p.deciders = append(p.deciders[:0], g.ReversePostorder...)
	p.blocks = ir.Zeroed(p.blocks, f.NumBlocks())
	g = &p.c.Dom().CFG
	for i := len(p.deciders) - 1; i > 0; i-- {
		b := p.deciders[i]
		if p.blocks[b] = b; !g.Reachable(b) {
			p.blocks[b] = p.blocks[p.post.Next(b)]
			f.ForgetVariables(b, f.InsertionPoint(p.blocks[b]))
		}
	}
	p.removeUnreachable()
}

func (p *Pass) removeUnreachable() *analysis.CFG {
	g := &p.c.Dom().CFG
	for b := range p.f.Blocks() {
		if !g.Reachable(b) {
			p.c.Count("blocks removed", 1)
			p.f.DiscardBlock(b)
		}
	}
	return g
}
