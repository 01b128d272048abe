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
	c    *pass.Context
	f    *llvm.Func
	post analysis.PostDomTree
	// live is indexed by value. A label is live if it matters whether its block runs.
	live     []bool
	work     []ir.Value
	blocks   []ir.Block // live, and not yet asked for their controllers
	deciders []ir.Block
	// undecided counts the conditional branches that are not yet known to be live.
	undecided int
}

// Run removes the dead code of f.
func (p *Pass) Run(c *pass.Context, f *llvm.Func) {
	p.c, p.f = c, f
	g := p.removeUnreachable()
	p.live, p.blocks, p.undecided = ir.Zeroed(p.live, f.NumValues()), p.blocks[:0], 0
	for _, b := range g.ReversePostorder {
		for v := f.First(b); v != 0; v = f.Next(v) {
			if p.isChoice(v) {
				p.undecided++
			}
			if p.isRoot(v, g) {
				p.mark(v)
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
			p.mark(f.Terminator(b))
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
		if f.IntrinsicOf(v) == llvm.Assume && f.NumOperands(v) == 2 {
			return f.Op(f.Operand(v, 1)) != llvm.ConstInt || f.IsZero(f.Operand(v, 1))
		}
	}
	return !f.IsRemovable(v)
}

func (p *Pass) mark(v ir.Value) {
	if !p.live[v] {
		p.live[v], p.work = true, append(p.work, v)
	}
}

func (p *Pass) markBlock(b ir.Block) {
	if label := p.f.Label(b); !p.live[label] {
		p.live[label], p.blocks = true, append(p.blocks, b)
	}
}

// propagate marks what the newly live instructions use.
func (p *Pass) propagate() {
	for f := p.f; len(p.work) > 0; {
		v := p.work[len(p.work)-1]
		p.work = p.work[:len(p.work)-1]
		p.markBlock(f.BlockOf(v))
		op := f.Op(v)
		for _, x := range f.Operands(v) {
			if f.BlockOf(x) != 0 {
				p.mark(x)
			} else if op == ir.Phi && f.Op(x) == ir.Label {
				p.markBlock(f.Target(x))
			}
		}
		if p.isChoice(v) {
			p.undecided--
		} else if op == llvm.Alloca {
			for _, user := range f.Uses(v) {
				if f.IsLifetimeMarker(user) {
					p.mark(user)
				}
			}
		}
	}
}

// sweep erases users before what they use, so that debug information can follow a chain.
func (p *Pass) sweep(g *analysis.CFG) {
	f, removed := p.f, 0
	for i := len(g.ReversePostorder) - 1; i >= 0; i-- {
		term := f.Terminator(g.ReversePostorder[i])
		if p.c.Remarking && g.MayEnd(f.BlockOf(term)) && f.Op(term) == llvm.Br {
			p.explainLoop(term)
		}
		for kept := term; f.Prev(kept) != 0; {
			v := f.Prev(kept)
			if f.IsDebug(v) || p.live[v] {
				kept = v
				continue
			}
			if removed++; p.c.Remarking {
				p.c.Done(v, "removed "+f.Describe(v)+", which nothing needs")
			}
			f.Discard(v)
		}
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
			if f.BlockOf(user) != b && !f.IsDebug(user) && p.live[user] {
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
		if p.live[term] || !p.isChoice(term) {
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
