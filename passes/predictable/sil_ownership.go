package predictable

import (
	"cmp"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
	"github.com/optlet/optlet/passes/slots"
)

// mustCopy is the Aux of a copy that may not take over its operand: the memory
// kept its value for good, so the program never saw that destroyed.
const mustCopy = 1

// balanceAll sees to it that each owned value that was made is consumed once on every path.
func (p *SIL) balanceAll(phis []ir.Value) {
	f := p.f
	for _, phi := range phis {
		if !p.isOwned(f.Type(phi)) {
			continue
		}
		f.SetOwnership(phi, sil.Owned)
		p.held = append(p.held, phi)
		for i := range f.NumIncoming(phi) {
			if x, pred := f.Incoming(phi, i); f.Op(x) != ir.Undef {
				f.SetOperand(phi, 2*i, f.At(f.Terminator(pred)).Unary(sil.CopyValue, 0, f.Type(phi), x))
			}
		}
	}
	p.lastUse = ir.Extended(p.lastUse, f.NumBlocks())
	for _, value := range p.held {
		p.balance(value)
	}
}

// balance ends the life of a value that is only copied and borrowed. Where the last
// use is a copy, the value takes its place; elsewhere it is destroyed.
func (p *SIL) balance(value ir.Value) {
	f, live, home := p.f, &p.live, p.f.BlockOf(value)
	live.reset(p.dom, p.currentChains(), home)
	p.lastUse[home] = value
	for _, user := range f.Uses(value) {
		if p.noteUse(user, home); f.Op(user) == sil.BeginBorrow {
			for _, end := range f.Uses(user) {
				p.noteUse(end, home)
			}
		}
	}
	live.seal()
	p.blocks = append(append(p.blocks[:0], home), live.LiveIn...)
	for _, b := range p.blocks {
		last := p.lastUse[b]
		switch p.lastUse[b] = 0; {
		case !p.dom.Reachable(b):
		case slices.ContainsFunc(p.dom.Succs(b), live.enters) || sil.IsTerminator(f.Op(last)):
			for _, succ := range p.dom.Succs(b) {
				if !live.enters(succ) && !p.leaks(succ) {
					f.AtStart(succ).Destroy(value)
				}
			}
		case f.Op(last) == sil.CopyValue && f.Operand(last, 0) == value && f.Aux(last) != mustCopy:
			f.Replace(last, value)
		case !p.leaks(b):
			at := f.At(last)
			if at.Before = f.Next(last); f.Op(last) == ir.Phi {
				at = f.AtStart(b)
			}
			at.Destroy(value)
		}
	}
}

func (p *SIL) noteUse(user ir.Value, home ir.Block) {
	b := p.f.BlockOf(user)
	if last := p.lastUse[b]; last == 0 || p.f.ComesBefore(last, user) {
		p.lastUse[b] = user
	}
	if b != home {
		p.live.Use(b)
	}
}

// leaks reports whether a value that stands for the memory, and that nothing consumes
// from b on, was never destroyed.
func (p *SIL) leaks(b ir.Block) bool { return p.dead && p.isDeadEnd(b) }

// isDeadEnd reports whether the function cannot be left from b.
func (p *SIL) isDeadEnd(b ir.Block) bool { return p.findDeadEnds()[b] }

func (p *SIL) findDeadEnds() []bool {
	if len(p.deadEnds.Is) == 0 {
		p.deadEnds.Compute(p.f.Core(), &p.dom.CFG, sil.Leaves)
	}
	return p.deadEnds.Is
}

func (p *SIL) currentChains() *chains {
	c := &p.chains[0]
	if p.dead {
		c = &p.chains[1]
	}
	if c.ignored == nil {
		c.find(p.dom, p.findDeadEnds(), p.dead)
	}
	return c
}

// removeWrite accounts for the value that a store or a copy_addr put into memory that is going.
func (p *SIL) removeWrite(u *slots.Use, lexical bool) {
	f, b, value := p.f, p.f.At(u.Inst), p.f.Operand(u.Inst, 0)
	if p.revisit(value); f.IsTrivial(u.Type) {
		return
	}
	var wanted []extract
	for i := p.extractsOf(u.Inst); i != 0; i = p.extracts[i-1].previous {
		if !f.IsTrivial(p.extracts[i-1].Type) {
			wanted = append(wanted, p.extracts[i-1])
		}
	}
	copies := u.Kind == slots.CopyIn && !f.Has(u.Inst, sil.Take)
	switch {
	case !f.OSSA && copies:
		if i := slices.IndexFunc(wanted, func(x extract) bool { return x.Part == u.Part }); i >= 0 {
			b.Copy(wanted[i].value)
		} else {
			b.Copy(b.Load(p.source(u), 0))
		}
	case !f.OSSA:
	case copies && !lexical:
		if len(wanted) == 0 && p.leaks(f.BlockOf(u.Inst)) {
			b.Load(p.source(u), sil.Copy)
		}
	default:
		if u.Kind == slots.CopyIn {
			value = b.Load(p.source(u), cmp.Or(f.Flags(u.Inst)&sil.Take, sil.Copy))
		}
		if lexical {
			value = b.Unary(sil.MoveValue, sil.Lexical, u.Type, value)
		}
		p.release(b, value, u.Part, wanted)
	}
}

// release moves the parts of a value into the place of their copies, and destroys the rest.
func (p *SIL) release(b sil.Builder, value ir.Value, part slots.Part, wanted []extract) {
	f := p.f
	if i := slices.IndexFunc(wanted, func(x extract) bool { return x.Part == part }); i >= 0 {
		if f.Ownership(value) != sil.Owned { // what uses the copy may say that it is owned
			value = b.Unary(sil.MoveValue, 0, part.Type, value)
		}
		f.ReplaceAllUses(wanted[i].value, value)
		for v := wanted[i].first; v < wanted[i].end; v++ {
			f.Erase(v)
		}
		return
	}
	if len(wanted) == 0 {
		if f.Ownership(value) != sil.None && !p.leaks(f.BlockOf(b.Before)) {
			b.Destroy(value)
		}
		return
	}
	shape := p.layout.Of(part.Type)
	inside := make([][]extract, len(shape.Fields))
	for _, x := range wanted {
		_, i := p.fieldHolding(part, x.Part)
		inside[i] = append(inside[i], x)
	}
	f.SetType(value, part.Type) // it may be spelled otherwise
	for i, field := range b.Destructure(value) {
		p.release(b, field, shape.Field(part, i), inside[i])
	}
}
