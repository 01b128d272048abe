package llvm

import "github.com/optlet/optlet/ir"

// RemoveDead erases the instructions of some blocks that nothing in them with an
// effect depends on, cycles of phis included, and returns how many. The blocks
// must be all that are reachable. Scratch is a buffer to reuse.
func (f *Func) RemoveDead(blocks []ir.Block, scratch *[]ir.Value) (removed int) {
	// The buffer is first a mark for each value, and then the stack.
	size := f.NumValues()
	work := ir.Zeroed(*scratch, size)
	for _, b := range blocks {
		for v := f.First(b); v != 0; v = f.Next(v) {
			if f.Op(v) != Debug && !f.IsRemovable(v) {
				work[v] = v
				work = append(work, v)
			}
		}
	}
	for len(work) > size {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		for _, x := range f.Operands(v) {
			if work[x] == 0 && f.BlockOf(x) != 0 {
				work[x] = x
				work = append(work, x)
			}
		}
	}
	for i := len(blocks) - 1; i >= 0; i-- {
		for v := f.Terminator(blocks[i]); v != 0; {
			prev := f.Prev(v)
			if work[v] == 0 && f.Op(v) != Debug {
				f.Discard(v)
				removed++
			}
			v = prev
		}
	}
	*scratch = work
	return removed
}
