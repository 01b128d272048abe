package irgen

import (
	"slices"
	"strings"
)

// expression is an operation that is defined for all operands, so that it can be
// repeated anywhere, with them or with others.
type expression struct {
	op   string
	a, b value
}

var predicates = []string{"eq", "eq", "ne", "ne", "ult", "ugt", "ule", "uge", "slt", "sgt", "sle", "sge"}

func (g *generator) evaluate(e expression) value {
	g.expressions = append(g.expressions, e)
	switch {
	case e.op[0] == '@':
		return g.emit(i32, "call i32 %s(%v, %v)", e.op, e.a, e.b)
	case strings.HasPrefix(e.op, "icmp"):
		return g.compare(e.op, e.a, e.b)
	}
	return g.binary(e.op, e.a, e.b)
}

func (g *generator) arithmetic() {
	typ := g.integerKind()
	a, b := g.operand(typ), g.operand(typ)
	switch choice := g.IntN(12); {
	case choice == 0:
		g.result(g.choose(g.condition(), a, b))
	case choice == 1:
		amount := oneOf(g, g.masked(typ, typ.bits-1), literal(typ, int64(g.IntN(typ.bits))))
		g.result(g.binary(oneOf(g, "shl", "lshr", "ashr"), a, amount))
	case choice == 2 && typ != i1:
		divisor := oneOf(g, g.binary("or", g.masked(typ, 126), literal(typ, 1)), literal(typ, oneOf[int64](g, 1, 2, 3, 8, -2)))
		g.result(g.binary(oneOf(g, "udiv", "sdiv", "urem", "srem"), a, divisor))
	case choice == 3:
		g.result(g.resize(g.emit(typ, "freeze %v", a), g.integerKind(), oneOf(g, "zext", "sext")))
	case choice == 4:
		callee := oneOf(g, "@pure", "@pure", "@llvm."+oneOf(g, "smax", "smin", "umax", "umin", "usub.sat", "sadd.sat")+".i32")
		g.result(g.evaluate(expression{callee, g.operand(i32), g.operand(i32)}))
	case choice == 5:
		g.result(g.condition())
	default:
		ops := []string{"add", "add", "sub", "sub", "mul", "and", "or", "xor"}
		v := g.evaluate(expression{oneOf(g, ops...), a, b})
		if g.rarely(2) { // such as (a + b) - a, or what only looks like it
			v = g.evaluate(expression{oneOf(g, ops...), g.offer(v), oneOf(g, a, b)})
		}
		g.result(v)
	}
}

// repeatExpression computes an earlier expression again. Swapping its operands
// may or may not keep its value, and so may putting a phi in place of one.
func (g *generator) repeatExpression() {
	for _, e := range slices.Backward(g.expressions) {
		if p := g.phiThatTakes(e.a); p != nil && !g.rarely(3) {
			e.a = p.value
		}
		if !g.inScope(e.a) || !g.inScope(e.b) || g.rarely(3) {
			continue
		}
		if g.rarely(2) {
			e.a, e.b = e.b, e.a
		}
		if strings.HasPrefix(e.op, "icmp") && g.rarely(2) {
			e.op = "icmp " + oneOf(g, predicates...)
		}
		g.result(g.evaluate(e))
		return
	}
	g.arithmetic()
}

// condition returns a truth value that often goes both ways.
func (g *generator) condition() value {
	typ := oneOf(g, i8, i32, i32, i64)
	var v value
	switch g.IntN(12) {
	case 0, 1:
		return g.variable(i1)
	case 2:
		return oneOf(g, g.constant(i1), g.never())
	case 3:
		v = g.binary(oneOf(g, "and", "or", "xor"), g.condition(), g.variable(i1))
	case 4:
		a, b := g.condition(), g.variable(i1)
		v = oneOf(g, g.choose(a, b, literal(i1, 0)), g.choose(a, literal(i1, 1), b))
	case 5:
		v = g.compare(oneOf(g, "icmp eq", "icmp ne"), g.pointer(1, shareable), g.pointer(1, shareable))
	case 6, 7, 8:
		v = g.evaluate(expression{oneOf(g, "icmp eq", "icmp ne"), g.masked(typ, oneOf(g, 1, 3)), literal(typ, int64(g.IntN(2)))})
	default:
		v = g.evaluate(expression{"icmp " + oneOf(g, predicates...), g.variable(typ), g.operand(typ)})
	}
	return g.offer(v)
}

// never returns a condition that is false, though only at run time.
func (g *generator) never() value { return g.compare("icmp ne", zero, literal(i32, 0)) }

func (g *generator) floatArithmetic() {
	typ := oneOf(g, float, double)
	a, b := g.operand(typ), g.operand(typ)
	switch g.IntN(5) {
	case 0:
		g.result(g.emit(typ, "sitofp %v to %v", g.masked(i32, 3), typ))
	case 1:
		g.result(g.emit(typ, "fneg %v", a))
	case 2:
		g.result(g.compare("fcmp "+oneOf(g, "oeq", "une", "olt", "ugt", "ole", "ord", "ueq"), a, b))
	default:
		// The bits of a computed NaN are not fixed, so it gives way to a number.
		v := g.binary(oneOf(g, "fadd", "fsub", "fmul", "fdiv"), a, b)
		g.result(g.choose(g.compare("fcmp uno", v, v), value{name: "7.0", typ: typ}, v))
	}
}

func (g *generator) vectorArithmetic() {
	typ := vectors[len(vectors)-1]
	a, b, lane := g.variable(typ), g.operand(typ), oneOf(g, g.masked(i32, 3), literal(i32, int64(g.IntN(4))))
	switch g.IntN(4) {
	case 0:
		g.result(g.emit(i32, "extractelement %v, %v", a, lane))
	case 1:
		g.result(g.emit(typ, "insertelement %v, %v, %v", b, g.operand(i32), lane))
	case 2:
		g.result(g.emit(typ, "shufflevector %v, %v, <4 x i32> <i32 %d, i32 1, i32 %d, i32 3>", a, b, g.IntN(8), g.IntN(8)))
	default:
		typ = oneOf(g, vectors...)
		g.result(g.binary(oneOf(g, "add", "sub", "and", "xor"), g.variable(typ), g.operand(typ)))
	}
}

// flagsThatHold uses flags on operands that are too small to break them.
func (g *generator) flagsThatHold() {
	typ := oneOf(g, i16, i32, i64)
	a, b, four := g.masked(typ, 127), g.masked(typ, 15), literal(typ, 4)
	switch g.IntN(6) {
	case 0:
		g.result(g.binary(oneOf(g, "lshr exact", "ashr exact", "udiv exact", "sdiv exact"), g.binary("shl nuw nsw", a, four), four))
	case 1:
		g.result(g.binary("or disjoint", g.binary("shl nuw", a, four), b))
	case 2:
		g.result(g.resize(g.emit(i8, "trunc %s %v to i8", oneOf(g, "nuw", "nsw", "nuw nsw"), a), i32, "zext nneg"))
	case 3:
		g.result(g.compare("icmp samesign "+oneOf(g, predicates...), a, b))
	default:
		g.result(g.binary(oneOf(g, "add nsw", "add nuw", "add nuw nsw", "mul nuw nsw", "sub nsw"), a, b))
	}
}

// assumption states something that is true.
func (g *generator) assumption() {
	switch g.IntN(4) {
	case 0:
		g.line("call void @llvm.assume(%v)", g.compare("icmp eq", zero, literal(i32, 0)))
		g.offer(zero)
	case 1:
		g.line("call void @llvm.assume(%v)", g.compare("icmp ult", g.masked(i32, 7), literal(i32, 8)))
	case 2:
		a := g.variable(i32)
		g.line("call void @llvm.assume(%v)", g.compare("icmp eq", g.offer(g.binary("add", a, zero)), a))
	default:
		// It holds only in the branch, and must not be believed outside it.
		holds := g.condition()
		g.when(holds, func() { g.line("call void @llvm.assume(%v)", holds) })
		g.observe(holds)
	}
}
