package analysis

import "github.com/optlet/optlet/ir"

// DepthFirstOrder lists the reachable blocks in the order in which a search
// that takes each block's edges in turn first meets them.
func (g *CFG) DepthFirstOrder() []ir.Block { return g.byPreorder[1:] }

// DepthFirstPreorder returns a preorder of the tree with siblings in depth-first order, as LLVM has them.
func (t *DomTree) DepthFirstPreorder() []ir.Block {
	blocks := make([]ir.Block, len(t.Preorder))
	free := make([]uint32, len(t.nodes)) // the next position in each subtree
	for _, b := range t.DepthFirstOrder() {
		enter, exit := t.Subtree(b)
		position := free[t.Idom(b)]
		free[t.Idom(b)] += exit - enter
		blocks[position], free[b] = b, position+1
	}
	return blocks
}
