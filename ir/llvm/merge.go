package llvm

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
)

// Merge lets the instruction kept stand for another that computes the same: it
// keeps only the flags, attributes and metadata that both have.
func (f *Func) Merge(kept, other ir.Value) {
	flags := f.Flags(other)
	// Another way to the same address may leave the object.
	if f.Op(kept) != f.Op(other) || f.Op(kept) == GetElementPtr && f.mayStray(kept) &&
		(f.Aux(kept) != f.Aux(other) || !slices.Equal(f.Operands(kept), f.Operands(other))) {
		flags = 0
	}
	f.SetFlags(kept, f.Flags(kept)&^(ops[f.Op(kept)].flags&^flags))
	f.EditAttachments(kept, func(kind, node string) string {
		if kind == "dbg" || kind == "prof" || f.Type(kept) == f.Type(other) && node == f.Attachment(other, kind) {
			return node
		}
		return ""
	})
	if f.Op(kept) != Call || f.Op(other) != Call {
		return
	}
	f.keepCommon(kept, &f.CallOf(kept).Result, f.Text(f.CallOf(other).Result.Text))
	for i := range f.SiteArgAttrs(kept) {
		theirs := ""
		if f.Args(kept)[i] == f.Args(other)[i] {
			theirs = f.Text(f.SiteArgAttrs(other)[i].Text)
		}
		f.keepCommon(kept, &f.SiteArgAttrs(kept)[i], theirs)
	}
}

// mayStray reports whether the way that a getelementptr takes may break its flags
// though the address that it ends at does not: it steps back, or wraps around.
func (f *Func) mayStray(gep ir.Value) bool {
	half := min(f.Module.IndexBits(AddressSpace(f.Module.Scalar(f.Type(gep)))), 64) / 2
	size := uint64(f.Module.AllocSize(ir.Type(f.Aux(gep))))
	for _, index := range f.Operands(gep)[1:] {
		n, constant := f.IntValue(index)
		if constant && (bits.Len64(uint64(max(n, -n))|size) >= half || n < 0 && (f.NumOperands(gep) > 2 || f.Has(gep, NUW))) {
			return true
		}
	}
	return false
}

// CanMergeCalls reports whether two calls with the same callee and arguments
// differ only in promises that Merge can drop.
func (f *Func) CanMergeCalls(a, b ir.Value) bool {
	same := func(x, y *Attrs) bool {
		return f.Text(x.Text) == f.Text(y.Text) || keepAttrs(f.Text(x.Text), "") == keepAttrs(f.Text(y.Text), "")
	}
	x, y := f.info(a), f.info(b)
	if x.Signature != y.Signature || (x.Attrs.Set^y.Attrs.Set)&(Builtin|NoBuiltin) != 0 || !same(&x.Result, &y.Result) {
		return false
	}
	for i := range f.SiteArgAttrs(a) {
		if !same(&f.SiteArgAttrs(a)[i], &f.SiteArgAttrs(b)[i]) {
			return false
		}
	}
	return true
}

func (f *Func) keepCommon(call ir.Value, attrs *Attrs, theirs string) {
	if ours := f.Text(attrs.Text); ours != theirs {
		if common := keepAttrs(ours, theirs); common != ours {
			const promised = NoUndef | NonNull | Range | DereferenceableOrNull
			*attrs = Attrs{Set: attrs.Set &^ promised, Text: f.MakeText(common)}
			f.Touch(call)
		}
	}
}

// keepAttrs returns a list without the promises about a value that another list does not make too.
func keepAttrs(list, other string) string {
	const promises = " noundef nonnull range nofpclass dereferenceable dereferenceable_or_null align "
	theirs := splitWords(other)
	return strings.Join(slices.DeleteFunc(splitWords(list), func(attr string) bool {
		return isListed(promises, attr) && indexOf(theirs, attr) < 0
	}), " ")
}
