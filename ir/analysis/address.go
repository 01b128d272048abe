package analysis

import (
	"math/bits"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// How far a pointer is taken apart. What lies further is an unknown base.
const (
	deepestAddress = 24
	mostIndices    = 6
	mostSources    = 8
	mostMerges     = 16
)

// address is a pointer as base + offset + the sum of its indices.
type address struct {
	base         ir.Value
	offset       int64
	first, count uint32 // in Alias.indices
	// object is what base was computed from, if base is a step that was not taken apart.
	object ir.Value
	kind   objectKind // of object
	// nowhere says that no access may go through the pointer.
	nowhere bool
	// For a phi or a select that is an object: what it may point into, in Alias.sources.
	firstSource, numSources uint32
}

// index stands for stride * extend(value + addend). The sum wraps at the width
// of value, so no flag is trusted for it.
type index struct {
	value          ir.Value
	extend         ir.Op // ZExt, SExt, or zero at the full width
	wraps          bool  // the product may overflow
	stride, addend int64
}

// objectPart is an object that a pointer may point into, and where, if that is exact.
type objectPart struct {
	object ir.Value
	exact  bool
	offset int64
}

// Split returns a pointer as another plus a number of bytes. The other is as
// early as it can be without an index.
func (a *Alias) Split(pointer ir.Value) (base ir.Value, offset int64) {
	if p := a.addressOf(pointer); p.count == 0 {
		return p.base, p.offset
	}
	return a.f.StripConstantOffsets(pointer)
}

// Object returns the value that a pointer was computed from by address arithmetic.
func (a *Alias) Object(pointer ir.Value) ir.Value { return a.addressOf(pointer).object }

// Footprint returns the object of a location, and a set of bits. Two locations
// that overlap at a known Distance have the same object, and a bit in common.
func (a *Alias) Footprint(at Location) (object ir.Value, bitSet uint32) {
	const grain = 4
	p := a.addressOf(at.Pointer)
	if at.Size <= 0 || at.Size > 30*grain {
		return p.object, ^uint32(0)
	}
	count := (p.offset&(grain-1) + at.Size + grain - 1) / grain
	return p.object, bits.RotateLeft32(1<<count-1, int(uint64(p.offset)/grain%32))
}

// IsPlain reports whether a pointer is its object plus a number of bytes.
func (a *Alias) IsPlain(pointer ir.Value) bool {
	p := a.addressOf(pointer)
	return p.count == 0 && p.base == p.object
}

// Distance returns how many bytes the pointer to lies after from, if that is known.
func (a *Alias) Distance(from, to ir.Value) (int64, bool) { return a.DistanceAcross(from, to, Span{}) }

// DistanceAcross is Distance for pointers that are used at the two ends of a span.
func (a *Alias) DistanceAcross(from, to ir.Value, span Span) (int64, bool) {
	p, q := a.addressOf(from), a.addressOf(to)
	if p.base != q.base || p.count != q.count || !a.IsStable(p.base, span) || p.count != 0 && len(a.difference(p, q, span.Since)) != 0 {
		return 0, false
	}
	return a.f.WrapOffset(a.f.Type(from), q.offset-p.offset), true
}

// SameAddress reports whether two pointers are sure to be equal.
func (a *Alias) SameAddress(x, y ir.Value) bool {
	gap, known := a.Distance(x, y)
	return known && gap == 0
}

// addressOf returns what is known of a pointer, which never changes.
func (a *Alias) addressOf(pointer ir.Value) *address {
	if int(pointer) < len(a.facts) {
		if known := a.facts[pointer].address; known != 0 {
			return &a.addresses[known]
		}
	}
	return a.decompose(pointer, deepestAddress)
}

func (a *Alias) decompose(pointer ir.Value, depth int) *address {
	f := a.f
	if known := a.factsOf(pointer).address; known != 0 {
		return &a.addresses[known]
	}
	var index uint32
	op := f.Op(pointer)
	if (op == llvm.GetElementPtr || op == llvm.BitCast) && llvm.IsPointer(f.Type(f.Operand(pointer, 0))) {
		if depth == 0 {
			return &address{base: pointer, object: pointer, kind: unknownObject}
		}
		a.addresses = append(a.addresses, *a.decompose(f.Operand(pointer, 0), depth-1))
		index = uint32(len(a.addresses) - 1)
		p := &a.addresses[index]
		if p.nowhere = false; op != llvm.BitCast && !a.step(p, pointer) {
			*p = address{base: pointer, object: p.object, kind: p.kind}
		}
	} else {
		index = uint32(len(a.addresses))
		a.addresses = append(a.addresses, address{base: pointer, object: pointer, kind: a.kindOf(pointer), nowhere: a.pointsNowhere(pointer)})
	}
	a.facts[pointer].address = index
	return &a.addresses[index]
}

// step adds a getelementptr to the address of its base.
func (a *Alias) step(p *address, gep ir.Value) bool {
	f, first := a.f, uint32(len(a.indices))
	offset, ok := f.SplitOffset(gep, func(x ir.Value, stride int64) {
		if first == uint32(len(a.indices)) {
			a.indices = append(a.indices, a.indices[p.first:p.first+p.count]...)
		}
		term := a.linear(x, stride, f.Module.IndexBits(llvm.AddressSpace(f.Type(gep))), &p.offset)
		term.wraps = term.wraps || !f.Has(gep, llvm.NUSW)
		a.indices = append(a.indices, term)
	})
	if end := uint32(len(a.indices)); end != first {
		p.first, p.count = first, end-first
	}
	p.offset = f.WrapOffset(f.Type(gep), p.offset+offset)
	return ok && p.count <= mostIndices
}

// linear takes the constants out of an index.
func (a *Alias) linear(x ir.Value, stride int64, width int, offset *int64) index {
	f, term := a.f, index{stride: stride}
	for range mostIndices {
		op, narrow := f.Op(x), llvm.Width(f.Type(x)) < width
		if narrow && term.extend == 0 {
			term.extend = llvm.SExt
		}
		if llvm.Width(f.Type(x)) > width {
			term.wraps = true
			break
		}
		if (op == llvm.ZExt || op == llvm.SExt && term.extend != llvm.ZExt) && term.addend == 0 {
			x, term.extend = f.Operand(x, 0), op
			continue
		}
		if !llvm.IsBinary(op) || f.Op(f.Operand(x, 1)) != llvm.ConstInt {
			break
		}
		n := int64(f.Bits(f.Operand(x, 1)))
		if op == llvm.Sub {
			op, n = llvm.Add, -n
		} else if op == llvm.Shl && uint64(n) < 32 {
			op, n = llvm.Mul, 1<<n
		}
		switch {
		case op == llvm.Add && narrow:
			term.addend += n
		case op == llvm.Add:
			*offset += n * term.stride
			// Neither a small sum that wraps nor a small product can hide an overflow.
			term.wraps = term.wraps || bits.Len64(uint64(max(n, -n)|max(term.stride, -term.stride))) >= min(width, 64)/2
		case op == llvm.Mul && !narrow:
			term.stride, term.wraps = term.stride*n, true
		default:
			term.value = x
			return term
		}
		x = f.Operand(x, 0)
	}
	if term.value = x; term.extend == 0 && llvm.Width(f.Type(x)) < width {
		term.extend = llvm.SExt
	}
	return term
}

// difference returns the indices of q minus those of p.
func (a *Alias) difference(p, q *address, since ir.Block) []index {
	rest := append(a.rest[:0], a.indices[q.first:q.first+q.count]...)
next:
	for _, term := range a.indices[p.first : p.first+p.count] {
		for i, other := range rest {
			if other.wraps = term.wraps; other == term && a.isStable(term.value, since, 3) {
				rest = append(rest[:i], rest[i+1:]...)
				continue next
			}
		}
		term.stride = -term.stride
		rest = append(rest, term)
	}
	a.rest = rest
	return rest
}

// IsStable reports whether v is the same at both ends of a span.
func (a *Alias) IsStable(v ir.Value, span Span) bool {
	return span.Since == 0 || a.isStable(v, span.Since, 3)
}

// isStable reports whether v keeps its value from the end of the block since on.
func (a *Alias) isStable(v ir.Value, since ir.Block, depth int) bool {
	f := a.f
	if since == 0 || f.IsConstant(v) || f.Op(v) == ir.Argument || a.dom.Dominates(f.BlockOf(v), since) {
		return true
	}
	if depth == 0 || !llvm.IsPure(f.Op(v)) || f.Op(v) == llvm.Freeze {
		return false
	}
	for _, x := range f.Operands(v) {
		if !a.isStable(x, since, depth-1) {
			return false
		}
	}
	return true
}

// apart reports whether accesses of known sizes at two addresses with one base cannot overlap.
func (a *Alias) apart(p, q *address, sizeP, sizeQ int64, since ir.Block) bool {
	f, t := a.f, a.f.Type(p.base)
	gap := f.WrapOffset(t, q.offset-p.offset)
	if p.count+q.count == 0 {
		return disjoint(gap, sizeP, sizeQ)
	}
	rest := a.difference(p, q, since)
	if len(rest) == 0 {
		return disjoint(gap, sizeP, sizeQ)
	}
	// a[i+1] and a[i] differ by one element, or by that less the range of i.
	if x, y := rest[0], rest[len(rest)-1]; x.value == y.value && x.extend == y.extend && x.extend != 0 &&
		len(rest) == 2 && x.stride == -y.stride && a.isStable(x.value, since, 3) {
		whole := int64(1) << llvm.Width(f.Type(x.value))
		steps := (x.addend - y.addend) & (whole - 1)
		if disjoint(f.WrapOffset(t, gap+steps*x.stride), sizeP, sizeQ) &&
			disjoint(f.WrapOffset(t, gap+(steps-whole)*x.stride), sizeP, sizeQ) {
			return true
		}
	}
	// Otherwise the gap lies in a range, and is known modulo the strides' common divisor.
	low, high, bounded, divisor := gap, gap, true, int64(0)
	for _, term := range rest {
		stride := max(term.stride, -term.stride)
		if width := llvm.Width(f.Type(term.value)); term.extend == llvm.ZExt && width+bits.Len64(uint64(stride)) < 56 {
			reach := (1<<width - 1) * term.stride
			low, high = low+min(reach, 0), high+max(reach, 0)
		} else {
			bounded = false
		}
		if term.wraps || stride < 0 {
			stride = 1 << min(bits.TrailingZeros64(uint64(stride)), 15)
		}
		for stride != 0 {
			divisor, stride = stride, divisor%stride
		}
	}
	if bounded && gap == int64(int32(gap)) && f.WrapOffset(t, low) == low && f.WrapOffset(t, high) == high &&
		(low > 0 && disjoint(low, sizeP, sizeQ) || high < 0 && disjoint(high, sizeP, sizeQ)) {
		return true
	}
	if divisor == 0 {
		return false
	}
	gap = (gap%divisor + divisor) % divisor
	return sizeP >= 0 && sizeQ >= 0 && gap >= sizeP && divisor-gap >= sizeQ
}

// disjoint reports whether an access misses a second one that starts gap bytes later.
func disjoint(gap, first, second int64) bool {
	return first >= 0 && gap >= first && second != Anywhere || second >= 0 && gap <= -second && first != Anywhere
}

// sourcesOf returns what a phi or a select may point into. Too many are just itself.
func (a *Alias) sourcesOf(merge ir.Value) []objectPart {
	if p := a.addressOf(merge); p.numSources != 0 {
		return a.sources[p.firstSource : p.firstSource+p.numSources]
	}
	f, first := a.f, len(a.sources)
	merges, exact := append(a.merges[:0], merge), true
	for i := 0; i < len(merges) && len(merges) <= mostMerges; i++ {
		operands := f.Operands(merges[i])
		if len(operands) > 2*mostMerges {
			merges = append(merges, operands...)
			break
		}
		for _, x := range operands {
			if !llvm.IsPointer(f.Type(x)) {
				continue
			}
			p := a.addressOf(x)
			part := objectPart{p.object, p.count == 0 && p.base == p.object, p.offset}
			if isMerge(f.Op(p.object)) {
				if exact = exact && x == p.object; !slices.Contains(merges, p.object) {
					merges = append(merges, p.object)
				}
			} else if !p.nowhere {
				a.sources = append(a.sources, part)
			}
		}
	}
	if count := len(a.sources) - first; count == 0 || count > mostSources || len(merges) > mostMerges {
		a.sources = append(a.sources[:first], objectPart{object: merge})
	}
	for i := range a.sources[first:] {
		a.sources[first+i].exact = a.sources[first+i].exact && exact
	}
	p := &a.addresses[a.facts[merge].address]
	a.merges, p.firstSource, p.numSources = merges, uint32(first), uint32(len(a.sources)-first)
	return a.sources[first:]
}

func isMerge(op ir.Op) bool { return op == ir.Phi || op == llvm.Select }
