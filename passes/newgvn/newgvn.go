// Package newgvn removes the instructions of an LLVM function that compute, load
// or store what is already there.
//
// # Numbering
//
// It finds congruences optimistically, as in Gargi, "A Sparse Algorithm for
// Predicated Global Value Numbering" (2002): nothing is reached, and all is
// equal, until shown otherwise. Sweeps over the touched instructions go down the
// dominator tree, siblings in reverse postorder. States of MemorySSA are numbered
// along with values.
//
// A class has no leader while it is being found. It is named by a constant, an
// argument, or a term: a pure operation on the names of other classes, or the first
// phi, load or call that had a key. What a pure term means never changes, and the
// simplifier sees nothing else, so no result depends on one member's flags.
// Leaders are chosen at the end, by dominance.
//
// # Why it settles
//
// An edge only goes from untaken to taken. Between such changes, a class is a
// function of classes that come earlier in the sweep, except at a phi, and at a
// walk through a memory phi. A phi that has changed mostChanges times is pinned:
// it is its own class from then on, and no walk passes it. So each phi changes
// finitely often, and after the last change one sweep settles the rest. To keep the
// time linear too, the steps are counted; a function that needs too many is left as
// it is, with a remark.
//
// # Joins
//
// What is known only on each way into a join has no class. After elimination,
// such a value is translated to the predecessors, on candidates that are in no
// block, and becomes a phi. Numbering then runs again.
package newgvn

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// mostRounds bounds how often new phis lead to another numbering.
const mostRounds = 5

// Pass is ready as its zero value, and keeps its buffers between functions.
type Pass struct {
	c      *pass.Context
	f      *llvm.Func
	dom    *analysis.DomTree
	memory *analysis.MemorySSA
	alias  *analysis.Alias

	numbering
	table  table
	guards []guard
	search search
	// candidates are the values that were made in no block, to be erased.
	candidates []ir.Value
	scratch    []ir.Value
	needs      llvm.Needs
}

// Run optimizes f.
func (p *Pass) Run(c *pass.Context, f *llvm.Func) {
	p.c, p.f = c, f
	for round := 1; ; round++ {
		if !p.number() {
			c.Missed(f.Label(f.Entry()), "left as it is from here on: numbering its loops takes too many steps")
			return
		}
		p.eliminate()
		if round == mostRounds || !p.translateAll() {
			break
		}
	}
	if c.Remarking {
		p.explainLoads()
	}
}

// Classes returns, for each value of f, a value that names its congruence class;
// or zero for one that is never computed. It changes nothing, and returns nil if
// numbering takes too many steps.
func Classes(c *pass.Context, f *llvm.Func) []ir.Value {
	p := Pass{c: c, f: f}
	if !p.number() {
		return nil
	}
	classes := make([]ir.Value, f.NumValues())
	for _, v := range p.order {
		if f.BlockOf(v) != 0 {
			classes[v] = p.values[v].class
		}
	}
	for _, v := range f.Params {
		classes[v] = v
	}
	return classes
}

func (p *Pass) buildMemory() {
	p.dom, p.memory = p.c.Dom(), p.c.Memory(p.f)
	p.alias = &p.memory.Alias
}

// releaseMemory also erases the candidates, which the alias analysis may have seen.
func (p *Pass) releaseMemory() {
	p.memory.Release()
	p.eraseCandidates()
}

func (p *Pass) eraseCandidates() {
	for _, v := range p.candidates {
		p.f.Erase(v)
	}
	p.candidates = p.candidates[:0]
}

// candidate makes an operation that is in no block.
func (p *Pass) candidate(o llvm.Operation, operands []ir.Value) ir.Value {
	v := p.f.New(o.Op, o.Type, operands...)
	p.f.Define(v, o.Mode, o.Flags, o.Aux)
	p.candidates = append(p.candidates, v)
	return v
}
