package llvm

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// moduleReader reads what stands outside function bodies.
type moduleReader struct {
	reader
	hasLayout bool
	// moduleFlags are the nodes of !llvm.module.flags.
	moduleFlags []string
	// nextGlobal is the least number that an unnamed global may still take.
	nextGlobal uint64
	// Attribute groups are defined last, so their uses wait here: where each
	// stands, and which function has it.
	groupUses  []uint32
	groupUsers []*Global
	// Parameter lists are cut from this, to spare the allocator.
	params []Param
}

// Read reads a file down to its function bodies.
func Read(file *source.File) (*Module, *source.Problem) { return read(file, nil) }

func read(file *source.File, edits *[]edit) (m *Module, problem *source.Problem) {
	defer source.Catch(&problem)
	m = &Module{file: file}
	m.reserve(len(file.Text))
	m.parse("")
	m.Constants.reset(m, nil)
	r := &moduleReader{reader: reader{m: m, f: &m.Constants, edits: edits}}
	r.open(file, 0)
	for !r.atEnd() {
		r.entity()
	}
	r.complete()
	return m, nil
}

func (r *moduleReader) entity() {
	switch {
	case r.c == '!':
		r.metadataDefinition()
	case r.word == "define" || r.word == "declare":
		r.function()
	case r.c == '@':
		r.variable()
	case r.c == '%':
		r.typeDefinition()
	case r.c == '$':
		r.name()
		r.expect('=')
		r.expectWord("comdat")
		r.oneOf([]string{"any", "exactmatch", "largest", "nodeduplicate", "samesize"}, "a kind of comdat")
	case r.c == '^':
		r.summaryEntry()
	case r.acceptWord("attributes"):
		r.groupDefinition()
	case r.acceptWord("target"):
		r.target()
	case r.acceptWord("source_filename"):
		r.expect('=')
		r.quoted()
	case r.acceptWord("module"):
		r.expectWord("asm")
		r.quoted()
	case strings.HasPrefix(r.word, "uselistorder"):
		r.useListOrder()
	default:
		r.expected("a definition or a declaration")
	}
}

func (r *moduleReader) target() {
	isLayout := r.oneOf([]string{"triple", "datalayout"}, "'triple' or 'datalayout'") == 1
	r.expect('=')
	start := r.pos
	text := unescape(r.quoted())
	if !isLayout {
		r.m.Triple = text
		return
	}
	r.hasLayout = text != ""
	if bad, ok := r.m.parse(text); !ok {
		source.Fail(start, "the data layout has the invalid entry '"+bad+"'")
	}
}

func (r *moduleReader) summaryEntry() {
	r.numberAt(r.pos+1, math.MaxUint32)
	r.expect('=')
	_, end := r.nameAt(r.pos)
	r.moveTo(end)
	if r.expect(':'); r.c == '(' {
		r.skipGroup()
	} else {
		r.number(math.MaxUint64)
	}
}

// useListOrder skips a directive, which holds only while no use changes.
func (r *reader) useListOrder() {
	start, forBlock := r.pos, r.word == "uselistorder_bb"
	if r.skipWord(); forBlock {
		r.name()
		r.expect(',')
		r.name()
	} else if t := r.valueType(); r.c == '%' {
		r.name()
	} else {
		r.constant(t)
	}
	if r.expect(','); r.c != '{' {
		r.expected("'{'")
	}
	r.skipGroup()
	r.noteUseListOrder(start)
}

func (r *moduleReader) groupDefinition() {
	if r.c != '#' {
		r.expected("the number of an attribute group")
	}
	n := r.numberAt(r.pos+1, math.MaxUint32)
	r.expect('=')
	r.expect('{')
	var list attributeList
	r.attributes(&list, beforeMore)
	r.expect('}')
	list.upgradeEffects()
	if index := r.m.groupIndex.get(n); index != 0 {
		list.merge(&r.m.groups[index-1])
	}
	r.m.groups = append(r.m.groups, list.Attrs)
	r.m.groupIndex.set(n, uint32(len(r.m.groups)))
}

// metadataDefinition notes where a node is. Most of a file with debug information
// is such lines, so one that plainly is a whole node is not even scanned.
func (r *moduleReader) metadataDefinition() {
	if !isDigit(r.src[r.pos+1]) {
		name := r.metadataName()
		r.expect('=')
		if list := r.metadata(); name == "llvm.module.flags" {
			r.moduleFlags = append(r.moduleFlags, r.m.Fields(r.text[list.Start:list.End])...)
		}
		return
	}
	for src, at := r.src, r.pos; ; {
		n, end := r.digits(at + 1)
		if r.m.metadata.get(n) != 0 {
			source.Fail(at, "redefinition of the metadata "+r.text[at:end])
		}
		lineEnd := end + bytes.IndexByte(src[end:], '\n')
		if source.Load(src, end)&0xffffff == ' '|'='<<8|' '<<16 && src[lineEnd-1] == ')' &&
			src[lineEnd+1] == '!' && isDigit(src[lineEnd+2]) && r.startsDefinition(lineEnd+2) {
			r.m.metadata.set(n, uint32(end+3))
			at = lineEnd + 1
			continue
		}
		r.moveTo(end)
		r.expect('=')
		r.m.metadata.set(n, r.metadata().Start)
		return
	}
}

func (r *moduleReader) startsDefinition(number int) bool {
	_, end := r.digits(number)
	return r.src[end] == ' ' && r.src[end+1] == '='
}

func (r *moduleReader) typeDefinition() {
	m, start := r.m, r.pos
	key, end := r.name()
	r.expect('=')
	r.expectWord("type")
	entry := m.typeNames.Find(key)
	if entry != nil && (KindOf(ir.Type(entry.Value)) != KindStruct || m.Composite(ir.Type(entry.Value)).defined) {
		source.Fail(start, "redefinition of the type "+r.text[start:end])
	}
	if r.word != "opaque" && !r.startsStruct() {
		aliased := r.typ()
		if m.typeNames.Find(key) != nil {
			source.Fail(start, "only a struct type may be used before its definition")
		}
		m.typeNames.Enter(key).Value = uint32(aliased)
		return
	}
	if entry == nil {
		entry = m.typeNames.Enter(key)
		entry.Value = uint32(m.add(KindStruct, Composite{text: r.text[start:end]}))
	}
	t := ir.Type(entry.Value)
	body := Composite{Opaque: true}
	if !r.acceptWord("opaque") {
		body = r.structBody()
		body.Elements, r.types = append([]ir.Type(nil), body.Elements...), r.types[:0]
	}
	body.text, body.mention, body.defined = r.text[start:end], uint32(start), true
	*m.Composite(t) = body
}

// complete does what had to wait for the whole module.
func (r *moduleReader) complete() {
	m := r.m
	if !r.hasLayout {
		text, known := layoutForTriple(m.Triple)
		m.parse(text)
		m.unknown = !known
	}
	m.laidOut = true
	for _, t := range m.all {
		m.layOut(t, 0)
	}
	for _, t := range m.all {
		if c := m.Composite(t); !c.defined {
			m.noteMissing(absentType, c.text, int(c.mention))
		} else if c.text[0] == '%' {
			r.checkDepth(t, int(c.mention))
		}
	}
	for i, at := range r.groupUses {
		r.moveTo(int(at))
		r.group(&r.groupUsers[i].Attrs)
	}
	interposes := slices.ContainsFunc(r.moduleFlags, func(flag string) bool {
		fields := m.Fields(flag)
		return len(fields) == 3 && fields[1] == `!"SemanticInterposition"` && !strings.HasSuffix(fields[2], " 0")
	})
	for _, g := range m.Globals {
		// Without that flag, another definition must do the same.
		g.preemptable = g.preemptable && interposes
		if g.Kind == Undeclared {
			m.noteUndeclared(g.Name, g.calledEarly, int(g.Extent.Start))
		}
		if g.Kind != Variable {
			g.Attrs.upgradeEffects()
			g.recognize()
		}
		m.checkGlobal(g)
	}
	for v := range ir.Value(m.Constants.NumValues()) {
		if IsPure(m.Constants.Op(v)) {
			m.Constants.checkTypes(v)
		}
	}
}
