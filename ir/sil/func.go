package sil

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Func is one SIL function. A value's Mode is its Ownership, the Aux of a call is
// the callee's type, and an instruction's Tail is its location and scope.
type Func struct {
	ir.Func
	// OSSA says that the function is in ownership SSA form.
	OSSA bool

	module    *Module
	header    function
	signature ir.Type
	untyped   bool    // operands are written without their types
	closing   ir.Span // what follows the last instruction

	forms      []form // for each value
	holes      []hole // for each use
	types      []typeInfo
	typeNames  source.Names
	fieldNames source.Names // each with its index

	// A value from firstMade on has no name of its own, and is numbered from firstNumber.
	firstMade   ir.Value
	firstNumber uint64
	// The versions at which the function was read, and at which it was last inferred.
	pristine, inferred uint64

	reader reader
	order  []ir.Block
	seen   []bool
	buffer []byte
}

// form is the text of an instruction up to its location, or of a block argument.
type form struct {
	text, comment ir.Span
	suffix        uint32 // where the text goes on after the operands
}

// hole is where an operand is named in its user's text, and the type written with it.
type hole struct{ name, typ ir.Span }

// Core returns the function's values and blocks.
func (f *Func) Core() *ir.Func { return &f.Func }

// Release drops every reference to the module.
func (f *Func) Release() {
	f.Reset("")
	clear(f.types)
	f.typeNames.Reset()
	f.fieldNames.Reset()
	f.reader.values.Reset()
	f.reader.labels.Reset()
	f.module, f.header, f.reader.text = nil, function{}, ""
}

// Exempt returns "": SIL has no attribute that forbids these passes.
func (f *Func) Exempt() string { return "" }

// DefinedOnEdge returns zero: what a terminator defines is an argument of its successor.
func (f *Func) DefinedOnEdge(ir.Value) ir.Block { return 0 }

// OnlyMentions is false: in SIL even a debug_value needs its operand.
func (f *Func) OnlyMentions(_, _ ir.Value) bool { return false }

// IsDebug reports whether v only describes a variable.
func (f *Func) IsDebug(v ir.Value) bool { return f.Op(v) == DebugValue }

// HasAttribute reports whether the function has an attribute, such as "[transparent]".
func (f *Func) HasAttribute(text string) bool { return strings.Contains(f.header.attributes, text) }

// Describe names a value as it is printed, or else by its instruction's name.
func (f *Func) Describe(v ir.Value) string {
	if op := f.Op(v); op >= Unknown && f.Origin(v).Name.Empty() && (v < f.firstMade || f.Type(v) == 0) {
		return f.Mnemonic(v)
	}
	return string(f.appendName(nil, v))
}

// Mnemonic returns the name of the instruction v, such as "load".
func (f *Func) Mnemonic(v ir.Value) string {
	if f.Op(v) < Unknown {
		return "block argument"
	}
	text := f.Text(f.forms[v].text)
	if !isName(text[0]) {
		text = text[skipSpace(text, past(text, 0, "=")):]
	}
	return nameAt(text, 0)
}

func (f *Func) appendName(out []byte, v ir.Value) []byte {
	name := f.Text(f.Origin(v).Name)
	switch f.Op(v) {
	case ir.Undef:
		return append(out, "undef"...)
	case ir.Label:
		// The entry may go without a label only while it starts with a result.
		for unnamed := name == ""; unnamed; unnamed = f.reader.labels.Find(name) != nil {
			name = cmp.Or(name, "bb") + "0"
		}
		return append(out, name...)
	}
	if out = append(out, '%'); name == "" {
		return strconv.AppendUint(out, f.firstNumber+uint64(v-f.firstMade), 10)
	}
	return append(out, name...)
}

// Suffix returns the text after an instruction's operands, or after its type if
// it has none, up to its location: `, #Pair.first`, or `, var, name "x"`.
func (f *Func) Suffix(v ir.Value) string {
	return f.Text(ir.Span{Start: f.forms[v].suffix, End: f.forms[v].text.End})
}

// Variable returns the Suffix of an allocation or a debug_value if it names a
// variable of the program, and otherwise "".
func (f *Func) Variable(v ir.Value) string {
	if suffix := f.Suffix(v); strings.Contains(suffix, `name "`) {
		return suffix
	}
	return ""
}

// Ownership returns the kind of v. After edits, and until the next Check, a value
// that has become None may still have its old kind.
func (f *Func) Ownership(v ir.Value) Ownership { return Ownership(f.Mode(v)) }

// SetOwnership gives a new phi its kind.
func (f *Func) SetOwnership(phi ir.Value, kind Ownership) {
	f.Define(phi, uint8(kind), f.Flags(phi), f.Aux(phi))
}

// Effect returns what user does to its operand i.
func (f *Func) Effect(user ir.Value, i int) Effect {
	switch op := f.Op(user); {
	case op == ir.Phi && f.Has(user, Reborrow):
		return Ends
	case op == ir.Phi && f.Ownership(user) == Guaranteed:
		return Projects
	case op == ir.Phi && f.Ownership(user) == Owned:
		return Consumes
	case op == ir.Phi:
		return Looks
	}
	effect := Effect(rows[f.Op(user)][min(i, 1)])
	switch {
	case effect == byCallee:
		return f.callEffect(user, i)
	case effect == Forwards && f.Has(user, stated) && f.Ownership(user) == Unowned:
		return Looks
	}
	return effect
}

// OpensScope reports whether v is a borrow that has to be ended.
func (f *Func) OpensScope(v ir.Value) bool {
	switch f.Op(v) {
	case BeginBorrow, LoadBorrow:
		return f.Ownership(v) == Guaranteed
	case StoreBorrow:
		return true
	case ir.Result:
		return f.Token(f.Operand(v, 0)) == v
	}
	return f.Has(v, Reborrow)
}

// Token returns the result of a begin_apply that stands for the coroutine, or zero.
func (f *Func) Token(v ir.Value) ir.Value {
	if f.Op(v) != BeginApply {
		return 0
	}
	// The reader numbers results straight after their instruction.
	token := v + 1 + ir.Value(len(f.signatureOf(ir.Type(f.Aux(v))).yields))
	if token < f.firstMade && f.Op(token) == ir.Result && f.Operand(token, 0) == v {
		return token
	}
	return 0
}

// TakesArguments reports whether a phi can be added to b: only branches lead to it.
func (f *Func) TakesArguments(b ir.Block) bool {
	for pred := range f.Predecessors(b) {
		if !f.PassesArguments(f.Terminator(pred)) {
			return false
		}
	}
	return true
}

// PassesArguments reports whether a terminator can supply a new phi.
func (f *Func) PassesArguments(v ir.Value) bool { return f.Op(v) == Br || f.Op(v) == CondBr && !f.OSSA }

// PhiOrSelf looks through the instruction that says what a phi is borrowed from.
func (f *Func) PhiOrSelf(x ir.Value) ir.Value {
	if f.Op(x) == Borrowed {
		return f.Operand(x, 0)
	}
	return x
}

// Heir returns the phi that takes over an owned value or a borrow on an edge, or zero.
// It searches the phis and the value's uses in step, so the fewer bound its time.
func (f *Func) Heir(v ir.Value, from, to ir.Block) ir.Value {
	inherits := func(phi ir.Value) bool {
		effect := f.Effect(phi, 0)
		return (effect == Ends || effect == Consumes) && f.PhiOrSelf(f.IncomingFrom(phi, from)) == v
	}
	u := f.FirstUse(v)
	if u != 0 && f.NextUse(u) == 0 && f.PhiOrSelf(f.User(u)) == v {
		u = f.FirstUse(f.User(u))
	}
	for phi := range f.Phis(to) {
		if inherits(phi) {
			return phi
		}
		switch {
		case u == 0:
			return 0
		case f.Op(f.User(u)) == ir.Phi && f.BlockOf(f.User(u)) == to && inherits(f.User(u)):
			return f.User(u)
		case f.PhiOrSelf(f.User(u)) != v: // or else the uses of that would count too
			u = f.NextUse(u)
		}
	}
	return 0
}

// IsDiscarded reports whether v goes to a drop_deinit, as in `discard self`. A load that
// does has to stay: Swift 6.0 asserts when it removes a move_value before a drop_deinit.
func (f *Func) IsDiscarded(v ir.Value) bool {
	for _, user := range f.Uses(v) {
		if f.Op(user) == DropDeinit {
			return true
		}
	}
	return false
}

// Scope returns the number of the debug scope of v as it is written, or "".
func (f *Func) Scope(v ir.Value) string {
	tail := f.Text(f.Origin(v).Tail)
	if at := strings.LastIndex(tail, ", scope "); at >= 0 {
		return tail[at+len(", scope "):]
	}
	return ""
}

// HasResult reports whether v stands for one value, rather than for none or for several.
func (f *Func) HasResult(v ir.Value) bool {
	op := f.Op(v)
	if op < Unknown {
		return op != ir.Erased
	}
	return !f.Origin(v).Name.Empty() || f.Type(v) != 0 && !IsTerminator(op) || v >= f.firstMade && f.HasUses(v) && f.Op(f.Next(v)) != ir.Result
}
