package irgen

import (
	"fmt"
	"math/bits"
	"slices"
)

// node is a vertex of a random graph: a block, and whatever statements nest in
// it. Node zero is where the graph starts, and the last is where it ends. Every
// other node has an edge from an earlier one, and one to a later one.
type node struct {
	*block
	succs      []int
	numPreds   int
	dominators uint // a bit for each node
	// sum and trips are the checksum and the number of chances to go back so far.
	sum, trips *phi
	carried    []*phi
	scopeAtEnd []value
}

type phi struct {
	value
	incoming []string
	takes    []value
	// twin is an earlier phi that this one almost always follows.
	twin *phi
}

func (g *generator) newPhi(typ *kind) *phi {
	if typ == ptr {
		return &phi{value: pointerTo(g.newName("phi"), sharedRoom, 1, nil)}
	}
	return &phi{value: value{name: g.newName("phi"), typ: typ}}
}

func (p *phi) add(v value, from *block) {
	p.incoming, p.takes = append(p.incoming, fmt.Sprintf("[ %s, %s ]", v.name, from.name)), append(p.takes, v)
}

func (g *generator) phiThatTakes(v value) *phi {
	for _, b := range slices.Backward(g.blocks) {
		for _, p := range b.phis {
			if slices.Contains(p.takes, v) && g.inScope(p.value) {
				return p
			}
		}
	}
	return nil
}

// graph writes branches, switches and loops, which may have several entries.
func (g *generator) graph() {
	nodes := g.planGraph()
	trips, limit := literal(i32, 0), literal(i32, int64(2+g.IntN(4)))
	for i, n := range nodes {
		if i > 0 {
			g.enter(n.block)
			g.scope = nodes[bits.Len(n.dominators&^(1<<i))-1].scopeAtEnd
			g.sum, trips = n.sum.value, g.offer(n.trips.value)
			for _, p := range n.carried {
				g.result(p.value)
			}
		}
		if i == len(nodes)-1 {
			return
		}
		if i > 0 {
			g.body(3)
		}
		var terminator string
		if slices.Min(n.succs) <= i {
			trips = g.offer(g.binary("add"+g.maybe(" nuw nsw"), trips, literal(i32, 1)))
			terminator = g.backBranch(nodes, n, trips, limit)
		} else {
			terminator = g.forwardBranch(nodes, n)
		}
		g.feedPhis(nodes, i, trips)
		g.line("%s", terminator)
		n.scopeAtEnd = g.scope
	}
}

func (g *generator) planGraph() []*node {
	nodes := make([]*node, 3+g.IntN(oneOf(g, 2, 2, 6)))
	for i := range nodes {
		nodes[i] = &node{block: g.newBlock(), dominators: ^uint(0)}
	}
	last, loops := len(nodes)-1, g.rarely(2)
	forward := func(from int) int { return from + 1 + g.IntN(min(last-from, 3)) }
	for i, n := range nodes[:last] {
		n.succs = []int{forward(i)}
		if nodes[i+1].numPreds == 0 {
			n.succs[0] = i + 1
		}
		switch {
		case loops && i > 0 && g.rarely(2):
			n.succs = []int{1 + g.IntN(i), n.succs[0]}
		case g.rarely(5):
			for range 2 + g.IntN(3) {
				n.succs = append(n.succs, forward(i))
			}
			g.Shuffle(len(n.succs), func(a, b int) { n.succs[a], n.succs[b] = n.succs[b], n.succs[a] })
		case i == 0 || g.rarely(2):
			n.succs = slices.Insert(n.succs, g.IntN(2), min(last, forward(i)+g.IntN(2)))
		}
		for _, succ := range n.succs {
			nodes[succ].numPreds++
		}
	}
	nodes[0].dominators = 1
	for range nodes {
		for _, n := range nodes {
			for _, succ := range n.succs {
				nodes[succ].dominators &= n.dominators | 1<<succ
			}
		}
	}
	for _, n := range nodes[1:] {
		g.planPhis(n)
	}
	return nodes
}

func (g *generator) planPhis(n *node) {
	n.sum, n.trips = g.newPhi(i64), g.newPhi(i32)
	for range g.IntN(min(n.numPreds, 2) + 1) {
		p := g.newPhi(oneOf(g, i32, i32, ptr, ptr, i1, g.plainKind()))
		if n.carried = append(n.carried, p); g.rarely(4) {
			twin := g.newPhi(p.typ)
			twin.twin, n.carried = p, append(n.carried, twin)
		}
	}
	n.phis = append([]*phi{n.sum, n.trips}, n.carried...)
}

// backBranch may go back only while there are trips left, so every cycle ends.
func (g *generator) backBranch(nodes []*node, n *node, trips, limit value) string {
	back, onward := label(nodes[n.succs[0]].block), label(nodes[n.succs[1]].block)
	if g.rarely(3) {
		return fmt.Sprintf("br %v, %s, %s", g.compare("icmp sge", trips, limit), onward, back)
	}
	again := g.compare("icmp ult", trips, limit)
	if g.rarely(4) {
		again = g.binary("and", again, g.condition())
	}
	return fmt.Sprintf("br %v, %s, %s", again, back, onward)
}

func (g *generator) forwardBranch(nodes []*node, n *node) string {
	target := func(i int) string { return label(nodes[n.succs[i]].block) }
	switch len(n.succs) {
	case 1:
		return "br " + target(0)
	case 2:
		return fmt.Sprintf("br %v, %s, %s", g.condition(), target(0), target(1))
	}
	typ := oneOf(g, i8, i32, i64)
	text := fmt.Sprintf("switch %v, %s [", oneOf(g, g.masked(typ, 3), g.variable(typ)), target(0))
	for i, c := range g.Perm(4)[:len(n.succs)-1] {
		text += fmt.Sprintf("\n    %v %d, %s", typ, c, target(i+1))
	}
	return text + "\n  ]"
}

// feedPhis gives the successors' phis their values. Edges to the same block carry the same ones.
func (g *generator) feedPhis(nodes []*node, from int, trips value) {
	given := map[*phi]value{}
	for _, succ := range nodes[from].succs {
		n := nodes[succ]
		given[n.sum], given[n.trips] = g.sum, trips
		inLoop, step := nodes[from].dominators&(1<<succ) != 0, int64(g.IntN(3))
		for _, p := range n.phis {
			if _, done := given[p]; !done {
				given[p] = g.incoming(p, given, inLoop && step < 2, step)
			}
			p.add(given[p], g.current)
		}
	}
}

// incoming picks a value for a phi. A cyclic one is the phi itself, or a step from it.
func (g *generator) incoming(p *phi, given map[*phi]value, cyclic bool, step int64) value {
	switch {
	case g.rarely(8):
	case cyclic && step != 0 && p.typ.isInteger():
		return g.binary("add", p.value, literal(p.typ, step))
	case cyclic:
		return p.value
	case p.twin != nil:
		return given[p.twin]
	}
	return g.operand(p.typ)
}
