package llvm

import (
	"math"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// locals is the reader's knowledge of a function's names.
type locals struct {
	numbered numberTable
	// nextNumber is the least number that an unnamed value may still take.
	nextNumber uint64
	// undefined counts the names that have been used and not yet defined.
	undefined int
	// numberedLabels pairs the number of each unnamed block with its label.
	numberedLabels []uint32
	// lead is the comment lines that wait for the next instruction or label.
	lead ir.Span
}

// localName is the name of a value or a block, as it was written.
type localName struct {
	key      string // empty if it is numbered
	number   uint64
	given    bool
	at       int
	spelling ir.Span
}

// Read replaces f with function i of the module.
func (f *Func) Read(module ir.Module, i int) *source.Problem { return f.read(module.(*Module), i, nil) }

func (f *Func) read(m *Module, i int, edits *[]edit) (problem *source.Problem) {
	defer source.Catch(&problem)
	g := m.Definitions[i]
	f.reset(m, g)
	f.Expect(f.Text(g.Extent))
	f.Name = g.Name
	r := &f.reader
	r.m, r.f, r.inBody, r.edits = m, f, true, edits
	r.operands, r.types = r.operands[:0], r.types[:0]
	r.locals = locals{numbered: numberTable{dense: r.numbered.dense[:0]}, numberedLabels: r.numberedLabels[:0]}
	r.open(m.file, int(g.Tail.End))
	r.parameters()
	r.body()
	r.markTakenLabels()
	f.readVersion, f.numRead = f.Version(), f.NumValues()
	return nil
}

func (r *reader) parameters() {
	f := r.f
	for i := range f.Header.Params {
		param := &f.Header.Params[i]
		v := f.New(ir.Argument, param.Type)
		f.Define(v, 0, 0, uint32(i))
		name := localName{at: int(f.Header.Extent.Start)}
		if param.name != 0 {
			r.scanLocal(&name, int(param.name), int(param.name)+1)
		}
		f.Origin(v).Offset = uint32(name.at)
		r.define(&name, v)
		f.Params = append(f.Params, v)
	}
}

func (r *reader) body() {
	f := r.f
	if r.c == '}' {
		r.fail("a function needs at least one block")
	}
	if r.sawComment {
		f.opening = r.comments()
	}
	for r.c != '}' && r.word != "uselistorder" {
		b := r.label()
		for !r.statement(b) {
			if r.c == '}' || r.startsLabel() {
				source.Fail(r.last, "the block "+f.Describe(f.Label(b))+" does not end with a terminator, such as br or ret")
			}
		}
	}
	f.footer = r.lead
	if start := r.pos; r.c != '}' {
		for r.word == "uselistorder" {
			r.useListOrder()
		}
		for r.src[start-1] == ' ' {
			start--
		}
		f.footer = f.MakeText("\n", r.text[start:r.last], "\n")
	}
	if r.c != '}' {
		r.expected("'}'")
	}
	if r.undefined > 0 {
		r.failUndefined()
	}
}

func (r *reader) startsLabel() bool {
	if r.c == '%' || r.word != "" {
		return false
	}
	if r.c == '"' {
		return r.src[r.stringEnd(r.pos)] == ':'
	}
	end := source.NameEnd(r.src, r.pos)
	return end > r.pos && r.src[end] == ':'
}

// label starts a block, whether or not its label is written.
func (r *reader) label() ir.Block {
	f, name := r.f, localName{at: r.pos}
	var lead, tail ir.Span
	written := r.startsLabel()
	if written {
		end := r.scanLocal(&name, r.pos, r.pos)
		lead, r.lead = r.lead, ir.Span{}
		if r.moveTo(end + 1); r.sawComment {
			tail = r.comments()
			f.listsPreds = f.listsPreds || isPredsComment(f.Text(tail))
		}
	}
	r.numberName(&name)
	label := r.find(&name)
	switch {
	case label == 0:
		label = f.New(ir.Label, LabelType)
		r.enter(&name, label)
	case f.Op(label) == forward:
		r.failType(int(f.Origin(label).Offset), f.Describe(label), LabelType, f.Type(label))
	case f.Op(label) != ir.Label || f.IsPlaced(f.Target(label)):
		source.Fail(name.at, "redefinition of %"+r.text[name.at:r.indexByte(name.at, ':')])
	default:
		r.undefined--
	}
	*f.Origin(label) = ir.Origin{Offset: uint32(name.at), Name: name.spelling, Lead: lead, Tail: tail}
	if !written {
		f.Origin(label).Offset-- // not on the name of the block's first value
	}
	if name.key == "" {
		r.numberedLabels = append(r.numberedLabels, uint32(name.number), uint32(label))
	}
	f.PlaceBlock(f.BlockFor(label), f.LastBlock())
	return f.Target(label)
}

// statement reads an instruction with its name and comments, and reports whether it ends the block.
func (r *reader) statement(b ir.Block) bool {
	f, name := r.f, localName{at: r.pos}
	if r.c == '%' {
		r.expectAt(r.scanLocal(&name, r.pos, r.pos+1), '=')
	}
	r.sawComment = false
	v := r.instruction(name.at)
	tail := r.attachments()
	lead := r.lead
	if r.lead = (ir.Span{}); r.sawComment {
		if comment := r.comments(); tail.Empty() {
			tail = comment
		} else if !comment.Empty() {
			tail.End = comment.End
		}
	}
	*f.Origin(v) = ir.Origin{Offset: uint32(name.at), Lead: lead, Tail: tail}
	f.Append(b, v)
	if f.Type(v) != Void {
		r.define(&name, v)
	} else if name.given {
		source.Fail(name.at, "this instruction gives no value, so it cannot have a name")
	}
	return IsTerminator(f.Op(v))
}

func (r *reader) attachments() ir.Span {
	start := r.pos
	for r.c == ',' {
		if end := r.plainAttachmentEnd(); end != 0 {
			r.moveTo(end)
			continue
		}
		r.skipByte()
		r.attachment()
	}
	return r.since(start)
}

// plainAttachmentEnd returns the end of an attachment that is spelled as in
// ", !dbg !7" and names a node of the module; or zero.
func (r *reader) plainAttachmentEnd() int {
	src, at := r.src, r.pos+len(", !")
	if src[at-2] != ' ' || src[at-1] != '!' || byteClasses[src[at]]&letterByte == 0 {
		return 0
	}
	for byteClasses[src[at]]&nameByte != 0 {
		at++
	}
	if src[at] != ' ' || src[at+1] != '!' {
		return 0
	}
	if n, end := r.digits(at + 2); uint(end-at-3) < 9 && r.m.metadata.get(n) != 0 {
		return end
	}
	return 0
}

// comments splits the gap before the token. It returns the comment that ends the
// previous token's line, and keeps the comment lines after that in lead.
func (r *reader) comments() (tail ir.Span) {
	r.sawComment = false
	gap := r.text[r.last:r.pos]
	lineEnd := strings.IndexByte(gap, '\n')
	if lineEnd < 0 || strings.Contains(gap, "/*") && !strings.HasPrefix(strings.TrimLeft(gap, " \t\r\n"), ";") {
		return ir.Span{}
	}
	if first := strings.TrimRight(gap[:lineEnd], " \t\r"); first != "" {
		tail = ir.Span{Start: uint32(r.last), End: uint32(r.last + len(first))}
	}
	if rest := strings.TrimRight(gap[lineEnd:], " \t\r\n"); rest != "" && !strings.Contains(rest, "*/") {
		start := strings.LastIndexByte(rest[:strings.IndexByte(rest, ';')], '\n') + 1
		r.lead = ir.Span{Start: uint32(r.last + lineEnd + start), End: uint32(r.indexByte(r.last+lineEnd+len(rest), '\n') + 1)}
	}
	return tail
}

func isPredsComment(tail string) bool {
	tail = tail[max(0, strings.IndexByte(tail, ';')):]
	return strings.HasPrefix(tail, "; preds = ") || tail == "; No predecessors!"
}

// scanLocal fills an empty name from an offset on, in a token that starts at another.
func (r *reader) scanLocal(name *localName, at, start int) (end int) {
	name.given, name.at = true, at
	if isDigit(r.src[start]) {
		// A label such as 1a is a name, though %1a cannot refer to it without quotes.
		if name.number, end = r.digits(start); at != start || r.src[end] == ':' {
			if end-start > 10 || name.number >= math.MaxUint32 {
				source.Fail(at, "this number is too large for a name")
			}
			return end
		}
		end = source.NameEnd(r.src, start)
		name.spelling = r.f.MakeText(`"`, r.text[start:end], `"`)
		name.key = r.f.Text(name.spelling)
		return end
	}
	if name.key, end = r.nameAt(start); name.key == "" {
		name.given = false
		return end
	}
	name.spelling = ir.Span{Start: uint32(start), End: uint32(end)}
	return end
}

func (r *reader) find(name *localName) ir.Value {
	if name.key == "" {
		return ir.Value(r.numbered.get(name.number))
	}
	if entry := r.f.names.Find(name.key); entry != nil {
		return ir.Value(entry.Value)
	}
	return 0
}

func (r *reader) enter(name *localName, v ir.Value) {
	if name.key == "" {
		r.numbered.set(name.number, uint32(v))
	} else {
		r.f.names.Enter(name.key).Value = uint32(v)
	}
	r.f.Origin(v).Name = name.spelling
}

// numberName gives an unnamed definition its number, or checks the one that it has.
func (r *reader) numberName(name *localName) {
	switch {
	case name.key != "":
		return
	case !name.given:
		name.number = r.nextNumber
	case name.number > r.nextNumber:
		r.m.noteQuirk(renumbered)
	case name.number < r.nextNumber:
		what := "out-of-order number %"
		if r.find(name) != 0 {
			what = "redefinition of %"
		}
		source.Fail(name.at, what+strconv.FormatUint(name.number, 10)+": the next free number is %"+strconv.FormatUint(r.nextNumber, 10))
	}
	r.nextNumber = name.number + 1
}

func (r *reader) define(name *localName, v ir.Value) {
	f := r.f
	r.numberName(name)
	if old := r.find(name); old != 0 {
		if f.Op(old) != forward && (f.Op(old) != ir.Label || f.IsPlaced(f.Target(old))) {
			source.Fail(name.at, "redefinition of "+f.Describe(old))
		}
		if f.Type(old) != f.Type(v) || f.Op(old) == ir.Label {
			r.failType(int(f.Origin(old).Offset), r.nameInSource(old), f.Type(v), f.Type(old))
		}
		f.Replace(old, v)
		r.undefined--
	}
	r.enter(name, v)
}

// nameInSource returns the token at which a name was first used.
func (r *reader) nameInSource(v ir.Value) string {
	start := int(r.f.Origin(v).Offset)
	_, end := r.nameAt(start + 1)
	return r.text[start:end]
}

// local reads a use of a value or a label, which may be defined later.
func (r *reader) local(t ir.Type) ir.Value {
	f := r.f
	if n, end := r.digits(r.pos + 1); uint(end-r.pos-2) < 9 {
		if v := ir.Value(r.numbered.get(n)); v != 0 && f.Type(v) == t {
			r.moveTo(end)
			return v
		}
	}
	var name localName
	end := r.scanLocal(&name, r.pos, r.pos+1)
	v := r.find(&name)
	switch {
	case !name.given:
		r.expected("a name")
	case v == 0:
		if t == LabelType {
			v = f.New(ir.Label, LabelType)
		} else {
			v = f.New(forward, t)
		}
		f.Origin(v).Offset = uint32(name.at)
		r.enter(&name, v)
		r.undefined++
	case f.Type(v) != t:
		r.failType(name.at, r.text[name.at:end], f.Type(v), t)
	}
	r.moveTo(end)
	return v
}

func (r *reader) failUndefined() {
	f := r.f
	for v := range ir.Value(f.NumValues()) {
		if f.Op(v) == forward {
			source.Fail(int(f.Origin(v).Offset), "use of undefined value "+r.nameInSource(v))
		} else if f.Op(v) == ir.Label && !f.IsPlaced(f.Target(v)) {
			source.Fail(int(f.Origin(v).Offset), "use of undefined label "+r.nameInSource(v))
		}
	}
}

func (r *reader) markTakenLabels() {
	f := r.f
	for _, key := range f.Header.takenLabels {
		label := r.findLabel(key)
		if label == 0 && r.edits == nil {
			source.Fail(int(f.Header.Extent.Start), "a blockaddress names %"+key+", which is not a block of this function")
		}
		f.taken = append(f.taken, label)
	}
	for _, label := range f.taken {
		if label != 0 {
			f.SetMode(label, 1)
		}
	}
}

// findLabel returns the label with a key, or zero.
func (r *reader) findLabel(key string) ir.Value {
	name := localName{key: key}
	if n, err := strconv.ParseUint(key, 10, 32); err == nil {
		name = localName{number: n}
	}
	if v := r.find(&name); r.f.Op(v) == ir.Label {
		return v
	}
	return 0
}
