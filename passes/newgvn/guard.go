package newgvn

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

const (
	deepestCondition = 4
	// nearestGuards is how many guards above an instruction are consulted.
	nearestGuards = 32
	everyGuard    = ^uint32(0)
)

// guard is a comparison that holds wherever a branch, a switch or an assume has been passed.
type guard struct {
	left, right ir.Value
	// above is the guard that held before, and equality the nearest of the two, or above them, that says Equal.
	above, equality uint32
	holds           llvm.Predicate
}

// guardEdges notes what is known on each edge out of b, and in the blocks that only it leads to.
func (p *Pass) guardEdges(b ir.Block, above uint32) {
	f, term := p.f, p.f.Terminator(b)
	switch {
	case f.Op(term) == llvm.Switch:
		for i := 2; i < f.NumOperands(term); i += 2 {
			if to := f.Target(f.Operand(term, i+1)); p.dom.Idom(to) == b && len(p.dom.Preds(to)) == 1 {
				p.blocks[to].guard = p.addGuard(above, llvm.Equal, f.Operand(term, 0), f.Operand(term, i))
			}
		}
	case f.Op(term) == llvm.Br && f.NumOperands(term) > 1 && f.Operand(term, 1) != f.Operand(term, 2):
		for side, to := range p.dom.Succs(b) {
			guard := p.assume(above, f.Operand(term, 0), side == 0, deepestCondition)
			if p.blocks[b].targets[side], p.blocks[b].exits[side] = to, guard; p.dom.EdgeDominates(b, to, to) {
				p.blocks[to].guard = guard
			}
		}
	}
}

func (p *Pass) edgeGuard(from, to ir.Block) uint32 {
	block := &p.blocks[from]
	for side, target := range block.targets {
		if target == to {
			return block.exits[side]
		}
	}
	return p.values[p.f.Terminator(from)].guard
}

// assume adds the guards that follow from the value of a condition.
func (p *Pass) assume(above uint32, condition ir.Value, value bool, depth int) uint32 {
	f := p.f
	if f.IsConstant(condition) {
		return above
	}
	above = p.addGuard(above, llvm.Equal, condition, f.Bool(value))
	op := f.Op(condition)
	if depth--; depth < 0 || !llvm.IsPure(op) || f.NumOperands(condition) < 2 {
		return above
	}
	x, y := f.Operand(condition, 0), f.Operand(condition, 1)
	holds := llvm.Predicate(f.Mode(condition))
	if !value {
		holds = holds.Negated(op == llvm.FCmp)
	}
	switch {
	case op == llvm.ICmp:
		return p.addGuard(above, holds, x, y)
	case op == llvm.FCmp:
		// Floats that compare equal are the same, unless they may be zeros or denormals.
		if exponent := f.Bits(y) >> 52 & 0x7ff; holds == llvm.Equal && f.Op(y) == llvm.ConstFloat && exponent > 0x380 && exponent < 0x7ff {
			return p.addGuard(above, holds, x, y)
		}
	case op == llvm.Xor && y == f.Bool(true):
		return p.assume(above, x, !value, depth)
	case op == llvm.Select && !value && y == f.Bool(true):
		y = f.Operand(condition, 2)
		fallthrough
	case op == llvm.And && value, op == llvm.Or && !value, op == llvm.Select && value && f.Operand(condition, 2) == f.Bool(false):
		return p.assume(p.assume(above, x, value, depth), y, value, depth)
	}
	return above
}

// addGuard puts the value that is computed later on the left.
func (p *Pass) addGuard(above uint32, holds llvm.Predicate, left, right ir.Value) uint32 {
	f := p.f
	if f.IsConstant(left) || !f.IsConstant(right) && p.values[left].position < p.values[right].position {
		left, right, holds = right, left, holds.Swapped()
	}
	if f.IsConstant(left) || f.IsUndefined(right) {
		return above
	}
	for _, v := range [...]ir.Value{left, right} {
		if !f.IsConstant(v) {
			p.values[v].mention(uint32(len(p.guards)))
		}
	}
	index := uint32(len(p.guards))
	equality := index
	if holds != llvm.Equal {
		equality = p.guards[above].equality
	}
	p.guards = append(p.guards, guard{left, right, above, equality, holds})
	return index
}

func (s *valueState) mention(guard uint32) {
	if s.firstGuard == 0 || guard < s.firstGuard {
		s.firstGuard = guard
	}
}

// isGuarded reports whether a guard, or one above it, may speak of a class.
func (p *Pass) isGuarded(class ir.Value, guard uint32) bool {
	return int(class) < len(p.values) && p.values[class].firstGuard-1 < guard && !p.f.IsConstant(class)
}

// refine returns the best class that the guards make equal to one. Pointers to
// the same address may have different rights, so only null stands for another.
func (p *Pass) refine(class ir.Value, guard uint32) ir.Value {
	f := p.f
	for n := 0; n < nearestGuards/2 && p.isGuarded(class, p.guards[guard].equality); n++ {
		g := &p.guards[p.guards[guard].equality]
		guard = g.above
		left, right := p.classOf(g.left), p.classOf(g.right)
		if left != class && right != class {
			continue
		} else if f.IsConstant(left) {
			left, right = right, left
		}
		if t := f.Type(class); left == class && !f.IsUndefined(right) &&
			(!llvm.IsPointer(t) && (!f.IsConstant(right) || f.NumOperands(right) == 0) || f.Op(right) == llvm.ConstNull && !f.NullIsValid(t) && f.Module.IsOnlyAddress(0)) {
			p.follow(g.left)
			p.follow(g.right)
			class = right
		}
	}
	return class
}

// implied returns the result of comparing two classes, if a guard settles it.
func (p *Pass) implied(asked llvm.Predicate, x, y ir.Value, guard uint32) ir.Value {
	if p.f.IsConstant(x) {
		asked, x, y = asked.Swapped(), y, x
	}
	for n := 0; n < nearestGuards && p.isGuarded(x, guard); n++ {
		g := &p.guards[guard]
		guard = g.above
		left, right, holds := p.classOf(g.left), p.classOf(g.right), g.holds
		if right == x {
			left, right, holds = right, left, holds.Swapped()
		}
		if left != x || p.f.IsUndefined(right) {
			continue
		}
		if known := p.f.Implied(holds, right, asked, y); known != 0 {
			p.follow(g.left)
			p.follow(g.right)
			return known
		}
	}
	return 0
}
