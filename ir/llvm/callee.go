package llvm

import "github.com/optlet/optlet/ir"

// CallFacts is what follows from a call and its callee together. Analyses ask for
// it at every step, so it is worked out once.
type CallFacts struct {
	// target is the callee that the rest holds for, or zero; edition is the module's then.
	target  ir.Value
	edition uint32

	// What CallAttrs, Effects, IntrinsicOf and RoutineOf return.
	Attrs     Attrs
	Effects   Effects
	Intrinsic Intrinsic
	Routine   Routine

	direct bool // target is a function of the call's type
}

// FactsOf returns the facts of a call, an invoke or a callbr, only to read.
func (f *Func) FactsOf(call ir.Value) *CallFacts {
	facts := &f.info(call).facts
	if facts.target != f.Operand(call, 0) || facts.edition != f.Module.edition {
		f.learn(call, facts)
	}
	return facts
}

func (f *Func) learn(call ir.Value, facts *CallFacts) {
	info, target := f.info(call), f.Operand(call, 0)
	*facts = CallFacts{target: target, edition: f.Module.edition, Attrs: info.Attrs}
	var callee *Global
	if f.Op(target) == GlobalRef {
		g := f.Global(target)
		if facts.Intrinsic = g.Intrinsic; g.Intrinsic > OtherIntrinsic && !f.hasShapeOf(g.Intrinsic, f.Type(call), f.Args(call)) {
			facts.Intrinsic = OtherIntrinsic
		}
		if facts.direct = f.hasTypeOf(call, g); facts.direct {
			callee = g
			facts.Attrs.merge(&g.Attrs)
			if info.numBundles > 0 && g.Intrinsic != Assume && !f.hasOnlyInertBundles(call) {
				facts.Attrs.Excluded = info.Attrs.Excluded
			}
			facts.Routine = f.libraryRoutine(call, g, facts.Attrs.Set)
		}
	}
	if facts.Effects = AnyMemory &^ facts.Attrs.Excluded; facts.Effects != AnyMemory {
		facts.Effects |= f.undeclaredEffects(call, callee, facts)
	}
}

func (f *Func) hasTypeOf(call ir.Value, g *Global) bool {
	if g.Kind == Undeclared {
		return true
	}
	args := f.Args(call)
	if g.Kind != Function || g.ValueType != f.Type(call) || g.Variadic != (f.info(call).Signature != 0) ||
		len(args) < len(g.Params) || len(args) > len(g.Params) && !g.Variadic {
		return false
	}
	for i := range g.Params {
		if t := g.Params[i].Type; t != f.Type(args[i]) && t != MetadataType {
			return false
		}
	}
	return true
}

func (f *Func) hasOnlyInertBundles(call ir.Value) bool {
	for _, bundle := range f.Bundles(call) {
		if tag := f.Text(bundle.Tag); tag != `"ptrauth"` && tag != `"kcfi"` && tag != `"convergencectrl"` {
			return false
		}
	}
	return true
}

// undeclaredEffects returns what a call does whatever its attributes say.
func (f *Func) undeclaredEffects(call ir.Value, callee *Global, facts *CallFacts) (effects Effects) {
	if f.Op(facts.target) == InlineAsm && f.Mode(facts.target) == hasSideEffect ||
		facts.Intrinsic.IsTransfer() && f.IsVolatileTransfer(call) {
		effects = InaccessibleMemory
	}
	if facts.Effects&ReadsArguments != 0 {
		return effects
	}
	// The call itself copies what it passes by value, whatever the callee does.
	for i := range f.Args(call) {
		if f.ArgAttrs(call, callee, i).Set&(ByVal|InAllocaArg|Preallocated) != 0 {
			effects |= ReadsArguments
		}
	}
	return effects
}

// Callee returns the function that a call names, or nil if the call is indirect
// or its types are not the function's.
func (f *Func) Callee(call ir.Value) *Global {
	if facts := f.FactsOf(call); facts.direct {
		return f.Global(facts.target)
	}
	return nil
}

// CallAttrs returns the function attributes of a call and of its callee together.
// Operand bundles withdraw what the callee says about memory.
func (f *Func) CallAttrs(call ir.Value) Attrs { return f.FactsOf(call).Attrs }

// CallsReturningTwice reports whether f calls setjmp or the like, and so has paths that its graph does not show.
func (f *Func) CallsReturningTwice() bool {
	for v := range ir.Value(f.NumValues()) {
		if IsCall(f.Op(v)) && f.BlockOf(v) != 0 && f.FactsOf(v).Attrs.Has(ReturnsTwice) {
			return true
		}
	}
	return false
}
