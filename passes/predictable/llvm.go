package predictable

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/passes/slots"
)

// LLVM optimizes allocas. The zero value is ready, and keeps its buffers between functions.
type LLVM struct {
	engine
	f            *llvm.Func
	allocas      []ir.Value
	returnsTwice bool
}

// Run optimizes every alloca of f.
func (p *LLVM) Run(c *pass.Context, f *llvm.Func) {
	p.allocas = f.AppendAll(p.allocas[:0], llvm.Alloca, llvm.Alloca)
	p.Forward(c, f, p.allocas)
	p.explain(p.allocas)
}

// Forward optimizes some allocas, which may repeat or be erased, and those that they are copied to.
func (p *LLVM) Forward(c *pass.Context, f *llvm.Func, allocas []ir.Value) {
	p.f, p.dialect, p.undefinedIsValue, p.returnsTwice = f, p, true, len(allocas) > 0 && f.CallsReturningTwice()
	p.run(c, allocas)
}

func (p *LLVM) collect(root ir.Value) int64 {
	f := p.f
	size := f.AllocaSize(root)
	if size <= 0 || f.Has(root, llvm.InAlloca|llvm.SwiftError) {
		return 0
	}
	p.CollectLLVM(f, root, size, false)
	// After setjmp, what a later call writes may be read, on a path that the graph lacks.
	if p.returnsTwice && slices.ContainsFunc(p.List, func(u slots.Use) bool { return u.Kind == slots.InOut || u.Kind == slots.Escape }) {
		return 0
	}
	return size
}

func (p *LLVM) wants(u *slots.Use) bool { return u.Kind == slots.Load }

func (p *LLVM) isLoad(*slots.Use) bool { return true }

func (p *LLVM) canJoin(ir.Block) bool { return true }

func (p *LLVM) hand(_ *slots.Use, value ir.Value) ir.Value { return value }

func (p *LLVM) destination(u *slots.Use) ir.Value { return p.f.Args(u.Inst)[0] }

func (p *LLVM) allocationOf(address ir.Value) ir.Value {
	if base, _ := p.f.StripConstantOffsets(address); p.f.Op(base) == llvm.Alloca {
		return base
	}
	return 0
}

func (p *LLVM) keeps(ir.Value) string {
	f := p.f
	for _, u := range p.List {
		if u.Kind == slots.Describe && !strings.Contains(f.Module.Field(f.Text(f.DebugOf(u.Inst).Variable), "flags"), "DIFlagArtificial") {
			return backsVariable
		}
	}
	return ""
}

func (p *LLVM) split(out []slots.Part, whole slots.Part) ([]slots.Part, bool) {
	m, t := p.f.Module, whole.Type
	switch {
	case llvm.IsAggregate(t) || llvm.IsVector(t):
		for i := range m.Composite(t).Length {
			begin, element := whole.Begin+m.ElementOffset(t, i), m.Composite(t).Element(i)
			out = append(out, slots.Part{Begin: begin, End: begin + m.StoreSize(element), Type: element})
		}
	case m.IsPlainBits(t) && !llvm.IsPointer(t): // a pointer made of pieces would lose its provenance
		for begin := whole.Begin; begin < whole.End; {
			end := min(int64(p.cuts[p.elementAt(begin)+1]), whole.End)
			out, begin = append(out, slots.Part{Begin: begin, End: end, Type: llvm.IntType(int(8 * (end - begin)))}), end
		}
	}
	return out, llvm.IsAggregate(t)
}

func (p *LLVM) build(at *slots.Use, whole slots.Part, parts []slots.Part, values []ir.Value) ir.Value {
	b, next := p.f.BuilderAt(at.Inst), -1
	if llvm.IsAggregate(whole.Type) || llvm.IsVector(whole.Type) {
		return b.Compose(whole.Type, func(ir.Type, int64) ir.Value { next++; return values[next] })
	}
	var value ir.Value
	for i, part := range parts {
		value = b.Gather(llvm.IntType(int(8*(whole.End-whole.Begin))), value, values[i], part.Begin-whole.Begin)
	}
	return b.Convert(value, whole.Type)
}

func (p *LLVM) reload(at *slots.Use, part slots.Part) ir.Value {
	return p.loadPart(at, p.f.Address(at.Inst), p.f.Alignment(at.Inst), part)
}

// loadPart reads a part before a use, through a pointer that corresponds to the use's first byte.
func (p *LLVM) loadPart(u *slots.Use, pointer ir.Value, align uint64, part slots.Part) ir.Value {
	b, offset := p.f.BuilderAt(u.Inst), part.Begin-u.Begin
	return b.Load(part.Type, b.Offset(pointer, offset), llvm.AlignmentAt(align, offset))
}

func (p *LLVM) extract(from *slots.Use, part slots.Part) ir.Value {
	f, b := p.f, p.f.BuilderAt(from.Inst)
	switch from.Kind {
	case slots.Store:
		return reinterpret(b, f.Operand(from.Inst, 0), part.Begin-from.Begin, part.Type)
	case slots.Fill:
		return spread(b, f.Args(from.Inst)[1], part.Type)
	case slots.CopyIn:
		p.revisit(f.Args(from.Inst)[1])
		return p.loadPart(from, f.Args(from.Inst)[1], 1<<f.SiteArgAttrs(from.Inst)[1].AlignLog, part)
	}
	return f.Undef(part.Type)
}

// reinterpret returns what a load finds at an offset into where x was stored.
// Padding and spare bits are undefined, so they may read as zero.
func reinterpret(b llvm.Builder, x ir.Value, offset int64, to ir.Type) ir.Value {
	m, from := b.F.Module, b.F.Type(x)
	size := m.StoreSize(to)
	integer := llvm.IntType(int(8 * size))
	switch {
	case m.CanExtract(from, offset, to):
		return b.Extract(x, offset, to)
	case llvm.IsAggregate(to) || llvm.IsVector(to):
		return b.Compose(to, func(t ir.Type, at int64) ir.Value { return reinterpret(b, x, offset+at, t) })
	case !m.IsPlainBits(to):
		return b.Emit(llvm.Trunc, to, reinterpret(b, x, offset, integer))
	case llvm.IsPointer(from):
		return b.Extract(x, offset, to)
	case llvm.IsInt(from):
		return b.Extract(b.Emit(llvm.ZExt, llvm.IntType(int(8*m.StoreSize(from))), x), offset, to)
	}
	var whole ir.Value
	for i := range m.Composite(from).Length {
		start := m.ElementOffset(from, i)
		begin, end := max(start, offset), min(start+m.StoreSize(m.Composite(from).Element(i)), offset+size)
		if end-begin == size {
			return reinterpret(b, b.Element(x, i), begin-start, to)
		} else if begin < end {
			whole = b.Gather(integer, whole, reinterpret(b, b.Element(x, i), begin-start, llvm.IntType(int(8*(end-begin)))), begin-offset)
		}
	}
	if whole == 0 {
		return b.F.Undef(to)
	}
	return b.Convert(whole, to)
}

// spread returns what a load finds in memory that is filled with the byte x.
func spread(b llvm.Builder, x ir.Value, to ir.Type) ir.Value {
	m := b.F.Module
	size := m.StoreSize(to)
	switch {
	case b.F.CanSplat(x, to):
		return b.Splat(x, to)
	case llvm.IsAggregate(to) || llvm.IsVector(to):
		return b.Compose(to, func(t ir.Type, _ int64) ir.Value { return spread(b, x, t) })
	case b.F.Header.Attrs.Has(llvm.NoImplicitFloat):
		return reinterpret(b, spread(b, x, m.ArrayOf(uint64(size), llvm.I8)), 0, to)
	}
	return reinterpret(b, spread(b, x, m.VectorOf(uint64(size), llvm.I8)), 0, to)
}

func (p *LLVM) replace(u *slots.Use, value ir.Value) { p.f.Replace(u.Inst, value) }

func (p *LLVM) finish(root ir.Value, phis []ir.Value, dead bool) {
	f := p.f
	for _, phi := range phis {
		f.NameAfter(phi, root, ".joined")
	}
	for _, u := range p.List {
		switch {
		case !dead || f.Op(u.Inst) == ir.Erased || u.Kind == slots.Describe && f.DebugOf(u.Inst).Kind != llvm.DebugDeclare:
		case f.IntrinsicOf(u.Inst) == llvm.Assume:
			f.DropBundleUse(u.Inst, u.Operand)
		default:
			for _, x := range f.Operands(u.Inst) {
				p.revisit(x)
			}
			f.Erase(u.Inst)
		}
	}
	for _, a := range slices.Backward(p.Addresses) {
		if dead || a.Value != root && !f.HasUses(a.Value) {
			f.Discard(a.Value)
		}
	}
}
