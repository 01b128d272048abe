package newgvn

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/simplify"
)

const (
	mostPredecessors = 16
	mostOperands     = 6
	// mostUsers is how many users of a value are searched for an operation on it.
	mostUsers = 24
)

// edge leads into a block that has several predecessors.
type edge struct{ from, to ir.Block }

// translation says what to do about an operation that a predecessor lacks.
type translation uint8

const (
	lookUp  translation = iota // give up
	propose                    // make a candidate
	commit                     // insert it, and let what is reused stand for the original
)

// insertion is an instruction for a critical edge, which is split once the analyses are released.
type insertion struct {
	edge
	value ir.Value
}

// translateAll turns into phis the values that are known on the ways into a
// join, and forwards between types. It reports whether it changed anything.
func (p *Pass) translateAll() bool {
	f, version := p.f, p.f.Version()
	if f.Header.Attrs.Has(llvm.PresplitCoroutine) {
		return false
	}
	p.dom, p.alias = p.c.Dom(), p.c.Alias(f)
	p.countAccesses()
	for _, b := range p.dom.Preorder {
		for v := range f.Instructions(b) {
			switch op := f.Op(v); {
			case op == llvm.Load:
				p.forward(v)
			case llvm.IsPure(op):
				p.makePhiOfOperations(v)
			}
		}
	}
	p.eraseCandidates()
	for _, pending := range p.search.insertions {
		f.InsertBefore(pending.value, f.Terminator(p.split(pending.edge)))
	}
	p.search.insertions = p.search.insertions[:0]
	return f.Version() != version
}

// split returns the block on a critical edge, which it makes if there is none yet.
func (p *Pass) split(e edge) ir.Block {
	f, branch := p.f, p.f.Terminator(e.from)
	side := slices.Index(p.dom.Succs(e.from), e.to) + 1
	if b := f.Target(f.Operand(branch, side)); b != e.to {
		return b
	}
	b := f.NewBlock(llvm.LabelType)
	f.PlaceBlock(b, e.from)
	f.NameAfter(f.Label(b), f.Label(e.to), ".edge")
	jump := f.New(llvm.Br, llvm.Void, f.Label(e.to))
	f.Locate(jump, branch)
	f.Append(b, jump)
	f.SetOperand(branch, side, f.Label(b))
	f.MovePhiEdge(e.from, b, e.to)
	p.c.Count("edges split", 1)
	return b
}

// canInsert reports whether an instruction can be made to run on just one edge, which closes no loop.
func (p *Pass) canInsert(e edge) bool {
	succs := p.dom.Succs(e.from)
	return p.f.Op(p.f.Terminator(e.from)) == llvm.Br && p.dom.Index(e.from) < p.dom.Index(e.to) &&
		(len(succs) == 1 || succs[0] != succs[1])
}

// insert puts a copy of v with other operands on an edge.
func (p *Pass) insert(v ir.Value, e edge, operands ...ir.Value) ir.Value {
	f := p.f
	clone := f.Clone(v, operands...)
	f.NameAfter(clone, v, ".pre")
	if len(p.dom.Succs(e.from)) > 1 {
		p.search.insertions = append(p.search.insertions, insertion{e, clone})
		return clone
	}
	f.InsertBefore(clone, f.Terminator(e.from))
	return clone
}

// translate returns the value at the start of an edge that v would have after it, or zero.
func (p *Pass) translate(v ir.Value, e edge, depth int, mode translation) ir.Value {
	f, home := p.f, p.f.BlockOf(v)
	switch op := f.Op(v); {
	case f.IsConstant(v) || op == ir.Argument || home != 0 && !p.dom.Dominates(e.to, home):
		return v
	case op == ir.Phi && home == e.to:
		return f.IncomingFrom(v, e.from)
	case depth == 0 || !llvm.IsPure(op) || op == llvm.Freeze || f.NumOperands(v) > mostOperands:
		return 0
	}
	var buffer [mostOperands]ir.Value
	o, operands := f.OperationOf(v), buffer[:f.NumOperands(v)]
	for i := range operands {
		if operands[i] = p.translate(f.Operand(v, i), e, depth-1, mode); operands[i] == 0 {
			return 0
		}
	}
	if mode == propose && o.Op == llvm.GetElementPtr && slices.Equal(operands, f.Operands(v)) {
		return v // the alias analysis does not ask where it stands
	}
	p.operands = append(p.operands[:0], operands...)
	if same := simplify.Operation(f, o, p.operands); same != 0 {
		return same
	}
	switch twin := p.findTwin(o, p.operands, f.Terminator(e.from)); {
	case twin != 0 && mode == commit:
		f.Merge(twin, v)
		return twin
	case twin != 0 || mode == lookUp:
		return twin
	case mode == propose && home == 0 && slices.Equal(f.Operands(v), operands):
		return v
	case mode == propose:
		return p.candidate(o, p.operands)
	}
	return p.insert(v, e, p.operands...)
}

// findTwin returns an instruction that has applied an operation by the time another runs, or zero.
// It never promises the alias analysis more than the operation does, and Merge leaves it a twin.
func (p *Pass) findTwin(o llvm.Operation, operands []ir.Value, at ir.Value) ir.Value {
	f, anchor, budget := p.f, operands[0], mostUsers
	for _, x := range operands {
		if !f.IsConstant(x) {
			anchor = x
		}
	}
	for _, user := range f.Uses(anchor) {
		if budget--; budget < 0 {
			break
		}
		if f.Op(user) != o.Op {
			continue
		}
		theirs, last := f.Operands(user), len(operands)-1
		if len(theirs) == len(operands) && (theirs[last] == operands[last] && slices.Equal(theirs, operands) ||
			llvm.IsCommutative(o.Op) && theirs[0] == operands[1] && theirs[1] == operands[0]) &&
			f.Mode(user) == o.Mode && f.Type(user) == o.Type && f.Aux(user) == o.Aux && f.BlockOf(user) != 0 &&
			(o.Op != llvm.GetElementPtr || f.Flags(user)&^o.Flags&llvm.NUSW == 0) && p.dom.Available(f, user, at) {
			return user
		}
	}
	return 0
}

// makePhiOfOperations replaces an operation with a phi if each predecessor of a
// join has its value. One may lack it if the operation is slow, and another has computed it.
func (p *Pass) makePhiOfOperations(v ir.Value) {
	f, join := p.f, p.f.BlockOf(v)
	for _, x := range f.Operands(v) {
		if f.Op(x) == ir.Phi && (len(p.dom.Preds(join)) < 2 || p.dom.Dominates(join, f.BlockOf(x))) {
			join = f.BlockOf(x)
		}
	}
	preds := p.dom.Preds(join)
	if len(preds) < 2 || len(preds) > mostPredecessors || f.Header.Attrs.Has(llvm.StrictFP) || !f.HasUses(v) {
		return
	}
	op, lacking, reused := f.Op(v), ir.Block(0), ir.Value(0)
	slow := op >= llvm.Mul && op <= llvm.SRem || op >= llvm.FAdd && op <= llvm.FRem
	for _, pred := range preds {
		e := edge{pred, join}
		switch x := p.translate(v, e, 1, lookUp); {
		case x != 0:
			if f.Op(x) == op && !f.IsConstant(x) {
				reused = x
			}
		case lacking != 0 || !slow || join != f.BlockOf(v) || !f.CanSpeculate(v) || len(p.dom.Succs(pred)) > 1 || !p.canInsert(e):
			return
		default:
			lacking = pred
		}
	}
	if lacking != 0 && (reused == 0 || !p.runsWithBlock(v)) {
		return
	}
	var incoming [mostPredecessors]ir.Value
	for i, pred := range preds {
		if pred != lacking {
			incoming[i] = p.translate(v, edge{pred, join}, 1, commit)
		}
	}
	phi := f.New(ir.Phi, f.Type(v))
	f.Locate(phi, v)
	f.NameAfter(phi, v, ".phi")
	for i, pred := range preds {
		if incoming[i] == 0 {
			incoming[i] = p.translate(v, edge{pred, join}, 1, commit)
		}
		f.AddIncoming(phi, incoming[i], pred)
	}
	f.InsertBefore(phi, f.First(join))
	if p.c.Count("operations made phis", 1); p.c.Remarking {
		message := f.Describe(v) + " is now a phi: its value is known on each way into " + f.Describe(f.Label(join))
		if lacking != 0 {
			message += ", once it is computed in " + f.Describe(f.Label(lacking))
		}
		p.c.Done(v, message, reused)
	}
	f.Replace(v, phi)
}

// runsWithBlock reports whether v is sure to run once its block is entered.
func (p *Pass) runsWithBlock(v ir.Value) bool {
	for range longestSearch {
		if v = p.f.Prev(v); v == 0 || !p.f.AlwaysContinues(v) {
			break
		}
	}
	return v == 0
}
