// Package ownership finds the lifetimes in a SIL function, and verifies them.
//
// A lifetime is an owned value, a borrow scope or a stack allocation. Each block
// is reduced to a list of events, which begin, need or end one. A guaranteed value
// that opens no scope has no lifetime: to use it is to need those it comes from.
package ownership

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/sil"
)

// Action is what an event does to a lifetime.
type Action uint8

// The actions. An instruction needs all its operands before it ends any.
const (
	Begins Action = iota
	Needs
	Ends
)

// Event is one thing that an instruction does to one lifetime.
type Event struct {
	Lifetime ir.Value
	// At is the instruction, and Via the operand through which it reaches the lifetime.
	At, Via ir.Value
	Action  Action
}

// Lifetimes holds the events of the blocks that can run. It keeps its buffers
// for the next function.
type Lifetimes struct {
	f   *sil.Func
	dom *analysis.DomTree

	tracked []bool    // for each value: it is a lifetime, and all that it meets is understood
	basesOf []ir.Span // for each value, in bases
	bases   []ir.Value
	blocks  []ir.Span // for each block, in events
	events  []Event
	ending  []Event

	// misuse is the first use that does not suit its operand's kind.
	misuse Event
	why    string
}

// mostBases bounds the lifetimes that one value is checked against. Each borrow is
// checked against the next, so only a wide aggregate of borrows can lose by it.
const mostBases = 16

// Of returns the events of b, in order.
func (l *Lifetimes) Of(b ir.Block) []Event { return l.events[l.blocks[b].Start:l.blocks[b].End] }

// Bases returns the lifetimes that a use of v needs. If v is one, it comes first.
func (l *Lifetimes) Bases(v ir.Value) []ir.Value { return l.bases[l.basesOf[v].Start:l.basesOf[v].End] }

// Compute finds the lifetimes of f, whose ownership is up to date.
func (l *Lifetimes) Compute(f *sil.Func, dom *analysis.DomTree) {
	l.f, l.dom, l.why = f, dom, ""
	l.tracked, l.basesOf = ir.Zeroed(l.tracked, f.NumValues()), ir.Zeroed(l.basesOf, f.NumValues())
	l.blocks, l.bases, l.events = ir.Zeroed(l.blocks, f.NumBlocks()), l.bases[:0], l.events[:0]
	rounds := 1
	for v := range ir.Value(f.NumValues()) {
		l.tracked[v] = l.isLifetime(v)
		if f.Op(v) == ir.Phi && f.Ownership(v) == sil.Guaranteed {
			rounds = 2 // for what comes around a loop
		}
	}
	for _, v := range f.Params {
		l.findBases(v)
	}
	for ; f.OSSA && rounds > 0; rounds-- {
		for _, b := range dom.ReversePostorder {
			for v := f.First(b); v != 0; v = f.Next(v) {
				l.findBases(v)
			}
		}
	}
	for _, b := range dom.ReversePostorder {
		start := len(l.events)
		l.listEvents(b)
		l.blocks[b] = ir.Span{Start: uint32(start), End: uint32(len(l.events))}
	}
}

func (l *Lifetimes) isLifetime(v ir.Value) bool {
	f := l.f
	switch op := f.Op(v); {
	case op == sil.AllocStack:
		return !f.Has(v, sil.NonNested)
	case !f.OSSA || op == ir.Erased || f.Ownership(v) != sil.Owned && !f.OpensScope(v):
		return false
	case sil.IsTerminator(op) || op != ir.Result && f.Op(f.Next(v)) == ir.Result: // its results have the lifetimes
		return false
	}
	for u, user := range f.Uses(v) {
		// Swift counts a consume that never runs, so nothing is claimed of such a value.
		if effect := f.Effect(user, f.OperandIndex(user, u)); effect == sil.MayKeep || effect != sil.Looks && effect != sil.Lends && !l.dom.Reachable(f.UseBlock(u, user)) {
			return false
		}
	}
	return true
}

func (l *Lifetimes) findBases(v ir.Value) {
	f, start := l.f, len(l.bases)
	op, kind := f.Op(v), f.Ownership(v)
	if l.tracked[v] && op != sil.AllocStack {
		l.bases = append(l.bases, v)
	}
	switch {
	case op == sil.LoadBorrow || op == sil.BeginAccess || op >= sil.StructElementAddr && op <= sil.InnerAddr,
		op == sil.ProjectBox && f.Ownership(f.Operand(v, 0)) == sil.Guaranteed,
		(op == sil.MarkUnresolved || op == sil.DropDeinit) && f.IsAddress(f.Type(v)):
		l.inherit(start, f.Operand(v, 0))
	case kind != sil.Guaranteed && op != sil.InteriorAddr && op != sil.StoreBorrow && op != sil.BeginApply && op != sil.PartialApply:
	case op == ir.Phi:
		l.inheritIncoming(start, v)
	case op == ir.Argument:
		if b := f.BlockOf(v); b != 0 && len(l.dom.Preds(b)) == 1 {
			if from := f.Terminator(l.dom.Preds(b)[0]); f.Op(from) == sil.Switch {
				l.inherit(start, f.Operand(from, 0))
			}
		}
	case op == ir.Result:
		if token := f.Token(f.Operand(v, 0)); token != 0 && l.tracked[token] {
			l.addBase(start, token)
		}
		l.inherit(start, f.Operand(v, 0))
	default:
		for i, x := range f.Operands(v) {
			if effect := f.Effect(v, i); effect == sil.Forwards || effect == sil.Projects || effect == sil.Borrows {
				l.inherit(start, x)
			}
		}
	}
	l.basesOf[v] = ir.Span{Start: uint32(start), End: uint32(len(l.bases))}
}

func (l *Lifetimes) addBase(start int, base ir.Value) {
	if len(l.bases)-start < mostBases && !slices.Contains(l.bases[start:], base) {
		l.bases = append(l.bases, base)
	}
}

func (l *Lifetimes) inherit(start int, x ir.Value) {
	for _, base := range l.Bases(x) {
		l.addBase(start, base)
	}
}

// inheritIncoming gives a guaranteed phi the bases of its operands. A base that
// the same branch passes on is known by its new name.
func (l *Lifetimes) inheritIncoming(start int, phi ir.Value) {
	f, b := l.f, l.f.BlockOf(phi)
	for i := range f.NumIncoming(phi) {
		x, from := f.Incoming(phi, i)
		for _, base := range l.Bases(x) {
			if heir := f.Heir(base, from, b); heir != 0 {
				base = heir
			} else if home := f.BlockOf(base); home != 0 && !l.dom.StrictlyDominates(home, b) {
				continue
			}
			if l.tracked[base] {
				l.addBase(start, base)
			}
		}
	}
}

func (l *Lifetimes) listEvents(b ir.Block) {
	f := l.f
	for i := 0; b == f.Entry() && i < len(f.Params); i++ {
		l.begin(f.Params[i])
	}
	for v := f.First(b); v != 0; v = f.Next(v) {
		l.ending = l.ending[:0]
		switch op := f.Op(v); {
		case op == sil.DeallocStack:
			if slot := f.Operand(v, 0); f.Op(slot) == sil.AllocStack {
				l.end(slot, v)
			}
		case !f.OSSA || op < sil.Unknown:
		case op == sil.Br || op == sil.CondBr:
			for _, succ := range l.dom.Succs(b) {
				for phi := range f.Phis(succ) {
					l.use(f.IncomingFrom(phi, b), v, f.Effect(phi, 0))
				}
			}
		default:
			for i, x := range f.Operands(v) {
				if f.Ownership(x) != sil.None || !l.basesOf[x].Empty() {
					l.use(x, v, f.Effect(v, i))
				}
			}
		}
		l.events = append(l.events, l.ending...)
		l.begin(v)
	}
}

func (l *Lifetimes) begin(v ir.Value) {
	if l.tracked[v] {
		l.events = append(l.events, Event{v, v, v, Begins})
	}
}

func (l *Lifetimes) end(v, at ir.Value) {
	if l.tracked[v] {
		l.ending = append(l.ending, Event{v, at, v, Ends})
	}
}

func (l *Lifetimes) use(x, at ir.Value, effect sil.Effect) {
	f, kind := l.f, l.f.Ownership(x)
	if effect == sil.Ignores {
		return
	}
	ended, why := ir.Value(0), ""
	switch scope := f.PhiOrSelf(x); {
	case kind == sil.Owned && (effect == sil.Consumes || effect == sil.Forwards):
		ended = x
	case kind == sil.Owned && (effect == sil.Projects || effect == sil.Ends):
		why = "needs a borrow of it; use begin_borrow"
	case (kind == sil.Guaranteed || kind == sil.Unowned) && (effect == sil.Consumes || effect == sil.Forwards && f.Ownership(at) == sil.Owned):
		why = "consumes it; use copy_value"
	case kind == sil.Unowned && (effect == sil.Projects || effect == sil.Borrows || effect == sil.Lends):
		why = "needs it to stay alive; use copy_value"
	case effect == sil.Ends && f.OpensScope(scope):
		ended = scope
	case effect == sil.Ends && kind == sil.Guaranteed && f.Op(scope) != ir.Phi:
		why = "ends a borrow scope that it did not open"
	}
	if why != "" && l.why == "" {
		l.misuse, l.why = Event{At: at, Via: x}, why
	}
	for _, base := range l.Bases(x) {
		if base != ended {
			l.events = append(l.events, Event{base, at, x, Needs})
		}
	}
	l.end(ended, at)
}
