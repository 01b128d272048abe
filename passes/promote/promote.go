// Package promote turns memory slots into SSA values, for both dialects.
//
// A dialect names the slots that it has found promotable and their accesses, and
// says what each access means. This package decides which value each one sees:
// it visits a slot's accesses in dominator order, carries the value through each
// block, and asks the SSA updater for the value on entry, which makes the phis.
//
// The cheap cases are this same code with less to do. A slot that no block reads
// before writing it never consults the updater; one whose only store dominates
// its loads never computes a frontier.
package promote

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
)

// Role says how an access depends on and changes the slot's value.
type Role uint8

// An access that replaces part of the value, or destroys the old one, has both roles.
const (
	Reads Role = 1 << iota
	Writes
)

// Dialect gives accesses their meaning. None of its methods may change the graph.
type Dialect interface {
	// Begin is called before a slot's first access. It returns what the slot holds
	// in code that never runs.
	Begin(slot int) ir.Value
	// Rewrite does to values what inst did to memory, and returns what the slot
	// holds afterwards. Current is what it held before; that may be zero if the
	// access does not read it. The result is ignored unless the access writes.
	Rewrite(inst, current ir.Value) ir.Value
	// Simplify returns a value that can stand for a new phi, or zero.
	Simplify(phi ir.Value) ir.Value
	// End is called when a slot is done, with the phis that it needed.
	End(slot int, phis []ir.Value)
}

// Engine promotes the slots of one function, and keeps its buffers for the next.
type Engine struct {
	f        *ir.Func
	slots    []slot
	accesses []access // from index one
	accessOf []uint32 // for each instruction
	sorted   []ir.Value
	updater  analysis.Updater
}

type slot struct {
	typ         ir.Type
	first, last uint32
}

type access struct {
	inst  ir.Value
	block ir.Block
	slot  uint32
	next  uint32 // of the same slot, in dominator order
	role  Role
}

// Reset starts on a function.
func (e *Engine) Reset(f *ir.Func) {
	for _, a := range e.accesses {
		e.accessOf[a.inst] = 0
	}
	e.f, e.slots, e.accesses = f, e.slots[:0], append(e.accesses[:0], access{})
	e.accessOf = ir.Extended(e.accessOf, f.NumValues())
}

// AddSlot adds a slot that holds values of a type. Slots are numbered from zero.
func (e *Engine) AddSlot(typ ir.Type) { e.slots = append(e.slots, slot{typ: typ}) }

// AddAccess adds an access of the latest slot, in any order. An instruction may
// access only one slot, once.
func (e *Engine) AddAccess(inst ir.Value, role Role) {
	e.accessOf = ir.Extended(e.accessOf, int(inst)+1)
	e.accessOf[inst] = uint32(len(e.accesses))
	e.accesses = append(e.accesses, access{inst: inst, slot: uint32(len(e.slots) - 1), role: role})
}

// Run promotes the slots, in the order in which they were added.
func (e *Engine) Run(dom *analysis.DomTree, dialect Dialect) {
	if len(e.slots) == 0 {
		return
	}
	// Finding a few accesses must not cost a walk of the function, since a dialect
	// may come back once for each link of a chain of slots.
	if len(e.accesses)*valuesPerSortedAccess < e.f.NumValues() {
		e.chainSorted(dom)
	} else {
		e.chainAll(dom)
	}
	for i := range e.slots {
		e.promote(i, dom, dialect)
	}
}

const valuesPerSortedAccess = 64

func (e *Engine) chainSorted(dom *analysis.DomTree) {
	e.sorted = e.sorted[:0]
	for _, a := range e.accesses[1:] {
		e.sorted = append(e.sorted, a.inst)
	}
	dom.SortInstructions(e.sorted)
	for _, v := range e.sorted {
		e.chain(v)
	}
}

func (e *Engine) chainAll(dom *analysis.DomTree) {
	e.accessOf = ir.Extended(e.accessOf, e.f.NumValues())
	for _, b := range dom.Preorder {
		e.chainBlock(b)
	}
	for b := range e.f.Blocks() {
		if !dom.Reachable(b) {
			e.chainBlock(b)
		}
	}
}

func (e *Engine) chainBlock(b ir.Block) {
	for v := e.f.First(b); v != 0; v = e.f.Next(v) {
		if e.accessOf[v] != 0 {
			e.chain(v)
		}
	}
}

func (e *Engine) chain(inst ir.Value) {
	index := e.accessOf[inst]
	a := &e.accesses[index]
	s := &e.slots[a.slot]
	if s.first == 0 {
		s.first = index
	} else {
		e.accesses[s.last].next = index
	}
	a.block, s.last = e.f.BlockOf(inst), index
}

func (e *Engine) promote(index int, dom *analysis.DomTree, dialect Dialect) {
	s, u := e.slots[index], &e.updater
	unreachable := dialect.Begin(index)
	crossesBlocks := e.readsOnEntry(s)
	if crossesBlocks {
		u.Reset(e.f, dom, s.typ)
		u.Unreachable = unreachable
		e.declareAccesses(s)
	}
	var block ir.Block
	var current ir.Value
	for a := &e.accesses[s.first]; a.inst != 0; a = &e.accesses[a.next] {
		if a.block != block {
			block, current = a.block, 0
		}
		if current == 0 && a.role&Reads != 0 {
			current = u.AtStart(block)
		}
		after := dialect.Rewrite(a.inst, current)
		if a.role&Writes == 0 {
			continue
		}
		// Code that never runs may store a value before the load that defines it.
		if current = after; !dom.Reachable(block) {
			current = unreachable
		}
		if crossesBlocks {
			u.Define(block, current)
		}
	}
	var phis []ir.Value
	if crossesBlocks {
		phis = u.Finish(dialect.Simplify)
	}
	dialect.End(index, phis)
}

// readsOnEntry reports whether some block reads the slot before it writes it.
func (e *Engine) readsOnEntry(s slot) bool {
	var written ir.Block
	for a := &e.accesses[s.first]; a.inst != 0; a = &e.accesses[a.next] {
		if a.role&Reads != 0 && a.block != written {
			return true
		}
		if a.role&Writes != 0 {
			written = a.block
		}
	}
	return false
}

func (e *Engine) declareAccesses(s slot) {
	var written ir.Block
	for a := &e.accesses[s.first]; a.inst != 0; a = &e.accesses[a.next] {
		if a.block == written {
			continue
		}
		if a.role&Reads != 0 {
			e.updater.WillRead(a.block)
		}
		if a.role&Writes != 0 {
			e.updater.Define(a.block, 0)
			written = a.block
		}
	}
}
