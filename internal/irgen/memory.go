package irgen

import (
	"fmt"
	"slices"
)

// access is a place that was loaded or stored, and so is worth accessing again.
type access struct {
	address value
	typ     *kind
}

// slot is an alloca that mem2reg can promote.
type slot access

func (g *generator) newAccess(fits func(value) bool) access {
	typ := g.plainKind()
	p := g.pointer(oneOf(g, 1, typ.size()), fits)
	switch {
	case p.holds != nil:
		typ = p.holds
	case p.room < typ.size():
		typ = i8
	}
	a := access{g.offer(p), typ}
	g.accesses = append(g.accesses, a)
	return a
}

// decorate returns the words before the type of a load or a store, and those after its address.
func (g *generator) decorate(p value, typ *kind, orderings ...string) (before, after string) {
	align := oneOf(g, 1, p.align, p.align)
	switch size := typ.size(); {
	case p.private:
	case g.rarely(40):
		before = "volatile "
	case g.rarely(30) && typ.isInteger() && typ.bits == 8*size && size&(size-1) == 0 && size <= min(p.align, 8):
		before, after, align = "atomic ", " "+oneOf(g, orderings...), size
	}
	after += fmt.Sprint(", align ", align)
	if tag := g.typeTag(p); tag != "" && !g.rarely(4) {
		after += ", !tbaa " + tag
	}
	return before, after
}

// typeTag returns one of the access tags in runtime.txt that is true of p.
func (g *generator) typeTag(p value) string {
	switch {
	case p.holds == i32 && p.align >= 8:
		return oneOf(g, "!7", "!10")
	case p.holds == i32:
		return "!7"
	case p.holds == i64:
		return "!8"
	case p.holds == ptr:
		return "!9"
	}
	return oneOf(g, "", "", "!6")
}

func (g *generator) load(a access) value {
	before, after := g.decorate(a.address, a.typ, "unordered", "monotonic", "acquire", "seq_cst")
	if g.rarely(8) {
		after += ", !noundef !13"
	}
	v := g.emit(a.typ, "load %s%v, %v%s", before, a.typ, a.address, after)
	if a.typ == ptr {
		return pointerTo(v.name, sharedRoom, 1, nil)
	}
	return v
}

func (g *generator) store(p, v value) {
	before, after := g.decorate(p, v.typ, "unordered", "monotonic", "release", "seq_cst")
	g.line("store %s%v, %v%s", before, v, p, after)
}

func (g *generator) loadStatement() { g.result(g.load(g.newAccess(func(value) bool { return true }))) }

func (g *generator) storeStatement() {
	a := g.newAccess(writable)
	if a.address.holds == i32 && a.address.align >= 8 && a.address.room >= 8 && g.rarely(2) {
		g.line("store %v, %v, !tbaa !11", g.operand(i32), g.offer(g.advance(a.address, 4)))
		return
	}
	g.store(a.address, g.operand(a.typ))
}

// repeatAccess goes back to an earlier place, often from another path or with another type.
func (g *generator) repeatAccess() {
	for _, a := range slices.Backward(g.accesses) {
		if !g.inScope(a.address) || g.rarely(2) {
			continue
		}
		if typ := g.plainKind(); plain(a.address) && typ.size() <= a.address.room && g.rarely(3) {
			a.typ = typ
		}
		if writable(a.address) && g.rarely(3) {
			g.store(a.address, g.operand(a.typ))
		} else {
			g.result(g.load(a))
		}
		return
	}
	g.storeStatement()
}

// storeBack stores what a place held a while ago, which it may hold still.
func (g *generator) storeBack() {
	a := g.newAccess(writable)
	old := g.offer(g.load(a))
	g.body(2)
	g.store(a.address, old)
}

func (g *generator) makeSlot() {
	typ := oneOf(g, g.plainKind(), g.integerKind(), i32, ptr)
	s := slot{pointerTo(g.newAlloca(typ.name, 16), typ.size(), 16, nil), typ}
	s.address.private = true
	g.store(s.address, g.operand(typ))
	g.slots = append(g.slots, s)
}

func (g *generator) loadSlot(s slot) value { return g.load(access(s)) }

func (g *generator) slotStatement() {
	if len(g.slots) == 0 {
		return
	}
	if s := oneOf(g, g.slots...); g.rarely(2) {
		g.result(g.loadSlot(s))
	} else {
		g.store(s.address, g.operand(s.typ))
	}
}

// length returns a number of bytes up to most, which may be variable or zero.
func (g *generator) length(most int, private bool) value {
	if !private && g.rarely(5) {
		return g.masked(i64, most)
	}
	return literal(i64, int64(min(most, oneOf(g, most, 4, 8, 8, 16, g.IntN(most+1)))))
}

func (g *generator) setMemory() {
	p := g.offer(g.pointer(1, func(p value) bool { return plain(p) && writable(p) }))
	g.line("call void @llvm.memset.p0.i64(%v, %v, %v, i1 %v)", p, g.operand(i8), g.length(p.room, p.private), g.rarely(20))
}

func (g *generator) copyMemory() {
	to := g.offer(g.pointer(1, func(p value) bool { return writable(p) && (plain(p) || p.holds == ptr) }))
	from := g.pointer(1, func(p value) bool { return p.holds == to.holds && p.name != to.name })
	if from.holds != to.holds {
		from = to
	}
	intrinsic := "memmove"
	switch {
	case plain(to) && g.rarely(4):
		intrinsic, from = "memcpy", g.advance(g.constantMemory(), oneOf(g, 0, 1, 4, 8))
	case plain(to) && g.rarely(2):
		temporary := g.alloca(32, nil)
		temporary.room = min(from.room, 32)
		g.line("call void @llvm.memcpy.p0.p0.i64(%v, %v, i64 %d, i1 false)", temporary, from, temporary.room)
		g.body(1)
		intrinsic, from = "memcpy", temporary
	}
	length := literal(i64, int64(min(to.room, from.room)))
	if plain(to) {
		length = g.length(min(to.room, from.room), to.private || from.private)
	}
	g.line("call void @llvm.%s.p0.p0.i64(%v, %v, %v, i1 %v)", intrinsic, to, from, length, g.rarely(20))
}

func (g *generator) atomicStatement() {
	p := g.pointer(4, shareable)
	switch {
	case p.align < 4:
		g.line("fence %s", oneOf(g, "acquire", "release", "seq_cst"))
	case g.rarely(2):
		g.result(g.emit(i32, "atomicrmw %s %v, %v monotonic, align 4", oneOf(g, "add", "xchg", "or"), p, g.operand(i32)))
	default:
		expected := oneOf(g, g.load(access{p, i32}), g.operand(i32))
		pair := g.emit(&kind{"{ i32, i1 }", 0, []*kind{i32, i1}}, "cmpxchg %v, %v, %v seq_cst monotonic, align 4", p, expected, g.operand(i32))
		g.observe(pair)
	}
}

// callStatement calls one of the functions in runtime.txt.
func (g *generator) callStatement() {
	p := g.offer(g.pointer(sharedRoom, shareable))
	switch g.IntN(11) {
	case 0, 1:
		g.result(g.emit(i64, "call i64 @peek(%v)", p))
	case 2:
		g.result(g.emit(i32, "call i32 @peek_elsewhere()"))
	case 3:
		g.line("call void @poke(%v, %v)", p, g.operand(i32))
	case 4:
		g.line("call void @fill(%v, %v)", p, g.operand(i64))
	case 5:
		// The callee's attributes speak only of accesses through each argument, so they may overlap.
		g.line("call void @transfer(%v, %v)", p, g.pointer(sharedRoom, shareable))
	case 6:
		g.result(g.emit(i32, "call i32 @bump(%v, %v)", g.operand(i32), p))
	case 7:
		g.result(g.emit(i64, "call i64 @by_value(ptr byval([16 x i8]) align 1 %s)", p.name))
	case 8:
		g.line("call void @stash(%v)", g.lastingPointer())
	case 9:
		g.line("call void @scribble(%v)", g.operand(i32))
	default:
		g.line("call void @observe(%v)", g.sum)
	}
}

// lendObject gives away the right to read an object, which is then used between two writes.
func (g *generator) lendObject() {
	p := g.lastingPointer()
	if g.rarely(2) {
		p = g.alloca(sharedRoom, nil)
		p.private = false
		g.initialize(p)
	}
	g.line("call void @lend(%v, i1 %v)", g.offer(p), g.rarely(2))
	g.result(g.load(access{p, i32}))
	g.store(p, g.operand(i32))
	g.body(2)
	if g.rarely(2) {
		g.line("call void @observe_lent()")
	} else {
		lent := pointerTo(g.emit(ptr, "load ptr, ptr @lent, align 8").name, sharedRoom, 1, nil)
		g.result(g.load(access{lent, i64}))
	}
	g.store(p, g.operand(i32))
}

// temporaryObject makes an object that lives for a few statements.
func (g *generator) temporaryObject() {
	var p value
	end := "call void @free(%v)"
	if g.rarely(3) {
		p = g.heapObject()
	} else {
		p, end = g.alloca(oneOf(g, 8, 16, 32), nil), "call void @llvm.lifetime.end.p0(%v)"
		g.line("call void @llvm.lifetime.start.p0(%v)", p)
		g.initialize(p)
	}
	p.transient = true
	outer := len(g.scope)
	g.offer(p)
	g.body(4)
	g.loadStatement()
	g.line(end, p)
	inner := slices.DeleteFunc(slices.Clone(g.scope[outer:]), func(v value) bool { return v.transient })
	g.scope = slices.Concat(g.scope[:outer], inner)
}

// partlyInitialized reads a slot that only some paths wrote, and observes it only on those.
func (g *generator) partlyInitialized() {
	typ, written, marked := oneOf(g, i8, i32, i64), g.condition(), g.rarely(2)
	p := pointerTo(g.newAlloca(typ.name, 8), typ.size(), 8, nil)
	if marked {
		g.line("call void @llvm.lifetime.start.p0(%v)", p)
	}
	g.when(written, func() { g.line("store %v, %v", g.operand(typ), p) })
	g.body(1)
	g.result(g.choose(written, g.emit(typ, "load %v, %v", typ, p), g.operand(typ)))
	if marked {
		g.line("call void @llvm.lifetime.end.p0(%v)", p)
	}
}
