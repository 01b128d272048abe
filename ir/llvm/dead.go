package llvm

import "github.com/optlet/optlet/ir"

// Needs finds dead code by marking and sweeping: an instruction is needed if it is
// marked, or if a needed one uses it. It keeps its buffers between functions.
type Needs struct {
	f      *Func
	needed []bool
	work   []ir.Value
}

// Reset starts on a function, of which nothing is needed.
func (n *Needs) Reset(f *Func) {
	n.f, n.needed, n.work = f, ir.Zeroed(n.needed, f.NumValues()), n.work[:0]
}

// Has reports whether v is known to be needed.
func (n *Needs) Has(v ir.Value) bool { return n.needed[v] }

// Mark says that the instruction v is needed.
func (n *Needs) Mark(v ir.Value) {
	if !n.needed[v] {
		n.needed[v], n.work = true, append(n.work, v)
	}
}

// Next marks the operands of a newly needed instruction and returns it, or zero if none is left.
func (n *Needs) Next() ir.Value {
	if len(n.work) == 0 {
		return 0
	}
	v := n.work[len(n.work)-1]
	n.work = n.work[:len(n.work)-1]
	for _, x := range n.f.Operands(v) {
		if !n.needed[x] && n.f.BlockOf(x) != 0 {
			n.Mark(x)
		}
	}
	return v
}

// Sweep erases what is not needed of a block, apart from its terminator and its debug
// records, and returns how much. Unless it is nil, erasing is told of each instruction first.
func (n *Needs) Sweep(b ir.Block, erasing func(ir.Value)) (removed int) {
	f := n.f
	for next := f.Prev(f.Terminator(b)); next != 0; {
		v := next
		if next = f.Prev(v); n.needed[v] || f.Op(v) == Debug {
			continue
		}
		if removed++; erasing != nil {
			erasing(v)
		}
		f.Discard(v)
	}
	return removed
}

// RemoveDead erases the instructions of f that nothing with an effect depends on,
// cycles of phis included, and returns how many. The blocks must be all that are reachable.
func (n *Needs) RemoveDead(f *Func, blocks []ir.Block) (removed int) {
	n.Reset(f)
	for _, b := range blocks {
		for v := f.First(b); v != 0; v = f.Next(v) {
			if f.Op(v) != Debug && !f.IsRemovable(v) {
				n.Mark(v)
			}
		}
	}
	for len(n.work) > 0 {
		n.Next()
	}
	for i := len(blocks) - 1; i >= 0; i-- {
		removed += n.Sweep(blocks[i], nil)
	}
	return removed
}

// DiscardOrphans discards those of some values that are unused and removable, and then the
// operands that this leaves so. Unless it is nil, erasing is told of each first. It returns the list, emptied.
func (f *Func) DiscardOrphans(orphans []ir.Value, erasing func(ir.Value)) []ir.Value {
	for len(orphans) > 0 {
		v := orphans[len(orphans)-1]
		if orphans = orphans[:len(orphans)-1]; f.BlockOf(v) == 0 || f.HasRealUses(v) || !f.IsRemovable(v) {
			continue
		}
		if orphans = append(orphans, f.Operands(v)...); erasing != nil {
			erasing(v)
		}
		f.Discard(v)
	}
	return orphans
}
