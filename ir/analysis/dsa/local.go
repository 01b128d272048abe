package dsa

import (
	"math/bits"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// local builds the graph of one function's own instructions.
func (a *Analysis) local(fn *Function) {
	f := fn.Body
	a.fn, fn.cells, fn.formal = fn, ir.Zeroed(fn.cells, f.NumValues()), fn.formal[:0]
	for _, param := range f.Params {
		fn.formal = append(fn.formal, a.cell(param))
		a.assumeAlignment(a.cell(param), f.ParamAttrs(param).AlignLog)
	}
	fn.formal = append(fn.formal, a.newValue(f.Header.ValueType))
	a.assumeAlignment(fn.formal[len(f.Params)], f.Header.Result.AlignLog)
	for b := range f.Blocks() {
		for v := f.First(b); v != 0; v = f.Next(v) {
			a.offset = f.Origin(v).Offset
			a.instruction(f, v)
		}
	}
	for i := range fn.Sites {
		a.offset = f.Origin(fn.Sites[i].Call).Offset
		a.call(f, &fn.Sites[i])
	}
	if a.offset = f.Header.Extent.Start; fn.Opaque {
		for _, c := range fn.cells {
			a.escape(c, Unanalyzed)
		}
	}
}

func (a *Analysis) escape(c Cell, reason Reason) { a.mark(c, External, Cause{reason, a.offset}) }

func (a *Analysis) unknown(reason Reason) Cell {
	c := a.newNode(0)
	a.escape(c, reason)
	return c
}

func (a *Analysis) assumeAlignment(c Cell, log uint8) {
	if n := a.at(c); c.Node != 0 {
		n.AlignLog = max(n.AlignLog, log)
	}
}

func hasParts(t ir.Type) bool { return llvm.IsAggregate(t) || llvm.IsVector(t) }

// newValue makes the cell of a value. That of one with parts is a Register node
// that holds them, as memory would.
func (a *Analysis) newValue(t ir.Type) Cell {
	switch {
	case t == llvm.I1 || llvm.KindOf(t) <= llvm.KindToken:
		return Cell{}
	case hasParts(t):
		return a.newNode(Register)
	}
	return a.newNode(0)
}

func (a *Analysis) cell(v ir.Value) Cell {
	f, c := a.fn.Body, &a.fn.cells[v]
	switch {
	case c.Node != 0:
	case f.IsConstant(v) && !hasParts(f.Type(v)):
		*c = a.constant(f, v)
	case f.IsConstant(v):
		// Each use gets a node of its own, or all that start as poison would be one.
		parts := a.newNode(Register)
		a.initialize(f, parts, v)
		return parts
	default:
		*c = a.newValue(f.Type(v))
	}
	return *c
}

func (a *Analysis) define(v ir.Value, c Cell) {
	if old := &a.fn.cells[v]; old.Node == 0 {
		*old = c
	} else {
		a.unify(*old, c)
	}
}

// constant returns the cell of a constant of f that has no parts.
func (a *Analysis) constant(f *llvm.Func, v ir.Value) Cell {
	switch op := f.Op(v); {
	case op == llvm.GlobalRef && f.Bits(v) < uint64(len(a.globals)):
		return Cell{Node: Node(f.Bits(v) + 1)}
	case op == llvm.GetElementPtr && llvm.IsPointer(f.Type(v)):
		return a.offsetBy(f, v, a.constant(f, f.Operand(v, 0)))
	case op == llvm.BitCast && llvm.IsPointer(f.Type(v)):
		return a.constant(f, f.Operand(v, 0))
	case op == llvm.IntToPtr && f.Op(f.Operand(v, 0)) == llvm.ConstInt && f.Bits(f.Operand(v, 0))+4096 < 8192:
		return Cell{} // a sentinel, such as (void *)-1
	case op != llvm.GlobalRef && f.NumOperands(v) == 0 && (op != llvm.ConstNull || f.Type(v) == llvm.Ptr):
		return Cell{}
	}
	for _, x := range f.Operands(v) {
		a.escape(a.constant(f, x), Integer)
	}
	return a.unknown(Integer)
}

// initialize records that memory holds a constant of f.
func (a *Analysis) initialize(f *llvm.Func, at Cell, v ir.Value) {
	t := f.Type(v)
	if f.Op(v) != llvm.ConstAggregate {
		if c := a.constant(f, v); c.Node != 0 {
			a.target(at, a.Module.StoreSize(t), c)
		}
		return
	}
	for i, x := range f.Operands(v) {
		op := f.Op(x)
		if a.inVirtualTable && op == llvm.GlobalRef {
			// Type information leads to the library, and would make a collapsed object External.
			if a.globals[f.Bits(x)].virtual = true; strings.HasPrefix(f.Global(x).Name, "_ZTI") {
				continue
			}
		}
		if op != llvm.ConstInt && op != llvm.ConstFloat {
			a.initialize(f, a.part(at, t, uint64(i)), x)
		}
	}
}

// part returns the cell of element i of a struct, an array or a vector.
func (a *Analysis) part(whole Cell, t ir.Type, i uint64) Cell {
	offset := a.Module.ElementOffset(t, i)
	if uint64(offset) > maxOffset {
		a.stride(whole, 1)
		return whole
	}
	return Cell{whole.Node, whole.Offset + offset}
}

// offsetBy applies a getelementptr to the cell of its base.
func (a *Analysis) offsetBy(f *llvm.Func, gep ir.Value, base Cell) Cell {
	offset, known := f.SplitOffset(gep, func(_ ir.Value, step int64) { a.stride(base, step) })
	if !known || uint64(max(offset, -offset)) > maxOffset {
		a.stride(base, 1)
		return base
	}
	return Cell{base.Node, base.Offset + offset}
}

func (a *Analysis) instruction(f *llvm.Func, v ir.Value) {
	op, operands := f.Op(v), f.Operands(v)
	switch op {
	case llvm.Alloca:
		a.mark(a.cell(v), Stack, Cause{})
	case llvm.Load:
		a.load(v, a.access(f, v))
		if f.Type(v) == llvm.Ptr {
			for _, field := range a.Module.Fields(f.Attachment(v, "align")) {
				align, _ := llvm.IntField(field)
				a.assumeAlignment(a.cell(v), uint8(bits.TrailingZeros64(uint64(align))))
			}
		}
	case llvm.Store:
		a.store(operands[0], a.access(f, v))
	case llvm.CmpXchg, llvm.AtomicRMW:
		content := a.target(a.access(f, v), a.Module.StoreSize(f.AccessType(v)), a.bits(v))
		if a.unify(content, a.bits(operands[len(operands)-1])); op == llvm.AtomicRMW && f.Type(v) != llvm.Ptr {
			a.stride(content, 1)
		}
	case llvm.GetElementPtr:
		if base := a.cell(operands[0]); hasParts(f.Type(v)) {
			a.compute(v, operands[:1], true)
		} else if base.Node != 0 {
			a.define(v, a.offsetBy(f, v, base))
		} else if _, constant := f.ConstantOffset(v); !constant {
			a.unfollowed(v, operands, Integer)
		}
	case llvm.Select:
		operands = operands[1:]
		fallthrough
	case ir.Phi, llvm.Freeze:
		link := f.Type(v) == llvm.Ptr && a.isLink(v)
		for _, x := range operands {
			if c := a.cell(x); !link {
				a.unify(a.cell(v), c)
			} else if c.Node != 0 {
				a.assumeAlignment(c, 3)
				a.target(a.cell(v), a.word, a.target(c, a.word, Cell{}))
			}
		}
	case llvm.Ret:
		if len(operands) > 0 {
			a.unify(a.fn.formal[len(f.Params)], a.cell(operands[0]))
		}
	case llvm.ExtractValue, llvm.ExtractElement:
		a.load(v, a.element(f, operands[0], a.cell(operands[0]), operands[1:]))
	case llvm.InsertValue, llvm.InsertElement:
		a.define(v, a.cell(operands[0]))
		a.store(operands[1], a.element(f, v, a.cell(v), operands[2:]))
	case llvm.PtrToInt, llvm.PtrToAddr:
		if !a.onlyMeasured(f, v, operands[0], 0) {
			a.escape(a.cell(operands[0]), Integer)
		}
	case llvm.IntToPtr, llvm.AddrSpaceCast:
		a.unfollowed(v, operands, Integer)
		a.mark(a.cell(operands[0]), address, Cause{})
	case llvm.BitCast, llvm.ShuffleVector:
		a.compute(v, operands, false)
	case llvm.Resume, llvm.CleanupRet, llvm.CatchSwitch:
		a.fn.Effects |= Unwinds
		fallthrough
	case llvm.VAArg, llvm.LandingPad, llvm.CatchPad, llvm.CleanupPad:
		a.unfollowed(v, operands, UnknownCode)
	default:
		if op >= llvm.Add && op <= llvm.Xor || llvm.IsCast(op) {
			a.compute(v, operands, true)
		}
	}
}

// access returns the memory that a load, a store or an atomic operation touches.
func (a *Analysis) access(f *llvm.Func, v ir.Value) Cell {
	c := a.cell(f.Address(v))
	a.assumeAlignment(c, uint8(bits.TrailingZeros64(f.Alignment(v))))
	return c
}

func (a *Analysis) element(f *llvm.Func, whole ir.Value, c Cell, indices []ir.Value) Cell {
	t := f.Type(whole)
	for _, index := range indices {
		i, constant := f.UintValue(index)
		if !constant || i >= a.Module.Composite(t).Length {
			a.stride(c, 1)
			break
		}
		c, t = a.part(c, t, i), a.Module.Composite(t).Element(i)
	}
	return c
}

func (a *Analysis) load(v ir.Value, from Cell) {
	if t := a.fn.Body.Type(v); hasParts(t) {
		a.transfer(a.cell(v), from, a.Module.StoreSize(t))
	} else if t != llvm.I1 {
		a.define(v, a.target(from, a.Module.StoreSize(t), Cell{}))
	}
}

func (a *Analysis) store(v ir.Value, to Cell) {
	f := a.fn.Body
	if f.IsConstant(v) {
		a.initialize(f, to, v)
	} else if t, c := f.Type(v), a.cell(v); hasParts(t) {
		a.transfer(to, c, a.Module.StoreSize(t))
	} else if c.Node != 0 {
		a.target(to, a.Module.StoreSize(t), c)
	}
}

// transfer copies bytes. A short copy goes word by word, which keeps the two
// objects apart; after any other, they are one node.
func (a *Analysis) transfer(to, from Cell, size int64) {
	const longest = 256
	if uint64(size) > longest || a.word <= 0 {
		a.unify(to, from)
		return
	}
	for at := int64(0); at < size && from.Node != 0; at += a.word {
		width := min(a.word, size-at)
		a.target(Cell{to.Node, to.Offset + at}, width, a.target(Cell{from.Node, from.Offset + at}, width, Cell{}))
	}
}

// bits returns one cell for all parts of a value.
func (a *Analysis) bits(v ir.Value) Cell {
	if hasParts(a.fn.Body.Type(v)) {
		return a.target(a.cell(v), -1, Cell{})
	}
	return a.cell(v)
}

// compute says that v is made of the bits of its operands. If they are changed,
// a pointer among them may come to point anywhere in its object, and may carry
// a tag in the low bits that malloc leaves clear.
func (a *Analysis) compute(v ir.Value, operands []ir.Value, changed bool) {
	for _, x := range operands {
		c := a.bits(x)
		if changed {
			a.stride(c, 1)
			if seesLowBits(a.fn.Body, v) {
				a.assumeAlignment(c, mallocAlignLog)
			}
		}
		if t := a.fn.Body.Type(v); hasParts(t) {
			a.unify(a.bits(v), c)
		} else if t != llvm.I1 && t != llvm.Void {
			a.define(v, c)
		}
	}
}

// seesLowBits reports whether an operation can separate a tag from the address that holds it.
func seesLowBits(f *llvm.Func, v ir.Value) bool {
	op := f.Op(v)
	if op >= llvm.UDiv && op <= llvm.SRem {
		divisor, constant := f.UintValue(f.Operand(v, 1))
		return !constant || divisor%2 == 0
	}
	return op >= llvm.Shl && op <= llvm.Or
}

// unfollowed gives up on a value and its operands.
func (a *Analysis) unfollowed(v ir.Value, operands []ir.Value, reason Reason) {
	for _, x := range operands {
		a.escape(a.cell(x), reason)
	}
	a.escape(a.cell(v), reason)
}

// onlyMeasured reports whether the integer v, which is a pointer plus a constant,
// is only compared, or subtracted from another such. The two then share a node.
func (a *Analysis) onlyMeasured(f *llvm.Func, v, pointer ir.Value, depth int) bool {
	for u, user := range f.Uses(v) {
		op := f.Op(user)
		if op == llvm.ICmp || op == llvm.Debug {
			continue
		}
		if op != llvm.Add && op != llvm.Sub || !llvm.IsInt(f.Type(v)) {
			return false
		}
		other := f.Operand(user, 1-f.OperandIndex(user, u))
		if f.Op(other) == llvm.Add && f.Op(f.Operand(other, 1)) == llvm.ConstInt {
			other = f.Operand(other, 0)
		}
		switch {
		case op == llvm.Sub && (f.Op(other) == llvm.PtrToInt || f.Op(other) == llvm.PtrToAddr):
			if x, y := a.Find(a.cell(pointer)), a.Find(a.cell(f.Operand(other, 0))); x.Node == 0 || y.Node == 0 || a.distancesEscape {
				return false
			} else if x.Node != y.Node {
				a.unify(x, y)
			}
			a.mark(a.cell(user), distance, Cause{})
		case op != llvm.Add || depth > 0 || f.Op(other) != llvm.ConstInt || !a.onlyMeasured(f, user, pointer, 1):
			return false
		}
	}
	return true
}

// sizeOf describes a size of scale times v bytes.
func (a *Analysis) sizeOf(v ir.Value, scale uint64) Size {
	const largest, longestChain = 1 << 20, 8
	f := a.fn.Body
	for range longestChain {
		op := f.Op(v)
		n, constant := f.UintValue(v)
		if op == llvm.Mul || op == llvm.Shl {
			if n, constant = f.UintValue(f.Operand(v, 1)); op == llvm.Shl {
				n = 1 << min(n, 32)
			}
		}
		switch {
		case !llvm.IsInt(f.Type(v)) || llvm.Width(f.Type(v)) < 32 || n > largest || scale > largest || n*scale > largest:
		case op == llvm.ConstInt && constant:
			return Size{Least: uint32(max(n*scale, 1)), Most: uint32(max(n*scale, 1))}
		case op == ir.Argument && !a.fn.Recursive:
			return Size{param: f.Aux(v) + 1, scale: uint32(scale)}
		case constant:
			v, scale = f.Operand(v, 0), n*scale
			continue
		case op == llvm.ZExt || op == llvm.SExt:
			v = f.Operand(v, 0)
			continue
		}
		break
	}
	return Size{varies: true}
}
