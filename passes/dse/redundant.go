package dse

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// alreadyThere returns the instruction that shows that a write changes nothing, or zero.
func (p *Pass) alreadyThere(write ir.Value) ir.Value {
	f, at, x := p.f, p.target(write), p.stored(write)
	// A write of another type may give the memory that type, so tags count for nothing here.
	at.Access = 0
	switch {
	case f.IntrinsicOf(write)-llvm.MemCpy <= llvm.MemMove-llvm.MemCpy:
		if p.isSame(at.Pointer, f.Args(write)[1]) {
			return write
		}
		return 0
	case at.Size < 0, !f.IsConstant(x) && f.Op(x) != llvm.Load && f.NextUse(f.FirstUse(x)) == 0:
		return 0
	}
	isStore := f.Op(write) == llvm.Store
	reloaded := isStore && f.Op(x) == llvm.Load && f.IsSimple(x) && p.isSame(at.Pointer, f.Address(x)) &&
		f.Attachment(x, "tbaa") == f.Attachment(write, "tbaa") && p.memory.Access(x) != 0
	clobber := p.memory.Clobber(p.memory.Defining(p.memory.Access(write)), at)
	if reloaded && clobber == p.memory.Clobber(p.memory.Defining(p.memory.Access(x)), at) {
		return x
	}
	earlier := p.memory.Instruction(clobber)
	if earlier == 0 {
		return 0
	}
	fills := !isStore || f.IsZero(x) && f.Module.IsPlainBits(f.Type(x))
	if earlier == p.alias.Object(at.Pointer) && llvm.IsCall(f.Op(earlier)) && fills && f.IsZero(x) && f.IsZero(f.InitialContent(earlier, llvm.I8)) {
		return earlier
	}
	if !p.isWrite(earlier) {
		return 0
	}
	before, y := p.target(earlier), p.stored(earlier)
	offset, known := p.alias.Distance(before.Pointer, at.Pointer)
	if tag := f.Attachment(earlier, "tbaa"); !known || offset < 0 || offset > before.Size-at.Size || tag != "" && tag != f.Attachment(write, "tbaa") {
		return 0
	}
	if x == y && f.Op(earlier) == f.Op(write) || fills && f.IsZero(x) && f.IsZero(y) && f.Module.IsPlainBits(f.Type(y)) {
		return earlier
	}
	return 0
}

// stored returns the value of a store or the byte of a memset, and zero for a copy.
func (p *Pass) stored(write ir.Value) ir.Value {
	switch f := p.f; f.IntrinsicOf(write) {
	case llvm.NotIntrinsic:
		return f.Operand(write, 0)
	case llvm.MemSet:
		return f.Args(write)[1]
	}
	return 0
}

func (p *Pass) isSame(pointer, other ir.Value) bool {
	distance, known := p.alias.Distance(pointer, other)
	return known && distance == 0
}
