package llvm

import (
	"math"
	"math/bits"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// parts is an instruction as it is being read. Its operands are on the reader's stack.
type parts struct {
	op    ir.Op
	mode  uint8
	flags ir.Flags
	typ   ir.Type
	aux   uint32
}

func (r *reader) value(t ir.Type) ir.Value {
	if r.c == '%' {
		return r.local(t)
	}
	return r.constant(t)
}

// operand reads a value with its type onto the stack, and returns the type.
func (r *reader) operand() ir.Type {
	t := r.valueType()
	r.push(r.value(t))
	return t
}

func (r *reader) labelOperand() {
	r.expectWord("label")
	r.push(r.value(LabelType))
}

// more reads a comma, unless it leads to the instruction's metadata.
func (r *reader) more() bool {
	if r.c != ',' {
		return false
	}
	next := r.pos + 2
	if c := r.src[next]; r.src[r.pos+1] != ' ' || c <= ' ' || c == ';' || c == '/' {
		next = r.skipBlank(r.pos + 1)
	}
	if r.src[next] == '!' {
		return false
	}
	r.skipByte()
	return true
}

func (r *reader) flags(op ir.Op) ir.Flags {
	var flags ir.Flags
	for r.key.flags != 0 {
		if r.key.flags&^ops[op].flags != 0 || r.word == "nusw" && op != GetElementPtr || r.word == "nsw" && op == GetElementPtr {
			r.fail(ops[op].name + " cannot have the flag " + r.word)
		}
		flags |= r.key.flags
		r.skipWord()
	}
	return flags
}

func (r *reader) predicate(op ir.Op) uint8 {
	if op == ICmp {
		return uint8(r.oneOf(intPredicates[:], "a predicate such as eq or slt"))
	}
	return uint8(r.oneOf(floatPredicates[:], "a predicate such as oeq or ult"))
}

// instruction reads what follows an instruction's name, up to its metadata.
func (r *reader) instruction(at int) ir.Value {
	start := r.pos
	p := parts{op: r.key.op, typ: Void}
	if p.op != 0 {
		r.skipWord()
	} else if r.c == '#' {
		r.debugRecord(&p)
	} else {
		p.op, p.mode = Call, uint8(r.oneOf(tailNames[:], "an instruction"))
		r.expectWord("call")
	}
	if r.key.flags != 0 {
		p.flags = r.flags(p.op)
	}
	switch ops[p.op].form {
	case formAccess:
		r.access(&p)
	case formCall:
		r.call(&p, start)
	case formAlloca:
		r.alloca(&p)
	case formAddress:
		p.aux = uint32(r.typ())
		r.expect(',')
		fallthrough
	case formOperands:
		if p.op != Ret || !r.acceptVoid() {
			for r.operand(); r.more(); {
				r.operand()
			}
			p.typ = r.resultType(p.op, r.operands, at)
		}
	case formCompare:
		p.mode = r.predicate(p.op)
		fallthrough
	case formBinary:
		t := r.operand()
		r.expect(',')
		r.push(r.value(t))
		p.typ = r.resultType(p.op, r.operands, at)
	case formCast:
		if r.operand(); p.op == VAArg {
			r.expect(',')
		} else {
			r.expectWord("to")
		}
		p.typ = r.valueType()
	case formIndexed:
		r.indexed(&p, at)
	case formPhi:
		r.phi(&p)
	case formSwitch:
		r.multiway(p.op)
	case formPad:
		r.exceptional(&p)
	}
	v := r.f.New(p.op, p.typ, r.operands...)
	r.f.Define(v, p.mode, p.flags, p.aux)
	r.operands = r.operands[:0]
	return v
}

// acceptVoid tells "ret void" from "ret void ()* @f".
func (r *reader) acceptVoid() bool {
	return r.word == "void" && r.src[r.skipBlank(r.pos+len("void"))] != '(' && r.acceptWord("void")
}

// resultType gives the type of an operation whose syntax does not say it.
func (r *reader) resultType(op ir.Op, operands []ir.Value, at int) ir.Type {
	f, m := r.f, r.m
	if least, most := arity(op); len(operands) < least || len(operands) > most || op == Br && len(operands) == 2 {
		source.Fail(at, "wrong number of operands for "+ops[op].name)
	}
	first := f.Type(operands[0])
	switch op {
	case Ret, Br, Resume:
		return Void
	case ICmp, FCmp:
		return m.WithScalar(first, I1)
	case Select:
		return f.Type(operands[1])
	case ExtractElement:
		return m.Scalar(first)
	case ShuffleVector:
		return m.WithScalar(f.Type(operands[2]), r.vectorElement(first, at))
	case GetElementPtr:
		for _, index := range operands[1:] {
			if IsVector(f.Type(index)) && IsPointer(first) {
				return m.WithScalar(f.Type(index), first)
			}
		}
	}
	return first
}

func (r *reader) vectorElement(t ir.Type, at int) ir.Type {
	r.requireType(IsVector(t), t, at, "an operand of shufflevector")
	return r.m.Scalar(t)
}

func arity(op ir.Op) (least, most int) {
	switch op {
	case Ret, Resume, FNeg, Freeze:
		return 1, 1
	case Br:
		return 1, 3
	case Select, InsertElement, ShuffleVector:
		return 3, 3
	case GetElementPtr:
		return 1, math.MaxInt
	}
	return 2, 2
}

func (r *reader) alloca(p *parts) {
	if r.acceptWord("inalloca") {
		p.flags |= InAlloca
	}
	if r.acceptWord("swifterror") {
		p.flags |= SwiftError
	}
	p.typ, p.aux = Ptr, uint32(r.valueType())
	r.acceptSmallAlignment(p)
	for r.more() {
		switch {
		case r.acceptWord("align"):
			p.mode = r.alignment()
		case r.word == "addrspace":
			p.typ = PointerType(r.addressSpace())
		case len(r.operands) == 0:
			r.operand()
		default:
			r.expected("'align' or 'addrspace'")
		}
	}
}

// access reads load, store, fence, cmpxchg and atomicrmw.
func (r *reader) access(p *parts) {
	atomic := p.op >= Fence
	if r.key.typ == 0 {
		atomic = atomic || r.acceptWord("atomic")
		if p.op == CmpXchg && r.acceptWord("weak") {
			p.flags |= weak
		}
		if p.op != Fence && r.acceptWord("volatile") {
			p.flags |= Volatile
		}
	}
	var detail atomicDetail
	switch p.op {
	case Load:
		p.typ = r.valueType()
		r.expect(',')
		r.operand()
	case Store:
		r.operandPair()
	case AtomicRMW:
		start := r.pos
		r.oneOf(rmwOperations[:], "an operation such as add or xchg")
		detail.operation = r.since(start)
		p.typ = r.operandPair()
	case CmpXchg:
		r.operand()
		r.expect(',')
		p.typ = r.m.Intern(KindStruct, Composite{Elements: []ir.Type{r.operandPair(), I1}, Length: 2})
	}
	if atomic {
		r.atomicOrdering(p, detail)
	}
	if p.op != Fence && !r.acceptSmallAlignment(p) && r.more() {
		r.expectWord("align")
		p.mode = r.alignment()
	}
}

// acceptSmallAlignment reads the likes of ", align 8" in one step.
func (r *reader) acceptSmallAlignment(p *parts) bool {
	const lead = ", align "
	at := r.pos + len(lead)
	if at > len(r.text) || r.text[r.pos:at] != lead {
		return false
	}
	n := r.src[at] - '0'
	if n > 8 || bits.OnesCount8(n) != 1 || isDigit(r.src[at+1]) {
		return false
	}
	p.mode = uint8(bits.Len8(n))
	r.moveTo(at + 1)
	return true
}

// operandPair reads two operands, and returns the type of the second.
func (r *reader) operandPair() ir.Type {
	r.operand()
	r.expect(',')
	return r.operand()
}

var rmwOperations = [...]string{
	"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "uinc_wrap", "udec_wrap",
	"usub_cond", "usub_sat", "fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum",
}

// atomicDetail is the rare text of an atomic operation. Aux is one past its index.
type atomicDetail struct{ operation, scope ir.Span }

func (r *reader) atomicOrdering(p *parts, detail atomicDetail) {
	if start := r.pos; r.acceptWord("syncscope") {
		r.expect('(')
		r.quoted()
		r.expect(')')
		detail.scope = r.since(start)
	}
	const what = "an ordering such as seq_cst"
	p.flags |= ir.Flags(r.oneOf(orderingNames[:], what))
	if p.op == CmpXchg {
		p.flags |= ir.Flags(r.oneOf(orderingNames[:], what)) << orderingBits
	}
	r.f.atomics = append(r.f.atomics, detail)
	p.aux = uint32(len(r.f.atomics))
}

func (r *reader) indexed(p *parts, at int) {
	t := r.operand()
	if p.typ = t; p.op == InsertValue {
		r.expect(',')
		r.operand()
	}
	first := len(r.operands)
	for r.expect(','); len(r.operands) == first || r.more(); {
		start := r.pos
		index := r.number(math.MaxUint32)
		if !IsAggregate(t) || index >= r.m.Composite(t).Length {
			source.Fail(start, "the type "+r.m.String(t)+" has no element with this index")
		}
		t = r.m.Composite(t).Element(index)
		r.push(r.f.Int(I32, int64(index)))
	}
	if p.op == ExtractValue {
		p.typ = t
	} else if inserted := r.f.Type(r.operands[1]); inserted != t {
		r.failType(at, "the inserted value", inserted, t)
	}
}

func (r *reader) phi(p *parts) {
	start := r.pos
	p.typ = r.valueType()
	r.requireType(KindOf(p.typ) > KindToken, p.typ, start, "a phi")
	for more := r.c == '['; more; more = r.more() {
		r.expect('[')
		r.push(r.value(p.typ))
		r.expect(',')
		r.push(r.value(LabelType))
		r.expect(']')
	}
}

// multiway reads switch and indirectbr.
func (r *reader) multiway(op ir.Op) {
	t := r.operand()
	if r.expect(','); op == IndirectBr {
		r.labelList()
		return
	}
	r.labelOperand()
	for r.expect('['); !r.accept(']'); r.labelOperand() {
		start := r.pos
		if r.push(r.typedConstant()); r.f.Type(r.operands[len(r.operands)-1]) != t {
			r.failType(start, "this case", r.f.Type(r.operands[len(r.operands)-1]), t)
		}
		r.expect(',')
	}
}

func (r *reader) labelList() {
	r.expect('[')
	for more := r.c != ']'; more; more = r.accept(',') {
		r.labelOperand()
	}
	r.expect(']')
}

// exceptional reads the instructions of both kinds of exception handling.
func (r *reader) exceptional(p *parts) {
	switch p.op {
	case LandingPad:
		r.landingPad(p)
		return
	case CatchRet, CleanupRet:
		r.expectWord("from")
	default:
		p.typ = Token
		r.expectWord("within")
	}
	r.push(r.value(Token))
	switch p.op {
	case CatchRet:
		r.expectWord("to")
		r.labelOperand()
	case CatchPad, CleanupPad:
		r.expect('[')
		for more := r.c != ']'; more; more = r.accept(',') {
			if t := r.valueType(); t == MetadataType && r.c == '!' {
				r.push(r.metadataValue())
			} else {
				r.push(r.value(t))
			}
		}
		r.expect(']')
	case CatchSwitch:
		r.labelList()
		fallthrough
	default:
		if r.expectWord("unwind"); r.acceptWord("to") {
			r.expectWord("caller")
		} else {
			p.mode = 1
			r.labelOperand()
		}
	}
}

func (r *reader) landingPad(p *parts) {
	if p.typ = r.valueType(); r.acceptWord("cleanup") {
		p.mode = 1
	}
	for r.word == "catch" || r.word == "filter" {
		start, isFilter := r.pos, r.word == "filter"
		r.skipWord()
		clause := r.typedConstant()
		r.requireType(isFilter == (KindOf(r.f.Type(clause)) == KindArray), r.f.Type(clause), start, "this clause")
		r.push(clause)
	}
}
