package llvm

import "github.com/optlet/optlet/ir"

// continuation starts the further lines of an invoke or a landingpad.
const continuation = "\n          "

// instruction prints v up to its metadata.
func (p *printer) instruction(v ir.Value) {
	f := p.f
	op, operands := f.Op(v), f.Operands(v)
	if p.out = append(p.out, ' ', ' '); f.Type(v) != Void {
		p.value(v)
		p.out = append(p.out, ' ', '=', ' ')
	}
	if op == Debug {
		p.debug(f.DebugOf(v), operands)
		return
	}
	if op == Call && f.Mode(v) != 0 {
		p.text(tailNames[f.Mode(v)])
		p.char(' ')
	}
	if p.opcode(v); op != Unreachable {
		p.char(' ')
	}
	switch ops[op].form {
	case formAccess:
		p.access(v, operands)
	case formCall:
		p.call(v, operands)
	case formAlloca:
		p.alloca(v, operands)
	case formAddress:
		p.typ(ir.Type(f.Aux(v)))
		p.separate(1)
		p.operands(operands)
	case formOperands:
		if p.operands(operands); len(operands) == 0 {
			p.text("void")
		}
	case formCompare:
		p.text(predicateName(op, Predicate(f.Mode(v))))
		p.char(' ')
		fallthrough
	case formBinary:
		p.operand(operands[0])
		p.separate(1)
		p.value(operands[1])
	case formCast:
		if p.operand(operands[0]); op == VAArg {
			p.separate(1)
		} else {
			p.text(" to ")
		}
		p.typ(f.Type(v))
	case formIndexed:
		p.indexed(op, operands)
	case formPhi:
		p.phi(f.Type(v), operands)
	case formSwitch:
		p.multiway(op, operands)
	case formPad:
		p.exceptional(v, operands)
	}
}

// predicateName returns the keyword for the predicate of an icmp or an fcmp.
func predicateName(op ir.Op, predicate Predicate) string {
	if op == ICmp {
		return intPredicates[predicate]
	}
	return floatPredicates[predicate]
}

// opcode prints the mnemonic and the flags of v.
func (p *printer) opcode(v ir.Value) {
	op := p.f.Op(v)
	p.text(ops[op].name)
	flags := p.f.Flags(v) & ops[op].flags
	for i := 0; flags != 0; i++ {
		if row := &flagNames[i]; flags&row.flags == row.flags && (row.name != "nusw" || op == GetElementPtr) {
			p.char(' ')
			p.text(row.name)
			flags &^= row.flags
		}
	}
}

func (p *printer) keywordIf(present bool, keyword string) {
	if present {
		p.text(keyword)
	}
}

func (p *printer) alignment(v ir.Value) {
	if p.f.Mode(v) != 0 {
		p.text(", align ")
		p.uint(p.f.Alignment(v))
	}
}

func (p *printer) alloca(v ir.Value, count []ir.Value) {
	f := p.f
	p.keywordIf(f.Has(v, InAlloca), "inalloca ")
	p.keywordIf(f.Has(v, SwiftError), "swifterror ")
	p.typ(f.AccessType(v))
	p.separate(len(count))
	p.operands(count)
	if p.alignment(v); f.Type(v) != Ptr {
		p.text(", addrspace(")
		p.uint(uint64(AddressSpace(f.Type(v))))
		p.char(')')
	}
}

func (p *printer) access(v ir.Value, operands []ir.Value) {
	f := p.f
	op, ordering := f.Op(v), f.Ordering(v)
	var detail atomicDetail
	if ordering != NotAtomic {
		detail = f.atomics[f.Aux(v)-1]
		p.keywordIf(op <= Store, "atomic ")
		p.keywordIf(f.Has(v, weak), "weak ")
	}
	p.keywordIf(f.Has(v, Volatile), "volatile ")
	switch op {
	case Load:
		p.typ(f.Type(v))
		p.separate(1)
	case AtomicRMW:
		p.span(detail.operation)
		p.char(' ')
	case Fence:
		p.out = p.out[:len(p.out)-1]
	}
	if p.operands(operands); ordering != NotAtomic {
		p.word(detail.scope)
		p.char(' ')
		if p.text(orderingNames[ordering]); op == CmpXchg {
			p.char(' ')
			p.text(orderingNames[f.Flags(v)>>orderingBits&orderingMask])
		}
	}
	p.alignment(v)
}

func (p *printer) indexed(op ir.Op, operands []ir.Value) {
	values := 1
	if op == InsertValue {
		values = 2
	}
	p.operands(operands[:values])
	for _, index := range operands[values:] {
		p.separate(1)
		p.uint(uint64(uint32(p.f.Bits(index))))
	}
}

func (p *printer) phi(t ir.Type, operands []ir.Value) {
	p.typ(t)
	p.char(' ')
	for i := 0; i < len(operands); i += 2 {
		p.separate(i)
		p.text("[ ")
		p.value(operands[i])
		p.separate(1)
		p.value(operands[i+1])
		p.text(" ]")
	}
}

func (p *printer) multiway(op ir.Op, operands []ir.Value) {
	if op == IndirectBr {
		p.operand(operands[0])
		p.enclose(", [", operands[1:], "]")
		return
	}
	p.enclose("", operands[:2], " [")
	for i := 2; i < len(operands); i += 2 {
		p.enclose("\n    ", operands[i:i+2], "")
	}
	p.text("\n  ]")
}

func (p *printer) argument(v ir.Value, attrs *Attrs) {
	p.keywordIf(attrs.Has(wrapsMetadata), "metadata ")
	p.typ(p.f.Type(v))
	p.word(attrs.Text)
	p.char(' ')
	p.value(v)
}

func (p *printer) call(v ir.Value, operands []ir.Value) {
	f := p.f
	info := f.info(v)
	if p.span(info.Result.Text); !info.Result.Text.Empty() {
		p.char(' ')
	}
	if info.Signature != 0 {
		p.typ(info.Signature)
	} else {
		p.typ(f.Type(v))
	}
	p.char(' ')
	p.value(operands[0])
	p.char('(')
	attrs := f.SiteArgAttrs(v)
	for i := range attrs {
		p.separate(i)
		p.argument(operands[1+i], &attrs[i])
	}
	if info.forwardsVarargs {
		p.separate(len(attrs))
		p.text("...")
	}
	p.char(')')
	p.word(info.Attrs.Text)
	rest := operands[1+len(attrs):]
	for i, bundle := range f.Bundles(v) {
		p.keywordIf(i == 0, " [ ")
		p.separate(i)
		p.span(bundle.Tag)
		p.enclose("(", rest[:bundle.NumOperands], ")")
		rest = rest[bundle.NumOperands:]
	}
	p.keywordIf(info.numBundles > 0, " ]")
	switch f.Op(v) {
	case Invoke:
		p.enclose(continuation+"to ", rest[:1], " unwind ")
		p.operand(rest[1])
	case CallBr:
		p.enclose(continuation+"to ", rest[:1], "")
		p.enclose(" [", rest[1:], "]")
	}
}

func (p *printer) exceptional(v ir.Value, operands []ir.Value) {
	f, op := p.f, p.f.Op(v)
	switch op {
	case LandingPad:
		p.typ(f.Type(v))
		p.keywordIf(f.Mode(v) != 0, continuation+"cleanup")
		for i, clause := range operands {
			if KindOf(f.Type(clause)) == KindArray {
				p.enclose(continuation+"filter ", operands[i:i+1], "")
			} else {
				p.enclose(continuation+"catch ", operands[i:i+1], "")
			}
		}
		return
	case CatchRet, CleanupRet:
		p.text("from ")
	default:
		p.text("within ")
	}
	p.value(operands[0])
	unwind := len(operands) - int(f.Mode(v))
	switch op {
	case CatchRet:
		p.enclose(" to ", operands[1:], "")
	case CatchPad, CleanupPad:
		p.enclose(" [", operands[1:], "]")
	case CatchSwitch:
		p.enclose(" [", operands[1:unwind], "]")
		fallthrough
	default:
		p.enclose(" unwind ", operands[unwind:], "")
		p.keywordIf(unwind == len(operands), "to caller")
	}
}

func (p *printer) debug(info *DebugInfo, operands []ir.Value) {
	prefix := ""
	if info.call.Empty() {
		p.text("  #dbg_")
		p.text(debugRecordNames[info.Kind])
	} else {
		p.span(info.call)
		prefix = "metadata "
	}
	p.char('(')
	p.text(prefix)
	next := func(s ir.Span) {
		p.separate(1)
		p.text(prefix)
		p.span(s)
	}
	values := operands
	if info.Kind == DebugAssign {
		values = operands[:len(operands)-1]
	}
	if info.Kind == DebugLabel {
		p.span(info.Variable)
	} else {
		p.keywordIf(info.List, "!DIArgList(")
		p.metadataValues(values)
		p.keywordIf(info.List, ")")
		if !info.offset.Empty() {
			p.separate(1)
			p.span(info.offset)
		}
		next(info.Variable)
		if !info.Expression.Empty() {
			next(info.Expression)
		}
	}
	if info.Kind == DebugAssign {
		next(info.AssignID)
		next(ir.Span{})
		p.metadataValues(operands[len(values):])
		next(info.AddressExpression)
	}
	if info.call.Empty() {
		next(info.Location)
	}
	p.char(')')
	p.word(info.callAttrs)
}

func (p *printer) metadataValues(values []ir.Value) {
	for i, v := range values {
		if p.separate(i); p.f.Op(v) == Metadata {
			p.value(v)
		} else {
			p.operand(v)
		}
	}
}
