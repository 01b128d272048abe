package llvm

import (
	"cmp"
	"math"

	"github.com/optlet/optlet/ir"
)

// Operation is an instruction without its operands, described as a constant expression is.
type Operation = ir.Constant

// OperationOf returns what the instruction or constant expression v does to its operands.
func (f *Func) OperationOf(v ir.Value) Operation {
	return Operation{Op: f.Op(v), Mode: f.Mode(v), Flags: f.Flags(v), Type: f.Type(v), Aux: f.Aux(v)}
}

// mostLanes bounds the vectors and aggregates that are built element by element.
const mostLanes = 64

// Fold returns the constant that a pure operation gives on constant operands, or
// zero. Flags that would make it poison are ignored, which is a refinement.
func (f *Func) Fold(o Operation, operands ...ir.Value) ir.Value {
	for _, x := range operands {
		if !f.IsConstant(x) {
			return 0
		}
	}
	a, b := operands[0], operands[len(operands)-1]
	lanewise := IsBinary(o.Op) || IsCast(o.Op) || o.Op == FNeg || o.Op == ICmp || o.Op == FCmp
	switch {
	case !lanewise:
		return f.foldStructure(o, operands)
	case f.Op(a) == Poison || f.Op(b) == Poison:
		return f.Poison(o.Type)
	case IsCast(o.Op) && o.Op != AddrSpaceCast && f.IsZero(a) && KindOf(o.Type) >= KindHalf:
		return f.Zero(o.Type)
	case o.Op == BitCast && f.Op(a) == ir.Undef && KindOf(o.Type) >= KindHalf:
		return f.Undef(o.Type)
	case IsVector(o.Type) && f.Module.sameShape(o.Type, f.Type(a)):
		lane := o
		lane.Type = f.Module.Scalar(o.Type)
		return f.buildConstant(o.Type, func(i uint64) ir.Value { return f.Fold(lane, f.Element(a, i), f.Element(b, i)) })
	case f.Op(a) == ConstInt && f.Op(b) == ConstInt:
		return f.foldInt(o, a, b)
	case f.Op(a) == ConstFloat && f.Op(b) == ConstFloat && f.IsIEEE():
		return f.foldFloat(o, a, b)
	}
	return 0
}

// IsIEEE reports whether the function's floating-point arithmetic is sure to be IEEE's default.
func (f *Func) IsIEEE() bool { return !f.Header.Attrs.Has(StrictFP | FlushesDenormals | MissingGroup) }

// buildConstant makes a vector or an aggregate, unless an element is not known.
func (f *Func) buildConstant(t ir.Type, element func(uint64) ir.Value) ir.Value {
	shape := f.Module.Composite(t)
	if shape.Scalable || shape.Length-1 >= mostLanes {
		return 0
	}
	elements := make([]ir.Value, shape.Length)
	zero, same := true, true
	for i := range elements {
		if elements[i] = element(uint64(i)); elements[i] == 0 {
			return 0
		}
		zero, same = zero && f.IsZero(elements[i]), same && elements[i] == elements[0]
	}
	switch {
	case zero:
		return f.Zero(t)
	case same && f.IsUndefined(elements[0]):
		return f.Scalar(f.Op(elements[0]), t, 0)
	}
	return f.Intern(ir.Constant{Op: ConstAggregate, Type: t}, elements...)
}

func (f *Func) foldStructure(o Operation, operands []ir.Value) ir.Value {
	// Making a constant may move the operands of the caller's instruction.
	operands = append([]ir.Value(nil), operands...)
	a := operands[0]
	index, known := f.UintValue(operands[len(operands)-1])
	switch o.Op {
	case GetElementPtr:
		if IsPointer(o.Type) && f.Op(a) == GlobalRef && !f.Global(a).ThreadLocal {
			if _, constant := f.ConstantOffset(f.Intern(o, operands...)); constant {
				return f.Intern(o, operands...)
			}
		}
	case ExtractElement, InsertElement:
		if shape := f.Module.Composite(f.Type(a)); !known || index >= shape.Length {
			return 0
		} else if o.Op == ExtractElement {
			return f.Element(a, index)
		}
		return f.replaceElement(a, operands[1], operands[2:])
	case ExtractValue:
		for i := 1; i < len(operands) && a != 0; i++ {
			a = f.Element(a, uint64(uint32(f.Bits(operands[i]))))
		}
		return a
	case InsertValue:
		return f.replaceElement(a, operands[1], operands[2:])
	case ShuffleVector:
		length := f.Module.Composite(f.Type(a)).Length
		return f.buildConstant(o.Type, func(i uint64) ir.Value {
			choice := f.Element(operands[2], i)
			if lane, ok := f.UintValue(choice); ok && lane < 2*length {
				return f.Element(operands[lane/length], lane%length)
			} else if f.Op(choice) == Poison {
				return f.Poison(f.Module.Scalar(o.Type))
			}
			return 0
		})
	}
	return 0
}

func (f *Func) replaceElement(whole, part ir.Value, path []ir.Value) ir.Value {
	if len(path) == 0 {
		return part
	}
	index, _ := f.UintValue(path[0])
	return f.buildConstant(f.Type(whole), func(i uint64) ir.Value {
		element := f.Element(whole, i)
		if i == index && element != 0 {
			return f.replaceElement(element, part, path[1:])
		}
		return element
	})
}

// Outcome returns Equal, Greater or Less, for the result of cmp.Compare.
func Outcome(order int) Predicate { return [...]Predicate{Less, Equal, Greater}[order+1] }

func (f *Func) foldInt(o Operation, a, b ir.Value) ir.Value {
	x, y, width := int64(f.Bits(a)), int64(f.Bits(b)), Width(f.Type(a))
	ux, fits := f.UintValue(a)
	uy, _ := f.UintValue(b)
	var n int64
	// Constants are sign-extended, so these are right at any width.
	switch o.Op {
	case ICmp:
		return f.Bool(Predicate(o.Mode).Holds(x, y))
	case And:
		n = x & y
	case Or:
		n = x | y
	case Xor:
		n = x ^ y
	case Trunc, SExt:
		n = x
	case ZExt:
		if n = int64(ux); !fits || n < 0 {
			return 0
		}
	case SIToFP, UIToFP:
		const exact = 1 << 53 // a double holds these, so a float is rounded only once
		if o.Op == UIToFP {
			x = int64(min(ux, exact+1))
		}
		if x > exact || x < -exact || f.Header.Attrs.Has(StrictFP|MissingGroup) && float64(float32(x)) != float64(x) {
			return 0
		}
		return f.floatConstant(o.Type, float64(x))
	case BitCast:
		if o.Type == Float {
			return f.floatConstant(Float, float64(math.Float32frombits(uint32(x))))
		}
		return f.floatConstant(o.Type, math.Float64frombits(ux))
	default:
		if width > 64 || !IsBinary(o.Op) {
			return 0
		}
		return f.foldArithmetic(o, x, y, ux, uy)
	}
	return f.Int(o.Type, n)
}

func (f *Func) foldArithmetic(o Operation, x, y int64, ux, uy uint64) ir.Value {
	width := Width(o.Type)
	if o.Op >= Shl && uy >= uint64(width) || ops[o.Op].traits&mayTrap != 0 && y == 0 ||
		(o.Op == SDiv || o.Op == SRem) && y == -1 && x == -1<<(width-1) {
		return f.Poison(o.Type)
	}
	switch o.Op {
	case Add:
		x += y
	case Sub:
		x -= y
	case Mul:
		x *= y
	case UDiv:
		x = int64(ux / uy)
	case SDiv:
		x /= y
	case URem:
		x = int64(ux % uy)
	case SRem:
		x %= y
	case Shl:
		x <<= uy
	case LShr:
		x = int64(ux >> uy)
	case AShr:
		x >>= uy
	}
	return f.Int(o.Type, x)
}

// floatConstant rounds to a float or a double. It makes no NaN, whose bits hosts disagree on.
func (f *Func) floatConstant(t ir.Type, x float64) ir.Value {
	if t == Float {
		x = float64(float32(x))
	}
	if math.IsNaN(x) || t != Float && t != Double {
		return 0
	}
	return f.Scalar(ConstFloat, t, math.Float64bits(x))
}

// foldFloat computes floats as doubles. That rounds twice, which for these
// operations gives the same as rounding once (Figueroa, 1995).
func (f *Func) foldFloat(o Operation, a, b ir.Value) ir.Value {
	x, y := math.Float64frombits(f.Bits(a)), math.Float64frombits(f.Bits(b))
	if math.IsNaN(x) || math.IsNaN(y) {
		if o.Op == FCmp {
			return f.Bool(Predicate(o.Mode)&Unorderable != 0)
		}
		return 0
	}
	switch o.Op {
	case FCmp:
		return f.Bool(Predicate(o.Mode)&Outcome(cmp.Compare(x, y)) != 0)
	case FAdd:
		x += y
	case FSub:
		x -= y
	case FMul:
		x *= y
	case FDiv:
		x /= y
	case FNeg:
		x = -x
	case FPExt, FPTrunc:
	case FPToSI, FPToUI:
		if limit := float64(int64(1) << min(Width(o.Type)-1, 62)); x >= limit || x <= -limit || o.Op == FPToUI && x < 0 {
			return 0
		}
		return f.Int(o.Type, int64(x))
	case BitCast:
		switch o.Type {
		case I32:
			return f.Int(I32, int64(math.Float32bits(float32(x))))
		case I64:
			return f.Int(I64, int64(f.Bits(a)))
		}
		return 0
	default:
		return 0
	}
	return f.floatConstant(o.Type, x)
}
