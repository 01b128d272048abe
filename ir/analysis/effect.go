package analysis

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// Effect returns whether v may read a location, write it, or both: some bits of
// llvm.ReadsMemory and llvm.WritesMemory. What synchronizes does both to all that
// another thread can reach.
func (a *Alias) Effect(v ir.Value, at Location, span Span) llvm.Effects {
	return a.effect(v, at, span, llvm.AnyMemory)
}

// MayWrite reports whether the Effect of v has llvm.WritesMemory.
func (a *Alias) MayWrite(v ir.Value, at Location, span Span) bool {
	return a.effect(v, at, span, llvm.WritesMemory)&llvm.WritesMemory != 0
}

// effect may leave out what is not wanted.
func (a *Alias) effect(v ir.Value, at Location, span Span, wanted llvm.Effects) llvm.Effects {
	f, effect := a.f, llvm.AnyMemory
	switch op := f.Op(v); op {
	case llvm.Call, llvm.Invoke, llvm.CallBr:
		return a.callEffect(v, at, span, wanted)
	case llvm.Load, llvm.Store, llvm.CmpXchg, llvm.AtomicRMW:
		if (f.Ordering(v) > llvm.Monotonic || op == llvm.CmpXchg) && a.isExposed(toRead, a.addressOf(at.Pointer), v) {
			return effect
		}
		// A volatile load may change what it reads, as a device's register does.
		if op == llvm.Load && f.IsUnordered(v) {
			effect = llvm.ReadsMemory
		} else if op == llvm.Store {
			effect = llvm.WritesMemory
		}
		if a.MayAlias(a.LocationOf(v), at, span) {
			return effect
		}
	default:
		if f.Effects(v) != 0 && a.isExposed(toRead, a.addressOf(at.Pointer), v) {
			return effect
		}
	}
	return 0
}

func (a *Alias) callEffect(call ir.Value, at Location, span Span, wanted llvm.Effects) llvm.Effects {
	f, facts := a.f, a.f.FactsOf(call)
	id := facts.Intrinsic
	if id == llvm.LifetimeStart || id == llvm.LifetimeEnd {
		if a.MayAlias(Location{a.pointer(f.LifetimeAddress(call)), call, Anywhere}, at, span) {
			return llvm.AnyMemory
		}
		return 0
	}
	if id == llvm.StackRestore || facts.Attrs.Has(llvm.ReturnsTwice) {
		return llvm.AnyMemory
	}
	p := a.addressOf(at.Pointer)
	var one [1]objectPart
	for _, part := range a.partsOf(p, &one) {
		if part.object == call && a.IsLocal(call) {
			return llvm.AnyMemory
		}
	}
	effects := facts.Effects &^ llvm.InaccessibleMemory & wanted
	switch routine := facts.Routine; {
	case id == llvm.StackSave || id == llvm.InvariantStart || id == llvm.InvariantEnd:
		effects &= llvm.ReadsMemory
	case routine == llvm.NotRoutine || routine == llvm.New || routine == llvm.Delete:
	case !a.mayBeErrno(p, at.Size):
		effects &= llvm.ArgumentMemory
	}
	if effects == 0 || a.tagsDiffer(call, at.Access, span.Carried) {
		return 0
	}
	var found llvm.Effects
	if effects&llvm.WritesOther != 0 && a.isExposed(toWrite, p, call) {
		found = widen(effects & llvm.OtherMemory)
	} else if effects&llvm.ReadsOther != 0 && a.isExposed(toRead, p, call) {
		found = llvm.ReadsMemory
	}
	effects = widen(effects & llvm.ArgumentMemory)
	for i, arg := range f.Args(call) {
		if effects&^found == 0 {
			break
		}
		if t := f.Type(arg); !llvm.IsPointer(f.Module.Scalar(t)) || llvm.IsPointer(t) && areIdentifiedApart(a.addressOf(a.pointer(arg)), p) {
			continue
		}
		allowed, attrs := effects, f.ArgAttrs(call, f.Callee(call), i)
		if attrs.Has(llvm.ReadOnly|llvm.ReadNone|llvm.ByVal) && (!id.IsTransfer() || !f.IsVolatileTransfer(call)) {
			allowed &= llvm.ReadsMemory
		}
		if attrs.Has(llvm.WriteOnly|llvm.ReadNone) && !attrs.Has(llvm.ByVal) {
			allowed &= llvm.WritesMemory
		}
		if allowed&^found != 0 && (llvm.IsVector(f.Type(arg)) || a.MayAlias(a.ArgumentLocation(call, i), at, span)) {
			found |= allowed
		}
	}
	return found
}

// widen turns effects on one kind of memory into plain reading and writing.
func widen(effects llvm.Effects) (all llvm.Effects) {
	if effects&llvm.ReadsMemory != 0 {
		all = llvm.ReadsMemory
	}
	if effects&llvm.WritesMemory != 0 {
		all |= llvm.WritesMemory
	}
	return all
}

// mayBeErrno reports whether an access may be to the one variable that allocators set.
func (a *Alias) mayBeErrno(p *address, size int64) bool {
	f := a.f
	defined := f.Op(p.object) == llvm.GlobalRef && f.Global(p.object).HasFixedInitializer()
	return size <= 4 && !defined && (!a.IsLocal(p.object) || f.Op(p.object) == ir.Argument)
}

// isExposed reports whether code that is not given the pointer may have a right to its object at an instruction.
// A fence or an atomic may be waiting for another thread to write even a noalias argument.
func (a *Alias) isExposed(wanted right, p *address, at ir.Value) bool {
	var one [1]objectPart
	for _, part := range a.partsOf(p, &one) {
		if !a.IsLocal(part.object) || a.f.Op(part.object) == ir.Argument && !llvm.IsCall(a.f.Op(at)) || a.hasEscapedWith(wanted, part.object, at) {
			return true
		}
	}
	return false
}

// MayChangeResult reports whether v may write memory that a call reads.
func (a *Alias) MayChangeResult(v, call ir.Value, span Span) bool {
	f := a.f
	reads := f.Effects(call)
	switch id := f.IntrinsicOf(v); {
	case f.Op(v) == llvm.Store && f.IsUnordered(v):
		return a.callEffect(call, a.LocationOf(v), span, llvm.AnyMemory) != 0
	case id.IsTransfer() && !f.IsVolatileTransfer(v):
		return a.callEffect(call, a.ArgumentLocation(v, 0), span, llvm.AnyMemory) != 0
	case f.IsLifetimeMarker(v):
		return a.callEffect(call, Location{Pointer: a.pointer(f.LifetimeAddress(v)), Size: Anywhere}, span, llvm.AnyMemory) != 0
	case reads&^llvm.ReadsArguments != 0:
		return true
	}
	for i, arg := range f.Args(call) {
		if t := f.Type(arg); llvm.IsPointer(f.Module.Scalar(t)) &&
			(llvm.IsVector(t) || a.MayWrite(v, a.ArgumentLocation(call, i), span)) {
			return true
		}
	}
	return false
}
