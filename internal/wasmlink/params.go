package wasmlink

import "slices"

// cacheParameters loads each parameter that never changes into a local, once. Go
// reads it from the stack at every use, and an engine cannot tell that it is the same.
// It stays on the stack too, for the collector.
func (f *function) cacheParameters() (loads []instruction) {
	g := f.graph
	limit, uses := g.firstChangingParameter(), map[instruction]int{}
	each := func(visit func(b *block, at int, load instruction)) {
		for _, b := range g.blocks {
			for at := len(b.code) - 1; at > 0; at-- {
				in := b.code[at]
				if size := in.op.loadSize(); size > 0 && b.code[at-1] == getStack && in.operand >= g.frame && in.operand+size <= limit {
					visit(b, at, in)
				}
			}
		}
	}
	each(func(_ *block, _ int, load instruction) { uses[load]++ })
	locals := map[instruction]int{}
	each(func(b *block, at int, load instruction) {
		if uses[load] == 1 {
			return
		}
		if locals[load] == 0 {
			f.locals = append(f.locals, typeI64)
			locals[load] = len(f.locals) // the parameter is local 0
			loads = append(loads, getStack, load, with(opLocalSet, locals[load]))
		}
		b.code = slices.Replace(b.code, at-1, at+1, with(opLocalGet, locals[load]))
	})
	return loads
}

// firstChangingParameter returns the offset of the first parameter or result that
// may be written. If the address of any is taken, all may be.
func (g *graph) firstChangingParameter() int64 {
	first := int64(1 << 32)
	for _, b := range g.blocks {
		for at, in := range b.code {
			before := b.code[:at]
			switch {
			case in.operand < g.frame:
			case in.op.stores():
				if start := operandStart(before); start == 0 || before[start-1] == getStack {
					first = min(first, in.operand)
				}
			case in.op == opI32Const && ends(before, getStack) && at+1 < len(b.code) && b.code[at+1].op == opI32Add,
				in.op == opI64Const && ends(before, getStack, do(opExtendU)):
				return g.frame
			}
		}
	}
	return first
}
