package silgen

import "slices"

// shape is a type of the runtime.
type shape struct {
	name   string
	kind   string // "struct" or "tuple", if it has fields
	fields []field
}

type field struct {
	selector string
	*shape
}

var (
	number   = &shape{name: "Int"}
	token    = &shape{name: "Token"}
	optional = &shape{name: "Optional<Token>"}
	inner    = &shape{"Inner", "struct", []field{{"#Inner.left", token}, {"#Inner.count", number}, {"#Inner.right", optional}}}
	rest     = &shape{"(Int, Inner)", "tuple", []field{{"0", number}, {"1", inner}}}
	outer    = &shape{"Outer", "struct", []field{{"#Outer.head", token}, {"#Outer.rest", rest}}}
	types    = []*shape{number, token, token, optional, inner, rest, outer}
)

type value struct {
	id string
	*shape
}

func (v value) String() string  { return v.id + " : $" + v.name }
func (v value) address() string { return v.id + " : $*" + v.name }

// qualifier returns how a value of the shape is moved, if it is not trivial.
func (s *shape) qualifier(managed string) string {
	if s == number {
		return "trivial"
	}
	return managed
}

// place is a slot or a part of one.
type place struct {
	slot value
	path []field
	*shape
	leaves uint64
}

func (g *generator) addPlaces(p place, first int) (end int) {
	at := len(g.places)
	g.places, end = append(g.places, p), first
	for _, f := range p.fields {
		end = g.addPlaces(place{p.slot, append(slices.Clone(p.path), f), f.shape, 0}, end)
	}
	end = max(end, first+1)
	g.places[at].leaves = 1<<end - 1<<first
	return end
}

func (g *generator) project(base value, path []field) value {
	for _, f := range path {
		base = value{g.define("%s_element_addr %s, %s", base.kind, base.address(), f.selector), f.shape}
	}
	return base
}

// access runs use on the address of a place, which may be marked as being accessed.
func (g *generator) access(p place, kind string, use func(address value)) {
	if g.IntN(2) == 0 {
		use(g.project(p.slot, p.path))
		return
	}
	marker := value{g.define("begin_access [%s] [static] %s", kind, p.slot.address()), p.slot.shape}
	use(g.project(marker, p.path))
	g.emit("end_access %s", marker.address())
}

func (g *generator) make(s *shape) value {
	switch {
	case s == number:
		return value{g.call("number", "() -> Int", ""), s}
	case s == token:
		return value{g.call("token", "() -> @owned Token", ""), s}
	case s == optional && g.IntN(2) == 0:
		return value{g.define("enum $%s, #Optional.none!enumelt", s.name), s}
	case s == optional:
		return g.wrap(g.make(token))
	}
	head, list := "", ""
	if s.kind == "struct" {
		head = "$" + s.name
	}
	for _, f := range s.fields {
		list += ", " + g.make(f.shape).String()
	}
	return value{g.define("%s %s(%s)", s.kind, head, list[2:]), s}
}

func (g *generator) wrap(v value) value {
	return value{g.define("enum $%s, #Optional.some!enumelt, %s", optional.name, v), optional}
}

// show prints a value that is not owned.
func (g *generator) show(v value) {
	switch v.shape {
	case number:
		g.call("showNumber", "(Int) -> ()", v.id)
	case token:
		g.show(g.wrap(v))
	case optional:
		g.call("showToken", "(@guaranteed Optional<Token>) -> ()", v.id)
	}
	for _, f := range v.fields {
		g.show(value{g.define("%s_extract %s, %s", v.kind, v, f.selector), f.shape})
	}
}

func (g *generator) store(v value, p place) {
	how := "init"
	if g.full&p.leaves != 0 {
		how = "assign"
	}
	g.access(p, "modify", func(address value) { g.emit("store %s to [%s] %s", v.id, p.qualifier(how), address.address()) })
	g.full |= p.leaves
}

func (g *generator) destroy(p place) {
	g.access(p, "modify", func(address value) { g.emit("destroy_addr %s", address.address()) })
	g.full &^= p.leaves
}

// trap adds a path that is never taken, which reads a place and cleans up nothing.
func (g *generator) trap(p place) {
	never, always := g.name("bb"), g.name("bb")
	g.emit("cond_br %s, %s, %s\n%[2]s:", g.define("integer_literal $Builtin.Int1, 0"), never, always)
	g.define("load [%s] %s", p.qualifier(g.pick("copy", "take")), g.project(p.slot, p.path).address())
	g.emit("unreachable\n%s:", always)
}

// act does one thing to a place that is all full or all empty.
func (g *generator) act() {
	p := g.places[g.IntN(len(g.places))]
	switch has, choice := g.full&p.leaves, g.IntN(11); {
	case has != 0 && has != p.leaves || choice == 0:
		g.release()
	case has == 0 || choice == 1:
		g.fill(p)
	case choice == 2:
		g.destroy(p)
	case choice < 7 || p.shape == number:
		how := g.pick("copy", "copy", "take")
		g.access(p, "modify", func(address value) {
			g.held = append(g.held, value{g.define("load [%s] %s", p.qualifier(how), address.address()), p.shape})
		})
		if how == "take" {
			g.full &^= p.leaves
		}
	case choice == 10:
		g.trap(p)
	case choice == 7:
		g.reborrow(p)
	default:
		g.borrow(p)
	}
}

// fill gives a place a value that is held, one from another place, or a new one.
func (g *generator) fill(p place) {
	if i := slices.IndexFunc(g.held, func(v value) bool { return v.shape == p.shape }); i >= 0 {
		g.store(g.held[i], p)
		g.held = slices.Delete(g.held, i, i+1)
		return
	}
	for _, from := range g.places {
		if from.shape == p.shape && from.leaves != p.leaves && g.full&from.leaves == from.leaves && g.IntN(2) == 0 {
			take, how := g.pick("", "[take] "), ""
			if g.full&p.leaves == 0 {
				how = "[init] "
			}
			g.emit("copy_addr %s%s to %s%s", take, g.project(from.slot, from.path).id, how, g.project(p.slot, p.path).address())
			if g.full |= p.leaves; take != "" {
				g.full &^= from.leaves
			}
			return
		}
	}
	g.store(g.make(p.shape), p)
}

// release shows and consumes one of the held values.
func (g *generator) release() {
	if len(g.held) == 0 {
		return
	}
	i := g.IntN(len(g.held))
	v := g.held[i]
	switch g.held = slices.Delete(g.held, i, i+1); {
	case v.shape == number:
		g.show(v)
	case v.shape == optional && g.IntN(2) == 0:
		some, none, join, payload := g.name("bb"), g.name("bb"), g.name("bb"), g.name("%")
		g.emit("switch_enum %s, case #Optional.some!enumelt: %s, case #Optional.none!enumelt: %s", v, some, none)
		g.emit("\n%s(%s : @owned $Token):\n  destroy_value %[2]s : $Token\n  br %s\n%s:\n  br %[3]s\n%[3]s:", some, payload, join, none)
	default:
		borrowed := value{g.define("begin_borrow %s", v), v.shape}
		g.show(borrowed)
		g.emit("end_borrow %s\n  destroy_value %s", borrowed, v)
	}
}

func (g *generator) loadBorrow(address value) value {
	return value{g.define("load_borrow %s", address.address()), address.shape}
}

// borrow shows a place, perhaps through a second slot, while another place changes.
func (g *generator) borrow(p place) {
	borrowed := g.loadBorrow(g.project(p.slot, p.path))
	if other := g.places[g.IntN(len(g.places))]; other.leaves&p.leaves == 0 && g.full&other.leaves == other.leaves {
		g.perhaps(func() { g.store(g.make(other.shape), other) })
	}
	if g.IntN(2) == 0 {
		slot := value{g.define("alloc_stack %s$%s", g.pick("", "[lexical] "), p.name), p.shape}
		lent := value{g.define("store_borrow %s to %s", borrowed.id, slot.address()), p.shape}
		again := g.loadBorrow(g.project(lent, p.fields[len(p.fields)-min(len(p.fields), g.IntN(2)):]))
		g.show(again)
		g.emit("end_borrow %s\n  end_borrow %s\n  dealloc_stack %s", again, lent.address(), slot.address())
	}
	g.show(borrowed)
	g.emit("end_borrow %s", borrowed)
}

// reborrow borrows a place on two paths, one of which assigns it first.
func (g *generator) reborrow(p place) {
	if p.path != nil && g.IntN(4) != 0 {
		return
	}
	join, merged := g.name("bb"), value{g.name("%"), p.shape}
	jump := func() { g.emit("br %s(%s)", join, g.loadBorrow(g.project(p.slot, p.path))) }
	g.branch(func() { g.store(g.make(p.shape), p); jump() }, jump)
	g.emit("\n%s(%s : @reborrow @guaranteed $%s):", join, merged.id, p.name)
	g.show(merged)
	g.emit("end_borrow %s", merged)
}
