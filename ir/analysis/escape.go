package analysis

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// An object escapes when the right to access it goes where we cannot follow.
// Comparing its address gives no such right. The order of instructions is that of
// the reverse postorder, except that all in one cycle count as at its start.

// mostDerived bounds the uses of derived pointers that are followed for one object.
const mostDerived = 1 << 14

// neverEscapes stands for the place at which an object does not.
const neverEscapes = ^ir.Value(0)

// right is what may be done through a pointer. One that may write may also read.
type right int8

const (
	noRight right = iota - 1
	toRead
	toWrite
)

type escapes struct {
	surveyed, returnsTwice bool
	// cycleStart holds, for each position in the reverse postorder, one past the first
	// position of the cycles that overlap there, or zero.
	cycleStart []uint32
	work       []ir.Value
	budget     int // of phis and selects, which many objects may share
}

// HasEscaped reports whether a local object may have escaped when the instruction
// at runs, or by it. If at is in no block, it asks whether the object ever does.
func (a *Alias) HasEscaped(object, at ir.Value) bool { return a.hasEscapedWith(toRead, object, at) }

func (a *Alias) hasEscapedWith(wanted right, object, at ir.Value) bool {
	f := a.f
	if a.factsOf(object).escapes[toRead] == 0 {
		first := a.firstEscapes(object)
		a.facts[object].escapes = first
	}
	first := a.facts[object].escapes[wanted]
	switch {
	case first == neverEscapes:
		return false
	case f.BlockOf(at) == 0 || f.BlockOf(first) == 0 || a.escapes.returnsTwice:
		return true
	}
	return !a.precedes(at, first)
}

// InCycle reports whether the reachable block b may run more than once.
func (a *Alias) InCycle(b ir.Block) bool {
	a.survey()
	return a.escapes.cycleStart[a.dom.Index(b)] != 0
}

// ReturnsTwice remembers the function's CallsReturningTwice.
func (a *Alias) ReturnsTwice() bool {
	a.survey()
	return a.escapes.returnsTwice
}

// precedes reports whether x cannot run after y, and is not y.
func (a *Alias) precedes(x, y ir.Value) bool {
	from, to := a.dom.Index(a.f.BlockOf(x)), a.dom.Index(a.f.BlockOf(y))
	if start := a.escapes.cycleStart[to]; start != 0 {
		return from < int(start-1)
	}
	return from < to || from == to && a.f.ComesBefore(x, y)
}

func (a *Alias) survey() {
	if !a.escapes.surveyed {
		a.findCycles()
	}
}

func (a *Alias) findCycles() {
	e, f, order := &a.escapes, a.f, a.dom.ReversePostorder
	e.surveyed, e.returnsTwice, e.budget = true, f.CallsReturningTwice(), mostDerived+8*f.NumValues()
	e.cycleStart = ir.Zeroed(e.cycleStart, len(order))
	start, end := len(order), 0
	for i := len(order) - 1; i >= 0; i-- {
		for _, succ := range a.dom.Succs(order[i]) {
			if head := a.dom.Index(succ); head <= i {
				start, end = min(start, head), max(end, i)
			}
		}
		if start == i {
			for ; end >= i; end-- {
				e.cycleStart[end] = uint32(i + 1)
			}
			end = 0
		}
	}
}

// firstEscapes follows the pointers that are derived from an object.
func (a *Alias) firstEscapes(object ir.Value) [toWrite + 1]ir.Value {
	a.survey()
	f, e, first := a.f, &a.escapes, [...]ir.Value{neverEscapes, neverEscapes}
	for e.work = append(e.work[:0], object); len(e.work) > 0; {
		pointer := e.work[len(e.work)-1]
		e.work = e.work[:len(e.work)-1]
		for u, user := range f.Uses(pointer) {
			if e.budget--; e.budget < 0 {
				return [...]ir.Value{f.Label(f.Entry()), f.Label(f.Entry())} // in no block, so everywhere
			}
			if !a.dom.Reachable(f.BlockOf(user)) {
				continue
			}
			switch op := f.Op(user); {
			case (op == llvm.GetElementPtr || op == llvm.BitCast || isMerge(op)) && llvm.IsPointer(f.Type(user)):
				if facts := a.factsOf(user); facts.visit != object {
					facts.visit, e.work = object, append(e.work, user)
				}
			default:
				for r := a.captured(user, f.OperandIndex(user, u)); r != noRight; r-- {
					if first[r] == neverEscapes || a.precedes(user, first[r]) {
						first[r] = user
					}
				}
			}
		}
	}
	return first
}

// captured returns the right that an instruction may keep to the pointer that is its operand i.
// A return does not count, since nothing in the function runs after it.
func (a *Alias) captured(user ir.Value, i int) right {
	keeps := true
	switch f := a.f; f.Op(user) {
	case llvm.ICmp, llvm.Debug, llvm.Ret:
		keeps = false
	case llvm.Load, llvm.CmpXchg, llvm.AtomicRMW:
		keeps = i != 0 || f.Has(user, llvm.Volatile)
	case llvm.Store:
		keeps = i != 1 || f.Has(user, llvm.Volatile)
	case llvm.Call, llvm.Invoke:
		if i == 0 || i > len(f.Args(user)) {
			keeps = f.IntrinsicOf(user) != llvm.Assume
			break
		}
		switch attrs := f.ArgAttrs(user, f.Callee(user), i-1); {
		case attrs.Has(llvm.Returned) || f.IntrinsicOf(user).IsTransfer() && f.IsVolatileTransfer(user):
		case attrs.Has(llvm.NoCapture|llvm.CapturesOnlyAddress|llvm.ByVal) || f.RoutineOf(user) == llvm.Free:
			keeps = false
		case attrs.Has(llvm.CapturesOnlyReads):
			return toRead
		}
	}
	if keeps {
		return toWrite
	}
	return noRight
}
