package sroa

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/slots"
)

// trait is something that is done to a range of bytes.
type trait uint16

const (
	read trait = 1 << iota
	written
	copiedIn // or filled
	copiedOut
	accessed // by a load or a store
	pinned   // by something that needs its address
	rigid    // as a value that must not be cut: a vector, or one with spare bits
	vector
	converted // as more than one type, or in part
	spanned   // by a copy that also covers the byte before it
)

// leaf is a use, or one scalar of a use that moves an aggregate.
type leaf struct {
	slots.Part
	traits trait
	fill   ir.Value // the byte of a memset
}

// piece is a range of the slot that becomes a slot of its own, if anything needs it.
type piece struct {
	begin, end int64
	traits     trait
	// typ is what it is promoted as, or zero.
	typ ir.Type
	// grain has the bits of every offset at which a write or a lane begins or ends in it.
	grain int64
	slot  ir.Value

	// Before the cuts are chosen: how far the leaves that begin here reach.
	scalarEnd, rigidEnd int64
}

func (c *piece) isLive() bool   { return c.traits&(read|written) == read|written }
func (c *piece) inMemory() bool { return c.isLive() && c.typ == 0 }

const (
	largestGuess   = 8  // bytes that are moved as an integer though nothing says that they are one
	largestInteger = 32 // bytes of overlapping accesses that are kept as one integer
	widestSplat    = 8  // bytes over which one multiplication spreads a byte
	mostLanes      = 64
)

// plan cuts the slot into pieces, and reports whether it may be.
func (p *Pass) plan(guessTypes bool) bool {
	p.leaves, p.copied = p.leaves[:0], false
	markers := 0
	for _, u := range p.uses.List {
		switch l := (leaf{Part: u.Part}); u.Kind {
		case slots.Load:
			p.addLeaves(u.Type, u.Begin, accessed|read)
		case slots.Store:
			p.addLeaves(u.Type, u.Begin, accessed|written)
		case slots.CopyOut:
			p.addLeaf(l, copiedOut|read)
		case slots.Fill:
			l.fill = p.f.Args(u.Inst)[1]
			p.addLeaf(l, copiedIn|written)
		case slots.CopyIn:
			p.copied = true
			p.addLeaf(l, copiedIn|written)
		case slots.Restart, slots.Marker, slots.Describe:
			markers++
		default:
			if u.Begin == u.End || u.Kind == slots.Escape {
				return false
			}
			p.addLeaf(l, pinned|rigid|read|written)
		}
	}
	p.cut()
	p.budget -= markers * len(p.pieces)
	for i := range p.leaves {
		l := &p.leaves[i]
		for at := p.pieceAt(l.Begin); p.pieces[at].begin < l.End && p.budget >= 0; at++ {
			p.note(&p.pieces[at], l)
			p.budget--
		}
	}
	for i := range p.pieces {
		p.chooseType(&p.pieces[i], guessTypes)
	}
	p.mergeCopied()
	return p.budget >= 0 && !slices.ContainsFunc(p.uses.List, p.losesAlignment)
}

// losesAlignment reports whether u is a volatile or atomic access that would be less
// aligned in its piece, and so might no longer be one access.
func (p *Pass) losesAlignment(u slots.Use) bool {
	return u.Kind == slots.InOut && !llvm.IsCall(p.f.Op(u.Inst)) &&
		uint64(u.Begin-p.pieces[p.pieceAt(u.Begin)].begin)%p.f.Alignment(u.Inst) != 0
}

func (p *Pass) addLeaf(l leaf, traits trait) {
	if l.traits = traits; l.Begin < l.End {
		p.leaves = append(p.leaves, l)
	}
}

func (p *Pass) addLeaves(t ir.Type, at int64, traits trait) {
	m := p.f.Module
	switch {
	case llvm.IsAggregate(t):
		for i := range m.Composite(t).Length {
			p.addLeaves(m.Composite(t).Element(i), at+m.ElementOffset(t, i), traits)
		}
		return
	case llvm.IsVector(t):
		traits |= vector | rigid
	case !m.IsPlainBits(t):
		traits |= rigid
	}
	p.addLeaf(leaf{Part: slots.Part{Begin: at, End: at + m.StoreSize(t), Type: t}}, traits)
}

// pieceAt returns the index of the piece that holds a byte. An empty one stands at the slot's end.
func (p *Pass) pieceAt(offset int64) int {
	after, _ := slices.BinarySearch(p.bounds, uint64(offset+1))
	return after - 1
}

// cut makes a piece wherever a leaf begins or ends, except inside a rigid one, and
// inside a scalar if only reads end there. After a copy, only a pointer is spared so.
func (p *Pass) cut() {
	p.bounds = append(p.bounds[:0], 0, uint64(p.size))
	for _, l := range p.leaves {
		p.bounds = append(p.bounds, uint64(l.Begin), uint64(l.End))
	}
	slices.Sort(p.bounds)
	p.bounds = slices.Compact(p.bounds)
	p.pieces = ir.Zeroed(p.pieces, len(p.bounds))
	for _, l := range p.leaves {
		first := &p.pieces[p.pieceAt(l.Begin)]
		first.traits |= l.traits
		p.pieces[p.pieceAt(l.End)].traits |= l.traits
		if l.traits&rigid != 0 {
			first.rigidEnd = max(first.rigidEnd, l.End)
		} else if l.traits&accessed != 0 && (!p.copied || llvm.IsPointer(l.Type)) {
			first.scalarEnd = max(first.scalarEnd, l.End)
		}
	}
	var scalarEnd, rigidEnd int64
	count := 0
	for i, c := range p.pieces {
		if at := int64(p.bounds[i]); at >= rigidEnd && (at >= scalarEnd || c.traits&(written|rigid) != 0) {
			p.pieces[max(count-1, 0)].end = at
			p.pieces[count], p.bounds[count] = piece{begin: at, end: at}, uint64(at)
			count++
		}
		scalarEnd, rigidEnd = max(scalarEnd, c.scalarEnd), max(rigidEnd, c.rigidEnd)
	}
	p.pieces, p.bounds = p.pieces[:count], p.bounds[:count]
}

// note tells a piece of a leaf that overlaps it.
func (p *Pass) note(c *piece, l *leaf) {
	m, before := p.f.Module, c.traits
	c.traits |= l.traits
	if l.traits&(written|vector) != 0 || p.copied {
		c.grain |= max(l.Begin-c.begin, 0) | (min(l.End, c.end) - c.begin)
	}
	if l.traits&vector != 0 {
		c.grain |= m.StoreSize(m.Scalar(l.Type))
	}
	switch {
	case l.Type == 0:
		if l.Begin < c.begin {
			c.traits |= spanned
		}
		if l.Begin > c.begin || l.End < c.end || l.fill != 0 && !p.f.IsZero(l.fill) {
			c.traits |= converted
		}
		if l.fill != 0 && !p.f.IsZero(l.fill) && c.end-c.begin > widestSplat {
			c.traits |= vector
			c.grain |= widestSplat
		}
	case l.Begin != c.begin || l.End != c.end:
		if c.traits |= converted; !m.IsPlainBits(l.Type) {
			c.traits |= pinned
		}
	case c.typ == 0:
		c.typ = l.Type
	case c.typ != l.Type:
		if c.traits |= converted; !m.IsPlainBits(l.Type) || !m.IsPlainBits(c.typ) {
			c.traits |= pinned
		}
		// A pointer keeps its provenance, and what is written needs no conversion there.
		if llvm.IsPointer(l.Type) || llvm.IsVector(l.Type) || !llvm.IsPointer(c.typ) && !llvm.IsVector(c.typ) && l.traits&^before&written != 0 {
			c.typ = l.Type
		}
	}
}

// chooseType settles what a piece is promoted as.
func (p *Pass) chooseType(c *piece, guess bool) {
	m, size := p.f.Module, c.end-c.begin
	keepsAllBits := c.traits&converted != 0 || c.traits&(copiedIn|copiedOut) == copiedIn|copiedOut
	switch {
	case c.traits&pinned != 0 || keepsAllBits && c.typ != 0 && !m.IsPlainBits(c.typ),
		keepsAllBits && p.copied && p.keepsCopies():
		c.typ = 0
	case c.traits&accessed == 0:
		if guess && size > 0 && size&(size-1) == 0 {
			c.typ = p.declaredType(c)
		}
	case c.traits&vector != 0 && c.traits&converted != 0:
		// No lane is wider than any that is accessed, so poison cannot spread.
		lane := c.grain & -c.grain
		if !llvm.IsVector(c.typ) || m.StoreSize(m.Scalar(c.typ)) != lane {
			if c.typ = 0; size/lane <= mostLanes && m.IsLane(lane) && !p.f.Header.Attrs.Has(llvm.NoImplicitFloat) {
				c.typ = m.VectorOf(uint64(size/lane), llvm.IntType(int(8*lane)))
			}
		}
	case c.typ == 0 && size <= largestInteger:
		c.typ = llvm.IntType(int(8 * size))
	}
}

// keepsCopies reports whether bytes that only pass through the slot must stay in memory: no vector
// may be made to hold them, or they may be a pointer that has more to it than its bits.
func (p *Pass) keepsCopies() bool {
	return p.f.Header.Attrs.Has(llvm.NoImplicitFloat) || p.f.Module.HasExternalState()
}

// declaredType returns a pointer type if the slot was declared with one there, and else an integer.
func (p *Pass) declaredType(c *piece) ir.Type {
	m, t, offset := p.f.Module, p.f.AccessType(p.root), c.begin
	for llvm.IsAggregate(t) {
		index, start, ok := m.ElementAt(t, offset)
		if !ok {
			break
		}
		t, offset = m.Composite(t).Element(index), offset-start
	}
	if offset == 0 && llvm.IsPointer(t) && m.StoreSize(t) == c.end-c.begin {
		return t
	}
	return llvm.IntType(int(8 * (c.end - c.begin)))
}

// mergeCopied joins neighbours that stay in memory, so that a copy of both stays one.
func (p *Pass) mergeCopied() {
	count := 1
	for _, c := range p.pieces[1:] {
		last := &p.pieces[count-1]
		if c.traits&spanned != 0 && c.inMemory() && last.inMemory() && (c.traits|last.traits)&(pinned|accessed) == 0 {
			last.end = c.end
			continue
		}
		p.pieces[count], p.bounds[count] = c, uint64(c.begin)
		count++
	}
	p.pieces, p.bounds = p.pieces[:count], p.bounds[:count]
}
