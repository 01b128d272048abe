package predictable

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
)

// liveRange finds where one SSA value is live, without a visit to every block that
// it lives through.
//
// An edge leaves a block if it goes from the block's subtree of dominators to outside
// it, or back to the block. If the same edges leave b and a block that dominates it,
// every path from that one leads to b, so no value that is live in b dies between
// them. Such blocks form a chain, and the search crosses a chain in one step.
type liveRange struct {
	analysis.Liveness
	dom    *analysis.DomTree
	chains *chains
	home   ir.Block
	// Where the stretches of the preorder that were crossed begin and end.
	begins, ends []uint64
}

// chains holds the chains of one graph.
type chains struct {
	// ignored has the blocks that belong to no stretch. No path from them leaves the function.
	ignored []bool
	// A link is the position of a chain's first block in the preorder, and then that of a member.
	linkOf, links []uint64
}

// find makes the chains. With leaks, an edge to a dead end does not break one.
func (c *chains) find(dom *analysis.DomTree, deadEnds []bool, leaks bool) {
	// Going up the tree, the edges that stop leaving land deeper than those that start to.
	// So the edges are the same if their number and the sum of their depths are.
	const oneEdge = 1 << 40
	leaving := make([]uint64, len(deadEnds))
	for _, b := range slices.Backward(dom.Preorder) {
		if len(dom.Succs(b)) == 0 && !deadEnds[b] || deadEnds[b] && !leaks {
			leaving[b] += oneEdge
		}
		for _, succ := range dom.Succs(b) {
			if weight := oneEdge + uint64(dom.Level(succ)); !deadEnds[succ] || !leaks {
				leaving[b] += weight
				leaving[dom.Idom(succ)] -= weight
			}
		}
		leaving[dom.Idom(b)] += leaving[b]
	}
	c.ignored, c.linkOf, c.links = deadEnds, ir.Zeroed(c.linkOf, len(deadEnds)), c.links[:0]
	latest := map[uint64]ir.Block{}
	for at, b := range dom.Preorder {
		first := uint64(at)
		if above := latest[leaving[b]]; !deadEnds[b] && dom.Dominates(above, b) {
			first = c.linkOf[above] >> 32
		}
		latest[leaving[b]], c.linkOf[b] = b, first<<32|uint64(at)
		c.links = append(c.links, c.linkOf[b])
	}
	slices.Sort(c.links)
}

// reset starts on a value that home defines. Call Use for every use, and then seal.
func (r *liveRange) reset(dom *analysis.DomTree, c *chains, home ir.Block) {
	r.dom, r.chains, r.home, r.begins, r.ends = dom, c, home, r.begins[:0], r.ends[:0]
	if r.Reset(&dom.CFG); r.Skip == nil {
		r.Skip = r.cross
	}
	r.Define(home)
}

// cross returns the first block of b's chain that the definition dominates.
func (r *liveRange) cross(b ir.Block) ir.Block {
	if !r.dom.Dominates(r.home, b) {
		return b
	}
	home, _ := r.dom.Subtree(r.home)
	i, _ := slices.BinarySearch(r.chains.links, r.chains.linkOf[b]>>32<<32|uint64(home))
	top := r.dom.Preorder[uint32(r.chains.links[i])]
	if top != b {
		outerEnter, outerExit := r.dom.Subtree(top)
		enter, exit := r.dom.Subtree(b)
		r.begins, r.ends = append(r.begins, uint64(outerEnter+1), uint64(exit)), append(r.ends, uint64(enter), uint64(outerExit))
	}
	return top
}

func (r *liveRange) seal() {
	slices.Sort(r.begins)
	slices.Sort(r.ends)
}

// enters reports whether the value is live on entry to the reachable block b.
func (r *liveRange) enters(b ir.Block) bool {
	at, _ := r.dom.Subtree(b)
	begun, _ := slices.BinarySearch(r.begins, uint64(at+1))
	ended, _ := slices.BinarySearch(r.ends, uint64(at+1))
	return r.IsLiveIn(b) || begun > ended && !r.chains.ignored[b]
}
