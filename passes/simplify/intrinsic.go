package simplify

import (
	"math/bits"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// Intrinsic is Operation for a call of an intrinsic, with a result of type t.
func Intrinsic(f *llvm.Func, id llvm.Intrinsic, t ir.Type, args []ir.Value) ir.Value {
	if id != llvm.Expect && id != llvm.IsConstant && id < llvm.SMax {
		return 0
	}
	s, x, y := simplifier{f, t}, args[0], args[len(args)-1]
	switch {
	case id == llvm.IsConstant:
		if t == llvm.I1 && f.Op(x)-llvm.ConstInt <= llvm.ConstZero-llvm.ConstInt {
			return f.Bool(true)
		}
		return 0
	case id >= llvm.SMax && id <= llvm.UMin:
		// X is the result where it compares with y like this.
		wins := [...]llvm.Predicate{llvm.Signed | llvm.Greater, llvm.Signed | llvm.Less, llvm.Greater, llvm.Less}[id-llvm.SMax]
		if x == y || llvm.IsInt(t) && s.isTrue(wins|llvm.Equal, x, y) {
			return x
		} else if llvm.IsInt(t) && s.isTrue(wins|llvm.Equal, y, x) {
			return y
		}
		return 0
	case !f.IsNumber(x):
		return 0
	case id >= llvm.SAddOverflow && id <= llvm.UMulOverflow:
		return s.overflow(id, x, y)
	}
	n, _ := f.UintValue(x)
	switch width := llvm.Width(t); id {
	case llvm.Expect:
		return x
	case llvm.Abs:
		return f.Int(t, max(int64(f.Bits(x)), -int64(f.Bits(x))))
	case llvm.CountPopulation:
		return f.Int(t, int64(bits.OnesCount64(n)))
	case llvm.CountLeadingZeros:
		return f.Int(t, int64(width-bits.Len64(n)))
	case llvm.CountTrailingZeros:
		return f.Int(t, int64(min(bits.TrailingZeros64(n), width)))
	case llvm.ByteSwap:
		return f.Int(t, int64(bits.ReverseBytes64(n)>>(64-width)))
	}
	return 0
}

// isTrue looks past undef, which need not be the same in the comparison and in the result.
func (s simplifier) isTrue(p llvm.Predicate, x, y ir.Value) bool {
	return !s.IsUndefined(x) && !s.IsUndefined(y) && s.is(simplifier{s.Func, llvm.I1}.compare(p, x, y), -1) ||
		s.IsUndefined(y) && !s.IsUndefined(x)
}

// overflow folds arithmetic that also says whether it overflowed.
func (s simplifier) overflow(id llvm.Intrinsic, x, y ir.Value) ir.Value {
	if !s.IsNumber(y) {
		return 0
	}
	t, kind := s.Type(x), id-llvm.SAddOverflow
	a, b := s.Bits(x), s.Bits(y)
	var aHigh, bHigh, low, high uint64 // the operands and the result in 128 bits
	signed := kind%2 == 0
	if signed {
		aHigh, bHigh = uint64(int64(a)>>63), uint64(int64(b)>>63)
	} else {
		a, _ = s.UintValue(x)
		b, _ = s.UintValue(y)
	}
	switch kind / 2 {
	case 0:
		low, high = bits.Add64(a, b, 0)
		high += aHigh + bHigh
	case 1:
		low, high = bits.Sub64(a, b, 0)
		high = aHigh - bHigh - high
	default:
		high, low = bits.Mul64(a, b)
		high += a*bHigh + aHigh*b
	}
	result := s.Int(t, int64(low))
	kept, _ := s.UintValue(result)
	fits := kept == low && high == 0
	if signed {
		fits = s.Bits(result) == low && high == uint64(int64(low)>>63)
	}
	return s.Intern(ir.Constant{Op: llvm.ConstAggregate, Type: s.t}, result, s.Bool(!fits))
}
