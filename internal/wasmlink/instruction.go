package wasmlink

import "encoding/binary"

// An opcode is an instruction's first byte, and its second if the first is a prefix.
type opcode uint16

const (
	opUnreachable  opcode = 0x00
	opNop          opcode = 0x01
	opBlock        opcode = 0x02
	opLoop         opcode = 0x03
	opIf           opcode = 0x04
	opElse         opcode = 0x05
	opEnd          opcode = 0x0b
	opBr           opcode = 0x0c
	opBrIf         opcode = 0x0d
	opBrTable      opcode = 0x0e
	opReturn       opcode = 0x0f
	opCall         opcode = 0x10
	opCallIndirect opcode = 0x11
	opDrop         opcode = 0x1a
	opSelect       opcode = 0x1b
	opLocalGet     opcode = 0x20
	opLocalSet     opcode = 0x21
	opLocalTee     opcode = 0x22
	opGlobalGet    opcode = 0x23
	opGlobalSet    opcode = 0x24
	opI32Load      opcode = 0x28
	opI64Load      opcode = 0x29
	opI64Load8S    opcode = 0x30
	opI32Store     opcode = 0x36
	opI64Store     opcode = 0x37
	opI64Store32   opcode = 0x3e
	opMemorySize   opcode = 0x3f
	opMemoryGrow   opcode = 0x40
	opI32Const     opcode = 0x41
	opI64Const     opcode = 0x42
	opF32Const     opcode = 0x43
	opF64Const     opcode = 0x44
	opI32Eqz       opcode = 0x45
	opI32Eq        opcode = 0x46
	opI32Ne        opcode = 0x47
	opI32LeS       opcode = 0x4c
	opI32LeU       opcode = 0x4d
	opI64Eqz       opcode = 0x50
	opI64Eq        opcode = 0x51
	opI64Ne        opcode = 0x52
	opI64LtS       opcode = 0x53
	opI64LtU       opcode = 0x54
	opI64GtS       opcode = 0x55
	opI64GtU       opcode = 0x56
	opI64LeS       opcode = 0x57
	opI64LeU       opcode = 0x58
	opI64GeS       opcode = 0x59
	opI64GeU       opcode = 0x5a
	opI32Add       opcode = 0x6a
	opI32Sub       opcode = 0x6b
	opI64Add       opcode = 0x7c
	opI64ShrU      opcode = 0x88
	opWrap         opcode = 0xa7
	opExtendU      opcode = 0xad
	opLastPlain    opcode = 0xc4
	opPrefix       opcode = 0xfc
	opLastTruncate opcode = 0xfc07
	opMemoryCopy   opcode = 0xfc0a
	opMemoryFill   opcode = 0xfc0b
)

const (
	typeI32  = 0x7f
	typeI64  = 0x7e
	typeNone = 0x40
)

// An instruction has at most one operand that matters: an index, a depth, an offset in
// memory, a constant's bits, or a block's type less typeNone. Alignment is only a hint, and is dropped.
type instruction struct {
	op      opcode
	operand int64
}

func do(op opcode) instruction { return instruction{op: op} }

func with[T int | int64](op opcode, operand T) instruction { return instruction{op, int64(operand)} }

func (op opcode) accessesMemory() bool { return op >= opI32Load && op <= opI64Store32 }

func (op opcode) stores() bool { return op >= opI32Store && op <= opI64Store32 }

// loadSize is how many bytes a load of an i64 reads, and zero for any other opcode.
func (op opcode) loadSize() int64 {
	switch {
	case op == opI64Load:
		return 8
	case op >= opI64Load8S && op < opI32Store:
		return 1 << ((op - opI64Load8S) / 2)
	}
	return 0
}

func (op opcode) opens() bool { return op >= opBlock && op <= opIf }

func (op opcode) hasIndex() bool {
	return op == opBr || op == opBrIf || op == opCall || op >= opLocalGet && op <= opGlobalSet
}

// zeros is how many zero bytes follow the opcode, to name the only memory, table or type.
func (op opcode) zeros() int {
	switch op {
	case opMemorySize, opMemoryGrow, opMemoryFill:
		return 1
	case opCallIndirect, opMemoryCopy:
		return 2
	}
	return 0
}

// decode returns a body's instructions, and the targets of its br_table. Go emits at most one.
func decode(r reader) (code []instruction, targets []int) {
	for len(r) > 0 {
		in := do(opcode(r.byte()))
		if in.op == opPrefix {
			in.op = in.op<<8 | opcode(r.byte())
		}
		switch op := in.op; {
		case op.opens():
			in.operand = int64(r.byte() - typeNone)
		case op.hasIndex():
			in.operand = int64(r.unsigned())
		case op.accessesMemory():
			r.unsigned()
			in.operand = int64(r.unsigned())
		case op == opI32Const || op == opI64Const:
			in.operand = r.signed()
		case op == opF32Const:
			in.operand = int64(binary.LittleEndian.Uint32(r.take(4)))
		case op == opF64Const:
			in.operand = int64(binary.LittleEndian.Uint64(r.take(8)))
		case op == opBrTable && targets == nil:
			for range r.unsigned() + 1 {
				targets = append(targets, r.unsigned())
			}
		case op.zeros() > 0:
			r.take(op.zeros())
		case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect:
		case op >= opI32Eqz && op <= opLastPlain, op >= opPrefix<<8 && op <= opLastTruncate:
		default:
			refuse("unknown opcode %#x", op)
		}
		code = append(code, in)
	}
	return code, targets
}

func encode(out []byte, code ...instruction) []byte {
	for _, in := range code {
		if in.op > 0xff {
			out = append(out, byte(opPrefix))
		}
		out = append(out, byte(in.op))
		switch op := in.op; {
		case op.opens():
			out = append(out, typeNone+byte(in.operand))
		case op.hasIndex():
			out = appendUnsigned(out, int(in.operand))
		case op.accessesMemory():
			out = appendUnsigned(append(out, 0), int(in.operand))
		case op == opI32Const || op == opI64Const:
			out = appendSigned(out, in.operand)
		case op == opF32Const:
			out = binary.LittleEndian.AppendUint32(out, uint32(in.operand))
		case op == opF64Const:
			out = binary.LittleEndian.AppendUint64(out, uint64(in.operand))
		default:
			out = append(out, make([]byte, op.zeros())...)
		}
	}
	return out
}

// wild, as the operand in a pattern, matches any.
const wild = -0x7fed_cba9_8765_4321

// A cursor is the instructions that are left to match.
type cursor []instruction

// accept passes over a pattern if it comes next, and returns what it matched. Otherwise it returns nil.
func (c *cursor) accept(pattern ...instruction) []instruction {
	if len(*c) < len(pattern) {
		return nil
	}
	for i, want := range pattern {
		if got := (*c)[i]; got.op != want.op || got.operand != want.operand && want.operand != wild {
			return nil
		}
	}
	matched := (*c)[:len(pattern)]
	*c = (*c)[len(pattern):]
	return matched
}

func (c *cursor) expect(pattern ...instruction) []instruction {
	matched := c.accept(pattern...)
	if matched == nil {
		refuse("expected the instructions %x, found %x", pattern, (*c)[:min(len(*c), len(pattern))])
	}
	return matched
}

func (c *cursor) next() instruction {
	if len(*c) == 0 {
		refuse("the code is cut short")
	}
	in := (*c)[0]
	*c = (*c)[1:]
	return in
}

func some(op opcode) instruction { return instruction{op, wild} }
