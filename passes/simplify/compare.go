package simplify

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

func (s simplifier) compare(p llvm.Predicate, x, y ir.Value) ir.Value {
	if s.IsConstant(x) && !s.IsConstant(y) || s.Op(x) == llvm.ConstNull || s.Op(x) == ir.Undef {
		p, x, y = p.Swapped(), y, x
	}
	switch t := s.Type(x); {
	case x == y || s.Op(y) == ir.Undef:
		return s.truth(p&llvm.Equal != 0)
	case llvm.IsPointer(t) && p.IsEquality():
		if gap, known := s.distance(x, y); known || s.areOtherAddresses(x, y) {
			return s.truth((known && gap == 0) == (p == llvm.Equal))
		}
	case s.IsNumber(y):
		return s.compareWithNumber(p, x, int64(s.Bits(y)))
	case p.IsEquality() && (s.differs(x, y) || s.differs(y, x)):
		return s.truth(p == llvm.NotEqual)
	}
	return 0
}

// differs reports whether x is y, changed by a constant.
func (s simplifier) differs(x, y ir.Value) bool {
	if op := s.Op(x); op != llvm.Add && op != llvm.Xor && op != llvm.Sub || s.Operand(x, 0) != y {
		return false
	}
	n, constant := s.number(s.Operand(x, 1))
	return constant && n != 0
}

func (s simplifier) compareWithNumber(p llvm.Predicate, x ir.Value, n int64) ir.Value {
	// A test of a widened condition may be that condition.
	condition, yes, no := x, int64(-1), int64(0)
	switch op := s.Op(x); {
	case op == llvm.ZExt:
		condition, yes = s.Operand(x, 0), 1
	case op == llvm.SExt:
		condition = s.Operand(x, 0)
	case op == llvm.Select && s.IsNumber(s.Operand(x, 1)) && s.IsNumber(s.Operand(x, 2)):
		condition, yes, no = s.Operand(x, 0), int64(s.Bits(s.Operand(x, 1))), int64(s.Bits(s.Operand(x, 2)))
	}
	if s.Type(condition) == llvm.I1 {
		if p.Holds(yes, n) == p.Holds(no, n) {
			return s.truth(p.Holds(no, n))
		} else if p.Holds(yes, n) {
			return condition
		}
		return 0
	}

	known, width := s.knownBits(x, deepestBits), llvm.Width(s.Type(x))
	if p.IsEquality() && (uint64(n)&known.zero != 0 || ^uint64(n)&known.one != 0) {
		return s.truth(p == llvm.NotEqual)
	}
	// The least and the greatest that x can be, in the order that p uses.
	low, high := int64(known.one), int64(^known.zero)
	if p&llvm.Signed != 0 && int64(known.zero|known.one) >= 0 {
		if s.Op(x) == llvm.SExt {
			width = llvm.Width(s.Type(s.Operand(x, 0)))
		}
		low, high = low|-1<<(width-1), high&(1<<(width-1)-1)
	}
	if p.IsEquality() && low != high && (llvm.Less|llvm.Equal).Holds(low, n) && (llvm.Less|llvm.Equal).Holds(n, high) {
		return 0
	}
	if p.Holds(low, n) == p.Holds(high, n) {
		return s.truth(p.Holds(low, n))
	}
	return 0
}

// areOtherAddresses reports whether two pointers with different bases cannot be equal.
// Two slots may be: they share their place if their lifetimes do not overlap.
func (s simplifier) areOtherAddresses(x, y ir.Value) bool {
	p, q := s.objectAround(x), s.objectAround(y)
	if s.Op(y) == llvm.ConstNull {
		if s.Op(x) == ir.Argument && s.ParamAttrs(x).Has(llvm.NonNull) {
			return true
		}
		isFunction := s.Op(x) == llvm.GlobalRef && s.Global(x).Kind == llvm.Function && !s.Global(x).MayBeNull()
		return !s.NullIsValid(s.Type(x)) && (p != 0 || isFunction || s.Op(x) == ir.Argument && s.ParamAttrs(x).Dereferenceable > 0)
	}
	if p == 0 || q == 0 || s.Op(p) == llvm.Alloca || s.Op(q) == llvm.Alloca {
		return p != 0 && q != 0 && s.Op(p) != s.Op(q)
	}
	for _, object := range [...]ir.Value{p, q} {
		if g := s.Global(object); g.UnnamedAddr || !g.HasFixedInitializer() {
			return false
		}
	}
	return true
}

// objectAround returns the slot or the variable that a pointer is inside of, not at the end of; or zero.
func (s simplifier) objectAround(pointer ir.Value) ir.Value {
	base, offset := s.StripConstantOffsets(pointer)
	var size int64
	if s.Op(base) == llvm.Alloca {
		size = s.AllocaSize(base)
	} else if s.Op(base) == llvm.GlobalRef && s.Global(base).Kind == llvm.Variable && !s.Global(base).MayBeNull() {
		size = s.Module.StoreSize(s.Global(base).ValueType)
	}
	if offset < 0 || offset >= size {
		return 0
	}
	return base
}
