package analysis

import "github.com/optlet/optlet/ir"

// PostDomTree is the dominator tree of the reversed graph. Its root, block zero,
// stands for leaving the function, and also for going around a loop, since that
// may never end. So a block post-dominates another only if it is sure to be reached.
type PostDomTree struct {
	tree DomTree
}

// Compute makes t the tree of f, whose graph is g.
func (t *PostDomTree) Compute(f *ir.Func, g *CFG) {
	r, n := &t.tree, f.NumBlocks()
	succs := adjacency{append(r.succs.start[:0], 0), r.succs.edges[:0]}
	preds := adjacency{append(r.preds.start[:0], 0), r.preds.edges[:0]}
	for _, b := range g.ReversePostorder {
		if g.MayEnd(b) {
			succs.edges = append(succs.edges, b)
		}
	}
	for b := range ir.Block(n) {
		if g.Reachable(b) {
			for _, pred := range g.Preds(b) {
				if g.Reachable(pred) {
					succs.edges = append(succs.edges, pred)
				}
			}
			if preds.edges = append(preds.edges, g.Succs(b)...); g.MayEnd(b) {
				preds.edges = append(preds.edges, 0)
			}
		}
		succs.start, preds.start = append(succs.start, uint32(len(succs.edges))), append(preds.start, uint32(len(preds.edges)))
	}
	r.succs, r.preds = succs, preds
	r.search(0, n)
	r.findDominators()
	r.number(n)
	r.buildFrontierIndex()
	r.frontier.query, r.frontier.taken = 1, r.frontier.taken[:0]
}

// MayEnd reports whether the reachable block b leaves the function or closes a cycle.
func (g *CFG) MayEnd(b ir.Block) bool {
	for _, succ := range g.Succs(b) {
		if g.Index(succ) <= g.Index(b) {
			return true
		}
	}
	return len(g.Succs(b)) == 0
}

// Next returns the nearest block that is sure to be reached after b, or zero.
func (t *PostDomTree) Next(b ir.Block) ir.Block { return t.tree.Idom(b) }

// TakeControllers appends the blocks whose terminators decide whether b runs,
// less those that an earlier call has returned.
func (t *PostDomTree) TakeControllers(out []ir.Block, b ir.Block) []ir.Block {
	return t.tree.appendFrontier(out, b, 0)
}
