package llvm

import (
	"math"
	"math/bits"
	"strings"

	"github.com/optlet/optlet/ir"
)

// attrPlace says what may follow an attribute list.
type attrPlace uint8

const (
	beforeMore attrPlace = iota // a type, a value or a bracket must follow
	atLineEnd                   // the next instruction or entity may follow
)

// attributeList is an attribute list as it is being read.
type attributeList struct {
	Attrs
	// space is the address space among the attributes, if hasSpace.
	space    uint32
	hasSpace bool
	// groups, if not nil, collects the offsets of references to groups, to resolve later.
	groups *[]uint32
}

// valueAttributes reads the attributes of a parameter or an argument.
func (r *reader) valueAttributes(t ir.Type) Attrs {
	if r.word == "" && r.c != '"' {
		return Attrs{}
	}
	var list attributeList
	r.attributes(&list, beforeMore)
	r.m.checkAttrs(&list.Attrs, t)
	return list.Attrs
}

// attributes reads a run of attributes. A word that we do not know counts as one,
// unless it starts a line where an instruction could.
func (r *reader) attributes(list *attributeList, place attrPlace) {
	start := r.pos
	for {
		switch {
		case r.key.class == attributeWord || r.isUnknownAttribute(place):
			r.wordAttribute(list)
		case r.c == '"' && r.src[r.stringEnd(r.pos)] != ':':
			key, value := r.quoted(), ""
			if r.accept('=') {
				value = r.quoted()
			}
			list.addString(key, value)
		case r.c == '#' && isDigit(r.src[r.pos+1]):
			if list.groups != nil {
				*list.groups = append(*list.groups, uint32(r.pos))
				r.numberAt(r.pos+1, math.MaxUint32)
			} else {
				r.group(&list.Attrs)
			}
		default:
			list.Text = r.since(start)
			return
		}
	}
}

// rareAttributes may follow a function or a call, and are no keywords.
const rareAttributes = " addrspace alignstack allockind allocsize argmemonly coro_elide_safe coro_only_destroy_when_complete " +
	"disable_sanitizer_instrumentation fn_ret_thunk_extern hybrid_patchable inaccessiblemem_or_argmemonly inaccessiblememonly " +
	"jumptable nocf_check nocreateundeforpoison nodivergencesource noduplicate nonlazybind noprofile noredzone " +
	"nosanitize_bounds nosanitize_coverage optdebug optforfuzzing partition safestack shadowcallstack skipprofile " +
	"speculative_load_hardening vscale_range "

func (r *reader) isUnknownAttribute(place attrPlace) bool {
	if r.word == "" || r.key.class != unknownWord {
		return false
	}
	if place == atLineEnd && r.onNewLine() {
		return strings.HasPrefix(r.word, "sanitize_") || isListed(rareAttributes, r.word)
	}
	_, isType := intWidth(r.word)
	return !isType && !isHexInt(r.word)
}

func (r *reader) wordAttribute(list *attributeList) {
	name, attr := r.word, r.key.attr
	if name == "addrspace" {
		list.space, list.hasSpace = r.addressSpace(), true
		return
	}
	r.skipWord()
	list.Set |= attr
	switch {
	case attr != 0 && r.c != '(':
	case name == "align":
		parenthesized := r.accept('(')
		r.accept('=')
		list.AlignLog = r.alignment() - 1
		if parenthesized {
			r.expect(')')
		}
	case name == "dereferenceable":
		r.expect('(')
		list.Dereferenceable = uint32(min(r.number(math.MaxUint64), math.MaxUint32))
		r.expect(')')
	case r.c == '(':
		list.add(name, r.skipGroup())
	case name == "cc" || name == "alignstack" && r.accept('='):
		r.number(math.MaxUint32)
	default:
		list.add(name, "")
	}
}

// alignment reads a power of two, and returns one more than its logarithm.
func (r *reader) alignment() uint8 {
	if n, _ := r.digits(r.pos); isDigit(r.c) && bits.OnesCount64(n) != 1 {
		r.fail("an alignment must be a power of two")
	}
	return uint8(bits.Len64(r.number(1 << 32)))
}

// group reads a reference to an attribute group, and adds the group to attrs.
func (r *reader) group(attrs *Attrs) {
	start := r.pos
	if index := r.m.groupIndex.get(r.numberAt(start+1, math.MaxUint32)); index != 0 {
		attrs.merge(&r.m.groups[index-1])
	} else {
		attrs.Set |= MissingGroup
		r.m.noteMissing(absentGroup, r.text[start:r.last], start)
	}
}

// metadata skips a node, a string or a reference to a node, and returns its text.
func (r *reader) metadata() ir.Span {
	start := r.pos
	r.acceptWord("distinct")
	if r.c != '!' {
		r.expected("metadata")
	}
	switch next := r.src[r.pos+1]; {
	case isDigit(next):
		if n := r.numberAt(r.pos+1, math.MaxUint32); r.inBody && r.m.metadata.get(n) == 0 {
			r.m.noteMissing(absentMetadata, r.text[start:r.last], start)
		}
	case next|0x20-'a' < 26:
		r.metadataName()
		if r.c != '(' {
			r.expected("'('")
		}
		r.skipGroup()
	default:
		if r.skipByte(); r.c == '"' {
			r.quoted()
		} else if r.c == '{' {
			r.skipGroup()
		} else {
			r.expected("a metadata node")
		}
	}
	return r.since(start)
}

// metadataName reads the name of an attachment or of a named node, which may hold escapes.
func (r *reader) metadataName() string {
	start := r.pos + 1
	end := nameWithEscapesEnd(r.src, start)
	if r.c != '!' || end == start || isDigit(r.src[start]) {
		r.expected("a metadata name such as !dbg")
	}
	r.moveTo(end)
	return r.text[start:end]
}

// attachment reads a kind and its node, such as "!dbg !7".
func (r *reader) attachment() (kind string) {
	kind = r.metadataName()
	r.metadata()
	return kind
}
