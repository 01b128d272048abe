package analysis

import (
	"cmp"
	"slices"

	"github.com/optlet/optlet/ir"
)

// DomTree is the dominator tree of the reachable blocks, with the graph that it
// was computed from. It follows Lengauer and Tarjan, "A Fast Algorithm for
// Finding Dominators in a Flowgraph" (1979), with simple path compression.
type DomTree struct {
	CFG
	// Preorder lists the reachable blocks so that each subtree is contiguous and
	// starts with its root. Siblings are in reverse postorder.
	Preorder []ir.Block

	f        *ir.Func
	version  uint64
	nodes    []domNode
	vertices []vertex
	path     []uint32
	frontier frontierIndex
}

// domNode places a block in the tree. Its subtree is Preorder[enter:exit]; that
// is empty for an unreachable block.
type domNode struct {
	idom               ir.Block
	enter, exit, level uint32
}

// vertex is Lengauer and Tarjan's state for a block. All fields are preorder numbers.
type vertex struct {
	semi, idom       uint32
	ancestor, best   uint32
	bucket, inBucket uint32
}

// Update makes t the tree of f. It does nothing if f's graph has not changed.
func (t *DomTree) Update(f *ir.Func) *DomTree {
	if t.f != f || t.version != f.ShapeVersion() {
		t.f, t.version = f, f.ShapeVersion()
		t.Compute(f)
		t.findDominators()
		t.number(f.NumBlocks())
		t.frontier.built = false
	}
	return t
}

// Idom returns the immediate dominator of b; zero for the entry and unreachable blocks.
func (t *DomTree) Idom(b ir.Block) ir.Block { return t.nodes[b].idom }

// Level returns the depth of b; the entry's is zero.
func (t *DomTree) Level(b ir.Block) int { return int(t.nodes[b].level) }

// Subtree returns the range of Preorder that b dominates.
func (t *DomTree) Subtree(b ir.Block) (enter, exit uint32) { return t.nodes[b].enter, t.nodes[b].exit }

// Dominates reports whether every path from the entry to b passes through a.
// It is false if either is unreachable.
func (t *DomTree) Dominates(a, b ir.Block) bool {
	outer, inner := &t.nodes[a], &t.nodes[b]
	return outer.enter <= inner.enter && inner.exit <= outer.exit && inner.exit != 0
}

// StrictlyDominates reports whether a dominates b and is not b.
func (t *DomTree) StrictlyDominates(a, b ir.Block) bool { return a != b && t.Dominates(a, b) }

// EdgeDominates reports whether every path from the entry to b takes the edge.
func (t *DomTree) EdgeDominates(from, to, b ir.Block) bool {
	if !t.Dominates(to, b) || t.Idom(to) != from {
		return false
	}
	entries := 0
	for _, pred := range t.Preds(to) {
		if t.Reachable(pred) && !t.Dominates(to, pred) {
			if entries++; entries > 1 {
				return false
			}
		}
	}
	return true
}

// Available reports whether the value def can be used just before the instruction at.
func (t *DomTree) Available(body ir.Body, def, at ir.Value) bool {
	b := t.f.BlockOf(at)
	if t.f.BlockOf(def) == b {
		return t.f.ComesBefore(def, at)
	}
	return t.AvailableOnEntry(body, def, b)
}

// AvailableOnEntry reports whether the value def has been computed whenever b is entered.
func (t *DomTree) AvailableOnEntry(body ir.Body, def ir.Value, b ir.Block) bool {
	home := t.f.BlockOf(def)
	if home == 0 {
		return t.f.IsConstant(def) || t.f.Op(def) == ir.Argument || t.f.Op(def) == ir.Label
	}
	if t.f.Next(def) == 0 {
		if to := body.DefinedOnEdge(def); to != 0 {
			return t.EdgeDominates(home, to, b)
		}
	}
	return t.StrictlyDominates(home, b)
}

// SortInstructions puts instructions in the order of Preorder and of their
// blocks. Those that never run come last.
func (t *DomTree) SortInstructions(insts []ir.Value) {
	slices.SortFunc(insts, func(v, w ir.Value) int {
		a, b := t.f.BlockOf(v), t.f.BlockOf(w)
		switch {
		case t.Reachable(a) != t.Reachable(b):
			return cmp.Compare(t.nodes[b].exit, t.nodes[a].exit)
		case a != b:
			return cmp.Compare(uint64(t.nodes[a].enter)<<32|uint64(a), uint64(t.nodes[b].enter)<<32|uint64(b))
		case t.f.ComesBefore(v, w):
			return -1
		case v == w:
			return 0
		}
		return 1
	})
}

func (t *DomTree) findDominators() {
	t.vertices = ir.Zeroed(t.vertices, len(t.byPreorder))
	vs := t.vertices
	for i := range vs {
		vs[i].semi, vs[i].best = uint32(i), uint32(i)
	}
	for w := uint32(len(vs) - 1); w > 1; w-- {
		b := t.byPreorder[w]
		parent := t.visits[b].parent
		semi := parent
		for _, pred := range t.Preds(b) {
			if v := t.visits[pred].preorder; v > w {
				semi = min(semi, vs[t.eval(v)].semi)
			} else if v != 0 {
				semi = min(semi, v)
			}
		}
		vs[w].semi, vs[w].ancestor, vs[w].idom = semi, parent, semi
		if semi != parent {
			vs[w].inBucket, vs[semi].bucket = vs[semi].bucket, w
		}
		for v := vs[parent].bucket; v != 0; v = vs[v].inBucket {
			if u := t.eval(v); vs[u].semi < vs[v].semi {
				vs[v].idom = u
			}
		}
		vs[parent].bucket = 0
	}
	for w := 2; w < len(vs); w++ {
		if vs[w].idom != vs[w].semi {
			vs[w].idom = vs[vs[w].idom].idom
		}
	}
}

// eval returns the vertex with the least semidominator on the linked path above v.
func (t *DomTree) eval(v uint32) uint32 {
	vs, path := t.vertices, t.path[:0]
	for u := v; vs[vs[u].ancestor].ancestor != 0; u = vs[u].ancestor {
		path = append(path, u)
	}
	for i := len(path) - 1; i >= 0; i-- {
		u := &vs[path[i]]
		above := &vs[u.ancestor]
		if vs[above.best].semi < vs[u.best].semi {
			u.best = above.best
		}
		u.ancestor = above.ancestor
	}
	t.path = path
	return vs[v].best
}

// number lays the tree out in preorder. Exit first counts a subtree's blocks,
// then serves as the next free position in it, and so ends up past its end.
func (t *DomTree) number(numBlocks int) {
	t.nodes = ir.Zeroed(t.nodes, numBlocks)
	order := t.ReversePostorder
	for i := len(order) - 1; i > 0; i-- {
		n := &t.nodes[order[i]]
		n.idom = t.byPreorder[t.vertices[t.visits[order[i]].preorder].idom]
		n.exit++
		t.nodes[n.idom].exit += n.exit
	}
	t.Preorder = ir.Zeroed(t.Preorder, len(order))
	t.Preorder[0], t.nodes[order[0]].exit = order[0], 1
	for _, b := range order[1:] {
		n := &t.nodes[b]
		parent := &t.nodes[n.idom]
		n.enter, n.level = parent.exit, parent.level+1
		parent.exit += n.exit
		n.exit = n.enter + 1
		t.Preorder[n.enter] = b
	}
}
