package predictable

import (
	"math"
	"math/bits"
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
	if len(l.points) == 1 {
		return l.points[0]
	}
	after, _ := slices.BinarySearch(l.points, p)
	if l.points[after-1]>>32 != p>>32 {
		sites := l.updater.NumSites()
		from, joins := l.updater.Reaching(e.blockAt(p))
		e.steps += l.updater.NumSites() - sites
		if joins {
			return e.startOf(from)
		}
		after, _ = slices.BinarySearch(l.points, e.startOf(from)|endOfBlock)
	}
	return l.points[after-1]
}

// A tier holds the uses that define all of one run of elements, so that they cost
// nothing for each element: those that supply a value, and those that do not.
// Tier zero's run is the allocation. The others are the levels of a segment tree,
// and have runs of shortestRun elements, of twice as many, and so on.
type tier struct {
	values, clobbers layer
	// covers has a touch of the first element of each run that a use defines. It is
	// sorted, and the layers are those of the run that starts at current.
	covers  []uint64
	current int
}

const shortestRun = 16

func (t *tier) reset(e *engine) {
	t.values.points = append(t.values.points[:0], e.base)
	t.clobbers.points = append(t.clobbers.points[:0], e.base)
}

func (t *tier) add(s source) {
	if s.blocker != 0 {
		t.clobbers.points = append(t.clobbers.points, s.at)
	} else {
		t.values.points = append(t.values.points, s.at)
	}
}

func (t *tier) seal(e *engine) {
	t.values.seal(e)
	t.clobbers.seal(e)
}

// moveTo makes the layers those of the run that starts at an element.
func (t *tier) moveTo(e *engine, start int) {
	if t.current == start {
		return
	}
	t.current = start
	t.reset(e)
	for i, _ := slices.BinarySearch(t.covers, touch(start, 0)); i < len(t.covers) && int(t.covers[i]>>32) == start; i++ {
		t.add(e.sources[uint32(t.covers[i])+1])
	}
	t.seal(e)
}

// cover notes that a use defines the longest run that starts at an element and
// does not pass end, and returns its length, or zero if there is none.
func (e *engine) cover(use, element, end int) int {
	level := min(bits.TrailingZeros(uint(element)), bits.Len(uint(end-element))-1) - bits.TrailingZeros(shortestRun) + 1
	if level < 1 {
		return 0
	}
	for ; e.numTiers <= level; e.numTiers++ {
		e.tiers = ir.Extended(e.tiers, e.numTiers+1)
		t := &e.tiers[e.numTiers]
		t.covers, t.current = t.covers[:0], -1
	}
	e.tiers[level].covers = append(e.tiers[level].covers, touch(element, use))
	return runLength(level)
}

func runLength(level int) int { return shortestRun << (level - 1) }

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
func (e *engine) findSources() {
	size := e.uses[0].End
	e.sources, e.edges = append(e.sources[:0], source{}), append(e.edges[:0], edge{})
	e.cuts, e.touches = append(e.cuts[:0], 0, uint64(size)), e.touches[:0]
	e.tiers, e.numTiers = ir.Extended(e.tiers, 1), 1
	whole := &e.tiers[0]
	e.findBase()
	whole.reset(e)
	e.escapes.points = append(e.escapes.points[:0], e.pointOf(0))
	for i := range e.uses {
		u := &e.uses[i]
		s := source{at: e.pointOf(i)}
		if u.Takes || u.Kind > slots.Fill && (u.Kind != slots.Restart || !e.undefinedIsValue) {
			s.blocker = s.at
		}
		switch e.sources = append(e.sources, s); {
		case i == 0 || !defines(u):
		case u.Kind == slots.Escape:
			e.escapes.points = append(e.escapes.points, s.at)
		case definesPart(u, size):
			e.cuts = append(e.cuts, uint64(u.Begin), uint64(u.End))
		case e.followsBase(s.at):
			whole.add(s)
		}
	}
	whole.seal(e)
	e.escapes.seal(e)
	slices.Sort(e.cuts)
	e.cuts = slices.Compact(e.cuts)
	e.findTouches()
	e.found = ir.Zeroed(e.found, len(e.touches))
	for start, end := 0, 0; start < len(e.touches) && e.steps <= e.allowed(); start = end {
		for end < len(e.touches) && e.touches[end]>>32 == e.touches[start]>>32 {
			end++
		}
		e.findElement(e.touches[start:end], e.found[start:end])
	}
}

func (e *engine) pointOf(use int) point {
	return e.startOf(e.f.BlockOf(e.uses[use].Inst)) | point(use+1)
}

// findBase finds the last use that defines the whole allocation on the way to every
// use that wants a value. No write that it does not dominate can matter.
func (e *engine) findBase() {
	first, last := len(e.uses), 0
	for i := range e.uses {
		if e.dialect.wants(&e.uses[i]) {
			first, last = min(first, i), i
		}
	}
	for i := first - 1; ; i-- {
		u, b := &e.uses[i], e.f.BlockOf(e.uses[i].Inst)
		if i == 0 || defines(u) && u.Kind != slots.Escape && !definesPart(u, e.uses[0].End) && e.dom.Dominates(b, e.f.BlockOf(e.uses[last].Inst)) {
			e.base = e.pointOf(i)
			return
		}
	}
}

func (e *engine) followsBase(p point) bool {
	return p > e.base && e.dom.Dominates(e.blockAt(e.base), e.blockAt(p))
}

func (e *engine) findTouches() {
	for i := range e.uses {
		u := &e.uses[i]
		wants := e.dialect.wants(u)
		if !wants && (!definesPart(u, e.uses[0].End) || !e.followsBase(e.sources[i+1].at)) {
			continue
		}
		for element, end := e.elementAt(u.Begin), e.elementAt(u.End-1)+1; element < end; {
			covered := 0
			if !wants {
				covered = e.cover(i, element, end)
			}
			if covered == 0 {
				e.touches, covered = append(e.touches, touch(element, i)), 1
			}
			element += covered
		}
	}
	slices.Sort(e.touches)
	for level := 1; level < e.numTiers; level++ {
		slices.Sort(e.tiers[level].covers)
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
	e.writes.points = append(e.writes.points[:0], e.base)
	for _, t := range touches {
		if definesPart(&e.uses[uint32(t)], e.uses[0].End) {
			e.writes.points = append(e.writes.points, e.sources[uint32(t)+1].at)
		}
	}
	e.writes.seal(e)
	for level := 1; level < e.numTiers; level++ {
		e.tiers[level].moveTo(e, int(touches[0]>>32)&^(runLength(level)-1))
	}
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
		e.steps += stepsPerEdge * len(e.dom.Preds(e.blockAt(e.sources[join].at)))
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
	at, clobber, clobbers := e.writes.reaching(e, p), point(0), &e.writes
	for i := range e.numTiers {
		t := &e.tiers[i]
		at = max(at, t.values.reaching(e, p))
		if last := t.clobbers.reaching(e, p); last > clobber {
			clobber, clobbers = last, &t.clobbers
		}
	}
	if clobber > at {
		return e.spoiled(clobbers, clobber)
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
