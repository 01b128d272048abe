package mem2reg

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
)

// split replaces a slot with one for each field, which become candidates. That way
// no value ever has to stand for an aggregate that is only partly there.
func (p *SIL) split(alloc ir.Value) {
	f := p.f
	typ := f.Pointee(f.Type(alloc))
	fields, _ := f.Fields(typ)
	parts := make([]ir.Value, len(fields))
	for i, field := range fields {
		variable := fieldOf(f.Variable(alloc), field)
		parts[i] = f.At(alloc).Emit(sil.AllocStack, f.Flags(alloc), f.AddressOf(field.Type), "$"+f.TypeText(field.Type), "", variable)
	}
	for _, user := range f.Uses(alloc) {
		switch b := f.At(user); f.Op(user) {
		case sil.StructElementAddr, sil.TupleElementAddr:
			f.ReplaceAllUses(user, parts[f.FieldIndex(user)])
		case sil.Load, sil.LoadBorrow:
			f.Substitute(user, loadParts(b, typ, parts))
			continue
		case sil.Store:
			storeParts(b, typ, parts)
		case sil.DestroyAddr:
			for _, part := range parts {
				b.Unary(sil.DestroyAddr, 0, 0, part)
			}
		case sil.DeallocStack:
			for _, part := range slices.Backward(parts) {
				b.Unary(sil.DeallocStack, 0, 0, part)
			}
		case sil.DebugValue:
			for i, part := range parts {
				b.Debug(part, fieldOf(f.Variable(user), fields[i]))
			}
		}
		f.Erase(user)
	}
	if p.c.Count("slots split", 1); p.c.Remarking {
		p.c.Done(alloc, "split "+f.Describe(alloc)+" into its fields", p.survey.partial)
	}
	f.Erase(alloc)
	p.candidates = append(p.candidates, parts...)
}

// loadParts does what the load at b does. A copy is made of the whole, so that one
// copy does not become several.
func loadParts(b sil.Builder, typ ir.Type, parts []ir.Value) ir.Value {
	load := b.Before
	values, borrows := make([]ir.Value, len(parts)), []ir.Value(nil)
	for i, part := range parts {
		if t := b.Pointee(b.Type(part)); b.IsTrivial(t) || b.Op(load) == sil.Load && !b.Has(load, sil.Copy) {
			values[i] = b.Load(part, sil.Take)
		} else {
			values[i] = b.Unary(sil.LoadBorrow, 0, t, part)
			borrows = append(borrows, values[i])
		}
	}
	return finishLoad(b, b.Aggregate(typ, values), borrows...)
}

func storeParts(b sil.Builder, typ ir.Type, parts []ir.Value) {
	x, how := b.Operand(b.Before, 0), sil.Init
	if b.Has(b.Before, sil.Reassign) {
		how = sil.Reassign
	}
	b.SetType(x, typ) // it may be spelled otherwise
	for i, value := range b.Destructure(x) {
		b.Store(value, parts[i], how)
	}
}
