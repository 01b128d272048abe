package ir

import "iter"

// A phi has one (value, label) pair for each edge into its block, in any order.
// Phis come first in their block.

// Phis yields the phis of b. The loop may erase the one that it was given.
func (f *Func) Phis(b Block) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for v := f.blocks[b].first; f.values[v].op == Phi; {
			next := f.values[v].next
			if !yield(v) {
				return
			}
			v = next
		}
	}
}

// FirstNonPhi returns the first instruction of b that is not a phi.
func (f *Func) FirstNonPhi(b Block) Value {
	v := f.blocks[b].first
	for f.values[v].op == Phi {
		v = f.values[v].next
	}
	return v
}

// NumIncoming returns how many edges phi has a value for.
func (f *Func) NumIncoming(phi Value) int { return f.NumOperands(phi) / 2 }

// Incoming returns the value and the source block of edge i of phi.
func (f *Func) Incoming(phi Value, i int) (Value, Block) {
	return f.Operand(phi, 2*i), f.Target(f.Operand(phi, 2*i+1))
}

// AddIncoming gives phi the value x for one more edge.
func (f *Func) AddIncoming(phi, x Value, from Block) {
	f.AppendOperand(phi, x)
	f.AppendOperand(phi, f.Label(from))
}

// IncomingIndex returns an edge of phi that comes from the block, or -1. It
// searches the phi and the label's uses in step, so the shorter bounds its time.
func (f *Func) IncomingIndex(phi Value, from Block) int {
	label, operands, first := f.Label(from), f.Operands(phi), f.UseAt(phi, 0)
	u := f.FirstUse(label)
	for i := 1; i < len(operands) && u != 0; i, u = i+2, f.NextUse(u) {
		if operands[i] == label {
			return i / 2
		}
		if at := uint32(u - first); at < uint32(len(operands)) {
			return int(at / 2)
		}
	}
	return -1
}

// IncomingFrom returns the value that phi takes from the block, or zero.
func (f *Func) IncomingFrom(phi Value, from Block) Value {
	if i := f.IncomingIndex(phi, from); i >= 0 {
		return f.Operand(phi, 2*i)
	}
	return 0
}

// RemoveIncoming drops edge i of phi; the last edge takes its place.
func (f *Func) RemoveIncoming(phi Value, i int) {
	last := f.NumOperands(phi) - 2
	f.SetOperand(phi, 2*i, f.Operand(phi, last))
	f.SetOperand(phi, 2*i+1, f.Operand(phi, last+1))
	f.TruncateOperands(phi, last)
}

// RemovePhiEdge tells the phis of to that one edge from the block is gone.
func (f *Func) RemovePhiEdge(from, to Block) {
	for phi := range f.Phis(to) {
		f.RemoveIncoming(phi, f.IncomingIndex(phi, from))
	}
}

// MovePhiEdge tells the phis of to that one edge from old now comes from another block.
func (f *Func) MovePhiEdge(old, from, to Block) {
	for phi := range f.Phis(to) {
		f.SetOperand(phi, 2*f.IncomingIndex(phi, old)+1, f.Label(from))
	}
}

// UniqueIncoming returns the one value other than itself that phi takes, or zero.
func (f *Func) UniqueIncoming(phi Value) Value {
	var only Value
	operands := f.Operands(phi)
	for i := 0; i < len(operands); i += 2 {
		if x := operands[i]; x != phi && x != only {
			if only != 0 {
				return 0
			}
			only = x
		}
	}
	return only
}

// UseBlock returns the block in which a use happens. A phi uses its operand at
// the end of the predecessor.
func (f *Func) UseBlock(u Use, user Value) Block {
	if f.values[user].op == Phi {
		return f.Target(f.operands[u+1])
	}
	return f.values[user].block
}
