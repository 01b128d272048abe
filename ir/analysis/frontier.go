package analysis

import (
	"math"
	"math/bits"
	"sort"

	"github.com/optlet/optlet/ir"
)

// frontierIndex finds dominance frontiers without storing them, since they can
// be quadratic in size.
//
// As in Sreedhar and Gao, "A Linear Time Algorithm for Placing φ-Nodes" (1995),
// the frontier of a block is the set of targets of those join edges that leave
// its subtree for a level no deeper than its own. Their walk of the subtree costs
// the whole function for each variable. Here the join edges are sorted by the
// preorder of their source, so a subtree is a range, and a tree of minima over
// their levels finds each wanted edge in logarithmic time.
type frontierIndex struct {
	built     bool
	targets   []ir.Block // of each join edge
	firstEdge []uint32   // for each position in Preorder
	levels    []uint32   // the tree of minima; the leaves are its second half
	taken     []takenEdge
	pending   []uint32
	ancestors []ir.Block
	// stamps holds, for each block, the last query that found it.
	stamps []uint32
	query  uint32
}

type takenEdge struct{ leaf, level uint32 }

const noLevel = math.MaxUint32

// IteratedFrontier appends to out the blocks where definitions in defs meet,
// which is where phis go. Unless within is zero, it looks only at blocks that
// within strictly dominates. Its time is near-linear in defs and the result.
func (t *DomTree) IteratedFrontier(out, defs []ir.Block, within ir.Block) []ir.Block {
	return t.prunedFrontier(out, defs, within, nil)
}

// prunedFrontier does not go on from a block for which liveIn, if set, is false.
func (t *DomTree) prunedFrontier(out, defs []ir.Block, within ir.Block, liveIn func(ir.Block) bool) []ir.Block {
	x := &t.frontier
	if !x.built {
		t.buildFrontierIndex()
	}
	if len(x.targets) == 0 {
		return out
	}
	x.query++
	next := len(out)
	for _, b := range defs {
		out = t.appendFrontier(out, b, within)
	}
	for ; next < len(out); next++ {
		if liveIn == nil || liveIn(out[next]) {
			out = t.appendFrontier(out, out[next], within)
		}
	}
	for _, edge := range x.taken {
		x.setLevel(edge.leaf, edge.level)
	}
	x.taken = x.taken[:0]
	return out
}

// appendFrontier takes each edge that it finds out of the index, so that nested
// subtrees do not find it again.
func (t *DomTree) appendFrontier(out []ir.Block, b, within ir.Block) []ir.Block {
	if b == within {
		return out
	}
	x, n := &t.frontier, t.nodes[b]
	leaves := uint32(len(x.levels) / 2)
	pending := x.pending[:0]
	for low, high := leaves+x.firstEdge[n.enter], leaves+x.firstEdge[n.exit]; low < high; low, high = (low+1)/2, high/2 {
		if low&1 != 0 {
			pending = append(pending, low)
		}
		if high&1 != 0 {
			pending = append(pending, high-1)
		}
	}
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch {
		case x.levels[node] > n.level:
		case node < leaves:
			pending = append(pending, 2*node, 2*node+1)
		default:
			x.taken = append(x.taken, takenEdge{node, x.levels[node]})
			x.setLevel(node, noLevel)
			target := x.targets[node-leaves]
			if x.stamps[target] != x.query && (within == 0 || t.StrictlyDominates(within, target)) {
				x.stamps[target] = x.query
				out = append(out, target)
			}
		}
	}
	x.pending = pending
	return out
}

func (x *frontierIndex) setLevel(node, level uint32) {
	for x.levels[node] != level {
		x.levels[node] = level
		if node == 1 {
			return
		}
		level = min(level, x.levels[node^1])
		node /= 2
	}
}

// buildFrontierIndex gives each join edge the least level of a block that should
// find it. That is its target's level, or deeper if an earlier edge to the same
// target already serves the blocks above: many early exits then cost one edge.
func (t *DomTree) buildFrontierIndex() {
	x := &t.frontier
	x.built, x.query = true, 0
	x.targets, x.firstEdge = x.targets[:0], x.firstEdge[:0]
	lastSource := ir.Zeroed(x.stamps, len(t.nodes)) // one past its position in Preorder
	levels, ancestors := x.pending[:0], x.ancestors[:0]
	for position, b := range t.Preorder {
		x.firstEdge = append(x.firstEdge, uint32(len(x.targets)))
		ancestors = append(ancestors[:t.nodes[b].level], b)
		for _, target := range t.Succs(b) {
			if t.nodes[target].idom == b {
				continue
			}
			level := t.nodes[target].level
			if last := lastSource[target]; last != 0 {
				shared := sort.Search(len(ancestors), func(i int) bool { return t.nodes[ancestors[i]].enter >= last })
				level = max(level, uint32(shared))
			}
			lastSource[target] = uint32(position + 1)
			x.targets, levels = append(x.targets, target), append(levels, level)
		}
	}
	x.firstEdge = append(x.firstEdge, uint32(len(x.targets)))
	clear(lastSource)
	x.stamps, x.pending, x.ancestors = lastSource, levels, ancestors

	leaves := 1 << bits.Len(uint(len(levels)))
	x.levels = ir.Zeroed(x.levels, 2*leaves)
	for i := leaves + copy(x.levels[leaves:], levels); i < 2*leaves; i++ {
		x.levels[i] = noLevel
	}
	for i := leaves - 1; i > 0; i-- {
		x.levels[i] = min(x.levels[2*i], x.levels[2*i+1])
	}
}
