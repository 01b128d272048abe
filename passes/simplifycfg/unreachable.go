package simplifycfg

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// cutAfterStop ends b with an unreachable where control cannot go on.
func (p *Pass) cutAfterStop(b ir.Block) {
	f := p.f
	for v := f.First(b); f.Next(v) != 0; v = f.Next(v) {
		first := f.Next(v)
		switch op := f.Op(v); {
		case op == llvm.Store && !f.Has(v, llvm.Volatile) && p.isInvalid(f.Address(v)),
			op == llvm.Call && (p.isInvalid(f.Operand(v, 0)) || f.IntrinsicOf(v) == llvm.Assume && f.IsZero(f.Operand(v, 1))):
			first = v
		case op != llvm.Call || f.Op(first) == llvm.Unreachable ||
			f.CallAttrs(v).Set&llvm.NoReturn == 0 || llvm.TailKind(f.Mode(v)) == llvm.MustTailCall || f.IntrinsicOf(v) == llvm.Deoptimize:
			continue
		}
		p.did(v, "blocks cut short", "nothing in ", b, " can run after this")
		for succ := range f.Successors(b) {
			f.RemovePhiEdge(b, succ)
		}
		end := f.BuilderAt(first).Emit(llvm.Unreachable, llvm.Void)
		for f.Next(end) != 0 {
			p.discard(f.Next(end))
		}
		break
	}
	p.trimDeadEnd(b)
}

// isInvalid reports whether it is undefined to store to, or to call, an address.
func (p *Pass) isInvalid(address ir.Value) bool {
	return p.f.IsUndefined(address) || p.f.Op(address) == llvm.ConstNull && !p.f.NullIsValid(p.f.Type(address))
}

// trimDeadEnd erases what is sure to run into an unreachable.
func (p *Pass) trimDeadEnd(b ir.Block) {
	f, term := p.f, p.f.Terminator(b)
	if f.Op(term) != llvm.Unreachable {
		return
	}
	last := p.before(term)
	for ; last != 0 && f.AlwaysContinues(last) && !llvm.IsPad(f.Op(last)); last = p.before(term) {
		p.did(last, "instructions before unreachable removed", "removed an instruction that leads only to the unreachable in ", b, "")
		for f.Next(last) != term {
			f.Erase(f.Next(last))
		}
		p.discard(last)
	}
	for last == 0 && f.Prev(term) != 0 {
		p.discard(f.Prev(term))
	}
}

// isDeadEnd reports whether entering b is undefined.
func (p *Pass) isDeadEnd(b ir.Block) bool { return p.f.Op(p.f.First(b)) == llvm.Unreachable }

// foldDeadEnds drops an edge of b's branch that leads to a dead end.
func (p *Pass) foldDeadEnds(b ir.Block) bool {
	f, term := p.f, p.f.Terminator(b)
	if p.trimDeadEnd(b); f.Op(term) != llvm.Br {
		return false
	}
	count := f.NumOperands(term)
	for i := count / 2; i < count; i++ {
		if to := p.target(term, i); p.isDeadEnd(to) {
			p.did(term, "edges to unreachable removed", "removed the edge to ", to, ", which is undefined to enter")
			if count == 1 {
				p.rebranch(b)
				p.trimDeadEnd(b)
			} else {
				p.rebranch(b, f.Operand(term, 3-i))
			}
			return true
		}
	}
	return false
}
