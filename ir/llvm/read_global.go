package llvm

import (
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// enterGlobal returns the index of a global, which it adds at its first mention.
func (r *reader) enterGlobal(key string, start, end int) int {
	entry := r.m.globalNames.Enter(key)
	if entry.Value == 0 {
		r.m.Globals = append(r.m.Globals, &Global{Name: r.text[start+1 : end], Extent: ir.Span{Start: uint32(start), End: uint32(end)}})
		entry.Value = uint32(len(r.m.Globals))
	}
	return int(entry.Value - 1)
}

// defineGlobal reads the name of a global that is being declared or defined.
func (r *moduleReader) defineGlobal() *Global {
	start := r.pos
	if r.c != '@' {
		r.expected("a name that starts with '@'")
	}
	key, end := r.name()
	name := r.text[start+1 : end]
	if key == "" { // an empty name takes the next number
		key = string(appendUint(nil, r.nextGlobal))
		name = key
	}
	if isDigit(key[0]) {
		n, err := strconv.ParseUint(key, 10, 32)
		if err != nil || n < r.nextGlobal {
			source.Fail(start, "expected a name, or a number of at least @"+string(appendUint(nil, r.nextGlobal)))
		}
		r.nextGlobal = n + 1
	}
	g := r.m.Globals[r.enterGlobal(key, start, end)]
	if g.Kind != Undeclared {
		source.Fail(start, "redefinition of "+r.text[start:end])
	}
	g.Name = name
	return g
}

// linkage reads a linkage, if there is one.
func (r *moduleReader) linkage() (linkage Linkage, given bool) {
	index := indexOf(linkageNames[:], r.word)
	if index < 0 {
		return External, false
	}
	r.skipWord()
	return Linkage(index), true
}

func (r *moduleReader) variable() {
	start := r.pos
	g := r.defineGlobal()
	r.expect('=')
	linkage, given := r.linkage()
	g.Linkage, g.Type = linkage, Ptr
	r.qualifiers(g)
	kind := r.oneOf([]string{"global", "constant", "alias", "ifunc"}, "'global' or 'constant'")
	g.Kind, g.Constant = [...]GlobalKind{Variable, Variable, Alias, IFunc}[kind], kind == 1
	switch {
	case g.Kind != Variable:
		g.ValueType = r.typ()
		if r.expect(','); r.key.op != 0 {
			g.Initializer = r.expression(0)
		} else {
			g.Initializer = r.typedConstant()
		}
		g.Type = r.f.Type(g.Initializer)
		r.requireType(IsPointer(g.Type), g.Type, start, "the target of an alias")
	case given && (linkage == External || linkage == ExternWeak):
		g.ValueType = r.valueType()
	default:
		g.ValueType = r.valueType()
		g.Initializer = r.constant(g.ValueType)
	}
	for r.accept(',') {
		r.variableProperty(g)
	}
	r.functionAttributes(g, atLineEnd)
	g.Extent = r.since(start)
}

// qualifiers reads what follows the linkage, which g has.
func (r *moduleReader) qualifiers(g *Global) {
	for g.preemptable = !g.IsLocal(); ; {
		switch r.word {
		case "addrspace":
			g.Type = PointerType(r.addressSpace())
			continue
		case "thread_local":
			g.ThreadLocal = true
		case "unnamed_addr", "local_unnamed_addr":
			g.UnnamedAddr = true
		case "externally_initialized":
			g.ExternallyInitialized = true
		case "hidden", "protected":
			if g.IsLocal() {
				r.fail("a private or internal symbol must have default visibility")
			}
			fallthrough
		case "dso_local":
			g.preemptable = false
		case "dso_preemptable", "default", "dllimport", "dllexport":
		default:
			return
		}
		if r.skipWord(); r.c == '(' {
			r.skipGroup()
		}
	}
}

// variableProperty reads one of a section, a comdat, an alignment and their like.
func (r *moduleReader) variableProperty(g *Global) {
	switch {
	case r.c == '!':
		g.absolute = r.attachment() == "absolute_symbol" || g.absolute
	case r.acceptWord("align"):
		g.Attrs.AlignLog = r.alignment() - 1
	case r.word == "" || r.key.class == reservedWord:
		r.expected("a property such as 'align'")
	default:
		if r.skipWord(); r.c == '"' {
			r.quoted()
		} else if r.c == '(' {
			r.skipGroup()
		}
	}
}

// functionAttributes reads attributes whose groups may not be defined yet.
func (r *moduleReader) functionAttributes(g *Global, place attrPlace) {
	list := attributeList{Attrs: g.Attrs, groups: &r.groupUses}
	r.attributes(&list, place)
	for len(r.groupUsers) < len(r.groupUses) {
		r.groupUsers = append(r.groupUsers, g)
	}
	if g.Attrs = list.Attrs; list.hasSpace {
		g.Type = PointerType(list.space)
	}
}

func (r *moduleReader) function() {
	start, hasBody := r.pos, r.word == "define"
	for r.skipWord(); r.c == '!' && !hasBody; {
		r.attachment()
	}
	var linked Global
	linked.Linkage, _ = r.linkage()
	r.qualifiers(&linked)
	var result attributeList
	r.attributes(&result, beforeMore)
	resultType := r.typ()
	head := r.since(start)
	r.requireType(KindOf(resultType) != KindFunction && resultType != LabelType, resultType, start, "a function's result")
	r.m.checkAttrs(&result.Attrs, resultType)

	g := r.defineGlobal()
	g.Kind, g.Linkage, g.preemptable, g.HasBody, g.Head = Function, linked.Linkage, linked.preemptable, hasBody, head
	g.Type, g.ValueType, g.Result = PointerType(r.m.ProgramSpace), resultType, result.Attrs
	r.parameters(g)
	tailStart := r.pos
	r.expect(')')
	g.UnnamedAddr = r.word == "unnamed_addr" || r.word == "local_unnamed_addr"
	place := atLineEnd
	if hasBody {
		place = beforeMore
	}
	r.functionAttributes(g, place)
	for r.word == "prefix" || r.word == "prologue" || r.word == "personality" {
		isPersonality := r.word == "personality"
		g.HasPersonality = g.HasPersonality || isPersonality
		r.skipWord()
		if t := r.valueType(); r.c == '@' {
			r.global(t, isPersonality)
		} else {
			r.constant(t)
		}
	}
	if !hasBody {
		g.Tail, g.Extent = r.since(tailStart), r.since(start)
		return
	}
	for r.c == '!' {
		r.attachment()
	}
	if r.c != '{' {
		r.expected("'{'")
	}
	g.Tail = ir.Span{Start: uint32(tailStart), End: uint32(r.pos + 1)}
	r.m.Definitions = append(r.m.Definitions, g)
	r.skipBody(g, start)
}

func (r *moduleReader) parameters(g *Global) {
	if cap(r.params) < 16 {
		r.params = make([]Param, 0, min(16+len(r.text)/256, 1024))
	}
	params := r.params
	r.expect('(')
	for more := r.c != ')'; more; more = r.accept(',') {
		if g.Variadic = r.acceptEllipsis(); g.Variadic {
			break
		}
		param := Param{Type: r.valueType()}
		if param.Attrs = r.valueAttributes(param.Type); r.c == '%' {
			param.name = uint32(r.pos)
			r.name()
		}
		params = append(params, param)
	}
	g.Params, r.params = params[:len(params):len(params)], params[len(params):]
}

// skipBody finds the brace that closes a function. If there is none, it reads
// the body, which gives the better message.
func (r *moduleReader) skipBody(g *Global, start int) {
	end := r.closingBrace(r.pos)
	if end >= 0 {
		r.moveTo(end + 1)
		g.Extent = r.since(start)
		return
	}
	g.Extent = ir.Span{Start: uint32(start), End: uint32(len(r.text))}
	r.complete()
	if problem := new(Func).Read(r.m, len(r.m.Definitions)-1); problem != nil {
		panic(problem)
	}
	source.Fail(int(g.Tail.End-1), "this '{' is never closed")
}

func (s *scanner) closingBrace(at int) int {
	for depth := 0; ; at++ {
		switch at = source.IndexStructure(s.src, at); s.src[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return at
			}
		case '"':
			at = s.indexByte(at+1, '"')
		case ';':
			at = s.indexByte(at, '\n')
		case '*':
			if s.src[at-1] == '/' {
				at = s.skipBlank(at-1) - 1
			}
		}
		if at >= len(s.text) {
			return -1
		}
	}
}
