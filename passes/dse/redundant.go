package dse

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
)

func (p *Pass) removeRedundant() {
	for _, v := range p.writes {
		if p.f.BlockOf(v) == 0 {
			continue
		}
		if source := p.alreadyThere(v); source != 0 {
			p.remove(v, "redundant writes removed", "it changes nothing", source)
		} else if earlier := p.merge(v); earlier != 0 {
			p.remove(v, "constant stores merged", "the wider store before it now writes its bytes", earlier)
		}
	}
}

// alreadyThere returns the value that shows that a write changes nothing, or zero.
func (p *Pass) alreadyThere(write ir.Value) ir.Value {
	f, at, x := p.f, p.target(write), p.stored(write)
	switch {
	case f.Op(x) == llvm.Poison, x == 0 && p.alias.SameAddress(at.Pointer, f.Args(write)[1]):
		return write
	case x == 0:
		return 0
	}
	reloaded := f.Op(write) == llvm.Store && p.alias.StoresLoad(write) && p.alias.SameAddress(at.Pointer, f.Address(x))
	if !reloaded && !f.IsZero(x) && f.Op(x) != ir.Undef && !p.mayBeWrittenTwice(x) {
		return 0
	}
	clobber := p.memory.LastWrite(write, at)
	if reloaded && clobber == p.memory.LastWrite(x, at) {
		return x
	}
	earlier, object := p.memory.Instruction(clobber), p.alias.Object(at.Pointer)
	switch {
	case earlier == 0 || f.IntrinsicOf(earlier) == llvm.LifetimeStart && f.LifetimeAddress(earlier) == object && analysis.MarkerCovers(f, earlier, object):
		// Undef may not become the poison that other memory may hold.
		if f.Op(x) == ir.Undef && f.Op(object) == llvm.Alloca && f.Op(clobber) == ir.MemoryDef {
			return object
		}
	case earlier == object && llvm.IsCall(f.Op(object)):
		if content := f.InitialContent(object, llvm.I8); f.Op(content) == ir.Undef && f.Op(x) == ir.Undef || p.isZero(content) && p.isZero(x) {
			return object
		}
	case p.isWrite(earlier) && (x == p.stored(earlier) && f.Op(earlier) == f.Op(write) || p.isZero(x) && p.isZero(p.stored(earlier))):
		if _, covered := p.within(at, earlier); covered && p.alias.StandsFor(earlier, write) {
			return earlier
		}
	}
	return 0
}

// mayBeWrittenTwice saves most walks, with a look at a few uses of x.
func (p *Pass) mayBeWrittenTwice(x ir.Value) bool {
	const fewUses = 8
	uses, writes := 0, 0
	for _, user := range p.f.Uses(x) {
		if p.isWrite(user) {
			writes++
		}
		if uses++; uses > fewUses || writes > 1 {
			return true
		}
	}
	return false
}

// merge puts a constant that is stored into part of a wider one into that store, which it returns.
func (p *Pass) merge(store ir.Value) ir.Value {
	f, state := p.f, p.memory.Defining(p.memory.Access(store))
	earlier := p.memory.Instruction(state)
	if f.Op(store) != llvm.Store || f.Op(earlier) != llvm.Store || !f.IsSimple(earlier) ||
		f.BlockOf(earlier) != f.BlockOf(store) || f.NextUse(f.FirstUse(state)) != 0 {
		return 0
	}
	for _, v := range [...]ir.Value{store, earlier} {
		if x := p.stored(v); f.Op(x) != llvm.ConstInt || !f.Module.IsPlainBits(f.Type(x)) ||
			f.Attachment(v, "DIAssignID") != "" || f.Attachment(v, "invariant.group") != "" {
			return 0
		}
	}
	offset, covered := p.within(p.target(store), earlier)
	if !covered || f.AccessType(store) == f.AccessType(earlier) || !p.alias.SameTags(store, earlier) {
		return 0
	}
	merged := llvm.Builder{F: f}.Insert(p.stored(earlier), p.stored(store), offset)
	if merged == 0 {
		return 0
	}
	f.SetOperand(earlier, 0, merged)
	return earlier
}

// within returns where a location starts in what an earlier write wrote, if that is all of it.
func (p *Pass) within(at analysis.Location, earlier ir.Value) (offset int64, ok bool) {
	whole := p.target(earlier)
	offset, known := p.alias.Distance(whole.Pointer, at.Pointer)
	return offset, known && at.Size >= 0 && offset >= 0 && offset <= whole.Size-at.Size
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

// isZero reports whether storing x clears whole bytes, and leaves no padding.
func (p *Pass) isZero(x ir.Value) bool { return p.f.IsZero(x) && p.f.Module.IsPlainBits(p.f.Type(x)) }
