package predictable

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/sil"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/passes/slots"
)

// SIL optimizes alloc_stack and alloc_box. The zero value is ready, and keeps its
// buffers between functions.
//
// With ownership, it first makes copies freely: one where a value is stored, and
// one for each use of that. Then the last use of each takes it over (see balance),
// and if the allocation goes, the stored value takes the place of its copy (see release).
type SIL struct {
	engine
	f           *sil.Func
	layout      slots.Layout
	allocations []ir.Value
	// critical says that some edge has no place for a destroy. The compiler splits
	// such edges, so only edited SIL has them.
	critical bool

	// held are the owned values that were made for the current allocation, besides its phis.
	held []ir.Value
	// extracts are what was taken at its writes; latest has one past the last index for each write.
	extracts []extract
	latest   []uint32

	live    liveRange
	lastUse []ir.Value // for each block
	blocks  []ir.Block
	// These are empty until needed.
	deadEnds analysis.DeadEnds
	chains   [2]chains // for an allocation that stays, and for one that goes
}

type extract struct {
	slots.Part
	write, value ir.Value
	first, end   ir.Value // the instructions that make it
	previous     uint32   // of the same write
}

// Run optimizes every allocation of f.
func (p *SIL) Run(c *pass.Context, f *sil.Func) {
	p.f, p.dialect, p.deadEnds.Is = f, p, p.deadEnds.Is[:0]
	p.chains[0].ignored, p.chains[1].ignored = nil, nil
	p.layout.Reset(f)
	p.allocations = f.AppendAll(p.allocations[:0], sil.AllocStack, sil.AllocBox)
	p.critical = f.OSSA && len(p.allocations) > 0 && hasCriticalEdge(c.Dom())
	p.run(c, p.allocations)
	p.explain(p.allocations)
}

func hasCriticalEdge(dom *analysis.DomTree) bool {
	for _, b := range dom.Preorder {
		for _, succ := range dom.Succs(b) {
			if len(dom.Succs(b)) > 1 && len(dom.Preds(succ)) > 1 {
				return true
			}
		}
	}
	return false
}

func (p *SIL) collect(root ir.Value) int64 {
	p.held, p.extracts = p.held[:0], p.extracts[:0]
	if content := p.CollectSIL(&p.layout, root); content != 0 {
		return max(p.layout.Of(content).Size, 1)
	}
	return 0
}

func (p *SIL) wants(u *slots.Use) bool { return u.Kind <= slots.Destroy || u.Assigns }

// isLoad leaves out what would need one more copy than it had.
func (p *SIL) isLoad(u *slots.Use) bool {
	return u.Kind == slots.Load && !u.Takes && (p.f.Op(u.Inst) == sil.Load && !p.critical || !p.isOwned(u.Type))
}

func (p *SIL) isOwned(t ir.Type) bool { return p.f.OSSA && !p.f.IsTrivial(t) }

func (p *SIL) canJoin(b ir.Block) bool { return p.f.TakesArguments(b) }

func (p *SIL) destination(u *slots.Use) ir.Value { return p.f.Operand(u.Inst, 1) }

func (p *SIL) allocationOf(address ir.Value) ir.Value {
	const longestChain = 64
	for range longestChain {
		switch p.f.Op(address) {
		case sil.AllocStack, sil.AllocBox:
			return address
		case sil.StructElementAddr, sil.TupleElementAddr, sil.BeginAccess, sil.ProjectBox, sil.BeginBorrow, sil.CopyValue, sil.MoveValue:
			address = p.f.Operand(address, 0)
		default:
			return 0
		}
	}
	return 0
}

func (p *SIL) keeps(root ir.Value) string {
	f := p.f
	if !f.HasAttribute("[transparent]") &&
		(p.namesVariable(root) || slices.ContainsFunc(p.List, func(u slots.Use) bool { return u.Kind == slots.Describe && p.namesVariable(u.Inst) })) {
		return backsVariable
	}
	// Where the function cannot return, memory may keep its value for good. That is
	// followed for one value, but not for copies of its parts.
	var first slots.Part
	mixed, stranded := false, false
	for _, u := range p.List {
		if u.Kind <= slots.Fill && p.isOwned(u.Type) {
			if first.Type == 0 {
				first = u.Part
			}
			mixed, stranded = mixed || u.Part != first, stranded || p.isDeadEnd(f.BlockOf(u.Inst))
		}
	}
	if p.critical && first.Type != 0 {
		return "the function has a critical edge, where no value can be destroyed; it is made"
	}
	if mixed && stranded {
		return "its parts are used in code that never returns; it is made"
	}
	return ""
}

// namesVariable reports whether v declares a variable that the compiler did not make up.
func (p *SIL) namesVariable(v ir.Value) bool {
	_, name, named := strings.Cut(p.f.Variable(v), `name "`)
	return named && (!strings.HasPrefix(name, "$") || len(name) > 1 && name[1]-'0' < 10) &&
		!strings.Contains(p.f.Text(p.f.Origin(v).Tail), "<compiler-generated>")
}

func (p *SIL) split(out []slots.Part, whole slots.Part) ([]slots.Part, bool) {
	shape := p.layout.Of(whole.Type)
	for i := range shape.Fields {
		out = append(out, shape.Field(whole, i))
	}
	return out, true
}

func (p *SIL) build(at *slots.Use, whole slots.Part, _ []slots.Part, values []ir.Value) ir.Value {
	return p.f.At(at.Inst).Aggregate(whole.Type, values)
}

// fieldHolding returns which field of outer holds the leaves of a part, or -1.
func (p *SIL) fieldHolding(outer, part slots.Part) (slots.Shape, int) {
	shape := p.layout.Of(outer.Type)
	after, _ := slices.BinarySearch(shape.Starts, part.Begin-outer.Begin+1)
	if outer == part || after == 0 || after == len(shape.Starts) || outer.Begin+shape.Starts[after] < part.End {
		return shape, -1
	}
	return shape, after - 1
}

// contains reports whether part is outer or lies below it. A struct and its only field have the same leaves.
func (p *SIL) contains(outer, part slots.Part) bool {
	for shape, i := p.fieldHolding(outer, part); i >= 0; shape, i = p.fieldHolding(outer, part) {
		outer = shape.Field(outer, i)
	}
	return outer == part
}

// project goes from x, the value or the address of outer, down to a part.
func (p *SIL) project(b sil.Builder, x ir.Value, outer, part slots.Part) ir.Value {
	for shape, i := p.fieldHolding(outer, part); i >= 0; shape, i = p.fieldHolding(outer, part) {
		x, outer = b.Extract(x, shape.Fields[i]), shape.Field(outer, i)
	}
	return x
}

// source returns the address that a load or a copy_addr reads, whose type the text may not have told.
func (p *SIL) source(u *slots.Use) ir.Value {
	address := p.f.Operand(u.Inst, 0)
	if p.f.Type(address) == 0 {
		p.f.SetType(address, p.f.AddressOf(u.Type))
	}
	return address
}

func (p *SIL) reload(at *slots.Use, part slots.Part) ir.Value {
	b := p.f.At(at.Inst)
	return b.Load(p.project(b, p.source(at), at.Part, part), sil.Copy)
}

func (p *SIL) extract(from *slots.Use, part slots.Part) ir.Value {
	value := p.wrap(sil.Builder{Func: p.f, Before: p.f.Next(from.Inst), Source: from.Inst}, from, part)
	if p.isOwned(part.Type) {
		p.held = append(p.held, value)
	}
	return value
}

// wrap builds a part that has no leaves besides those of the field that was written.
func (p *SIL) wrap(after sil.Builder, from *slots.Use, part slots.Part) ir.Value {
	if part.Begin < part.End && p.contains(from.Part, part) {
		return p.copyPart(from, part)
	}
	var values []ir.Value
	shape := p.layout.Of(part.Type)
	for i := range shape.Fields {
		values = append(values, p.wrap(after, from, shape.Field(part, i)))
	}
	return after.Aggregate(part.Type, values)
}

// copyPart returns a part of what a use writes, as a copy if it has ownership.
func (p *SIL) copyPart(from *slots.Use, part slots.Part) ir.Value {
	b, value, first := p.f.At(from.Inst), p.f.Operand(from.Inst, 0), ir.Value(p.f.NumValues())
	if from.Kind == slots.CopyIn {
		p.revisit(value)
		value = b.Load(p.project(b, p.source(from), from.Part, part), sil.Copy)
	} else {
		stored := value
		if part != from.Part {
			value = b.Borrow(stored)
		}
		borrow := value
		if value = p.project(b, value, from.Part, part); p.isOwned(part.Type) {
			value = b.Unary(sil.CopyValue, 0, part.Type, value)
		}
		if borrow != stored {
			b.EndBorrow(borrow)
		}
	}
	p.extracts = append(p.extracts, extract{part, from.Inst, value, first, ir.Value(p.f.NumValues()), p.extractsOf(from.Inst)})
	p.latest[from.Inst] = uint32(len(p.extracts))
	return value
}

// extractsOf returns one past the index of the latest extract at a write, or zero.
func (p *SIL) extractsOf(write ir.Value) uint32 {
	p.latest = ir.Extended(p.latest, int(write)+1)
	if i := p.latest[write]; i != 0 && int(i) <= len(p.extracts) && p.extracts[i-1].write == write {
		return i
	}
	return 0
}

// hand gives each use a copy of its own.
func (p *SIL) hand(to *slots.Use, value ir.Value) ir.Value {
	if !p.isOwned(p.f.Type(value)) {
		return value
	}
	value = p.f.At(to.Inst).Unary(sil.CopyValue, 0, p.f.Type(value), value)
	if !to.Takes && !to.Assigns && p.dead && p.isDeadEnd(p.f.BlockOf(to.Inst)) {
		p.f.SetAux(value, mustCopy)
	}
	return value
}

func (p *SIL) replace(u *slots.Use, value ir.Value) {
	f, b := p.f, p.f.At(u.Inst)
	switch {
	case u.Kind == slots.CopyOut:
		p.revisit(p.destination(u))
		load := ir.Value(f.NumValues()) // the first that is made
		f.ExpandCopy(u.Inst)
		f.Replace(load, value)
	case u.Kind != slots.Load:
		// The old value may be what keeps the source of a copy alive.
		sil.Builder{Func: f, Before: f.Next(u.Inst), Source: u.Inst}.Destroy(value)
	case f.Op(u.Inst) == sil.Load:
		f.Substitute(u.Inst, value)
	case !p.isOwned(u.Type):
		for _, user := range f.Uses(u.Inst) {
			if f.Op(user) == sil.EndBorrow {
				f.Erase(user)
			}
		}
		f.Substitute(u.Inst, value)
	case f.Op(value) == sil.CopyValue:
		f.Substitute(u.Inst, b.Unary(sil.BeginBorrow, 0, u.Type, f.Operand(value, 0)))
		f.Erase(value)
	default:
		p.held = append(p.held, value)
		f.Substitute(u.Inst, b.Unary(sil.BeginBorrow, 0, u.Type, value))
	}
}

func (p *SIL) finish(_ ir.Value, phis []ir.Value, dead bool) {
	f := p.f
	p.balanceAll(phis)
	lexical := slices.ContainsFunc(p.Addresses, func(a slots.Address) bool { return f.Has(a.Value, sil.Lexical) })
	for i := range p.List {
		if u := &p.List[i]; dead && f.Op(u.Inst) != ir.Erased {
			if u.Kind == slots.Store || u.Kind == slots.CopyIn {
				p.removeWrite(u, lexical)
			}
			f.Erase(u.Inst)
		}
	}
	for _, a := range slices.Backward(p.Addresses) {
		if op := f.Op(a.Value); dead || !f.HasUses(a.Value) && (op == sil.StructElementAddr || op == sil.TupleElementAddr) {
			f.Erase(a.Value)
		}
	}
}
