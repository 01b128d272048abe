package irgen

import (
	"fmt"
	"slices"
	"strconv"
)

// kind is a type. None has padding, which a store would leave undefined.
type kind struct {
	name   string
	bits   int
	fields []*kind // of a struct or an array
}

func (k *kind) String() string  { return k.name }
func (k *kind) size() int       { return (k.bits + 7) / 8 }
func (k *kind) isInteger() bool { return k.name[0] == 'i' }

var (
	i1, i8, i16, i24 = &kind{"i1", 1, nil}, &kind{"i8", 8, nil}, &kind{"i16", 16, nil}, &kind{"i24", 24, nil}
	i32, i64, i128   = &kind{"i32", 32, nil}, &kind{"i64", 64, nil}, &kind{"i128", 128, nil}
	float, double    = &kind{"float", 32, nil}, &kind{"double", 64, nil}
	ptr              = &kind{"ptr", 64, nil}

	integers   = []*kind{i1, i8, i16, i24, i32, i64, i128}
	vectors    = []*kind{{"<4 x i8>", 32, nil}, {"<2 x i16>", 32, nil}, {"<2 x i32>", 64, nil}, {"<4 x i32>", 128, nil}}
	aggregates = []*kind{
		{"{ i32, i32 }", 64, []*kind{i32, i32}},
		{"{ i16, i16, float }", 64, []*kind{i16, i16, float}},
		{"<{ i8, i32 }>", 40, []*kind{i8, i32}},
		{"[2 x i16]", 32, []*kind{i16, i16}},
		{"{ i64, double }", 128, []*kind{i64, double}},
	}
	floatPair = &kind{"<2 x float>", 64, nil}
)

func integerOf(bits int) *kind {
	return integers[slices.IndexFunc(integers, func(k *kind) bool { return k.bits == bits })]
}

// value is an operand. The other fields are what is known of a pointer.
type value struct {
	name string
	typ  *kind

	// room is how many bytes from here on are initialized and in bounds.
	room, align int
	// holds is the only type that the memory is accessed as, or nil if it is plain bytes.
	holds *kind
	// A private object is only accessed at constant offsets, so that it can be
	// split, and a transient one dies before the function returns.
	readOnly, private, transient bool
}

func (v value) String() string { return v.typ.name + " " + v.name }

func (g *generator) integerKind() *kind {
	return oneOf(g, i8, i16, i24, i32, i32, i32, i32, i32, i64, i64, i64, i1)
}

// plainKind is a type that any bytes are a value of.
func (g *generator) plainKind() *kind {
	if g.rarely(4) {
		return oneOf(g, i24, i128, float, double, floatPair, oneOf(g, vectors...), oneOf(g, aggregates...))
	}
	return oneOf(g, i8, i16, i32, i32, i32, i32, i64)
}

// literal returns the low bits of n.
func literal(typ *kind, n int64) value {
	shift := max(64-typ.bits, 0)
	if typ == i1 {
		return value{name: strconv.FormatBool(n&1 != 0), typ: typ}
	}
	return value{name: strconv.FormatInt(n<<shift>>shift, 10), typ: typ}
}

func (g *generator) constant(typ *kind) value {
	switch {
	case typ.isInteger():
		sign := int64(1) << (min(typ.bits, 64) - 1)
		return literal(typ, oneOf(g, 0, 0, 1, 1, -1, 2, 3, 8, 255, sign, sign-1, g.Int64()))
	case typ == float || typ == double:
		return value{name: oneOf(g, "0.0", "-0.0", "1.0", "-1.0", "2.5", "0x7FF0000000000000"), typ: typ}
	}
	return value{name: "zeroinitializer", typ: typ}
}

// operand returns some value of a type: a constant, one in scope, or a new one.
func (g *generator) operand(typ *kind) value {
	if typ == ptr {
		return g.lastingPointer()
	}
	if g.rarely(4) {
		return g.constant(typ)
	}
	return g.variable(typ)
}

// variable is like operand, but returns no constant and no pointer.
func (g *generator) variable(typ *kind) value {
	if v, ok := g.pick(func(v value) bool { return v.typ == typ }); ok && !g.rarely(10) {
		return v
	}
	if typ.fields != nil {
		v := value{name: "poison", typ: typ}
		for _, i := range g.Perm(len(typ.fields)) {
			v = g.emit(typ, "insertvalue %v, %v, %d", v, g.operand(typ.fields[i]), i)
		}
		return g.offer(v)
	}
	v, _ := g.pick(func(v value) bool { return v.typ.isInteger() })
	return g.offer(g.bitcast(g.resize(v, integerOf(typ.bits), oneOf(g, "zext", "sext")), typ))
}

func (g *generator) resize(v value, typ *kind, extend string) value {
	switch {
	case v.typ.bits < typ.bits:
		return g.emit(typ, "%s %v to %v", extend, v, typ)
	case v.typ.bits > typ.bits:
		return g.emit(typ, "trunc %v to %v", v, typ)
	}
	return v
}

func (g *generator) bitcast(v value, typ *kind) value {
	if v.typ == typ {
		return v
	}
	return g.emit(typ, "bitcast %v to %v", v, typ)
}

func (g *generator) binary(op string, a, b value) value {
	return g.emit(a.typ, "%s %v, %s", op, a, b.name)
}

func (g *generator) compare(op string, a, b value) value {
	return g.emit(i1, "%s %v, %s", op, a, b.name)
}

func (g *generator) choose(condition, a, b value) value {
	return g.emit(a.typ, "select %v, %v, %v", condition, a, b)
}

// masked returns a value that has no bits outside the mask.
func (g *generator) masked(typ *kind, mask int) value {
	return g.offer(g.binary("and", g.variable(typ), literal(typ, int64(mask))))
}

// observe makes the checksum depend on every bit of v or, for a pointer, on
// where it points.
func (g *generator) observe(v value) {
	switch {
	case v.typ == ptr:
		g.observe(g.emit(i8, "load i8, %v", v))
	case v.typ.fields != nil:
		for i, field := range v.typ.fields {
			g.observe(g.emit(field, "extractvalue %v, %d", v, i))
		}
	case !v.typ.isInteger():
		g.observe(g.bitcast(v, integerOf(v.typ.bits)))
	case v.typ == i128:
		g.observe(g.resize(v, i64, ""))
		g.observe(g.resize(g.binary("lshr", v, literal(i128, 64)), i64, ""))
	default:
		g.sum = g.binary("add", g.binary("mul", g.sum, literal(i64, 1000003)), g.resize(v, i64, "zext"))
	}
}

// maybe returns the text half of the time.
func (g *generator) maybe(text string) string { return oneOf(g, "", text) }

func label(b *block) string { return fmt.Sprint("label ", b.name) }
