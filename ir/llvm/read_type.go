package llvm

import (
	"math"
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// reader reads types, constants and instructions into a Func. Outside function
// bodies that is the module's pool of constants.
type reader struct {
	scanner
	m *Module
	f *Func
	// inBody says that the module's tables are complete, and other threads read them.
	inBody bool
	// edits, if not nil, collects what the output must spell differently.
	edits *[]edit

	// Stacks for the parts of whatever is being read.
	operands []ir.Value
	types    []ir.Type

	locals
}

// typ reads a type. A typed pointer is read as ptr.
func (r *reader) typ() ir.Type {
	start := r.pos
	t := r.key.typ
	if t != 0 {
		r.skipWord()
		if t == Ptr && r.c == 'a' && r.word == "addrspace" {
			t = PointerType(r.addressSpace())
		}
	} else {
		t = r.rareType()
	}
	if r.c == '*' || r.c == '(' || r.c == 'a' {
		t = r.typeSuffixes(t, start)
	}
	return t
}

// valueType reads a type that a value can have.
func (r *reader) valueType() ir.Type {
	start := r.pos
	t := r.typ()
	if t == Void || KindOf(t) == KindFunction {
		source.Fail(start, "a value cannot have the type "+r.m.String(t))
	}
	return t
}

func (r *reader) rareType() ir.Type {
	if r.c == '%' {
		return r.namedType()
	}
	if width, ok := intWidth(r.word); ok {
		if width == 0 || width > maxIntWidth {
			r.fail("an integer type has from 1 to " + strconv.Itoa(maxIntWidth) + " bits")
		}
		r.skipWord()
		return IntType(int(width))
	}
	start := r.pos
	r.nest()
	var t ir.Type
	switch {
	case r.word == "target":
		t = r.targetType()
	case r.startsStruct():
		base := len(r.types)
		t = r.m.Intern(KindStruct, r.structBody())
		r.types = r.types[:base]
	case r.c == '[' || r.c == '<':
		t = r.sequenceType()
	default:
		r.expected("a type")
	}
	r.depth--
	r.checkDepth(t, start)
	r.checkRoom(start)
	return t
}

// checkRoom stops types whose text would fill memory, as aliases that each name the last twice do.
func (r *reader) checkRoom(at int) {
	if r.m.room.Load() < 0 {
		source.Fail(at, "the types are too large when spelled out: the limit is 1 MiB and 8 times the input")
	}
}

func (r *reader) checkDepth(t ir.Type, at int) {
	if r.m.Composite(t).layout.depth > source.MaxNesting {
		source.Fail(at, "the type "+r.m.String(t)+" contains itself, or nests more than "+strconv.Itoa(source.MaxNesting)+" levels deep")
	}
}

func intWidth(word string) (uint64, bool) {
	if len(word) < 2 || word[0] != 'i' || !isDigit(word[1]) {
		return 0, false
	}
	width, err := strconv.ParseUint(word[1:], 10, 64)
	return width, err == nil
}

func (r *reader) startsStruct() bool {
	return r.c == '{' || r.c == '<' && r.src[r.skipBlank(r.pos+1)] == '{'
}

// structBody leaves the fields on the stack of types.
func (r *reader) structBody() Composite {
	base, packed := len(r.types), r.accept('<')
	r.expect('{')
	for more := r.c != '}'; more; more = r.accept(',') {
		field := r.elementType()
		r.types = append(r.types, field)
	}
	r.expect('}')
	if packed {
		r.expect('>')
	}
	return Composite{Elements: r.types[base:], Length: uint64(len(r.types) - base), Packed: packed}
}

func (r *reader) elementType() ir.Type {
	start := r.pos
	t := r.valueType()
	if KindOf(t) <= KindToken {
		source.Fail(start, "an element cannot have the type "+r.m.String(t))
	}
	return t
}

func (r *reader) sequenceType() ir.Type {
	start, isVector := r.pos, r.c == '<'
	r.skipByte()
	scalable := isVector && r.acceptWord("vscale")
	if scalable {
		r.expectWord("x")
	}
	length := r.number(math.MaxUint64)
	r.expectWord("x")
	element := r.elementType()
	if !isVector {
		r.expect(']')
		return r.m.ArrayOf(length, element)
	}
	r.expect('>')
	if length == 0 || length > math.MaxUint32 || KindOf(element) > KindPointer && KindOf(element) != KindTarget {
		source.Fail(start, "a vector has at least one element, and holds integers, floats or pointers")
	}
	return r.m.Intern(KindVector, Composite{Elements: []ir.Type{element}, Length: length, Scalable: scalable})
}

func (r *reader) targetType() ir.Type {
	r.skipWord()
	r.expect('(')
	text := []byte(`target("` + r.quoted() + `"`)
	for r.accept(',') {
		if text = append(text, ", "...); isDigit(r.c) {
			text = appendUint(text, r.number(math.MaxUint32))
		} else {
			text = r.m.Append(text, r.typ())
		}
	}
	r.expect(')')
	return r.m.internText(KindTarget, &Composite{}, append(text, ')'))
}

func (r *reader) namedType() ir.Type {
	start := r.pos
	key, end := r.name()
	if entry := r.m.typeNames.Find(key); entry != nil {
		t := ir.Type(entry.Value)
		if KindOf(t) > KindPointer && r.m.Composite(t).text[0] != '%' {
			r.m.room.Add(-int64(len(r.m.Composite(t).text)))
			r.checkRoom(start)
		}
		return t
	}
	if r.inBody {
		r.m.noteMissing(absentType, r.text[start:end], start)
		return r.m.internText(KindTarget, &Composite{}, r.src[start:end])
	}
	t := r.m.add(KindStruct, Composite{Opaque: true, text: r.text[start:end], mention: uint32(start)})
	r.m.typeNames.Enter(key).Value = uint32(t)
	return t
}

func (r *reader) typeSuffixes(t ir.Type, start int) ir.Type {
	for {
		switch {
		case r.c == '(':
			r.requireType(KindOf(t) != KindFunction, t, start, "a function's result")
			t = r.functionType(t)
		case r.c == '*' || r.word == "addrspace":
			if t = Ptr; r.c != '*' {
				t = PointerType(r.addressSpace())
			}
			r.expect('*')
			text := r.m.String(t)
			if byteClasses[r.src[r.last]]&nameByte != 0 { // as in i8*null
				text += " "
			}
			r.respell(start, r.last, text)
		default:
			return t
		}
	}
}

func (r *reader) functionType(result ir.Type) ir.Type {
	r.nest()
	r.skipByte()
	base, variadic := len(r.types), false
	r.types = append(r.types, result)
	for more := r.c != ')'; more; more = r.accept(',') {
		if variadic = r.acceptEllipsis(); variadic {
			break
		}
		param := r.valueType()
		r.types = append(r.types, param)
	}
	r.expect(')')
	t := r.m.Intern(KindFunction, Composite{Elements: r.types[base:], Variadic: variadic})
	r.types = r.types[:base]
	r.depth--
	return t
}

// addressSpace reads addrspace(N).
func (r *reader) addressSpace() uint32 {
	r.skipWord()
	r.expect('(')
	var space uint32
	if start := r.pos; r.c == '"' {
		var named bool
		if space, named = r.m.spaceNamed(r.quoted()); !named {
			source.Fail(start, `expected a number, "A", "G", "P" or a name from the data layout as the address space`)
		}
	} else {
		space = uint32(r.number(payloadMask))
	}
	r.expect(')')
	return space
}

// name reads a name after its sigil, and returns its key and its end.
func (r *reader) name() (key string, end int) {
	key, end = r.nameAt(r.pos + 1)
	r.moveTo(end)
	return key, end
}

// nameAt scans a name, quoted or bare, and returns its key and its end.
func (r *reader) nameAt(start int) (key string, end int) {
	if r.src[start] == '"' {
		end = r.stringEnd(start)
		return nameKey(r.text[start:end]), end
	}
	end, ascii := source.ScanName(r.src, start)
	if end == start {
		r.fail("expected a name after '" + r.text[r.pos:start] + "'")
	}
	if !ascii { // people write these bare, but LLVM wants them quoted
		r.respell(start, end, `"`+r.text[start:end]+`"`)
	}
	return r.text[start:end], end
}
