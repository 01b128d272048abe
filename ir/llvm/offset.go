package llvm

import "github.com/optlet/optlet/ir"

// SplitOffset returns the constant part, in bytes, of what a getelementptr adds
// to its base, and calls variable with each other index and the bytes that it
// steps by. It reports false for vectors of pointers, unknown sizes and offsets
// of more than 64 bits, and for any such index if variable is nil.
func (f *Func) SplitOffset(gep ir.Value, variable func(index ir.Value, stride int64)) (offset int64, ok bool) {
	if !IsPointer(f.Type(gep)) {
		return 0, false
	}
	return f.SplitIndices(ir.Type(f.Aux(gep)), f.Operands(gep), variable)
}

// SplitIndices is SplitOffset for the source type and the operands of a getelementptr.
func (f *Func) SplitIndices(t ir.Type, operands []ir.Value, variable func(index ir.Value, stride int64)) (offset int64, ok bool) {
	m := f.Module
	for i, index := range operands[1:] {
		n, constant := f.IntValue(index)
		var step int64
		switch kind := KindOf(t); {
		case i == 0:
			step = m.AllocSize(t)
		case kind == KindStruct && !m.Composite(t).Opaque && m.Composite(t).defined:
			step, t, n = m.ElementOffset(t, uint64(n)), m.Composite(t).Element(uint64(n)), 1
		case kind == KindArray || kind == KindVector:
			t = m.Composite(t).Elements[0]
			if step = m.AllocSize(t); kind == KindVector && 8*step != m.BitSize(t) {
				return 0, false
			}
		default:
			return 0, false
		}
		switch {
		case constant && n == 0:
		case step == UnknownSize || !constant && variable == nil:
			return 0, false
		case constant:
			offset += n * step
		default:
			variable(index, step)
		}
	}
	spare := 64 - m.IndexBits(AddressSpace(f.Type(operands[0])))
	if spare < 0 {
		return 0, false
	}
	return offset << spare >> spare, true
}

// WrapOffset reduces an offset to the width in which pointers of a type add.
func (f *Func) WrapOffset(pointer ir.Type, offset int64) int64 {
	spare := max(64-f.Module.IndexBits(AddressSpace(pointer)), 0)
	return offset << spare >> spare
}

// ConstantOffset returns what a getelementptr adds to its base, if that is a known number of bytes.
func (f *Func) ConstantOffset(gep ir.Value) (int64, bool) { return f.SplitOffset(gep, nil) }

// StripConstantOffsets returns a pointer as an earlier one plus a number of bytes.
func (f *Func) StripConstantOffsets(pointer ir.Value) (base ir.Value, offset int64) {
	const longestChain = 32
	for range longestChain {
		step, ok := int64(0), f.Op(pointer) == BitCast
		if f.Op(pointer) == GetElementPtr {
			step, ok = f.ConstantOffset(pointer)
		}
		if !ok || !IsPointer(f.Type(f.Operand(pointer, 0))) {
			break
		}
		pointer, offset = f.Operand(pointer, 0), offset+step
	}
	return pointer, f.WrapOffset(f.Type(pointer), offset)
}

// ElementAt returns the element of a struct, an array or a vector that holds a
// byte, and where that element starts. It reports false for a byte before the
// first element or after the last; one in padding counts as the element's before it.
func (ts *Types) ElementAt(t ir.Type, offset int64) (index uint64, start int64, ok bool) {
	c := ts.Composite(t)
	if offset < 0 || offset >= ts.StoreSize(t) {
		return 0, 0, false
	}
	if KindOf(t) != KindStruct {
		stride := ts.AllocSize(c.Elements[0])
		if stride <= 0 || IsVector(t) && 8*stride != ts.BitSize(c.Elements[0]) {
			return 0, 0, false
		}
		return uint64(offset / stride), offset - offset%stride, true
	}
	low, high := 0, len(c.Elements)
	for high-low > 1 {
		if middle := (low + high) / 2; c.layout.offsets[middle] <= offset {
			low = middle
		} else {
			high = middle
		}
	}
	return uint64(low), c.layout.offsets[low], true
}
