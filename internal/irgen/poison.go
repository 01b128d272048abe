package irgen

// poisonTwin computes one thing twice: with a promise that may be broken, and
// without. The first is observed only when its promise holds; the second always
// is, and so is a fact that would follow if it had the promise too.
func (g *generator) poisonTwin() {
	oneOf(g, g.overflowTwin, g.overflowTwin, g.exactTwin, g.boundsTwin, g.rangeTwin, g.zeroSignTwin)()
}

// twins writes the two in either order.
func (g *generator) twins(promising, plain func() value) (flagged, unflagged value) {
	if g.rarely(3) {
		unflagged = plain()
		g.body(1)
		return promising(), unflagged
	}
	flagged = promising()
	g.body(1)
	return flagged, plain()
}

func (g *generator) binaryTwins(op, flag string, a, b value) (flagged, unflagged value) {
	return g.twins(func() value { return g.binary(op+" "+flag, a, b) }, func() value { return g.binary(op, a, b) })
}

func (g *generator) overflowTwin() {
	op, sign := oneOf(g, "add", "add", "sub", "mul"), oneOf(g, "s", "u")
	a, b := g.variable(i32), literal(i32, oneOf[int64](g, 1, 2, 1<<30, 1<<31-1))
	flagged, unflagged := g.binaryTwins(op, "n"+sign+"w", a, b)
	pair := g.emit(&kind{name: "{ i32, i1 }"}, "call { i32, i1 } @llvm.%s%s.with.overflow.i32(%v, %v)", sign, op, a, b)
	g.result(g.choose(g.emit(i1, "extractvalue %v, 1", pair), g.operand(i32), flagged))
	g.result(unflagged)
	if op == "mul" {
		g.observe(g.binary(sign+"div", unflagged, b))
	} else {
		g.observe(g.compare("icmp "+sign+oneOf(g, "gt", "ge", "lt"), unflagged, a))
	}
}

func (g *generator) exactTwin() {
	a, one := g.variable(i32), literal(i32, 1)
	odd := g.resize(a, i1, "")
	var flagged, unflagged value
	switch g.IntN(3) {
	case 0:
		flagged, unflagged = g.binaryTwins(oneOf(g, "lshr", "ashr"), "exact", a, one)
		g.observe(g.binary("shl", unflagged, one))
	case 1:
		flagged, unflagged = g.binaryTwins(oneOf(g, "udiv", "sdiv"), "exact", a, literal(i32, 2))
		g.observe(g.binary("mul", unflagged, literal(i32, 2)))
	default:
		flagged, unflagged = g.binaryTwins("or", "disjoint", a, one)
		g.observe(g.binary(oneOf(g, "sub", "xor"), unflagged, one))
	}
	g.result(g.choose(odd, g.offer(unflagged), flagged))
}

// boundsTwin leaves an object and comes back, which only a plain getelementptr may.
func (g *generator) boundsTwin() {
	p, far := g.pointer(4, shareable), literal(i64, oneOf[int64](g, 4096, -4096))
	flagged, unflagged := g.twins(
		func() value { return g.emit(ptr, "getelementptr inbounds i8, %v, %v", p, far) },
		func() value { return g.emit(ptr, "getelementptr i8, %v, %v", p, far) })
	g.observe(g.choose(g.never(), flagged, p))
	p.name = g.emit(ptr, "getelementptr i8, %v, %v", unflagged, g.binary("sub", literal(i64, 0), far)).name
	g.store(g.offer(p), g.operand(i32))
}

// rangeTwin has a load or a call promise a small result.
func (g *generator) rangeTwin() {
	var flagged, unflagged value
	if g.rarely(2) {
		p := g.pointer(4, plain)
		flagged, unflagged = g.emit(i32, "load i32, %v, align 1, !range !12", p), g.emit(i32, "load i32, %v, align 1", p)
	} else {
		a, b := g.variable(i32), g.operand(i32)
		flagged, unflagged = g.twins(
			func() value { return g.emit(i32, "call range(i32 0, 256) i32 @pure(%v, %v)", a, b) },
			func() value { return g.emit(i32, "call i32 @pure(%v, %v)", a, b) })
	}
	small := g.offer(g.compare("icmp ult", g.offer(unflagged), literal(i32, 256)))
	g.observe(g.choose(small, flagged, literal(i32, 999)))
}

// zeroSignTwin adds zero, which changes minus zero unless its sign is said not to matter.
func (g *generator) zeroSignTwin() {
	a := g.choose(g.condition(), value{name: "-0.0", typ: double}, value{name: "2.5", typ: double})
	flagged, unflagged := g.binaryTwins("fadd", "nsz", a, value{name: "0.0", typ: double})
	g.observe(g.compare("fcmp ogt", flagged, value{name: "1.0", typ: double}))
	g.result(unflagged)
}
