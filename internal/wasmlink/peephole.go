package wasmlink

import "slices"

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
	case in.op == opI64Eqz && code[n-1].op == opExtendU:
		return push(code[:n-1], do(opI32Eqz))
	case in.op.accessesMemory():
		return append(foldOffset(code, &in), in)
	case in.op == opLocalGet && code[n-1] == with(opLocalSet, in.operand):
		return append(code[:n-1], with(opLocalTee, in.operand))
	case in.op == opI32Eqz && opposites[code[n-1].op] != 0:
		return negate(code)
	}
	return append(code, in)
}

// foldOffset moves a constant that is added to the stack pointer into the access that uses the sum.
func foldOffset(code []instruction, access *instruction) []instruction {
	end := len(code)
	if access.op.stores() {
		end = operandStart(code)
	}
	if !ends(code[:end], getStack, some(opI32Const), do(opI32Add)) || code[end-2].operand < 0 {
		return code
	}
	access.operand += code[end-2].operand
	return slices.Delete(code, end-2, end)
}

// operandStart returns where the code for the topmost operand starts, or zero if that is not plain.
func operandStart(code []instruction) int {
	for i, wanted := len(code)-1, 1; i >= 0; i-- {
		switch op := code[i].op; {
		case op == opLocalGet, op == opGlobalGet, op == opI32Const, op == opI64Const:
			if wanted--; wanted == 0 {
				return i
			}
		case op >= opI64Eq && op <= opI64GeU, op >= opI64Add && op <= opI64ShrU:
			wanted++
		case op >= opI32Load && op < opI32Store, op == opWrap, op == opExtendU, op == opI64Eqz:
		default:
			return 0
		}
	}
	return 0
}
