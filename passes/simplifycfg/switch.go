package simplifycfg

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// indexCases lets findCase answer for term, if that is a switch.
func (p *Pass) indexCases(term ir.Value) {
	if f := p.f; f.Op(term) == llvm.Switch {
		p.caseAt = ir.Extended(p.caseAt, f.NumValues())
		for i := 2; i < f.NumOperands(term); i += 2 {
			p.caseAt[f.Operand(term, i)] = uint32(i)
		}
	}
}

// findCase is FindCase in constant time.
func (p *Pass) findCase(term, constant ir.Value) int {
	p.caseAt = ir.Extended(p.caseAt, p.f.NumValues())
	if i := int(p.caseAt[constant]); i < p.f.NumOperands(term) && p.f.Operand(term, i) == constant {
		return i
	}
	return 0
}

// foldSwitch drops the cases that add nothing, and makes a branch of a switch that has two ways to go.
func (p *Pass) foldSwitch(b ir.Block, term ir.Value) bool {
	f := p.f
	x, fallback, weights := f.Operand(term, 0), f.Operand(term, 1), p.weights(term)
	if yes, no := p.alternatives(x); p.f.IsNumber(yes) && p.f.IsNumber(no) {
		i, j := p.findCase(term, yes), p.findCase(term, no)
		p.did(term, "switches made branches", "the switch in ", b, " has only two values to choose from")
		if yes, no = f.Operand(term, i+1), f.Operand(term, j+1); yes == no {
			p.rebranch(b, yes)
		} else if p.rebranch(b, f.Operand(x, 0), yes, no); weights != nil {
			p.setWeights(term, []uint64{weights[i/2], weights[j/2]})
		}
		return true
	}
	// Like a phi's operands, a switch's come in pairs that end with a label.
	count, alike := f.NumIncoming(term), true
	for i := count - 1; i > 0; i-- {
		_, to := f.Incoming(term, i)
		if f.Label(to) != fallback && !p.isDeadEnd(to) {
			alike = alike && f.Label(to) == f.Operand(term, f.NumOperands(term)-1)
			continue
		}
		f.RemovePhiEdge(b, to)
		f.RemoveIncoming(term, i)
		if last := len(weights) - 1; weights != nil {
			weights[0] += weights[i]
			weights[i], weights = weights[last], weights[:last]
		}
	}
	switch left := f.NumIncoming(term); {
	case left < count:
		p.setWeights(term, weights)
		p.did(term, "switches trimmed", "dropped cases of the switch in ", b, " that do nothing of their own")
		return true
	case alike && p.isDeadEnd(f.Target(fallback)):
		p.rebranch(b, f.Operand(term, 3))
	case left == 2:
		equal := f.BuilderAt(term).Make(llvm.Operation{Op: llvm.ICmp, Type: llvm.I1, Mode: uint8(llvm.Equal)}, x, f.Operand(term, 2))
		if p.rebranch(b, equal, f.Operand(term, 3), fallback); weights != nil {
			p.setWeights(term, []uint64{weights[1], weights[0]})
		}
	default:
		return false
	}
	p.did(term, "switches made branches", "the switch in ", b, " became a branch")
	return true
}

// alternatives returns the values of x when its first operand is true and false, if that decides it.
func (p *Pass) alternatives(x ir.Value) (yes, no ir.Value) {
	switch f := p.f; {
	case f.Op(x) == llvm.Select:
		return f.Operand(x, 1), f.Operand(x, 2)
	case f.Op(x) == llvm.ZExt && f.Type(f.Operand(x, 0)) == llvm.I1:
		return f.Int(f.Type(x), 1), f.Int(f.Type(x), 0)
	}
	return 0, 0
}

// asSwitch appends the operands that term would have as a switch, if it can be one.
// One that has weights cannot.
func (p *Pass) asSwitch(out []ir.Value, term ir.Value) []ir.Value {
	f := p.f
	if f.Op(term) != llvm.Switch && f.Op(term) != llvm.Br || f.Attachment(term, "prof") != "" {
		return out
	}
	if f.Op(term) == llvm.Switch {
		return append(out, f.Operands(term)...)
	}
	test := f.Operand(term, 0)
	if f.Op(test) != llvm.ICmp || !llvm.Predicate(f.Mode(test)).IsEquality() || !p.f.IsNumber(f.Operand(test, 1)) || !p.onlyFeeds(test, term) {
		return out
	}
	equal := 1
	if llvm.Predicate(f.Mode(test)) == llvm.NotEqual {
		equal = 2
	}
	return append(out, f.Operand(test, 0), f.Operand(term, 3-equal), f.Operand(test, 1), f.Operand(term, equal))
}

// gatherCases makes one switch of a chain of tests of one value against constants.
func (p *Pass) gatherCases(b ir.Block, term ir.Value) (changed bool) {
	f := p.f
	p.values = p.asSwitch(p.values[:0], term)
	for len(p.values) > 0 && llvm.Width(f.Type(p.values[0])) <= 64 {
		next, own := f.Target(p.values[1]), len(p.values)
		inner := f.Terminator(next)
		last := p.before(inner)
		if f.Op(inner) == llvm.Br && last == f.Operand(inner, 0) {
			last = p.before(last)
		}
		if last != 0 || !p.isPrivate(next, b) {
			break
		}
		if p.values = p.asSwitch(p.values, inner); len(p.values) == own || !p.sameOrFrozen(p.values[0], p.values[own]) ||
			!p.phisAgree(b, next) || !p.canTakeOver(b, next) {
			break
		}
		if f.Op(term) == llvm.Br {
			p.orphans = append(p.orphans, f.Operand(term, 0))
			// A comparison may have one answer though some bits are undef. A switch on those is undefined.
			if x := p.values[0]; !f.NeverUndef(x) {
				p.values[0] = f.BuilderAt(term).Emit(llvm.Freeze, f.Type(x), x)
				f.NameAfter(p.values[0], x, ".frozen")
			}
			f.SetOp(term, llvm.Switch)
			f.SetOperands(term, p.values[:own]...)
			f.SetAttachment(term, "make.implicit", "")
			p.indexCases(term)
		}
		cases := p.values[own:]
		for i := 0; i < len(cases); i += 2 {
			if i == 0 {
				f.SetOperand(term, 1, cases[1])
			} else if p.findCase(term, cases[i]) == 0 {
				p.caseAt[cases[i]] = uint32(f.NumOperands(term))
				f.AddIncoming(term, cases[i], f.Target(cases[i+1]))
			} else {
				continue
			}
			for phi := range f.Phis(f.Target(cases[i+1])) {
				f.AddIncoming(phi, f.IncomingFrom(phi, next), b)
			}
		}
		p.did(inner, "tests merged into switches", "made the test in ", next, " a case of one switch")
		f.ForgetVariables(next, term)
		p.takeOver(b, next)
		p.eraseBlock(next)
		p.values, changed = append(p.values[:1], cases[1]), true
	}
	return changed
}

// sameOrFrozen reports whether a is x, or a freeze of it, which can stand for it.
func (p *Pass) sameOrFrozen(a, x ir.Value) bool {
	return a == x || p.f.Op(a) == llvm.Freeze && p.f.Operand(a, 0) == x
}

// phisAgree reports whether each block that both a and b lead to gets the same values from them.
func (p *Pass) phisAgree(a, b ir.Block) bool {
	for succ := range p.f.Successors(b) {
		for phi := range p.f.Phis(succ) {
			if x := p.f.IncomingFrom(phi, a); x != 0 && x != p.f.IncomingFrom(phi, b) {
				return false
			}
		}
	}
	return true
}
