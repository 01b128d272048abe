package llvm

import (
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/optlet/optlet/ir"
)

// Kind is the top byte of a type's id. The rest is an integer's width, a
// pointer's address space, or an index into the module's table, so the common
// questions need no lookup.
type Kind uint8

// The kinds of type.
const (
	KindVoid Kind = iota + 1
	KindLabel
	KindMetadata
	KindToken
	KindAMX
	KindMMX
	KindHalf
	KindBFloat
	KindFloat
	KindDouble
	KindFP80
	KindFP128
	KindPPCFP128
	KindInt
	KindPointer
	KindVector
	KindArray
	KindStruct
	KindFunction
	KindTarget
)

const (
	kindShift   = 24
	payloadMask = 1<<kindShift - 1
	maxIntWidth = 1 << 23
)

// Common types.
const (
	Void         = ir.Type(KindVoid) << kindShift
	LabelType    = ir.Type(KindLabel) << kindShift
	MetadataType = ir.Type(KindMetadata) << kindShift
	Token        = ir.Type(KindToken) << kindShift
	Float        = ir.Type(KindFloat) << kindShift
	Double       = ir.Type(KindDouble) << kindShift
	Ptr          = ir.Type(KindPointer) << kindShift
	I1           = ir.Type(KindInt)<<kindShift | 1
	I8           = ir.Type(KindInt)<<kindShift | 8
	I16          = ir.Type(KindInt)<<kindShift | 16
	I32          = ir.Type(KindInt)<<kindShift | 32
	I64          = ir.Type(KindInt)<<kindShift | 64
)

var kindNames = [...]string{
	"", "void", "label", "metadata", "token", "x86_amx", "x86_mmx",
	"half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128",
}

// KindOf returns the kind of t.
func KindOf(t ir.Type) Kind { return Kind(t >> kindShift) }

// IntType returns the integer type of a width in bits.
func IntType(width int) ir.Type { return ir.Type(KindInt)<<kindShift | ir.Type(width) }

// PointerType returns the pointer type of an address space.
func PointerType(space uint32) ir.Type { return Ptr | ir.Type(space) }

// IsInt reports whether t is a scalar integer type.
func IsInt(t ir.Type) bool { return KindOf(t) == KindInt }

// IsPointer reports whether t is a scalar pointer type.
func IsPointer(t ir.Type) bool { return KindOf(t) == KindPointer }

// IsFloat reports whether t is a scalar floating-point type.
func IsFloat(t ir.Type) bool { return KindOf(t)-KindHalf <= KindPPCFP128-KindHalf }

// IsVector reports whether t is a vector type, fixed or scalable.
func IsVector(t ir.Type) bool { return KindOf(t) == KindVector }

// IsAggregate reports whether t is a struct or an array type.
func IsAggregate(t ir.Type) bool { return KindOf(t)-KindArray <= KindStruct-KindArray }

// Width returns the bits of the integer type t.
func Width(t ir.Type) int { return int(t & payloadMask) }

// AddressSpace returns the address space of the pointer type t.
func AddressSpace(t ir.Type) uint32 { return uint32(t & payloadMask) }

// Composite describes a vector, array, struct, function or target type.
type Composite struct {
	// Elements are a struct's fields; the one element type of an array or a
	// vector; or a function's result and then its parameters.
	Elements []ir.Type
	// Length is how many elements an array, a vector or a struct has.
	Length uint64
	// Packed, Scalable and Variadic apply to structs, vectors and functions.
	Packed, Scalable, Variadic bool
	// Opaque says that a named struct has no body.
	Opaque bool

	text string
	// mention is where a named struct is defined, or was first used if it is not.
	mention uint32
	defined bool
	layout  layout
}

// Element returns the type of element i of a struct, an array or a vector.
func (c *Composite) Element(i uint64) ir.Type { return c.Elements[min(i, uint64(len(c.Elements)-1))] }

const typePageSize = 64

// Types is a module's table of types, with their layout. It is safe for concurrent use.
type Types struct {
	DataLayout

	// Pages never move, so a thread may read a type while another adds one.
	pages  [][]Composite
	all    []ir.Type
	lock   sync.Mutex
	byText map[string]ir.Type
	// laidOut says that all named structs are known, so new types get a layout at once.
	laidOut bool
	// room is how many more bytes the reader lets types take when they are spelled out.
	room atomic.Int64
}

// reserve sizes the page table. A type takes at least two bytes of source, and
// passes make few.
func (ts *Types) reserve(sourceSize int) {
	ts.pages = make([][]Composite, min(sourceSize/2+4096, payloadMask)/typePageSize)
	ts.byText = map[string]ir.Type{}
	ts.room.Store(1<<20 + 8*int64(sourceSize))
}

// Composite returns the description of t, which must be of such a kind.
func (ts *Types) Composite(t ir.Type) *Composite {
	index := t & payloadMask
	return &ts.pages[index/typePageSize][index%typePageSize]
}

// Scalar returns the element type of a vector, and any other type as it is.
func (ts *Types) Scalar(t ir.Type) ir.Type {
	if IsVector(t) {
		return ts.Composite(t).Elements[0]
	}
	return t
}

// WithScalar returns scalar, as a vector of the same shape if like is a vector.
func (ts *Types) WithScalar(like, scalar ir.Type) ir.Type {
	if !IsVector(like) {
		return scalar
	}
	c := ts.Composite(like)
	return ts.Intern(KindVector, Composite{Elements: []ir.Type{scalar}, Length: c.Length, Scalable: c.Scalable})
}

// ArrayOf returns the type [length x element].
func (ts *Types) ArrayOf(length uint64, element ir.Type) ir.Type {
	return ts.Intern(KindArray, Composite{Elements: []ir.Type{element}, Length: length})
}

// VectorOf returns the type <length x element>.
func (ts *Types) VectorOf(length uint64, element ir.Type) ir.Type {
	return ts.Intern(KindVector, Composite{Elements: []ir.Type{element}, Length: length})
}

// Intern returns the literal type with this description. It copies the elements.
func (ts *Types) Intern(kind Kind, c Composite) ir.Type {
	var buffer [96]byte
	return ts.internText(kind, &c, ts.appendLiteral(buffer[:0], kind, &c))
}

func (ts *Types) internText(kind Kind, c *Composite, text []byte) ir.Type {
	ts.lock.Lock()
	defer ts.lock.Unlock()
	if t, found := ts.byText[string(text)]; found {
		return t
	}
	t := ts.add(kind, Composite{
		Elements: append([]ir.Type(nil), c.Elements...), Length: c.Length,
		Packed: c.Packed, Scalable: c.Scalable, Variadic: c.Variadic, Opaque: c.Opaque, text: string(text), defined: true,
	})
	ts.byText[ts.Composite(t).text] = t
	ts.room.Add(-int64(len(text)))
	return t
}

func (ts *Types) add(kind Kind, c Composite) ir.Type {
	page := len(ts.all) / typePageSize
	if page == len(ts.pages) {
		panic(ir.TooLarge{})
	}
	if ts.pages[page] == nil {
		ts.pages[page] = make([]Composite, typePageSize)
	}
	t := ir.Type(kind)<<kindShift | ir.Type(len(ts.all))
	ts.all = append(ts.all, t)
	*ts.Composite(t) = c
	if ts.laidOut {
		ts.layOut(t, 0)
	}
	return t
}

// String returns t as LLVM prints it.
func (ts *Types) String(t ir.Type) string { return string(ts.Append(nil, t)) }

// Append appends t as LLVM prints it.
func (ts *Types) Append(out []byte, t ir.Type) []byte {
	switch kind := KindOf(t); {
	case t == Ptr:
		return append(out, 'p', 't', 'r')
	case t == I32:
		return append(out, 'i', '3', '2')
	case t == I64:
		return append(out, 'i', '6', '4')
	case kind == KindInt:
		return appendUint(append(out, 'i'), uint64(Width(t)))
	case kind == KindPointer:
		return append(appendUint(append(out, "ptr addrspace("...), uint64(AddressSpace(t))), ')')
	case kind < KindInt:
		return append(out, kindNames[kind]...)
	}
	return append(out, ts.Composite(t).text...)
}

func (ts *Types) appendLiteral(out []byte, kind Kind, c *Composite) []byte {
	switch kind {
	case KindArray:
		out = append(appendUint(append(out, '['), c.Length), " x "...)
		return append(ts.Append(out, c.Elements[0]), ']')
	case KindVector:
		if out = append(out, '<'); c.Scalable {
			out = append(out, "vscale x "...)
		}
		out = append(appendUint(out, c.Length), " x "...)
		return append(ts.Append(out, c.Elements[0]), '>')
	case KindFunction:
		out = ts.appendList(append(ts.Append(out, c.Elements[0]), " ("...), c.Elements[1:])
		if c.Variadic && len(c.Elements) > 1 {
			out = append(out, ", "...)
		}
		if c.Variadic {
			out = append(out, "..."...)
		}
		return append(out, ')')
	}
	if c.Packed {
		out = append(out, '<')
	}
	if out = append(out, '{'); len(c.Elements) > 0 {
		out = append(ts.appendList(append(out, ' '), c.Elements), ' ')
	}
	if out = append(out, '}'); c.Packed {
		out = append(out, '>')
	}
	return out
}

func (ts *Types) appendList(out []byte, types []ir.Type) []byte {
	for i, t := range types {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = ts.Append(out, t)
	}
	return out
}

// appendUint spares the short numbers, which are nearly all, strconv's copy.
func appendUint(out []byte, n uint64) []byte {
	switch {
	case n < 10:
		return append(out, byte('0'+n))
	case n < 100:
		return append(out, byte('0'+n/10), byte('0'+n%10))
	case n < 1000:
		return append(out, byte('0'+n/100), byte('0'+n/10%10), byte('0'+n%10))
	}
	return strconv.AppendUint(out, n, 10)
}
