package llvm

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// checkGlobal applies the rules on linkage and on types, once the whole module is read.
func (m *Module) checkGlobal(g *Global) {
	require := func(ok bool, rule string) {
		if !ok {
			source.Fail(int(g.Extent.Start), "@"+g.Name+" "+rule)
		}
	}
	t, pool := g.ValueType, &m.Constants
	switch g.Kind {
	case Variable:
		require(KindOf(t) > KindAMX && (g.Initializer == 0 || m.IsSized(t)) && m.lanes(t) > 0, "needs a type that has a fixed size")
		require(g.Linkage != Appending || KindOf(t) == KindArray, "must be an array to be appending")
		require(g.Linkage != Common || !g.Constant, "cannot be both common and constant")
	case Alias:
		if pool.Op(g.Initializer) == GlobalRef {
			target := pool.Global(g.Initializer)
			require(target != g && (target.Kind == Undeclared || target.HasBody || target.Initializer != 0), "must be an alias of a definition")
		}
	case Function:
		require(g.HasBody || g.Linkage == External || g.Linkage == ExternWeak, "is only declared, so it must be external or extern_weak")
		require(!g.HasBody || g.Linkage != ExternWeak && g.Linkage != Common && g.Linkage != Appending, "has a linkage that no definition of a function may have")
		if g.Intrinsic != NotIntrinsic {
			require(!g.HasBody, "is an intrinsic, and cannot be defined")
			return
		}
		special, results := t != Void && KindOf(t) <= KindAMX, 0
		for i := range g.Params {
			if special = special || KindOf(g.Params[i].Type) <= KindAMX; g.Params[i].Attrs.Has(StructRet) {
				results++
			}
		}
		require(!special, "is no intrinsic, so it cannot take or return a token, a label, metadata or x86_amx")
		require(results <= 1, "can have only one sret parameter")
	}
}

// checkAttrs refuses the attributes of a parameter, an argument or a result that do not fit its type.
func (m *Module) checkAttrs(a *Attrs, t ir.Type) {
	const (
		forPointers = NonNull | NoAlias | NoCapture | ReadNone | ReadOnly | WriteOnly | ByVal | InAllocaArg | Preallocated |
			StructRet | SwiftErrorArg | Writable | DeadOnUnwind | DeadOnReturn | DereferenceableOrNull | AllocPtr
		forFunctions = NoImplicitFloat<<1 - NoUnwind
	)
	scalar := m.Scalar(t)
	if a.Has(forFunctions) || a.Has(NoUndef) && t == Void || a.Has(Range) && !IsInt(scalar) ||
		!IsPointer(scalar) && (a.Has(forPointers) || a.Dereferenceable != 0 || a.AlignLog != 0) {
		source.Fail(int(a.Text.Start), "a value of the type "+m.String(t)+" cannot have the attributes '"+m.file.Text[a.Text.Start:a.Text.End]+"'")
	}
}
