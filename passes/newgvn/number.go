package newgvn

import (
	"math/bits"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

const (
	mostChanges = 12
	// Numbering may take this many steps for each instruction, and some more.
	stepsEach, spareSteps = 48, 1 << 14
)

// numbering is the state of the search for congruences.
type numbering struct {
	values []valueState
	blocks []blockState
	// order lists the instructions and memory phis from position one.
	order   []ir.Value
	touched []uint64 // a bit for each position
	// The positions that this sweep and the next have to look at.
	current, last, nextFirst, nextLast uint32
	// clock counts the changes to memory that earlier walks may have relied on.
	clock     uint32
	followers []follower
	steps     int
	operands  []ir.Value
	pairs     []uint64
}

type valueState struct {
	class    ir.Value // zero until it is reached
	position uint32
	guard    uint32 // the nearest that holds here
	entry    uint32 // in the table, for a phi, a load or a call that names a class
	// followers are evaluated again when this value changes, though they do not use it.
	followers uint32
	// For an access: the latest change that has come to it, and that it has passed on.
	clock, spread uint32
	// source is the instruction that a load or a redundant store finds in memory.
	source    ir.Value
	content   ir.Value // the class that a store writes
	leader    ir.Value // of a class, during elimination
	changes   uint8
	redundant bool // of a store
	// computes says that it does what its class's name does, and so can lead the class.
	computes bool
	stored   bool // of a class: some store writes it
	// firstGuard is the earliest that speaks of the value, or of a member of its class; or zero.
	firstGuard uint32
	// written is the footprint of the stores and transfers to an object that have been visited.
	written uint32
}

type blockState struct {
	reached bool
	// taken is the one successor that control passes to, or everySuccessor, or zero.
	taken      ir.Block
	first, end uint32 // positions
	guard      uint32 // on entry
	// For a conditional branch: its targets, and the guards on the edges to them.
	targets [2]ir.Block
	exits   [2]uint32
}

const everySuccessor = ^ir.Block(0)

type follower struct {
	value ir.Value
	next  uint32
}

// number finds the classes. It reports false if that takes too many steps.
func (p *Pass) number() bool {
	p.start()
	defer p.releaseMemory()
	return p.sweep()
}

// start makes all unreached but the entry.
func (p *Pass) start() {
	p.buildMemory()
	p.memory.Assumed, p.alias.Pointer = assumptions{p}, p.classOf
	p.arrange()
	p.table.reset(len(p.order))
	p.touched = ir.Zeroed(p.touched, len(p.order)/64+1)
	p.followers, p.clock = append(p.followers[:0], follower{}), 0
	p.steps = stepsEach*len(p.order) + spareSteps
	p.current, p.last, p.nextLast = ^uint32(0), 0, 0
	p.reach(p.f.Entry())
}

// sweep visits what is touched, in order, until nothing is.
func (p *Pass) sweep() bool {
	for p.nextLast != 0 {
		p.current, p.last, p.nextLast = p.nextFirst, p.nextLast, 0
		for ; p.current <= p.last; p.current++ {
			if p.steps--; p.steps < 0 {
				return false
			}
			rest := p.touched[p.current/64] >> (p.current % 64)
			if rest == 0 {
				p.current |= 63
				continue
			}
			p.current += uint32(bits.TrailingZeros64(rest))
			p.touched[p.current/64] &^= 1 << (p.current % 64)
			p.visit(p.order[p.current])
		}
	}
	return true
}

// arrange gives each instruction its position and its guard.
func (p *Pass) arrange() {
	f := p.f
	p.values, p.blocks = ir.Zeroed(p.values, f.NumValues()), ir.Zeroed(p.blocks, f.NumBlocks())
	p.order, p.guards = append(p.order[:0], 0), append(p.guards[:0], guard{})
	for _, b := range p.dom.Preorder {
		block := &p.blocks[b]
		if block.guard == 0 && b != f.Entry() {
			block.guard = p.values[f.Terminator(p.dom.Idom(b))].guard
		}
		block.first = uint32(len(p.order))
		if phi := p.memory.Phi(b); phi != 0 {
			p.values[phi].position, p.order = block.first, append(p.order, phi)
		}
		guard := block.guard
		for v := f.First(b); v != 0; v = f.Next(v) {
			if f.IsDebug(v) {
				continue
			}
			p.values[v].position, p.values[v].guard, p.order = uint32(len(p.order)), guard, append(p.order, v)
			if f.IntrinsicOf(v) == llvm.Assume {
				guard = p.assume(guard, f.Operand(v, 1), true, deepestCondition)
			}
		}
		block.end = uint32(len(p.order))
		p.guardEdges(b, guard)
	}
}

// at returns the state of any value, a term too. The pointer is stale after the next call.
func (p *Pass) at(v ir.Value) *valueState {
	if int(v) >= len(p.values) {
		p.values = ir.Extended(p.values, p.f.NumValues())
	}
	return &p.values[v]
}

// classOf also serves for an instruction that has been replaced. What has no class is its own.
func (p *Pass) classOf(v ir.Value) ir.Value {
	if int(v) < len(p.values) && p.values[v].class != 0 {
		return p.values[v].class
	}
	return v
}

func (p *Pass) touchPosition(position uint32) {
	p.touched[position/64] |= 1 << (position % 64)
	switch {
	case position > p.current:
		p.last = max(p.last, position)
	case p.nextLast == 0:
		p.nextFirst, p.nextLast = position, position
	default:
		p.nextFirst, p.nextLast = min(p.nextFirst, position), max(p.nextLast, position)
	}
}

// touch has v evaluated again, if it has been already.
func (p *Pass) touch(v ir.Value) {
	if int(v) < len(p.values) && p.values[v].class != 0 && p.values[v].position != 0 {
		p.touchPosition(p.values[v].position)
	}
}

// follow has the instruction that is being evaluated touched when v changes.
func (p *Pass) follow(v ir.Value) {
	if p.f.BlockOf(v) != 0 && int(p.current) < len(p.order) {
		p.followers = append(p.followers, follower{p.order[p.current], p.values[v].followers})
		p.values[v].followers = uint32(len(p.followers) - 1)
	}
}

func (p *Pass) touchFollowers(v ir.Value) {
	for i := p.values[v].followers; i != 0; i = p.followers[i].next {
		p.touch(p.followers[i].value)
	}
	p.values[v].followers = 0
}

func (p *Pass) reach(b ir.Block) {
	block := &p.blocks[b]
	block.reached = true
	for position := block.first; position < block.end; position++ {
		p.touchPosition(position)
	}
}

func (p *Pass) isTaken(from, to ir.Block) bool {
	taken := p.blocks[from].taken
	return taken == everySuccessor || taken == to
}

// branch finds the edges that a terminator may take.
func (p *Pass) branch(term ir.Value) {
	f, b := p.f, p.f.BlockOf(term)
	before, now := p.blocks[b].taken, everySuccessor
	if before == everySuccessor {
		return
	}
	if op := f.Op(term); op == llvm.Switch || op == llvm.Br && f.NumOperands(term) > 1 {
		p.steps -= f.NumOperands(term) / 8
		if label := f.Destination(term, p.refine(p.classOf(f.Operand(term, 0)), p.values[term].guard), f.FindCase); label != 0 {
			now = f.Target(label)
		}
	}
	if before != 0 && before != now {
		now = everySuccessor
	}
	p.blocks[b].taken = now
	for _, to := range p.dom.Succs(b) {
		if to == before || !p.isTaken(b, to) {
			continue
		}
		if !p.blocks[to].reached {
			p.reach(to)
		} else if first := p.blocks[to].first; p.values[p.order[first]].class != 0 {
			for phi := range f.Phis(to) {
				p.touch(phi)
			}
			p.unsettle(p.memory.Phi(to))
		}
	}
}

// visit evaluates one instruction or memory phi.
func (p *Pass) visit(v ir.Value) {
	f, class := p.f, v
	if f.Op(v) == ir.MemoryPhi {
		p.visitMemoryPhi(v)
		return
	}
	named := p.values[v].entry
	p.values[v].entry, p.values[v].computes = 0, false
	switch op := f.Op(v); {
	case op == ir.Phi:
		class = p.evaluatePhi(v)
	case llvm.IsPure(op):
		class = p.evaluateOperation(v)
	case op == llvm.Load:
		class = p.evaluateLoad(v)
	case op == llvm.Call:
		class = p.evaluateCall(v)
	case llvm.IsTerminator(op):
		p.branch(v)
	}
	if named != 0 && named != p.values[v].entry {
		p.table.retire(named)
		p.touchFollowers(v)
	}
	if access := p.memory.Access(v); access != 0 {
		p.visitAccess(v, access)
	}
	p.setClass(v, class)
}

func (p *Pass) setClass(v, class ir.Value) {
	if guard := p.values[v].firstGuard; guard != 0 {
		p.at(class).mention(guard)
	}
	state := &p.values[v]
	before := state.class
	if state.class = class; before == class || before == 0 {
		return // what uses a new value has yet to be reached
	}
	state.changes = min(state.changes+1, mostChanges)
	p.touchFollowers(v)
	for _, user := range p.f.Uses(v) {
		p.steps--
		p.touch(user)
		if access := p.memory.Access(user); p.f.Op(access) == ir.MemoryDef {
			p.unsettle(access)
		}
	}
}
