package dse

import (
	"math/bits"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
)

// longestSearch is how many accesses are looked at for one write. A phi counts
// as several, since it leads to far parts of the function.
const (
	longestSearch = 256
	phiSteps      = 6
)

// search finds which bytes of one write may be read. A set of bytes is a word
// with a bit for each 1<<shift of them, or just one bit if the size is unknown.
type search struct {
	write, object ir.Value
	at            analysis.Location
	shift         int
	all, needed   uint64
	// killer is the first instruction found to overwrite some of the bytes, or to end their object.
	killer ir.Value
	// doubted is the first that may see them, and doubt says how. It is empty if one is sure to.
	doubted ir.Value
	doubt   string
}

// path is a state of memory in which some of the written bytes are still there.
type path struct {
	state ir.Value
	live  uint64
	span  analysis.Span
}

// join sums up the paths on which the search for a write has come to a MemoryPhi.
type join struct {
	write ir.Value
	path
}

func (p *Pass) search(write ir.Value) search {
	f, at := p.f, p.target(write)
	s := search{write: write, object: p.alias.Object(at.Pointer), at: at, all: 1}
	if at.Size == 0 {
		return s
	} else if at.Size > 0 {
		s.shift = bits.Len64(uint64(at.Size-1) >> 6)
		s.all = 2<<((at.Size-1)>>s.shift) - 1
	}
	steps, divisible := p.patience.Steps(longestSearch), f.Op(write) != llvm.Store
	for p.paths = append(p.paths[:0], path{state: p.memory.Access(write), live: s.all}); len(p.paths) > 0; {
		from := p.paths[len(p.paths)-1]
		p.paths = p.paths[:len(p.paths)-1]
		for u := f.FirstUse(from.state); u != 0; u = f.NextUse(u) {
			if steps--; steps < 0 {
				p.patience.Ended(steps)
				s.see(0, s.all, "too many accesses follow it")
				return s
			}
			next := from
			if next.state = f.User(u); f.Op(next.state) == ir.MemoryPhi {
				steps -= phiSteps - 1
				p.cross(&s, next)
				continue
			}
			next.live &^= p.visit(&s, p.memory.Instruction(next.state), next)
			// A remark needs a killer too.
			if (s.needed == s.all || s.needed != 0 && !divisible) && (!p.c.Remarking || s.killer != 0 || s.doubt == "") {
				return s
			}
			if next.live != 0 && f.Op(next.state) == ir.MemoryDef {
				p.paths = append(p.paths, next)
			}
		}
	}
	return s
}

// cross goes on through a MemoryPhi, unless that has nothing new to show. Behind
// one that dominates the write, the values that its address is made of may be new.
func (p *Pass) cross(s *search, next path) {
	b := p.memory.BlockOf(next.state)
	if p.dom.Dominates(b, p.f.BlockOf(s.write)) {
		next.span.Since = p.earlier(next.span.Since, p.dom.Idom(b))
	}
	next.span.Carried = next.span.Carried || p.alias.InCycle(b)
	seen := &p.joins[b]
	if seen.write == s.write {
		next.live |= seen.live
		next.span = analysis.Span{Since: p.earlier(next.span.Since, seen.span.Since), Carried: next.span.Carried || seen.span.Carried}
		if next == seen.path {
			return
		}
	}
	*seen, p.paths = join{s.write, next}, append(p.paths, next)
}

// earlier returns the higher of two blocks that dominate the write. Zero is no block.
func (p *Pass) earlier(a, b ir.Block) ir.Block {
	if a == 0 || b != 0 && p.dom.Level(b) < p.dom.Level(a) {
		return b
	}
	return a
}

// see notes that v may read some bytes.
func (s *search) see(v ir.Value, bytes uint64, doubt string) {
	if bytes != 0 && (s.needed == 0 || doubt == "") {
		s.doubted, s.doubt = v, doubt
	}
	s.needed |= bytes
}

// visit notes what v may read on a path, and returns the bytes that are gone after it.
func (p *Pass) visit(s *search, v ir.Value, on path) (killed uint64) {
	f := p.f
	switch {
	case f.Op(v) == llvm.Load && f.IsUnordered(v):
		p.read(s, v, p.alias.LocationOf(v), on)
	case p.isWrite(v):
		if p.stored(v) == 0 {
			p.read(s, v, p.alias.ArgumentLocation(v, 1), on)
		}
		killed = p.overwritten(s, v, on.span)
	case f.IsLifetimeMarker(v):
		if f.IntrinsicOf(v) == llvm.LifetimeEnd && p.endsSlot(s, v, on.span) {
			killed = s.all
		}
	case llvm.IsCall(f.Op(v)) && p.frees(s, f.FreedPointer(v), on.span):
		killed = s.all
	case p.alias.Effect(v, s.at, on.span)&llvm.ReadsMemory != 0:
		if llvm.IsCall(f.Op(v)) {
			s.see(v, on.live, "a call may read it first")
		} else {
			s.see(v, on.live, "an atomic or volatile operation may let it be seen first")
		}
	case p.isExit(v):
		if doubt := p.seenOutside(s, v); doubt != "" {
			s.see(v, on.live, doubt)
		}
	}
	if s.killer == 0 && killed&on.live != 0 {
		s.killer = v
	}
	return killed
}

func (p *Pass) read(s *search, v ir.Value, at analysis.Location, on path) {
	if !p.alias.MayAlias(at, s.at, on.span) {
		return
	}
	if start, known := p.alias.DistanceAcross(s.at.Pointer, at.Pointer, on.span); known && at.Size >= 0 && s.at.Size >= 0 {
		s.see(v, on.live&s.between(start, start+at.Size, true), "")
	} else {
		s.see(v, on.live, "it may be read first, through a pointer that may be the same")
	}
}

// between returns the bits that hold only bytes of a range or, if partly, any.
func (s *search) between(start, end int64, partly bool) uint64 {
	start, end = max(start, 0), min(end, s.at.Size)
	if start >= end {
		return 0
	}
	rest := int64(1)<<s.shift - 1
	if partly || end == s.at.Size {
		end += rest
	}
	if !partly {
		start += rest
	}
	return (1<<(end>>s.shift) - 1) &^ (1<<(start>>s.shift) - 1)
}

// overwritten returns the bytes that a later write is sure to replace.
func (p *Pass) overwritten(s *search, later ir.Value, span analysis.Span) uint64 {
	f, at := p.f, p.target(later)
	start, known := p.alias.DistanceAcross(s.at.Pointer, at.Pointer, span)
	switch {
	case known && at.Size >= 0 && s.at.Size >= 0:
		return s.between(start, start+at.Size, false)
	case known && start == 0 && f.Op(later) == llvm.Call && f.Op(s.write) == llvm.Call &&
		f.Args(later)[2] == f.Args(s.write)[2] && p.alias.IsStable(f.Args(later)[2], span):
		return s.all
	case p.fillsSlot(s, at.Pointer, at.Size, span):
		return s.all
	}
	return 0
}

// isObject reports whether a pointer is into the very object that was written.
func (p *Pass) isObject(s *search, pointer ir.Value, span analysis.Span) bool {
	return p.alias.Object(pointer) == s.object && p.alias.IsStable(s.object, span)
}

// frees reports whether freeing a pointer, if there is one, ends the written bytes.
// Those before it may be the allocator's header, and freeing null does nothing.
func (p *Pass) frees(s *search, pointer ir.Value, span analysis.Span) bool {
	if pointer == 0 || p.f.NullIsValid(p.f.Type(pointer)) || !p.isObject(s, pointer, span) {
		return false
	}
	if offset, known := p.alias.DistanceAcross(pointer, s.at.Pointer, span); known {
		return offset >= 0
	}
	return p.alias.SameAddress(s.object, pointer)
}

// fillsSlot reports whether the write is to a slot, all of which is some bytes at pointer.
func (p *Pass) fillsSlot(s *search, pointer ir.Value, size int64, span analysis.Span) bool {
	return p.f.Op(s.object) == llvm.Alloca && size > 0 && p.isObject(s, pointer, span) &&
		size >= p.f.AllocaSize(s.object) && p.f.AllocaSize(s.object) >= 0 && p.alias.SameAddress(s.object, pointer)
}

// endsSlot reports whether a lifetime.end is for all of the slot that was written.
func (p *Pass) endsSlot(s *search, marker ir.Value, span analysis.Span) bool {
	pointer := p.f.LifetimeAddress(marker)
	return analysis.MarkerCovers(p.f, marker, s.object) && p.isObject(s, pointer, span) && p.alias.SameAddress(s.object, pointer)
}
