package wasmlink

import "slices"

func (b *block) edges() []**block {
	switch {
	case b.taken != nil:
		return []**block{&b.taken, &b.next}
	case b.next != nil:
		return []**block{&b.next}
	}
	return nil
}

func (b *block) isTrap() bool { return len(b.code) == 1 && b.code[0].op == opUnreachable }

// analyze keeps the blocks that can be reached, in reverse postorder, and finds their predecessors.
func (g *graph) analyze() {
	for _, b := range g.blocks {
		*b = block{code: b.code, taken: b.taken, next: b.next, unwinds: b.unwinds}
	}
	g.blocks = nil
	var visit func(*block)
	visit = func(b *block) {
		b.order = -1
		for _, edge := range b.edges() {
			if (*edge).predecessors = append((*edge).predecessors, b); (*edge).order == 0 {
				visit(*edge)
			}
		}
		g.blocks = append(g.blocks, b)
	}
	visit(g.entry)
	slices.Reverse(g.blocks)
	for i, b := range g.blocks {
		b.order = i
	}
}

// simplify passes over empty blocks, and joins each block to a successor that nothing else enters.
func (g *graph) simplify() {
	for _, b := range g.blocks {
		for _, edge := range b.edges() {
			for steps := 0; len((*edge).code) == 0 && steps < len(g.blocks); steps++ {
				*edge = (*edge).next
			}
		}
	}
	g.analyze()
	for _, b := range slices.Backward(g.blocks) {
		if next := b.next; b.taken == nil && next != nil && len(next.predecessors) == 1 {
			b.code, b.taken, b.next = slices.Concat(b.code, next.code), next.taken, next.next
		}
	}
	g.analyze()
}

// findDominators follows Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm".
func (g *graph) findDominators() {
	g.entry.dominator = g.entry
	for changed := true; changed; {
		changed = false
		for _, b := range g.blocks[1:] {
			var dominator *block
			for _, p := range b.predecessors {
				if p.dominator != nil {
					dominator = commonDominator(p, dominator)
				}
			}
			changed, b.dominator = changed || b.dominator != dominator, dominator
		}
	}
}

func commonDominator(a, b *block) *block {
	for b != nil && a != b {
		if a.order < b.order {
			a, b = b, a
		}
		a = a.dominator
	}
	return a
}

// makeReducible gives every loop one entry. An edge that would be a second one
// leaves its target's number in local 1 and goes to a row of tests at the top.
func (g *graph) makeReducible() {
	var tests *block
	for number := 1; ; number++ {
		g.findDominators()
		edge := g.sideEntry()
		if edge == nil {
			return
		}
		if tests == nil {
			tests = g.add()
			tests.next, g.entry = g.entry, g.add()
			g.entry.next = tests
		}
		test, detour := g.add(with(opLocalGet, 1), with(opI32Const, number), do(opI32Eq)), g.add(with(opI32Const, number), with(opLocalSet, 1))
		test.taken, test.next = *edge, tests.next
		tests.next, detour.next, *edge = test, tests, detour
		g.analyze()
	}
}

// sideEntry returns an edge that goes back to a block that does not dominate it, or nil.
func (g *graph) sideEntry() **block {
	for _, b := range g.blocks {
		for _, edge := range b.edges() {
			if (*edge).order <= b.order && commonDominator(b, *edge) != *edge {
				return edge
			}
		}
	}
	return nil
}

// prune drops the blocks that neither the entry nor a panic can lead to.
func (g *graph) prune() {
	g.entry.taken = g.landing
	g.analyze()
	g.entry.taken = nil
}
