package llvm

import (
	"strings"

	"github.com/optlet/optlet/ir"
)

// DebugKind says what a Debug instruction tells the debugger.
type DebugKind uint8

// The kinds, in the order of debugRecordNames and of the debug intrinsics.
const (
	DebugDeclare DebugKind = iota // the variable lives at the operand's address
	DebugValue                    // the variable has the operand's value from here on
	DebugAssign                   // as DebugValue; the last operand is where it is stored
	DebugLabel
	DebugDeclareValue
)

var debugRecordNames = [...]string{"declare", "value", "assign", "label", "declare_value"}

// DebugInfo is a debug record or a call to a debug intrinsic; passes need not
// know which. Its uses never count as real: when a value goes, they get poison.
type DebugInfo struct {
	Kind DebugKind
	// List says that the operands stand in a DIArgList.
	List                        bool
	Variable, Expression        ir.Span
	AssignID, AddressExpression ir.Span
	// Location is empty for an intrinsic, which has an attachment instead.
	Location ir.Span

	// For an intrinsic: the text before the arguments, and the attributes after them.
	call, callAttrs ir.Span
	// offset is the second argument of an old llvm.dbg.value, which has four.
	offset ir.Span
}

// DebugOf returns the details of a Debug instruction. The pointer is stale after the next is made.
func (f *Func) DebugOf(v ir.Value) *DebugInfo { return &f.debugs[f.Aux(v)] }

// NewDebugValue makes an instruction, in no block, that gives the variable of
// the Debug instruction like the value x under an expression.
func (f *Func) NewDebugValue(like, x ir.Value, expression ir.Span) ir.Value {
	old := f.DebugOf(like)
	if expression.Empty() {
		expression = f.NewExpression(nil)
	}
	info := DebugInfo{Kind: DebugValue, Variable: old.Variable, Expression: expression, Location: old.Location}
	if !old.call.Empty() {
		f.Declare("llvm.dbg.value", "declare void @llvm.dbg.value(metadata, metadata, metadata)")
		info.call = f.MakeText("call void @llvm.dbg.value")
	}
	return f.newDebug(like, info, x)
}

// CloneDebug makes a copy of a Debug instruction, in no block, with another
// expression and other operands.
func (f *Func) CloneDebug(like ir.Value, expression ir.Span, operands ...ir.Value) ir.Value {
	info := *f.DebugOf(like)
	info.Expression = expression
	return f.newDebug(like, info, operands...)
}

func (f *Func) newDebug(like ir.Value, info DebugInfo, operands ...ir.Value) ir.Value {
	v := f.New(Debug, Void, operands...)
	f.Define(v, 0, 0, uint32(len(f.debugs)))
	f.debugs = append(f.debugs, info)
	f.Locate(v, like)
	return v
}

// Operations returns the entries of a DIExpression, whether it is written in
// place or by number. It reports false if the node is missing.
func (f *Func) Operations(expression ir.Span) ([]string, bool) {
	text := f.Text(expression)
	if text == "!DIExpression()" || text == "" {
		return nil, true
	}
	inside, found := strings.CutPrefix(f.Module.Node(text), "!DIExpression(")
	if !found {
		return nil, false
	}
	return splitFields(strings.TrimSuffix(inside, ")")), true
}

// NewExpression returns the text of a DIExpression.
func (f *Func) NewExpression(operations []string) ir.Span {
	return f.MakeText("!DIExpression(", strings.Join(operations, ", "), ")")
}

// SplitFragment splits the trailing DW_OP_LLVM_fragment, with its offset and size, off an expression.
func SplitFragment(operations []string) (computation, fragment []string) {
	if at := len(operations) - 3; at >= 0 && operations[at] == "DW_OP_LLVM_fragment" {
		return operations[:at:at], operations[at:]
	}
	return operations, nil
}

// HasRealUses reports whether anything but debug information uses v.
func (f *Func) HasRealUses(v ir.Value) bool {
	for _, user := range f.Uses(v) {
		if f.Op(user) != Debug {
			return true
		}
	}
	return false
}

// Discard erases v. Whatever still uses it, such as debug information or other
// dead code, gets poison.
func (f *Func) Discard(v ir.Value) {
	if f.HasUses(v) {
		f.ReplaceAllUses(v, f.Poison(f.Type(v)))
	}
	f.Erase(v)
}

// Locate gives the new instruction v the source line and the debug location of another.
func (f *Func) Locate(v, like ir.Value) {
	var tail ir.Span
	if location := f.Attachment(like, "dbg"); location != "" {
		tail = f.MakeText(", !dbg ", location)
	}
	origin := f.Origin(v)
	origin.Offset, origin.Tail = f.Origin(like).Offset, tail
}

// InsertionPoint returns the first instruction of b before which another may
// go, or zero if b holds a catchswitch and so nothing else.
func (f *Func) InsertionPoint(b ir.Block) ir.Value { return f.PastPad(f.FirstNonPhi(b)) }

// PastPad returns the instruction after v if that is an exception pad, and else v.
func (f *Func) PastPad(v ir.Value) ir.Value {
	if IsPad(f.Op(v)) {
		return f.Next(v)
	}
	return v
}
