package simplifycfg

import (
	"math"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// maxNewPhiEntries is how much the phis of one block may grow so that another can go.
const maxNewPhiEntries = 1000

// bypass sends each edge into b straight to where b would send it, if b does
// nothing else: it is empty, or it branches on what the edge decides.
func (p *Pass) bypass(b ir.Block) {
	f, term := p.f, p.f.Terminator(b)
	op := f.Op(term)
	if op != llvm.Br && op != llvm.Switch && op != llvm.Unreachable || p.marks[b].header || f.IsAddressTaken(b) {
		return
	}
	test := p.before(term)
	if test != 0 && (f.Op(test) != llvm.ICmp || op != llvm.Br || test != f.Operand(term, 0) || p.before(test) != 0 || !p.onlyFeeds(test, term)) {
		return
	}
	phis := 0
	for phi := range f.Phis(b) {
		if phis++; !p.isLocal(phi) {
			return
		}
	}
	p.collectEdges(b, math.MaxInt)
	var to, loaded ir.Block
	switch f.NumOperands(term) {
	case 0:
		if to = p.deadEnd; to == 0 || !f.IsPlaced(to) || f.Op(f.First(to)) != llvm.Unreachable {
			p.deadEnd = b
			return
		}
	case 1:
		if to = p.target(term, 0); len(p.edges) > 1 && p.marks[to].header {
			return // a loop keeps its one way in, and its one way around
		}
	}
	p.indexCases(term)
	moved := false
	for _, edge := range p.edges {
		branch := f.User(edge)
		pred := f.BlockOf(branch)
		if f.NumOperands(term) > 1 {
			condition := p.valueOn(edge, p.translate(f.Operand(term, 0), b, pred))
			if test != 0 && condition == test {
				condition = f.Fold(f.OperationOf(test), p.translate(f.Operand(test, 0), b, pred), p.translate(f.Operand(test, 1), b, pred))
			}
			to = f.Target(p.choose(term, condition))
		}
		if to == 0 || to == b || pred == b || f.Op(branch) == llvm.IndirectBr || f.Op(branch) == llvm.CallBr || !p.canTakeOver(pred, b) {
			continue
		}
		if to != loaded {
			p.values, loaded = p.values[:0], to
			for phi := range f.Phis(to) {
				p.values = append(p.values, phi, f.IncomingFrom(phi, b))
			}
		}
		if (len(p.edges)-1)*(len(p.values)/2-phis) <= maxNewPhiEntries && p.redirect(edge, pred, b, to) {
			if moved = true; f.NumOperands(term) > 1 {
				p.did(branch, "edges threaded", "the branch now goes straight to ", to, "")
			}
		}
	}
	if !moved {
		return
	}
	if p.collectEdges(b, 0) {
		p.did(f.Label(b), "empty blocks removed", "removed ", b, ", which only passed control on")
		p.eraseBlock(b)
	}
	for v := range f.Instructions(b) {
		for u, user := range f.Uses(v) {
			if f.IsDebug(user) && f.BlockOf(user) != b {
				f.SetUse(u, f.Poison(f.Type(v)))
			}
		}
	}
}

// isLocal reports whether v is needed only in its block and on the edges out of it.
func (p *Pass) isLocal(v ir.Value) bool {
	for u, user := range p.f.Uses(v) {
		if p.f.UseBlock(u, user) != p.f.BlockOf(v) && !p.f.IsDebug(user) {
			return false
		}
	}
	return true
}

// translate returns what x is in b when control came from pred.
func (p *Pass) translate(x ir.Value, b, pred ir.Block) ir.Value {
	if p.f.Op(x) == ir.Phi && p.f.BlockOf(x) == b {
		return p.f.IncomingFrom(x, pred)
	}
	return x
}

// redirect moves an edge from pred past b. P.values pairs each phi of to with what it takes from b.
func (p *Pass) redirect(edge ir.Use, pred, b, to ir.Block) bool {
	f := p.f
	for i := 0; i < len(p.values); i += 2 {
		if x := f.IncomingFrom(p.values[i], pred); x != 0 && x != p.translate(p.values[i+1], b, pred) {
			p.missed(f.Label(b), "", b, " stays: a phi after it needs two values from the block before it", p.values[i])
			return false
		}
	}
	for i := 0; i < len(p.values); i += 2 {
		f.AddIncoming(p.values[i], p.translate(p.values[i+1], b, pred), pred)
	}
	f.RemovePhiEdge(pred, b)
	f.SetUse(edge, f.Label(to))
	if p.closesLoop(b, to) {
		p.takeOver(pred, b)
	}
	if p.marks[to].told != b && !p.isDeadEnd(to) {
		p.marks[to].told = b
		f.ForgetVariables(b, f.InsertionPoint(to))
	}
	return true
}
