package sil

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

type printer struct {
	*Func
	out []byte
}

// Print appends the function's text. One that has not changed is printed as it
// was read. Otherwise, and in a listing with marks, values keep their names, and
// the compiler's comments on who uses them are left out.
func (f *Func) Print(out []byte, marks *[]ir.Mark) []byte {
	if f.Version() == f.pristine && marks == nil {
		return append(out, f.Text(f.header.extent)...)
	}
	p := printer{f, out}
	f.forms = ir.Extended(f.forms, f.NumValues())
	p.between(f.header.extent.Start, uint32(f.header.body))
	f.seen = ir.Zeroed(f.seen, f.NumBlocks())
	for b := range f.Blocks() {
		f.seen[b] = true
		p.statement(f.Label(b), marks)
		for v := f.First(b); v != 0; v = f.Next(v) {
			if f.Op(v) >= Unknown {
				p.statement(v, marks)
			}
		}
	}
	p.write(f.Text(f.closing))
	return p.out
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

func (p *printer) between(start, end uint32) { p.write(p.Text(ir.Span{Start: start, End: end})) }

func (p *printer) statement(v ir.Value, marks *[]ir.Mark) {
	origin := *p.Origin(v)
	if origin.Lead.Empty() && p.Op(v) != ir.Label {
		p.write("\n  ")
	}
	for line := range strings.Lines(p.Text(origin.Lead)) {
		// An argument's comment stays only if it gives a name, as in: // %0 "self"
		if kept := withoutUsers(line); !strings.HasPrefix(line, "// %") {
			p.write(line)
		} else if kept = strings.TrimSuffix(kept, "\n"); nameEnd(kept, 4) < len(kept) {
			p.write(kept, "\n")
		}
	}
	start := len(p.out)
	if p.Op(v) == ir.Label {
		p.label(p.Target(v))
	} else {
		p.instruction(v)
	}
	p.write(p.Text(origin.Tail), withoutUsers(p.Text(p.forms[v].comment)))
	if marks != nil {
		*marks = append(*marks, ir.Mark{Value: v, Start: start, End: len(p.out)})
	}
}

func withoutUsers(text string) string {
	if at := strings.LastIndex(text, "// "); at >= 0 {
		if key, _, found := strings.Cut(text[at+3:], ": %"); found && source.Listed(" user users id type-defs ", key) {
			return strings.TrimRight(text[:at], " ")
		}
	}
	return text
}

func (p *printer) label(b ir.Block) {
	p.operand(p.Label(b), false)
	separator := "("
	for _, v := range p.Arguments(b) {
		p.write(separator, p.Text(p.forms[v].text))
		if separator = ", "; v >= p.firstMade {
			p.out = append(p.appendName(p.out, v), " : "...)
			if kind := p.Ownership(v); kind != None {
				p.write("@", kind.String(), " ")
			}
			p.write("$", p.TypeText(p.Type(v)))
		}
	}
	if separator != "(" {
		p.write(")")
	}
	p.write(":")
}

// Arguments returns the arguments of b as they are printed, which is with those
// that a pass added last.
func (f *Func) Arguments(b ir.Block) (arguments []ir.Value) {
	if b == f.Entry() {
		return f.Params
	}
	var ids []uint64
	for v := f.First(b); f.isArgument(v); v = f.Next(v) {
		ids = append(ids, uint64(v))
	}
	slices.Sort(ids)
	for _, id := range ids {
		arguments = append(arguments, ir.Value(id))
	}
	return arguments
}

func (p *printer) instruction(v ir.Value) {
	if v >= p.firstMade {
		p.results(v)
	}
	text := p.forms[v].text
	for i, x := range p.Operands(v) {
		h := p.holes[p.UseAt(v, i)]
		p.between(text.Start, h.name.Start)
		text.Start = h.name.End
		p.operand(x, p.untyped && h.typ.Empty() && p.needsType(x) && !p.isBare(v, i) && p.Text(h.name) != p.Describe(x))
		if op := p.Op(v); p.Op(x) == ir.Label && (op == Br || op == CondBr) {
			p.passed(p.BlockOf(v), p.Target(x))
		}
	}
	p.write(p.Text(text))
}

// needsType reports whether x has its type written even where types are optional:
// it is undef, or is defined further down.
func (p *printer) needsType(x ir.Value) bool {
	return p.Type(x) != 0 && (p.Op(x) == ir.Undef || p.BlockOf(x) != 0 && !p.seen[p.BlockOf(x)])
}

// isBare reports whether operand i of v is written without a type in every style.
func (f *Func) isBare(v ir.Value, i int) bool {
	rule := rows[f.Op(v)][bareColumn]
	return rule == 'a' || rule == '1' && i == 0 || f.Op(v) == Tuple && f.Aux(v) != 0
}

func (p *printer) operand(x ir.Value, typed bool) {
	if p.out = p.appendName(p.out, x); typed {
		p.write(" : $", p.TypeText(p.Type(x)))
	}
}

func (p *printer) passed(from, to ir.Block) {
	separator := "("
	for _, phi := range p.Arguments(to) {
		x := p.IncomingFrom(phi, from)
		p.write(separator)
		p.operand(x, false)
		if separator = ", "; !p.untyped || p.needsType(x) {
			p.write(" : $", p.TypeText(p.Type(phi)))
		}
	}
	if separator != "(" {
		p.write(")")
	}
}

// results prints what is before the name of an instruction that a pass made.
func (p *printer) results(v ir.Value) {
	if p.Op(p.Next(v)) != ir.Result {
		if p.Type(v) != 0 || p.HasUses(v) {
			p.operand(v, false)
			p.write(" = ")
		}
		return
	}
	separator := "("
	for result := p.Next(v); p.Op(result) == ir.Result; result = p.Next(result) {
		p.write(separator)
		p.operand(result, false)
		separator = ", "
	}
	p.write(") = ")
}
