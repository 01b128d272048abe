package ir

import "slices"

// Constants are values of the function that uses them, in no block. They are
// interned, so two with the same description have the same id.

const (
	minConstantSlots = 64
	// Numbers that count up get slots side by side, in runs that a probe steps over.
	constantRun = 16
	probeStep   = constantRun + 1
)

// Constant describes a constant. Its fields mean what they do on an instruction.
type Constant struct {
	Op    Op
	Mode  uint8
	Flags Flags
	Type  Type
	Aux   uint32
	Bits  uint64
}

// IsConstant reports whether v is a constant.
func (f *Func) IsConstant(v Value) bool { return f.values[v].flags&constantFlag != 0 }

// Bits returns the payload of the constant v.
func (f *Func) Bits(v Value) uint64 {
	r := &f.values[v]
	return uint64(r.prev)<<32 | uint64(r.next)
}

// ConstantOf returns the description of the constant v.
func (f *Func) ConstantOf(v Value) Constant {
	r := &f.values[v]
	return Constant{r.op, r.mode, r.flags &^ constantFlag, r.typ, r.aux, f.Bits(v)}
}

// Undef returns the undefined value of a type.
func (f *Func) Undef(typ Type) Value { return f.Scalar(Undef, typ, 0) }

// Scalar returns the constant that has only a kind, a type and a payload.
func (f *Func) Scalar(op Op, typ Type, bits uint64) Value {
	return f.Intern(Constant{Op: op, Type: typ, Bits: bits})
}

// Intern returns the constant with this description and these constant operands.
func (f *Func) Intern(c Constant, operands ...Value) Value {
	mask := len(f.constants) - 1
	slot := hashConstant(c.Op, c.Type, c.Bits, operands) & mask
	for ; f.constants[slot] != 0; slot = (slot + probeStep) & mask {
		v := f.constants[slot]
		if r := &f.values[v]; f.Bits(v) == c.Bits && r.typ == c.Type && r.op == c.Op &&
			r.aux == c.Aux && r.mode == c.Mode && r.flags == c.Flags|constantFlag &&
			slices.Equal(f.Operands(v), operands) {
			return v
		}
	}
	v := f.NewConstant(c, operands...)
	f.constants[slot] = v
	if f.numConstants++; 2*f.numConstants > mask {
		f.growConstants()
	}
	return v
}

// NewConstant makes a constant that is not interned, for one whose description
// does not say all that it means.
func (f *Func) NewConstant(c Constant, operands ...Value) Value {
	v := f.New(c.Op, c.Type, operands...)
	r := &f.values[v]
	r.mode, r.flags, r.aux = c.Mode, c.Flags|constantFlag, c.Aux
	r.prev, r.next = Value(c.Bits>>32), Value(c.Bits)
	return v
}

// growConstants rehashes into a table four times the size. The old entries wait
// behind the new table, so that a reused Func allocates nothing.
func (f *Func) growConstants() {
	size := len(f.constants)
	both := Extended(f.constants, 5*size)
	table, old := both[:4*size], both[4*size:]
	copy(old, both[:size])
	clear(both[:size])
	for _, v := range old {
		if v == 0 {
			continue
		}
		slot := hashConstant(f.Op(v), f.Type(v), f.Bits(v), f.Operands(v)) & (len(table) - 1)
		for table[slot] != 0 {
			slot = (slot + probeStep) & (len(table) - 1)
		}
		table[slot] = v
	}
	f.constants = table
}

func hashConstant(op Op, typ Type, bits uint64, operands []Value) int {
	hash := Mix(Mix(uint64(op)<<32|uint64(typ), 0), bits/constantRun)
	for _, x := range operands {
		hash = Mix(hash, uint64(x))
	}
	return int(hash>>34) + int(bits%constantRun)
}

// Mix folds a word into a hash. The high bits of the result are the best mixed.
func Mix(hash, word uint64) uint64 {
	hash ^= word
	return (hash ^ hash>>32) * 0x9e3779b97f4a7c15
}
