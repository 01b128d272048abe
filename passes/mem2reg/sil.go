package mem2reg

import (
	"slices"
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/sil"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/passes/promote"
)

// SIL promotes alloc_stacks. The zero value is ready, and keeps its buffers between functions.
//
// A slot owns its value. Every access that overwrites or deallocates a managed
// slot also reads it, and consumes what it finds. So each value that is stored, and
// each new phi, is consumed once on every path, whatever the shape of the graph.
type SIL struct {
	c      *pass.Context
	f      *sil.Func
	dom    *analysis.DomTree
	engine promote.Engine
	// closedJoins says that some join cannot be given an argument.
	closedJoins bool

	candidates []ir.Value
	slots      []stackSlot
	survey     survey
	blocks     []ir.Block
	lastDebug  []ir.Value // for each block, the last that describes a new phi
	moved      []bool     // for each value
	enders     []ir.Value // for each value, the first in the block that may consume it

	// The rest is about the slot that is being promoted.
	current   *stackSlot
	firstMade ir.Value
	named     []namedVariable
	forgotten []ir.Value // the end_lifetimes of new phis
	reborrows []ir.Value // the borrows that a phi takes over
	needed    []bool     // for each value from firstMade on
	work      []ir.Value
}

type stackSlot struct {
	alloc ir.Value
	typ   ir.Type
	// managed says that the slot's values have ownership.
	managed bool
}

// Run promotes every alloc_stack of f that can be.
func (p *SIL) Run(c *pass.Context, f *sil.Func) {
	p.c, p.f, p.dom, p.closedJoins = c, f, c.Dom(), false
	p.candidates, p.slots = p.candidates[:0], p.slots[:0]
	for b := range f.Blocks() {
		for _, succ := range p.dom.Succs(b) {
			p.closedJoins = p.closedJoins || len(p.dom.Preds(succ)) > 1 && !f.PassesArguments(f.Terminator(b))
		}
		for v := f.First(b); v != 0; v = f.Next(v) {
			if f.Op(v) == sil.AllocStack {
				p.candidates = append(p.candidates, v)
			}
		}
	}
	p.engine.Reset(f.Core())
	for i := 0; i < len(p.candidates); i++ { // a split adds more
		p.consider(p.candidates[i])
	}
	p.moved, p.lastDebug = p.moved[:0], ir.Zeroed(p.lastDebug, f.NumBlocks())
	if p.engine.Run(p.dom, p); f.OSSA && len(p.slots) > 0 {
		p.mergeCopies()
	}
	c.Count("slots promoted", len(p.slots))
	clear(p.named[:cap(p.named)])
}

func (p *SIL) consider(alloc ir.Value) {
	f, s := p.f, &p.survey
	blocker, why := s.take(f, alloc)
	if blocker == 0 && p.closedJoins {
		blocker, why = p.findClosedJoin(alloc), "its value would have to be passed by"
	}
	if blocker == 0 && p.normalize() {
		blocker, why = s.take(f, alloc)
	}
	if blocker != 0 {
		if p.c.Remarking {
			p.c.Missed(alloc, f.Describe(alloc)+" stays in memory: "+why+" the "+f.Mnemonic(blocker)+" on line "+strconv.Itoa(p.c.Line(blocker)), blocker)
		}
		return
	}
	if s.partial != 0 {
		p.split(alloc)
		return
	}
	slot := stackSlot{alloc, f.Pointee(f.Type(alloc)), s.managed}
	p.slots = append(p.slots, slot)
	p.engine.AddSlot(slot.typ)
	p.engine.AddAccess(alloc, promote.Writes)
	for _, v := range s.accesses {
		p.engine.AddAccess(v, p.roleOf(v))
	}
}

func (p *SIL) roleOf(v ir.Value) promote.Role {
	const both = promote.Reads | promote.Writes
	switch op := p.f.Op(v); {
	case p.survey.lent != 0: // each access finds its value at its store_borrow
		return 0
	case op == sil.Store && !p.survey.managed:
		return promote.Writes
	case op == sil.DeallocStack && !p.survey.managed:
		return 0
	case op == sil.Store || op == sil.DeallocStack || op == sil.CopyAddr || p.f.Has(v, sil.Take) || op == sil.DestroyAddr && p.survey.managed:
		return both
	}
	return promote.Reads
}

// findClosedJoin returns a terminator that may have to pass the slot's value and
// cannot, or zero. The compiler splits such edges, so only edited SIL has them.
func (p *SIL) findClosedJoin(alloc ir.Value) ir.Value {
	f, blocks := p.f, p.blocks[:0]
	for _, v := range p.survey.accesses {
		if p.roleOf(v)&promote.Writes != 0 && p.dom.Reachable(f.BlockOf(v)) {
			blocks = append(blocks, f.BlockOf(v))
		}
	}
	slices.Sort(blocks)
	blocks = slices.Compact(blocks)
	p.blocks = p.dom.IteratedFrontier(blocks, blocks, f.BlockOf(alloc))
	for _, b := range p.blocks[len(blocks):] {
		for _, pred := range p.dom.Preds(b) {
			if branch := f.Terminator(pred); !f.PassesArguments(branch) {
				return branch
			}
		}
	}
	return 0
}

// normalize removes the slot's access markers, and turns its copy_addrs into loads
// and stores. It reports whether the survey is stale.
func (p *SIL) normalize() (stale bool) {
	f := p.f
	for _, v := range p.survey.markers {
		if f.Op(v) == sil.BeginAccess {
			stale = stale || f.Type(v) != f.Type(f.Operand(v, 0)) // it may be spelled otherwise
			f.ReplaceAllUses(v, f.Operand(v, 0))
		}
		f.Erase(v)
	}
	for _, v := range p.survey.accesses {
		if f.Op(v) == sil.CopyAddr {
			f.ExpandCopy(v)
			stale = true
		}
	}
	return stale
}
