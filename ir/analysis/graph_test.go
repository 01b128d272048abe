package analysis_test

import (
	"math/rand/v2"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
)

const (
	someOp   = ir.DialectOps
	someType = ir.Type(1)
)

// graph is a function that is only branches, with slow, plain answers about it.
// Its blocks are numbered from one, which is the entry.
type graph struct {
	*rand.Rand
	f            *ir.Func
	dom          *analysis.DomTree
	blocks       []ir.Block
	succs, preds [][]ir.Block
}

func (g *graph) build(succs [][]ir.Block) {
	f := g.f
	f.Reset("")
	g.blocks, g.succs, g.preds = nil, succs, make([][]ir.Block, len(succs))
	for range succs[1:] {
		b := f.NewBlock(someType)
		f.PlaceBlock(b, f.LastBlock())
		g.blocks = append(g.blocks, b)
	}
	for _, b := range g.blocks {
		branch := f.New(someOp, someType, f.Undef(someType))
		for _, succ := range succs[b] {
			f.AppendOperand(branch, f.Label(succ))
			g.preds[succ] = append(g.preds[succ], b)
		}
		f.Append(b, branch)
	}
	g.dom.Update(f)
}

func newGraph() *graph { return &graph{f: new(ir.Func), dom: new(analysis.DomTree)} }

// randomGraphs yields graphs with irreducible loops, repeated edges and
// unreachable parts. They share one Func and one tree, as a thread's functions do.
func randomGraphs(yield func(uint64, *graph) bool) {
	g := newGraph()
	for seed := range uint64(1500) {
		g.Rand = rand.New(rand.NewPCG(seed, 0))
		n, reach := 1+g.IntN(24), 1+g.IntN(12)
		succs := make([][]ir.Block, n+1)
		for b := 1; b <= n && n > 1; b++ {
			if b < n && g.IntN(8) > 0 {
				succs[b] = append(succs[b], ir.Block(b+1))
			}
			for range g.IntN(2 + int(seed%3)) {
				succs[b] = append(succs[b], ir.Block(min(max(b+g.IntN(2*reach+1)-reach, 2), n)))
			}
			g.Shuffle(len(succs[b]), func(i, j int) { succs[b][i], succs[b][j] = succs[b][j], succs[b][i] })
		}
		if g.build(succs); !yield(seed, g) {
			return
		}
	}
}

func (g *graph) someBlocks() []ir.Block {
	rarity := 2 + g.IntN(8)
	return slices.DeleteFunc(slices.Clone(g.blocks), func(ir.Block) bool { return g.IntN(rarity) > 0 })
}

// reach marks the blocks that paths from start reach along the edges that are open.
func (g *graph) reach(start ir.Block, open func(from ir.Block, edge int) bool) []bool {
	seen := make([]bool, len(g.succs))
	var visit func(ir.Block)
	visit = func(b ir.Block) {
		seen[b] = true
		for i, succ := range g.succs[b] {
			if !seen[succ] && open(b, i) {
				visit(succ)
			}
		}
	}
	visit(start)
	return seen
}

func (g *graph) reachable() []bool { return g.reach(1, func(ir.Block, int) bool { return true }) }

// dominance tells, for a and b, whether b is reachable, but only through a.
func (g *graph) dominance() [][]bool {
	reachable, dominates := g.reachable(), make([][]bool, len(g.succs))
	for _, a := range g.blocks {
		without := g.reach(1, func(from ir.Block, _ int) bool { return from != a })
		dominates[a] = make([]bool, len(g.succs))
		for _, b := range g.blocks {
			dominates[a][b] = reachable[b] && (a == b || !without[b])
		}
	}
	return dominates
}
