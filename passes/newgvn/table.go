package newgvn

import (
	"math/bits"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// table gives each expression, an operation on classes, the name of its class.
type table struct {
	slots    []uint32 // entries; zero is none
	entries  []entry
	operands []ir.Value
}

type entry struct {
	operation    llvm.Operation
	first, count uint32
	hash         uint32
	name         ir.Value // zero while no instruction has the expression
}

func (t *table) reset(expected int) {
	t.slots = ir.Zeroed(t.slots, 2<<bits.Len(uint(expected)))
	t.entries, t.operands = append(t.entries[:0], entry{}), t.operands[:0]
}

// find returns the entry of an expression, which it makes if there is none.
func (t *table) find(o llvm.Operation, operands []ir.Value) uint32 {
	mixed := ir.Mix(uint64(o.Op)<<40|uint64(o.Mode)<<32|uint64(o.Type), o.Bits<<20^uint64(o.Aux))
	for _, x := range operands {
		mixed = ir.Mix(mixed, uint64(x))
	}
	hash, mask := uint32(mixed>>32), uint32(len(t.slots)-1)
	slot := hash & mask
	for ; t.slots[slot] != 0; slot = (slot + 1) & mask {
		if e := &t.entries[t.slots[slot]]; e.hash == hash && e.operation == o && slices.Equal(t.operands[e.first:e.first+e.count], operands) {
			return t.slots[slot]
		}
	}
	index := uint32(len(t.entries))
	t.slots[slot] = index
	t.entries = append(t.entries, entry{o, uint32(len(t.operands)), uint32(len(operands)), hash, 0})
	t.operands = append(t.operands, operands...)
	if 4*len(t.entries) > 3*len(t.slots) {
		t.grow()
	}
	return index
}

func (t *table) grow() {
	t.slots = ir.Zeroed(t.slots, 2*len(t.slots))
	mask := uint32(len(t.slots) - 1)
	for index := 1; index < len(t.entries); index++ {
		slot := t.entries[index].hash & mask
		for t.slots[slot] != 0 {
			slot = (slot + 1) & mask
		}
		t.slots[slot] = uint32(index)
	}
}

// retire says that the instruction which named an entry no longer has its expression.
func (t *table) retire(index uint32) { t.entries[index].name = 0 }
