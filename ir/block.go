package ir

import "iter"

// Block names one basic block of one Func. Zero is no block. Ids are dense and
// stable, and say nothing of the order in which blocks are printed.
type Block uint32

// blockRecord holds a block's ends and its place in the function. It holds no
// edges: successors are the labels among the terminator's operands, and
// predecessors are the uses of the block's label.
type blockRecord struct {
	label       Value
	first, last Value
	prev, next  Block
	placed      bool
	ordered     bool // Func.order is valid for its instructions
}

// NewBlock makes a block that is not yet in the function, and its label.
func (f *Func) NewBlock(labelType Type) Block { return f.BlockFor(f.New(Label, labelType)) }

// BlockFor makes the block of a label that has none. A reader that calls it where
// each block stands gives the side tables of blocks the order in which most walks go.
func (f *Func) BlockFor(label Value) Block {
	b := Block(len(f.blocks))
	f.values[label].aux = uint32(b)
	f.blocks = append(f.blocks, blockRecord{label: label})
	return b
}

// NumBlocks is the length that a side table indexed by Block needs.
func (f *Func) NumBlocks() int { return len(f.blocks) }

// Label returns the value that stands for b among operands.
func (f *Func) Label(b Block) Value { return f.blocks[b].label }

// Target returns the block that a label stands for.
func (f *Func) Target(label Value) Block { return Block(f.values[label].aux) }

// Entry returns the first block.
func (f *Func) Entry() Block { return f.entry }

// LastBlock returns the block that is printed last.
func (f *Func) LastBlock() Block { return f.tail }

// NextBlock returns the block printed after b, or zero.
func (f *Func) NextBlock(b Block) Block { return f.blocks[b].next }

// IsPlaced reports whether b is in the function.
func (f *Func) IsPlaced(b Block) bool { return f.blocks[b].placed }

// Blocks yields the blocks in printed order. The loop may erase the block that
// it was given, but no later one.
func (f *Func) Blocks() iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for b := f.entry; b != 0; {
			next := f.blocks[b].next
			if !yield(b) {
				return
			}
			b = next
		}
	}
}

// PlaceBlock puts b in the function after another block, or first if that is zero.
func (f *Func) PlaceBlock(b, after Block) {
	next := f.entry
	if after != 0 {
		next = f.blocks[after].next
	}
	f.chainBlocks(after, b)
	f.chainBlocks(b, next)
	f.blocks[b].placed = true
	f.touchShape()
}

// EraseBlock removes b and its instructions. The caller sees to it that nothing
// that stays uses them or b's label.
func (f *Func) EraseBlock(b Block) {
	for f.blocks[b].last != 0 {
		f.Erase(f.blocks[b].last)
	}
	f.chainBlocks(f.blocks[b].prev, f.blocks[b].next)
	f.blocks[b].placed = false
	f.touchShape()
}

func (f *Func) chainBlocks(a, b Block) {
	if a == 0 {
		f.entry = b
	} else {
		f.blocks[a].next = b
	}
	if b == 0 {
		f.tail = a
	} else {
		f.blocks[b].prev = a
	}
}

func (f *Func) touchShape() {
	f.edits++
	f.shapeEdits++
}

// Successors yields the target of each edge out of b; a block may repeat.
func (f *Func) Successors(b Block) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for _, x := range f.Operands(f.blocks[b].last) {
			if r := &f.values[x]; r.op == Label && !yield(Block(r.aux)) {
				return
			}
		}
	}
}

// Predecessors yields the source of each edge into b; a block may repeat.
func (f *Func) Predecessors(b Block) iter.Seq[Block] {
	return func(yield func(Block) bool) {
		for _, user := range f.Uses(f.blocks[b].label) {
			if r := &f.values[user]; r.op != Phi && r.block != 0 && !yield(r.block) {
				return
			}
		}
	}
}

// SinglePredecessor returns the source of the only edge into b, or zero.
func (f *Func) SinglePredecessor(b Block) Block {
	var only Block
	for pred := range f.Predecessors(b) {
		if only != 0 {
			return 0
		}
		only = pred
	}
	return only
}
