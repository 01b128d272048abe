package sil

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// instruction is what one scan of an instruction's text finds. The scan knows no
// instruction's grammar: it picks out values, types, labels and qualifiers.
type instruction struct {
	*reader
	op      ir.Op
	value   ir.Value
	flags   ir.Flags
	kind    Ownership
	written ir.Span // the type that is not an operand's
	// Offsets of what follows the operands, and of the location.
	suffix, location int

	depth       int  // of brackets
	last        byte // the first byte of the previous token
	labels      int
	expectLabel bool
	inArguments bool // of a branch
}

// scan reads from after the instruction's name, and returns where it ends.
func (in *instruction) scan(at int) (end int) {
	s := in.text
	in.operands, in.expectLabel = in.operands[:0], in.op == Br
	for end = at; ; {
		if at = skipBlanks(s, end); peek(s, at) == '\n' || isComment(s, at) {
			// It goes on past the line if either side of the break cannot stand alone.
			at = skipSpace(s, at)
			if c := peek(s, at); in.depth == 0 && in.last != ',' && in.last != ':' && c != ',' && c != ':' {
				break
			}
		}
		if at >= len(s) {
			break
		}
		if s[at] == ',' && in.depth == 0 && in.location == 0 && startsLocation(s, skipSpace(s, at+1)) {
			in.location = end
		}
		end = in.token(at)
		in.last = s[at]
	}
	if in.location == 0 {
		in.location = end
	}
	if in.suffix == 0 || in.suffix > in.location {
		in.suffix = in.location
	}
	return end
}

func startsLocation(s string, at int) bool {
	word := nameAt(s, at)
	next := peek(s, skipBlanks(s, at+len(word)))
	return word == "loc" && (next == '"' || next == '*') || word == "scope" && next-'0' < 10
}

func (in *instruction) token(at int) (end int) {
	s := in.text
	switch end = tokenEnd(s, at); s[at] {
	case '%':
		if peek(s, at+1) != '$' { // which would number a key path's index
			return in.operand(at, int(in.valueName(at).End))
		}
	case '$':
		return in.freeType(at)
	case '[':
		word := nameAt(s, end)
		if word == "initialization" {
			word = "init"
		}
		if i := slices.Index(qualifiers[:], word); i >= 0 && in.depth == 0 {
			in.flags |= 1 << i
		}
		in.depth++
	case '(', '<', '{':
		in.inArguments = in.inArguments || in.labels > 0 && (in.op == Br || in.op == CondBr) && in.last != '!'
		in.depth++
	case ')', '>', '}', ']':
		if in.depth--; in.depth < 0 {
			source.Fail(at, "unexpected '"+s[at:end]+"'")
		}
		if in.depth == 0 && in.inArguments {
			in.inArguments, in.operands[len(in.operands)-1].name.End = false, uint32(end)
		}
	case '@':
		if word := s[at+1 : end]; in.depth == 0 && in.last == ':' && ownershipNamed(word) != None {
			in.kind, in.flags = ownershipNamed(word), in.flags|stated // after "forwarding:"
		}
	default:
		if s[at:end] == "undef" {
			return in.operand(at, end)
		}
		if IsTerminator(in.op) && in.depth == 0 && in.location == 0 && isName(s[at]) {
			in.word(at, end)
		}
	}
	return end
}

// word notes a terminator's word if it is a label. One follows a comma, a case's
// colon, or a keyword such as "normal" that follows a comma.
func (in *instruction) word(at, end int) {
	next := peek(in.text, skipBlanks(in.text, end))
	if in.last == ',' && (isName(next) || next == '#' || next == '%' || next == ':') {
		in.expectLabel = in.text[at:end] != "case" && next != ':'
	} else if in.expectLabel || in.last == ',' || in.last == ':' {
		in.operands = append(in.operands, hole{name: span(at, end)})
		in.labels++
		in.expectLabel = false
	}
}

func (in *instruction) operand(at, end int) int {
	if in.location != 0 {
		source.Fail(at, "an operand cannot follow the location; is a line break missing?")
	}
	s, h := in.text, hole{name: span(at, end)}
	if colon := skipBlanks(s, end); peek(s, colon) == ':' && peek(s, skipSpace(s, colon+1)) == '$' {
		h.typ = expectType(s, colon+1)
		end = int(h.typ.End)
	} else if in.inArguments || in.op == Return || in.op == DeallocStack || in.op == Load || in.op == DestroyValue {
		in.untyped = true
	}
	if in.suffix = end; in.inArguments {
		in.passed = append(in.passed, passed{h, in.value, len(in.operands) - 1})
	} else {
		in.operands = append(in.operands, h)
	}
	return end
}

func (in *instruction) freeType(at int) (end int) {
	typ := expectType(in.text, at)
	end = int(typ.End)
	if rule := rows[in.op][typeColumn]; in.written.Empty() || rule != 'f' && rule != 'a' {
		if text := in.Text(typ); in.op == Struct {
			typ.End = typ.Start + uint32(len(trim(strings.TrimSuffix(text, "()"))))
		}
		in.written = typ
	}
	if in.suffix == 0 {
		in.suffix = end
	}
	return end
}

// checkShape refuses an instruction that lacks what the passes will look for.
func (in *instruction) checkShape(at int, mnemonic string) {
	values, labels, needsType := -1, 0, false
	switch op := in.op; op {
	case AllocStack, AllocBox:
		values, needsType = 0, true
	case Store, StoreBorrow, Assign, CopyAddr, MarkDependence:
		values = 2
	case Apply, BeginApply, PartialApply, Struct, Enum:
		needsType = true
	case TryApply, Yield:
		labels, needsType = 2, op == TryApply
	case Br:
		values, labels = 0, 1
	case CondBr:
		values, labels = 1, 2
	case Switch, Branch:
		labels = in.labels
	case InnerAddr, MarkUnresolved, Borrowed, Tuple:
	default:
		if op > Unknown && op <= ConvertKind || op == EndApply || op == Return || op == Throw {
			values = 1
		}
		needsType = op == AddrCast
	}
	count := len(in.operands) - in.labels
	mayHaveNone := values == 0 || in.op == Unknown || in.op >= Struct && in.op <= Enum || in.op >= FunctionRef && in.op <= Builtin || in.op >= Yield
	switch qualified := in.flags&(Take|Copy|Trivial|Init|Reassign) != 0; {
	case in.depth > 0:
		source.Fail(at, "a bracket of this "+mnemonic+" is not closed")
	case values >= 0 && count != values || count == 0 && !mayHaveNone:
		source.Fail(at, "wrong number of operands for "+mnemonic)
	case in.labels != labels:
		source.Fail(at, "wrong number of successors for "+mnemonic)
	case needsType && in.written.Empty():
		source.Fail(at, mnemonic+" needs a type, such as $Int")
	case IsTerminator(in.op) && len(in.results) > 0:
		source.Fail(at, mnemonic+" has no result")
	case in.OSSA && in.op >= RetainValue && in.op <= StrongRelease:
		source.Fail(at, "an [ossa] function cannot have a "+mnemonic+"; use copy_value or destroy_value")
	case in.op != Load && in.op != Store || qualified == in.OSSA:
	case qualified:
		source.Fail(at, "this "+mnemonic+" has an ownership qualifier, but the function is not marked [ossa]")
	default:
		source.Fail(at, "in an [ossa] function, a "+mnemonic+" needs a qualifier, such as [trivial]")
	}
}
