// Package analysis computes facts about a function of either dialect: its
// graph, dominators, frontiers and liveness, and values in SSA form. Each
// analysis keeps its buffers for the next function, and none recurses.
package analysis

import (
	"slices"

	"github.com/optlet/optlet/ir"
)

// adjacency holds every block's neighbours in one slice.
type adjacency struct {
	start []uint32
	edges []ir.Block
}

func (a *adjacency) of(b ir.Block) []ir.Block { return a.edges[a.start[b]:a.start[b+1]] }

// CFG is a snapshot of a function's edges. It does not follow later edits.
type CFG struct {
	// ReversePostorder lists the reachable blocks, each before its successors
	// except along the edges that close a cycle.
	ReversePostorder []ir.Block

	succs, preds adjacency
	visits       []visit
	byPreorder   []ir.Block // from index one
	stack        []frame
}

// visit is what the depth-first search learned of a block.
type visit struct {
	preorder uint32 // from one; zero if the block is unreachable
	parent   uint32 // the preorder number of the block that led here
	index    uint32 // in ReversePostorder
}

type frame struct {
	block ir.Block
	edge  uint32
}

// Succs returns the target of each edge out of b, in the terminator's order.
func (g *CFG) Succs(b ir.Block) []ir.Block { return g.succs.of(b) }

// Preds returns the source of each edge into b, reachable or not, in printed order.
func (g *CFG) Preds(b ir.Block) []ir.Block { return g.preds.of(b) }

// Reachable reports whether a path leads from the entry to b.
func (g *CFG) Reachable(b ir.Block) bool { return g.visits[b].preorder != 0 }

// Index returns the position of the reachable block b in ReversePostorder.
func (g *CFG) Index(b ir.Block) int { return int(g.visits[b].index) }

// Compute takes the snapshot.
func (g *CFG) Compute(f *ir.Func) {
	g.collectEdges(f)
	g.search(f.Entry(), f.NumBlocks())
}

func (g *CFG) collectEdges(f *ir.Func) {
	n := f.NumBlocks()
	succStart, succs := ir.Zeroed(g.succs.start, n+1), g.succs.edges[:0]
	predStart := ir.Zeroed(g.preds.start, n+2)
	for b := ir.Block(1); int(b) < n; b++ {
		for _, x := range f.Operands(f.Terminator(b)) {
			if f.Op(x) == ir.Label {
				succs = append(succs, f.Target(x))
				predStart[f.Target(x)+2]++
			}
		}
		succStart[b+1] = uint32(len(succs))
	}
	g.succs = adjacency{succStart, succs}

	// Each block's start sits one place to the right, and filling moves it home.
	for b := 2; b < len(predStart); b++ {
		predStart[b] += predStart[b-1]
	}
	preds := ir.Zeroed(g.preds.edges, len(succs))
	for b := range f.Blocks() {
		for _, succ := range g.succs.of(b) {
			preds[predStart[succ+1]] = b
			predStart[succ+1]++
		}
	}
	g.preds = adjacency{predStart, preds}
}

func (g *CFG) search(entry ir.Block, numBlocks int) {
	g.visits = ir.Zeroed(g.visits, numBlocks)
	g.visits[entry].preorder = 1
	g.byPreorder = append(g.byPreorder[:0], 0, entry)
	order := g.ReversePostorder[:0]
	stack := append(g.stack[:0], frame{entry, g.succs.start[entry]})
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if top.edge == g.succs.start[top.block+1] {
			order = append(order, top.block)
			stack = stack[:len(stack)-1]
			continue
		}
		succ := g.succs.edges[top.edge]
		top.edge++
		if g.visits[succ].preorder == 0 {
			g.visits[succ] = visit{preorder: uint32(len(g.byPreorder)), parent: g.visits[top.block].preorder}
			g.byPreorder = append(g.byPreorder, succ)
			stack = append(stack, frame{succ, g.succs.start[succ]})
		}
	}
	slices.Reverse(order)
	for i, b := range order {
		g.visits[b].index = uint32(i)
	}
	g.ReversePostorder, g.stack = order, stack
}
