package newgvn

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
)

// assumptions shows the walker the classes of states, and the edges that are taken.
type assumptions struct{ p *Pass }

func (a assumptions) State(access ir.Value) ir.Value { return a.p.classOf(access) }

func (a assumptions) Taken(from, to ir.Block) bool { return a.p.isTaken(from, to) }

func (a assumptions) Opaque(phi ir.Value) bool { return a.p.values[phi].changes == mostChanges }

// unsettle says that walks through an access may now end elsewhere. That spreads
// to all accesses after it as they are visited.
func (p *Pass) unsettle(access ir.Value) {
	if access != 0 && p.values[access].class != 0 {
		p.clock++
		p.values[access].clock = p.clock
		p.memory.Forget()
		p.touchAccess(access)
	}
}

func (p *Pass) touchAccess(access ir.Value) {
	if p.f.Op(access) != ir.MemoryPhi {
		access = p.memory.Instruction(access)
	}
	p.touch(access)
}

// setState gives an access its class, and passes on what has unsettled it.
func (p *Pass) setState(access, class ir.Value, changed bool) {
	state := &p.values[access]
	if state.class != 0 && (changed || state.class != class) {
		p.clock++
		state.clock = p.clock
		p.memory.Forget()
	}
	if state.class = class; state.spread == state.clock {
		return
	}
	state.spread = state.clock
	for _, user := range p.f.Uses(access) {
		// No walk passes a pinned phi, so nothing behind it needs to know.
		if next := &p.values[user]; next.class != 0 && next.clock < state.clock && next.changes != mostChanges {
			next.clock = state.clock
			p.touchAccess(user)
		}
	}
}

func (p *Pass) visitMemoryPhi(phi ir.Value) {
	f, b, state := p.f, p.memory.BlockOf(phi), &p.values[phi]
	if state.changes >= mostChanges-1 {
		pinned := state.changes == mostChanges
		state.changes = mostChanges
		p.setState(phi, phi, !pinned)
		return
	}
	state.changes++
	var common ir.Value
	for i := range f.NumIncoming(phi) {
		x, from := f.Incoming(phi, i)
		if class := p.classOf(x); p.isTaken(from, b) && x != phi && class != phi && class != common {
			if common != 0 {
				common = phi
				break
			}
			common = class
		}
	}
	if common == 0 {
		common = phi
	}
	p.setState(phi, common, false)
}

func (p *Pass) visitAccess(v, access ir.Value) {
	f, class, changed := p.f, access, false
	if f.Op(v) == llvm.Store {
		content := p.refine(p.classOf(f.Operand(v, 0)), p.values[v].guard)
		changed, p.values[v].content = content != p.values[v].content, content
		redundant := p.isRedundant(v, content)
		if p.values[v].redundant = redundant; redundant {
			class = p.classOf(p.memory.Defining(access))
		}
		p.at(content).stored = true
	} else if f.IntrinsicOf(v).IsTransfer() {
		p.noteWrite(p.alias.ArgumentLocation(v, 0))
	}
	p.setState(access, class, changed)
}

// noteWrite reports whether a write that was visited before may have left the content of a location known.
func (p *Pass) noteWrite(at analysis.Location) bool {
	object, bits := p.alias.Footprint(at)
	state := p.at(object)
	known := state.written&bits != 0 || llvm.IsCall(p.f.Op(object))
	state.written |= bits
	return known
}

// isRedundant reports whether a store writes what its location holds.
func (p *Pass) isRedundant(store, content ir.Value) bool {
	f, m, x := p.f, p.memory, p.f.Operand(store, 0)
	at := p.alias.LocationOf(store)
	written := (p.noteWrite(at) || f.IsUndefined(content)) &&
		(f.IsConstant(content) || p.at(content).stored || f.Type(x) == llvm.I8) // as memset does
	if !f.IsSimple(store) || !written && f.Op(x) != llvm.Load {
		return false
	}
	reloaded := false
	if p.alias.StoresLoad(store) {
		p.follow(f.Address(x))
		reloaded = p.alias.SameAddress(p.classOf(f.Address(x)), at.Pointer)
	}
	if !reloaded && !written {
		return false
	}
	clobber := m.LastWrite(store, at)
	if reloaded && clobber == m.LastWrite(x, at) {
		p.values[store].source = x
		return true
	}
	writer := m.Instruction(clobber)
	p.values[store].source = writer
	return writer != 0 && p.heldAfter(writer, at, f.Type(x)) == content && p.alias.StandsFor(writer, store)
}

func (p *Pass) evaluateLoad(v ir.Value) ir.Value {
	f, t := p.f, p.f.Type(v)
	if !f.IsSimple(v) {
		return v
	}
	at := p.alias.LocationOf(v)
	base, offset := p.alias.Split(at.Pointer)
	p.values[v].source = 0
	if constant := f.LoadConstant(base, offset, t); constant != 0 {
		return constant
	}
	clobber := p.memory.Clobber(p.memory.Defining(p.memory.Access(v)), at)
	if writer := p.memory.Instruction(clobber); writer != 0 {
		if held := p.heldAfter(writer, at, t); held != 0 {
			p.values[v].source = writer
			return held
		}
	} else if object := p.alias.Object(at.Pointer); clobber == p.memory.LiveOnEntry && f.Op(object) == llvm.Alloca {
		p.values[v].source = object
		return f.Undef(t)
	}
	p.operands = append(p.operands[:0], base, clobber)
	return p.name(v, llvm.Operation{Op: llvm.Load, Type: t, Bits: uint64(offset)}, p.operands)
}

// heldAfter returns the class that a load finds after a write, if that takes no instruction.
func (p *Pass) heldAfter(writer ir.Value, at analysis.Location, t ir.Type) ir.Value {
	s := p.supplyOf(writer, at, t)
	if s.value == 0 {
		return 0
	}
	if s.value = p.classOf(s.value); p.f.Op(writer) == llvm.Store {
		s.value = p.values[writer].content
	}
	return s.build(llvm.Builder{F: p.f}, t)
}

// supply is how a load's value can be had from an earlier instruction.
type supply struct {
	value, from ir.Value
	offset      int64 // of the load in value
	splat       bool  // value is a byte that fills memory
}

func (s supply) build(b llvm.Builder, t ir.Type) ir.Value {
	if s.splat {
		return b.Splat(s.value, t)
	}
	return b.Extract(s.value, s.offset, t)
}

// supplyOf returns what an instruction that accesses memory leaves at a location; it has no value if that is not known.
func (p *Pass) supplyOf(v ir.Value, at analysis.Location, t ir.Type) supply {
	f, a, s := p.f, p.alias, supply{from: v}
	switch op, id := f.Op(v), f.IntrinsicOf(v); {
	case op == llvm.Store || op == llvm.Load:
		var known bool
		if s.offset, known = a.Distance(a.LocationOf(v).Pointer, at.Pointer); known && f.IsUnordered(v) &&
			f.Module.CanExtract(f.AccessType(v), s.offset, t) {
			if s.value = v; op == llvm.Store {
				s.value = f.Operand(v, 0)
			}
		}
	case id.IsTransfer():
		written := a.ArgumentLocation(v, 0)
		offset, known := a.Distance(written.Pointer, at.Pointer)
		if !known || f.IsVolatileTransfer(v) || at.Size <= 0 || offset < 0 || offset > written.Size-at.Size {
			break
		}
		if id != llvm.MemSet {
			base, start := a.Split(a.ArgumentLocation(v, 1).Pointer)
			s.value = f.LoadConstant(base, start+offset, t)
		} else if fill := f.Args(v)[1]; f.CanSplat(fill, t) {
			s.value, s.splat = fill, true
		}
	case id == llvm.LifetimeStart:
		if slot := f.LifetimeAddress(v); slot == a.Object(at.Pointer) && analysis.MarkerCovers(f, v, slot) {
			s.value = f.Undef(t)
		}
	case llvm.IsCall(op) && v == a.Object(at.Pointer) && f.CanSplat(f.Zero(llvm.I8), t):
		s.value = f.InitialContent(v, t)
	}
	return s
}
