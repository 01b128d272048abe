package llvm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
)

// These edits are for passes over a whole module, which run on one thread.

const passedInPlace = InAllocaArg | Preallocated | SwiftErrorArg

// CanAddArguments reports whether a call could be made to a callee with more parameters.
func (f *Func) CanAddArguments(call ir.Value) bool {
	return f.Op(call) != CallBr && TailKind(f.Mode(call)) != MustTailCall && f.CallOf(call).numBundles == 0 &&
		!slices.ContainsFunc(f.SiteArgAttrs(call), func(a Attrs) bool { return a.Has(passedInPlace) })
}

// HasMustTailCall reports whether f leaves by a call that must reuse its frame.
func (f *Func) HasMustTailCall() bool {
	for b := range f.Blocks() {
		if v := f.Prev(f.Terminator(b)); f.Op(v) == Call && TailKind(f.Mode(v)) == MustTailCall {
			return true
		}
	}
	return false
}

// CanAddParameters reports whether the body of f can move to a function with more parameters.
func (f *Func) CanAddParameters() bool {
	g := f.Header
	tail := f.Text(g.Tail)
	return !g.Variadic && !g.Attrs.Has(ReturnsTwice|MissingGroup) && g.Type == Ptr && f.Module.quirks&blockAddress == 0 &&
		!strings.Contains(tail, " prefix ") && !strings.Contains(tail, " prologue ") && !f.HasMustTailCall() &&
		!slices.ContainsFunc(g.Params, func(p Param) bool { return p.Attrs.Has(passedInPlace) })
}

// Redirect makes a call go to a function that is not variadic, with more arguments at the end.
func (f *Func) Redirect(call, callee ir.Value, more ...ir.Value) {
	info, operands := *f.CallOf(call), slices.Clone(f.Operands(call))
	first := len(f.argAttrs)
	f.argAttrs = ir.Extended(append(f.argAttrs, f.SiteArgAttrs(call)...), first+int(info.numArgs)+len(more))
	operands[0] = callee
	f.SetOperands(call, slices.Insert(operands, 1+int(info.numArgs), more...)...)
	info.Signature, info.firstAttrs, info.numArgs = 0, uint32(first), info.numArgs+uint32(len(more))
	f.calls = append(f.calls, info)
	f.SetAux(call, uint32(len(f.calls)-1))
}

// Defined returns the address of a function or a variable that Module.AddText defines.
func (f *Func) Defined(name string) ir.Value { return f.foreignGlobal(name, Ptr) }

// AddText adds definitions to the end of the output.
func (m *Module) AddText(text string) { m.added = append(m.added, text...) }

// HasAddedText reports whether AddText was called.
func (m *Module) HasAddedText() bool { return len(m.added) > 0 }

// MoveBody makes f an internal function with a new name and more pointer
// parameters, which it returns. The output gains a function with the old header,
// which calls it with nulls. Its result may alias what the new parameters reach.
// CanAddParameters must hold.
func (f *Func) MoveBody(name string, count int) []ir.Value {
	old, moved := f.Header, *f.Header
	result := f.Signature(old.Result.Text, old.ValueType)
	params := f.ParameterList(len(old.Params), func(i int) (ir.Type, *Attrs) { return old.Params[i].Type, &old.Params[i].Attrs })
	tail := f.filterWords(old.Tail, func(word string) bool { return word == "!dbg" })
	f.Module.AddText("\n" + f.Text(old.Head) + " @" + old.Name + "(" + strings.Join(params, ", ") + tail + "\n" +
		f.ForwardingCall("%result", result, old.ValueType, "@"+name, append(params, slices.Repeat([]string{"ptr null"}, count)...)) + "}\n")
	f.WithdrawNoAlias(&moved.Result)
	moved.Name, moved.Linkage = name, Internal
	moved.Head = f.MakeText("define internal ", f.Signature(moved.Result.Text, old.ValueType))
	moved.Tail = f.MakeText(f.filterWords(old.Tail, func(word string) bool { return wordName(word) == "comdat" }))
	moved.Params, f.Header = slices.Clone(old.Params), &moved
	for range count {
		v := f.New(ir.Argument, Ptr)
		f.Define(v, 0, 0, uint32(len(f.Params)))
		f.Origin(v).Offset = old.Extent.Start
		f.Params, moved.Params = append(f.Params, v), append(moved.Params, Param{Type: Ptr})
	}
	f.Touch(f.Terminator(f.Entry()))
	return f.Params[len(old.Params):]
}

// ParameterList spells parameters, named %a0 and so on, for a header or for a call that passes them on.
func (f *Func) ParameterList(count int, param func(i int) (ir.Type, *Attrs)) []string {
	list := make([]string, count)
	for i := range list {
		t, attrs := param(i)
		list[i] = strings.TrimSpace(f.Module.String(t)+" "+f.Text(attrs.Text)) + " %a" + strconv.Itoa(i)
	}
	return list
}

// Signature spells what stands before a function's name: a calling convention and attributes, and a type.
func (f *Func) Signature(attrs ir.Span, result ir.Type) string {
	return strings.TrimSpace(f.Text(attrs) + " " + f.Module.String(result))
}

// ForwardingCall spells a call, and a return of its value.
func (f *Func) ForwardingCall(value, signature string, result ir.Type, callee string, args []string) string {
	call := "call " + signature + " " + callee + "(" + strings.Join(args, ", ") + ")\n  ret " + f.Module.String(result)
	if result == Void {
		return "  " + call + "\n"
	}
	return "  " + value + " = " + call + " " + value + "\n"
}

// SetPersonality gives a function that has none the personality function with a name.
func (f *Func) SetPersonality(name string) {
	words := splitWords(f.Text(f.Header.Tail)[1:])
	at := slices.IndexFunc(words, func(word string) bool { return word[0] == '!' || word == "{" })
	f.Header.Tail = f.MakeText(") ", strings.Join(slices.Insert(words, at, "personality ptr @"+name), " "))
	f.Header.HasPersonality = true
}

// Personality returns the name of f's personality function, or "".
func (f *Func) Personality() string {
	if !f.Header.HasPersonality {
		return ""
	}
	_, rest, _ := strings.Cut(f.Text(f.Header.Tail), "personality")
	_, rest, _ = strings.Cut(rest, "@")
	return strings.TrimRight(splitWords(rest + " .")[0], ",)")
}

// WithdrawMemoryPromises takes from the attributes of f, or of one of its calls,
// those that say which memory it touches and that it is an allocator. Text is the
// header's Tail or the call's attribute text.
func (f *Func) WithdrawMemoryPromises(attrs *Attrs, text *ir.Span) {
	const promises = ` memory readnone readonly writeonly argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly ` +
		`nofree nosync speculatable allocsize allockind "alloc-family" `
	withdrawn := func(word string) bool { return isListed(promises, word) }
	words, changed := []string(nil), false
	for _, word := range splitWords(f.Text(*text)) {
		group := []string{word}
		if n, err := strconv.ParseUint(word[1:], 10, 32); word[0] == '#' && err == nil && f.Module.groupIndex.get(n) != 0 {
			group = splitWords(f.Text(f.Module.groups[f.Module.groupIndex.get(n)-1].Text))
		}
		if !slices.ContainsFunc(group, withdrawn) {
			words = append(words, word)
			continue
		}
		changed = true
		for _, word := range slices.DeleteFunc(group, withdrawn) {
			if name, number, found := strings.Cut(word, "="); found && word[0] != '"' {
				word = name + "(" + number + ")" // as it is spelled outside a group
			}
			words = append(words, word)
		}
	}
	if changed {
		*text = f.MakeText(strings.Join(words, " "))
		attrs.Excluded = 0
		f.Module.edition++
		attrs.Set &^= ReadNone | ReadOnly | WriteOnly | Speculatable | Allocates | Reallocates | Frees
		f.Touch(f.Terminator(f.Entry()))
	}
}

// WithdrawNoAlias takes noalias from the attributes of a result.
func (f *Func) WithdrawNoAlias(attrs *Attrs) {
	if attrs.Has(NoAlias) {
		words := slices.DeleteFunc(splitWords(f.Text(attrs.Text)), func(word string) bool { return word == "noalias" })
		attrs.Set, attrs.Text = attrs.Set&^NoAlias, f.MakeText(strings.Join(words, " "))
		f.Touch(f.Terminator(f.Entry()))
	}
}

// filterWords drops words from a header's tail; an attachment goes with its node.
func (f *Func) filterWords(tail ir.Span, drop func(word string) bool) string {
	kept, skip := ")", false
	for _, word := range splitWords(f.Text(tail)[1:]) {
		if !skip && !drop(word) {
			kept += " " + word
		}
		skip = !skip && word[0] == '!' && drop(word)
	}
	return kept
}
