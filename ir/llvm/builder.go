package llvm

import (
	"math/bits"

	"github.com/optlet/optlet/ir"
)

// Builder makes instructions, and folds those on constants. A method that is
// given no value, or is asked for what it cannot make, returns no value.
type Builder struct {
	F *Func
	// Before is where instructions go. If it is zero, none is made: only constants are.
	Before ir.Value
	// Like gives them their source line and debug location.
	Like ir.Value
}

// BuilderAt returns a builder for instructions that stand before v and take its location.
func (f *Func) BuilderAt(v ir.Value) Builder { return Builder{f, v, v} }

// Emit makes an instruction that has no flags.
func (b Builder) Emit(op ir.Op, t ir.Type, operands ...ir.Value) ir.Value {
	return b.Make(Operation{Op: op, Type: t}, operands...)
}

// Make makes any instruction.
func (b Builder) Make(o Operation, operands ...ir.Value) ir.Value {
	f := b.F
	for _, x := range operands {
		if x == 0 {
			return 0
		}
	}
	if IsPure(o.Op) {
		if folded := f.Fold(o, operands...); folded != 0 {
			return folded
		}
	}
	if b.Before == 0 {
		return 0
	}
	v := f.New(o.Op, o.Type, operands...)
	f.Define(v, o.Mode, o.Flags, o.Aux)
	f.Locate(v, b.Like)
	f.InsertBefore(v, b.Before)
	return v
}

// AlignmentMode returns the Mode of a memory operation or an alloca with an alignment in bytes.
func AlignmentMode(align uint64) uint8 { return uint8(bits.TrailingZeros64(align) + 1) }

// Offset returns the address that is some bytes after pointer, in the same object.
func (b Builder) Offset(pointer ir.Value, offset int64) ir.Value {
	if offset == 0 {
		return pointer
	}
	t := b.F.Type(pointer)
	index := b.F.Int(IntType(b.F.Module.IndexBits(AddressSpace(t))), offset)
	return b.Make(Operation{Op: GetElementPtr, Flags: InBounds | NUSW, Type: t, Aux: uint32(I8)}, pointer, index)
}

// IsPlainBits reports whether values of t are a whole number of bytes that can
// be cast to an integer and back.
func (ts *Types) IsPlainBits(t ir.Type) bool {
	size, scalar := ts.StoreSize(t), ts.Scalar(t)
	if IsPointer(scalar) && (scalar != t || ts.IsNonIntegral(AddressSpace(t))) || KindOf(scalar) == KindPPCFP128 {
		return false
	}
	return KindOf(scalar)-KindHalf <= KindPointer-KindHalf && size > 0 && size <= maxIntWidth/8 && 8*size == ts.BitSize(t)
}

// IsLane reports whether integers of a size lie in a vector as they would in an array.
func (ts *Types) IsLane(size int64) bool { return ts.AllocSize(IntType(int(8*size))) == size }

// CanExtract reports whether Extract can take a value of one type out of another.
func (ts *Types) CanExtract(from ir.Type, offset int64, to ir.Type) bool {
	for from != to || offset != 0 {
		if index, start, ok := ts.elementHolding(from, offset, to); ok {
			from, offset = ts.Composite(from).Element(index), offset-start
			continue
		}
		whole, size := ts.StoreSize(from), ts.StoreSize(to)
		// A vector is cut only into equal scalars, so that no other lane's poison gets into the part.
		return ts.IsPlainBits(from) && ts.IsPlainBits(to) && offset >= 0 && offset <= whole-size &&
			(!IsVector(from) || whole == size || !IsVector(to) && whole%size == 0 && offset%size == 0 && ts.IsLane(size)) &&
			(!IsPointer(from) || !IsPointer(to))
	}
	return true
}

// HasElementAt reports whether an aggregate or a vector has a part of a type at an offset, at any depth.
func (ts *Types) HasElementAt(t ir.Type, offset int64, part ir.Type) bool {
	for t != part || offset != 0 {
		index, start, ok := ts.elementHolding(t, offset, part)
		if !ok {
			return false
		}
		t, offset = ts.Composite(t).Element(index), offset-start
	}
	return true
}

// elementHolding returns the one element of t that holds all of a part.
func (ts *Types) elementHolding(t ir.Type, offset int64, part ir.Type) (index uint64, start int64, ok bool) {
	if !IsAggregate(t) && !IsVector(t) {
		return 0, 0, false
	}
	index, start, ok = ts.ElementAt(t, offset)
	size := ts.StoreSize(part)
	return index, start, ok && size > 0 && offset-start+size <= ts.StoreSize(ts.Composite(t).Element(index))
}

// Extract returns what a load of a type finds at an offset into where x was
// stored. CanExtract must hold.
func (b Builder) Extract(x ir.Value, offset int64, to ir.Type) ir.Value {
	f, m := b.F, b.F.Module
	from := f.Type(x)
	switch {
	case x == 0 || from == to && offset == 0:
		return x
	case f.IsUndefined(x):
		return f.Scalar(f.Op(x), to, 0)
	case f.IsZero(x):
		return f.Zero(to)
	}
	if index, start, ok := m.elementHolding(from, offset, to); ok {
		return b.Extract(b.Element(x, index), offset-start, to)
	}
	whole, size := m.StoreSize(from), m.StoreSize(to)
	part := IntType(int(8 * size))
	switch {
	case whole == size:
	case IsVector(from):
		return b.Extract(b.Convert(x, m.VectorOf(uint64(whole/size), part)), offset, to)
	default:
		x = b.Emit(Trunc, part, b.shift(LShr, b.Convert(x, IntType(int(8*whole))), offset, size))
	}
	return b.Convert(x, to)
}

// Insert returns the integer whole with the bytes at an offset replaced by those
// of x, which has plain bits. The result is poison if either is, except that a
// constant undef or poison whole counts as zero.
func (b Builder) Insert(whole, x ir.Value, offset int64) ir.Value {
	f := b.F
	t, size := f.Type(whole), f.Module.StoreSize(f.Type(x))
	if int(8*size) == Width(t) {
		return b.Convert(x, t)
	}
	x = b.Place(t, x, offset)
	if f.IsZero(whole) || f.IsUndefined(whole) {
		return x
	}
	mask := b.Place(t, f.Int(IntType(int(8*size)), -1), offset)
	return b.Emit(Or, t, b.Emit(And, t, whole, b.Emit(Xor, t, mask, f.Int(t, -1))), x)
}

// Place returns an integer of the type t that has the bytes of the narrower x at an offset, and zeros around them.
func (b Builder) Place(t ir.Type, x ir.Value, offset int64) ir.Value {
	if x == 0 {
		return 0
	}
	size := b.F.Module.StoreSize(b.F.Type(x))
	return b.shift(Shl, b.Emit(ZExt, t, b.Convert(x, IntType(int(8*size)))), offset, size)
}

// Gather is Place, with the other bytes taken from whole, which has zeros where x goes. Whole may be no value.
func (b Builder) Gather(t ir.Type, whole, x ir.Value, offset int64) ir.Value {
	if x = b.Place(t, x, offset); whole == 0 {
		return x
	}
	return b.Emit(Or, t, whole, x)
}

// Compose returns an aggregate or a vector of what element gives for each type and offset in it.
func (b Builder) Compose(t ir.Type, element func(t ir.Type, offset int64) ir.Value) ir.Value {
	m, whole := b.F.Module, b.F.Poison(t)
	for i := range m.Composite(t).Length {
		whole = b.WithElement(whole, element(m.Composite(t).Element(i), m.ElementOffset(t, i)), i)
	}
	return whole
}

// WithElement returns the aggregate or the vector whole with x as one element.
func (b Builder) WithElement(whole, x ir.Value, index uint64) ir.Value {
	t, op := b.F.Type(whole), InsertValue
	if IsVector(t) {
		op = InsertElement
	}
	return b.Emit(op, t, whole, x, b.F.Int(I32, int64(index)))
}

// Element returns one element of an aggregate or a vector.
func (b Builder) Element(x ir.Value, index uint64) ir.Value {
	t, op := b.F.Type(x), ExtractValue
	if IsVector(t) {
		op = ExtractElement
	}
	return b.Emit(op, b.F.Module.Composite(t).Element(index), x, b.F.Int(I32, int64(index)))
}

// Load reads a value through a pointer that has an alignment.
func (b Builder) Load(t ir.Type, pointer ir.Value, align uint64) ir.Value {
	return b.Make(Operation{Op: Load, Type: t, Mode: AlignmentMode(align)}, pointer)
}

// Store writes a value through a pointer that has an alignment.
func (b Builder) Store(x, pointer ir.Value, align uint64) ir.Value {
	return b.Make(Operation{Op: Store, Type: Void, Mode: AlignmentMode(align)}, x, pointer)
}

// AlignmentAt returns the alignment of an address that is some bytes after an aligned one.
func AlignmentAt(align uint64, offset int64) uint64 {
	return 1 << bits.TrailingZeros64(align|uint64(offset))
}

// shift moves size bytes between an offset in memory order and the low end of the integer x.
func (b Builder) shift(op ir.Op, x ir.Value, offset, size int64) ir.Value {
	t := b.F.Type(x)
	if b.F.Module.BigEndian {
		offset = int64(Width(t)/8) - size - offset
	}
	if offset == 0 || x == 0 {
		return x
	}
	return b.Emit(op, t, x, b.F.Int(t, 8*offset))
}

// Convert returns the bits of x as another type of the same size. Both have plain bits.
func (b Builder) Convert(x ir.Value, to ir.Type) ir.Value {
	from := b.F.Type(x)
	integer := IntType(int(b.F.Module.BitSize(to)))
	switch {
	case from == to || x == 0:
		return x
	case IsPointer(from):
		return b.Convert(b.Emit(PtrToInt, integer, x), to)
	case IsPointer(to):
		return b.Emit(IntToPtr, to, b.Convert(x, integer))
	}
	return b.Emit(BitCast, to, x)
}

// CanSplat reports whether Splat can make a type from the byte x.
func (f *Func) CanSplat(x ir.Value, to ir.Type) bool {
	return f.IsZero(x) && KindOf(to) >= KindHalf && KindOf(to) <= KindStruct || f.Module.IsPlainBits(to) && f.Module.StoreSize(to) <= 8
}

// Splat returns what a load of a type finds in memory that memset filled with the byte x.
func (b Builder) Splat(x ir.Value, to ir.Type) ir.Value {
	if b.F.IsZero(x) {
		return b.F.Zero(to)
	}
	if t := IntType(int(b.F.Module.BitSize(to))); t != I8 {
		x = b.Emit(Mul, t, b.Emit(ZExt, t, x), b.F.Int(t, 0x0101010101010101))
	}
	return b.Convert(x, to)
}
