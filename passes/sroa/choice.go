package sroa

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/slots"
)

// unfoldChoices turns loads through the selects and phis that take the slot's
// address into selects and phis of loads, if that removes them all. It reports
// whether there were any; the slot is then visited again, if it has changed.
func (p *Pass) unfoldChoices() (found bool) {
	f := p.f
	for _, u := range p.uses.List {
		if u.Kind == slots.Escape {
			if found = true; p.onlyChoice(u.Inst) == 0 && !p.findLoads(u.Inst) {
				return true
			}
		}
	}
	for _, u := range p.uses.List {
		if choice := u.Inst; u.Kind == slots.Escape && f.Op(choice) != ir.Erased {
			p.enqueue(f.Operands(choice)...)
			if only := p.onlyChoice(choice); only != 0 {
				f.Replace(choice, only)
			} else if p.findLoads(choice) {
				p.unfold(choice)
			}
		}
	}
	return found
}

// onlyChoice returns the one address that a select or a phi can give, or zero.
func (p *Pass) onlyChoice(choice ir.Value) ir.Value {
	f := p.f
	p.budget -= f.NumOperands(choice)
	switch {
	case p.budget < 0 || !p.c.Dom().Reachable(f.BlockOf(choice)):
	case f.Op(choice) == ir.Phi:
		return f.UniqueIncoming(choice)
	case f.IsZero(f.Operand(choice, 0)):
		return f.Operand(choice, 2)
	case f.Op(f.Operand(choice, 0)) == llvm.ConstInt || f.Operand(choice, 1) == f.Operand(choice, 2):
		return f.Operand(choice, 1)
	}
	return 0
}

// findLoads lists a choice and all that uses it, and reports whether those are only
// constant offsets and loads that can be done before choosing.
func (p *Pass) findLoads(choice ir.Value) bool {
	f := p.f
	p.loads = append(p.loads[:0], choice)
	for i := 0; i < len(p.loads); i++ {
		if f.Op(p.loads[i]) == llvm.Load {
			continue
		}
		for _, user := range f.Uses(p.loads[i]) {
			if p.budget -= f.NumOperands(choice); f.IsDebug(user) {
				continue
			}
			if p.budget < 0 || f.Op(user) != llvm.GetElementPtr && (f.Op(user) != llvm.Load || !p.canLoadEarly(user, choice)) {
				return false
			}
			p.loads = append(p.loads, user)
		}
	}
	return true
}

func (p *Pass) canLoadEarly(load, choice ir.Value) bool {
	f := p.f
	base, offset := f.StripConstantOffsets(f.Address(load))
	if base != choice || !f.IsSimple(load) {
		return false
	}
	if f.Op(choice) == llvm.Select {
		return f.CanLoadAt(load, f.Operand(choice, 1), offset) && f.CanLoadAt(load, f.Operand(choice, 2), offset)
	}
	const longestWay = 32
	for v, steps := load, 0; f.Op(v) != ir.Phi; v = f.Prev(v) {
		if !f.IsDebug(v) {
			steps++
		}
		if v == 0 || steps > longestWay || f.Effects(v)&llvm.WritesMemory != 0 || !f.AlwaysContinues(v) {
			return false
		}
	}
	for i := range f.NumIncoming(choice) {
		pointer, pred := f.Incoming(choice, i)
		branch := f.Terminator(pred)
		if op := f.Op(branch); op != llvm.Br && op != llvm.Switch || f.NumOperands(branch) > 1 && !f.CanLoadAt(load, pointer, offset) {
			return false
		}
	}
	return f.BlockOf(load) == f.BlockOf(choice)
}

// unfold rewrites what findLoads has listed.
func (p *Pass) unfold(choice ir.Value) {
	f := p.f
	for _, load := range p.loads {
		if f.Op(load) != llvm.Load {
			continue
		}
		_, offset := f.StripConstantOffsets(f.Address(load))
		loadBefore := func(at, pointer ir.Value) ir.Value {
			b := llvm.Builder{F: f, Before: at, Like: load}
			// The chosen pointer may lie outside the object that the load reaches.
			address := b.Offset(pointer, offset)
			if address != pointer && !f.IsConstant(address) {
				f.SetFlags(address, 0)
			}
			return b.Load(f.Type(load), address, f.Alignment(load))
		}
		var value ir.Value
		if f.Op(choice) == llvm.Select {
			value = f.BuilderAt(load).Emit(llvm.Select, f.Type(load), f.Operand(choice, 0),
				loadBefore(load, f.Operand(choice, 1)), loadBefore(load, f.Operand(choice, 2)))
		} else {
			value = f.New(ir.Phi, f.Type(load))
			f.Locate(value, load)
			f.InsertBefore(value, choice)
			for i := range f.NumIncoming(choice) {
				pointer, pred := f.Incoming(choice, i)
				incoming := f.IncomingFrom(value, pred)
				if incoming == 0 {
					incoming = loadBefore(f.Terminator(pred), pointer)
				}
				f.AddIncoming(value, incoming, pred)
			}
		}
		f.NameAfter(value, load, ".chosen")
		if p.c.Count("loads unfolded", 1); p.c.Remarking {
			p.c.Done(load, "moved "+p.c.Load(load)+" before the choice of its address", choice)
		}
		f.Replace(load, value)
	}
	for _, v := range p.loads {
		if f.Op(v) != ir.Erased {
			f.Discard(v)
		}
	}
}
