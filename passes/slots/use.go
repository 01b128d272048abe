// Package slots finds what is done to a local allocation: every instruction that
// its address reaches, what that does, and to which part. Both sroa and
// predictable-memopt start from this list.
//
// A part is a range of units: bytes in LLVM IR, and in SIL the leaves of the
// allocation's type, numbered in order.
package slots

import "github.com/optlet/optlet/ir"

// Kind says what a use does to its part.
type Kind uint8

// The kinds. Those up to Fill move exactly the part, so a pass may take them apart.
const (
	Load    Kind = iota // yields the part as a value
	CopyOut             // copies it to other memory
	Destroy             // ends the life of the value in it
	Store               // initializes or assigns it with a value
	CopyIn              // initializes or assigns it from other memory
	Fill                // sets each of its bytes to one value

	PartialStore // writes something in it, and does nothing else
	Inspect      // may read it, and keeps no way to write it
	InOut        // may read and write it, and keeps no way to write it
	Escape       // lets unknown code reach the whole allocation from then on

	Restart  // starts its lifetime, with undefined content
	Marker   // says something that needs no content, such as that its lifetime ends
	Describe // is debug information
)

// Reads reports whether the use may depend on the content.
func (k Kind) Reads() bool { return k <= Destroy || k >= Inspect && k <= Escape }

// Writes reports whether the use may give the part new content.
func (k Kind) Writes() bool { return k >= Store && k <= Escape && k != Inspect }

// Part is a range of an allocation, and the type of the value there if it has one.
type Part struct {
	Begin, End int64
	Type       ir.Type
}

// Use is one operand that holds an address in the allocation.
type Use struct {
	Part
	Inst    ir.Value
	Operand ir.Use
	Kind    Kind
	// In SIL: Takes says that a read leaves the part without a value, and Assigns
	// that a write destroys the value that was there.
	Takes, Assigns bool
}

// Uses is what is done to one allocation. The zero value is ready, and keeps its buffers.
type Uses struct {
	List []Use
	// Addresses holds the allocation and what is derived from it, each before its users.
	Addresses []Address

	// copies holds, for an instruction, one past the index in List of a use by it
	// that copies. Entries left from other allocations are told by the use's Inst.
	copies []uint32
}

// Address points to a part, or to somewhere inside it if it is Vague.
type Address struct {
	Part
	Value ir.Value
	Vague bool
}

func (s *Uses) reset(root ir.Value, size int64) {
	s.List, s.Addresses = s.List[:0], append(s.Addresses[:0], Address{Part: Part{End: size}, Value: root})
}

// add lists a use. A copy from one part of the allocation to another is left whole.
func (s *Uses) add(u Use) {
	if u.Kind == CopyIn || u.Kind == CopyOut {
		s.copies = ir.Extended(s.copies, int(u.Inst)+1)
		if i := int(s.copies[u.Inst]) - 1; i >= 0 && i < len(s.List) && s.List[i].Inst == u.Inst {
			s.List[i].Kind, u.Kind = InOut, InOut
		}
		s.copies[u.Inst] = uint32(len(s.List) + 1)
	}
	s.List = append(s.List, u)
}
