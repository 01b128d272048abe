package newgvn

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/simplify"
)

// classesOf puts the classes of some operands of v in p.operands, and reports
// whether refining them by v's guards changed any.
func (p *Pass) classesOf(operands []ir.Value, guard uint32) (refined bool) {
	p.operands = p.operands[:0]
	for _, x := range operands {
		class := p.classOf(x)
		if p.isGuarded(class, guard) {
			better := p.refine(class, guard)
			class, refined = better, refined || better != class
		}
		p.operands = append(p.operands, class)
	}
	return refined
}

func (p *Pass) evaluateOperation(v ir.Value) ir.Value {
	f, o, like, guard := p.f, p.f.OperationOf(v), v, p.values[v].guard
	switch x := f.Operand(v, 0); {
	case f.IsStrictFloat(v):
		return v
	case o.Op == llvm.Freeze && f.WellDefined(x):
		return p.classOf(x)
	case o.Op == llvm.ExtractValue && f.IntrinsicOf(x)-llvm.SAddOverflow < 6 && f.IsZero(f.Operand(v, 1)):
		// The first half of checked arithmetic is the plain operation.
		o, like = llvm.Operation{Op: llvm.Add + ir.Op(f.IntrinsicOf(x)-llvm.SAddOverflow)/2, Type: o.Type}, x
		p.follow(f.Operand(x, 1))
		p.follow(f.Operand(x, 2))
	}
	gather := func(guard uint32) bool {
		if like != v {
			return p.classesOf(f.Args(like), guard)
		}
		return p.classesOf(f.Operands(v), guard)
	}
	refined := gather(guard)
	if same := simplify.Operation(f, o, p.operands); same != 0 {
		return same
	}
	if o.Op == llvm.ICmp && o.Type == llvm.I1 {
		if known := p.implied(llvm.Predicate(o.Mode), p.operands[0], p.operands[1], guard); known != 0 {
			return known
		}
	}
	p.values[v].computes = true
	if refined {
		// What was computed before the guard was known still serves.
		gather(0)
		if name := p.table.entries[p.findOperation(o)].name; name != v && p.leads(name, v) {
			p.follow(name)
			return name
		}
		gather(guard)
	}
	isTerm := like == v && slices.Equal(p.operands, f.Operands(v))
	e := &p.table.entries[p.findOperation(o)]
	if e.name == 0 {
		if e.name = v; !isTerm {
			e.name = p.candidate(o, p.operands)
		}
	}
	return e.name
}

// leads reports whether a name is an instruction of its own class that comes before v on every path.
func (p *Pass) leads(name, v ir.Value) bool {
	return p.f.BlockOf(name) != 0 && p.values[name].class == name && p.dom.Available(p.f, name, v)
}

// findOperation looks up a pure operation on p.operands in its one form. Flags are
// no part of that, except for the one that the alias analysis reads.
func (p *Pass) findOperation(o llvm.Operation) uint32 {
	f, operands, flags := p.f, p.operands, o.Flags
	var pair [2]ir.Value
	switch o.Flags = 0; {
	case o.Op == llvm.GetElementPtr:
		if o.Flags = flags & llvm.NUSW; !llvm.IsPointer(o.Type) {
			break
		}
		if offset, constant := f.SplitIndices(ir.Type(o.Aux), operands, nil); constant {
			o.Flags, o.Aux, o.Bits, operands = 0, 0, uint64(offset), operands[:1]
		}
	case len(operands) != 2 || operands[0] <= operands[1]:
	case o.Op == llvm.ICmp || o.Op == llvm.FCmp:
		o.Mode = uint8(llvm.Predicate(o.Mode).Swapped())
		fallthrough
	case llvm.IsCommutative(o.Op):
		pair = [2]ir.Value{operands[1], operands[0]}
		operands = pair[:]
	}
	return p.table.find(o, operands)
}

// name returns the class of a phi, a load or a call that has a key. The first to
// have the key names the class, until its own key changes.
func (p *Pass) name(v ir.Value, o llvm.Operation, operands []ir.Value) ir.Value {
	index := p.table.find(o, operands)
	e := &p.table.entries[index]
	p.values[v].computes = true
	switch {
	case e.name == 0 || e.name == v:
		e.name, p.values[v].entry = v, index
	case o.Op == llvm.Call && !p.f.CanMergeCalls(e.name, v):
		return v
	default:
		p.follow(e.name)
	}
	return e.name
}

func (p *Pass) evaluateCall(v ir.Value) ir.Value {
	f, access := p.f, p.memory.Access(v)
	t, id := f.Type(v), f.IntrinsicOf(v)
	if t == llvm.Void || t == llvm.Token || f.Op(access) == ir.MemoryDef || len(f.Bundles(v)) > 0 ||
		llvm.TailKind(f.Mode(v)) == llvm.MustTailCall {
		return v
	}
	p.classesOf(f.Operands(v), p.values[v].guard)
	if same := simplify.Intrinsic(f, id, t, p.operands[1:]); same != 0 {
		return same
	}
	// A coroutine may go on in another thread, where even a call that reads nothing has another result.
	if f.CallAttrs(v).Set&(llvm.Convergent|llvm.StrictFP|llvm.NoMerge|llvm.MissingGroup) != 0 || f.IsAllocation(v) ||
		f.Header.Attrs.Has(llvm.PresplitCoroutine|llvm.StrictFP) {
		return v
	}
	if args := p.operands[1:]; id.IsCommutative() && args[0] > args[1] {
		args[0], args[1] = args[1], args[0]
	}
	state := ir.Value(0)
	if access != 0 {
		state = p.memory.CallClobber(p.memory.Defining(access), v)
	}
	p.operands = append(p.operands, state)
	return p.name(v, llvm.Operation{Op: llvm.Call, Type: t}, p.operands)
}

func (p *Pass) evaluatePhi(phi ir.Value) ir.Value {
	f, b := p.f, p.f.BlockOf(phi)
	if p.values[phi].changes == mostChanges {
		return phi
	}
	p.steps -= f.NumIncoming(phi) / 2
	p.pairs = p.pairs[:0]
	for i := range f.NumIncoming(phi) {
		if x, from := f.Incoming(phi, i); p.isTaken(from, b) {
			p.pairs = append(p.pairs, uint64(from)<<32|uint64(x))
		}
	}
	if same := p.commonClass(phi); same != 0 {
		return same
	}
	slices.Sort(p.pairs)
	p.operands = p.operands[:0]
	for _, pair := range p.pairs {
		p.operands = append(p.operands, p.classOf(ir.Value(pair)))
	}
	// Edges are never taken back, so the number of operands says which they are for.
	return p.name(phi, llvm.Operation{Op: ir.Phi, Type: f.Type(phi), Aux: uint32(b)}, p.operands)
}

// commonClass returns the class that a phi has on all the edges in p.pairs, or
// zero. That class must have a member above the phi: members on the separate ways
// in may each have flags that the others lack.
func (p *Pass) commonClass(phi ir.Value) ir.Value {
	f, b := p.f, p.f.BlockOf(phi)
	var common, witness ir.Value
	undefined, single := ir.Value(0), true
	for _, pair := range p.pairs {
		x := ir.Value(pair)
		switch class := p.classOf(x); {
		case x == phi || class == phi:
			continue
		case f.IsUndefined(class):
			if single = false; undefined == 0 || f.Op(class) == ir.Undef {
				undefined = class
			}
			continue
		case common != 0 && class != common:
			return p.guardedClass(phi)
		default:
			single = single && (witness == 0 || x == witness)
			if common = class; witness == 0 || p.dom.AvailableOnEntry(f, x, b) {
				witness = x
			}
		}
	}
	if common == 0 {
		return undefined
	}
	switch {
	case f.IsConstant(common) || f.Op(common) == ir.Argument:
		witness = common
	case single || p.dom.AvailableOnEntry(f, witness, b):
	case p.leads(common, f.First(b)):
		p.follow(common)
		witness = common
	default:
		return 0
	}
	if f.Op(undefined) == ir.Undef && !f.NeverPoison(witness) {
		return 0 // undef may become any value, but not poison
	}
	return common
}

// guardedClass is commonClass for a phi whose operands are equal only given how the edges are chosen.
func (p *Pass) guardedClass(phi ir.Value) ir.Value {
	const mostEdges = 4
	f, b := p.f, p.f.BlockOf(phi)
	if len(p.pairs) > mostEdges {
		return 0
	}
next:
	for _, choice := range p.pairs {
		class := p.classOf(ir.Value(choice))
		if class == phi || f.IsUndefined(class) || !f.IsConstant(class) && !p.dom.AvailableOnEntry(f, ir.Value(choice), b) {
			continue
		}
		for _, pair := range p.pairs {
			guard, other := p.edgeGuard(ir.Block(pair>>32), b), p.classOf(ir.Value(pair))
			if other != class && p.refine(other, guard) != p.refine(class, guard) {
				continue next
			}
		}
		return class
	}
	return 0
}
