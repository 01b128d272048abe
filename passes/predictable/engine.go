package predictable

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/passes/slots"
)

// dialect gives uses and parts their meaning. None of its methods changes the graph.
type dialect interface {
	// collect lists the uses of an allocation, and returns its size, or zero to leave it alone.
	collect(root ir.Value) int64
	// wants reports whether a use needs its part's value, if only once the allocation is gone.
	wants(u *slots.Use) bool
	// isLoad reports whether a value can stand for the use while the allocation stays.
	isLoad(u *slots.Use) bool
	// keeps returns why the allocation must stay even if nothing needs its content, or "".
	keeps(root ir.Value) string
	// canJoin reports whether b can be given a phi.
	canJoin(b ir.Block) bool
	// split appends the parts from which p can be built, if there are any, and reports
	// whether it is worth building from values and loads mixed.
	split(out []slots.Part, p slots.Part) (parts []slots.Part, mixes bool)
	// allocationOf returns the allocation that an address points into, or zero.
	allocationOf(address ir.Value) ir.Value
	// destination returns the address that a CopyOut writes to.
	destination(u *slots.Use) ir.Value

	// extract returns a part of what the use writes, computed at that use.
	extract(from *slots.Use, p slots.Part) ir.Value
	// hand returns what a use gets of a value that other uses may get too.
	hand(to *slots.Use, value ir.Value) ir.Value
	// reload reads a part of what the use reads, just before it.
	reload(at *slots.Use, p slots.Part) ir.Value
	// build makes p from the values of its parts, just before the use.
	build(at *slots.Use, p slots.Part, parts []slots.Part, values []ir.Value) ir.Value
	// replace does with the value what the use did with its part.
	replace(u *slots.Use, value ir.Value)
	// finish is given the new phis, and removes the allocation if it is dead.
	finish(root ir.Value, phis []ir.Value, dead bool)
}

// engine optimizes the allocations of one function, and keeps its buffers for the next.
type engine struct {
	slots.Uses
	dialect dialect
	// undefinedIsValue says that a read of memory that was never written gives undef.
	undefinedIsValue bool

	c   *pass.Context
	f   *ir.Func
	dom *analysis.DomTree

	queue []ir.Value
	turns []turn // for each value
	root  ir.Value
	dead  bool     // nothing will need the memory of root
	ranks []uint32 // for each instruction
	insts []ir.Value

	// uses are those of the current allocation that touch its content and can run,
	// in dominator order. The first is the allocation itself.
	uses    []slots.Use
	cuts    []uint64 // where each element begins, and the last ends
	touches []uint64 // sorted
	found   []uint32 // the source for each touch that wants a value
	sources []source
	edges   []edge
	joins   []uint32 // for each block, its latest source
	work    []uint32
	// The points that define the current element alone, and the whole allocation for good.
	writes, escapes layer
	tiers           []tier
	numTiers        int
	base            point // the first of each layer but escapes
	// steps counts the work on the current allocation. Spare is how much more, past what
	// the uses pay for, the function may take; nothing is done once that is negative.
	steps, spare int

	parts   []slots.Part
	values  []ir.Value
	made    map[supply]ir.Value
	phis    []ir.Value
	pending []supply // for each of phis
}

// The work can be quadratic: each of many loads may need a phi at each of many
// joins, or cross each of many copies. These keep it in proportion to the function.
const (
	stepsPerEdge  = 8 // a block where writes meet is one step
	stepsPerMove  = 16
	stepsPerUse   = 64
	sparePerValue = 16
	leastSpare    = 1 << 21
)

func (e *engine) refill() { e.spare = leastSpare + sparePerValue*e.f.NumValues() }

func (e *engine) allowed() int { return e.spare + stepsPerUse*len(e.uses) }

// supply is a part of what a source holds.
type supply struct {
	slots.Part
	source uint32
}

// turn is an allocation's place in the order of visits, from one.
type turn struct {
	rank         uint32
	seen, queued bool
}

// run visits each allocation, and again those that a change to another may have helped.
func (e *engine) run(c *pass.Context, allocations []ir.Value) {
	if len(allocations) == 0 {
		return
	}
	f := c.Body.Core()
	e.c, e.f, e.dom = c, f, c.Dom()
	e.turns, e.joins = ir.Zeroed(e.turns, f.NumValues()), ir.Extended(e.joins, f.NumBlocks())
	e.refill()
	e.order(allocations)
	for i := 0; i < len(e.queue); i++ {
		if e.turns[e.queue[i]].queued = false; e.analyze(e.queue[i]) {
			e.optimize()
		}
	}
}

// order queues the allocations, each after those that it is copied to, since
// replacing their loads gives it more.
func (e *engine) order(allocations []ir.Value) {
	e.queue = e.queue[:0]
	stack := e.insts[:0]
	for _, first := range allocations {
		for stack = append(stack, first); len(stack) > 0; {
			root := stack[len(stack)-1]
			t := &e.turns[root]
			if t.seen || !e.dom.Reachable(e.f.BlockOf(root)) {
				if stack = stack[:len(stack)-1]; t.seen && !t.queued {
					e.queue = append(e.queue, root)
					t.queued, t.rank = true, uint32(len(e.queue))
				}
				continue
			}
			if t.seen = true; e.dialect.collect(root) <= 0 {
				continue
			}
			for i := range e.List {
				if u := &e.List[i]; u.Kind == slots.CopyOut {
					if to := e.dialect.allocationOf(e.dialect.destination(u)); to != 0 && !e.turns[to].seen {
						stack = append(stack, to)
					}
				}
			}
		}
	}
	e.insts = stack
}

// revisit asks for another visit to the allocation behind an address. Only a removal
// may go against the order, or loads would be moved around a cycle of copies for ever.
func (e *engine) revisit(address ir.Value) {
	root := e.dialect.allocationOf(address)
	if t := &e.turns[root]; t.rank != 0 && !t.queued && (e.dead || t.rank > e.turns[e.root].rank) {
		t.queued, e.queue = true, append(e.queue, root)
	}
}

func (e *engine) analyze(root ir.Value) bool {
	if e.root = root; e.f.Op(root) == ir.Erased || e.spare < 0 {
		return false
	}
	size := e.dialect.collect(root)
	if size <= 0 {
		return false
	}
	e.uses = append(e.uses[:0], slots.Use{Part: slots.Part{End: size}, Inst: root, Kind: slots.Restart})
	if !slices.ContainsFunc(e.List, func(u slots.Use) bool { return e.dialect.wants(&u) }) {
		return true
	}
	insts, order := e.insts[:0], e.touches[:0]
	for i := range e.List {
		// A phi may take the address out of the blocks that the allocation dominates.
		// Every way back from there makes new memory, so no read is affected.
		if u := &e.List[i]; u.Kind < slots.Marker && e.dom.Dominates(e.f.BlockOf(root), e.f.BlockOf(u.Inst)) {
			insts, order = append(insts, u.Inst), append(order, uint64(i))
		}
	}
	e.dom.SortInstructions(insts)
	e.ranks = ir.Extended(e.ranks, e.f.NumValues())
	for rank, v := range insts {
		e.ranks[v] = uint32(rank)
	}
	for i, index := range order {
		order[i] |= uint64(e.ranks[e.List[index].Inst]) << 32
	}
	slices.Sort(order)
	for _, key := range order {
		e.uses = append(e.uses, e.List[uint32(key)])
	}
	e.insts, e.touches, e.steps = insts, order, 0
	e.findSources()
	e.spare = min(e.spare, e.allowed()-e.steps)
	return e.spare >= 0
}

// reader returns a use that needs the allocation's memory, or nil.
func (e *engine) reader() *slots.Use {
	for i := range e.List {
		u := &e.List[i]
		if wants := e.dialect.wants(u); wants && !e.dom.Reachable(e.f.BlockOf(u.Inst)) || !wants && u.Kind.Reads() {
			return u
		}
	}
	for i := range e.uses {
		if u := &e.uses[i]; e.dialect.wants(u) {
			if _, blocker := e.survey(i, u.Part); blocker != 0 {
				return u
			}
		}
	}
	return nil
}

func (e *engine) optimize() {
	root := e.root
	dead := e.reader() == nil && e.dialect.keeps(root) == ""
	e.dead, e.made, e.phis, e.pending = dead, nil, e.phis[:0], e.pending[:0]
	loads := 0
	for i := range e.uses {
		u := &e.uses[i]
		if !e.dialect.wants(u) || !dead && !e.dialect.isLoad(u) {
			continue
		}
		some, blocker := e.survey(i, u.Part)
		if !some {
			continue
		}
		value := e.valueOf(i, u.Part)
		if u.Kind == slots.Load {
			if loads++; e.c.Remarking {
				e.explainReplaced(i, blocker)
			}
		}
		e.dialect.replace(u, value)
	}
	e.fillPhis()
	if e.c.Count("loads replaced", loads); dead {
		if e.c.Count("allocations removed", 1); e.c.Remarking {
			e.c.Done(root, "removed "+e.c.Body.Describe(root)+", whose content nothing reads")
		}
	}
	e.dialect.finish(root, e.phis, dead)
}

// commonSource returns the one source of all of a part, or zero.
func (e *engine) commonSource(use int, p slots.Part) uint32 {
	if p.Begin == p.End {
		return 0
	}
	element := e.elementAt(p.Begin)
	common := e.sourceOf(element, use)
	for element++; int64(e.cuts[element]) < p.End; element++ {
		if e.sourceOf(element, use) != common {
			return 0
		}
	}
	return common
}

// survey reports whether some of a part that a use wants is available, and what
// spoils the rest, if there is a rest.
func (e *engine) survey(use int, p slots.Part) (some bool, blocker point) {
	if s := e.commonSource(use, p); s != 0 {
		return e.sources[s].blocker == 0, e.sources[s].blocker
	}
	first := len(e.parts)
	parts, mixes := e.dialect.split(e.parts, p)
	e.parts, parts = parts, parts[first:]
	if len(parts) == 0 && p.Begin < p.End {
		blocker = e.sources[use+1].at
	}
	for _, part := range parts {
		has, lacks := e.survey(use, part)
		some, blocker = some || has && part.Begin < part.End, max(blocker, lacks)
	}
	e.parts = e.parts[:first]
	return blocker == 0 || some && mixes, blocker
}

// valueOf returns the value of a part just before a use.
func (e *engine) valueOf(use int, p slots.Part) ir.Value {
	if some, _ := e.survey(use, p); !some {
		return e.dialect.reload(&e.uses[use], p)
	}
	if s := e.commonSource(use, p); s != 0 {
		return e.dialect.hand(&e.uses[use], e.supply(supply{p, s}))
	}
	firstPart, firstValue := len(e.parts), len(e.values)
	e.parts, _ = e.dialect.split(e.parts, p)
	for _, part := range e.parts[firstPart:] {
		value := e.valueOf(use, part)
		e.values = append(e.values, value)
	}
	value := e.dialect.build(&e.uses[use], p, e.parts[firstPart:], e.values[firstValue:])
	e.parts, e.values = e.parts[:firstPart], e.values[:firstValue]
	return value
}

// supply returns a part of what a source holds. A new phi is left for fillPhis.
func (e *engine) supply(s supply) ir.Value {
	f, value := e.f, e.made[s]
	switch {
	case f.Op(value) != ir.Erased:
		return value
	case s.source == 0:
		return f.Undef(s.Type)
	case int(s.source) <= len(e.uses):
		from := &e.uses[s.source-1]
		if value = e.dialect.extract(from, s.Part); from.Kind == slots.CopyIn {
			e.spare -= stepsPerMove
		}
	default:
		value = f.New(ir.Phi, s.Type)
		f.Origin(value).Offset = f.Origin(e.uses[0].Inst).Offset
		f.InsertBefore(value, f.First(e.blockAt(e.sources[s.source].at)))
		e.phis, e.pending = append(e.phis, value), append(e.pending, s)
	}
	if e.made == nil {
		e.made = map[supply]ir.Value{}
	}
	e.made[s] = value
	return value
}

// fillPhis gives the new phis their operands, and drops those that join one value.
func (e *engine) fillPhis() {
	f := e.f
	for i := 0; i < len(e.phis); i++ {
		phi, s := e.phis[i], e.pending[i]
		for j, pred := range e.dom.Preds(f.BlockOf(phi)) {
			f.AddIncoming(phi, e.supply(supply{s.Part, e.edges[int(e.sources[s.source].firstEdge)+j].from}), pred)
		}
	}
	work := append(e.insts[:0], e.phis...)
	for i := 0; i < len(work); i++ {
		if same := f.UniqueIncoming(work[i]); same != 0 {
			for _, user := range f.Uses(work[i]) {
				if f.Op(user) == ir.Phi && user >= e.phis[0] {
					work = append(work, user)
				}
			}
			f.Replace(work[i], same)
		}
	}
	e.insts, e.phis = work, slices.DeleteFunc(e.phis, func(phi ir.Value) bool { return f.Op(phi) != ir.Phi })
	e.c.Count("phis inserted", len(e.phis))
}
