package llvm

import (
	"slices"

	"github.com/optlet/optlet/ir"
)

// Rebranch makes a terminator a br with these operands, or an unreachable if
// there are none. The phis forget the edges that go, and the weights are dropped.
func (f *Func) Rebranch(term ir.Value, operands ...ir.Value) {
	var buffer [3]ir.Value
	kept := buffer[:copy(buffer[:], operands)]
	for _, x := range f.Operands(term) {
		if i := slices.Index(kept, x); i >= 0 {
			kept[i] = 0
		} else if f.Op(x) == ir.Label {
			f.RemovePhiEdge(f.BlockOf(term), f.Target(x))
		}
	}
	if f.SetOp(term, Br); len(operands) == 0 {
		f.SetOp(term, Unreachable)
	}
	f.SetOperands(term, operands...)
	f.EditAttachments(term, func(kind, node string) string {
		if kind == "dbg" || kind == "llvm.loop" || kind == "unpredictable" && len(operands) > 1 {
			return node
		}
		return ""
	})
}

// Destination returns the label that a conditional branch or a switch goes to for a condition,
// or zero if that is not known. findCase is FindCase, or a faster way to its answers.
func (f *Func) Destination(term, condition ir.Value, findCase func(term, constant ir.Value) int) ir.Value {
	switch {
	case !f.IsNumber(condition):
		return 0
	case f.Op(term) == Switch:
		return f.Operand(term, findCase(term, condition)+1)
	case f.IsZero(condition):
		return f.Operand(term, 2)
	}
	return f.Operand(term, 1)
}

// FindCase returns which operand of a switch is the constant, or zero. The label follows it.
func (f *Func) FindCase(term, constant ir.Value) int {
	return slices.Index(f.Operands(term)[1:], constant) + 1
}

// DiscardBlock erases a block that is never entered, with its edges.
func (f *Func) DiscardBlock(b ir.Block) {
	for succ := range f.Successors(b) {
		f.RemovePhiEdge(b, succ)
	}
	for v := range f.Instructions(b) {
		f.Discard(v)
	}
	f.EraseBlock(b)
}

// SetAttachment gives v an attachment in place of the one of that kind; "" only removes it.
func (f *Func) SetAttachment(v ir.Value, kind, node string) {
	if f.Attachment(v, kind) == node {
		return
	}
	f.EditAttachments(v, func(has, old string) string {
		if has == kind {
			return ""
		}
		return old
	})
	if node != "" {
		f.Attach(v, kind, node)
	}
}

// ForgetVariables tells the debugger, before the instruction at, that the
// variables which b assigns have no known value: b may or may not have run.
func (f *Func) ForgetVariables(b ir.Block, at ir.Value) {
	// The block of at may go next. A deep nest must not pass all its records up through every level.
	const mostForgottenAgain = 32
	again, last := 0, DebugInfo{}
	for v := range f.Instructions(b) {
		if !f.IsDebug(v) || f.DebugOf(v).Kind == DebugLabel {
			continue
		}
		info := *f.DebugOf(v)
		kind := info.Kind
		if kind == DebugValue && last.Kind == kind && f.samePlace(&info, &last) {
			continue
		}
		if last = info; f.NumOperands(v) > 0 && f.Op(f.Operand(v, 0)) == Poison {
			if again++; again > mostForgottenAgain {
				continue
			}
		}
		record := f.CloneDebug(v, f.DebugOf(v).Expression, f.Operands(v)...)
		for i, x := range f.Operands(record) {
			if f.Op(x) != Metadata && (kind == DebugValue || kind == DebugAssign && i == 0) {
				f.SetOperand(record, i, f.Poison(f.Type(x)))
			}
		}
		f.InsertBefore(record, at)
	}
}

// samePlace reports whether two records are for the same part of one variable, on the same line.
func (f *Func) samePlace(a, b *DebugInfo) bool {
	return !a.Location.Empty() && f.Text(a.Location) == f.Text(b.Location) &&
		f.Text(a.Variable) == f.Text(b.Variable) && f.Text(a.Expression) == f.Text(b.Expression)
}
