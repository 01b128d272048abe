package llvm

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// call reads call, invoke and callbr. Start is where the instruction's first word stands.
func (r *reader) call(p *parts, start int) {
	f := r.f
	list := attributeList{space: r.m.ProgramSpace}
	r.attributes(&list, beforeMore)
	info := CallInfo{Result: list.Attrs, firstAttrs: uint32(len(f.argAttrs)), firstBundle: uint32(len(f.bundles))}
	var signature *Composite
	if p.typ = r.typ(); KindOf(p.typ) == KindFunction {
		if signature = r.m.Composite(p.typ); signature.Variadic {
			info.Signature = p.typ
		}
		p.typ = signature.Elements[0]
	}
	r.requireType(p.typ != LabelType && KindOf(p.typ) != KindFunction, p.typ, start, "a call")
	r.m.checkAttrs(&info.Result, p.typ)
	callee := r.callee(PointerType(list.space))
	if p.op == Call && f.Op(callee) == GlobalRef && f.Global(callee).Intrinsic >= debugDeclare && p.typ == Void {
		r.debugIntrinsic(p, f.Global(callee).Intrinsic, r.since(start))
		return
	}
	r.push(callee)
	open := r.pos
	if r.arguments(&info); signature != nil {
		r.checkArguments(signature, &info, open)
	}
	list = attributeList{}
	r.attributes(&list, atLineEnd)
	list.upgradeEffects()
	if info.Attrs = list.Attrs; r.c == '[' {
		r.bundles(&info)
	}
	if p.op != Call {
		r.expectWord("to")
		if r.labelOperand(); p.op == Invoke {
			r.expectWord("unwind")
			r.labelOperand()
		} else {
			r.labelList()
		}
	}
	p.aux = uint32(len(f.calls))
	f.calls = append(f.calls, info)
}

func (r *reader) callee(t ir.Type) ir.Value {
	start := r.pos
	switch {
	case r.c == '@':
		return r.global(t, true)
	case !r.acceptWord("asm"):
		return r.value(t)
	}
	asm := ir.Constant{Op: InlineAsm, Type: t}
	if r.acceptWord("sideeffect") {
		asm.Mode = hasSideEffect
	}
	for _, word := range [...]string{"alignstack", "inteldialect", "unwind"} {
		r.acceptWord(word)
	}
	r.quoted()
	r.expect(',')
	r.quoted()
	return r.finishConstant(asm, start, len(r.operands))
}

func (r *reader) arguments(info *CallInfo) {
	r.expect('(')
	for more := r.c != ')'; more; more = r.accept(',') {
		if info.forwardsVarargs = r.acceptEllipsis(); info.forwardsVarargs {
			break
		}
		r.f.argAttrs = append(r.f.argAttrs, r.argument())
		info.numArgs++
	}
	r.expect(')')
}

// argument reads an argument or a bundle's operand onto the stack.
func (r *reader) argument() Attrs {
	start := r.pos
	t := r.valueType()
	if t == MetadataType {
		v := r.metadataValue()
		if r.push(v); r.f.Op(v) != Metadata {
			return Attrs{Set: wrapsMetadata}
		}
		return Attrs{}
	}
	r.requireType(t != LabelType, t, start, "an argument")
	attrs := r.valueAttributes(t)
	r.push(r.value(t))
	return attrs
}

// metadataValue reads a node, or a value that stands where metadata may.
func (r *reader) metadataValue() ir.Value {
	if r.c == '!' || r.word == "distinct" {
		return r.f.spelled(ir.Constant{Op: Metadata, Type: MetadataType}, r.metadata())
	}
	start := r.pos
	t := r.valueType()
	r.requireType(t != LabelType && t != MetadataType, t, start, "a value in metadata")
	return r.value(t)
}

func (r *reader) checkArguments(signature *Composite, info *CallInfo, at int) {
	params, args := signature.Elements[1:], r.operands[1:]
	if len(args) < len(params) || len(args) > len(params) && !signature.Variadic {
		source.Fail(at, "wrong number of arguments for the type "+signature.text)
	}
	for i, t := range params {
		has := r.f.Type(args[i])
		if r.f.argAttrs[int(info.firstAttrs)+i].Has(wrapsMetadata) {
			has = MetadataType
		}
		if has != t {
			r.failType(at, "argument "+string(appendUint(nil, uint64(i+1))), has, t)
		}
	}
}

func (r *reader) bundles(info *CallInfo) {
	r.skipByte()
	for more := true; more; more = r.accept(',') {
		start := r.pos
		r.quoted()
		bundle := Bundle{Tag: r.since(start)}
		r.expect('(')
		for more := r.c != ')'; more; more = r.accept(',') {
			start = r.pos
			if attrs := r.argument(); attrs != (Attrs{}) {
				source.Fail(start, "expected a plain value in the operand bundle")
			}
			bundle.NumOperands++
		}
		r.expect(')')
		r.f.bundles = append(r.f.bundles, bundle)
		info.numBundles++
	}
	r.expect(']')
}

func (r *reader) debugRecord(p *parts) {
	key, end := r.nameAt(r.pos + 1)
	kind := indexOf(debugRecordNames[:], strings.TrimPrefix(key, "dbg_"))
	if kind < 0 {
		r.expected("an instruction")
	}
	r.moveTo(end)
	info := DebugInfo{Kind: DebugKind(kind)}
	r.debugArguments(&info)
	info.Location = r.nextDebugArgument(&info)
	r.expect(')')
	r.finishDebug(p, info)
}

func (r *reader) debugIntrinsic(p *parts, id Intrinsic, call ir.Span) {
	info := DebugInfo{Kind: DebugKind(id - debugDeclare), call: call}
	if id == debugAddress {
		info.Kind = DebugDeclare
	}
	r.debugArguments(&info)
	r.expect(')')
	var list attributeList
	r.attributes(&list, atLineEnd)
	info.callAttrs = list.Text
	r.finishDebug(p, info)
}

func (r *reader) finishDebug(p *parts, info DebugInfo) {
	*p = parts{op: Debug, typ: Void, aux: uint32(len(r.f.debugs))}
	r.f.debugs = append(r.f.debugs, info)
}

func (r *reader) debugArguments(info *DebugInfo) {
	r.expect('(')
	r.startDebugArgument(info)
	if info.Kind == DebugLabel {
		info.Variable = r.metadata()
		return
	}
	if info.List = strings.HasPrefix(r.text[r.pos:], "!DIArgList"); info.List {
		r.moveTo(r.pos + len("!DIArgList"))
		r.expect('(')
		for more := r.c != ')'; more; more = r.accept(',') {
			r.push(r.metadataValue())
		}
		r.expect(')')
	} else {
		r.push(r.metadataValue())
	}
	if r.expect(','); info.Kind == DebugValue && !info.call.Empty() && r.word == "i64" {
		start := r.pos
		r.typedConstant()
		info.offset = r.since(start)
		r.expect(',')
	}
	r.startDebugArgument(info)
	info.Variable = r.metadata()
	if info.Kind == DebugDeclare && !info.call.Empty() && r.c == ')' {
		return // from before there were expressions; LLVM still reads it
	}
	info.Expression = r.nextDebugArgument(info)
	if info.Kind == DebugAssign {
		info.AssignID = r.nextDebugArgument(info)
		r.expect(',')
		r.startDebugArgument(info)
		r.push(r.metadataValue())
		info.AddressExpression = r.nextDebugArgument(info)
	}
}

func (r *reader) startDebugArgument(info *DebugInfo) {
	if !info.call.Empty() {
		r.expectWord("metadata")
	}
}

func (r *reader) nextDebugArgument(info *DebugInfo) ir.Span {
	r.expect(',')
	r.startDebugArgument(info)
	return r.metadata()
}
