package wasmlink

var opposites = map[opcode]opcode{
	opI64Eq: opI64Ne, opI64LtS: opI64GeS, opI64LtU: opI64GeU, opI64GtS: opI64LeS, opI64GtU: opI64LeU,
	opI64Ne: opI64Eq, opI64GeS: opI64LtS, opI64GeU: opI64LtU, opI64LeS: opI64GtS, opI64LeU: opI64GtU,
}

// negate reverses the condition that some code leaves for a branch.
func negate(code []instruction) []instruction {
	last := len(code) - 1
	if opposite, ok := opposites[code[last].op]; ok {
		return append(code[:last], do(opposite))
	}
	if code[last].op == opI32Eqz {
		return code[:last]
	}
	return append(code, do(opI32Eqz))
}

// polish rewrites short runs of a block's instructions.
func polish(code []instruction) (out []instruction) {
	for _, in := range code {
		out = push(out, in)
	}
	return out
}

// ends reports whether code ends with a pattern.
func ends(code []instruction, pattern ...instruction) bool {
	tail := cursor(code[max(0, len(code)-len(pattern)):])
	return tail.accept(pattern...) != nil
}

// push appends an instruction, and merges it with those before it where it can.
func push(code []instruction, in instruction) []instruction {
	n := len(code)
	switch {
	case n == 0:
	case in.op == opWrap && code[n-1].op == opExtendU:
		return code[:n-1]
	case in.op == opWrap && code[n-1].op == opI64Const:
		return append(code[:n-1], with(opI32Const, int64(int32(code[n-1].operand))))
	case in.op == opWrap && ends(code, do(opExtendU), some(opI64Const), do(opI64Add)):
		return append(code[:n-3], with(opI32Const, int64(int32(code[n-2].operand))), do(opI32Add))
	case in.op == opLocalGet && code[n-1] == with(opLocalSet, in.operand):
		return append(code[:n-1], with(opLocalTee, in.operand))
	case in.op == opI32Eqz && opposites[code[n-1].op] != 0:
		return negate(code)
	}
	return append(code, in)
}
