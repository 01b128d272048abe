package llvm

import (
	"slices"
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Check applies the rules that need no analysis of the graph: the types of
// operands, and where terminators and exception pads stand. It leaves metadata
// and the declarations of intrinsics to LLVM.
func (f *Func) Check() (problem *source.Problem) {
	defer source.Catch(&problem)
	for b := range f.Blocks() {
		last := f.Terminator(b)
		f.require(IsTerminator(f.Op(last)), f.Label(b), "this block does not end with a terminator")
		for v := f.First(b); v != 0; v = f.Next(v) {
			traits := ops[f.Op(v)].traits
			if traits&pad != 0 {
				f.checkPad(v)
			}
			if traits&terminator == 0 {
				f.checkTypes(v)
				continue
			}
			f.require(v == last, v, "a terminator must be the last instruction of its block")
			f.checkTerminator(v)
		}
	}
	return nil
}

func (f *Func) require(ok bool, v ir.Value, message string) {
	if !ok {
		f.fail(v, message)
	}
}

func (f *Func) fail(v ir.Value, message string) { source.Fail(int(f.Origin(v).Offset), message) }

// failOperand says that operand i of v is not of the kind that it must be.
func (f *Func) failOperand(v ir.Value, i int, wanted string) {
	x := f.Operand(v, i)
	f.fail(v, ops[f.Op(v)].name+" needs "+wanted+", but "+f.Describe(x)+" has the type "+f.Module.String(f.Type(x)))
}

func (f *Func) requireOperand(ok bool, v ir.Value, i int, wanted string) {
	if !ok {
		f.failOperand(v, i, wanted)
	}
}

func (f *Func) operandType(v ir.Value, i int) ir.Type { return f.Type(f.Operand(v, i)) }

func (f *Func) requireSame(v ir.Value, i int, t ir.Type) {
	if f.operandType(v, i) != t {
		f.failOperand(v, i, "a value of the type "+f.Module.String(t))
	}
}

func (f *Func) checkTypes(v ir.Value) {
	m, t := f.Module, f.Type(v)
	switch op := f.Op(v); ops[op].form {
	case formAccess:
		f.checkAccess(v)
	case formAddress:
		f.checkAddress(v)
	case formAlloca:
		f.require(m.IsSized(f.AccessType(v)), v, "alloca needs a type that has a size")
		if f.NumOperands(v) > 0 {
			f.requireOperand(IsInt(f.operandType(v, 0)), v, 0, "an integer count")
		}
	case formBinary:
		f.requireSame(v, 0, t)
		f.requireSame(v, 1, t)
		f.requireOperand(op >= FAdd || IsInt(m.Scalar(t)), v, 0, "integers")
		f.requireOperand(op < FAdd || IsFloat(m.Scalar(t)), v, 0, "floating-point values")
	case formCompare:
		f.requireSame(v, 1, f.operandType(v, 0))
		scalar := m.Scalar(f.operandType(v, 0))
		f.requireOperand(op != ICmp || IsInt(scalar) || IsPointer(scalar), v, 0, "integers or pointers")
		f.requireOperand(op != FCmp || IsFloat(scalar), v, 0, "floating-point values")
	case formCall:
		f.checkCall(v)
	case formCast:
		if from := f.operandType(v, 0); op != VAArg && !m.CanCast(op, from, t) {
			f.fail(v, ops[op].name+" cannot convert "+m.String(from)+" to "+m.String(t))
		}
	case formPhi:
		for i := range f.NumIncoming(v) {
			f.requireSame(v, 2*i, t)
		}
	case formOperands:
		f.checkOperation(v)
	}
}

func (f *Func) checkCall(v ir.Value) {
	if TailKind(f.Mode(v)) == MustTailCall {
		ret := f.Terminator(f.BlockOf(v))
		last := v
		for next := f.Next(v); next != ret && (f.IsDebug(next) || f.Op(next) == BitCast && f.Operand(next, 0) == v); next = f.Next(next) {
			last = next
		}
		f.require(f.Op(ret) == Ret && f.Next(last) == ret, v, "a musttail call must be followed by ret")
	}
	callee := f.Operand(v, 0)
	if f.Op(callee) != GlobalRef || f.Global(callee).Intrinsic == NotIntrinsic {
		return
	}
	g := f.Global(callee)
	if !f.hasTypeOf(v, g) {
		// LLVM rewrites the calls of intrinsics that it has retired before it checks them.
		f.require(g.Intrinsic == OtherIntrinsic, v, "a call to an intrinsic must have the types of its declaration")
		return
	}
	for i := range g.Params {
		if x := f.Operand(v, 1+i); g.Params[i].Attrs.Has(ImmArg) && (!f.IsConstant(x) || f.IsUndefined(x)) {
			f.fail(v, "argument "+strconv.Itoa(i+1)+" of @"+g.Name+" must be a constant")
		}
	}
}

func (f *Func) checkOperation(v ir.Value) {
	m, t, first := f.Module, f.Type(v), f.operandType(v, 0)
	switch f.Op(v) {
	case FNeg:
		f.requireOperand(IsFloat(m.Scalar(first)), v, 0, "a floating-point value")
	case Freeze:
		f.requireOperand(KindOf(first) > KindToken, v, 0, "an ordinary value")
	case Select:
		f.requireOperand(first == I1 || m.Scalar(first) == I1 && m.sameShape(first, t), v, 0, "an i1 condition")
		f.requireOperand(KindOf(t) > KindToken, v, 1, "ordinary values")
		f.requireSame(v, 1, t)
		f.requireSame(v, 2, t)
	case ExtractElement:
		f.requireOperand(IsVector(first), v, 0, "a vector")
		f.requireOperand(IsInt(f.operandType(v, 1)), v, 1, "an integer index")
	case InsertElement:
		f.requireOperand(IsVector(first), v, 0, "a vector")
		f.requireSame(v, 1, m.Scalar(first))
		f.requireOperand(IsInt(f.operandType(v, 2)), v, 2, "an integer index")
	case ShuffleVector:
		mask := f.Operand(v, 2)
		f.requireSame(v, 1, first)
		f.requireOperand(IsVector(f.Type(mask)) && m.Scalar(f.Type(mask)) == I32 && f.IsConstant(mask), v, 2, "a constant vector of i32")
		for _, lane := range f.Operands(mask) {
			index, _ := f.UintValue(lane)
			f.require(index < 2*m.Composite(first).Length, v, "the mask of shufflevector names a lane that its operands lack")
		}
	}
}

func (f *Func) checkAccess(v ir.Value) {
	op, ordering := f.Op(v), f.Ordering(v)
	if op == Fence {
		f.require(ordering >= Acquire, v, "a fence must be acquire, release, acq_rel or seq_cst")
		return
	}
	address := 0
	if op == Store {
		address = 1
	}
	f.requireOperand(IsPointer(f.operandType(v, address)), v, address, "a pointer")
	if t := f.AccessType(v); !f.Module.IsSized(t) {
		f.fail(v, ops[op].name+" needs a type that has a size, not "+f.Module.String(t))
	}
	if ordering == NotAtomic {
		return
	}
	switch op {
	case Load:
		f.require(ordering != Release && ordering != AcquireRelease, v, "a load cannot release")
	case Store:
		f.require(ordering != Acquire && ordering != AcquireRelease, v, "a store cannot acquire")
	case CmpXchg:
		f.requireSame(v, 2, f.operandType(v, 1))
		f.requireOperand(IsInt(f.operandType(v, 1)) || IsPointer(f.operandType(v, 1)), v, 1, "an integer or a pointer")
		failure := Ordering(f.Flags(v) >> orderingBits & orderingMask)
		f.require(failure != Unordered && failure != Release && failure != AcquireRelease, v, "a failed cmpxchg must be monotonic, acquire or seq_cst")
	case AtomicRMW:
		t, operation := f.operandType(v, 1), f.Text(f.atomics[f.Aux(v)-1].operation)
		f.requireOperand(operation[0] == 'f' || operation == "xchg" || IsInt(t), v, 1, "an integer")
		f.requireOperand(operation[0] != 'f' || IsFloat(f.Module.Scalar(t)), v, 1, "a floating-point value")
		f.requireOperand(operation != "xchg" || !IsVector(t), v, 1, "a scalar")
	}
	f.require(op <= Store || ordering != Unordered, v, "this operation cannot be unordered")
	f.require(op > Store || f.Mode(v) != 0, v, "an atomic load or store needs an alignment")
	f.require(!IsAggregate(f.AccessType(v)), v, "an atomic operation cannot move a struct or an array")
	size := f.Module.BitSize(f.AccessType(v))
	f.require(size == UnknownSize || size >= 8 && size&(size-1) == 0, v, "an atomic operation must move a power of two of bytes")
}

func (f *Func) checkAddress(v ir.Value) {
	m, operands := f.Module, f.Operands(v)
	f.requireOperand(IsPointer(m.Scalar(f.Type(operands[0]))), v, 0, "a pointer")
	t := ir.Type(f.Aux(v))
	f.require(len(operands) == 1 || m.IsSized(t), v, "getelementptr needs a type that has a size")
	for i := 1; i < len(operands); i++ {
		indexType := f.Type(operands[i])
		f.requireOperand(IsInt(m.Scalar(indexType)), v, i, "integer indices")
		f.requireOperand(!IsVector(indexType) || m.sameShape(indexType, f.Type(v)), v, i, "vectors of one length")
		if i == 1 || KindOf(t) == KindTarget || KindOf(t) == KindStruct && !m.Composite(t).defined {
			continue // the first index steps over whole objects, and a snippet may lack its types
		}
		if KindOf(t) < KindVector || KindOf(t) > KindStruct {
			f.fail(v, "getelementptr cannot index into the type "+m.String(t))
		}
		field := uint64(0)
		if KindOf(t) == KindStruct {
			var constant bool
			field, constant = f.FieldIndex(operands[i])
			f.require(constant && m.Scalar(indexType) == I32, v, "an index into a struct must be an i32 constant")
			if field >= m.Composite(t).Length {
				f.fail(v, "the type "+m.String(t)+" has no field "+f.Describe(operands[i]))
			}
		}
		t = m.Composite(t).Element(field)
	}
}

// FieldIndex returns the field that an index of getelementptr selects. A vector
// selects the same field in every lane.
func (f *Func) FieldIndex(index ir.Value) (uint64, bool) {
	switch f.Op(index) {
	case ConstZero:
		return 0, true
	case ConstSplat, ConstAggregate:
		lanes := f.Operands(index)
		if len(lanes) == 0 || slices.ContainsFunc(lanes, func(lane ir.Value) bool { return lane != lanes[0] }) {
			return 0, false
		}
		index = lanes[0]
	}
	return f.UintValue(index)
}

func (ts *Types) sameShape(a, b ir.Type) bool {
	if !IsVector(a) || !IsVector(b) {
		return IsVector(a) == IsVector(b)
	}
	x, y := ts.Composite(a), ts.Composite(b)
	return x.Length == y.Length && x.Scalable == y.Scalable
}

// CanCast reports whether a cast converts between the two types.
func (ts *Types) CanCast(op ir.Op, from, to ir.Type) bool {
	if op == BitCast {
		return ts.canBitCast(from, to)
	}
	a, b := ts.Scalar(from), ts.Scalar(to)
	var ok bool
	switch op {
	case Trunc:
		ok = IsInt(a) && IsInt(b) && Width(a) > Width(b)
	case ZExt, SExt:
		ok = IsInt(a) && IsInt(b) && Width(a) < Width(b)
	case FPTrunc:
		ok = IsFloat(a) && IsFloat(b) && ts.BitSize(a) > ts.BitSize(b)
	case FPExt:
		ok = IsFloat(a) && IsFloat(b) && ts.BitSize(a) < ts.BitSize(b)
	case FPToUI, FPToSI:
		ok = IsFloat(a) && IsInt(b)
	case UIToFP, SIToFP:
		ok = IsInt(a) && IsFloat(b)
	case PtrToInt, PtrToAddr:
		ok = IsPointer(a) && IsInt(b)
	case IntToPtr:
		ok = IsInt(a) && IsPointer(b)
	case AddrSpaceCast:
		ok = IsPointer(a) && IsPointer(b) && a != b
	}
	return ok && ts.sameShape(from, to)
}

func (ts *Types) canBitCast(from, to ir.Type) bool {
	a, b := ts.Scalar(from), ts.Scalar(to)
	switch {
	case IsAggregate(a) || IsAggregate(b) || KindOf(a) <= KindToken || KindOf(b) <= KindToken:
		return false
	case IsPointer(a) || IsPointer(b):
		return a == b && ts.lanes(from) == ts.lanes(to)
	case ts.BitSize(a) == UnknownSize || ts.BitSize(b) == UnknownSize:
		return true // a target's own type
	}
	return ts.BitSize(a)*ts.lanes(from) == ts.BitSize(b)*ts.lanes(to)
}

// lanes counts a scalar as one, and negates the count of a scalable vector.
func (ts *Types) lanes(t ir.Type) int64 {
	switch {
	case !IsVector(t):
		return 1
	case ts.Composite(t).Scalable:
		return -int64(ts.Composite(t).Length)
	}
	return int64(ts.Composite(t).Length)
}

func (f *Func) checkTerminator(v ir.Value) {
	operands := f.Operands(v)
	unwindEdge := -1
	switch f.Op(v) {
	case Ret:
		if result := f.Header.ValueType; len(operands) == 0 && result != Void {
			f.fail(v, "ret needs a value of the type "+f.Module.String(result))
		} else if len(operands) > 0 {
			f.requireSame(v, 0, result)
		}
	case Br:
		for i := range operands {
			if i == 0 && len(operands) == 3 {
				f.requireSame(v, i, I1)
			} else {
				f.requireOperand(f.Op(operands[i]) == ir.Label, v, i, "a label")
			}
		}
	case Switch:
		f.checkSwitch(v)
	case IndirectBr:
		f.requireOperand(IsPointer(f.operandType(v, 0)), v, 0, "a pointer")
	case Resume:
		f.requireOperand(f.Op(operands[0]) != ir.Label, v, 0, "a value")
		f.require(f.Header.HasPersonality, v, "a function with resume needs a personality")
	case Invoke:
		f.checkCall(v)
		unwindEdge = len(operands) - 1
	case CatchRet:
		f.require(f.Op(operands[0]) == CatchPad, v, "catchret must leave a catchpad")
	case CleanupRet:
		f.require(f.Op(operands[0]) == CleanupPad, v, "cleanupret must leave a cleanuppad")
		return
	case CatchSwitch:
		return // each of their edges leads to a pad
	}
	for i, x := range operands {
		if f.Op(x) != ir.Label {
			continue
		}
		if toPad := IsPad(f.Op(f.FirstNonPhi(f.Target(x)))); toPad && i != unwindEdge {
			f.fail(v, "only an unwind edge may lead to the exception pad "+f.Describe(x))
		} else if !toPad && i == unwindEdge {
			f.fail(v, "the unwind destination "+f.Describe(x)+" must start with an exception pad")
		}
	}
}

func (f *Func) checkSwitch(v ir.Value) {
	f.requireOperand(IsInt(f.operandType(v, 0)), v, 0, "an integer")
	// Constants are interned, so equal cases have one id. The table is all zero between switches.
	f.caseSeen = ir.Extended(f.caseSeen, f.NumValues())
	operands, repeated := f.Operands(v), ir.Value(0)
	for i := 2; i < len(operands); i += 2 {
		if f.caseSeen[operands[i]] {
			repeated = operands[i]
		}
		f.caseSeen[operands[i]] = true
	}
	for _, x := range operands {
		f.caseSeen[x] = false
	}
	if repeated != 0 {
		f.fail(v, "the switch has two cases for "+f.Describe(repeated))
	}
	for i := 2; i < len(operands); i += 2 {
		f.require(f.Op(operands[i]) == ConstInt || f.Op(operands[i]) == ConstOpaque, v, "the cases of a switch must be integer constants")
	}
}

func (f *Func) checkPad(v ir.Value) {
	f.require(f.FirstNonPhi(f.BlockOf(v)) == v, v, "an exception pad must come first in its block, after any phis")
	f.require(f.Header.HasPersonality, v, "a function with an exception pad needs a personality")
	f.require(f.Op(v) != CatchPad || f.Op(f.Operand(v, 0)) == CatchSwitch, v, "a catchpad must be within a catchswitch")
	f.require(f.Op(v) != LandingPad || f.Mode(v) != 0 || f.NumOperands(v) > 0, v, "a landingpad needs a clause or 'cleanup'")
}
