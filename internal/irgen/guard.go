package irgen

// when writes code that runs only if the condition holds.
func (g *generator) when(condition value, write func()) {
	then, join, sum := g.newBlock(), g.newBlock(), g.newPhi(i64)
	scope := g.scope
	g.line("br %v, %s, %s", condition, label(then), label(join))
	sum.add(g.sum, g.current)
	g.enter(then)
	write()
	g.line("br %s", label(join))
	sum.add(g.sum, g.current)
	g.enter(join)
	g.scope, g.sum, join.phis = scope, sum.value, []*phi{sum}
}

// leave ends a path, and goes on in a block that nothing reaches.
func (g *generator) leave(terminator string) {
	g.line("%s", terminator)
	g.enter(g.newBlock())
}

// guardedStatement writes something that would go wrong if it were moved out of its branch.
func (g *generator) guardedStatement() {
	switch g.IntN(6) {
	case 0:
		a, b, op := g.operand(i32), g.masked(i32, 3), oneOf(g, "udiv", "srem", "")
		for range 1 + g.IntN(2) {
			g.when(g.compare("icmp ne", b, literal(i32, 0)), func() {
				if op == "" {
					g.observe(g.emit(i32, "call i32 @divide(%v, %v)", a, b))
				} else {
					g.observe(g.binary(op, a, b))
				}
			})
		}
	case 1:
		valid, p := g.condition(), g.pointer(4, shareable)
		p.name = g.choose(valid, p, value{name: "null", typ: ptr}).name
		for range 1 + g.IntN(2) {
			g.when(valid, func() { g.observe(g.load(access{p, i32})) })
			g.body(1)
		}
	case 2:
		allowed, p := g.condition(), g.pointer(4, shareable)
		p.name, p.align = g.choose(allowed, p, g.constantMemory()).name, 1
		g.observe(g.load(access{p, i32}))
		g.when(allowed, func() { g.store(p, g.operand(i32)) })
	case 3:
		g.when(g.never(), func() { g.body(2); g.leave("unreachable") })
	case 4:
		g.when(g.binary("and", g.condition(), g.condition()), func() { g.body(1); g.leave("ret " + g.sum.String()) })
	default:
		g.when(g.condition(), func() { g.body(3) })
	}
}

// equalityStatement uses two things where they compare equal, and after.
func (g *generator) equalityStatement() {
	switch choice := g.IntN(5); {
	case choice == 0:
		// Equal floats may differ in sign.
		x := g.choose(g.condition(), value{name: "-0.0", typ: float}, g.operand(float))
		g.when(g.compare("fcmp oeq", x, value{name: "0.0", typ: float}), func() { g.observe(x) })
	case choice == 1 && !g.NoRestrictComparisons:
		// %twin has the address of %only, but may not be used to access it.
		only, twin := pointerTo("%only", 64, 16, nil), pointerTo("%twin", 0, 1, nil)
		g.store(only, g.operand(i32))
		g.when(oneOf(g, g.compare("icmp eq", only, twin), g.compare("icmp eq", twin, only)), func() {
			g.store(only, g.operand(i32))
		})
		g.result(g.load(access{only, i32}))
	case choice == 2:
		p, q := g.pointer(4, shareable), g.pointer(4, shareable)
		g.when(g.compare("icmp eq", p, q), func() {
			g.store(g.offer(p), g.operand(i32))
			g.result(g.load(access{g.offer(q), i32}))
			g.body(2)
		})
	default:
		a, b := g.masked(i32, 1), oneOf(g, g.masked(i32, 3), zero, literal(i32, 1))
		g.when(g.evaluate(expression{"icmp eq", a, b}), func() {
			g.result(g.evaluate(expression{oneOf(g, "sub", "add", "xor"), a, b}))
			g.body(2)
		})
		g.repeatExpression()
	}
}
