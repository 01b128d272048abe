package mem2reg

import (
	"math"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// variable is a source variable that lives in the slot being promoted.
type variable struct {
	record ir.Value
	// expression describes the variable in terms of the slot's value. It is
	// meaningless unless known, and the debugger is then told that there is no value.
	expression ir.Span
	known      bool
	// assigned says that each store has a record of its own, so only phis need one.
	assigned bool
}

// noteVariable looks at a debug record that mentions the slot's address.
func (p *LLVM) noteVariable(u use) {
	f := p.f
	info := f.DebugOf(u.user)
	operations, found := f.Operations(info.Expression)
	v := variable{record: u.user, expression: info.Expression, known: found, assigned: info.Kind == llvm.DebugAssign}
	computation, fragment := llvm.SplitFragment(operations)
	indirect := len(computation) > 0 && computation[0] == "DW_OP_deref"
	switch {
	case info.List:
		return
	case len(computation) == 0 && (info.Kind == llvm.DebugDeclare || v.assigned && p.assignsSlot(u)):
		// The accesses may cover only the start of the variable.
		size, whole := f.Module.StoreSize(p.current.typ), f.AllocaSize(p.addresses[p.current.firstAddress])
		if whole == llvm.UnknownSize {
			whole = math.MaxInt32
		}
		if f.Module.AllocSize(p.current.typ) < whole && size > 0 {
			if part := f.Fragment(u.user, 0, size, whole); !part.Empty() {
				v.expression = part
			}
		}
	case info.Kind == llvm.DebugDeclare && indirect:
		// The slot holds the way to the variable's address, not to its value.
		v.expression = f.NewExpression(slices.Concat(computation[1:], computation[:1], fragment))
	case info.Kind == llvm.DebugDeclare:
		v.expression, v.known = f.NewExpression(fragment), false
	case info.Kind == llvm.DebugValue && indirect:
		v.expression = f.NewExpression(operations[1:])
	default:
		return
	}
	for _, other := range p.variables {
		if f.Text(f.DebugOf(other.record).Variable) == f.Text(info.Variable) &&
			(v.assigned || f.Text(other.expression) == f.Text(v.expression) && p.location(other.record) == p.location(u.user)) {
			return
		}
	}
	p.variables = append(p.variables, v)
}

func (p *LLVM) location(record ir.Value) string {
	return p.f.Text(p.f.DebugOf(record).Location) + p.f.Attachment(record, "dbg")
}

func (p *LLVM) isAssignAddress(u use) bool {
	return p.f.OperandIndex(u.user, u.slot) == p.f.NumOperands(u.user)-1
}

// assignsSlot reports whether an assign record puts its variable at the very start of the slot.
func (p *LLVM) assignsSlot(u use) bool {
	operations, _ := p.f.Operations(p.f.DebugOf(u.user).AddressExpression)
	return len(operations) == 0 && p.isAssignAddress(u)
}

// afterPhis returns where a phi's debug record goes. It does not walk the block's phis for each of them.
func (p *LLVM) afterPhis(phi ir.Value) ir.Value {
	f, b := p.f, p.f.BlockOf(phi)
	p.lastPhi = ir.Extended(p.lastPhi, f.NumBlocks())
	if last := p.lastPhi[b]; int(last) < f.NumValues() && f.Op(last) == ir.Phi && f.BlockOf(last) == b {
		phi = last
	}
	for f.Op(f.Next(phi)) == ir.Phi {
		phi = f.Next(phi)
	}
	p.lastPhi[b] = phi
	return f.PastPad(f.Next(phi))
}

// describeValue tells the debugger, before the instruction at, that the slot now holds x.
func (p *LLVM) describeValue(x, at ir.Value, isPhi bool) {
	f := p.f
	for _, v := range p.variables {
		if at == 0 || v.assigned && !isPhi {
			continue
		}
		value := x
		if !v.known {
			value = f.Poison(f.Type(x))
		}
		f.InsertBefore(f.NewDebugValue(v.record, value, v.expression), at)
	}
}

// retireDebug removes or rewrites a record that mentions the slot's address.
// One that is left gets poison when the address goes.
func (p *LLVM) retireDebug(u use) {
	f := p.f
	switch info := f.DebugOf(u.user); {
	case info.Kind == llvm.DebugAssign && !info.List && p.isAssignAddress(u):
		f.InsertBefore(f.NewDebugValue(u.user, f.Operand(u.user, 0), info.Expression), u.user)
		f.Erase(u.user)
	case info.Kind == llvm.DebugDeclare:
		f.Erase(u.user)
	case info.Kind == llvm.DebugValue && !info.List:
		if operations, _ := f.Operations(info.Expression); len(operations) > 0 && operations[0] == "DW_OP_deref" {
			f.Erase(u.user)
		}
	}
}
