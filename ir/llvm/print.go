package llvm

import (
	"math"
	"strconv"

	"github.com/optlet/optlet/ir"
)

// printer writes a function as LLVM does, so that text which LLVM printed comes back the same.
type printer struct {
	f   *Func
	out []byte
	// numbers holds, for each unnamed value, one past the number that it is printed with.
	numbers []uint32
}

// Print appends the function's text to out.
func (f *Func) Print(out []byte, marks *[]ir.Mark) []byte {
	p := &f.printer
	p.f, p.out = f, out
	p.assignNumbers()
	p.header()
	for b := range f.Blocks() {
		p.label(b, marks)
		for v := f.First(b); v != 0; v = f.Next(v) {
			origin := f.Origin(v)
			p.span(origin.Lead)
			start := len(p.out)
			p.instruction(v)
			p.span(origin.Tail)
			p.endLine(v, start, marks)
		}
	}
	p.span(f.footer)
	p.char('}')
	p.recordLabelNumbers()
	out, p.out = p.out, nil
	return out
}

func (p *printer) endLine(v ir.Value, start int, marks *[]ir.Mark) {
	if marks != nil {
		*marks = append(*marks, ir.Mark{Value: v, Start: start, End: len(p.out)})
	}
	p.char('\n')
}

func (p *printer) assignNumbers() {
	f := p.f
	numbers, count := ir.Zeroed(p.numbers, f.NumValues()), uint32(0)
	number := func(v ir.Value) {
		if f.Type(v) != Void && f.Origin(v).Name.Empty() {
			count++
			numbers[v] = count
		}
	}
	for _, param := range f.Params {
		number(param)
	}
	for b := range f.Blocks() {
		number(f.Label(b))
		for v := f.First(b); v != 0; v = f.Next(v) {
			number(v)
		}
	}
	p.numbers = numbers
}

// recordLabelNumbers tells the module how blocks were renumbered, in case a blockaddress names one.
func (p *printer) recordLabelNumbers() {
	pairs := append(p.f.Header.labelNumbers[:0], p.f.reader.numberedLabels...)
	for i := 1; i < len(pairs); i += 2 {
		pairs[i] = p.numbers[pairs[i]]
	}
	p.f.Header.labelNumbers = pairs
}

func (p *printer) header() {
	f, g := p.f, p.f.Header
	p.span(g.Head)
	p.text(" @")
	p.text(g.Name)
	p.char('(')
	for i, param := range f.Params {
		p.separate(i)
		p.argument(param, f.ParamAttrs(param))
	}
	if g.Variadic {
		p.separate(len(f.Params))
		p.text("...")
	}
	p.span(g.Tail)
	p.span(f.opening)
	p.char('\n')
}

func (p *printer) label(b ir.Block, marks *[]ir.Mark) {
	f := p.f
	label, isEntry := f.Label(b), b == f.Entry()
	origin := f.Origin(label)
	if !isEntry {
		p.char('\n')
	}
	if p.span(origin.Lead); isEntry && origin.Name.Empty() {
		return
	}
	start := len(p.out)
	if number := p.numbers[label]; number != 0 {
		p.uint(uint64(number - 1))
	}
	p.span(origin.Name)
	p.char(':')
	if isEntry || !f.listsPreds || f.Version() == f.readVersion || !origin.Tail.Empty() && !isPredsComment(f.Text(origin.Tail)) {
		p.span(origin.Tail)
	} else {
		p.predecessors(b, len(p.out)-start)
	}
	p.endLine(label, start, marks)
}

func (p *printer) predecessors(b ir.Block, column int) {
	const padding = "                                                  "
	p.text(padding[min(column, len(padding)-1):])
	count := 0
	for pred := range p.f.Predecessors(b) {
		if p.separate(count); count == 0 {
			p.text("; preds = ")
		}
		p.value(p.f.Label(pred))
		count++
	}
	if count == 0 {
		p.text("; No predecessors!")
	}
}

func (p *printer) char(c byte)      { p.out = append(p.out, c) }
func (p *printer) text(text string) { p.out = append(p.out, text...) }
func (p *printer) uint(n uint64)    { p.out = appendUint(p.out, n) }
func (p *printer) typ(t ir.Type)    { p.out = p.f.Module.Append(p.out, t) }

func (p *printer) span(s ir.Span) {
	if !s.Empty() {
		p.text(p.f.Text(s))
	}
}

// word prints a space and a span, if that is not empty.
func (p *printer) word(s ir.Span) {
	if !s.Empty() {
		p.char(' ')
		p.span(s)
	}
}

// separate prints the comma before item i of a list.
func (p *printer) separate(i int) {
	if i > 0 {
		p.out = append(p.out, ',', ' ')
	}
}

func (p *printer) value(v ir.Value) {
	if p.f.IsConstant(v) {
		p.constant(v)
	} else if number := p.numbers[v]; number != 0 {
		p.out = appendUint(append(p.out, '%'), uint64(number-1))
	} else {
		p.char('%')
		p.span(p.f.Origin(v).Name)
	}
}

// operand prints a value with its type.
func (p *printer) operand(v ir.Value) {
	p.out = append(p.f.Module.Append(p.out, p.f.Type(v)), ' ')
	p.value(v)
}

func (p *printer) operands(values []ir.Value) {
	for i, v := range values {
		p.separate(i)
		p.operand(v)
	}
}

func (p *printer) constant(v ir.Value) {
	f := p.f
	switch op := f.Op(v); {
	case op == GlobalRef:
		p.char('@')
		p.text(f.Global(v).Name)
	case op == ConstInt:
		p.integer(f.Type(v), int64(f.Bits(v)))
	case !f.Origin(v).Name.Empty():
		p.span(f.Origin(v).Name)
	case op == ConstFloat:
		p.out = appendFloat(p.out, f.Bits(v))
	case op == ir.Undef:
		p.text("undef")
	case op >= ConstNull && op <= Poison:
		p.text([...]string{"null", "zeroinitializer", "none", "poison"}[op-ConstNull])
	case op == ConstSplat:
		p.enclose("splat (", f.Operands(v), ")")
	case op == ConstAggregate:
		p.aggregate(v)
	default:
		p.expression(v)
	}
}

func (p *printer) integer(t ir.Type, n int64) {
	switch {
	case t == I1:
		p.text(strconv.FormatBool(n != 0))
	case n < 0:
		p.char('-')
		p.uint(uint64(-n))
	default:
		p.uint(uint64(n))
	}
}

func (p *printer) enclose(before string, values []ir.Value, after string) {
	p.text(before)
	p.operands(values)
	p.text(after)
}

func (p *printer) aggregate(v ir.Value) {
	switch t, elements := p.f.Type(v), p.f.Operands(v); {
	case KindOf(t) == KindArray:
		p.enclose("[", elements, "]")
	case KindOf(t) == KindVector:
		p.enclose("<", elements, ">")
	case p.f.Module.Composite(t).Packed:
		p.enclose("<{ ", elements, " }>")
	default:
		p.enclose("{ ", elements, " }")
	}
}

// expression prints a getelementptr or a cast that a pass has made constant.
func (p *printer) expression(v ir.Value) {
	f := p.f
	p.opcode(v)
	if p.text(" ("); f.Op(v) == GetElementPtr {
		p.typ(ir.Type(f.Aux(v)))
		p.text(", ")
	}
	if p.operands(f.Operands(v)); IsCast(f.Op(v)) {
		p.text(" to ")
		p.typ(f.Type(v))
	}
	p.char(')')
}

// appendFloat writes six decimals if they give the value back exactly, and else its bits.
func appendFloat(out []byte, bits uint64) []byte {
	value := math.Float64frombits(bits)
	if !math.IsInf(value, 0) {
		text := strconv.FormatFloat(value, 'e', 6, 64)
		if back, _ := strconv.ParseFloat(text, 64); back == value {
			return append(out, text...)
		}
	}
	return appendHexFloat(out, bits)
}

func appendHexFloat(out []byte, bits uint64) []byte {
	out = append(out, "0x"...)
	for shift := 60; shift >= 0; shift -= 4 {
		out = append(out, "0123456789ABCDEF"[bits>>shift&15])
	}
	return out
}
