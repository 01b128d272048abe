package ir

import "iter"

// BlockOf returns the block that holds v, or zero for a value outside any.
func (f *Func) BlockOf(v Value) Block { return f.values[v].block }

// First returns the first instruction of b, or zero.
func (f *Func) First(b Block) Value { return f.blocks[b].first }

// Terminator returns the last instruction of b, or zero.
func (f *Func) Terminator(b Block) Value { return f.blocks[b].last }

// Next returns the instruction after v in its block, or zero.
func (f *Func) Next(v Value) Value { return f.values[v].next }

// Prev returns the instruction before v in its block, or zero.
func (f *Func) Prev(v Value) Value { return f.values[v].prev }

// Instructions yields the instructions of b in order. The loop may erase or move
// the one that it was given, but no later one, and does not see what it inserts
// directly after it.
func (f *Func) Instructions(b Block) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for v := f.blocks[b].first; v != 0; {
			next := f.values[v].next
			if !yield(v) {
				return
			}
			v = next
		}
	}
}

// Append puts v, which is in no block, at the end of b.
func (f *Func) Append(b Block, v Value) { f.insert(v, b, f.blocks[b].last, 0) }

// InsertBefore puts v, which is in no block, before the instruction at.
func (f *Func) InsertBefore(v, at Value) { f.insert(v, f.values[at].block, f.values[at].prev, at) }

func (f *Func) insert(v Value, b Block, prev, next Value) {
	r, block := &f.values[v], &f.blocks[b]
	r.block, r.prev, r.next = b, prev, next
	if prev == 0 {
		block.first = v
	} else {
		f.values[prev].next = v
	}
	if next == 0 {
		block.last = v
		f.shapeEdits++
	} else {
		f.values[next].prev = v
	}
	f.edits++
	if block.ordered {
		block.ordered = f.orderBetween(v, prev, next)
	}
}

// Detach takes v out of its block, and keeps its operands and uses.
func (f *Func) Detach(v Value) {
	r := &f.values[v]
	block := &f.blocks[r.block]
	if r.prev == 0 {
		block.first = r.next
	} else {
		f.values[r.prev].next = r.next
	}
	if r.next == 0 {
		block.last = r.prev
		f.shapeEdits++
	} else {
		f.values[r.next].prev = r.prev
	}
	r.block, r.prev, r.next = 0, 0, 0
	f.edits++
}

// Erase removes v, placed or not, and drops its operands. The caller sees to it
// that nothing that stays uses v.
func (f *Func) Erase(v Value) {
	if f.values[v].block != 0 {
		f.Detach(v)
	}
	first := f.UseAt(v, 0)
	for i := range Use(f.NumOperands(v)) {
		f.unlink(first + i)
	}
	r := &f.values[v]
	r.op, r.operands = Erased, 0
}

// Replace makes the users of old use x, and erases old.
func (f *Func) Replace(old, x Value) {
	f.ReplaceAllUses(old, x)
	f.Erase(old)
}

// Instructions are numbered far apart, and a new one lands close behind its
// neighbour, so that a long run of insertions at one place needs no renumbering.
const (
	orderGap  = 1 << 38
	orderStep = 1 << 19
)

// ComesBefore reports whether a precedes b in the block that holds both, in
// amortized constant time.
func (f *Func) ComesBefore(a, b Value) bool {
	if block := &f.blocks[f.values[a].block]; !block.ordered {
		f.order = Extended(f.order, len(f.values))
		position := uint64(0)
		for v := block.first; v != 0; v = f.values[v].next {
			position += orderGap
			f.order[v] = position
		}
		block.ordered = true
	}
	return f.order[a] < f.order[b]
}

// orderBetween numbers v between its neighbours, if there is room.
func (f *Func) orderBetween(v, prev, next Value) bool {
	f.order = Extended(f.order, len(f.values))
	low := f.order[prev] // zero at the start of the block
	room := uint64(orderGap)
	if next != 0 {
		room = f.order[next] - low
	}
	step := min(room/2, orderStep)
	if prev == 0 { // the next may go to the start too, as phis do
		step = room - step
	}
	f.order[v] = low + step
	return room >= 2
}

// AppendAll appends, in printed order, the instructions whose opcodes are from first to last.
func (f *Func) AppendAll(out []Value, first, last Op) []Value {
	for b := f.entry; b != 0; b = f.blocks[b].next {
		for v := f.blocks[b].first; v != 0; v = f.values[v].next {
			if f.values[v].op-first <= last-first {
				out = append(out, v)
			}
		}
	}
	return out
}
