package analysis_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/optlet/optlet/internal/irgen"
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
)

func generated() string { return string(irgen.Module(1, 100, irgen.Options{})) }

func withAccess(f *llvm.Func, m *analysis.MemorySSA) (all []ir.Value) {
	for b := range f.Blocks() {
		for v := range f.Instructions(b) {
			if m.Access(v) != 0 && f.Next(v) != 0 {
				all = append(all, v)
			}
		}
	}
	return all
}

// checkClobber goes back from a load along every path, and wants to come to its
// clobber before any write. It asks about single iterations, for which an answer
// of "apart" is the easiest to get.
func checkClobber(t *testing.T, f *llvm.Func, dom *analysis.DomTree, m *analysis.MemorySSA, load ir.Value) (skips bool) {
	t.Helper()
	at, state := m.Alias.LocationOf(load), m.Defining(m.Access(load))
	clobber, seen := m.Clobber(state, at), map[ir.Value]bool{}
	if m.Alias.IsConstant(at) {
		return false
	}
	for work := []ir.Value{load}; len(work) > 0; {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		var before []ir.Value
		switch b := f.BlockOf(v); {
		case f.Prev(v) != 0:
			before = append(before, f.Prev(v))
		case m.Phi(b) == clobber:
		case b == f.Entry() && clobber != m.LiveOnEntry:
			t.Fatalf("@%s: the clobber of %s does not dominate it", f.Name, f.Describe(load))
		default:
			for _, pred := range dom.Preds(b) {
				if dom.Reachable(pred) {
					before = append(before, f.Terminator(pred))
				}
			}
		}
		for _, w := range before {
			if seen[w] || m.Access(w) == clobber {
				continue
			}
			if f.Op(m.Access(w)) == ir.MemoryDef && m.Alias.Effect(w, at, analysis.Span{})&llvm.WritesMemory != 0 {
				t.Fatalf("@%s: %s may see %s, after its clobber", f.Name, f.Describe(load), f.Describe(w))
			}
			seen[w], work = true, append(work, w)
		}
	}
	return clobber != state
}

func TestMemorySSAStaysRightUnderEdits(t *testing.T) {
	random, skips := rand.New(rand.NewPCG(1, 0)), 0
	eachFunction(t, generated(), func(f *llvm.Func, dom *analysis.DomTree, m *analysis.MemorySSA) {
		for range 4 {
			for _, v := range withAccess(f, m) {
				if f.Op(v) == llvm.Load && checkClobber(t, f, dom, m, v) {
					skips++
				}
			}
			for _, v := range withAccess(f, m) {
				switch state := m.Defining(m.Access(v)); {
				case random.IntN(3) != 0:
					continue
				case f.Op(v) == llvm.Store && random.IntN(2) == 0:
					m.AddUse(f.BuilderAt(v).Load(llvm.I8, f.Address(v), 1), state)
				case !f.HasUses(v):
					m.Remove(v)
					f.Erase(v)
				}
				if bad := m.Verify(); bad != 0 {
					t.Fatalf("@%s: wrong at %s", f.Name, f.Describe(bad))
				}
			}
		}
	})
	if skips < 1000 {
		t.Errorf("the walker got past a write only %d times", skips)
	}
}

func TestVerifyFindsAnEditThatItWasNotToldOf(t *testing.T) {
	eachFunction(t, generated(), func(f *llvm.Func, _ *analysis.DomTree, m *analysis.MemorySSA) {
		all := withAccess(f, m)
		i := slices.IndexFunc(all, func(v ir.Value) bool { return f.Op(v) == llvm.Store })
		if i < 0 {
			return
		}
		load := f.BuilderAt(all[i]).Load(llvm.I8, f.Address(all[i]), 1)
		missing := m.Verify()
		m.AddUse(load, m.Access(all[i]))
		misplaced := m.Verify()
		m.Remove(load)
		f.Erase(load)
		if f.Erase(all[i]); missing != load || misplaced != load || m.Verify() == 0 {
			t.Errorf("@%s: Verify gave %d, %d and %d for the load %d", f.Name, missing, misplaced, m.Verify(), load)
		}
	})
}

func TestMemorySSALeavesNoTrace(t *testing.T) {
	eachFunction(t, generated(), func(f *llvm.Func, dom *analysis.DomTree, m *analysis.MemorySSA) {
		m.Release()
		version := f.Version()
		m.Build(f, dom)
		m.Release()
		for b := range f.Blocks() {
			for _, user := range f.Uses(f.Label(b)) {
				if f.BlockOf(user) == 0 || f.Version() != version {
					t.Fatalf("@%s has changed", f.Name)
				}
			}
		}
	})
}
