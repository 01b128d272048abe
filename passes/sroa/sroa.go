// Package sroa is scalar replacement of aggregates: it cuts a stack slot into
// pieces that are used apart, and promotes those with mem2reg.
//
// Only bytes count, never the slot's declared type. A slot is cut wherever a write
// begins or ends, so that no write needs the bytes around it: a wide store is
// taken apart, and a wide load is put together. That keeps poison in the bytes that
// had it. A copy becomes a load and a store for each piece, which tells the slot at
// its other end where to cut; what is left of those at the end moves as bytes.
package sroa

import (
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/mem2reg"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/passes/predictable"
	"github.com/optlet/optlet/passes/slots"
)

// Pass splits and promotes allocas. The zero value is ready, and keeps its buffers.
type Pass struct {
	c        *pass.Context
	f        *llvm.Func
	promoter mem2reg.LLVM
	uses     slots.Uses
	// inspected are slots that calls read and do not write. Their loads are left to the forwarder.
	inspected []ir.Value
	forwarder predictable.LLVM

	queue, promotable []ir.Value
	queued            []bool // for each value
	// untyped are small slots that only copies use. They wait, since the other end
	// of a copy may yet say what they hold.
	untyped []ir.Value
	// budget is how many more uses may be visited or made.
	budget int

	root   ir.Value
	size   int64
	leaves []leaf
	bounds []uint64
	pieces []piece
	loads  []ir.Value
	// copied says that a copy writes to the slot. Unlike a store, it can bring poison to
	// only some of its bytes, which a narrow read beside them must not see.
	copied bool

	// hasLoadedCopy says that a copy has become loads in this function. See confinePoison.
	hasLoadedCopy bool
	exposed       []ir.Value
	bytes         []ir.Value // for each load: the same as a vector of bytes
}

const (
	// Copies between wide slots multiply, so the work is bounded by the function's size.
	baseBudget, budgetPerValue = 4096, 16
	// A huge function gets less for each value, or it would outgrow ir.MaxOperands.
	hugeBudget  = 1 << 19
	largestSlot = 1 << 40
)

// Run splits and promotes the allocas of f until nothing changes.
func (p *Pass) Run(c *pass.Context, f *llvm.Func) {
	allocas := p.promoter.Allocas(f)
	p.promoter.Promote(c, f, allocas)
	p.c, p.f, p.budget = c, f, min(baseBudget+budgetPerValue*f.NumValues(), hugeBudget+2*f.NumValues())
	firstNew := ir.Value(f.NumValues())
	for p.enqueue(allocas...); len(p.queue)+len(p.untyped) > 0; {
		if len(p.queue) == 0 {
			for i := 0; i < len(p.untyped); i++ {
				p.visit(p.untyped[i], true)
			}
			p.untyped = p.untyped[:0]
		}
		for i := 0; i < len(p.queue); i++ {
			p.queued[p.queue[i]] = false
			p.visit(p.queue[i], false)
		}
		p.queue = p.queue[:0]
		p.enqueue(p.promoter.Promote(c, f, p.promotable)...)
		p.promotable = p.promotable[:0]
	}
	if p.hasLoadedCopy {
		p.hasLoadedCopy = false
		p.sweep(firstNew)
		p.confinePoison(firstNew)
	}
	p.forwarder.Forward(c, f, p.inspected)
	p.inspected = p.inspected[:0]
	p.sweep(firstNew)
	if exhausted := p.budget < 0; c.Remarking {
		for _, alloca := range p.promoter.Allocas(f) {
			p.explain(alloca, exhausted)
		}
	}
}

// enqueue asks for a visit to each alloca that one of the pointers leads into.
func (p *Pass) enqueue(pointers ...ir.Value) {
	for _, v := range pointers {
		if v, _ = p.f.StripConstantOffsets(v); p.f.Op(v) != llvm.Alloca {
			continue
		}
		if p.queued = ir.Extended(p.queued, int(v)+1); !p.queued[v] {
			p.queued[v], p.queue = true, append(p.queue, v)
		}
	}
}

// collect lists the uses of an alloca. It returns what keeps it whole, if that is plain.
func (p *Pass) collect(alloca ir.Value) (blocker ir.Value) {
	p.root, p.size = alloca, p.f.AllocaSize(alloca)
	if p.size < 0 || p.size > largestSlot || p.f.Has(alloca, llvm.InAlloca|llvm.SwiftError) {
		return alloca
	}
	blocker = p.uses.CollectLLVM(p.f, alloca, p.size, true)
	p.budget -= len(p.uses.List) + len(p.uses.Addresses)
	return blocker
}

func (p *Pass) visit(alloca ir.Value, guessTypes bool) {
	if p.f.Op(alloca) != llvm.Alloca || p.budget < 0 || p.collect(alloca) != 0 || p.unfoldChoices() || !p.plan(guessTypes) {
		return
	}
	if only := p.pieces[0]; only.inMemory() && only.end == p.size {
		// Where some pointers cannot be moved as integers, no type is safe to guess.
		if !guessTypes && p.size <= largestGuess && only.traits&(pinned|accessed) == 0 && !p.keepsCopies() && !p.f.Module.HasNonIntegral() {
			p.untyped = append(p.untyped, alloca)
		}
		p.keepWhole()
		return
	}
	p.rewrite()
}

// keepWhole tidies a slot that cannot be split.
func (p *Pass) keepWhole() {
	for _, a := range p.uses.Addresses[1:] {
		if !a.Vague && a.Begin == 0 && p.f.Type(a.Value) == p.f.Type(p.root) {
			p.f.Replace(a.Value, p.root)
		}
	}
	var kinds uint32
	for _, u := range p.uses.List {
		kinds |= 1 << u.Kind
	}
	if kinds&(1<<slots.Load|1<<slots.Inspect|1<<slots.InOut|1<<slots.PartialStore) == 1<<slots.Load|1<<slots.Inspect {
		p.inspected = append(p.inspected, p.root)
	}
}

// sweep erases what the pass made and nothing came to use.
func (p *Pass) sweep(first ir.Value) {
	f, work := p.f, p.loads[:0]
	for v := first; int(v) < f.NumValues(); v++ {
		for work = append(work, v); len(work) > 0; {
			dead := work[len(work)-1]
			work = work[:len(work)-1]
			if dead >= first && !f.IsConstant(dead) && f.IsRemovable(dead) && !f.HasRealUses(dead) {
				work = append(work, f.Operands(dead)...)
				f.Discard(dead)
			}
		}
	}
	p.loads = work
}

// explain says why an alloca is left.
func (p *Pass) explain(alloca ir.Value, exhausted bool) {
	cause, why := p.collect(alloca), "its address escapes"
	switch {
	case cause == alloca:
		why = "it is no plain slot of a known size, as declared"
	case cause != 0:
	case exhausted:
		cause, why = alloca, "splitting would grow the function too much, for the slot"
	default:
		cause, why = p.obstacle()
	}
	p.c.Missed(alloca, p.f.Describe(alloca)+" stays in memory: "+why+" on line "+strconv.Itoa(p.c.Line(cause)), cause)
}

func (p *Pass) obstacle() (cause ir.Value, why string) {
	cause, why = p.root, "no one value can stand for its bytes, from its declaration"
	for _, u := range p.uses.List {
		switch {
		case u.Kind == slots.Escape:
			return u.Inst, "its address is chosen among others"
		case u.Kind > slots.Fill && u.Kind < slots.Escape:
			return u.Inst, "its address is needed"
		case u.Kind == slots.Load || u.Kind == slots.Store:
			cause, why = u.Inst, "no one type serves all its accesses, such as that"
		case u.Kind <= slots.Fill && cause == p.root:
			cause, why = u.Inst, "it is only copied or filled, as"
		}
	}
	return cause, why
}
