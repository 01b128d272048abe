package llvm

import (
	"math/bits"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// UnknownSize stands for a size or an offset that is not a fixed number: of an
// opaque, scalable or enormous type, or of one that the data layout leaves open.
const UnknownSize = -1

const largestSize = 1 << 56

// layout is where a type's parts lie in memory.
type layout struct {
	bits    int64 // of the value, without tail padding; or UnknownSize
	align   alignRange
	offsets []int64 // of a struct's fields
	// depth is how deep the type nests, counting itself; zero until it is laid out.
	depth int
	// unsized says that LLVM itself gives the type no size.
	unsized bool
}

var floatBits = [...]int64{16, 16, 32, 64, 80, 128, 128}

// BitSize returns how many bits a value of t has, or UnknownSize.
func (ts *Types) BitSize(t ir.Type) int64 {
	switch kind := KindOf(t); {
	case kind == KindInt:
		return int64(Width(t))
	case IsFloat(t):
		return floatBits[kind-KindHalf]
	case kind == KindPointer && !ts.unknown:
		return int64(ts.pointer(AddressSpace(t)).pointerBits)
	case kind > KindPointer:
		return ts.Composite(t).layout.bits
	}
	return UnknownSize
}

// StoreSize returns how many bytes a store of t may write, or UnknownSize.
func (ts *Types) StoreSize(t ir.Type) int64 {
	size := ts.BitSize(t)
	if size == UnknownSize || ts.unknown {
		return UnknownSize
	}
	return (size + 7) / 8
}

// AllocSize returns the distance in bytes between the elements of an array of t, or UnknownSize.
func (ts *Types) AllocSize(t ir.Type) int64 {
	size := ts.StoreSize(t)
	if size == UnknownSize || t == I8 {
		return size
	}
	return ts.alignOf(t).roundUp(size)
}

// Align returns the alignment in bytes that t is sure to have.
func (ts *Types) Align(t ir.Type) uint64 {
	if ts.unknown {
		return 1
	}
	return ts.alignOf(t).low
}

// ElementOffset returns the offset in bytes of element i of a struct, an array or a vector of whole bytes, or UnknownSize.
func (ts *Types) ElementOffset(t ir.Type, i uint64) int64 {
	c := ts.Composite(t)
	if KindOf(t) == KindStruct {
		return c.layout.offsets[i]
	}
	return multiplySize(ts.AllocSize(c.Elements[0]), i)
}

// IsSized reports whether values of t can be in memory.
func (ts *Types) IsSized(t ir.Type) bool {
	if KindOf(t) > KindPointer {
		return !ts.Composite(t).layout.unsized
	}
	return KindOf(t) > KindToken
}

func (ts *Types) alignOf(t ir.Type) alignRange {
	switch kind := KindOf(t); {
	case kind == KindInt:
		return ts.intAlign(uint32(Width(t)))
	case kind == KindPointer:
		return ts.pointer(AddressSpace(t)).align
	case IsFloat(t):
		return ts.sizedAlign('f', uint64(ts.BitSize(t)))
	case kind > KindPointer:
		return ts.Composite(t).layout.align
	}
	return alignRange{1, 1}
}

func (a alignRange) roundUp(size int64) int64 {
	low, high := int64(a.low-1), int64(a.high-1)
	if size == UnknownSize || (size+low)&^low != (size+high)&^high {
		return UnknownSize
	}
	return (size + low) &^ low
}

func multiplySize(size int64, count uint64) int64 {
	high, low := bits.Mul64(uint64(size), count)
	if size == UnknownSize || high != 0 || low > largestSize {
		return UnknownSize
	}
	return int64(low)
}

// layOut computes the layout of t and of what it contains. A cycle or too deep
// a nest leaves a depth above source.MaxNesting, for the reader to refuse.
func (ts *Types) layOut(t ir.Type, above int) int {
	if KindOf(t) <= KindPointer {
		return 0
	}
	c := ts.Composite(t)
	if c.layout.depth != 0 {
		return c.layout.depth
	}
	c.layout = layout{bits: UnknownSize, align: alignRange{1, 1}, depth: source.MaxNesting + 1}
	if above > source.MaxNesting {
		return c.layout.depth
	}
	depth := 1
	for _, element := range c.Elements {
		depth = max(depth, 1+ts.layOut(element, above+1))
		c.layout.unsized = c.layout.unsized || !ts.IsSized(element)
	}
	c.layout.depth = depth
	switch kind := KindOf(t); {
	case kind == KindFunction || c.Opaque:
		c.layout.unsized = c.defined
	case kind == KindVector && !c.Scalable:
		c.layout.bits = multiplySize(ts.BitSize(c.Elements[0]), c.Length)
		c.layout.align = ts.sizedAlign('v', uint64(max(c.layout.bits, 0)))
	case kind == KindArray:
		c.layout.bits = multiplySize(multiplySize(ts.AllocSize(c.Elements[0]), c.Length), 8)
		c.layout.align = ts.alignOf(c.Elements[0])
	case kind == KindStruct:
		ts.layOutStruct(c)
	}
	return depth
}

func (ts *Types) layOutStruct(c *Composite) {
	l := &c.layout
	l.offsets = make([]int64, len(c.Elements))
	offset := int64(0)
	for i, field := range c.Elements {
		if !c.Packed {
			align := ts.alignOf(field)
			offset = align.roundUp(offset)
			l.align = alignRange{max(l.align.low, align.low), max(l.align.high, align.high)}
		}
		l.offsets[i] = offset
		if size := ts.AllocSize(field); size == UnknownSize || offset == UnknownSize || offset > largestSize {
			offset = UnknownSize
		} else {
			offset += size
		}
	}
	l.bits = multiplySize(l.align.roundUp(offset), 8)
	if !c.Packed {
		least := ts.find('a', 0).align
		l.align = alignRange{max(l.align.low, least.low), max(l.align.high, least.high)}
	}
}
