package analysis

import "github.com/optlet/optlet/ir"

// longestWalk is how many accesses one query looks at. It then answers with the
// state that it has come to, which is always right.
const longestWalk = 200

// Assumptions is what an optimistic pass believes about memory.
type Assumptions interface {
	// State returns the earliest state that is known to equal one.
	State(access ir.Value) ir.Value
	// Taken reports whether control may pass along an edge.
	Taken(from, to ir.Block) bool
	// Opaque reports whether the walker must stop at a phi.
	Opaque(phi ir.Value) bool
}

type walker struct {
	last     []walk // for each pointer
	epoch    uint32
	seen     []uint32 // for each access: the last region that held it
	stamp    uint32
	work     []ir.Value
	steps    int
	patience Patience
	// obstacle is the write that stopped the last walk at a phi.
	obstacle ir.Value
}

// walk is a query and its answer. A later one that comes by its start can end there.
type walk struct {
	from, clobber ir.Value
	epoch, tag    uint32
	size          int32
}

func (w *walker) reset(numValues int) {
	w.steps, w.patience = 0, Patience{}
	w.last, w.seen = ir.Extended(w.last, numValues), ir.Extended(w.seen, numValues)
	if w.epoch++; w.epoch|w.stamp >= 1<<31 {
		clear(w.last)
		clear(w.seen)
		w.epoch, w.stamp = 1, 0
	}
}

// Forget empties the walker's cache. Call it when Assumed or Alias.Pointer change their answers.
func (m *MemorySSA) Forget() { m.walker.epoch++ }

// Clobber returns the earliest state that it finds in which a location holds what
// it does in the given one: a MemoryDef that may write it, a MemoryPhi behind which
// something may, or LiveOnEntry.
func (m *MemorySSA) Clobber(state ir.Value, at Location) ir.Value {
	w := &m.walker
	if int(at.Pointer) >= len(w.last) {
		w.last = ir.Extended(w.last, m.f.NumValues())
	}
	query := walk{epoch: w.epoch, tag: 1, size: int32(min(at.Size, 1<<30))}
	if query.from = m.state(state); query.from == m.LiveOnEntry || m.Alias.IsConstant(at) {
		return m.LiveOnEntry
	}
	if at.Access != 0 {
		query.tag = m.Alias.tagIndex(at.Access)
	}
	last := w.last[at.Pointer]
	if last.epoch != query.epoch || last.tag != query.tag || int64(last.size) != at.Size {
		last.from = 0
	}
	query.clobber = m.walk(query.from, at, &last)
	w.last[at.Pointer] = query
	return query.clobber
}

// CallClobber is Clobber for all that a call reads.
func (m *MemorySSA) CallClobber(state, call ir.Value) ir.Value {
	return m.walk(m.state(state), Location{Access: call}, &walk{})
}

// Obstacle returns the write that keeps a location from being followed past a
// state that Clobber returned, or zero if the walk only ran out of steps.
func (m *MemorySSA) Obstacle(clobber ir.Value, at Location) ir.Value {
	m.walker.obstacle = 0
	m.walk(clobber, at, &walk{})
	return m.walker.obstacle
}

func (m *MemorySSA) state(access ir.Value) ir.Value {
	if m.Assumed != nil {
		return m.Assumed.State(access)
	}
	return access
}

func (m *MemorySSA) walk(state ir.Value, at Location, last *walk) ir.Value {
	m.walker.patience.Ended(m.walker.steps)
	for m.walker.steps = m.walker.patience.Steps(longestWalk); state != last.from; {
		switch {
		case state == m.LiveOnEntry:
			return state
		case m.f.Op(state) == ir.MemoryDef:
			if m.stops(state, at, Span{}) {
				return state
			}
			state = m.state(m.Defining(state))
		default:
			above := m.skipPhi(state, at)
			if above == 0 {
				return state
			}
			state = above
		}
	}
	return last.clobber
}

// stops reports whether a MemoryDef may write the location, or the walk is out of steps.
func (m *MemorySSA) stops(def ir.Value, at Location, span Span) bool {
	w, v := &m.walker, m.Instruction(def)
	if w.steps--; w.steps < 0 {
		return true
	}
	if at.Pointer == 0 && m.Alias.MayChangeResult(v, at.Access, span) ||
		at.Pointer != 0 && m.Alias.MayWrite(v, at, span) {
		w.obstacle = v
		return true
	}
	return false
}

// skipPhi returns the state at the end of the phi's immediate dominator, if nothing
// on any way from there writes the location; or zero.
func (m *MemorySSA) skipPhi(phi ir.Value, at Location) ir.Value {
	f, w := m.f, &m.walker
	idom := m.dom.Idom(m.BlockOf(phi))
	above := m.state(m.AtEnd(idom))
	w.stamp++
	w.seen[above] = w.stamp
	for w.work = append(w.work[:0], phi); len(w.work) > 0; {
		access := w.work[len(w.work)-1]
		if w.work = w.work[:len(w.work)-1]; w.seen[access] == w.stamp {
			continue
		}
		w.seen[access] = w.stamp
		b := m.BlockOf(access)
		switch {
		case access == m.LiveOnEntry:
			return 0
		case f.Op(access) == ir.MemoryDef:
			var span Span
			if m.Alias.InCycle(b) {
				span = Span{idom, true}
			}
			if m.stops(access, at, span) {
				return 0
			}
			w.work = append(w.work, m.state(m.Defining(access)))
			continue
		}
		if w.steps -= f.NumIncoming(access); w.steps < 0 || m.Assumed != nil && m.Assumed.Opaque(access) {
			return 0
		}
		for i := range f.NumIncoming(access) {
			if state, from := f.Incoming(access, i); m.Assumed == nil || m.Assumed.Taken(from, b) {
				w.work = append(w.work, m.state(state))
			}
		}
	}
	if above == phi {
		return 0
	}
	return above
}
