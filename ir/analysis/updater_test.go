package analysis_test

import (
	"runtime/debug"
	"slices"
	"testing"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
)

// variable is the result of the updater: a user of its value in each block that reads it.
type variable struct {
	defs, reads map[ir.Block]ir.Value
	phis        []ir.Value
}

func (g *graph) update(u *analysis.Updater, defs, reads []ir.Block, promise bool, simplify func(ir.Value) ir.Value) variable {
	f := g.f
	v := variable{defs: map[ir.Block]ir.Value{}, reads: map[ir.Block]ir.Value{}}
	u.Reset(f, g.dom, someType)
	for _, b := range defs {
		v.defs[b] = f.Scalar(someOp, someType, uint64(b))
		u.Define(b, v.defs[b])
	}
	for _, b := range reads {
		if promise {
			u.WillRead(b)
		}
	}
	for _, b := range reads {
		v.reads[b] = f.New(someOp, someType, u.AtStart(b))
	}
	v.phis = slices.Clone(u.Finish(simplify))
	return v
}

func keepPhi(ir.Value) ir.Value { return 0 }

// walk runs a random path, and requires each read to see the latest definition.
func (g *graph) walk(t *testing.T, seed uint64, v variable) {
	t.Helper()
	f := g.f
	held := map[ir.Value]ir.Value{}
	evaluate := func(x ir.Value) ir.Value {
		if f.IsConstant(x) {
			return x
		}
		return held[x]
	}
	current, b := f.Undef(someType), ir.Block(1)
	for range 60 {
		if read := v.reads[b]; read != 0 && evaluate(f.Operand(read, 0)) != current {
			t.Fatalf("seed %d: block %d reads %d, want %d", seed, b, evaluate(f.Operand(read, 0)), current)
		}
		if def := v.defs[b]; def != 0 {
			current = def
		}
		if len(g.succs[b]) == 0 {
			return
		}
		next := g.succs[b][g.IntN(len(g.succs[b]))]
		for _, phi := range v.phis {
			if f.BlockOf(phi) == next {
				held[phi] = evaluate(f.IncomingFrom(phi, b))
			}
		}
		b = next
	}
}

func TestEveryPathReadsItsLatestDefinition(t *testing.T) {
	var u analysis.Updater
	for seed, g := range randomGraphs {
		for mode := range 4 {
			simplify := []func(ir.Value) ir.Value{keepPhi, g.f.UniqueIncoming}[mode/2]
			v := g.update(&u, g.someBlocks(), g.someBlocks(), mode%2 == 1, simplify)
			for range 8 {
				g.walk(t, seed, v)
			}
			for _, phi := range v.phis {
				if g.f.NumIncoming(phi) != len(g.preds[g.f.BlockOf(phi)]) || simplify(phi) != 0 {
					t.Fatalf("seed %d: phi %d with operands %v is incomplete or trivial", seed, phi, g.f.Operands(phi))
				}
			}
		}
	}
}

func TestPhisGoWhereDefinitionsMeetAndTheVariableIsLive(t *testing.T) {
	var u analysis.Updater
	for seed, g := range randomGraphs {
		defs, reads := g.someBlocks(), g.someBlocks()
		want := slices.DeleteFunc(g.iteratedFrontier(g.dominance(), defs, 0), func(b ir.Block) bool {
			seen := g.reach(b, func(from ir.Block, _ int) bool { return !slices.Contains(defs, from) })
			return !slices.ContainsFunc(reads, func(read ir.Block) bool { return seen[read] })
		})
		var got []ir.Block
		for _, phi := range g.update(&u, defs, reads, seed%2 == 1, keepPhi).phis {
			got = append(got, g.f.BlockOf(phi))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("seed %d: defs %v, reads %v: phis in %v, want %v in %v", seed, defs, reads, got, want, g.succs)
		}
	}
}

// These would overflow the small stack if anything recursed, and would not end
// if anything were quadratic.
func TestLongChainsNeedNoDeepStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	const n = 100_000
	for _, c := range []struct {
		name  string
		extra func(b ir.Block) ir.Block // one more successor
		idom  ir.Block                  // of the last block
		phis  int                       // for definitions in the first and the middle block
	}{
		{"straight", func(b ir.Block) ir.Block { return b + 1 }, n - 1, 0},
		{"early exits", func(ir.Block) ir.Block { return n }, 1, 1},
		{"one loop", func(ir.Block) ir.Block { return 2 }, n - 1, 0},
		{"nested loops", func(b ir.Block) ir.Block { return min(max(n-b, 2), b+1) }, n - 1, 0},
		{"ladder", func(b ir.Block) ir.Block { return min(b+2, n) }, 1, n / 2},
	} {
		succs := make([][]ir.Block, n+1)
		for b := ir.Block(1); b < n; b++ {
			succs[b] = []ir.Block{b + 1, c.extra(b)}
		}
		g := newGraph()
		g.build(succs)
		v := g.update(new(analysis.Updater), []ir.Block{1, n / 2}, []ir.Block{n}, false, g.f.UniqueIncoming)
		var live analysis.Liveness
		live.Reset(&g.dom.CFG)
		live.Define(1)
		live.Use(n)
		if g.dom.Idom(n) != c.idom || len(v.phis) != c.phis || len(live.LiveIn) != n-1 {
			t.Errorf("%s: idom %d, %d phis, live into %d blocks", c.name, g.dom.Idom(n), len(v.phis), len(live.LiveIn))
		}
	}
}
