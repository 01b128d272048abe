package dse

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
)

// addExits gives each way out of the function an access, if it has none.
func (p *Pass) addExits() {
	f := p.f
	p.endless.Compute(f.Core(), &p.dom.CFG, func(ir.Op) bool { return true })
	for _, b := range p.dom.ReversePostorder {
		state := p.memory.AtStart(b)
		for v := f.First(b); v != 0; v = f.Next(v) {
			if access := p.memory.Access(v); f.Op(access) == ir.MemoryDef {
				state = access
			} else if access == 0 && p.isExit(v) {
				p.memory.AddUse(v, state)
			}
		}
	}
}

// isExit reports whether v may be the last that the function does. A call that is
// not sure to return may longjmp, an invoke may throw what its pad does not catch,
// and a volatile access may trap.
func (p *Pass) isExit(v ir.Value) bool {
	f, op := p.f, p.f.Op(v)
	return !f.AlwaysContinues(v) || f.Next(v) == 0 && (op == llvm.Ret || f.MayUnwind(v) || p.isEndless(v))
}

// isEndless reports whether v goes around a loop that has no way out.
func (p *Pass) isEndless(v ir.Value) bool {
	b := p.f.BlockOf(v)
	return p.f.Next(v) == 0 && p.endless.Is[b] && p.dom.MayEnd(b)
}

// seenOutside says how the write may be seen after an exit, or returns "".
func (p *Pass) seenOutside(s *search, exit ir.Value) string {
	f, returns := p.f, p.f.Op(exit) == llvm.Ret
	switch op := f.Op(s.object); {
	case !f.AlwaysContinues(exit) && p.alias.ReturnsTwice():
		return "a longjmp may go back to code that reads it"
	case p.isEndless(exit):
		return "a loop that never ends may follow it"
	case op == llvm.Alloca:
		return ""
	case op == ir.Argument:
		if attrs := f.ParamAttrs(s.object); attrs.Has(llvm.ByVal) || returns && attrs.Has(llvm.DeadOnReturn) || p.onlyUnwinds(exit) && attrs.Has(llvm.DeadOnUnwind) {
			return ""
		}
	case p.alias.IsLocal(s.object) && !p.alias.HasEscaped(s.object, exit) && (!returns || !p.returnsObject(s, exit)):
		return ""
	}
	if returns {
		return "the function may return first"
	} else if f.Op(exit) == llvm.Load || f.Op(exit) == llvm.Store {
		return "a volatile access may trap first"
	}
	return "an exception or a longjmp may leave the function first"
}

// onlyUnwinds reports whether an exit leaves by an exception, and cannot longjmp or trap.
func (p *Pass) onlyUnwinds(exit ir.Value) bool {
	f := p.f
	return f.MayUnwind(exit) && (!llvm.IsCall(f.Op(exit)) || f.CallAttrs(exit).Set&llvm.WillReturn != 0)
}

// returnsObject reports whether a ret may hand the written object to the caller.
// To be part of an aggregate or an integer, the pointer would have escaped.
func (p *Pass) returnsObject(s *search, ret ir.Value) bool {
	f := p.f
	return f.NumOperands(ret) > 0 && llvm.IsPointer(f.Type(f.Operand(ret, 0))) && p.alias.MayAlias(
		analysis.Location{Pointer: f.Operand(ret, 0), Size: analysis.Anywhere},
		analysis.Location{Pointer: s.object, Size: analysis.Anywhere}, analysis.Span{})
}
