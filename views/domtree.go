package views

import "github.com/optlet/optlet/ir"

// paintDomTree draws an edge from each block to those that it immediately
// dominates. Unreachable blocks stand alone.
func paintDomTree(s Subject, p *Picture) {
	f, dom := s.Body.Core(), s.Dom()
	frontiers := findFrontiers(s)
	for b := range f.Blocks() {
		node := blockNode(s, b)
		if idom := dom.Idom(b); idom != 0 {
			parent := f.Label(idom)
			p.Edges = append(p.Edges, Edge{From: uint32(parent), To: node.ID, Kind: "dominates"})
			p.Notes = append(p.Notes, Note{
				Value: node.ID, Kind: "idom", Text: "idom: " + s.Name(parent), Related: []uint32{uint32(parent)},
			})
		}
		if len(frontiers[b]) > 0 {
			note := blockList(s, Note{Value: node.ID, Kind: "frontier", Text: "frontier:"}, frontiers[b])
			p.Notes = append(p.Notes, note)
			node.Lines, node.Values = []string{note.Text}, []uint32{0}
		}
		node.Values = append(node.Values, node.ID)
		p.Nodes = append(p.Nodes, node)
	}
}

// findFrontiers climbs from the predecessors of each join to its dominator, as in
// Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001). It
// keeps one more than longestList for each block, and then climbs past it.
func findFrontiers(s Subject) [][]ir.Block {
	f, dom := s.Body.Core(), s.Dom()
	frontiers := make([][]ir.Block, f.NumBlocks())
	skip := make([]ir.Block, f.NumBlocks()) // for a full block: an ancestor, with only full blocks between
	withRoom := func(b ir.Block) ir.Block {
		for ; skip[b] != 0; b = skip[b] {
			if further := skip[skip[b]]; further != 0 {
				skip[b] = further
			}
		}
		return b
	}
	for join := range f.Blocks() {
		for _, pred := range dom.Preds(join) {
			for b := withRoom(pred); dom.Level(b) >= dom.Level(join) && dom.Idom(b) != 0; b = withRoom(dom.Idom(b)) {
				if n := len(frontiers[b]); n > 0 && frontiers[b][n-1] == join {
					break
				}
				if frontiers[b] = append(frontiers[b], join); len(frontiers[b]) > longestList {
					skip[b] = dom.Idom(b)
				}
			}
		}
	}
	return frontiers
}
