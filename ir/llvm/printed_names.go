package llvm

import "github.com/optlet/optlet/ir"

// PrintedNames returns a function that spells a value as Print would now, with
// unnamed values renumbered. It is stale after any edit.
func (f *Func) PrintedNames() func(ir.Value) string {
	p := &printer{f: f}
	p.assignNumbers()
	return func(v ir.Value) string {
		p.out = p.out[:0]
		p.value(v)
		return string(p.out)
	}
}
