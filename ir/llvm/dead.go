package llvm

import "github.com/optlet/optlet/ir"

// Needs finds dead code by marking and sweeping: an instruction is needed if it is
// marked, or if a needed one uses it. It keeps its buffers between functions.
type Needs struct {
	f        *Func
	states   []uint8
	work     []ir.Value
	doubtful []ir.Block
}

const (
	passedOver = iota + 1 // by RemoveDead, which had not met a user yet
	needed
)

// Reset starts on a function, of which nothing is needed.
func (n *Needs) Reset(f *Func) {
	n.f, n.states, n.work = f, ir.Zeroed(n.states, f.NumValues()), n.work[:0]
}

// Has reports whether v is known to be needed.
func (n *Needs) Has(v ir.Value) bool { return n.states[v] == needed }

// Mark says that the instruction v is needed.
func (n *Needs) Mark(v ir.Value) {
	if !n.Has(v) {
		n.states[v], n.work = needed, append(n.work, v)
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
		if n.f.BlockOf(x) != 0 {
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
		if next = f.Prev(v); n.Has(v) || f.Op(v) == Debug {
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
	// Going backwards meets nearly all users before what they use.
	states, doubtful := n.states, n.doubtful[:0]
	for i := len(blocks) - 1; i >= 0; i-- {
		certain := true
		for v := f.Terminator(blocks[i]); v != 0; v = f.Prev(v) {
			if f.Op(v) == Debug {
				continue
			}
			if states[v] != needed && f.IsRemovable(v) {
				states[v], certain = passedOver, false
				continue
			}
			states[v] = needed
			for _, x := range f.Operands(v) {
				if states[x] == passedOver {
					n.work = append(n.work, x)
				}
				states[x] = needed
			}
		}
		if !certain {
			doubtful = append(doubtful, blocks[i])
		}
	}
	for len(n.work) > 0 {
		n.Next()
	}
	for _, b := range doubtful {
		removed += n.Sweep(b, nil)
	}
	n.doubtful = doubtful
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
