package sroa

import (
	"slices"
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/slots"
)

// rewrite replaces the slot with its pieces.
func (p *Pass) rewrite() {
	f := p.f
	p.makeSlots()
	keepMarkers := !slices.ContainsFunc(p.uses.List, p.marksOnlyPart)
	for i := range p.uses.List {
		u := &p.uses.List[i]
		switch u.Kind {
		case slots.Load, slots.Store:
			p.rewriteAccess(u)
		case slots.CopyIn, slots.CopyOut, slots.Fill:
			p.rewriteTransfer(u)
		case slots.Describe:
			p.describePieces(u)
		case slots.Restart, slots.Marker:
			if !f.IsLifetimeMarker(u.Inst) {
				f.DropBundleUse(u.Inst, u.Operand)
				continue
			}
			if keepMarkers {
				p.markPieces(u)
			}
			f.Erase(u.Inst)
		default:
			p.repoint(u.Inst, u.Operand, u.Begin)
		}
	}
	for _, address := range p.uses.Addresses {
		f.Discard(address.Value)
	}
}

func (p *Pass) makeSlots() {
	f, count := p.f, 0
	described := slices.ContainsFunc(p.uses.List, func(u slots.Use) bool { return u.Kind == slots.Describe })
	for i := range p.pieces {
		c := &p.pieces[i]
		t := c.typ
		switch {
		case c.inMemory():
			t = f.Module.ArrayOf(uint64(c.end-c.begin), llvm.I8)
		case !c.isLive() && (!described || t == 0 || c.traits&written == 0):
			continue // a piece that is only written gets a slot for the debugger's sake
		}
		align := llvm.AlignmentMode(llvm.AlignmentAt(f.Alignment(p.root), c.begin))
		c.slot = f.BuilderAt(p.root).Make(llvm.Operation{Op: llvm.Alloca, Type: f.Type(p.root), Mode: align, Aux: uint32(t)})
		f.NameAfter(c.slot, p.root, ".sroa."+strconv.FormatInt(c.begin, 10))
		if p.promotable, count = append(p.promotable, c.slot), count+1; c.inMemory() {
			p.enqueue(c.slot)
		}
	}
	if p.c.Count("slots split", 1); p.c.Remarking {
		p.c.Done(p.root, "split "+f.Describe(p.root)+" into pieces, of which it needs "+strconv.Itoa(count))
	}
}

// address returns where a byte of the old slot now is, and how that is aligned.
func (p *Pass) address(b llvm.Builder, offset int64) (ir.Value, uint64) {
	c := &p.pieces[p.pieceAt(offset)]
	return b.Offset(c.slot, offset-c.begin), llvm.AlignmentAt(p.f.Alignment(c.slot), offset-c.begin)
}

// repoint moves an access that lies in one piece.
func (p *Pass) repoint(inst ir.Value, operand ir.Use, offset int64) {
	f, b := p.f, p.f.BuilderAt(inst)
	pointer, align := p.address(b, offset)
	if t := f.Type(f.Used(operand)); t != f.Type(pointer) {
		pointer = b.Emit(llvm.AddrSpaceCast, t, pointer)
	}
	if f.SetUse(operand, pointer); f.Op(inst) == llvm.Call {
		p.alignArgument(inst, f.OperandIndex(inst, operand)-1, align)
	} else {
		f.SetMode(inst, llvm.AlignmentMode(min(align, f.Alignment(inst))))
	}
}

// alignArgument makes an alignment all that a call says of an argument.
func (p *Pass) alignArgument(call ir.Value, arg int, align uint64) {
	text := p.f.MakeText("align ", strconv.FormatUint(align, 10))
	p.f.SiteArgAttrs(call)[arg] = llvm.Attrs{Text: text, AlignLog: llvm.AlignmentMode(align) - 1}
}

func (p *Pass) rewriteAccess(u *slots.Use) {
	f, b := p.f, p.f.BuilderAt(u.Inst)
	switch c := &p.pieces[p.pieceAt(u.Begin)]; {
	case c.holds(u.Begin, u.End, u.Type):
		p.repoint(u.Inst, u.Operand, u.Begin)
	case u.Kind == slots.Load:
		f.Replace(u.Inst, p.load(b, u.Type, u.Begin))
	default:
		p.store(b, f.Operand(u.Inst, 0), u.Begin)
		f.Erase(u.Inst)
	}
}

// holds reports whether one plain access to the piece's slot can move a value.
func (c *piece) holds(begin, end int64, t ir.Type) bool {
	return c.slot != 0 && end <= c.end && (c.typ == 0 || c.typ == t && begin == c.begin)
}

// cell returns the first step in moving some bytes: its type and its end. That is a
// whole piece or lane if it can be.
func (p *Pass) cell(c *piece, begin, end int64) (ir.Type, int64) {
	t, start, stop := c.typ, c.begin, c.end
	if llvm.IsVector(t) && (begin > start || end < stop) {
		t = p.f.Module.Scalar(t)
		lane := p.f.Module.StoreSize(t)
		start = begin - (begin-start)%lane
		stop = start + lane
	}
	if t == 0 || begin > start || end < stop {
		stop = min(stop, end)
		t = llvm.IntType(int(8 * (stop - begin)))
	}
	return t, stop
}

// load returns the value of a type at an offset of the old slot.
func (p *Pass) load(b llvm.Builder, t ir.Type, begin int64) ir.Value {
	f, m := p.f, p.f.Module
	c, end := &p.pieces[p.pieceAt(begin)], begin+m.StoreSize(t)
	inside := end <= c.end
	switch _, cellEnd := p.cell(c, begin, end); {
	case begin == end || inside && c.slot == 0:
		return f.Undef(t)
	case c.holds(begin, end, t):
		pointer, align := p.address(b, begin)
		return b.Load(t, pointer, align)
	case inside && !llvm.IsAggregate(t) && (m.StoreSize(c.typ) == end-begin || !llvm.IsVector(t) && (cellEnd == end || m.CanExtract(c.typ, begin-c.begin, t))):
		return b.Extract(p.load(b, c.typ, c.begin), begin-c.begin, t)
	case llvm.IsAggregate(t) || llvm.IsVector(t):
		return b.Compose(t, func(element ir.Type, offset int64) ir.Value { return p.load(b, element, begin+offset) })
	}
	var whole ir.Value
	integer := llvm.IntType(int(8 * (end - begin)))
	for at := begin; at < end; {
		c = &p.pieces[p.pieceAt(at)]
		part, next := p.cell(c, at, end)
		if c.slot != 0 {
			whole = b.Gather(integer, whole, p.load(b, part, at), at-begin)
		}
		at = next
	}
	if whole == 0 {
		return f.Undef(t)
	}
	return b.Convert(whole, t)
}

// store writes x at an offset of the old slot.
func (p *Pass) store(b llvm.Builder, x ir.Value, begin int64) {
	m, t := p.f.Module, p.f.Type(x)
	c, end := &p.pieces[p.pieceAt(begin)], begin+m.StoreSize(t)
	inside := end <= c.end
	switch part, cellEnd := p.cell(c, begin, end); {
	case begin == end || inside && c.slot == 0:
	case c.holds(begin, end, t):
		pointer, align := p.address(b, begin)
		b.Store(x, pointer, align)
	case !llvm.IsAggregate(t) && begin == c.begin && end == c.end:
		p.store(b, b.Convert(x, c.typ), begin)
	case llvm.IsAggregate(t) || llvm.IsVector(t):
		for i := range m.Composite(t).Length {
			p.store(b, b.Element(x, i), begin+m.ElementOffset(t, i))
		}
	case cellEnd == end: // only a vector is written in part
		lane := uint64((begin - c.begin) / (end - begin))
		p.store(b, b.WithElement(p.load(b, c.typ, c.begin), b.Convert(x, part), lane), c.begin)
	default:
		for at := begin; at < end; at = cellEnd {
			part, cellEnd = p.cell(&p.pieces[p.pieceAt(at)], at, end)
			p.store(b, b.Extract(x, at-begin, part), at)
		}
	}
}

// rewriteTransfer takes a memcpy, a memmove or a memset apart.
func (p *Pass) rewriteTransfer(u *slots.Use) {
	f, b := p.f, p.f.BuilderAt(u.Inst)
	if p.pieces[p.pieceAt(u.Begin)].holds(u.Begin, u.End, 0) {
		p.repoint(u.Inst, u.Operand, u.Begin)
		return
	}
	far := 2 - f.OperandIndex(u.Inst, u.Operand)
	other, otherAlign := f.Args(u.Inst)[far], uint64(1)<<f.SiteArgAttrs(u.Inst)[far].AlignLog
	var next int64
	for at := u.Begin; at < u.End; at = next {
		c, skipped := &p.pieces[p.pieceAt(at)], at-u.Begin
		if next = u.End; u.Kind == slots.Fill && c.typ != 0 && !f.IsZero(other) {
			next = min(next, at+widestSplat)
		}
		var t ir.Type
		t, next = p.cell(c, at, next)
		switch align := llvm.AlignmentAt(otherAlign, skipped); {
		case c.slot == 0:
		case c.typ == 0:
			call := p.repeat(u.Inst)
			if u.Kind != slots.Fill {
				f.SetOperand(call, 1+far, f.BuilderAt(call).Offset(other, skipped))
				p.alignArgument(call, far, align)
			}
			f.SetOperand(call, 3, f.Int(f.Type(f.Operand(call, 3)), next-at))
			p.repoint(call, f.UseAt(call, 2-far), at)
		case u.Kind == slots.Fill:
			p.store(b, b.Splat(other, t), at)
		case u.Kind == slots.CopyOut:
			b.Store(p.load(b, t, at), b.Offset(other, skipped), align)
		case c.isLive():
			p.hasLoadedCopy = !p.keepsCopies()
			p.store(b, b.Load(t, b.Offset(other, skipped), align), at)
		default:
			p.store(b, f.Poison(t), at)
		}
	}
	if f.Erase(u.Inst); u.Kind != slots.Fill {
		p.enqueue(other)
	}
}

// repeat puts a copy before a call to an intrinsic, for one piece. It has no bundles,
// and drops what was said of the arguments, which held for the whole slot.
func (p *Pass) repeat(old ir.Value) ir.Value {
	f := p.f
	call := f.NewCall(llvm.Void, *f.CallOf(old), nil, f.Operands(old)[:1+len(f.Args(old))]...)
	f.Locate(call, old)
	f.InsertBefore(call, old)
	return call
}

// marksOnlyPart reports whether u is a lifetime marker for less than the slot, as before LLVM 22.
func (p *Pass) marksOnlyPart(u slots.Use) bool {
	f := p.f
	if u.Kind != slots.Restart && u.Kind != slots.Marker || !f.IsLifetimeMarker(u.Inst) {
		return false
	}
	base, offset := f.StripConstantOffsets(f.Used(u.Operand))
	size, sized := f.UintValue(f.Args(u.Inst)[0])
	return base != p.root || offset != 0 || sized && size < uint64(p.size)
}

// markPieces repeats a lifetime marker for each piece. Promotion needs only the starts.
func (p *Pass) markPieces(u *slots.Use) {
	f := p.f
	for i := range p.pieces {
		c := &p.pieces[i]
		if c.slot == 0 || c.typ != 0 && u.Kind != slots.Restart {
			continue
		}
		marker := p.repeat(u.Inst)
		f.SetOperand(marker, len(f.Args(marker)), c.slot)
		if size := f.Operand(marker, 1); size != c.slot {
			f.SetOperand(marker, 1, f.Int(f.Type(size), f.AllocaSize(c.slot)))
		}
	}
}

// describePieces gives each piece its fragment of a declared variable. Other records lose the address.
func (p *Pass) describePieces(u *slots.Use) {
	f := p.f
	if info := f.DebugOf(u.Inst); info.Kind != llvm.DebugDeclare || info.List {
		return
	}
	for _, c := range p.pieces[p.pieceAt(u.Begin):] {
		if c.slot == 0 {
			continue
		}
		if fragment := f.Fragment(u.Inst, c.begin-u.Begin, c.end-c.begin, u.End-u.Begin); !fragment.Empty() {
			f.InsertBefore(f.CloneDebug(u.Inst, fragment, c.slot), u.Inst)
		}
	}
	f.Erase(u.Inst)
}
