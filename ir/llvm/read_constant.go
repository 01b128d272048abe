package llvm

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

func (r *reader) typedConstant() ir.Value { return r.constant(r.valueType()) }

// constant reads a constant of a type.
func (r *reader) constant(t ir.Type) ir.Value {
	switch c := r.c; {
	case isDigit(c) || c == '-' || c == '+':
		return r.numeral(t)
	case c == '@':
		return r.global(t, false)
	case c == '{' || c == '[' || c == '<':
		return r.aggregate(t)
	case r.key.op != 0:
		return r.expression(t)
	}
	f, start := r.f, r.pos
	var v ir.Value
	switch r.word {
	case "true", "false":
		r.requireType(t == I1, t, start, "a boolean")
		v = f.Bool(r.word == "true")
	case "null":
		r.requireType(IsPointer(t), t, start, "null")
		v = f.Zero(t)
	case "none":
		r.requireType(t == Token, t, start, "none")
		v = f.Zero(t)
	case "zeroinitializer":
		v = f.Zero(t)
	case "undef":
		v = f.Undef(t)
	case "poison":
		v = f.Poison(t)
	default:
		return r.compoundConstant(t)
	}
	r.requireType(t != LabelType && t != MetadataType, t, start, "a constant")
	r.skipWord()
	return v
}

func (r *reader) requireType(ok bool, t ir.Type, at int, what string) {
	if !ok {
		source.Fail(at, what+" cannot have the type "+r.m.String(t))
	}
}

// finishConstant makes the constant that was read from start, of the operands above base.
func (r *reader) finishConstant(c ir.Constant, start, base int) ir.Value {
	v := r.f.spelled(c, r.since(start), r.operands[base:]...)
	r.operands = r.operands[:base]
	return v
}

func (r *reader) push(v ir.Value) { r.operands = append(r.operands, v) }

func (r *reader) numeral(t ir.Type) ir.Value {
	start, first := r.pos, r.pos
	if !isDigit(r.c) {
		first++
	}
	n, end := r.digits(first)
	if next := r.src[end]; next == '.' || next == 'x' {
		return r.float(t, end)
	}
	if end == first || r.c == '+' {
		r.expected("a value")
	}
	if IsFloat(t) {
		r.fail("a floating-point constant needs a decimal point, as in " + r.text[start:end] + ".0")
	}
	r.requireType(IsInt(t), t, start, "an integer")
	r.moveTo(end)
	if Width(t) > 64 {
		if _, err := strconv.ParseInt(r.text[start:end], 10, 64); err != nil {
			return r.finishConstant(ir.Constant{Op: ConstOpaque, Type: t}, start, len(r.operands))
		}
	}
	if first != start {
		n = -n
	}
	return r.f.Int(t, int64(n))
}

// float reads the rest of a floating-point constant, from its point or its x.
func (r *reader) float(t ir.Type, end int) ir.Value {
	start := r.pos
	r.requireType(IsFloat(t), t, start, "a floating-point constant")
	c := ir.Constant{Op: ConstFloat, Type: t}
	var err error
	if r.src[end] == 'x' {
		digits := end + 1
		end = source.NameEnd(r.src, end)
		// The formats that are not written as a double have a letter each.
		if format := strings.IndexByte("HR  KLM", r.src[digits]); format >= 0 && r.src[digits] != ' ' {
			r.requireType(KindOf(t) == KindHalf+Kind(format), t, start, "this constant")
		} else {
			c.Bits, err = strconv.ParseUint(r.text[digits:end], 16, 64)
		}
	} else {
		if _, end = r.digits(end + 1); r.src[end]|0x20 == 'e' {
			if end++; r.src[end] == '+' || r.src[end] == '-' {
				end++
			}
			_, end = r.digits(end)
		}
		value, failure := strconv.ParseFloat(r.text[start:end], 64)
		if c.Bits = math.Float64bits(value); !math.IsInf(value, 0) {
			err = failure
		}
	}
	if err != nil {
		r.expected("a floating-point constant")
	}
	if value := math.Float64frombits(c.Bits); t == Float && float64(float32(value)) != value && !math.IsNaN(value) {
		nearest := math.Float64bits(float64(float32(value)))
		r.fail("a float cannot hold this value exactly; the nearest is " + string(appendHexFloat(nil, nearest)))
	}
	if t != Float && t != Double {
		c.Op = ConstOpaque
	}
	r.moveTo(end)
	return r.finishConstant(c, start, len(r.operands))
}

// global reads the address of a global. A callee's type is its own, if it is known.
func (r *reader) global(t ir.Type, called bool) ir.Value {
	m, start := r.m, r.pos
	r.requireType(IsPointer(t), t, start, "the address of a global")
	key, end := r.name()
	if !r.inBody {
		index := r.enterGlobal(key, start, end)
		if g := m.Globals[index]; g.Kind == Undeclared {
			g.Type = t
			g.calledEarly = g.calledEarly || called
		}
		return r.f.Scalar(GlobalRef, t, uint64(index))
	}
	entry := m.globalNames.Find(key)
	if entry == nil || m.Globals[entry.Value-1].Kind == Undeclared {
		m.noteUndeclared(r.text[start+1:end], called, start)
		if entry == nil {
			return r.f.foreignGlobal(r.text[start+1:end], t)
		}
	} else if own := m.Globals[entry.Value-1].Type; own != t {
		if !called {
			r.failType(start, r.text[start:end], own, t)
		}
		t = own
	}
	return r.f.Scalar(GlobalRef, t, uint64(entry.Value-1))
}

func (r *reader) failType(at int, name string, has, wanted ir.Type) {
	source.Fail(at, name+" has the type "+r.m.String(has)+", but "+r.m.String(wanted)+" is expected here")
}

func (r *reader) aggregate(t ir.Type) ir.Value {
	start, base := r.pos, len(r.operands)
	kind, closer := KindArray, r.c+2 // each closing bracket is two after its opener
	packed := r.c == '<' && r.startsStruct()
	if r.startsStruct() {
		kind, closer = KindStruct, '}'
	} else if r.c == '<' {
		kind = KindVector
	}
	r.nest()
	if r.skipByte(); packed {
		r.skipByte()
	}
	// A snippet may lack the type's definition; its constants are then taken as they come.
	known := KindOf(t) <= KindPointer || KindOf(t) != KindTarget && r.m.Composite(t).defined
	r.requireType(!known || KindOf(t) == kind && r.m.Composite(t).Packed == packed, t, start, "this constant")
	shape := r.m.Composite(t)
	count := uint64(0)
	for more := r.c != closer; more; more = r.accept(',') {
		at := r.pos
		element := r.typedConstant()
		if known && count < shape.Length && r.f.Type(element) != shape.Element(count) {
			r.failType(at, "this element", r.f.Type(element), shape.Element(count))
		}
		r.push(element)
		count++
	}
	if r.expect(closer); packed {
		r.expect('>')
	}
	r.depth--
	if !known {
		return r.finishConstant(ir.Constant{Op: ConstOpaque, Type: t}, start, base)
	}
	r.checkLength(t, count, start)
	return r.finishConstant(ir.Constant{Op: ConstAggregate, Type: t}, start, base)
}

func (r *reader) checkLength(t ir.Type, count uint64, at int) {
	if shape := r.m.Composite(t); count != shape.Length || shape.Scalable {
		source.Fail(at, "this constant has "+strconv.FormatUint(count, 10)+" elements, which does not fit the type "+r.m.String(t))
	}
}

// compoundConstant reads the constants that start with a word and go on.
func (r *reader) compoundConstant(t ir.Type) ir.Value {
	start, base, word := r.pos, len(r.operands), r.word
	c := ir.Constant{Op: ConstOpaque, Type: t}
	r.nest()
	switch word {
	case "c":
		r.skipWord()
		r.requireType(KindOf(t) == KindArray && r.m.Composite(t).Elements[0] == I8, t, start, "a string")
		r.checkLength(t, uint64(len(unescape(r.quoted()))), start)
		c.Op = ConstString
	case "splat":
		r.skipWord()
		r.expect('(')
		r.push(r.typedConstant())
		r.expect(')')
		r.requireType(IsVector(t) && r.m.Scalar(t) == r.f.Type(r.operands[base]), t, start, "this splat")
		c.Op = ConstSplat
	case "blockaddress":
		r.requireType(IsPointer(t), t, start, word)
		r.blockAddress(t)
	case "dso_local_equivalent", "no_cfi":
		if r.skipWord(); r.c != '@' {
			r.expected("a function")
		}
		r.push(r.global(t, true))
	case "ptrauth":
		r.skipWord()
		for r.expect('('); len(r.operands) == base || r.accept(','); {
			r.push(r.typedConstant())
		}
		r.expect(')')
	default:
		if !isHexInt(word) {
			r.expected("a value")
		}
		r.requireType(IsInt(t), t, start, "an integer")
		if r.skipWord(); Width(t) <= 64 {
			c = r.f.ConstantOf(r.f.Int(t, hexValue(word)))
		}
	}
	r.depth--
	return r.finishConstant(c, start, base)
}

func isHexInt(word string) bool {
	return len(word) > 3 && (word[:3] == "u0x" || word[:3] == "s0x") && strings.Trim(word[3:], "0123456789abcdefABCDEF") == ""
}

// hexValue returns the low bits of such an integer. The sign of a signed one is its highest bit that is set.
func hexValue(word string) int64 {
	const mostDigits = 16
	digits := strings.TrimLeft(word[3:], "0")
	n, _ := strconv.ParseUint(digits[max(len(digits)-mostDigits, 0):], 16, 64)
	if word[0] == 's' && n != 0 && len(digits) <= mostDigits {
		n |= math.MaxUint64 << bits.Len64(n)
	}
	return int64(n)
}

func (r *reader) blockAddress(t ir.Type) {
	start := r.pos
	r.skipWord()
	if r.expect('('); r.c != '@' {
		r.expected("a function")
	}
	function := r.global(t, true)
	r.push(function)
	if r.expect(','); r.c != '%' {
		r.expected("a label")
	}
	g, labelStart := r.f.Global(function), r.pos
	key, labelEnd := r.nameAt(r.pos + 1)
	if r.inBody && g == r.f.Header && r.edits == nil {
		r.f.taken = append(r.f.taken, r.local(LabelType))
	} else if r.moveTo(labelEnd); !r.inBody {
		g.takenLabels = append(g.takenLabels, key)
	}
	r.expect(')')
	r.noteBlockAddress(g, key, ir.Span{Start: uint32(labelStart), End: uint32(labelEnd)}, r.since(start))
}

// expression reads a constant expression. The type may be zero, if nothing says it.
func (r *reader) expression(t ir.Type) ir.Value {
	start, base := r.pos, len(r.operands)
	c := ir.Constant{Op: r.key.op}
	if !IsPure(c.Op) || ops[c.Op].form == formIndexed {
		r.expected("a value")
	}
	r.nest()
	r.skipWord()
	c.Flags = r.flags(c.Op)
	if ops[c.Op].form == formCompare {
		c.Mode = r.predicate(c.Op)
	} else if c.Op == GetElementPtr && r.acceptWord("inrange") {
		if r.c != '(' {
			r.expected("'('")
		}
		r.skipGroup()
		c.Mode = hasInRange
	}
	if r.expect('('); c.Op == GetElementPtr {
		c.Aux = uint32(r.typ())
		r.expect(',')
	}
	for more := true; more; more = r.accept(',') {
		if c.Op == GetElementPtr && r.acceptWord("inrange") { // where it stood until LLVM 18
			c.Mode = hasInRange
		}
		r.push(r.typedConstant())
	}
	if IsCast(c.Op) {
		r.expectWord("to")
		c.Type = r.valueType()
	} else {
		c.Type = r.resultType(c.Op, r.operands[base:], start)
	}
	r.expect(')')
	r.depth--
	if t != 0 && c.Type != t {
		r.failType(start, "this expression", c.Type, t)
	}
	v := r.finishConstant(c, start, base)
	if r.inBody {
		r.f.checkTypes(v)
	}
	return v
}
