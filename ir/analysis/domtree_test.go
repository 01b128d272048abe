package analysis_test

import (
	"slices"
	"testing"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
)

func TestTheSnapshotHoldsEveryEdge(t *testing.T) {
	for seed, g := range randomGraphs {
		reachable := g.reachable()
		for _, b := range g.blocks {
			preds := slices.Sorted(g.f.Predecessors(b))
			if !slices.Equal(g.dom.Succs(b), g.succs[b]) || !slices.Equal(slices.Collect(g.f.Successors(b)), g.succs[b]) ||
				!slices.Equal(g.dom.Preds(b), g.preds[b]) || !slices.Equal(preds, g.preds[b]) {
				t.Fatalf("seed %d: the edges of %d are wrong", seed, b)
			}
			if g.dom.Reachable(b) != reachable[b] || reachable[b] && g.dom.ReversePostorder[g.dom.Index(b)] != b {
				t.Fatalf("seed %d: block %d is misplaced in %v", seed, b, g.dom.ReversePostorder)
			}
			for _, succ := range g.succs[b] {
				closesCycle := g.reach(succ, func(ir.Block, int) bool { return true })[b]
				if reachable[b] && !closesCycle && g.dom.Index(succ) <= g.dom.Index(b) {
					t.Fatalf("seed %d: %d does not precede its successor %d", seed, b, succ)
				}
			}
		}
	}
}

func TestDominatorsMatchTheirDefinition(t *testing.T) {
	for seed, g := range randomGraphs {
		dominates := g.dominance()
		for _, b := range g.blocks {
			depth := 0
			for _, a := range g.blocks {
				if g.dom.Dominates(a, b) != dominates[a][b] {
					t.Fatalf("seed %d: %d dominates %d: want %v in %v", seed, a, b, dominates[a][b], g.succs)
				}
				if enter, exit := g.dom.Subtree(a); slices.Contains(g.dom.Preorder[enter:exit], b) != dominates[a][b] {
					t.Fatalf("seed %d: the subtree of %d is wrong about %d", seed, a, b)
				}
				if a != b && dominates[a][b] {
					depth++
				}
			}
			idom := g.dom.Idom(b)
			if g.dom.Level(b) != depth || (idom == 0) != (depth == 0) || idom != 0 && (!dominates[idom][b] || g.dom.Level(idom) != depth-1) {
				t.Fatalf("seed %d: block %d at depth %d has level %d and idom %d", seed, b, depth, g.dom.Level(b), idom)
			}
		}
	}
}

func TestAnEdgeDominatesWhatIsUnreachableWithoutIt(t *testing.T) {
	for seed, g := range randomGraphs {
		reachable := g.reachable()
		for _, from := range g.blocks {
			for i, to := range g.succs[from] {
				without := g.reach(1, func(b ir.Block, edge int) bool { return b != from || edge != i })
				for _, b := range g.blocks {
					if want := reachable[b] && !without[b]; g.dom.EdgeDominates(from, to, b) != want {
						t.Fatalf("seed %d: %d->%d dominates %d: want %v in %v", seed, from, to, b, want, g.succs)
					}
				}
			}
		}
	}
}

func (g *graph) iteratedFrontier(dominates [][]bool, defs []ir.Block, within ir.Block) []ir.Block {
	var found []ir.Block
	for work := slices.Clone(defs); len(work) > 0; work = work[1:] {
		a := work[0]
		for _, b := range g.blocks {
			inFrontier := slices.ContainsFunc(g.preds[b], func(pred ir.Block) bool { return dominates[a][pred] }) &&
				(a == b || !dominates[a][b])
			if inFrontier && !slices.Contains(found, b) && (within == 0 || within != b && dominates[within][b]) {
				found, work = append(found, b), append(work, b)
			}
		}
	}
	slices.Sort(found)
	return found
}

func TestIteratedFrontiersMatchTheirDefinition(t *testing.T) {
	for seed, g := range randomGraphs {
		dominates := g.dominance()
		for query := range 6 {
			defs, within := g.someBlocks(), ir.Block(0)
			if query%2 == 1 {
				within = g.dom.Preorder[g.IntN(len(g.dom.Preorder))]
				defs = slices.DeleteFunc(defs, func(b ir.Block) bool { return !dominates[within][b] })
			}
			got := g.dom.IteratedFrontier(nil, defs, within)
			slices.Sort(got)
			if want := g.iteratedFrontier(dominates, defs, within); !slices.Equal(got, want) {
				t.Fatalf("seed %d: %v within %d: got %v, want %v in %v", seed, defs, within, got, want, g.succs)
			}
		}
	}
}

func TestTheTreeFollowsEdits(t *testing.T) {
	g := newGraph()
	g.build([][]ir.Block{1: {2}, 2: {3}, 3: {4}, 4: nil})
	f := g.f
	if got := g.dom.IteratedFrontier(nil, []ir.Block{2}, 0); len(got) != 0 {
		t.Errorf("a chain has the frontier %v", got)
	}
	f.AppendOperand(f.Terminator(1), f.Label(4))
	f.SetOperand(f.Terminator(2), 1, f.Label(4))
	f.EraseBlock(3)
	dom := g.dom.Update(f)
	if dom.Idom(4) != 1 || dom.Reachable(3) || !slices.Equal(dom.Preds(4), []ir.Block{1, 2}) ||
		!slices.Equal(dom.IteratedFrontier(nil, []ir.Block{2}, 0), []ir.Block{4}) {
		t.Errorf("block 4 has idom %d and predecessors %v", dom.Idom(4), dom.Preds(4))
	}
}

func TestLivenessMatchesASearchForUses(t *testing.T) {
	var live analysis.Liveness
	for seed, g := range randomGraphs {
		defs, uses := g.someBlocks(), g.someBlocks()
		live.Reset(&g.dom.CFG)
		for _, b := range defs {
			live.Define(b)
		}
		for _, b := range uses {
			live.Use(b)
		}
		var want []ir.Block
		for _, b := range g.blocks {
			seen := g.reach(b, func(from ir.Block, _ int) bool { return !slices.Contains(defs, from) })
			if slices.ContainsFunc(uses, func(use ir.Block) bool { return seen[use] }) {
				want = append(want, b)
			}
		}
		if got := slices.Sorted(slices.Values(live.LiveIn)); !slices.Equal(got, want) {
			t.Fatalf("seed %d: live into %v, want %v", seed, got, want)
		}
		for _, b := range g.blocks {
			if live.IsLiveIn(b) != slices.Contains(want, b) || live.IsLiveOut(b) != slices.ContainsFunc(g.succs[b], live.IsLiveIn) {
				t.Fatalf("seed %d: block %d is live in: %v, out: %v", seed, b, live.IsLiveIn(b), live.IsLiveOut(b))
			}
		}
	}
}
