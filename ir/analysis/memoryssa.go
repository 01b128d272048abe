package analysis

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// MemorySSA puts all of an LLVM function's memory, as one variable, into SSA
// form (Novillo, "Memory SSA: A Unified Approach for Sparsely Representing Memory
// Operations", 2007). An access is a value in no block. A MemoryDef or a MemoryUse
// has the state before it as its operand, so the core's use lists lead from a
// state to all that follows it. Unreachable code has no accesses.
//
// Release it before the graph changes, and before the pass returns.
type MemorySSA struct {
	// LiveOnEntry is the state in which the function starts.
	LiveOnEntry ir.Value
	// Alias answers the walker's questions. Build resets it.
	Alias Alias
	// Assumed, if set, lets the walker use what a pass believes but has not yet acted on.
	Assumed Assumptions

	f        *llvm.Func
	dom      *DomTree
	accessOf []ir.Value // for each instruction
	blocks   []blockMemory
	accesses []ir.Value
	joins    []ir.Block
	scratch  []ir.Value
	walker   walker
}

type blockMemory struct {
	phi, end ir.Value
}

// Build makes the accesses of f.
func (m *MemorySSA) Build(f *llvm.Func, dom *DomTree) {
	m.f, m.dom, m.Assumed = f, dom, nil
	m.accessOf, m.blocks = ir.Zeroed(m.accessOf, f.NumValues()), ir.Zeroed(m.blocks, f.NumBlocks())
	m.accesses = m.accesses[:0]
	m.LiveOnEntry = m.newAccess(ir.MemoryDef, 0)
	writers, touching := m.joins[:0], m.scratch[:0]
	for _, b := range dom.Preorder {
		writes := false
		for v := f.First(b); v != 0; v = f.Next(v) {
			if !llvm.MayAccessMemory(f.Op(v)) {
				continue
			}
			if op := AccessKind(f, v); op != 0 {
				m.accessOf[v], touching, writes = ir.Value(op), append(touching, v), writes || op == ir.MemoryDef
			}
		}
		if writes {
			writers = append(writers, b)
		}
	}
	m.scratch, m.joins = touching, dom.IteratedFrontier(writers, writers, 0)
	for _, b := range m.joins[len(writers):] {
		m.blocks[b].phi = m.LiveOnEntry // for now: made with the block's accesses, the phi lies beside them
	}
	joins := m.joins[:0]
	for _, b := range dom.Preorder {
		if m.blocks[b].phi != 0 {
			m.blocks[b].phi, joins = m.newAccess(ir.MemoryPhi, uint32(b)), append(joins, b)
		}
		state := m.AtStart(b)
		for ; len(touching) > 0 && f.BlockOf(touching[0]) == b; touching = touching[1:] {
			v, op := touching[0], ir.Op(m.accessOf[touching[0]])
			if m.accessOf[v] = m.newAccess(op, uint32(v), state); op == ir.MemoryDef {
				state = m.accessOf[v]
			}
		}
		m.blocks[b].end = state
	}
	for _, b := range joins {
		incoming := m.scratch[:0]
		for _, pred := range dom.Preds(b) {
			if dom.Reachable(pred) {
				incoming = append(incoming, m.blocks[pred].end, f.Label(pred))
			}
		}
		m.scratch = incoming
		f.SetOperands(m.blocks[b].phi, incoming...)
	}
	m.Alias.Reset(f, dom)
	m.walker.reset(f.NumValues())
}

// AccessKind returns the access that an instruction has: ir.MemoryDef, ir.MemoryUse or zero.
func AccessKind(f *llvm.Func, v ir.Value) ir.Op {
	var effects llvm.Effects
	if !llvm.IsCall(f.Op(v)) {
		effects = f.Effects(v)
	} else if facts := f.FactsOf(v); facts.Attrs.Has(llvm.ReturnsTwice) {
		return ir.MemoryDef
	} else if facts.Intrinsic != llvm.Assume && facts.Intrinsic != llvm.ScopeDeclaration {
		effects = facts.Effects
	}
	switch {
	case effects&llvm.WritesMemory != 0:
		return ir.MemoryDef
	case effects != 0:
		return ir.MemoryUse
	}
	return 0
}

func (m *MemorySSA) newAccess(op ir.Op, owner uint32, state ...ir.Value) ir.Value {
	access := m.f.New(op, llvm.Void, state...)
	m.f.Define(access, 0, 0, owner)
	m.accesses = append(m.accesses, access)
	return access
}

// Release erases the accesses.
func (m *MemorySSA) Release() {
	for _, access := range m.accesses {
		m.f.Erase(access)
	}
	m.accesses = m.accesses[:0]
}

// Access returns the MemoryDef or the MemoryUse of an instruction, or zero.
func (m *MemorySSA) Access(v ir.Value) ir.Value {
	if int(v) >= len(m.accessOf) {
		return 0
	}
	return m.accessOf[v]
}

// Phi returns the MemoryPhi of b, or zero.
func (m *MemorySSA) Phi(b ir.Block) ir.Value { return m.blocks[b].phi }

// Instruction returns what an access stands for; zero for a phi and for LiveOnEntry.
func (m *MemorySSA) Instruction(access ir.Value) ir.Value {
	if m.f.Op(access) == ir.MemoryPhi {
		return 0
	}
	return ir.Value(m.f.Aux(access))
}

// BlockOf returns the block of an access; zero for LiveOnEntry.
func (m *MemorySSA) BlockOf(access ir.Value) ir.Block {
	if m.f.Op(access) == ir.MemoryPhi {
		return ir.Block(m.f.Aux(access))
	}
	return m.f.BlockOf(ir.Value(m.f.Aux(access)))
}

// Defining returns the state before a MemoryDef or a MemoryUse.
func (m *MemorySSA) Defining(access ir.Value) ir.Value { return m.f.Operand(access, 0) }

// AtStart returns the state on entry to the reachable block b.
func (m *MemorySSA) AtStart(b ir.Block) ir.Value {
	switch {
	case m.blocks[b].phi != 0:
		return m.blocks[b].phi
	case b == m.f.Entry():
		return m.LiveOnEntry
	}
	return m.AtEnd(m.dom.Idom(b))
}

// AtEnd returns the state at the end of the reachable block b.
func (m *MemorySSA) AtEnd(b ir.Block) ir.Value {
	// A removed def leaves the state before it in its Aux.
	end := &m.blocks[b].end
	for m.f.Op(*end) == ir.Erased {
		next := ir.Value(m.f.Aux(*end))
		if m.f.Op(next) == ir.Erased {
			m.f.SetAux(*end, m.f.Aux(next))
		}
		*end = next
	}
	return *end
}

// Remove drops the access of an instruction that is about to go, if it has one.
func (m *MemorySSA) Remove(v ir.Value) {
	access := m.Access(v)
	if access == 0 {
		return
	}
	if m.f.Op(access) == ir.MemoryDef {
		m.Forget()
	}
	state := m.Defining(access)
	m.f.Replace(access, state)
	m.f.SetAux(access, uint32(state))
	m.accessOf[v] = 0
}

// AddUse gives a new instruction that only reads its access.
func (m *MemorySSA) AddUse(v, state ir.Value) {
	m.accessOf = ir.Extended(m.accessOf, int(v)+1)
	m.accessOf[v] = m.newAccess(ir.MemoryUse, uint32(v), state)
}

// Verify returns the first instruction or label at which the accesses are not
// what the function now needs, or zero.
func (m *MemorySSA) Verify() ir.Value {
	f := m.f
	for _, b := range m.dom.Preorder {
		state, phi := m.AtStart(b), m.Phi(b)
		for _, pred := range m.dom.Preds(b) {
			if m.dom.Reachable(pred) && (phi == 0 && m.AtEnd(pred) != state || phi != 0 && f.IncomingFrom(phi, pred) != m.AtEnd(pred)) {
				return f.Label(b)
			}
		}
		for v := range f.Instructions(b) {
			access := m.Access(v)
			if f.Op(access) != AccessKind(f, v) || access != 0 && (m.Defining(access) != state || m.Instruction(access) != v) {
				return v
			}
			if f.Op(access) == ir.MemoryDef {
				state = access
			}
		}
		if state != m.AtEnd(b) {
			return f.Label(b)
		}
	}
	return 0
}
