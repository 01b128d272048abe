package sil

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Convention is how a function takes a parameter or gives a result, such as
// "@owned" or "@inout". It is empty for a direct value that is trivial or unowned.
type Convention string

// signature is a function type, as far as ownership needs it.
type signature struct {
	callee             Convention
	parameters, yields []Convention
	result             Ownership
	resultType         string // if there is one direct result, and the type is not generic
	indirectResults    int
	generics           []string
}

const conventions = " @owned @guaranteed @in @in_guaranteed @in_constant @in_cxx @inout @inout_aliasable @out @autoreleased " +
	"@pack_owned @pack_guaranteed @pack_inout @pack_out @guaranteed_address @error @error_indirect @callee_owned @callee_guaranteed @noescape "

// conventionOf returns the first convention among the attributes of an item, and what follows it.
func conventionOf(item string) (Convention, string) {
	for at := 0; peek(item, at) == '@'; {
		end := tokenEnd(item, at)
		if source.Listed(conventions, item[at:end]) {
			return Convention(item[at:end]), trim(item[end:])
		}
		if peek(item, end) == '(' {
			end = pieceEnd(item, end)
		}
		at = skipBlanks(item, end)
	}
	return "", item
}

func (f *Func) signatureOf(t ir.Type) *signature {
	if s := f.types[t].signature; s != nil {
		return s
	}
	s := new(signature)
	f.types[t].signature = s
	head, results, _ := cut(f.types[t].text, "->")
	s.callee, _ = conventionOf(head)
	parameters := ""
	for at := 0; at < len(head); at += len(parameters) {
		parameters = head[at:pieceEnd(head, at)]
		if list, isClause := inside(parameters, '<'); isClause {
			list, _, _ = cut(list, " where ")
			for _, item := range items(list) {
				s.generics = append(s.generics, nameAt(strings.TrimPrefix(strings.TrimPrefix(item, "each "), "let "), 0))
			}
		}
	}
	parameters, _ = inside(parameters, '(')
	for _, item := range items(parameters) {
		c, _ := conventionOf(item)
		s.parameters = append(s.parameters, c)
	}
	results, _, _ = cut(results, " for <")
	results, _ = inside(results, '(')
	direct := 0
	for _, item := range items(results) {
		item, yielded := strings.CutPrefix(item, "@yields ")
		switch c, typ := conventionOf(item); {
		case yielded:
			s.yields = append(s.yields, c)
		case c == "@out" || c == "@pack_out" || c == "@error_indirect":
			s.indirectResults++
		case c != "@error":
			s.result, s.resultType = max(s.result, c.ownership()), typ
			direct++
		}
	}
	if direct != 1 || s.generics != nil {
		s.resultType = ""
	}
	return s
}

func (c Convention) ownership() Ownership {
	switch c {
	case "@owned", "@autoreleased", "@in":
		return Owned
	case "@guaranteed", "@in_guaranteed":
		return Guaranteed
	}
	return Unowned
}

// ConventionAt returns how a call or a yield passes its operand i. A call's first
// operand is the callee, and its indirect results are "@out".
func (f *Func) ConventionAt(v ir.Value, i int) Convention {
	if f.Op(v) == Yield {
		if yields := f.signatureOf(f.signature).yields; i < len(yields) {
			return yields[i]
		}
		return ""
	}
	s, count := f.signatureOf(ir.Type(f.Aux(v))), f.NumOperands(v)
	if f.Op(v) == TryApply {
		count -= 2
	}
	switch at := len(s.parameters) - count + i; {
	case i == 0:
		return s.callee
	case at < 0 || i >= count:
		return "@out"
	default:
		return s.parameters[at]
	}
}

func (f *Func) callEffect(v ir.Value, i int) Effect {
	switch f.Op(v) {
	case Return:
		if s := f.signatureOf(f.signature); s.result == Owned {
			return Consumes
		} else if s.indirectResults > 0 || s.result == Guaranteed {
			return MayKeep
		}
		return Looks
	case PartialApply:
		if f.Has(v, OnStack) {
			return Borrows
		}
		return Consumes
	}
	switch c := f.ConventionAt(v, i); {
	case c.ownership() == Owned || c == "@callee_owned":
		return Consumes
	case f.Op(v) == BeginApply && c != "":
		return Borrows
	case f.Op(v) == Apply && f.Ownership(v) == Guaranteed && i == f.NumOperands(v)-1:
		return Borrows
	case c == "@guaranteed" || c == "@callee_guaranteed":
		return Lends
	}
	return Looks
}
