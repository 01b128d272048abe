package simplifycfg

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// How much may run needlessly, to save one branch. Most instructions cost two.
const (
	maxSpeculated = 8 // in the arms of a diamond
	maxTestCost   = 5 // in a second test, with its comparison
	maxSelects    = 3
)

// arm is one way out of a conditional branch.
type arm struct {
	// last is the arm's own block, or the branch's if the edge goes straight to join.
	last, join ir.Block
	term       ir.Value // of its own block, or zero
}

// speculate removes a branch by running the little that it guards in any case.
func (p *Pass) speculate(b ir.Block, term ir.Value) bool {
	f := p.f
	var arms, direct [2]arm
	for i := range arms {
		to := p.target(term, i+1)
		direct[i] = arm{last: b, join: to}
		if arms[i] = direct[i]; !p.isPrivate(to, b) {
			continue
		}
		switch inner := f.Terminator(to); {
		case f.Op(inner) == llvm.Ret:
			arms[i] = arm{to, 0, inner}
		case f.Op(inner) != llvm.Br:
		case f.NumOperands(inner) == 1:
			arms[i] = arm{to, p.target(inner, 0), inner}
		case p.foldKnown(to, inner) || p.joinTests(b, term, i):
			return true
		}
	}
	switch {
	case arms[0].join == direct[1].join:
		arms[1] = direct[1]
	case arms[1].join == direct[0].join:
		arms[0] = direct[0]
	case arms[0].join != arms[1].join:
		return false
	}
	return p.flatten(b, term, arms)
}

// flatten turns a diamond or a triangle into selects.
func (p *Pass) flatten(b ir.Block, term ir.Value, arms [2]arm) bool {
	f, join, budget, saved := p.f, arms[0].join, maxSpeculated, 0
	for _, a := range arms {
		if a.term == 0 {
			continue
		}
		if blocker := p.spend(&budget, a.term); blocker != 0 {
			why := " has an instruction that may trap or have an effect"
			if budget < 0 {
				why = " does too much to run in any case"
			}
			if f.Op(f.First(join)) == ir.Phi {
				p.missed(term, "the branch stays: ", a.last, why, blocker)
			}
			return false
		}
		saved++
	}
	// Where other edges keep the phis alive, each select must pay for itself.
	if join != 0 && p.collectEdges(join, 2) {
		saved = maxSelects
	}
	for phi := range f.Phis(join) {
		if f.IncomingFrom(phi, arms[0].last) != f.IncomingFrom(phi, arms[1].last) {
			if saved--; saved < 0 {
				p.missed(term, "the branch stays: ", join, " would need too many selects", phi)
				return false
			}
		}
	}
	if !p.canTakeOver(arms[0].last, arms[1].last) {
		return false
	}
	p.did(term, "branches made selects", "removed the branch in ", b, ": both of its arms now run")
	for _, a := range arms {
		if a.term != 0 {
			p.hoist(a.last, term)
		}
	}
	for phi := range f.Phis(join) {
		x := p.selectOn(term, f.IncomingFrom(phi, arms[0].last), f.IncomingFrom(phi, arms[1].last), phi)
		if i := f.IncomingIndex(phi, b); i >= 0 {
			f.SetOperand(phi, 2*i, x)
		} else {
			f.AddIncoming(phi, x, b)
		}
	}
	if join == 0 {
		ret := arms[0].term
		if f.NumOperands(ret) > 0 {
			f.SetOperand(ret, 0, p.selectOn(term, f.Operand(ret, 0), f.Operand(arms[1].term, 0), f.Operand(term, 0)))
		}
		p.rebranch(b)
		f.SetOp(term, llvm.Ret)
		f.SetOperands(term, append(p.values[:0], f.Operands(ret)...)...)
	} else {
		p.rebranch(b, f.Label(join))
	}
	for _, a := range arms {
		if a.term != 0 {
			p.takeOver(b, a.last)
			p.eraseBlock(a.last)
		}
	}
	return true
}

// joinTests folds the branch at the end of one arm into the branch term of b, if
// they share a target: "if a then if b" becomes "if a and b".
func (p *Pass) joinTests(b ir.Block, term ir.Value, side int) bool {
	f, second, shared := p.f, p.target(term, side+1), p.target(term, 2-side)
	inner, innerSide := f.Terminator(second), 0 // the side that is not shared
	if p.target(inner, 1) == shared {
		innerSide = 1
	}
	other, budget := p.target(inner, innerSide+1), maxTestCost
	if p.target(inner, 2-innerSide) != shared || other == shared || f.IsConstant(f.Operand(inner, 0)) ||
		p.spend(&budget, inner) != 0 || !p.phisAgree(b, second) || !p.canTakeOver(b, second) {
		return false
	}
	weights, innerWeights := p.weights(term), p.weights(inner)
	if weights != nil && weights[side]*100 <= weights[1-side] {
		p.missed(inner, "the test in ", second, " stays apart: it rarely runs", term)
		return false
	}
	p.did(inner, "tests joined", "joined the test in ", second, " to the one before it")
	p.hoist(second, term)
	var choice [2]ir.Value
	choice[side], choice[1-side] = f.Operand(inner, 0), f.Bool(innerSide == 1)
	f.SetOperands(term, p.selectOn(term, choice[0], choice[1], choice[side]), f.Operand(inner, 1), f.Operand(inner, 2))
	if weights == nil || innerWeights == nil {
		innerWeights = nil
	} else {
		total := innerWeights[0] + innerWeights[1]
		innerWeights[innerSide] *= weights[side]
		innerWeights[1-innerSide] = innerWeights[1-innerSide]*weights[side] + total*weights[1-side]
	}
	p.setWeights(term, innerWeights)
	for phi := range f.Phis(other) {
		f.AddIncoming(phi, f.IncomingFrom(phi, second), b)
	}
	p.takeOver(b, second)
	p.eraseBlock(second)
	return true
}

// spend charges for the instructions above a terminator, and returns the first that cannot be afforded.
func (p *Pass) spend(budget *int, term ir.Value) ir.Value {
	f := p.f
	for v := p.before(term); v != 0; v = p.before(v) {
		cost := 2
		switch op := f.Op(v); {
		case op == llvm.Load && f.CanLoadAnywhere(v, f.Address(v)):
		case op == llvm.Call && f.CallAttrs(v).Set&(llvm.Speculatable|llvm.Convergent|llvm.StrictFP) == llvm.Speculatable &&
			f.Effects(v) == 0 && f.IntrinsicOf(v) > llvm.NotIntrinsic && f.IntrinsicOf(v) != llvm.ThreadLocalAddress:
		case !f.CanSpeculate(v):
			return v
		case op >= llvm.UDiv && op <= llvm.SRem || op == llvm.FDiv || op == llvm.FRem:
			cost = maxSpeculated
		case llvm.IsCast(op) || op == llvm.GetElementPtr || op == llvm.ExtractValue:
			cost = 1
		}
		if *budget -= cost; *budget < 0 {
			return v
		}
	}
	return 0
}

// hoist moves the instructions of b before at. They lose their metadata: its
// promises may have held only in b, and a debugger must not stop on their lines.
func (p *Pass) hoist(b ir.Block, at ir.Value) {
	f := p.f
	for v := range f.Instructions(b) {
		if f.IsDebug(v) || f.Next(v) == 0 {
			continue
		}
		f.Detach(v)
		f.InsertBefore(v, at)
		if f.SetTail(v, ir.Span{}); f.Op(v) == llvm.Call {
			f.CallOf(v).Result = llvm.Attrs{}
			clear(f.SiteArgAttrs(v))
		}
	}
	f.ForgetVariables(b, at)
}

// selectOn returns the value that is yes or no as the branch term goes. It is named after like.
func (p *Pass) selectOn(term, yes, no, like ir.Value) ir.Value {
	f := p.f
	switch {
	case yes == no || f.Op(no) == llvm.Poison:
		return yes
	case f.Op(yes) == llvm.Poison:
		return no
	case yes == f.Bool(true) && no == f.Bool(false):
		return f.Operand(term, 0)
	}
	v := f.BuilderAt(term).Emit(llvm.Select, f.Type(yes), f.Operand(term, 0), yes, no)
	f.NameAfter(v, like, ".select")
	f.SetAttachment(v, "unpredictable", f.Attachment(term, "unpredictable"))
	f.SetAttachment(v, "prof", f.Attachment(term, "prof"))
	return v
}
