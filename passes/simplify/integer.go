package simplify

import (
	"math/bits"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// integer simplifies arithmetic and logic, on scalars and vectors.
func (s simplifier) integer(op ir.Op, x, y ir.Value) ir.Value {
	if !llvm.IsCommutative(op) {
		return s.ordered(op, x, y)
	}
	if same := s.commuted(op, x, y); same != 0 {
		return same
	}
	return s.commuted(op, y, x)
}

// commuted holds the rules of commutative operations, for one order of the operands.
func (s simplifier) commuted(op ir.Op, x, y ir.Value) ir.Value {
	undef := s.Op(y) == ir.Undef
	switch op {
	case llvm.Add:
		switch {
		case s.is(y, 0):
			return x
		case undef:
			return y
		case s.Op(x) == llvm.Sub && s.Operand(x, 1) == y:
			return s.Operand(x, 0)
		case s.Op(x) == llvm.Add && s.IsNumber(y) && s.IsNumber(s.Operand(x, 1)) && s.Int(s.t, -int64(s.Bits(y))) == s.Operand(x, 1):
			return s.Operand(x, 0)
		}
	case llvm.Mul:
		if s.is(y, 0) || undef {
			return s.Zero(s.t)
		} else if s.is(y, 1) {
			return x
		}
	case llvm.Xor:
		switch {
		case s.is(y, 0):
			return x
		case x == y:
			return s.Zero(s.t)
		case undef:
			return y
		case s.areOpposite(x, y):
			return s.allOnes()
		}
		return s.other(x, llvm.Xor, y)
	default:
		return s.logic(op, x, y)
	}
	return 0
}

// logic holds the rules of and and or, which mirror each other.
func (s simplifier) logic(op ir.Op, x, y ir.Value) ir.Value {
	dual, neutral := llvm.And, int64(0)
	if op == llvm.And {
		dual, neutral = llvm.Or, -1
	}
	switch {
	case s.is(y, neutral), x == y, s.other(x, op, y) != 0:
		return x
	case s.is(y, ^neutral), s.other(x, dual, y) != 0:
		return y
	case (s.Op(y) == ir.Undef || s.areOpposite(x, y)) && op == llvm.And:
		return s.Zero(s.t)
	case s.Op(y) == ir.Undef || s.areOpposite(x, y):
		return s.allOnes()
	case s.Op(x) == llvm.ICmp && s.Op(y) == llvm.ICmp && s.t == llvm.I1 && s.Operand(x, 0) == s.Operand(y, 0):
		// Y matters only where x has the neutral value.
		holds := llvm.Predicate(s.Mode(x))
		if op == llvm.Or {
			holds = holds.Negated(false)
		}
		result := s.Implied(holds, s.Operand(x, 1), llvm.Predicate(s.Mode(y)), s.Operand(y, 1))
		if s.is(result, neutral) {
			return x
		}
		return result
	case s.IsNumber(y):
		known, mask := s.knownBits(x, deepestBits), s.Bits(y)
		if op == llvm.And && ^known.zero&^mask == 0 || op == llvm.Or && mask&^known.one == 0 {
			return x
		}
		return s.fromBits(known.combine(op, knownBits{^mask, mask}))
	}
	return 0
}

func (s simplifier) allOnes() ir.Value {
	if llvm.IsInt(s.t) {
		return s.Int(s.t, -1)
	}
	return 0
}

// areOpposite reports whether x has just the bits that y lacks.
func (s simplifier) areOpposite(x, y ir.Value) bool { return s.is(s.other(x, llvm.Xor, y), -1) }

func (s simplifier) ordered(op ir.Op, x, y ir.Value) ir.Value {
	n, constant := s.number(y)
	if op == llvm.Sub {
		switch {
		case constant && n == 0:
			return x
		case x == y:
			return s.Zero(s.t)
		case s.Op(x) == ir.Undef || s.Op(y) == ir.Undef:
			return s.Undef(s.t)
		case s.Op(y) == llvm.Sub && s.Operand(y, 0) == x:
			return s.Operand(y, 1)
		case s.Op(x) == llvm.PtrToInt && s.Op(y) == llvm.PtrToInt && llvm.IsInt(s.t):
			if gap, known := s.distance(s.Operand(y, 0), s.Operand(x, 0)); known && s.isAddressWide(s.Operand(x, 0)) {
				return s.Int(s.t, gap)
			}
		}
		return s.other(x, llvm.Add, y)
	}
	shift, remainder := op >= llvm.Shl, op == llvm.URem || op == llvm.SRem
	switch {
	case s.Op(y) == ir.Undef, constant && !shift && n == 0, constant && shift && uint64(n) >= uint64(llvm.Width(s.Module.Scalar(s.t))):
		return s.Poison(s.t)
	case constant && n == 0, s.is(y, 1) && !shift && !remainder, op == llvm.AShr && s.is(x, -1),
		remainder && s.Op(x) == op && s.Operand(x, 1) == y:
		return x
	case s.is(x, 0), s.Op(x) == ir.Undef, remainder && (x == y || s.is(y, 1)), op == llvm.SRem && s.is(y, -1):
		return s.Zero(s.t)
	case x == y && !shift && llvm.IsInt(s.t):
		return s.Int(s.t, 1)
	case !s.IsNumber(y):
		return 0
	}
	known := s.knownBits(x, deepestBits)
	switch {
	case shift:
		return s.fromBits(known.shift(op, int(n), llvm.Width(s.t)))
	case n < 0 || ^known.zero >= uint64(n):
		return 0
	case remainder:
		return x
	}
	return s.Zero(s.t)
}

// isAddressWide reports whether the result holds no more bits than the arithmetic on a pointer has.
func (s simplifier) isAddressWide(pointer ir.Value) bool {
	return s.Module.IsPlainBits(s.Type(pointer)) && llvm.Width(s.t) <= min(s.Module.IndexBits(llvm.AddressSpace(s.Type(pointer))), 64)
}

// distance returns how many bytes the pointer to lies after from.
func (s simplifier) distance(from, to ir.Value) (int64, bool) {
	p, start := s.StripConstantOffsets(from)
	q, end := s.StripConstantOffsets(to)
	return s.WrapOffset(s.Type(from), end-start), p == q && !s.IsUndefined(p)
}

// knownBits are the bits of an integer, sign-extended to 64, that are sure to be zero and one.
type knownBits struct{ zero, one uint64 }

const deepestBits = 4

// knownBits takes an integer of at most 64 bits.
func (s simplifier) knownBits(v ir.Value, depth int) (known knownBits) {
	op, width := s.Op(v), llvm.Width(s.Type(v))
	if op == llvm.ConstInt {
		return knownBits{^s.Bits(v), s.Bits(v)}
	}
	if depth--; depth < 0 || op < llvm.Add || op > llvm.SExt && op != llvm.Select {
		return known
	}
	x, y := s.Operand(v, 0), s.Operand(v, s.NumOperands(v)-1)
	switch n := int64(s.Bits(y)); {
	case op == llvm.Select:
		yes, no := s.knownBits(s.Operand(v, 1), depth), s.knownBits(y, depth)
		return knownBits{yes.zero & no.zero, yes.one & no.one}
	case llvm.Width(s.Type(x)) > 64:
	case op >= llvm.And && op <= llvm.Xor:
		return s.knownBits(x, depth).combine(op, s.knownBits(y, depth))
	case op == llvm.ZExt:
		return s.knownBits(x, depth).unsigned(llvm.Width(s.Type(x)))
	case op == llvm.SExt || op == llvm.Trunc:
		return s.knownBits(x, depth).signed(width)
	case !s.IsNumber(y) || n <= 0:
	case op >= llvm.Shl && op <= llvm.AShr && n < int64(width):
		return s.knownBits(x, depth).shift(op, int(n), width)
	case op == llvm.URem:
		known.zero = ^uint64(0) << bits.Len64(uint64(n-1))
	case op == llvm.Mul:
		return knownBits{zero: 1<<bits.TrailingZeros64(uint64(n)) - 1}.signed(width)
	}
	return known
}

func (k knownBits) signed(width int) knownBits {
	spare := 64 - width
	return knownBits{uint64(int64(k.zero) << spare >> spare), uint64(int64(k.one) << spare >> spare)}
}

func (k knownBits) unsigned(width int) knownBits {
	high := ^uint64(0) << width
	return knownBits{k.zero | high, k.one &^ high}
}

func (k knownBits) combine(op ir.Op, other knownBits) knownBits {
	switch op {
	case llvm.And:
		return knownBits{k.zero | other.zero, k.one & other.one}
	case llvm.Or:
		return knownBits{k.zero & other.zero, k.one | other.one}
	}
	return knownBits{k.zero&other.zero | k.one&other.one, k.zero&other.one | k.one&other.zero}
}

func (k knownBits) shift(op ir.Op, n, width int) knownBits {
	switch op {
	case llvm.Shl:
		return knownBits{k.zero<<n | (1<<n - 1), k.one << n}.signed(width)
	case llvm.LShr:
		k = k.unsigned(width)
		return knownBits{^(^k.zero >> n), k.one >> n}.signed(width)
	}
	return knownBits{uint64(int64(k.zero) >> n), uint64(int64(k.one) >> n)}
}

// fromBits returns the result if all its bits are known.
func (s simplifier) fromBits(k knownBits) ir.Value {
	if k.zero != ^k.one {
		return 0
	}
	return s.Int(s.t, int64(k.one))
}
