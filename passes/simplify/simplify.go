// Package simplify finds that an LLVM operation equals a constant, or a value that
// it is computed from. It makes no instruction. It is the pass instsimplify, and
// the algebra of newgvn.
//
// No rule trusts a flag, an attribute of a call or metadata, because value
// numbering treats instructions that differ only in those as one. No rule looks
// into a phi, a load or a call, for the same reason.
package simplify

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// Operation returns what a pure operation gives on these operands, or zero if
// that needs an instruction. The result may be more defined than the operation's.
func Operation(f *llvm.Func, o llvm.Operation, operands []ir.Value) ir.Value {
	x, y := operands[0], operands[len(operands)-1]
	if f.IsConstant(x) && f.IsConstant(y) {
		if folded := f.Fold(o, operands...); folded != 0 {
			return folded
		}
	}
	s := simplifier{f, o.Type}
	switch op := o.Op; {
	case llvm.IsCast(op):
		return s.cast(op, x)
	case op == llvm.Select:
		return s.choice(x, operands[1], y)
	case op == llvm.GetElementPtr:
		return s.address(operands)
	case op == llvm.ExtractValue || op == llvm.ExtractElement:
		return s.extract(op, operands)
	case op == llvm.InsertValue || op == llvm.InsertElement:
		return s.insert(op, operands)
	case op == llvm.Freeze || op == llvm.ShuffleVector:
		return 0
	case f.Op(x) == llvm.Poison || f.Op(y) == llvm.Poison:
		return f.Poison(o.Type)
	case op == llvm.ICmp:
		return s.compare(llvm.Predicate(o.Mode), x, y)
	case op >= llvm.Add && op <= llvm.Xor:
		return s.integer(op, x, y)
	}
	return s.float(o, x, y)
}

// simplifier serves one operation, with a result of type t.
type simplifier struct {
	*llvm.Func
	t ir.Type
}

// number returns an integer constant, or the one in all lanes of a vector.
func (s simplifier) number(v ir.Value) (int64, bool) {
	if s.Op(v) == llvm.ConstSplat {
		v = s.Operand(v, 0)
	}
	return int64(s.Bits(v)), s.Op(v) == llvm.ConstInt || s.Op(v) == llvm.ConstZero
}

// is reports whether v is the integer n. In one bit, -1 is also 1.
func (s simplifier) is(v ir.Value, n int64) bool {
	have, ok := s.number(v)
	return ok && (have == n || have == -n && s.Module.Scalar(s.Type(v)) == llvm.I1)
}

// other returns the second operand of v, if v applies a commutative op to x.
func (s simplifier) other(v ir.Value, op ir.Op, x ir.Value) ir.Value {
	switch {
	case s.Op(v) != op:
	case s.Operand(v, 0) == x:
		return s.Operand(v, 1)
	case s.Operand(v, 1) == x:
		return s.Operand(v, 0)
	}
	return 0
}

// truth returns true or false as the result, where there is such a constant.
func (s simplifier) truth(holds bool) ir.Value {
	if !holds {
		return s.Zero(s.t)
	} else if s.t == llvm.I1 {
		return s.Bool(true)
	}
	return 0
}

func (s simplifier) cast(op ir.Op, x ir.Value) ir.Value {
	inner := s.Op(x)
	switch {
	case s.Type(x) == s.t && op == llvm.BitCast:
		return x
	case inner == ir.Undef && (op == llvm.ZExt || op == llvm.SExt || op == llvm.UIToFP || op == llvm.SIToFP):
		return s.Zero(s.t)
	case inner == ir.Undef && (op == llvm.Trunc || op == llvm.PtrToInt || op == llvm.IntToPtr):
		return s.Undef(s.t)
	case !llvm.IsCast(inner) || s.Type(s.Operand(x, 0)) != s.t:
		return 0
	}
	// An inttoptr of a ptrtoint is not the pointer: it may reach other objects.
	whole := s.Module.BitSize(s.t) > 0 && s.Module.BitSize(s.t) <= s.Module.BitSize(s.Type(x))
	if op == llvm.Trunc && (inner == llvm.ZExt || inner == llvm.SExt) ||
		op == llvm.BitCast && inner == llvm.BitCast ||
		op == llvm.PtrToInt && inner == llvm.IntToPtr && whole && s.Module.IsPlainBits(s.Type(x)) ||
		op == llvm.FPTrunc && inner == llvm.FPExt && s.IsIEEE() {
		return s.Operand(x, 0)
	}
	return 0
}

func (s simplifier) choice(condition, yes, no ir.Value) ir.Value {
	switch {
	case s.is(condition, 0), s.IsUndefined(condition) && s.IsConstant(no), s.yields(yes, no):
		return no
	case s.is(condition, -1), s.IsUndefined(condition), yes == no, s.yields(no, yes):
		return yes
	case s.Type(condition) == s.t && (yes == condition || s.is(yes, -1)) && (no == condition || s.is(no, 0)):
		return condition
	case s.Type(condition) == s.t && (yes == condition && s.is(no, -1) || no == condition && s.is(yes, 0)):
		return s.truth(yes == condition)
	case s.Op(condition) != llvm.ICmp || !llvm.IsInt(s.t) || s.other(condition, llvm.ICmp, yes) != no:
		return 0
	}
	// Equal integers can stand for each other; equal pointers cannot.
	switch llvm.Predicate(s.Mode(condition)) {
	case llvm.Equal:
		return no
	case llvm.NotEqual:
		return yes
	}
	return 0
}

// yields reports whether x may become y. Undef may become anything but poison.
func (s simplifier) yields(x, y ir.Value) bool {
	return s.Op(x) == llvm.Poison || s.Op(x) == ir.Undef && (s.IsConstant(y) || s.Op(y) == ir.Argument) && s.NeverPoison(y)
}

func (s simplifier) address(operands []ir.Value) ir.Value {
	base, zero := operands[0], true
	for i, x := range operands {
		if s.Op(x) == llvm.Poison {
			return s.Poison(s.t)
		}
		zero = zero && (i == 0 || s.is(x, 0))
	}
	if s.Type(base) == s.t && (zero || s.Op(base) == ir.Undef) {
		return base
	}
	return 0
}

// longestChain is how many insertions are searched for an element.
const longestChain = 32

// extract follows extractvalue or extractelement to the insertion that supplies it.
func (s simplifier) extract(op ir.Op, operands []ir.Value) ir.Value {
	whole, path := operands[0], operands[1:]
	for range longestChain {
		if s.IsConstant(whole) {
			return s.Fold(llvm.Operation{Op: op, Type: s.t}, append([]ir.Value{whole}, path...)...)
		}
		if s.Op(whole) != op+1 {
			break
		}
		inserted, shared := s.Operands(whole)[2:], 0
		for shared < min(len(path), len(inserted)) && path[shared] == inserted[shared] {
			shared++
		}
		switch {
		case shared == len(path) && shared == len(inserted):
			return s.Operand(whole, 1)
		case shared == len(inserted):
			whole, path = s.Operand(whole, 1), path[shared:]
		case shared == len(path) || !s.areOtherLanes(path[shared], inserted[shared]):
			return 0
		default:
			whole = s.Operand(whole, 0)
		}
	}
	return 0
}

func (s simplifier) areOtherLanes(i, j ir.Value) bool {
	a, knownA := s.UintValue(i)
	b, knownB := s.UintValue(j)
	return knownA && knownB && a != b
}

// insert drops the insertion of poison, or of what is there already.
func (s simplifier) insert(op ir.Op, operands []ir.Value) ir.Value {
	whole, part, path := operands[0], operands[1], operands[2:]
	if s.Op(part) == llvm.Poison {
		return whole
	}
	if s.Op(part) != op-1 || s.NumOperands(part) != len(path)+1 {
		return 0
	}
	for i, index := range path {
		if s.Operand(part, i+1) != index {
			return 0
		}
	}
	if from := s.Operand(part, 0); from == whole || s.Op(whole) == llvm.Poison && s.Type(from) == s.t && op == llvm.InsertValue {
		return from
	}
	return 0
}

// The bits of the doubles that leave the other operand as it is.
const (
	negativeZero = 1 << 63
	floatOne     = 0x3ff << 52
)

func (s simplifier) float(o llvm.Operation, x, y ir.Value) ir.Value {
	if predicate := llvm.Predicate(o.Mode); o.Op == llvm.FCmp {
		possible := llvm.Equal | llvm.Unorderable
		if x != y {
			possible |= llvm.NotEqual
		}
		if predicate&possible == 0 || predicate&possible == possible {
			return s.truth(predicate&possible != 0)
		}
		return 0
	}
	if llvm.IsCommutative(o.Op) && s.IsConstant(x) {
		x, y = y, x
	}
	switch op, bits := o.Op, s.Bits(y); {
	case op == llvm.FNeg && s.Op(x) == llvm.FNeg:
		return s.Operand(x, 0)
	case s.Op(y) != llvm.ConstFloat || !s.IsIEEE():
	case op == llvm.FAdd && bits == negativeZero, op == llvm.FSub && bits == 0, (op == llvm.FMul || op == llvm.FDiv) && bits == floatOne:
		return x
	}
	return 0
}
