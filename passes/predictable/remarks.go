package predictable

import (
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/passes/slots"
)

func (e *engine) explainReplaced(use int, blocker point) {
	u := &e.uses[use]
	what, cause := "with the value that is available there", ir.Value(0)
	if blocker != 0 {
		what = "with available values and smaller loads"
	} else if s := int(e.commonSource(use, u.Part)); s != 0 && s <= len(e.uses) {
		cause = e.uses[s-1].Inst
		what = "with the value from line " + strconv.Itoa(e.c.Line(cause))
	}
	e.c.Done(u.Inst, "replaced "+e.c.Load(u.Inst)+" "+what, cause)
}

// explain says why each allocation that is left, and each of its loads, must stay.
func (e *engine) explain(allocations []ir.Value) {
	if len(allocations) > 0 && e.spare >= 0 {
		e.refill()
	}
	for _, root := range allocations {
		if !e.c.Remarking || e.turns[root].rank == 0 || e.f.Op(root) == ir.Erased {
			continue
		}
		if e.analyze(root) {
			e.explainKept(root)
		} else if e.spare < 0 {
			e.missed(root, e.c.Body.Describe(root), "the function has too many joins and copies for its loads; it is made", root)
		} else {
			e.missed(root, e.c.Body.Describe(root), "its layout is not known, or a setjmp may see it change; it is made", root)
		}
	}
}

func (e *engine) explainKept(root ir.Value) {
	for i := range e.uses {
		u := &e.uses[i]
		if !e.dialect.wants(u) || !e.dialect.isLoad(u) {
			continue
		}
		_, blocker := e.survey(i, u.Part)
		if blocker == 0 {
			e.missed(u.Inst, e.c.Load(u.Inst), "it would go around a cycle of copies,", u.Inst)
			continue
		}
		cause, why := &e.uses[max(uint32(blocker), 1)-1], " may be changed"
		switch {
		case uint32(blocker) == 0:
			cause, why = &slots.Use{Inst: e.f.Label(e.blockAt(blocker))}, " has no value on some path to the block"
		case cause == u:
			why = " cannot be put together from its parts"
		case cause.Kind == slots.Escape:
			why = " escapes"
		case cause.Takes:
			why = " may be emptied"
		case cause.Kind == slots.Restart:
			why = " may not have been written since it was made"
		}
		e.missed(u.Inst, e.c.Load(u.Inst), e.c.Body.Describe(root)+why, cause.Inst)
	}
	if u := e.reader(); u != nil {
		e.missed(root, e.c.Body.Describe(root), "its memory is needed", u.Inst)
	} else {
		e.missed(root, e.c.Body.Describe(root), e.dialect.keeps(root), root)
	}
}

func (e *engine) missed(v ir.Value, subject, why string, cause ir.Value) {
	e.c.Missed(v, subject+" stays: "+why+" on line "+strconv.Itoa(e.c.Line(cause)), cause)
}

const backsVariable = "a debugger needs the variable that it backs, declared"
