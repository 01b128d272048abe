package sil

import (
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// reader holds what is needed only while a body is read. Operands are first
// noted as holes, and filled when every name is known.
type reader struct {
	*Func
	text           string // the file, up to the function's closing brace
	values, labels source.Names
	operands       []hole // of the instruction that is being read
	zeros          []ir.Value
	results        []ir.Span
	passed         []passed
}

// passed is a value that a branch passes to the label in its operand edge.
type passed struct {
	hole
	branch ir.Value
	edge   int
}

// Read replaces the function with function i of a module.
func (f *Func) Read(module ir.Module, i int) (problem *source.Problem) {
	defer source.Catch(&problem)
	f.Release()
	f.module = module.(*Module)
	f.header = f.module.functions[i]
	f.Reset(f.module.file.Text)
	f.Expect(f.Text(f.header.extent))
	f.Name, f.OSSA, f.untyped, f.firstNumber = f.header.name, f.HasAttribute("[ossa]"), false, 0
	f.types = append(f.types[:0], typeInfo{traits: unsure | judged | expanded})
	f.forms, f.holes = f.forms[:0], f.holes[:0]
	f.signature = f.TypeNamed(f.header.signature)
	r := &f.reader
	r.Func, r.text, r.passed = f, f.module.file.Text[:f.header.extent.End-1], r.passed[:0]
	r.readBlocks()
	r.fillHoles()
	r.connectArguments()
	f.firstMade = ir.Value(f.NumValues())
	f.infer()
	f.pristine = f.Version()
	return nil
}

func (r *reader) readBlocks() {
	s, at, open := r.text, r.header.body, false
	for {
		start := skipSpace(s, at)
		if start >= len(s) || open && isName(s[start]) && peek(s, skipBlanks(s, nameEnd(s, start))) == ':' {
			if open {
				source.Fail(min(start, len(s)), "the block before this does not end with a terminator, such as br or return")
			}
			r.closing = span(at, len(s)+1)
			return
		}
		var v ir.Value
		var end int
		if open {
			v, end = r.readInstruction(start)
		} else {
			v, end = r.readLabel(start)
		}
		open = !IsTerminator(r.Op(v))
		r.Origin(v).Lead = span(at, start)
		if at = end; isComment(s, skipBlanks(s, end)) {
			at = tokenEnd(s, skipBlanks(s, end))
		}
		r.forms[v].comment = span(end, at)
	}
}

// add makes a value that starts at an offset, and enters its name, if it has one.
func (r *reader) add(op ir.Op, start int, name ir.Span, operands ...ir.Value) ir.Value {
	v := r.New(op, 0, operands...)
	r.enter(&r.values, v, start, name)
	return v
}

func (r *reader) enter(names *source.Names, v ir.Value, start int, name ir.Span) {
	*r.Origin(v) = ir.Origin{Offset: uint32(start), Name: name}
	if r.forms = ir.Extended(r.forms, int(v)+1); name.Empty() {
		return
	}
	entry := names.Enter(r.Text(name))
	if entry.Value != 0 {
		source.Fail(start, r.Describe(v)+" is defined twice")
	}
	if entry.Value = uint32(v); entry.Key[0] <= '9' {
		if number, err := strconv.ParseUint(entry.Key, 10, 62); err == nil {
			r.firstNumber = max(r.firstNumber, number+1)
		}
	}
}

// valueName returns the name, without its '%', that must come next.
func (r *reader) valueName(at int) ir.Span {
	at = expect(r.text, at, '%')
	if !isName(peek(r.text, at)) {
		source.Fail(at, "expected a value's name")
	}
	return span(at, nameEnd(r.text, at))
}

func (r *reader) readLabel(start int) (label ir.Value, end int) {
	s, b := r.text, r.NewBlock(0)
	r.PlaceBlock(b, r.LastBlock())
	label, end = r.Label(b), nameEnd(s, start)
	r.enter(&r.labels, label, start, span(start, end))
	if s[start] == '%' && b == r.Entry() { // its label may be left out
		return label, start
	}
	at := skipBlanks(s, end)
	if end == start || peek(s, at) != '(' && peek(s, at) != ':' {
		source.Fail(start, "expected a block's label, such as bb1:")
	}
	if s[at] == '(' {
		for at = skipSpace(s, at+1); peek(s, at) != ')'; {
			if at = skipSpace(s, r.readArgument(b, at)); peek(s, at) != ')' {
				at = skipSpace(s, expect(s, at, ','))
			}
		}
		at++
	}
	return label, expect(s, at, ':')
}

func (r *reader) readArgument(b ir.Block, start int) (end int) {
	s, name := r.text, r.valueName(start)
	v := r.add(ir.Argument, start, name)
	kind, flags := None, stated
	at := skipSpace(s, expect(s, int(name.End), ':'))
	for ; peek(s, at) == '@'; at = skipSpace(s, tokenEnd(s, at)) {
		if word := nameAt(s, at+1); word == "reborrow" {
			kind, flags = Guaranteed, stated|Reborrow
		} else {
			kind = max(kind, ownershipNamed(word))
		}
	}
	typ := expectType(s, at)
	r.SetType(v, r.TypeNamed(r.Text(typ)))
	r.forms[v].text = span(start, int(typ.End))
	if r.OSSA {
		r.Define(v, uint8(kind), flags, 0)
	}
	if b == r.Entry() {
		r.Params = append(r.Params, v)
	} else {
		r.Append(b, v)
	}
	return int(typ.End)
}

func ownershipNamed(word string) Ownership {
	return Ownership(max(slices.Index(ownershipNames[:], word), 0))
}

// readResults reads the names before '=', and returns where the instruction's name is.
func (r *reader) readResults(at int) int {
	s := r.text
	r.results = r.results[:0]
	switch s[at] {
	case '%':
		r.results = append(r.results, r.valueName(at))
		at = int(r.results[0].End)
	case '(':
		for at = skipSpace(s, at+1); peek(s, at) != ')'; {
			name := r.valueName(at)
			r.results = append(r.results, name)
			if at = skipSpace(s, int(name.End)); peek(s, at) != ')' {
				at = expect(s, at, ',')
			}
		}
		at++
	default:
		return at
	}
	return skipSpace(s, expect(s, at, '='))
}

func (r *reader) readInstruction(start int) (v ir.Value, end int) {
	s := r.text
	at := r.readResults(start)
	mnemonic := nameAt(s, at)
	if mnemonic == "" || mnemonic[0] >= 0x80 {
		source.Fail(at, "expected an instruction")
	}
	in := instruction{reader: r, op: Unknown, value: ir.Value(r.NumValues())}
	if entry := opNames.Find(mnemonic); entry != nil {
		in.op = ir.Op(entry.Value)
	}
	end = in.scan(at + len(mnemonic))
	in.checkShape(at, mnemonic)

	var name ir.Span
	several := s[start] == '(' || in.op == BeginApply || in.op == DestructureStruct || in.op == DestructureTuple
	if !several && len(r.results) == 1 {
		name = r.results[0]
	}
	r.zeros = ir.Extended(r.zeros, len(r.operands))
	v = r.add(in.op, start, name, r.zeros[:len(r.operands)]...)
	r.Define(v, uint8(in.kind), in.flags, uint32(r.TypeNamed(r.Text(in.written))))
	if in.op == AllocStack {
		r.SetType(v, r.resultType(v))
	}
	r.Append(r.LastBlock(), v)
	r.forms[v] = form{text: span(start, in.location), suffix: uint32(in.suffix)}
	r.Origin(v).Tail = span(in.location, end)
	r.setHoles(v, r.operands)
	for i := 0; several && i < len(r.results); i++ {
		result := r.add(ir.Result, start, r.results[i], v)
		r.Define(result, 0, 0, uint32(i))
		r.Append(r.LastBlock(), result)
	}
	return v, end
}

func (f *Func) setHoles(v ir.Value, holes []hole) {
	if first := int(f.UseAt(v, 0)); len(holes) > 0 {
		f.holes = ir.Extended(f.holes, first+len(holes))
		copy(f.holes[first:], holes)
	}
}

func (r *reader) fillHoles() {
	for v := range ir.Value(len(r.forms)) {
		for i := 0; r.Op(v) >= Unknown && i < r.NumOperands(v); i++ {
			r.SetOperand(v, i, r.resolve(r.holes[r.UseAt(v, i)]))
		}
	}
}

// resolve returns the value that a hole names, and tells it the type written there.
func (r *reader) resolve(h hole) ir.Value {
	text := r.Text(h.name)
	names, name := &r.labels, nameAt(text, 0)
	if text == "undef" {
		return r.Undef(r.TypeNamed(r.Text(h.typ)))
	}
	if text[0] == '%' {
		names, name = &r.values, text[1:]
	}
	entry := names.Find(name)
	if entry == nil {
		source.Fail(int(h.name.Start), text[:tokenEnd(text, 0)]+" is not defined in this function")
	}
	v := ir.Value(entry.Value)
	switch r.Op(v) {
	case DeallocStack, DeallocBox, Store, Assign, CopyAddr, DestroyAddr, EndAccess, DebugValue, DestroyValue,
		RetainValue, ReleaseValue, StrongRetain, StrongRelease, EndBorrow: // old SIL names these all the same
		source.Fail(int(h.name.Start), r.Describe(v)+" is no value: "+r.Mnemonic(v)+" has no result")
	}
	if has, written := r.TypeText(r.Type(v)), r.Text(h.typ); has == "" {
		r.SetType(v, r.TypeNamed(written))
	} else if written != "" && written != has && r.surelyDiffer(has, written) {
		source.Fail(int(h.name.Start), r.Describe(v)+" has the type $"+has+", not $"+written)
	}
	return v
}

// surelyDiffer reports whether two spellings cannot name one type: only one is an
// address, or they are plain names, and one is of a type that the file defines.
func (r *reader) surelyDiffer(a, b string) bool {
	a, isAddress := strings.CutPrefix(a, "*")
	b, isAddressToo := strings.CutPrefix(b, "*")
	if isAddress != isAddressToo {
		return true
	}
	if nameAt(a, 0) != a || nameAt(b, 0) != b || strings.Contains(r.header.signature, "==") {
		return false
	}
	isAlias := func(d *declaration) bool { return d != nil && d.keyword == "typealias" }
	x, y := r.module.declared(a), r.module.declared(b)
	return x != y && !isAlias(x) && !isAlias(y)
}

// connectArguments turns the arguments that branches supply into phis.
func (r *reader) connectArguments() {
	passed := r.passed
	for b := range r.Blocks() {
		branch := r.Terminator(b)
		for edge := 0; (r.Op(branch) == Br || r.Op(branch) == CondBr) && edge < r.NumOperands(branch); edge++ {
			label := r.Operand(branch, edge)
			if r.Op(label) != ir.Label {
				continue
			}
			phi := r.First(r.Target(label))
			for ; len(passed) > 0 && passed[0].branch == branch && passed[0].edge == edge; passed, phi = passed[1:], r.Next(phi) {
				if !r.isArgument(phi) {
					source.Fail(int(passed[0].name.Start), r.Describe(label)+" takes fewer arguments than this")
				}
				r.SetOp(phi, ir.Phi)
				r.AddIncoming(phi, r.resolve(passed[0].hole), b)
			}
			if r.isArgument(phi) {
				source.Fail(int(r.holes[r.UseAt(branch, edge)].name.Start), "no value is passed for "+r.Describe(phi)+" of "+r.Describe(label))
			}
		}
	}
}

func (f *Func) isArgument(v ir.Value) bool { return f.Op(v) == ir.Phi || f.Op(v) == ir.Argument }
