package llvm

import "github.com/optlet/optlet/ir"

// CanLoadAnywhere reports whether the load v could read through pointer without
// trapping, wherever that is defined: it points into a slot, a global or a
// dereferenceable parameter, and is aligned.
func (f *Func) CanLoadAnywhere(v, pointer ir.Value) bool { return f.CanLoadAt(v, pointer, 0) }

// CanLoadAt is CanLoadAnywhere for the address that is some bytes after pointer.
func (f *Func) CanLoadAt(v, pointer ir.Value, bytes int64) bool {
	base, offset := f.StripConstantOffsets(pointer)
	var room int64
	var alignLog uint8
	switch f.Op(base) {
	case Alloca:
		room, alignLog = f.AllocaSize(base), AlignmentMode(f.Alignment(base))-1
	case ir.Argument:
		room, alignLog = int64(f.ParamAttrs(base).Dereferenceable), f.ParamAttrs(base).AlignLog
	case GlobalRef:
		if g := f.Global(base); g.Kind == Variable && !g.MayBeNull() {
			room, alignLog = f.Module.StoreSize(g.ValueType), g.Attrs.AlignLog
		}
	}
	if offset > room || !f.onlyAdvances(base, pointer, room) {
		return false
	}
	offset += bytes
	size := f.Module.StoreSize(f.Type(v))
	return f.IsSimple(v) && !f.Header.Attrs.Has(Sanitized|MissingGroup) && size > 0 && offset >= 0 && offset <= room-size &&
		(1<<alignLog|uint64(offset))&(f.Alignment(v)-1) == 0
}

// onlyAdvances reports whether no constant index on the way from base to pointer is negative
// or above limit. An address that leaves its object and comes back may be poison.
func (f *Func) onlyAdvances(base, pointer ir.Value, limit int64) bool {
	for ; pointer != base; pointer = f.Operand(pointer, 0) {
		for _, index := range f.Operands(pointer)[1:] {
			if f.Bits(index) > uint64(limit) {
				return false
			}
		}
	}
	return true
}
