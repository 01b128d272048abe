package simplifycfg

import (
	"cmp"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// maxLookBack is how many branches above a block are asked about its condition.
const maxLookBack = 6

// rebranch makes the terminator of b a branch with these operands, or an
// unreachable if there are none. Its edges must be among the old ones.
func (p *Pass) rebranch(b ir.Block, operands ...ir.Value) {
	f, term := p.f, p.f.Terminator(b)
	if f.NumOperands(term) > 0 {
		p.orphans = append(p.orphans, f.Operand(term, 0))
	}
	f.Rebranch(term, operands...)
	if len(operands) < 2 && (len(operands) == 0 || !p.closesLoop(b, f.Target(operands[0]))) {
		p.marks[b].latch = false
		f.SetAttachment(term, "llvm.loop", "")
	}
}

// foldKnown turns a branch or a switch into a jump if the way that it goes is known.
func (p *Pass) foldKnown(b ir.Block, term ir.Value) bool {
	f := p.f
	condition, above := f.Operand(term, 0), b
	for range maxLookBack {
		if f.IsConstant(condition) || !p.collectEdges(above, 1) || len(p.edges) == 0 {
			break
		}
		condition = p.valueOn(p.edges[0], condition)
		branch := f.User(p.edges[0])
		if above = f.BlockOf(branch); f.Op(branch) != llvm.Br {
			break
		}
	}
	p.indexCases(term)
	label := p.choose(term, condition)
	if label == 0 {
		return false
	}
	p.did(term, "branches folded", "the branch always goes to ", f.Target(label), "")
	p.rebranch(b, label)
	return true
}

// collectEdges puts the edges into b in p.edges, unless there are more than limit.
func (p *Pass) collectEdges(b ir.Block, limit int) bool {
	p.edges = p.edges[:0]
	for u, user := range p.f.Uses(p.f.Label(b)) {
		if llvm.IsTerminator(p.f.Op(user)) {
			if len(p.edges) == limit {
				return false
			}
			p.edges = append(p.edges, u)
		}
	}
	return true
}

// valueOn returns the constant that x must be when an edge is taken, or else x.
func (p *Pass) valueOn(edge ir.Use, x ir.Value) ir.Value {
	f := p.f
	term := f.User(edge)
	index, condition := f.OperandIndex(term, edge), f.Operand(term, 0)
	// The edge says that left and right compare in some way.
	left, right, holds := condition, f.Used(edge-1), llvm.Equal
	switch {
	case f.Op(term) == llvm.Switch && index > 1:
	case f.Op(term) != llvm.Br || index == 0:
		return x
	case f.Op(condition) != llvm.ICmp || condition == x:
		right = f.Bool(index == 1)
	default:
		left, right, holds = f.Operand(condition, 0), f.Operand(condition, 1), llvm.Predicate(f.Mode(condition))
		if index == 2 {
			holds = holds.Negated(false)
		}
	}
	if x == left && holds == llvm.Equal && p.f.IsNumber(right) {
		return right
	}
	if f.Op(x) != llvm.ICmp || f.Operand(x, 0) != left {
		return x
	}
	return cmp.Or(f.Implied(holds, right, llvm.Predicate(f.Mode(x)), f.Operand(x, 1)), x)
}

// choose returns the label that a branch, or the switch that was indexed last,
// takes for a condition; or zero.
func (p *Pass) choose(term, condition ir.Value) ir.Value {
	f := p.f
	if f.IsUndefined(condition) || f.NumOperands(term) == 2 || f.Op(term) == llvm.Br && f.Operand(term, 1) == f.Operand(term, 2) {
		return f.Operand(term, 1)
	}
	return f.Destination(term, condition, p.findCase)
}

// foldNegation swaps the targets of a branch on "not x".
func (p *Pass) foldNegation(term ir.Value) bool {
	f := p.f
	not := f.Operand(term, 0)
	if f.Op(not) != llvm.Xor || f.Operand(not, 1) != f.Bool(true) || !p.onlyFeeds(not, term) {
		return false
	}
	weights := p.weights(term)
	slices.Reverse(weights)
	f.SetOperands(term, f.Operand(not, 0), f.Operand(term, 2), f.Operand(term, 1))
	p.setWeights(term, weights)
	p.did(term, "negations removed", "swapped the targets of the branch in ", f.BlockOf(term), " to drop a negation")
	p.discard(not)
	return true
}

// onlyFeeds reports whether v is an instruction whose one real user is user.
func (p *Pass) onlyFeeds(v, user ir.Value) bool {
	for _, other := range p.f.Uses(v) {
		if other != user && !p.f.IsDebug(other) {
			return false
		}
	}
	return p.f.BlockOf(v) != 0
}
