package predictable

import (
	"math"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/passes/slots"
)

// A point is a place in the function: the position of its block in the dominator
// preorder, and then zero for the block's start or one past an index into
// engine.uses. Of two points that dominate a third, the greater is the nearer.
type point = uint64

const endOfBlock = math.MaxUint32

// layer is a set of points that all lie under the first, and finds the one that
// reaches another.
type layer struct {
	points  []point
	updater analysis.Updater
}

func (l *layer) seal(e *engine) {
	if len(l.points) == 1 {
		return
	}
	u := &l.updater
	u.Reset(e.f, e.dom, 0)
	for _, p := range l.points {
		u.Define(e.blockAt(p), 0)
	}
	if enter, exit := e.dom.Subtree(e.blockAt(l.points[0])); exit > enter+1 {
		u.WillRead(e.dom.Preorder[enter+1])
		u.WillRead(e.dom.Preorder[exit-1])
	}
}

// reaching returns the point of the layer that is the last on every path to p, or
// the start of the block where several meet.
func (l *layer) reaching(e *engine, p point) point {
	after, _ := slices.BinarySearch(l.points, p)
	if len(l.points) > 1 && l.points[after-1]>>32 != p>>32 {
		from, joins := l.updater.Reaching(e.blockAt(p))
		if joins {
			return e.startOf(from)
		}
		after, _ = slices.BinarySearch(l.points, e.startOf(from)|endOfBlock)
	}
	return l.points[after-1]
}

func (e *engine) blockAt(p point) ir.Block { return e.dom.Preorder[p>>32] }

func (e *engine) startOf(b ir.Block) point {
	enter, _ := e.dom.Subtree(b)
	return point(enter) << 32
}

// source is where an element's value comes from: a use, or a join of other sources.
// Source i+1 is use i, and source zero is what a block that never runs leaves.
type source struct {
	at point
	// blocker is zero if a value is available, and else the point that spoils it.
	blocker point
	// A join has an edge for each predecessor, from firstEdge on. Its dependents are
	// the edges that lead to it.
	firstEdge, dependents uint32
}

type edge struct{ from, join, nextDependent uint32 }

// touch packs an element with the index of a use that reads or writes it.
func touch(element, use int) uint64 { return uint64(element)<<32 | uint64(use) }

// elementAt returns the element that holds a unit.
func (e *engine) elementAt(unit int64) int {
	after, _ := slices.BinarySearch(e.cuts, uint64(unit+1))
	return after - 1
}

// sourceOf returns what supplies an element to a use that wants it.
func (e *engine) sourceOf(element, use int) uint32 {
	i, _ := slices.BinarySearch(e.touches, touch(element, use))
	return e.found[i]
}

// findSources finds the source of every element of every use that wants a value.
// Uses that define the whole allocation are layers of their own, so that they cost
// nothing for each element.
func (e *engine) findSources() {
	size := e.uses[0].End
	e.sources, e.edges = append(e.sources[:0], source{}), append(e.edges[:0], edge{})
	e.cuts, e.touches = append(e.cuts[:0], 0, uint64(size)), e.touches[:0]
	shared := [...]*layer{&e.escapes, &e.clobbers, &e.wholes}
	for _, l := range shared {
		l.points = append(l.points[:0], e.startOf(e.f.BlockOf(e.uses[0].Inst))|1)
	}
	for i := range e.uses {
		u := &e.uses[i]
		s := source{at: e.startOf(e.f.BlockOf(u.Inst)) | point(i+1)}
		if u.Takes || u.Kind > slots.Fill && (u.Kind != slots.Restart || !e.undefinedIsValue) {
			s.blocker = s.at
		}
		switch e.sources = append(e.sources, s); {
		case i == 0 || !defines(u):
		case u.Kind == slots.Escape:
			e.escapes.points = append(e.escapes.points, s.at)
		case definesPart(u, size):
			e.cuts = append(e.cuts, uint64(u.Begin), uint64(u.End))
		case s.blocker != 0:
			e.clobbers.points = append(e.clobbers.points, s.at)
		default:
			e.wholes.points = append(e.wholes.points, s.at)
		}
	}
	slices.Sort(e.cuts)
	e.cuts = slices.Compact(e.cuts)
	for i := range e.uses {
		if u := &e.uses[i]; definesPart(u, size) || e.dialect.wants(u) {
			for element := e.elementAt(u.Begin); int64(e.cuts[element]) < u.End; element++ {
				e.touches = append(e.touches, touch(element, i))
			}
		}
	}
	slices.Sort(e.touches)
	for _, l := range shared {
		l.seal(e)
	}
	e.found = ir.Zeroed(e.found, len(e.touches))
	for start, end := 0, 0; start < len(e.touches); start = end {
		for end < len(e.touches) && e.touches[end]>>32 == e.touches[start]>>32 {
			end++
		}
		e.findElement(e.touches[start:end], e.found[start:end])
	}
}

func defines(u *slots.Use) bool {
	return u.Begin < u.End && (u.Kind == slots.Restart || u.Kind.Writes() || u.Takes)
}

func definesPart(u *slots.Use, size int64) bool {
	return defines(u) && u.Kind != slots.Escape && u.End-u.Begin < size
}

// findElement builds as much of one element's graph as its readers lead to.
func (e *engine) findElement(touches []uint64, found []uint32) {
	e.writes.points = append(e.writes.points[:0], e.sources[1].at)
	for _, t := range touches {
		if definesPart(&e.uses[uint32(t)], e.uses[0].End) {
			e.writes.points = append(e.writes.points, e.sources[uint32(t)+1].at)
		}
	}
	e.writes.seal(e)
	first := len(e.sources)
	for i, t := range touches {
		if !e.dialect.wants(&e.uses[uint32(t)]) {
			continue
		}
		at := e.sources[uint32(t)+1].at
		if escape := e.escapes.reaching(e, at); escape > e.sources[1].at {
			found[i] = e.spoiled(&e.escapes, escape)
		} else {
			found[i] = e.sourceAt(at, first)
		}
	}
	work := e.work[:0]
	for join := first; join < len(e.sources); join++ {
		if e.sources[join].blocker != 0 {
			continue
		}
		e.sources[join].firstEdge = uint32(len(e.edges))
		for _, pred := range e.dom.Preds(e.blockAt(e.sources[join].at)) {
			from := uint32(0)
			if e.dom.Reachable(pred) {
				from = e.sourceAt(e.startOf(pred)|endOfBlock, first)
			}
			s := &e.sources[from]
			e.edges = append(e.edges, edge{from, uint32(join), s.dependents})
			if s.dependents = uint32(len(e.edges) - 1); s.blocker != 0 && e.sources[join].blocker == 0 {
				e.sources[join].blocker, work = s.blocker, append(work, uint32(join))
			}
		}
	}
	for i := 0; i < len(work); i++ {
		s := e.sources[work[i]]
		for at := s.dependents; at != 0; at = e.edges[at].nextDependent {
			if join := e.edges[at].join; e.sources[join].blocker == 0 {
				e.sources[join].blocker, work = s.blocker, append(work, join)
			}
		}
	}
	e.work = work
}

// sourceAt returns the source of the current element at p. Its joins are the
// sources from first on.
func (e *engine) sourceAt(p point, first int) uint32 {
	at := max(e.writes.reaching(e, p), e.wholes.reaching(e, p))
	if clobber := e.clobbers.reaching(e, p); clobber > at {
		return e.spoiled(&e.clobbers, clobber)
	}
	if uint32(at) != 0 {
		return uint32(at)
	}
	b := e.blockAt(at)
	if known := int(e.joins[b]); known < first || known >= len(e.sources) || e.sources[known].at != at {
		s := source{at: at}
		if !e.dialect.canJoin(b) {
			s.blocker = at
		}
		e.joins[b], e.sources = uint32(len(e.sources)), append(e.sources, s)
	}
	return e.joins[b]
}

// spoiled returns a source without a value, for a point of a layer or a join of some.
func (e *engine) spoiled(l *layer, at point) uint32 {
	// Only a remark needs one of the instructions behind a join.
	for steps := 0; e.c.Remarking && uint32(at) == 0 && steps < 64; steps++ {
		join := at
		at = 0
		for _, pred := range e.dom.Preds(e.blockAt(join)) {
			if e.dom.Reachable(pred) {
				if p := l.reaching(e, e.startOf(pred)|endOfBlock); p != join && (uint32(at) <= 1 || uint32(p) > 1) && p != l.points[0] {
					at = p
				}
			}
		}
		if at == 0 {
			at = join
		}
	}
	e.sources = append(e.sources, source{blocker: at})
	return uint32(len(e.sources) - 1)
}
