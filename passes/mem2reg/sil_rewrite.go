package mem2reg

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
)

// Begin starts on a slot.
func (p *SIL) Begin(index int) ir.Value {
	p.current, p.firstMade = &p.slots[index], ir.Value(p.f.NumValues())
	p.named, p.forgotten, p.reborrows = p.named[:0], p.forgotten[:0], p.reborrows[:0]
	p.noteVariable(p.current.alloc, p.f.Variable(p.current.alloc))
	return p.f.Undef(p.current.typ)
}

// Rewrite does to values what an instruction did to the slot.
func (p *SIL) Rewrite(inst, current ir.Value) ir.Value {
	f, b, after := p.f, p.f.At(inst), p.f.Undef(p.current.typ)
	if p.isNewPhi(current) {
		p.adopt(current)
	}
	switch f.Op(inst) {
	case sil.AllocStack:
		return after
	case sil.Load, sil.LoadBorrow:
		p.rewriteLoad(b, current)
		return after
	case sil.StoreBorrow:
		if x := f.Operand(inst, 0); p.isLexical() {
			f.SetOperand(inst, 0, b.Unary(sil.BeginBorrow, p.lexicalFlags(), p.current.typ, x))
		}
		p.describe(b, f.Operand(inst, 0))
		return after
	case sil.EndBorrow:
		if p.isLexical() {
			b.EndBorrow(f.Operand(f.Operand(inst, 0), 0))
		}
	case sil.Store:
		after = p.rewriteStore(b, current)
	case sil.DestroyAddr:
		if p.current.managed || !f.OSSA {
			p.destroy(b, current)
		}
	case sil.DeallocStack:
		p.forget(b, current)
	case sil.DebugValue:
		p.rewriteDebug(b, current)
	}
	f.Erase(inst)
	return after
}

func (p *SIL) isNewPhi(v ir.Value) bool { return v >= p.firstMade && p.f.Op(v) == ir.Phi }

func (p *SIL) adopt(phi ir.Value) {
	p.f.Origin(phi).Offset = p.f.Origin(p.current.alloc).Offset
	if p.current.managed {
		p.f.SetOwnership(phi, sil.Owned)
	}
}

// isLexical reports whether the slot's values must live as long as their variable.
func (p *SIL) isLexical() bool { return p.current.managed && p.f.Has(p.current.alloc, sil.Lexical) }

func (p *SIL) lexicalFlags() ir.Flags {
	return p.f.Flags(p.current.alloc) & (sil.Lexical | sil.VarDecl)
}

func (p *SIL) rewriteStore(b sil.Builder, old ir.Value) ir.Value {
	f, store := p.f, b.Before
	x := f.Operand(store, 0)
	p.noteMoved(x)
	p.c.Count("stores removed", 1)
	if !p.dom.Reachable(f.BlockOf(store)) { // the engine drops the value
		if p.current.managed {
			p.destroy(b, x)
		}
		return x
	}
	if p.isLexical() && !p.isEmpty(x) && (f.Op(x) != sil.MoveValue || !f.Has(x, sil.Lexical)) {
		x = b.Unary(sil.MoveValue, p.lexicalFlags(), p.current.typ, x)
	}
	if p.describe(b, x); f.Has(store, sil.Reassign) {
		p.destroy(b, old)
	} else {
		p.forget(b, old)
	}
	return x
}

// isEmpty reports whether x has nothing to keep alive, as an Optional's none has not.
func (p *SIL) isEmpty(x ir.Value) bool {
	return p.f.Op(x) == ir.Undef || p.f.Op(x) == sil.Enum && p.f.NumOperands(x) == 0
}

func (p *SIL) destroy(b sil.Builder, x ir.Value) {
	if !p.f.IsTrivial(p.current.typ) {
		b.Destroy(x)
	}
}

// forget ends a value that memory would have dropped without destroying it. In
// valid SIL that has nothing to release, or the program is about to stop.
func (p *SIL) forget(b sil.Builder, x ir.Value) {
	f := p.f
	if x == 0 || f.Ownership(x) == sil.None || !p.current.managed || f.Op(f.Terminator(f.BlockOf(b.Before))) == sil.Unreachable {
		return
	}
	p.forgotten = append(p.forgotten, b.Unary(sil.Dispose, 0, 0, x))
}

func (p *SIL) rewriteLoad(b sil.Builder, current ir.Value) {
	f, load := p.f, b.Before
	var x ir.Value
	if f.Op(load) == sil.LoadBorrow && isHandedOn(f, load) {
		x, _ = p.valueAt(b, f.Operand(load, 0), current)
		x = b.Unary(sil.BeginBorrow, 0, p.current.typ, x)
		p.reborrows = append(p.reborrows, x)
	} else {
		var borrow ir.Value
		x, borrow = p.valueAt(b, f.Operand(load, 0), current)
		if f.Op(load) == sil.LoadBorrow && borrow == 0 && f.Ownership(x) != sil.Guaranteed && f.Ownership(load) != sil.None {
			x = b.Unary(sil.BeginBorrow, 0, f.Type(load), x)
			borrow = x
		}
		x = finishLoad(b, x, borrow)
	}
	if f.Has(load, sil.Take) && f.Ownership(x) != sil.Owned && p.isForwarded(load) {
		x = b.Unary(sil.MoveValue, 0, f.Type(load), x)
	}
	if p.c.Count("loads removed", 1); p.c.Remarking {
		p.c.Done(load, "replaced the load "+f.Describe(load)+" with the value that was stored", x)
	}
	p.noteMoved(x)
	f.Substitute(load, x)
}

// isForwarded reports whether some value gets its kind from v. A switch_enum states
// the kind of its payloads, so v must then not be replaced by a value that has none.
func (p *SIL) isForwarded(v ir.Value) bool {
	for u, user := range p.f.Uses(v) {
		if p.f.Effect(user, p.f.OperandIndex(user, u)) == sil.Forwards {
			return true
		}
	}
	return false
}

// finishLoad returns the result of the load at b, given what is at its address. The
// borrows that x needs end at once, or where those of a load_borrow did.
func finishLoad(b sil.Builder, x ir.Value, borrows ...ir.Value) ir.Value {
	load := b.Before
	end := func(b sil.Builder) {
		for _, borrow := range slices.Backward(borrows) {
			if borrow != 0 {
				b.EndBorrow(borrow)
			}
		}
	}
	if b.Op(load) == sil.Load {
		if b.Has(load, sil.Copy) {
			x = b.Unary(sil.CopyValue, 0, b.Type(load), x)
		}
		end(b)
		return x
	}
	for _, user := range b.Uses(load) {
		if b.Op(user) == sil.EndBorrow {
			end(b.At(user))
			b.Erase(user)
		}
	}
	return x
}

// valueAt returns what is at an address in a slot that holds current, and the
// borrow that it had to open to get there, or zero.
func (p *SIL) valueAt(b sil.Builder, address, current ir.Value) (x, borrow ir.Value) {
	f, op := p.f, sil.StructExtract
	switch f.Op(address) {
	case sil.AllocStack:
		return current, 0
	case sil.StoreBorrow:
		return f.Operand(address, 0), 0
	case sil.TupleElementAddr:
		op = sil.TupleExtract
	}
	x, borrow = p.valueAt(b, f.Operand(address, 0), current)
	typ := f.Pointee(f.Type(address))
	if f.Op(address) == sil.AddrCast {
		if op = sil.BitwiseCast; f.IsTrivial(typ) {
			op = sil.TrivialBitCast
		}
		return b.Emit(op, 0, typ, "", "", " to $"+f.TypeText(typ), x), borrow
	}
	if borrow == 0 && p.current.managed {
		if borrowed := b.Borrow(x); borrowed != x {
			x, borrow = borrowed, borrowed
		}
	}
	return b.Emit(op, 0, typ, "", "", f.Suffix(address), x), borrow
}

// Simplify returns the one value that a new phi can be replaced with, or zero.
func (p *SIL) Simplify(phi ir.Value) ir.Value {
	f := p.f
	p.adopt(phi)
	x := f.UniqueIncoming(phi)
	if p.current.managed && !p.isNewPhi(x) && f.Ownership(x) != sil.Owned && p.isForwarded(phi) {
		return 0
	}
	return x
}

// End drops the phis that nothing needs, and erases what is left of the slot.
func (p *SIL) End(_ int, phis []ir.Value) {
	f, alloc := p.f, p.current.alloc
	phis = p.prune(phis)
	for _, v := range p.forgotten {
		if f.Op(v) != ir.Erased && f.Ownership(f.Operand(v, 0)) == sil.None {
			f.Erase(v)
		}
	}
	for _, phi := range phis {
		p.describePhi(phi)
	}
	for _, borrow := range p.reborrows {
		p.declareEnclosing(borrow)
	}
	if p.c.Count("phis inserted", len(phis)); p.c.Remarking {
		p.c.Done(alloc, "promoted "+f.Describe(alloc)+" to SSA values")
	}
	p.work = append(p.work[:0], alloc)
	for i := 0; i < len(p.work); i++ {
		for _, user := range f.Uses(p.work[i]) {
			p.work = append(p.work, user)
		}
		f.Erase(p.work[i])
	}
}

// prune erases the phis that are only forgotten or described, and returns the rest.
func (p *SIL) prune(phis []ir.Value) []ir.Value {
	f := p.f
	p.needed, p.work = ir.Zeroed(p.needed, f.NumValues()-int(p.firstMade)), p.work[:0]
	isDead := func(v ir.Value) bool { return p.isNewPhi(v) && !p.needed[v-p.firstMade] }
	need := func(v ir.Value) {
		if isDead(v) {
			p.needed[v-p.firstMade], p.work = true, append(p.work, v)
		}
	}
	for _, phi := range phis {
		for _, user := range f.Uses(phi) {
			// A reborrow may depend on the phi without using it.
			if op := f.Op(user); user < p.firstMade || op != ir.Phi && op != sil.Dispose && op != sil.DebugValue || len(p.reborrows) > 0 {
				need(phi)
			}
		}
	}
	for i := 0; i < len(p.work); i++ {
		for _, x := range f.Operands(p.work[i]) {
			need(x)
		}
	}
	for _, phi := range phis {
		for i := 0; isDead(phi) && i < f.NumIncoming(phi); i++ {
			if x, from := f.Incoming(phi, i); !isDead(x) {
				p.forget(f.At(f.Terminator(from)), x)
			}
		}
	}
	return slices.DeleteFunc(phis, func(phi ir.Value) bool {
		if !isDead(phi) {
			return false
		}
		for _, user := range f.Uses(phi) {
			if f.Op(user) != ir.Phi {
				f.Erase(user)
			}
		}
		f.Erase(phi)
		return true
	})
}

// declareEnclosing adds the slot's value to what each phi that takes over a borrow of
// it is borrowed from. SIL has said that since Swift 6.1.
func (p *SIL) declareEnclosing(borrow ir.Value) {
	f := p.f
	work := append(p.work[:0], borrow, f.Operand(borrow, 0))
	for len(work) > 0 {
		scope, base := work[len(work)-2], work[len(work)-1]
		work = work[:len(work)-2]
		for u, phi := range f.Uses(scope) {
			if f.Op(phi) != ir.Phi || f.Ownership(base) == sil.None {
				continue
			}
			enclosing := f.Heir(base, f.UseBlock(u, phi), f.BlockOf(phi))
			if enclosing == 0 {
				enclosing = base
			}
			if borrowed := f.Enclose(phi, enclosing); borrowed != 0 {
				work = append(work, borrowed, enclosing)
			}
		}
	}
	p.work = work
}
