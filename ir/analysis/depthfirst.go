package analysis

import "github.com/optlet/optlet/ir"

// DepthFirstOrder lists the reachable blocks in the order in which a search
// that takes each block's edges in turn first meets them.
func (g *CFG) DepthFirstOrder() []ir.Block { return g.byPreorder[1:] }
