package llvm

import "github.com/optlet/optlet/ir"

// CallInfo is what a call, an invoke or a callbr has besides its operands.
type CallInfo struct {
	// Result holds the calling convention and the attributes of the result.
	Result Attrs
	// Attrs are the function attributes at the call.
	Attrs Attrs
	// Signature is the callee's type if that is variadic, else zero.
	Signature ir.Type

	numArgs, firstAttrs     uint32
	numBundles, firstBundle uint32
	// forwardsVarargs says that the arguments of a musttail call end with "...".
	forwardsVarargs bool
	facts           CallFacts
}

// Bundle is an operand bundle. Its operands follow the arguments, or those of the bundle before.
type Bundle struct {
	Tag         ir.Span // with its quotes
	NumOperands int
}

// wrapsMetadata marks an argument such as "metadata i32 %x".
const wrapsMetadata Attr = 1 << 63

// OnlyMentions reports whether user has x only inside metadata.
func (f *Func) OnlyMentions(user, x ir.Value) bool {
	if ops[f.Op(user)].form != formCall {
		return f.IsDebug(user)
	}
	attrs := f.SiteArgAttrs(user)
	for i, operand := range f.Operands(user) {
		if operand == x && (i == 0 || i > len(attrs) || !attrs[i-1].Has(wrapsMetadata)) {
			return false
		}
	}
	return true
}

// CallOf returns the details of a call, to read or to edit. Clones of a call share
// them. The pointer is stale after the next NewCall, or question about the call.
func (f *Func) CallOf(call ir.Value) *CallInfo {
	info := f.info(call)
	info.facts.target = 0
	return info
}

func (f *Func) info(call ir.Value) *CallInfo { return &f.calls[f.Aux(call)] }

// Args returns the arguments of a call. Argument i is operand i+1.
func (f *Func) Args(call ir.Value) []ir.Value { return f.Operands(call)[1 : 1+f.info(call).numArgs] }

// SiteArgAttrs returns the attributes that the call itself gives its arguments.
func (f *Func) SiteArgAttrs(call ir.Value) []Attrs {
	info := f.info(call)
	return f.argAttrs[info.firstAttrs : info.firstAttrs+info.numArgs]
}

// Bundles returns the operand bundles of a call.
func (f *Func) Bundles(call ir.Value) []Bundle {
	info := f.info(call)
	return f.bundles[info.firstBundle : info.firstBundle+info.numBundles]
}

// NewCall makes a call without bundles, in no block. Operands are the callee and
// the arguments; argAttrs may be shorter than the arguments.
func (f *Func) NewCall(result ir.Type, info CallInfo, argAttrs []Attrs, operands ...ir.Value) ir.Value {
	info.numArgs, info.firstAttrs = uint32(len(operands)-1), uint32(len(f.argAttrs))
	info.numBundles, info.facts = 0, CallFacts{}
	f.argAttrs = ir.Extended(append(f.argAttrs, argAttrs...), int(info.firstAttrs+info.numArgs))
	call := f.New(Call, result, operands...)
	f.Define(call, 0, 0, uint32(len(f.calls)))
	f.calls = append(f.calls, info)
	return call
}

// ResultAttrs returns the attributes of a call's result, from the call and its callee.
func (f *Func) ResultAttrs(call ir.Value) Attrs {
	attrs := f.info(call).Result
	if g := f.Callee(call); g != nil {
		attrs.merge(&g.Result)
	}
	return attrs
}

// ArgAttrs returns the attributes of argument i, from the call and from callee,
// which is what Callee returned.
func (f *Func) ArgAttrs(call ir.Value, callee *Global, i int) Attrs {
	attrs := f.argAttrs[int(f.info(call).firstAttrs)+i]
	if callee != nil && i < len(callee.Params) {
		attrs.merge(&callee.Params[i].Attrs)
	}
	if callee != nil {
		attrs.Set |= callee.Intrinsic.argAttrs(i)
	}
	return attrs
}

// ParamAttrs returns the attributes of one of the function's own parameters.
func (f *Func) ParamAttrs(param ir.Value) *Attrs { return &f.Header.Params[f.Aux(param)].Attrs }

// DropBundleUse makes the bundle of an assume that holds the use say nothing.
func (f *Func) DropBundleUse(assume ir.Value, u ir.Use) {
	index := f.OperandIndex(assume, u) - 1 - len(f.Args(assume))
	bundles := f.Bundles(assume)
	for ; index >= bundles[0].NumOperands; bundles = bundles[1:] {
		index -= bundles[0].NumOperands
	}
	bundles[0].Tag = f.MakeText(`"ignore"`)
	f.SetUse(u, f.Poison(f.Type(f.Used(u))))
}
