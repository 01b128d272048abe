package analysis

import "github.com/optlet/optlet/ir"

// DeadEnds holds the blocks from which no path leads out of the function.
type DeadEnds struct {
	Is   []bool // for each block
	work []ir.Block
}

// Compute searches backward from the terminators that leave f, whose graph is g.
func (d *DeadEnds) Compute(f *ir.Func, g *CFG, leaves func(ir.Op) bool) {
	d.Is, d.work = ir.Zeroed(d.Is, f.NumBlocks()), d.work[:0]
	for b := range f.Blocks() {
		if d.Is[b] = len(g.Succs(b)) > 0 || !leaves(f.Op(f.Terminator(b))); !d.Is[b] {
			d.work = append(d.work, b)
		}
	}
	for i := 0; i < len(d.work); i++ {
		for _, pred := range g.Preds(d.work[i]) {
			if d.Is[pred] {
				d.Is[pred], d.work = false, append(d.work, pred)
			}
		}
	}
}
