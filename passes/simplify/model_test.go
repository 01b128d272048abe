package simplify_test

import (
	"math/bits"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// A model of LLVM's integers of up to five bits, which shares no arithmetic with the passes.

// outcomes has a bit for each value that a use may see; undef has them all.
type outcomes uint64

const (
	poison    outcomes = 1 << 62
	undefined outcomes = 1 << 63 // behaviour
)

// number is an integer in both of its readings.
type number struct{ unsigned, signed int }

func read(n, width int) number { return number{n, n << (64 - width) >> (64 - width)} }

func only(n, width int) outcomes { return 1 << (n & (1<<width - 1)) }

func truth(holds bool) outcomes {
	if holds {
		return only(1, 1)
	}
	return only(0, 1)
}

// run returns what a function of one block may return.
func run(f *llvm.Func, args ...outcomes) outcomes {
	seen := make([]outcomes, f.NumValues())
	for i, param := range f.Params {
		seen[param] = args[i]
	}
	for v := f.First(f.Entry()); ; v = f.Next(v) {
		switch {
		case f.Op(v) == llvm.Ret:
			return valueOf(f, seen, f.Operand(v, 0))
		case f.IntrinsicOf(v) == llvm.Assume:
			if valueOf(f, seen, f.Args(v)[0]) != truth(true) {
				return undefined
			}
		case llvm.IsInt(f.Type(v)):
			if seen[v] = evaluate(f, seen, v); seen[v]&undefined != 0 {
				return undefined
			}
		}
	}
}

func valueOf(f *llvm.Func, seen []outcomes, v ir.Value) outcomes {
	switch f.Op(v) {
	case llvm.ConstInt:
		return only(int(f.Bits(v)), llvm.Width(f.Type(v)))
	case ir.Undef:
		return 1<<(1<<llvm.Width(f.Type(v))) - 1
	case llvm.Poison:
		return poison
	}
	return seen[v]
}

func evaluate(f *llvm.Func, seen []outcomes, v ir.Value) (all outcomes) {
	operands := f.Operands(v)
	switch f.Op(v) {
	case llvm.Select:
		condition := valueOf(f, seen, operands[0])
		for side, x := range operands[1:] {
			if condition&truth(side == 0) != 0 {
				all |= valueOf(f, seen, x)
			}
		}
		return all | condition&poison
	case llvm.ExtractValue:
		operands = f.Args(operands[0])
	case llvm.Call:
		operands = f.Args(v)
	}
	width := llvm.Width(f.Type(operands[0]))
	xs, ys := valueOf(f, seen, operands[0]), valueOf(f, seen, operands[len(operands)-1])
	// A poison dividend may be the one that overflows.
	if op := f.Op(v); op >= llvm.UDiv && op <= llvm.SRem && ys&(poison|1) != 0 ||
		(op == llvm.SDiv || op == llvm.SRem) && xs&poison != 0 && ys&only(-1, width) != 0 {
		return undefined
	}
	for x := xs &^ poison; x != 0; x &= x - 1 {
		for y := ys &^ poison; y != 0; y &= y - 1 {
			all |= apply(f, v, read(bits.TrailingZeros64(uint64(x)), width), read(bits.TrailingZeros64(uint64(y)), width), width)
		}
	}
	return all | (xs|ys)&poison
}

// arithmetic returns the result of add, sub or mul, and the flags that it would break.
func arithmetic(op ir.Op, x, y number, width int) (n int, broken ir.Flags) {
	exact := [...]number{
		{x.unsigned + y.unsigned, x.signed + y.signed},
		{x.unsigned - y.unsigned, x.signed - y.signed},
		{x.unsigned * y.unsigned, x.signed * y.signed},
	}[op-llvm.Add]
	return exact.unsigned, overflows(exact, width)
}

func overflows(exact number, width int) ir.Flags {
	kept := read(exact.unsigned&(1<<width-1), width)
	return flagIf(kept.unsigned != exact.unsigned, llvm.NUW) | flagIf(kept.signed != exact.signed, llvm.NSW)
}

func flagIf(broken bool, flag ir.Flags) ir.Flags {
	if broken {
		return flag
	}
	return 0
}

func apply(f *llvm.Func, v ir.Value, x, y number, width int) outcomes {
	op, n, broken := f.Op(v), 0, ir.Flags(0)
	if (op == llvm.SDiv || op == llvm.SRem) && y.signed == -1 && x.signed == -1<<(width-1) {
		return undefined
	} else if op >= llvm.Shl && op <= llvm.AShr && y.unsigned >= width {
		return poison
	}
	switch op {
	case llvm.Add, llvm.Sub, llvm.Mul:
		n, broken = arithmetic(op, x, y, width)
	case llvm.UDiv:
		n, broken = x.unsigned/y.unsigned, flagIf(x.unsigned%y.unsigned != 0, llvm.Exact)
	case llvm.SDiv:
		n, broken = x.signed/y.signed, flagIf(x.signed%y.signed != 0, llvm.Exact)
	case llvm.URem:
		n = x.unsigned % y.unsigned
	case llvm.SRem:
		n = x.signed % y.signed
	case llvm.Shl:
		n, broken = x.unsigned<<y.unsigned, overflows(number{x.unsigned << y.unsigned, x.signed << y.unsigned}, width)
	case llvm.LShr:
		n, broken = x.unsigned>>y.unsigned, flagIf(x.unsigned%(1<<y.unsigned) != 0, llvm.Exact)
	case llvm.AShr:
		n, broken = x.signed>>y.unsigned, flagIf(x.unsigned%(1<<y.unsigned) != 0, llvm.Exact)
	case llvm.And:
		n = x.unsigned & y.unsigned
	case llvm.Or:
		n, broken = x.unsigned|y.unsigned, flagIf(x.unsigned&y.unsigned != 0, llvm.Disjoint)
	case llvm.Xor:
		n = x.unsigned ^ y.unsigned
	case llvm.Trunc:
		n, broken = x.unsigned, overflows(x, llvm.Width(f.Type(v)))
	case llvm.ZExt:
		n, broken = x.unsigned, flagIf(x.signed < 0, llvm.NNeg)
	case llvm.SExt:
		n = x.signed
	case llvm.ICmp:
		p, gap := llvm.Predicate(f.Mode(v)), x.unsigned-y.unsigned
		if p&llvm.Signed != 0 {
			gap = x.signed - y.signed
		}
		if gap < 0 && p&llvm.Less != 0 || gap == 0 && p&llvm.Equal != 0 || gap > 0 && p&llvm.Greater != 0 {
			n = 1
		}
		broken = flagIf((x.signed < 0) != (y.signed < 0), llvm.SameSign)
	case llvm.ExtractValue:
		kind := f.IntrinsicOf(f.Operand(v, 0)) - llvm.SAddOverflow
		if n, broken = arithmetic(llvm.Add+ir.Op(kind/2), x, y, width); !f.IsZero(f.Operand(v, 1)) {
			return truth(broken&[...]ir.Flags{llvm.NSW, llvm.NUW}[kind%2] != 0)
		}
	case llvm.Call:
		n = intrinsic(f.IntrinsicOf(v), x, y, width)
	}
	if f.Has(v, broken) {
		return poison
	}
	return only(n, llvm.Width(f.Type(v)))
}

func intrinsic(id llvm.Intrinsic, x, y number, width int) int {
	return [...]int{
		max(x.signed, y.signed), min(x.signed, y.signed), max(x.unsigned, y.unsigned), min(x.unsigned, y.unsigned),
		max(x.signed, -x.signed), bits.OnesCount(uint(x.unsigned)),
		width - bits.Len(uint(x.unsigned)), bits.TrailingZeros(uint(x.unsigned | 1<<width)),
	}[id-llvm.SMax]
}
