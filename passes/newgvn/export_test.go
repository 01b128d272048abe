package newgvn

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// OneMoreRound numbers f, visits everything once more, and returns the first
// value whose class that changes, or zero.
func OneMoreRound(c *pass.Context, f *llvm.Func) (changed ir.Value, settled bool) {
	p := Pass{c: c, f: f}
	p.start()
	defer p.releaseMemory()
	if !p.sweep() {
		return 0, false
	}
	before := slices.Clone(p.values)
	p.memory.Forget()
	p.current = ^uint32(0)
	for _, v := range p.order[1:] {
		p.touch(v)
	}
	settled = p.sweep()
	for _, v := range p.order[1:] {
		if p.values[v].class != before[v].class || p.values[v].redundant != before[v].redundant {
			return v, settled
		}
	}
	return 0, settled
}
