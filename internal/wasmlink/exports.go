package wasmlink

import "slices"

func (m *module) isExported(f *function) bool {
	return slices.ContainsFunc(m.exports, func(e export) bool { return e.kind == kindFunction && m.functions[e.index] == f })
}

// Only the exports use the global that was Go's stack pointer. It is zero before the
// start, and the top of the stack between calls. It is lower during a call, and a trap leaves it so.
var getGlobalStack, setGlobalStack = with(opGlobalGet, globalStack), with(opGlobalSet, globalStack)

func requireStack(address int64) []instruction {
	return append([]instruction{getGlobalStack, with(opI32Const, address), do(opI32Ne)}, trapIf...)
}

// enter makes a call from an export, which traps if a panic comes out of it.
func enter(call instruction) []instruction {
	move := func(op opcode) []instruction {
		return []instruction{getGlobalStack, with(opI32Const, 8), do(op), setGlobalStack}
	}
	return slices.Concat([]instruction{getGlobalStack}, move(opI32Sub), []instruction{call}, trapIf, move(opI32Add))
}

// rewriteStart makes the export that starts the runtime run the function that replaces it. A second start traps.
func (m *module) rewriteStart() {
	start := slices.Index(m.functions, m.find("runtime.rt0_go"))
	m.find("_rt0_wasm_wasip1_lib").code = slices.Concat(
		requireStack(0), []instruction{with(opI32Const, m.stackTop), setGlobalStack}, enter(with(opCall, start)), []instruction{do(opEnd)})
}

// rewriteExport changes the call in a go:wasmexport wrapper. It traps before the start,
// during another call and after a trap, when the stack and the heap are in no state to be used.
func (m *module) rewriteExport(f *function) []instruction {
	var c cursor
	c, _ = decode(f.body)
	code := requireStack(m.stackTop)
	c.expect(getGlobalStack, do(opI32Eqz), do(opIf), some(opCall), do(opEnd))
	for c.accept(getGlobalStack, with(opI32Const, 8), do(opI32Sub), setGlobalStack,
		getGlobalStack, some(opI64Const), do(opI64Store), do(opI32Const)) == nil {
		code = append(code, c.next())
	}
	call := c.expect(some(opCall), do(opIf), some(opI64Const), with(opI64Const, 16), do(opI64ShrU), do(opWrap), some(opCall), do(opEnd))[0]
	return slices.Concat(code, enter(call), c)
}

// copyRoutine returns the code of a routine in assembly that takes its arguments as WebAssembly does, such as memcmp.
func (m *module) copyRoutine(f *function) []instruction {
	code, _ := decode(f.body)
	for _, in := range code {
		if in.op == opGlobalGet || in.op == opGlobalSet || in.op == opBrTable || in.op == opCallIndirect ||
			in.op == opCall && m.callee(in).isCompiled() {
			refuse("it is assembly that works with Go's runtime")
		}
	}
	return code
}
