package wasmlink

import "slices"

// The runtime's functions whose replacements take part in unwinding.
const (
	// A call of the first always unwinds.
	replacedPanic = "runtime.gopanic"
	// Unwinding stops at the indirect call in the second, which runs a deferred function.
	replacedDeferReturn = "runtime.deferreturn"
)

// mayPanic reports whether a call may return 1.
func (m *module) mayPanic(call instruction) bool {
	if call.op == opCallIndirect || m.functions[call.operand].name == replacedPanic {
		return true
	}
	g := m.callee(call).graph
	return g != nil && g.mayPanic
}

// findPanics marks each function from which calls lead to a panic, or to a callee that is not known.
func (m *module) findPanics(graphs []*graph) {
	unwinds := func(in instruction) bool { return (in.op == opCall || in.op == opCallIndirect) && m.mayPanic(in) }
	for changed := true; changed; {
		changed = false
		for _, g := range graphs {
			if !g.mayPanic && slices.ContainsFunc(g.blocks, func(b *block) bool { return slices.ContainsFunc(b.code, unwinds) }) {
				g.mayPanic, changed = true, true
			}
		}
	}
}

// routePanics gives each call that may panic an edge to the deferred calls or, without any, out of the function.
func (m *module) routePanics(f *function) {
	g := f.graph
	out := g.add(with(opI32Const, 1), do(opReturn))
	for _, b := range g.blocks {
		if !b.unwinds {
			continue
		}
		call := b.code[len(b.code)-1]
		name, unwind := "", out
		if call.op == opCall {
			name = m.functions[call.operand].name
		}
		if g.landing != nil && name != replacedDeferReturn {
			unwind = g.landing
		}
		switch {
		case name == replacedPanic:
			b.code, b.next = append(b.code, do(opDrop)), unwind
		case !m.mayPanic(call), call.op == opCallIndirect && f == m.named[replacedDeferReturn].actual():
			b.code = append(b.code, do(opDrop))
		default:
			b.taken = unwind
		}
	}
}
