package ir

import (
	"iter"
	"slices"
)

// Use names one operand slot of one user. Zero is no use. A Use stays valid
// until its user is erased or gains an operand.
type Use uint32

const (
	useBits = 23
	useMask = 1<<useBits - 1
	// MaxOperands is how many operands one function can hold over its life.
	MaxOperands = 1 << useBits
	userBits    = 64 - 2*useBits
)

// link threads a slot into the use list of its value: the next use, the
// previous use, and the low bits of the user. With the value itself, an operand
// takes twelve bytes. Only a huge function needs Func.highUsers for the other bits.
type link uint64

func (l link) next() Use { return Use(l & useMask) }
func (l link) prev() Use { return Use(l >> useBits & useMask) }

func (l *link) setNext(u Use) { *l = *l&^useMask | link(u) }
func (l *link) setPrev(u Use) { *l = *l&^(useMask<<useBits) | link(u)<<useBits }

// operandRange is the first slot of a user's operands, and their count. A count
// of longCount says that the real one is in the slot before the first.
type operandRange uint32

const (
	countBits = 32 - useBits
	longCount = 1<<countBits - 1
	// spareMark, with a user's id, fills the slots that the user may grow into.
	spareMark Value = 1 << 31
)

// TooLarge is the panic of a function that outgrows MaxOperands.
type TooLarge struct{}

// Operands returns the operands of v. The slice is only for reading, and is
// stale after the next call that makes a value or adds an operand.
func (f *Func) Operands(v Value) []Value {
	r := f.values[v].operands
	start, count := r>>countBits, r&longCount
	if count == longCount {
		count = operandRange(f.operands[start-1])
	}
	return f.operands[start : start+count]
}

// NumOperands returns how many operands v has.
func (f *Func) NumOperands(v Value) int { return len(f.Operands(v)) }

// Operand returns operand i of v, which must have it.
func (f *Func) Operand(v Value, i int) Value {
	return f.operands[int(f.values[v].operands>>countBits)+i]
}

// UseAt returns the slot of operand i of v.
func (f *Func) UseAt(v Value, i int) Use { return Use(f.values[v].operands>>countBits) + Use(i) }

// Used returns the value in the slot u.
func (f *Func) Used(u Use) Value { return f.operands[u] }

// User returns the value whose operand u is.
func (f *Func) User(u Use) Value {
	v := Value(f.links[u] >> (2 * useBits))
	if int(u) < len(f.highUsers) {
		v |= Value(f.highUsers[u]) << userBits
	}
	return v
}

// OperandIndex returns which operand of user the slot u is.
func (f *Func) OperandIndex(user Value, u Use) int { return int(u - f.UseAt(user, 0)) }

// FirstUse returns the most recently added use of v, or zero.
func (f *Func) FirstUse(v Value) Use { return f.values[v].uses }

// NextUse returns the use after u in its list, or zero.
func (f *Func) NextUse(u Use) Use { return f.links[u].next() }

// HasUses reports whether anything uses v.
func (f *Func) HasUses(v Value) bool { return f.values[v].uses != 0 }

// Uses yields each use of v with its user. The loop may change or drop the use
// that it was given, but no other use of v.
func (f *Func) Uses(v Value) iter.Seq2[Use, Value] {
	return func(yield func(Use, Value) bool) {
		for u := f.values[v].uses; u != 0; {
			next := f.links[u].next()
			if !yield(u, f.User(u)) {
				return
			}
			u = next
		}
	}
}

// SetOperand makes x operand i of v.
func (f *Func) SetOperand(v Value, i int, x Value) { f.set(v, f.UseAt(v, i), x) }

// SetUse puts x in the slot u.
func (f *Func) SetUse(u Use, x Value) { f.set(f.User(u), u, x) }

func (f *Func) set(user Value, u Use, x Value) {
	if f.operands[u] == x {
		return
	}
	f.unlink(u)
	f.link(u, x)
	f.touchOperands(user)
}

// ReplaceAllUses makes every user of old use x, in time proportional to the uses.
func (f *Func) ReplaceAllUses(old, x Value) {
	u := f.values[old].uses
	if u == 0 || old == x {
		return
	}
	f.values[old].uses = 0
	for u != 0 {
		next := f.links[u].next()
		f.link(u, x)
		u = next
	}
	if op := f.values[old].op; op == Label {
		f.touchShape()
	} else if op < MemoryDef || op > MemoryPhi {
		f.edits++
	}
}

// AppendOperand gives v one more operand, in amortized constant time.
func (f *Func) AppendOperand(v, x Value) {
	count := f.NumOperands(v)
	if end := f.UseAt(v, count); int(end) == len(f.operands) || f.operands[end] != spareMark|v {
		old := f.UseAt(v, 0)
		f.allocateOperands(v, f.Operands(v), 2*count+2)
		for i := range Use(count) {
			f.unlink(old + i)
		}
	}
	f.link(f.UseAt(v, count), x)
	f.setCount(v, count+1)
	f.touchOperands(v)
}

// ReserveOperands makes room for n operands in v, which must have none yet.
func (f *Func) ReserveOperands(v Value, n int) { f.allocateOperands(v, nil, n) }

// TruncateOperands keeps the first n operands of v.
func (f *Func) TruncateOperands(v Value, n int) {
	count := f.NumOperands(v)
	if n >= count {
		return
	}
	for u := f.UseAt(v, n); u < f.UseAt(v, count); u++ {
		f.unlink(u)
		f.operands[u] = spareMark | v
	}
	f.setCount(v, n)
	f.touchOperands(v)
}

// SetOperands replaces all the operands of v. The slice must not come from Operands.
func (f *Func) SetOperands(v Value, operands ...Value) {
	if f.values[v].operands == 0 {
		f.allocateOperands(v, operands, len(operands))
		f.touchOperands(v)
		return
	}
	f.TruncateOperands(v, len(operands))
	for i, x := range operands {
		if i < f.NumOperands(v) {
			f.SetOperand(v, i, x)
		} else {
			f.AppendOperand(v, x)
		}
	}
}

func (f *Func) touchOperands(user Value) {
	if b := f.values[user].block; b != 0 {
		f.edits++
		if f.blocks[b].last == user {
			f.shapeEdits++
		}
	}
}

func (f *Func) setCount(v Value, count int) {
	r := &f.values[v].operands
	if *r&longCount == longCount {
		f.operands[*r>>countBits-1] = Value(count)
	} else {
		*r = *r&^longCount | operandRange(count)
	}
}

// allocateOperands gives v fresh slots that hold operands, with room for capacity.
func (f *Func) allocateOperands(v Value, operands []Value, capacity int) {
	start, count := len(f.operands), len(operands)
	if start+capacity+1 >= min(cap(f.operands), cap(f.links), MaxOperands) {
		f.growOperands(capacity + 1)
	}
	if capacity >= longCount {
		f.operands, f.links = append(f.operands, Value(count)), append(f.links, 0)
		start, count = start+1, longCount
	}
	f.operands = f.operands[:start+capacity]
	f.links = f.links[:start+capacity]
	values, links, slots, user := f.values, f.links, f.operands[start:], link(v)<<(2*useBits)
	values[v].operands = operandRange(start<<countBits | count)
	for i, x := range operands {
		head, u := &values[x].uses, Use(start+i)
		links[*head].setPrev(u)
		slots[i], links[u], *head = x, user|link(*head), u
	}
	for i := len(operands); i < len(slots); i++ {
		slots[i], links[start+i] = spareMark|v, user
	}
	if high := uint16(v >> userBits); high != 0 {
		f.highUsers = Extended(f.highUsers, len(links))
		for u := start; u < len(links); u++ {
			f.highUsers[u] = high
		}
	}
}

func (f *Func) growOperands(more int) {
	if len(f.operands)+more >= MaxOperands {
		panic(TooLarge{})
	}
	f.operands, f.links = slices.Grow(f.operands, more+1), slices.Grow(f.links, more+1)
}

// link puts x in the slot u, which is in no list. Slot zero absorbs the write
// to a missing neighbour, and value zero has a list like any other.
func (f *Func) link(u Use, x Value) {
	head := &f.values[x].uses
	f.operands[u] = x
	f.links[u] = f.links[u]&^(1<<(2*useBits)-1) | link(*head)
	f.links[*head].setPrev(u)
	*head = u
}

func (f *Func) unlink(u Use) {
	links := f.links
	prev, next := links[u].prev(), links[u].next()
	links[next].setPrev(prev)
	if prev == 0 {
		f.values[f.operands[u]].uses = next
	} else {
		links[prev].setNext(next)
	}
}
