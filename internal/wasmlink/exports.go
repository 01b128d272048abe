package wasmlink

import "slices"

func (m *module) isExported(f *function) bool {
	return slices.ContainsFunc(m.exports, func(e export) bool { return e.kind == kindFunction && m.functions[e.index] == f })
}

var getGlobalStack = with(opGlobalGet, globalStack)

// rewriteStart makes the export that starts the runtime set the stack pointer and run the function that replaces it.
func (m *module) rewriteStart(stackTop int64) {
	start := slices.Index(m.functions, m.find("runtime.rt0_go"))
	m.find("_rt0_wasm_wasip1_lib").code = slices.Concat(
		[]instruction{with(opI32Const, stackTop), with(opGlobalSet, globalStack), getGlobalStack, with(opCall, start)},
		trapIf, []instruction{do(opEnd)})
}

// rewriteExport changes the call in a go:wasmexport wrapper. Only wrappers keep the stack pointer in a global.
// A call before the start traps, as does a panic that nothing recovers.
func (m *module) rewriteExport(f *function) []instruction {
	var c cursor
	c, _ = decode(f.body)
	code := append(slices.Clone(c.expect(getGlobalStack, do(opI32Eqz))), trapIf...)
	c.expect(do(opIf), some(opCall), do(opEnd))
	for c.accept(getGlobalStack, with(opI32Const, 8), do(opI32Sub), with(opGlobalSet, globalStack),
		getGlobalStack, some(opI64Const), do(opI64Store), do(opI32Const)) == nil {
		code = append(code, c.next())
	}
	call := c.expect(some(opCall), do(opIf), some(opI64Const), with(opI64Const, 16), do(opI64ShrU), do(opWrap), some(opCall), do(opEnd))[0]
	return slices.Concat(code, []instruction{getGlobalStack, call}, trapIf, c)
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
