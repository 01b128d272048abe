package dsa

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// place is a value of some function.
type place struct {
	fn    *Function
	value ir.Value
}

// isLink reports whether the phi or select v is only ever used to load and store
// a pointer, as in "link = &table[i]; ... link = &(*link)->next". Then only what
// its choices hold must be unified, and the table and its entries stay apart.
func (a *Analysis) isLink(v ir.Value) bool {
	const longest, mostUses = 32, 256
	web, uses := append(make([]place, 0, longest), place{a.fn, v}), 0
	follow := func(p place) {
		if !slices.Contains(web, p) {
			web = append(web, p)
		}
	}
	for i := 0; i < len(web); i++ {
		fn, f := web[i].fn, web[i].fn.Body
		for u, user := range f.Uses(web[i].value) {
			uses++
			switch op, index := f.Op(user), f.OperandIndex(user, u); {
			case len(web) > longest || uses > mostUses:
				return false
			case op == llvm.ICmp || op == llvm.Debug:
			case op == ir.Phi || op == llvm.Select:
				follow(place{fn, user})
			case op == llvm.Load || op == llvm.Store && index == 1:
				if f.AccessType(user) != llvm.Ptr || f.Alignment(user) > uint64(a.word) {
					return false
				}
			case op == llvm.Ret && fn == a.fn && a.canReturnLink(fn):
				for _, call := range fn.callers {
					follow(call)
				}
			case llvm.IsCall(op) && index > 0 && f.Callee(user) != nil && f.Callee(user).HasBody:
				callee := a.globals[f.Bits(f.Operand(user, 0))].function
				if !isExact(callee) || callee.Opaque || index > len(callee.Body.Params) || !isPlain(f.ArgAttrs(user, f.Callee(user), index-1)) {
					return false
				}
				follow(place{callee, callee.Body.Params[index-1]})
			default:
				return false
			}
		}
	}
	return true
}

func isPlain(attrs llvm.Attrs) bool { return attrs.AlignLog <= 3 && !attrs.Has(llvm.ByVal) }

// canReturnLink reports whether all callers of a function are known, and own whatever it can return.
func (a *Analysis) canReturnLink(fn *Function) bool {
	g := fn.Body.Header
	if a.globals[fn.global-1].addressTaken || a.Open && !g.IsLocal() || fn.Recursive || !isPlain(g.Result) || len(fn.Sites)+len(fn.callers) > 64 {
		return false
	}
	return !slices.ContainsFunc(fn.Sites, func(s Site) bool {
		return s.Routine != llvm.NotRoutine || slices.ContainsFunc(s.Targets, func(t Target) bool { return t.Effects&Allocates != 0 })
	})
}

// noteAddresses finds the globals that f uses other than by calling them.
func (a *Analysis) noteAddresses(f *llvm.Func) {
	for v := range ir.Value(f.NumValues()) {
		if f.Op(v) != llvm.GlobalRef {
			continue
		}
		if f.Bits(v) >= uint64(len(a.globals)) {
			a.Open = true
			continue
		}
		taken := f == &a.Module.Constants
		for u, user := range f.Uses(v) {
			taken = taken || !llvm.IsCall(f.Op(user)) || f.OperandIndex(user, u) > 0 || f.Callee(user) == nil
		}
		a.globals[f.Bits(v)].addressTaken = a.globals[f.Bits(v)].addressTaken || taken
	}
}
