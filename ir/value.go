// Package ir is the core that both dialects share: values, use lists, blocks
// and the edits on them. It knows no syntax and no pass.
//
// Everything in a function is a Value: instructions, arguments, constants,
// block labels, MemorySSA accesses, and candidates that a pass has not placed
// in any block. What a value is comes from its Op and a switch. Values and
// operands live in slices that hold no pointers.
package ir

import (
	"slices"
	"strings"
)

// Value names one value of one Func. Zero is no value. Ids are dense, so a
// slice is a side table, and are never reused, so they are stable across passes.
type Value uint32

// Type names a type in the dialect's table. Equal types have equal ids. Ids
// depend on thread timing: compare them, but never order by them.
type Type uint32

// Op is a value's kind tag and opcode in one.
type Op uint8

// The kinds that every dialect has. A dialect numbers its own from DialectOps.
const (
	Erased    Op = iota // was removed; only its Origin still means anything
	Label               // stands for a block among operands
	Argument            // a function's parameter, or a value that a terminator hands to a block
	Phi                 // an LLVM phi or a SIL block argument; operands are (value, label) pairs
	Result              // result number Aux of the instruction that is its operand
	Undef               // any bit pattern of its type
	MemoryDef           // a MemorySSA write, for the instruction in Aux
	MemoryUse           // a MemorySSA read, for the instruction in Aux
	MemoryPhi           // a MemorySSA join, for the block in Aux; operands as in Phi
	DialectOps
)

// Flags holds fifteen bits that the dialect assigns.
type Flags uint16

const constantFlag Flags = 1 << 15

// record is what a value means and where it sits. It holds no name, source
// position or metadata: those are text, and are in its Origin.
type record struct {
	op       Op
	mode     uint8 // a small attribute: a predicate, an alignment, an ownership kind
	flags    Flags
	typ      Type
	aux      uint32 // a second type, or an index into one of the dialect's tables
	operands operandRange
	uses     Use
	block    Block
	// The neighbours in the block. A constant has none, and keeps its bits here.
	prev, next Value
}

// Func is one function. Functions share nothing that can change, so each can
// be edited on its own thread. Reset makes one ready for use, or for reuse.
type Func struct {
	// Name is the function's name as written, without its sigil.
	Name string
	// Params are the function's Argument values.
	Params []Value

	values    []record
	origins   []Origin
	operands  []Value
	links     []link
	highUsers []uint16
	blocks    []blockRecord
	order     []uint64
	entry     Block
	tail      Block

	constants    []Value
	numConstants int

	source string
	made   []byte

	edits, shapeEdits uint64
}

// Reset empties f and keeps its buffers. Spans will refer to source.
func (f *Func) Reset(source string) {
	f.Name, f.source = "", source
	f.Params = f.Params[:0]
	if f.values == nil { // a pass over a whole module makes a Func for each body, however small
		const least = 16
		f.values, f.origins, f.blocks = make([]record, 0, least), make([]Origin, 0, least), make([]blockRecord, 0, least/4)
		f.operands, f.links = make([]Value, 0, 2*least), make([]link, 0, 2*least)
	}
	f.values = append(f.values[:0], record{})
	f.origins = append(f.origins[:0], Origin{})
	f.operands = append(f.operands[:0], 0)
	f.links, f.highUsers = append(f.links[:0], 0), f.highUsers[:0]
	f.blocks = append(f.blocks[:0], blockRecord{})
	f.entry, f.tail = 0, 0
	f.constants, f.numConstants = Zeroed(f.constants, minConstantSlots), 0
	f.made = nil // strings that Text returned may still point into it
	f.edits++
	f.shapeEdits++
}

// Expect makes room for the function that a text holds, if that is long, so that
// the tables need not be copied again and again while it is read.
func (f *Func) Expect(text string) {
	const long, shortestLine = 256 << 10, 16
	if len(text) < long {
		return
	}
	lines := min(strings.Count(text, "\n")+1, len(text)/shortestLine, MaxOperands/2)
	f.values, f.origins = slices.Grow(f.values, lines+lines/2), slices.Grow(f.origins, lines+lines/2)
	f.operands, f.links = slices.Grow(f.operands, 2*lines), slices.Grow(f.links, 2*lines)
}

// New makes a value that is in no block.
func (f *Func) New(op Op, typ Type, operands ...Value) Value {
	v := Value(len(f.values))
	f.values = append(f.values, record{op: op, typ: typ})
	f.origins = append(f.origins, Origin{})
	if len(operands) > 0 {
		f.allocateOperands(v, operands, len(operands))
	}
	return v
}

// Clone makes a copy of v with the given operands, in no block and with no name.
func (f *Func) Clone(v Value, operands ...Value) Value {
	old := f.values[v]
	clone := f.New(old.op, old.typ, operands...)
	f.Define(clone, old.mode, old.flags&^constantFlag, old.aux)
	f.origins[clone] = Origin{Offset: f.origins[v].Offset, Tail: f.origins[v].Tail}
	return clone
}

// Define sets the attributes of a value that New has just made.
func (f *Func) Define(v Value, mode uint8, flags Flags, aux uint32) {
	r := &f.values[v]
	r.mode, r.flags, r.aux = mode, flags, aux
}

// Reclaim takes back the last ids, from first on, if they are erased and nothing
// remembers them. Budgets that count values then do not depend on a mere look.
func (f *Func) Reclaim(first Value) {
	for len(f.values) > int(first) && f.values[len(f.values)-1].op == Erased {
		f.values, f.origins = f.values[:len(f.values)-1], f.origins[:len(f.origins)-1]
	}
}

// NumValues is the length that a side table indexed by Value needs.
func (f *Func) NumValues() int { return len(f.values) }

// Op returns what v is.
func (f *Func) Op(v Value) Op { return f.values[v].op }

// Type returns the type of v.
func (f *Func) Type(v Value) Type { return f.values[v].typ }

// Mode returns the small attribute that the dialect gave v.
func (f *Func) Mode(v Value) uint8 { return f.values[v].mode }

// Aux returns the word that the dialect gave v.
func (f *Func) Aux(v Value) uint32 { return f.values[v].aux }

// Flags returns the dialect's flags of v.
func (f *Func) Flags(v Value) Flags { return f.values[v].flags &^ constantFlag }

// Has reports whether v has any of the flags.
func (f *Func) Has(v Value, flags Flags) bool { return f.values[v].flags&flags != 0 }

// SetOp changes what the instruction v does, and keeps its id.
func (f *Func) SetOp(v Value, op Op) { update(f, v, &f.values[v].op, op) }

// SetType changes the type of v.
func (f *Func) SetType(v Value, typ Type) { update(f, v, &f.values[v].typ, typ) }

// SetMode changes the small attribute of v.
func (f *Func) SetMode(v Value, mode uint8) { update(f, v, &f.values[v].mode, mode) }

// SetAux changes the dialect's word of v.
func (f *Func) SetAux(v Value, aux uint32) { update(f, v, &f.values[v].aux, aux) }

// SetFlags replaces the flags of the instruction v.
func (f *Func) SetFlags(v Value, flags Flags) { update(f, v, &f.values[v].flags, flags) }

func update[T comparable](f *Func, v Value, field *T, value T) {
	if *field != value {
		*field = value
		f.Touch(v)
	}
}

// Touch records that v changed. Edits in this package do so themselves; a
// dialect calls it when it changes a table of its own.
func (f *Func) Touch(v Value) {
	if f.values[v].block != 0 {
		f.edits++
	}
}

// Version differs after any edit that would show in the printed function.
func (f *Func) Version() uint64 { return f.edits }

// ShapeVersion differs after any edit that may have changed the control-flow graph.
func (f *Func) ShapeVersion() uint64 { return f.shapeEdits }

// Zeroed returns a side table of n zero elements, in table's storage if it fits.
func Zeroed[T any](table []T, n int) []T {
	if n > cap(table) {
		return make([]T, n, n+n/4)
	}
	table = table[:n]
	clear(table)
	return table
}

// Extended returns table with at least n elements; those added are zero.
func Extended[T any](table []T, n int) []T {
	if n <= len(table) {
		return table
	}
	return append(table, make([]T, n-len(table))...)
}
