package llvm

import "github.com/optlet/optlet/ir"

// NeverPoison reports whether v is sure not to be poison. It may still be undef.
func (f *Func) NeverPoison(v ir.Value) bool { return f.isDefined(v, ir.Undef, new(int)) }

// NeverUndef reports whether v is sure to have no undef bit. It may still be poison.
func (f *Func) NeverUndef(v ir.Value) bool { return f.isDefined(v, Poison, new(int)) }

// WellDefined reports whether v is sure to be neither poison nor undef, in any part.
func (f *Func) WellDefined(v ir.Value) bool { return f.isDefined(v, 0, new(int)) }

// isDefined reports whether v is no worse than allowed, which is Undef, Poison or zero.
func (f *Func) isDefined(v ir.Value, allowed ir.Op, steps *int) bool {
	const mostSteps = 32
	op := f.Op(v)
	switch op {
	case ir.Undef, Poison:
		return op == allowed
	case ConstInt, ConstFloat, ConstNull, ConstZero, ConstNone, ConstString, ConstOpaque, GlobalRef, ir.Label, Alloca, Freeze:
		if op != ConstOpaque || f.NumOperands(v) == 0 {
			return true
		}
	case ir.Argument:
		return f.ParamAttrs(v).isDefined()
	case Load:
		return f.Attachment(v, "noundef") != ""
	case Call, Invoke:
		attrs := f.ResultAttrs(v)
		return attrs.isDefined()
	}
	// A pure operation makes no undef of its own.
	if *steps++; *steps > mostSteps || f.mayCreatePoison(v) && (allowed != Poison || !IsPure(op)) {
		return false
	}
	for _, x := range f.Operands(v) {
		if !f.isDefined(x, allowed, steps) {
			return false
		}
	}
	return true
}

func (a *Attrs) isDefined() bool { return a.Has(NoUndef) || a.Dereferenceable > 0 }

// mayCreatePoison reports whether v can be poison or undef though no operand is.
func (f *Func) mayCreatePoison(v ir.Value) bool {
	op := f.Op(v)
	if f.Has(v, ops[op].flags&^(Reassoc|NSZ|ARcp|Contract|AFn)) {
		return true
	}
	switch op {
	case Shl, LShr, AShr:
		amount, constant := f.UintValue(f.Operand(v, 1))
		return !constant || amount >= uint64(Width(f.Type(v)))
	case FPToUI, FPToSI, ExtractElement, InsertElement, ShuffleVector, AddrSpaceCast:
		return true
	case ir.Phi, ConstAggregate, ConstSplat:
		return false
	}
	return !IsPure(op)
}

// PhiValue returns the one value that can stand for phi, or zero. Available says
// whether a value has been computed when the phi's block is entered.
func (f *Func) PhiValue(phi ir.Value, available func(ir.Value) bool) ir.Value {
	var common ir.Value
	sawUndef, sawPoison := false, false
	operands := f.Operands(phi)
	for i := 0; i < len(operands); i += 2 {
		switch x := operands[i]; {
		case x == phi || x == common:
		case f.Op(x) == ir.Undef:
			sawUndef = true
		case f.Op(x) == Poison:
			sawPoison = true
		case common != 0:
			return 0
		default:
			common = x
		}
	}
	switch {
	case common == 0 && sawUndef:
		return f.Undef(f.Type(phi))
	case common == 0:
		return f.Poison(f.Type(phi))
	case (sawUndef || sawPoison) && !available(common), sawUndef && !f.NeverPoison(common):
		return 0 // undef may become any value, but not poison
	}
	return common
}
