package sil

import (
	"cmp"
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
)

// Builder makes instructions in the style of the function, with or without
// ownership. It puts them, in the order made, before one instruction.
type Builder struct {
	*Func
	// Before is the instruction that new ones go before. Source lends them its
	// location and scope; it may have been erased.
	Before, Source ir.Value
}

// At returns a builder for the place just before v, with v's location and scope.
func (f *Func) At(v ir.Value) Builder { return Builder{f, v, v} }

// AtStart returns a builder for the first place in b where an instruction may go.
func (f *Func) AtStart(b ir.Block) Builder {
	v := f.First(b)
	for f.isArgument(v) || f.Op(v) == Borrowed {
		v = f.Next(v)
	}
	return f.At(v)
}

// Emit makes an instruction with a result of type t, or with none if t is zero.
// Its text is its name, its qualifiers, head, the operands with between between
// them, and suffix. A store's qualifiers go before its address instead.
func (b Builder) Emit(op ir.Op, flags ir.Flags, t ir.Type, head, between, suffix string, operands ...ir.Value) ir.Value {
	v := b.New(op, t, operands...)
	b.Define(v, 0, flags, 0)
	if op == Tuple && head[0] == '$' {
		b.Define(v, 0, flags, uint32(t))
	}
	words := ""
	for i, word := range qualifiers {
		if flags&(1<<i) != 0 {
			words += "[" + word + "] "
		}
	}
	if op == Store {
		between, words = between+words, ""
	}
	p := printer{b.Func, b.buffer[:0]}
	p.write(nameAt(rows[op], bareColumn+2), " ", words, head)
	holes := b.reader.operands[:0]
	for i, x := range operands {
		if i == 1 && op == Borrowed {
			p.write(" from (")
		} else if i > 0 {
			p.write(between)
		}
		h := hole{name: span(len(p.out), len(p.out))}
		if !b.untyped && !b.isBare(v, i) && b.Type(x) != 0 {
			p.write(" : $", b.TypeText(b.Type(x)))
		}
		holes = append(holes, h)
	}
	text := b.MakeText(string(p.out), suffix)
	for i := range holes {
		holes[i].name.Start += text.Start
		holes[i].name.End += text.Start
	}
	b.buffer, b.reader.operands = p.out, holes
	b.setHoles(v, holes)
	b.forms = ir.Extended(b.forms, int(v)+1)
	b.forms[v] = form{text: text, suffix: text.End - uint32(len(suffix))}
	return b.place(v)
}

func (b Builder) place(v ir.Value) ir.Value {
	from := *b.Origin(b.Source)
	*b.Origin(v) = ir.Origin{Offset: from.Offset, Tail: from.Tail}
	b.InsertBefore(v, b.Before)
	if b.OSSA {
		b.SetOwnership(v, b.resultOwnership(v))
	}
	return v
}

// Unary makes an instruction that is only its name, its qualifiers and one operand.
func (b Builder) Unary(op ir.Op, flags ir.Flags, t ir.Type, x ir.Value) ir.Value {
	return b.Emit(op, flags, t, "", "", "", x)
}

// qualify returns the qualifier for moving a value of type t: the wanted one,
// Trivial, or none without ownership.
func (b Builder) qualify(t ir.Type, wanted ir.Flags) ir.Flags {
	switch {
	case !b.OSSA:
		return 0
	case b.IsTrivial(t):
		return Trivial
	}
	return wanted
}

// Load loads from an address; how is Take or Copy. Without ownership it never retains.
func (b Builder) Load(address ir.Value, how ir.Flags) ir.Value {
	t := b.Pointee(b.Type(address))
	return b.Unary(Load, b.qualify(t, how), t, address)
}

// Store stores x; how is Init or Reassign. Without ownership it never releases.
func (b Builder) Store(x, address ir.Value, how ir.Flags) ir.Value {
	return b.Emit(Store, b.qualify(b.Pointee(b.Type(address)), how), 0, "", " to ", "", x, address)
}

// Copy returns a copy of x that the caller must consume.
func (b Builder) Copy(x ir.Value) ir.Value {
	switch {
	case b.IsTrivial(b.Type(x)):
	case b.OSSA:
		return b.Unary(CopyValue, 0, b.Type(x), x)
	default:
		b.Unary(RetainValue, 0, 0, x)
	}
	return x
}

// Destroy consumes x. Its type decides, not its ownership: a value that is made
// of trivial parts may still have a deinit.
func (b Builder) Destroy(x ir.Value) {
	switch {
	case b.IsTrivial(b.Type(x)) || b.Op(x) == ir.Undef:
	case b.OSSA:
		b.Unary(DestroyValue, 0, 0, x)
	default:
		b.Unary(ReleaseValue, 0, 0, x)
	}
}

// Borrow returns x in a form that parts can be extracted from. If that is not x
// itself, the caller must pass it to EndBorrow.
func (b Builder) Borrow(x ir.Value) ir.Value {
	if kind := b.Ownership(x); kind == None || kind == Guaranteed {
		return x
	}
	return b.Unary(BeginBorrow, 0, b.Type(x), x)
}

// EndBorrow ends a borrow.
func (b Builder) EndBorrow(borrow ir.Value) { b.Unary(EndBorrow, 0, 0, borrow) }

// Extract returns one of the Fields of x, which must not be owned. If x is an
// address, so is the result.
func (b Builder) Extract(x ir.Value, field Field) ir.Value {
	op, t := StructExtract, field.Type
	if b.IsAddress(b.Type(x)) {
		op, t = StructElementAddr, b.AddressOf(t)
	}
	if !strings.HasPrefix(field.Name, "#") {
		op++ // the tuple's opcode follows the struct's
	}
	return b.Emit(op, 0, t, "", "", ", "+field.Name, x)
}

// Destructure returns all the Fields of x, and consumes x if it is owned.
func (b Builder) Destructure(x ir.Value) []ir.Value {
	fields, _ := b.Fields(b.Type(x))
	parts := make([]ir.Value, len(fields))
	var whole ir.Value
	if op := DestructureStruct; b.OSSA && len(fields) > 0 {
		if b.IsTuple(b.Type(x)) {
			op = DestructureTuple
		}
		whole = b.Unary(op, 0, 0, x)
	}
	for i, field := range fields {
		if whole == 0 {
			parts[i] = b.Extract(x, field)
			continue
		}
		parts[i] = b.New(ir.Result, field.Type, whole)
		b.Define(parts[i], 0, 0, uint32(i))
		b.place(parts[i])
	}
	return parts
}

// Aggregate makes a struct or a tuple of its Fields.
func (b Builder) Aggregate(t ir.Type, parts []ir.Value) ir.Value {
	op, head := Struct, "$"+b.TypeText(t)+" ("
	if b.IsTuple(t) {
		if op = Tuple; !strings.Contains(head, ":") {
			head = "("
		}
	}
	return b.Emit(op, 0, t, head, ", ", ")", parts...)
}

// Debug says that x is now the value of a variable, given as Variable returns it.
func (b Builder) Debug(x ir.Value, variable string) ir.Value {
	return b.Emit(DebugValue, 0, 0, "", "", variable, x)
}

// ExpandCopy replaces a copy_addr of a loadable type with a load and a store.
func (f *Func) ExpandCopy(v ir.Value) {
	b, from, to := f.At(v), f.Operand(v, 0), f.Operand(v, 1)
	t := cmp.Or(f.Type(to), f.Type(from))
	f.SetType(from, t)
	f.SetType(to, t)
	read, write := cmp.Or(f.Flags(v)&Take, Copy), cmp.Or(f.Flags(v)&Init, Reassign)
	x, old := b.Load(from, read), ir.Value(0)
	if !f.OSSA && read == Copy {
		b.Copy(x)
	}
	if !f.OSSA && write == Reassign && !f.IsTrivial(f.Pointee(t)) {
		old = b.Load(to, Take)
	}
	if b.Store(x, to, write); old != 0 {
		b.Destroy(old)
	}
	f.Erase(v)
}

// Enclose adds x to what a phi is said to be borrowed from, and returns the new
// instruction that says so. It returns zero if there is none, or if x is listed.
func (f *Func) Enclose(phi, x ir.Value) ir.Value {
	for _, old := range f.Uses(phi) {
		if f.Op(old) == Borrowed && f.Operand(old, 0) == phi && !slices.Contains(f.Operands(old), x) {
			v := f.At(old).Emit(Borrowed, 0, f.Type(phi), "", ", ", ")", append(slices.Clone(f.Operands(old)), x)...)
			f.Substitute(old, v)
			return v
		}
	}
	return 0
}

// Substitute makes the users of old use x, and erases old. A value that was made
// for the purpose takes over old's name, and the comments above it.
func (f *Func) Substitute(old, x ir.Value) {
	if from, to := f.Origin(old), f.Origin(x); x >= f.firstMade && to.Name.Empty() && to.Offset == from.Offset && f.Op(x) >= Unknown {
		to.Name, to.Lead = from.Name, from.Lead
	}
	f.Replace(old, x)
}
