package llvm

import (
	"math"

	"github.com/optlet/optlet/ir"
)

// Int returns the constant of an integer type. A narrow type truncates n, and a
// wide one extends its sign.
func (f *Func) Int(t ir.Type, n int64) ir.Value {
	if spare := 64 - Width(t); spare > 0 {
		n = n << spare >> spare
	}
	return f.Scalar(ConstInt, t, uint64(n))
}

// Bool returns true or false.
func (f *Func) Bool(b bool) ir.Value {
	if b {
		return f.Scalar(ConstInt, I1, math.MaxUint64)
	}
	return f.Scalar(ConstInt, I1, 0)
}

// IntValue returns v, sign-extended, if it is a ConstInt. True is -1.
func (f *Func) IntValue(v ir.Value) (n int64, ok bool) { return int64(f.Bits(v)), f.Op(v) == ConstInt }

// UintValue returns v, zero-extended, if it is a ConstInt and that fits.
func (f *Func) UintValue(v ir.Value) (n uint64, ok bool) {
	if f.Op(v) != ConstInt {
		return 0, false
	}
	if spare := 64 - Width(f.Type(v)); spare >= 0 {
		return f.Bits(v) << spare >> spare, true
	}
	return f.Bits(v), int64(f.Bits(v)) >= 0
}

// Poison returns the poison value of a type.
func (f *Func) Poison(t ir.Type) ir.Value { return f.Scalar(Poison, t, 0) }

// Zero returns the value of a type whose bits are all zero.
func (f *Func) Zero(t ir.Type) ir.Value {
	switch {
	case IsInt(t):
		return f.Scalar(ConstInt, t, 0)
	case IsPointer(t):
		return f.Scalar(ConstNull, t, 0)
	case t == Float || t == Double:
		return f.Scalar(ConstFloat, t, 0)
	case t == Token:
		return f.Scalar(ConstNone, t, 0)
	}
	return f.Scalar(ConstZero, t, 0)
}

// IsZero reports whether v is what Zero returns.
func (f *Func) IsZero(v ir.Value) bool {
	return f.Op(v)-ConstInt <= ConstZero-ConstInt && f.Bits(v) == 0
}

// IsUndefined reports whether v is undef or poison.
func (f *Func) IsUndefined(v ir.Value) bool { return f.Op(v) == ir.Undef || f.Op(v) == Poison }

// StringBytes returns the content of a ConstString.
func (f *Func) StringBytes(v ir.Value) string {
	spelling := f.Text(f.Origin(v).Name)
	start := 1
	for spelling[start] != '"' {
		start++
	}
	return unescape(spelling[start+1 : len(spelling)-1])
}

// Element returns element i of a constant struct, array or vector, or zero if
// it is not known. The index must be in range.
func (f *Func) Element(v ir.Value, i uint64) ir.Value {
	t := f.Module.Composite(f.Type(v)).Element(i)
	switch op := f.Op(v); op {
	case ConstAggregate:
		return f.Operand(v, int(i))
	case ConstSplat:
		return f.Operand(v, 0)
	case ConstString:
		return f.Int(I8, int64(f.StringBytes(v)[i]))
	case ConstZero:
		return f.Zero(t)
	case ir.Undef, Poison:
		return f.Scalar(op, t, 0)
	}
	return 0
}

// Import returns f's copy of a constant in Module.Constants.
func (f *Func) Import(v ir.Value) ir.Value {
	pool := &f.Module.Constants
	c, spelling := pool.ConstantOf(v), pool.Origin(v).Name
	var operands []ir.Value
	for _, x := range pool.Operands(v) {
		operands = append(operands, f.Import(x))
	}
	return f.spelled(c, spelling, operands...)
}

// spelled returns a constant that prints as it was written, and is known by that
// text if its description does not say all that it means.
func (f *Func) spelled(c ir.Constant, spelling ir.Span, operands ...ir.Value) ir.Value {
	if c.Op >= ConstString && c.Op != GlobalRef || c.Op == GetElementPtr && c.Mode == hasInRange {
		entry := f.spellings.Enter(f.Text(spelling))
		if entry.Value == 0 {
			entry.Value = spelling.Start
		}
		c.Bits = uint64(entry.Value)
	}
	v := f.Intern(c, operands...)
	if origin := f.Origin(v); origin.Name.Empty() {
		origin.Offset, origin.Name = spelling.Start, spelling
	}
	return v
}

// The Modes of constants.
const (
	hasInRange    = 1 // a getelementptr that restricts its result
	hasSideEffect = 1 // inline assembly that is marked so
)
