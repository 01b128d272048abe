package irgen

import "fmt"

// sharedRoom is how many plain bytes lie behind a pointer that is kept in
// memory, merged by a phi or given to a call.
const sharedRoom = 16

func pointerTo(name string, room, align int, holds *kind) value {
	return value{name: name, typ: ptr, room: room, align: align, holds: holds}
}

// makeObjects puts a few objects in scope, and returns those that are on the heap.
func (g *generator) makeObjects() (heap []value) {
	g.offer(pointerTo("%p", 32, 4, nil))
	for _, object := range g.Perm(12)[:1+g.IntN(5)] {
		switch object {
		case 0, 1:
			g.offer(pointerTo("%q", 32, 4, nil))
		case 2:
			g.offer(pointerTo(oneOf(g, "@g0", "@g1"), 64, 16, nil))
		case 3:
			g.offer(pointerTo("%only", 64, 16, nil))
		case 4:
			g.offer(pointerTo("%longs", 64, 16, i64))
			g.offer(pointerTo("@ints", 64, 16, i32))
			g.offer(pointerTo("%ints", 64, 16, i32))
		case 5:
			g.offer(g.constantMemory())
		case 6:
			heap = append(heap, g.offer(g.heapObject()))
		case 7:
			g.offer(g.initialize(oneOf(g, pointerTo("@cells", 32, 16, ptr), g.alloca(16, ptr))))
		case 8:
			g.offer(g.initialize(g.alloca(4, i1)))
		default:
			g.offer(g.initialize(g.alloca(oneOf(g, 8, 16, 16, 32), nil)))
		}
	}
	for range g.IntN(4) {
		g.makeSlot()
	}
	return heap
}

func (g *generator) constantMemory() value {
	p := pointerTo(oneOf(g, "@text", "@table"), 32, 16, nil)
	p.readOnly = true
	return p
}

func (g *generator) newAlloca(typ string, align int) string {
	name := g.newName("m")
	g.allocas = append(g.allocas, fmt.Sprintf("%s = alloca %s, align %d", name, typ, align))
	return name
}

// alloca makes a stack object, whose declared type says little about its use.
func (g *generator) alloca(size int, holds *kind) value {
	typ := fmt.Sprintf("[%d x i8]", size)
	if size >= 8 {
		typ = oneOf(g, typ, fmt.Sprintf("[%d x i32]", size/4), fmt.Sprintf("[%d x { i8, i32 }]", size/8),
			fmt.Sprintf("[%d x double]", size/8), fmt.Sprintf("[%d x ptr]", size/8), fmt.Sprintf("<%d x i16>", size/2))
	}
	p := pointerTo(g.newAlloca(typ, 16), size, 16, holds)
	p.private = !g.rarely(2)
	return p
}

func (g *generator) heapObject() value {
	if g.rarely(2) {
		return pointerTo(g.emit(ptr, "call ptr @calloc(i64 4, i64 8)").name, 32, 8, nil)
	}
	return g.initialize(pointerTo(g.emit(ptr, "call ptr @malloc(i64 32)").name, 32, 8, nil))
}

func (g *generator) initialize(p value) value {
	switch {
	case p.holds == nil && g.rarely(3):
		g.line("call void @llvm.memset.p0.i64(%v, %v, i64 %d, i1 false)", p, g.operand(i8), p.room)
	case p.holds == nil && g.rarely(2):
		from := oneOf(g, "@text", "@table", "@g1", "%q")
		g.line("call void @llvm.memcpy.p0.p0.i64(%v, ptr %s, i64 %d, i1 false)", p, from, p.room)
	default:
		typ := p.holds
		if typ == nil {
			typ = oneOf(g, i32, i64, i64, double)
		}
		for offset := 0; offset < p.room; offset += typ.size() {
			g.store(g.advance(p, offset), g.operand(typ))
		}
	}
	return p
}

// pointer returns a pointer in scope with room for size bytes, or one a little
// further into the same object.
func (g *generator) pointer(size int, fits func(value) bool) value {
	p, ok := g.pick(func(v value) bool { return v.typ == ptr && v.room >= size && fits(v) })
	if !ok {
		p = pointerTo("%p", 32, 4, nil)
	}
	stride := oneOf(g, 1, 2, 4, 4, 4, 8)
	if p.holds != nil {
		stride = p.holds.size()
	}
	steps := (p.room - max(size, stride)) / stride
	switch {
	case steps <= 0 || g.rarely(3):
		return p
	case !p.private && g.rarely(4):
		return g.offer(g.index(p, stride, min(steps, oneOf(g, 1, 3, 7))))
	}
	return g.offer(g.advance(p, stride*(1+g.IntN(min(steps, 3)))))
}

// lastingPointer returns a pointer that may go anywhere.
func (g *generator) lastingPointer() value {
	return g.pointer(sharedRoom, func(p value) bool { return shareable(p) && !p.transient })
}

func plain(p value) bool     { return p.holds == nil }
func writable(p value) bool  { return !p.readOnly }
func shareable(p value) bool { return plain(p) && writable(p) && !p.private }

// moved describes a pointer up to most bytes past p, by a multiple of stride.
func moved(p value, name string, most, stride int) value {
	p.name, p.room, p.align = name, p.room-most, min(p.align, stride&-stride)
	return p
}

func (g *generator) gepFlags() string { return oneOf(g, "", "inbounds ", "inbounds nuw ", "nusw ") }

// advance adds a constant offset, in one of its spellings.
func (g *generator) advance(p value, offset int) value {
	if offset == 0 {
		return p
	}
	var v value
	switch flags := g.gepFlags(); {
	case p.name[0] == '@' && g.rarely(2):
		v.name = fmt.Sprintf("getelementptr %s(i8, %v, i64 %d)", flags, p, offset)
	case offset%4 == 0 && g.rarely(3):
		v = g.emit(ptr, "getelementptr %s{ i32, i32 }, %v, i64 %d, i32 %d", flags, p, offset/8, offset/4%2)
	case offset%2 == 0 && g.rarely(3):
		v = g.emit(ptr, "getelementptr %si16, %v, i32 %d", flags, p, offset/2)
	case g.rarely(8):
		end := g.emit(ptr, "getelementptr %si8, %v, i64 %d", flags, p, p.room)
		v = g.emit(ptr, "getelementptr %si8, %v, i8 %d", g.maybe("inbounds "), end, offset-p.room)
	default:
		v = g.emit(ptr, "getelementptr %si8, %v, i64 %d", flags, p, offset)
	}
	return moved(p, v.name, offset, offset)
}

// index adds a variable offset of at most so many strides.
func (g *generator) index(p value, stride, most int) value {
	typ := oneOf(g, i8, i32, i64, i64)
	i := g.masked(typ, most)
	if g.rarely(4) {
		// The sum wraps in the narrow type, so it must not be taken apart.
		half := literal(typ, 1<<(typ.bits-1))
		i = g.binary("add", g.binary("add", i, half), half)
	}
	if typ != i64 && g.rarely(2) {
		i = g.resize(i, i64, oneOf(g, "zext", "sext"))
	}
	v := g.emit(ptr, "getelementptr %s%v, %v, %v", g.gepFlags(), integerOf(8*stride), p, i)
	return moved(p, v.name, most*stride, stride)
}

// mergePointers makes a pointer whose object is hard to tell.
func (g *generator) mergePointers() {
	p := g.pointer(1, func(p value) bool { return !p.private || g.rarely(4) })
	q := g.pointer(1, func(q value) bool { return q.holds == p.holds && (!q.private || p.private) })
	switch {
	case q.holds != p.holds:
	case g.rarely(6):
		p.name = g.emit(ptr, "inttoptr %v to ptr", g.emit(i64, "ptrtoint %v to i64", p)).name
	case g.rarely(6):
		pair := g.emit(&kind{"{ ptr, ptr }", 0, []*kind{ptr, ptr}}, "insertvalue { ptr, ptr } zeroinitializer, %v, 1", p)
		p.name = g.emit(ptr, "extractvalue %v, 1", g.emit(pair.typ, "freeze %v", pair)).name
	case g.rarely(6):
		p.name = g.emit(ptr, "call ptr @same(%v)", p).name
	case g.rarely(6):
		p.name = g.emit(ptr, "call ptr @second(%v, %v)", q, p).name
	default:
		p.name = g.choose(g.condition(), p, q).name
		p.room, p.align = min(p.room, q.room), min(p.align, q.align)
		p.readOnly, p.transient = p.readOnly || q.readOnly, p.transient || q.transient
	}
	g.offer(p)
}
