package llvm

import "github.com/optlet/optlet/ir"

// Ordering returns how the memory operation v synchronizes.
func (f *Func) Ordering(v ir.Value) Ordering { return Ordering(f.Flags(v) & orderingMask) }

// IsSimple reports whether the load or store v is neither volatile nor atomic.
func (f *Func) IsSimple(v ir.Value) bool { return !f.Has(v, Volatile|orderingMask) }

// IsUnordered reports whether the load or store v is not volatile and orders nothing.
func (f *Func) IsUnordered(v ir.Value) bool {
	return !f.Has(v, Volatile|orderingMask&^ir.Flags(Unordered))
}

// Address returns the pointer through which a load, a store, a cmpxchg, an
// atomicrmw or a va_arg accesses memory.
func (f *Func) Address(v ir.Value) ir.Value {
	if f.Op(v) == Store {
		return f.Operand(v, 1)
	}
	return f.Operand(v, 0)
}

// AccessType returns the type that a memory operation moves, or that an alloca makes room for.
func (f *Func) AccessType(v ir.Value) ir.Type {
	switch f.Op(v) {
	case Store:
		return f.Type(f.Operand(v, 0))
	case CmpXchg:
		return f.Type(f.Operand(v, 1))
	case Alloca:
		return ir.Type(f.Aux(v))
	}
	return f.Type(v)
}

// Alignment returns the alignment in bytes of a memory operation or an alloca.
func (f *Func) Alignment(v ir.Value) uint64 {
	if mode := f.Mode(v); mode != 0 {
		return 1 << (mode - 1)
	}
	return f.Module.Align(f.AccessType(v))
}

// AllocaSize returns how many bytes an alloca provides, or UnknownSize.
func (f *Func) AllocaSize(v ir.Value) int64 {
	count := uint64(1)
	if f.NumOperands(v) > 0 {
		var constant bool
		if count, constant = f.UintValue(f.Operand(v, 0)); !constant {
			return UnknownSize
		}
	}
	return multiplySize(f.Module.AllocSize(f.AccessType(v)), count)
}

// IsVolatileTransfer reports whether a memcpy, memmove or memset is volatile.
func (f *Func) IsVolatileTransfer(call ir.Value) bool { return !f.IsZero(f.Args(call)[3]) }

// Effects returns which kinds of memory v may read and write. An access that is
// volatile or ordered counts as a write, since it may not be moved or dropped.
func (f *Func) Effects(v ir.Value) Effects {
	info := &ops[f.Op(v)]
	switch {
	case info.traits&(reads|writes) == 0:
		return 0
	case info.form == formCall:
		return f.FactsOf(v).Effects
	case info.traits == reads && f.IsUnordered(v):
		return ReadsMemory
	case info.traits == writes && f.IsUnordered(v):
		return WritesMemory
	}
	return AnyMemory
}

// MayUnwind reports whether v may throw an exception.
func (f *Func) MayUnwind(v ir.Value) bool {
	switch op := f.Op(v); {
	case IsCall(op):
		return f.CallAttrs(v).Set&NoUnwind == 0
	case op == CleanupRet || op == CatchSwitch:
		return f.Mode(v) == 0
	default:
		return op == Resume
	}
}

// AlwaysContinues reports whether the instruction after v runs whenever v does:
// v cannot throw, exit or loop for ever. What is volatile may trap, or stop the machine.
func (f *Func) AlwaysContinues(v ir.Value) bool {
	switch op := f.Op(v); {
	case IsCall(op):
		facts := f.FactsOf(v)
		return facts.Attrs.Set&(NoUnwind|WillReturn|NoReturn) == NoUnwind|WillReturn && (!facts.Intrinsic.IsTransfer() || !f.IsVolatileTransfer(v))
	case ops[op].form == formAccess:
		return !f.Has(v, Volatile)
	default:
		return op != CatchPad
	}
}

// IsRemovable reports whether the instruction v can go if nothing uses its result.
func (f *Func) IsRemovable(v ir.Value) bool {
	switch op := f.Op(v); {
	case IsPure(op) || op == ir.Phi || op == Alloca:
		return true
	case op == Load:
		return f.IsUnordered(v)
	case op == Call:
		facts := f.FactsOf(v)
		if facts.Intrinsic == Assume {
			return f.NumOperands(v) == 2 && f.isEvident(f.Operand(v, 1))
		}
		return facts.Effects&WritesMemory == 0 && f.AlwaysContinues(v) && TailKind(f.Mode(v)) != MustTailCall
	}
	return false
}

// isEvident reports whether a condition is true, or repeats that a loaded pointer is not null, as rustc's often do.
func (f *Func) isEvident(condition ir.Value) bool {
	if f.Op(condition) != ICmp {
		return f.Op(condition) == ConstInt && !f.IsZero(condition)
	}
	pointer := f.Operand(condition, 0)
	return Predicate(f.Mode(condition)) == NotEqual && f.Op(f.Operand(condition, 1)) == ConstNull &&
		f.Op(pointer) == Load && f.Attachment(pointer, "nonnull") != "" && f.WellDefined(pointer)
}

// CanSpeculate reports whether v, which touches no memory, may run where it did not before.
func (f *Func) CanSpeculate(v ir.Value) bool {
	op := f.Op(v)
	if op >= PtrToInt && op <= IntToPtr {
		// The bits of an unstable pointer may change at any time, so no such cast may be added.
		pointer := f.Type(v)
		if op != IntToPtr {
			pointer = f.operandType(v, 0)
		}
		return !f.Module.IsNonIntegral(AddressSpace(f.Module.Scalar(pointer)))
	}
	if ops[op].traits&mayTrap == 0 {
		return IsPure(op) && !f.IsStrictFloat(v)
	}
	divisor, constant := f.IntValue(f.Operand(v, 1))
	return constant && divisor != 0 && (divisor != -1 || op == UDiv || op == URem)
}

// IsStrictFloat reports whether the pure operation v is on floats whose traps and status flags the function may observe.
func (f *Func) IsStrictFloat(v ir.Value) bool {
	return f.Header.Attrs.Has(StrictFP) && (IsFloat(f.Module.Scalar(f.Type(v))) || IsFloat(f.Module.Scalar(f.operandType(v, 0))))
}

// NullIsValid reports whether null may be the address of an object, for pointers of a type.
func (f *Func) NullIsValid(pointer ir.Type) bool {
	return pointer != Ptr || f.Header.Attrs.Has(NullPointerIsValid|MissingGroup)
}
