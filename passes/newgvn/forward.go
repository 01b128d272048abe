package newgvn

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
)

const (
	// longestSearch is how many instructions are looked at for one load.
	longestSearch  = 600
	deepestAddress = 4
)

// search looks for what a load would find at the end of each block before it.
type search struct {
	load     ir.Value
	steps    int
	patience analysis.Patience
	// anticipated says that the load runs whenever the place that the search has come to does.
	anticipated bool

	accessed   []objectUse
	visitOf    []uint32 // for each block: one past an index into visits
	visits     []visit
	insertions []insertion
	updater    analysis.Updater
}

// objectUse says how many instructions access an object, up to two, and which bits of their footprints.
type objectUse struct{ count, once, twice uint32 }

// visit is a block in which the load's address is a pointer. It passes the value
// on from its predecessors if it has no supply.
type visit struct {
	block   ir.Block
	pointer ir.Value
	supply
}

func (p *Pass) countAccesses() {
	f, s := p.f, &p.search
	s.steps, s.patience = 0, analysis.Patience{}
	s.accessed, s.visitOf = ir.Zeroed(s.accessed, f.NumValues()), ir.Zeroed(s.visitOf, f.NumBlocks())
	for _, b := range p.dom.Preorder {
		for v := f.First(b); v != 0; v = f.Next(v) {
			var at analysis.Location
			if op := f.Op(v); op == llvm.Load || op == llvm.Store {
				at = p.alias.LocationOf(v)
			} else if f.IntrinsicOf(v).IsTransfer() {
				at = p.alias.ArgumentLocation(v, 0)
			} else {
				continue
			}
			object, bits := p.alias.Footprint(at)
			use := &s.accessed[object]
			use.count, use.once, use.twice = min(use.count+1, 2), use.once|bits, use.twice|use.once&bits
		}
	}
}

// isAlone reports whether no other access can supply a load, nor the load itself in an earlier iteration.
func (p *Pass) isAlone(load ir.Value) bool {
	at := p.alias.LocationOf(load)
	object, bits := p.alias.Footprint(at)
	if p.f.Op(object) == ir.Phi || int(object) >= len(p.search.accessed) || p.alias.InCycle(p.f.BlockOf(load)) {
		return false
	}
	use := p.search.accessed[object]
	return use.count < 2 || use.twice&bits == 0 && p.alias.IsPlain(at.Pointer)
}

// forward replaces a load whose value is known on every path to it, or on all
// ways but one into the join above it. That one then gets the load.
func (p *Pass) forward(load ir.Value) {
	f, s, join := p.f, &p.search, p.f.BlockOf(load)
	pointer := f.Address(load)
	if !f.IsSimple(load) || p.isAlone(load) {
		return
	}
	s.patience.Ended(s.steps)
	s.load, s.steps, s.anticipated = load, s.patience.Steps(longestSearch), true
	defer p.forgetVisits(0)
	for start := f.Prev(load); ; start = f.Terminator(join) {
		if found, passes := p.scan(start, pointer, false); found.value != 0 {
			p.replaceLoad(load, p.build(found, load), found.from)
			return
		} else if !passes {
			return
		}
		if join != f.BlockOf(load) {
			p.addVisit(visit{block: join, pointer: pointer})
		}
		if preds := p.dom.Preds(join); len(preds) != 1 {
			break
		} else if join = preds[0]; len(p.dom.Succs(join)) > 1 {
			s.anticipated = false
		}
	}
	anticipated := s.anticipated
	s.anticipated = false
	var lacking edge
	for _, pred := range p.dom.Preds(join) {
		e, mark := edge{pred, join}, len(s.visits)
		translated := p.translate(pointer, e, deepestAddress, propose)
		if translated != 0 && p.isAvailable(pred, translated) {
			continue
		}
		if translated == 0 || !anticipated || lacking.from != 0 || !p.canInsert(e) {
			return
		}
		lacking = e
		p.forgetVisits(mark)
	}
	if join != f.Entry() && (lacking.from == 0 || s.visitOf[lacking.from] == 0) {
		p.joinSupplies(load, lacking)
	}
}

func (p *Pass) addVisit(v visit) {
	s := &p.search
	s.visits = append(s.visits, v)
	s.visitOf[v.block] = uint32(len(s.visits))
}

func (p *Pass) forgetVisits(kept int) {
	s := &p.search
	for _, v := range s.visits[kept:] {
		s.visitOf[v.block] = 0
	}
	s.visits = s.visits[:kept]
}

// isAvailable reports whether what a pointer holds at the end of b is known on every path.
func (p *Pass) isAvailable(b ir.Block, pointer ir.Value) bool {
	f, s := p.f, &p.search
	if i := s.visitOf[b]; i != 0 {
		return p.alias.SameAddress(s.visits[i-1].pointer, pointer)
	}
	found, passes := p.scan(f.Terminator(b), pointer, p.alias.InCycle(b))
	if p.addVisit(visit{b, pointer, found}); found.value != 0 {
		return true
	}
	preds := p.dom.Preds(b)
	if s.steps -= len(preds); !passes || b == f.Entry() || b == f.BlockOf(s.load) {
		return false
	}
	for _, pred := range preds {
		translated := pointer
		if len(preds) > 1 {
			translated = p.translate(pointer, edge{pred, b}, deepestAddress, propose)
		}
		if translated == 0 || !p.isAvailable(pred, translated) {
			return false
		}
	}
	return true
}

// scan goes up from v to the start of its block. It ends early at what supplies the load or may overwrite its memory.
func (p *Pass) scan(v, pointer ir.Value, carried bool) (found supply, passes bool) {
	f, s := p.f, &p.search
	t := f.Type(s.load)
	at := analysis.Location{Pointer: pointer, Access: s.load, Size: f.Module.StoreSize(t)}
	object := p.alias.Object(pointer)
	for ; v != 0; v = f.Prev(v) {
		op := f.Op(v)
		if op == llvm.Debug {
			continue
		}
		if s.steps--; s.steps < 0 {
			return found, false
		}
		switch {
		case !llvm.MayAccessMemory(op):
		case op == llvm.Load && f.IsUnordered(v):
			if p.alias.Object(f.Address(v)) != object {
				break
			}
			if found = p.supplyOf(v, at, t); found.value != 0 && p.canNarrow(found, t) {
				return found, false
			}
			found = supply{}
		case (op == llvm.Store || analysis.AccessKind(f, v) == ir.MemoryDef) && p.alias.MayWrite(v, at, analysis.Span{Carried: carried}):
			if found = p.supplyOf(v, at, t); f.IsUndefined(found.value) && carried {
				found.value = 0
			}
			return found, false
		}
		if v == object && op != ir.Phi {
			if op == llvm.Alloca && !carried {
				found = supply{value: f.Undef(t), from: v}
			}
			return found, false
		}
		s.anticipated = s.anticipated && f.AlwaysContinues(v)
	}
	return found, true
}

// isNarrowing reports whether a type, or each of its lanes, is cut from a loaded
// scalar, all of which is poison if any of its bytes is.
func (p *Pass) isNarrowing(s supply, t ir.Type) bool {
	f := p.f
	return s.value == s.from && f.Op(s.from) == llvm.Load &&
		(llvm.IsVector(t) || f.Module.StoreSize(t) != f.Module.StoreSize(f.Type(s.from))) && !f.NeverPoison(s.from)
}

// canNarrow reports whether a load can be made one of a vector with the wanted part as a lane.
func (p *Pass) canNarrow(s supply, t ir.Type) bool {
	if !p.isNarrowing(s, t) {
		return true
	}
	f, wide := p.f, p.f.Type(s.from)
	size := f.Module.StoreSize(t)
	if llvm.IsVector(wide) || llvm.IsAggregate(wide) || llvm.IsVector(t) {
		return f.Module.HasElementAt(wide, s.offset, t)
	}
	return s.from != p.search.load && !llvm.IsPointer(wide) && f.IsSimple(s.from) && f.Module.IsLane(size) &&
		f.Module.StoreSize(wide)%size == 0 && s.offset%size == 0 && !f.Header.Attrs.Has(llvm.NoImplicitFloat)
}

// build makes the value of the load from a supply, before an instruction.
func (p *Pass) build(s supply, before ir.Value) ir.Value {
	f, load := p.f, p.search.load
	t := f.Type(load)
	if wide := s.from; f.Op(wide) == llvm.Load {
		if p.isNarrowing(s, t) && !llvm.IsVector(f.Type(wide)) && !llvm.IsAggregate(f.Type(wide)) {
			b, size := f.BuilderAt(wide), f.Module.StoreSize(t)
			lanes := f.Module.VectorOf(uint64(f.Module.StoreSize(f.Type(wide))/size), llvm.IntType(int(8*size)))
			s.value = b.Load(lanes, f.Address(wide), f.Alignment(wide))
			f.NameAfter(s.value, wide, ".lanes")
			f.SetOp(wide, llvm.BitCast)
			f.SetMode(wide, 0)
			f.SetOperand(wide, 0, s.value)
			f.Locate(wide, wide)
		} else if !f.NeverPoison(wide) {
			f.Merge(wide, load)
		}
	}
	return s.build(llvm.Builder{F: f, Before: before, Like: load}, t)
}

func (p *Pass) replaceLoad(load, by, source ir.Value) {
	if p.c.Count("loads removed", 1); p.c.Remarking {
		p.c.Done(load, p.f.Describe(load)+" is taken from "+p.mention(source), source)
	}
	p.f.Replace(load, by)
}

// joinSupplies replaces the load with phis of what the visits found.
func (p *Pass) joinSupplies(load ir.Value, lacking edge) {
	f, s, u := p.f, &p.search, &p.search.updater
	u.Reset(f.Core(), p.dom, f.Type(load))
	u.LiveIn = func(b ir.Block) bool { return s.visitOf[b] != 0 || b == f.BlockOf(load) }
	sources := p.scratch[:0]
	for _, v := range s.visits {
		if v.value != 0 {
			u.Define(v.block, p.build(v.supply, f.Terminator(v.block)))
			sources = append(sources, v.from)
		}
	}
	message := " is now a phi: its value is known on every path"
	if lacking.from != 0 {
		u.Define(lacking.from, p.insert(load, lacking, p.translate(f.Address(load), lacking, deepestAddress, commit)))
		message = " is now a phi: it is loaded only on the way from " + f.Describe(f.Label(lacking.from))
		p.c.Count("loads moved", 1)
	} else {
		p.c.Count("loads removed", 1)
	}
	if p.scratch = sources; p.c.Remarking {
		p.c.Done(load, f.Describe(load)+message, sources...)
	}
	value := u.AtStart(f.BlockOf(load))
	for _, phi := range u.Finish(func(ir.Value) ir.Value { return 0 }) {
		f.Locate(phi, load)
		f.NameAfter(phi, load, ".phi")
	}
	f.Replace(load, value)
}
