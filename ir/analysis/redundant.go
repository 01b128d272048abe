package analysis

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// This file has the rules by which a write may be dropped because its bytes are
// already there. In C a write may also give memory another type, so they do not
// walk by TBAA, and what stays must tell later loads all that the write did.

// LastWrite returns the nearest access that may have written a location before the instruction v.
func (m *MemorySSA) LastWrite(v ir.Value, at Location) ir.Value {
	at.Access = 0
	return m.Clobber(m.Defining(m.Access(v)), at)
}

// StoresLoad reports whether a store's value is a plain load with the store's tags. The store
// changes nothing if the two have one address and one LastWrite.
func (a *Alias) StoresLoad(store ir.Value) bool {
	x := a.f.Operand(store, 0)
	return a.f.Op(x) == llvm.Load && a.f.IsSimple(x) && a.SameTags(x, store)
}

// StandsFor reports whether the tags of an earlier write let it do for a later one of the same bytes.
func (a *Alias) StandsFor(earlier, write ir.Value) bool {
	return a.SameTags(earlier, write) || a.SameTags(earlier, 0)
}
