package newgvn

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// eliminate acts on the classes. Dead edges go first, since members of a class
// may dominate each other only without them.
func (p *Pass) eliminate() {
	f := p.f
	p.current = ^uint32(0)
	p.removeDeadEdges()
	p.dom = p.c.Dom()
	for _, b := range p.dom.Preorder {
		for v := range f.Instructions(b) {
			if !f.IsDebug(v) {
				p.replace(v)
			}
		}
	}
	for _, values := range [...][]ir.Value{f.Params, p.order} {
		for _, v := range values {
			if p.isGuarded(p.classOf(v), everyGuard) {
				p.substitute(v)
			}
		}
	}
	p.c.Count("dead instructions removed", p.needs.RemoveDead(f, p.dom.Preorder))
}

func (p *Pass) removeDeadEdges() {
	f := p.f
	for b := range f.Blocks() {
		if to, term := p.blocks[b].taken, f.Terminator(b); to != 0 && to != everySuccessor {
			if p.c.Count("branches folded", 1); p.c.Remarking {
				p.c.Done(term, "the branch always goes to "+f.Describe(f.Label(to)), f.Operand(term, 0))
			}
			f.Rebranch(term, f.Label(to))
		}
	}
	for b := range f.Blocks() {
		if !p.blocks[b].reached {
			if p.c.Count("unreachable blocks removed", 1); p.c.Remarking {
				p.c.Done(f.Label(b), "removed "+f.Describe(f.Label(b))+", which is never entered")
			}
			f.DiscardBlock(b)
		}
	}
}

// replace gives the users of v the leader of its class, or makes v the leader.
// Blocks come in preorder, so a leader that does not dominate v will dominate nothing more.
func (p *Pass) replace(v ir.Value) {
	f, state := p.f, p.values[v]
	if f.Op(v) == llvm.Store {
		if state.redundant {
			if p.c.Count("stores removed", 1); p.c.Remarking {
				p.c.Done(v, "the store writes what memory already holds, from "+p.mention(state.source), state.source)
			}
			f.Erase(v)
		}
		return
	}
	leader := state.class
	if !f.IsConstant(leader) && f.Op(leader) != ir.Argument {
		if leader = p.at(state.class).leader; leader == 0 || !p.dom.Available(f, leader, v) {
			if state.computes || state.class == v {
				p.values[state.class].leader = v
			}
			return
		}
		if state.computes {
			f.Merge(leader, v)
		}
	}
	if p.c.Count(statisticOf(f.Op(v)), 1); p.c.Remarking {
		p.explainReplacement(v, leader, &state)
	}
	f.Replace(v, leader)
}

func statisticOf(op ir.Op) string {
	switch op {
	case llvm.Load:
		return "loads removed"
	case llvm.Call:
		return "calls removed"
	case ir.Phi:
		return "phis removed"
	}
	return "operations removed"
}

// substitute puts in the constants that guards make the uses of x equal to.
func (p *Pass) substitute(x ir.Value) {
	f := p.f
	if f.Op(x) == llvm.Alloca || f.Op(x) == ir.Argument && f.ParamAttrs(x).Has(llvm.SwiftErrorArg) {
		return
	}
	for u, user := range f.Uses(x) {
		if f.BlockOf(user) == 0 {
			continue
		}
		guard := p.values[user].guard
		if f.Op(user) == ir.Phi {
			guard = p.edgeGuard(f.UseBlock(u, user), f.BlockOf(user))
		}
		if constant := p.refine(p.classOf(x), guard); f.IsConstant(constant) {
			if p.c.Count("operands made constant", 1); p.c.Remarking {
				p.c.Done(user, f.Describe(x)+" is known to be "+f.Describe(constant)+" here", x)
			}
			f.SetUse(u, constant)
		}
	}
}
