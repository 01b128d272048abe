package wasmlink

import "slices"

// A nester turns a reducible graph into blocks, loops and ifs. It follows
// Norman Ramsey, "Beyond Relooper", ICFP 2022.
type nester struct {
	code []instruction
	// labels has, for each open construct, the block that a branch to it reaches.
	labels []*block
}

func (g *graph) structure() []instruction {
	g.makeReducible()
	for _, b := range g.blocks {
		forward := 0
		for _, p := range b.predecessors {
			if p.order < b.order {
				forward++
			}
		}
		b.isLoop = forward < len(b.predecessors)
		if forward > 1 && !b.isTrap() {
			b.dominator.merges = append(b.dominator.merges, b)
		}
	}
	var n nester
	n.tree(g.entry)
	if last := n.code[len(n.code)-1]; last.op == opReturn {
		n.code = n.code[:len(n.code)-1]
	} else if last.op == opEnd {
		n.code = append(n.code, do(opUnreachable))
	}
	return append(n.code, do(opEnd))
}

func (n *nester) open(op opcode, label *block) {
	n.code, n.labels = append(n.code, do(op)), append(n.labels, label)
}

// close ends a construct. Control never falls out of one that is closed, except where this drops a branch to its end.
func (n *nester) close(op opcode) {
	if last := len(n.code) - 1; op == opBlock && n.code[last] == do(opBr) {
		n.code = n.code[:last]
	}
	n.code, n.labels = append(n.code, do(opEnd)), n.labels[:len(n.labels)-1]
}

// depth returns the operand of a branch to a block, or -1 if the block's code belongs here.
func (n *nester) depth(target *block) int {
	for i, label := range slices.Backward(n.labels) {
		if label == target {
			return len(n.labels) - 1 - i
		}
	}
	return -1
}

// tree emits a block and all that it dominates.
func (n *nester) tree(b *block) {
	if b.isLoop {
		n.open(opLoop, b)
		defer n.close(opLoop)
	}
	for _, merge := range slices.Backward(b.merges) {
		n.open(opBlock, merge)
	}
	n.code = append(n.code, b.code...)
	if b.taken != nil {
		n.branch(b.taken, b.next)
	} else if b.next != nil {
		n.jump(b.next)
	}
	for _, merge := range b.merges {
		n.close(opBlock)
		n.tree(merge)
	}
}

func (n *nester) jump(target *block) {
	if depth := n.depth(target); depth >= 0 {
		n.code = append(n.code, with(opBr, depth))
	} else {
		n.tree(target)
	}
}

// branch leaves by a br_if or an if on the side that takes less code, and goes on with the other.
func (n *nester) branch(taken, next *block) {
	if n.cost(next) < n.cost(taken) {
		taken, next, n.code = next, taken, negate(n.code)
	}
	if depth := n.depth(taken); depth >= 0 {
		n.code = append(n.code, with(opBrIf, depth))
	} else {
		n.open(opIf, nil)
		n.tree(taken)
		n.close(opIf)
	}
	n.jump(next)
}

func (n *nester) cost(target *block) int {
	switch depth := n.depth(target); {
	case target.isTrap():
		return 0
	case depth > 0:
		return 1
	case depth == 0:
		return 2
	case target.next == nil:
		return 3
	}
	return 4 + target.order
}
