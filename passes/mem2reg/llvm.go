package mem2reg

import (
	"slices"
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/passes/promote"
)

// LLVM promotes allocas. The zero value is ready, and keeps its buffers between functions.
type LLVM struct {
	c      *pass.Context
	f      *llvm.Func
	dom    *analysis.DomTree
	engine promote.Engine

	candidates []ir.Value
	slots      []slot
	// addresses holds, for each slot, the alloca and the casts of it; uses holds
	// what uses those and is no load or store.
	addresses []ir.Value
	uses      []use
	accesses  []access
	variables []variable // of the slot that is being promoted
	current   *slot
	lastPhi   []ir.Value // for each block, when it was last looked at
	// stored are the allocas whose address a promoted slot held.
	stored []ir.Value

	loads, stores int
}

type slot struct {
	typ                      ir.Type
	firstAddress, endAddress int
	firstUse, endUse         int
}

type use struct {
	slot ir.Use
	user ir.Value
}

type access struct {
	inst ir.Value
	role promote.Role
}

// Run promotes every alloca of f that can be.
func (p *LLVM) Run(c *pass.Context, f *llvm.Func) {
	allocas := p.Allocas(f)
	p.Promote(c, f, allocas)
	if c.Remarking {
		p.explainKept(allocas)
	}
}

// Allocas lists the allocas of f, in a slice that the next call reuses.
func (p *LLVM) Allocas(f *llvm.Func) []ir.Value {
	p.candidates = f.AppendAll(p.candidates[:0], llvm.Alloca, llvm.Alloca)
	return p.candidates
}

// Promote promotes those of the allocas, which are distinct, that can be, and then any
// whose address only they held. It returns every alloca whose address a promoted slot
// held, in a slice that the next call reuses; some are erased, and some repeat.
func (p *LLVM) Promote(c *pass.Context, f *llvm.Func, allocas []ir.Value) []ir.Value {
	p.c, p.f, p.loads, p.stores, p.stored = c, f, 0, 0, p.stored[:0]
	for len(allocas) > 0 {
		p.dom = c.Dom()
		p.engine.Reset(f.Core())
		p.slots, p.addresses, p.uses = p.slots[:0], p.addresses[:0], p.uses[:0]
		for _, alloca := range allocas {
			if f.Op(alloca) == llvm.Alloca {
				p.consider(alloca)
			}
		}
		known := len(p.stored)
		p.engine.Run(p.dom, p)
		c.Count("slots promoted", len(p.slots))
		slices.Sort(p.stored[known:])
		allocas = slices.Compact(p.stored[known:])
		p.stored = p.stored[:known+len(allocas)]
	}
	c.Count("loads removed", p.loads)
	c.Count("stores removed", p.stores)
	return p.stored
}

func (p *LLVM) consider(alloca ir.Value) {
	s := slot{firstAddress: len(p.addresses), firstUse: len(p.uses)}
	if blocker, _ := p.collect(alloca, &s); blocker != 0 {
		p.addresses, p.uses = p.addresses[:s.firstAddress], p.uses[:s.firstUse]
		return
	}
	if s.typ == 0 {
		s.typ = p.f.AccessType(alloca)
	}
	s.endAddress, s.endUse = len(p.addresses), len(p.uses)
	p.slots = append(p.slots, s)
	p.engine.AddSlot(s.typ)
	p.engine.AddAccess(alloca, promote.Writes)
	for _, a := range p.accesses {
		p.engine.AddAccess(a.inst, a.role)
	}
}

// collect gathers the uses of an alloca, or returns one that keeps it in memory
// and why. The slot's type is that of its accesses, whatever it was declared as.
func (p *LLVM) collect(alloca ir.Value, s *slot) (blocker ir.Value, why string) {
	f := p.f
	p.accesses = p.accesses[:0]
	p.addresses = append(p.addresses, alloca)
	for i := s.firstAddress; i < len(p.addresses); i++ {
		for u, user := range f.Uses(p.addresses[i]) {
			if why := p.classify(u, user, s); why != "" {
				return user, why
			}
		}
	}
	return 0, ""
}

func (p *LLVM) classify(u ir.Use, user ir.Value, s *slot) (why string) {
	f := p.f
	switch op := f.Op(user); op {
	case llvm.Load, llvm.Store:
		return p.classifyAccess(u, user, s)
	case llvm.Debug:
		p.uses = append(p.uses, use{u, user})
	case llvm.BitCast, llvm.AddrSpaceCast, llvm.GetElementPtr:
		for _, index := range f.Operands(user)[1:] {
			if !f.IsZero(index) {
				return "a part of it is addressed"
			}
		}
		p.addresses = append(p.addresses, user)
	case llvm.Call, llvm.Invoke, llvm.CallBr:
		switch id := f.IntrinsicOf(user); {
		case id == llvm.LifetimeStart && analysis.MarkerCovers(f, user, p.addresses[s.firstAddress]):
			p.accesses = append(p.accesses, access{user, promote.Writes})
		case id == llvm.LifetimeStart || id == llvm.LifetimeEnd || id == llvm.Assume:
			p.uses = append(p.uses, use{u, user})
		default:
			return "its address is passed to a call"
		}
	default:
		return "its address is used as a value"
	}
	return ""
}

func (p *LLVM) classifyAccess(u ir.Use, user ir.Value, s *slot) (why string) {
	f, role := p.f, promote.Reads
	if f.Op(user) == llvm.Store {
		if role = promote.Writes; f.OperandIndex(user, u) == 0 {
			return "its address is stored"
		}
	}
	switch t := f.AccessType(user); {
	case f.Has(user, llvm.Volatile):
		return "it has a volatile access"
	case s.typ != 0 && s.typ != t:
		return "it is accessed as another type"
	default:
		s.typ = t
	}
	p.accesses = append(p.accesses, access{user, role})
	return ""
}

// Begin starts on a slot.
func (p *LLVM) Begin(index int) ir.Value {
	p.current = &p.slots[index]
	p.variables = p.variables[:0]
	for _, u := range p.uses[p.current.firstUse:p.current.endUse] {
		if p.f.IsDebug(u.user) {
			p.noteVariable(u)
		}
	}
	return p.f.Poison(p.current.typ)
}

// Rewrite replaces a load or a store with the value that it moves.
func (p *LLVM) Rewrite(inst, current ir.Value) ir.Value {
	f := p.f
	switch f.Op(inst) {
	case llvm.Load:
		if p.c.Remarking {
			p.c.Done(inst, "replaced "+p.c.Load(inst)+" with "+f.Describe(current), current)
		}
		f.Replace(inst, current)
		p.loads++
		return 0
	case llvm.Store:
		stored := f.Operand(inst, 0)
		if p.describeValue(stored, inst, false); llvm.IsPointer(f.Type(stored)) {
			p.noteStoredAddress(stored)
		}
		f.Erase(inst)
		p.stores++
		return stored
	case llvm.Call:
		f.Erase(inst)
	}
	// A slot is undefined when it is made and whenever its lifetime starts, so no
	// value is carried around a loop for it.
	return f.Undef(p.current.typ)
}

func (p *LLVM) noteStoredAddress(pointer ir.Value) {
	f := p.f
	const longestChain = 32
	for range longestChain {
		switch f.Op(pointer) {
		case llvm.Alloca:
			p.stored = append(p.stored, pointer)
			return
		case llvm.BitCast, llvm.AddrSpaceCast, llvm.GetElementPtr:
			pointer = f.Operand(pointer, 0)
		default:
			return
		}
	}
}

// Simplify returns the one value that a new phi can be replaced with, or zero.
func (p *LLVM) Simplify(phi ir.Value) ir.Value {
	return p.f.PhiValue(phi, func(x ir.Value) bool { return p.dom.AvailableOnEntry(p.f, x, p.f.BlockOf(phi)) })
}

// End names the phis of a slot, and erases what is left of it.
func (p *LLVM) End(_ int, phis []ir.Value) {
	f, s := p.f, p.current
	alloca := p.addresses[s.firstAddress]
	for i, phi := range phis {
		f.Origin(phi).Offset = f.Origin(alloca).Offset
		if !f.Origin(alloca).Name.Empty() {
			f.NameAfter(phi, alloca, "."+strconv.Itoa(i))
		}
		if len(p.variables) > 0 {
			p.describeValue(phi, p.afterPhis(phi), true)
		}
	}
	p.c.Count("phis inserted", len(phis))
	if p.c.Remarking {
		p.c.Done(alloca, "promoted "+f.Describe(alloca)+" to SSA values")
	}
	for _, u := range p.uses[s.firstUse:s.endUse] {
		p.dropUse(u)
	}
	for _, address := range p.addresses[s.firstAddress:s.endAddress] {
		f.Discard(address)
	}
}

// dropUse removes a use that only describes the slot.
func (p *LLVM) dropUse(u use) {
	f := p.f
	switch user := u.user; {
	case f.IsDebug(user):
		p.retireDebug(u)
	case f.IntrinsicOf(user) == llvm.Assume:
		f.DropBundleUse(user, u.slot)
	case f.Op(user) != ir.Erased:
		f.Erase(user)
	}
}

func (p *LLVM) explainKept(allocas []ir.Value) {
	for _, alloca := range allocas {
		if p.f.Op(alloca) != llvm.Alloca {
			continue
		}
		p.addresses, p.uses = p.addresses[:0], p.uses[:0]
		if blocker, why := p.collect(alloca, &slot{}); blocker != 0 {
			p.c.Missed(alloca, p.f.Describe(alloca)+" stays in memory: "+why+" on line "+strconv.Itoa(p.c.Line(blocker)), blocker)
		}
	}
}
