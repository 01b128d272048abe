package sil

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Check brings each value's type and ownership up to date. The reader has applied
// the rules of syntax, and those of ownership need the graph.
func (f *Func) Check() (problem *source.Problem) {
	defer source.Catch(&problem)
	if f.inferred != f.Version() {
		f.infer()
	}
	return nil
}

// infer finds the types that are not written, learns from the instructions which
// types are trivial, and then finds each value's ownership.
func (f *Func) infer() {
	f.orderBlocks()
	for _, v := range f.Params {
		f.learnFrom(v)
	}
	for _, b := range f.order {
		for v := f.First(b); v != 0; v = f.Next(v) {
			if f.Type(v) == 0 {
				f.SetType(v, f.resultType(v))
			}
			f.learnFrom(v)
		}
	}
	for i := 0; f.OSSA && i < len(f.order); i++ {
		for v := f.First(f.order[i]); v != 0; v = f.Next(v) {
			if !f.isArgument(v) {
				f.SetOwnership(v, f.resultOwnership(v))
			}
		}
	}
	if f.OSSA {
		f.findReborrows()
	}
	f.inferred = f.Version()
}

// orderBlocks lists the blocks so that each comes after those that dominate it.
func (f *Func) orderBlocks() {
	f.order, f.seen = f.order[:0], ir.Zeroed(f.seen, f.NumBlocks())
	add := func(b ir.Block) {
		if !f.seen[b] {
			f.order, f.seen[b] = append(f.order, b), true
		}
	}
	for root, next := f.Entry(), 0; root != 0; root = f.NextBlock(root) {
		for add(root); next < len(f.order); next++ {
			for succ := range f.Successors(f.order[next]) {
				add(succ)
			}
		}
	}
}

// operandType returns the type of the first operand of v, or zero.
func (f *Func) operandType(v ir.Value) ir.Type {
	if f.NumOperands(v) == 0 {
		return 0
	}
	return f.Type(f.Operand(v, 0))
}

func (f *Func) resultType(v ir.Value) ir.Type {
	written, operand := ir.Type(f.Aux(v)), f.operandType(v)
	switch f.Op(v) {
	case ir.Result:
		from := f.Operand(v, 0)
		if op := f.Op(from); op == DestructureStruct || op == DestructureTuple {
			return f.memberType(f.operandType(from), int(f.Aux(v)))
		}
		return 0
	case Apply:
		return f.TypeNamed(f.signatureOf(written).resultType)
	case StoreBorrow:
		return f.Type(f.Operand(v, 1))
	case ProjectBox:
		if field, isBox := inside(f.TypeText(operand), '{'); isBox && len(items(field)) == 1 {
			field = trim(field)
			return f.AddressOf(f.TypeNamed(trim(field[nameEnd(field, 0):])))
		}
	case Tuple:
		if written == 0 {
			return f.tupleType(f.Operands(v))
		}
	}
	switch rows[f.Op(v)][typeColumn] {
	case 'f', 'l':
		return written
	case 'a':
		return f.AddressOf(written)
	case 's':
		return operand
	case 'p':
		return f.Pointee(operand)
	case 'm':
		typ := f.memberType(f.Pointee(operand), f.FieldIndex(v))
		if f.Op(v) <= InteriorAddr {
			return f.AddressOf(typ)
		}
		return typ
	}
	return 0
}

func (f *Func) memberType(t ir.Type, i int) ir.Type {
	if members := f.membersOf(t); uint(i) < uint(len(members)) && !members[i].formal {
		return members[i].Type
	}
	return 0
}

func (f *Func) tupleType(elements []ir.Value) ir.Type {
	texts, size := make([]string, len(elements)), 0
	for i, x := range elements {
		texts[i] = f.TypeText(f.Type(x))
		if size += len(texts[i]); texts[i] == "" || size > longestType {
			return 0
		}
	}
	return f.TypeNamed("(" + strings.Join(texts, ", ") + ")")
}

// learnFrom notes what v shows of the types that it works on.
func (f *Func) learnFrom(v ir.Value) {
	switch op := f.Op(v); op {
	case ir.Argument, ir.Phi:
		if f.OSSA && f.Ownership(v) == None && f.BlockOf(v) == 0 {
			f.learn(f.Type(v), 0)
		} else if f.Ownership(v) == Owned && !f.IsTrivial(f.Type(v)) {
			f.learn(f.Type(v), managed)
		}
	case Load:
		if f.Has(v, Trivial) {
			f.learn(f.Type(v), 0)
		} else if f.OSSA {
			f.learn(f.Type(v), managed)
		}
	case CopyValue, DestroyValue:
		f.learn(f.operandType(v), managed)
	case DestroyAddr, RetainValue, ReleaseValue, StrongRetain, StrongRelease:
		// Of a type that is declared trivial, these more likely mean a namesake.
		if t := f.Pointee(f.operandType(v)); !f.OSSA && f.module.typeNames.Find(f.TypeText(t)) != nil && f.IsTrivial(t) {
			f.learn(t, unsure)
		}
	case Store, StoreBorrow, Assign:
		// A store [trivial] shows nothing: it may store a trivial case of a managed enum.
		x, typ := f.Operand(v, 0), f.Pointee(f.Type(f.Operand(v, 1)))
		if f.IsConstant(x) {
			f.SetOperand(v, 0, f.Undef(typ))
		} else if f.Type(x) == 0 {
			f.SetType(x, typ)
		}
		if op == Store && f.Has(v, Init|Reassign) {
			f.learn(typ, managed)
		}
	case StructElementAddr, StructExtract:
		f.learnMember(f.Pointee(f.operandType(v)), f.FieldIndex(v), f.Pointee(f.Type(v)))
	case Struct:
		for i, x := range f.Operands(v) {
			f.learnMember(f.Type(v), i, f.Type(x))
		}
	}
}

// learnMember takes SIL's spelling of a field's type from an instruction.
func (f *Func) learnMember(t ir.Type, i int, typ ir.Type) {
	if members := f.membersOf(t); uint(i) < uint(len(members)) && typ != 0 {
		members[i].Type, members[i].formal = typ, false
	}
}

func (f *Func) resultOwnership(v ir.Value) Ownership {
	op, rule := f.Op(v), rows[f.Op(v)][resultColumn]
	kind := Unsure
	switch {
	case f.Has(v, stated):
		return f.Ownership(v)
	case rule == 'n':
		return None
	case op == ir.Result:
		kind, rule = f.partOwnership(v), 'p'
	case op == Load:
		kind = Owned
	case op == Apply:
		if s := f.signatureOf(ir.Type(f.Aux(v))); s.indirectResults == 0 || f.NumOperands(v) > len(s.parameters)+1 {
			kind = s.result
		}
	case op == MoveValue || op == BeginBorrow:
		// Of a trivial value, these only mark a variable's scope.
		if kind = Owned; op == BeginBorrow {
			kind = Guaranteed
		}
		if f.Ownership(f.Operand(v, 0)) <= Unsure {
			rule = 'p'
		}
	case rule == 'f' || rule == 'p':
		kind = None
		for i, x := range f.Operands(v) {
			if f.Effect(v, i) != Looks {
				kind = max(kind, f.Ownership(x))
			}
		}
		if op == Struct && kind == None && !f.IsTrivial(f.Type(v)) {
			// One that cannot be copied is owned, even if all its parts are trivial.
			if d, _ := f.declarationOf(f.TypeText(f.Type(v))); d != nil && d.traits&unique != 0 {
				kind = Owned
			} else if d == nil || d.traits&whole != 0 {
				kind = Unsure
			}
		}
	case rule == 'o':
		kind = Owned
	case rule == 'g':
		kind = Guaranteed
	case rule == 'u':
		kind = Unowned
	}
	switch t := f.Type(v); {
	case kind == None || op == Load && f.Has(v, Trivial) || f.IsTrivial(t):
		return None
	case op == DestructureStruct || op == DestructureTuple || op == ir.Result && f.OpensScope(v):
	case (rule == 'p' || kind == Unowned) && !f.IsManaged(t):
		return Unsure
	}
	return kind
}

// partOwnership returns the kind of one of several results, if its type is managed.
func (f *Func) partOwnership(v ir.Value) Ownership {
	from := f.Operand(v, 0)
	if f.Op(from) != BeginApply {
		return f.Ownership(from)
	}
	if yields := f.signatureOf(ir.Type(f.Aux(from))).yields; int(f.Aux(v)) < len(yields) {
		return yields[f.Aux(v)].ownership()
	}
	if f.OpensScope(v) {
		return Guaranteed
	}
	return None
}

// findReborrows marks the guaranteed phis that a scope is passed to. Only newer
// SIL says which they are.
func (f *Func) findReborrows() {
	var work []ir.Value
	for v := range ir.Value(f.NumValues()) {
		if f.OpensScope(v) {
			work = append(work, v)
		}
		for len(work) > 0 {
			scope := work[len(work)-1]
			work = work[:len(work)-1]
			for u, user := range f.Uses(scope) {
				if f.Op(user) == Borrowed && f.OperandIndex(user, u) == 0 && f.Op(scope) == ir.Phi {
					work = append(work, user)
				} else if f.Op(user) == ir.Phi && f.Ownership(user) == Guaranteed && !f.Has(user, Reborrow) {
					f.Define(user, uint8(Guaranteed), stated|Reborrow, 0)
					work = append(work, user)
				}
			}
		}
	}
}
