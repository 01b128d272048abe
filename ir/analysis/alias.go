package analysis

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// The sizes of a Location that are not a number of bytes.
const (
	// Onward is any bytes from the pointer on.
	Onward = llvm.UnknownSize
	// Anywhere is any bytes of the pointer's object, before the pointer too.
	Anywhere = -2
)

// Location is the memory that an access touches.
type Location struct {
	Pointer ir.Value
	// Access is the instruction whose TBAA tag and scopes apply, or zero.
	Access ir.Value
	Size   int64
}

// Span says what may lie between the two accesses of a query. The zero Span
// is for two in the same iteration of every loop.
type Span struct {
	// Since is a block that both accesses follow. A value that is not computed by its
	// end may differ between them, since a loop may have gone around.
	Since ir.Block
	// Carried says that they may be in different iterations, so scopes say nothing.
	Carried bool
}

// Alias tells which accesses of an LLVM function may touch the same memory. It
// remembers what it has learned of each value, so Reset it after an edit that
// gives a pointer another meaning or lets one escape. Pointers may be values
// that are in no block.
type Alias struct {
	// Pointer, if set, gives the value to use in place of an access's address.
	Pointer func(ir.Value) ir.Value

	f   *llvm.Func
	dom *DomTree

	facts     []pointerFacts // for each value
	addresses []address
	indices   []index
	rest      []index
	sources   []objectPart
	merges    []ir.Value
	escapes   escapes
	tags      tagTable
}

// pointerFacts is what has been asked about a value. Zero is not yet.
type pointerFacts struct {
	address uint32                // in Alias.addresses
	tag     uint32                // in tagTable.tags
	escapes [toWrite + 1]ir.Value // the first instruction at which each right to the object may have escaped
	visit   ir.Value              // the last object whose uses led here
	kind    objectKind
}

type objectKind uint8

const (
	unknownObject objectKind = iota + 1 // may be any object
	outsideObject                       // may be any that has escaped
	globalObject
	localObject // a slot, a fresh allocation or a noalias argument
)

// Reset starts on a function, or forgets what was learned of it.
func (a *Alias) Reset(f *llvm.Func, dom *DomTree) {
	a.f, a.dom, a.Pointer, a.escapes.surveyed = f, dom, nil, false
	a.facts = ir.Zeroed(a.facts, f.NumValues())
	a.addresses, a.indices, a.sources = append(a.addresses[:0], address{}), a.indices[:0], a.sources[:0]
	if a.tags.module != f.Module {
		a.tags = tagTable{module: f.Module}
	}
}

// Release drops every reference to the module.
func (a *Alias) Release() { a.tags = tagTable{} }

func (a *Alias) factsOf(v ir.Value) *pointerFacts {
	if int(v) >= len(a.facts) {
		a.facts = ir.Extended(a.facts, a.f.NumValues())
	}
	return &a.facts[v]
}

// LocationOf returns what a load, a store, a cmpxchg or an atomicrmw accesses.
func (a *Alias) LocationOf(v ir.Value) Location {
	return Location{a.pointer(a.f.Address(v)), v, a.f.Module.StoreSize(a.f.AccessType(v))}
}

// ArgumentLocation returns what a call may access through its argument i.
func (a *Alias) ArgumentLocation(call ir.Value, i int) Location {
	f := a.f
	at := Location{a.pointer(f.Args(call)[i]), call, Anywhere}
	if f.IntrinsicOf(call).IsTransfer() {
		at.Size = Onward
		if n, known := f.UintValue(a.pointer(f.Args(call)[2])); known && n < 1<<56 {
			at.Size = int64(n)
		}
	}
	return at
}

func (a *Alias) pointer(v ir.Value) ir.Value {
	if a.Pointer != nil {
		return a.Pointer(v)
	}
	return v
}

// MayAlias reports whether two locations may overlap.
func (a *Alias) MayAlias(x, y Location, span Span) bool {
	p, q := a.addressOf(x.Pointer), a.addressOf(y.Pointer)
	if areIdentifiedApart(p, q) || x.Size == 0 || y.Size == 0 || p.nowhere || q.nowhere {
		return false
	}
	if p.base != q.base || !a.IsStable(p.base, span) {
		return !a.tagsDiffer(x.Access, y.Access, span.Carried) && !a.inOtherObjects(p, q, x.Size, y.Size)
	}
	if a.apart(p, q, x.Size, y.Size, span.Since) {
		return false
	}
	// What the addresses show counts for more than what the tags claim. An
	// access that fills the object overlaps all others.
	return p.count == q.count && len(a.difference(p, q, span.Since)) == 0 || a.exceeds(max(x.Size, y.Size)+1, p.object) ||
		!a.tagsDiffer(x.Access, y.Access, span.Carried)
}

func areIdentifiedApart(p, q *address) bool {
	return p.object != q.object && min(p.kind, q.kind) >= globalObject
}

// pointsNowhere reports whether no access may go through a pointer.
func (a *Alias) pointsNowhere(pointer ir.Value) bool {
	return a.f.IsUndefined(pointer) || a.f.Op(pointer) == llvm.ConstNull && !a.f.NullIsValid(a.f.Type(pointer))
}

// partsOf returns the objects that p may point into. One is written to buffer.
func (a *Alias) partsOf(p *address, buffer *[1]objectPart) []objectPart {
	if p.kind == unknownObject && isMerge(a.f.Op(p.object)) {
		return a.sourcesOf(p.object)
	}
	buffer[0] = objectPart{object: p.object, exact: true}
	return buffer[:]
}

func (a *Alias) inOtherObjects(p, q *address, sizeP, sizeQ int64) bool {
	var one, other [1]objectPart
	exact := p.count+q.count == 0 && p.base == p.object && q.base == q.object
	partsP := a.partsOf(p, &one)
	for _, y := range a.partsOf(q, &other) {
		for _, x := range partsP {
			if x.object != y.object {
				if !a.areDistinct(x.object, y.object) && !a.exceeds(sizeP, y.object) && !a.exceeds(sizeQ, x.object) {
					return false
				}
			} else if !exact || !x.exact || !y.exact || !a.isStable(x.object, a.f.Entry(), 0) ||
				!disjoint(a.f.WrapOffset(a.f.Type(x.object), q.offset+y.offset-p.offset-x.offset), sizeP, sizeQ) {
				return false
			}
		}
	}
	return true
}

func (a *Alias) areDistinct(x, y ir.Value) bool {
	kindX, kindY := a.kindOf(x), a.kindOf(y)
	if kindX < kindY {
		x, y, kindX, kindY = y, x, kindY, kindX
	}
	switch {
	case kindY >= globalObject:
		return true
	case kindX != localObject || kindY == unknownObject:
		return false
	case a.f.Op(y) == llvm.IntToPtr:
		return !a.HasEscaped(x, 0)
	}
	return a.f.Op(y) == ir.Argument || !a.HasEscaped(x, y)
}

// exceeds reports whether an access is too large to be in an object.
func (a *Alias) exceeds(size int64, object ir.Value) bool {
	f, room := a.f, int64(llvm.UnknownSize)
	switch f.Op(object) {
	case llvm.Alloca:
		room = f.AllocaSize(object)
	case llvm.GlobalRef:
		// A load may be widened up to the alignment.
		if g := f.Global(object); g.HasFixedInitializer() && size > 1<<g.Attrs.AlignLog {
			room = f.Module.AllocSize(g.ValueType)
		}
	}
	return room > 0 && size > room
}

func (a *Alias) kindOf(object ir.Value) objectKind {
	if int(object) < len(a.facts) && a.facts[object].kind != 0 {
		return a.facts[object].kind
	}
	return a.classify(object)
}

func (a *Alias) classify(object ir.Value) objectKind {
	f, facts := a.f, a.factsOf(object)
	facts.kind = unknownObject
	switch op := f.Op(object); {
	case op == llvm.Alloca, f.IsAllocation(object), op == ir.Argument && f.ParamAttrs(object).Has(llvm.ByVal),
		// The promise of noalias ends when a coroutine first suspends.
		op == ir.Argument && f.ParamAttrs(object).Has(llvm.NoAlias) && !f.Header.Attrs.Has(llvm.PresplitCoroutine):
		facts.kind = localObject
	case op == llvm.GlobalRef && f.Global(object).Kind-llvm.Variable <= llvm.Function-llvm.Variable:
		facts.kind = globalObject
	case op == llvm.GlobalRef, op == ir.Argument, op == llvm.Load, op == llvm.IntToPtr, llvm.IsCall(op),
		op == llvm.ExtractValue && !f.IsConstant(object): // to be put in an aggregate is to escape
		facts.kind = outsideObject
	}
	return facts.kind
}

// IsLocal reports whether an object is a slot, a fresh allocation, or an argument
// that is noalias or byval: nothing else reaches it until it escapes.
func (a *Alias) IsLocal(object ir.Value) bool { return a.kindOf(object) == localObject }

// IsConstant reports whether nothing changes a location while the function runs.
func (a *Alias) IsConstant(at Location) bool {
	const unchanging = llvm.NoAlias | llvm.ReadOnly
	f, p := a.f, a.addressOf(at.Pointer)
	var one [1]objectPart
	constant := true
	for _, part := range a.partsOf(p, &one) {
		switch op := f.Op(part.object); {
		case op == llvm.GlobalRef && f.Global(part.object).Constant:
		case op == ir.Argument && f.ParamAttrs(part.object).Set&unchanging == unchanging && a.IsLocal(part.object):
		case a.IsLocal(part.object):
			return false
		default:
			constant = false
		}
	}
	return constant || at.Access != 0 && a.tagOf(at.Access).invariant
}
