package mem2reg

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
)

// mostVariables bounds the debug values that one store can turn into.
const mostVariables = 8

// namedVariable is a variable of the program that lives in the slot being promoted.
type namedVariable struct {
	text string
	// source declared it, in block. Its location and scope are the variable's.
	source ir.Value
	block  ir.Block
	// The value that it was last said to have, and where.
	value     ir.Value
	described ir.Block
}

// noteVariable follows a variable from here on, and reports whether it already did.
func (p *SIL) noteVariable(source ir.Value, text string) (known bool) {
	f, block := p.f, p.f.BlockOf(source)
	for _, v := range p.named {
		if v.text == text && f.Scope(v.source) == f.Scope(source) && p.dom.Dominates(v.block, block) {
			return true
		}
	}
	if text != "" && len(p.named) < mostVariables {
		p.named = append(p.named, namedVariable{text: text, source: source, block: block})
	}
	return false
}

// describe says at b that the slot's variables have the value x.
func (p *SIL) describe(b sil.Builder, x ir.Value) {
	block := p.f.BlockOf(b.Before)
	for i := range p.named {
		v := &p.named[i]
		if p.isNewPhi(x) && v.block == block || !p.dom.Dominates(v.block, block) || v.value == x && v.described == block {
			continue
		}
		b.Source, v.value, v.described = v.source, x, block
		b.Debug(x, v.text)
	}
}

// rewriteDebug turns a debug_value of an address into one of what is there.
func (p *SIL) rewriteDebug(b sil.Builder, current ir.Value) {
	f, text := p.f, withoutDeref(p.f.Suffix(b.Before))
	address := f.Operand(b.Before, 0)
	if f.Op(address) == sil.AllocStack && (p.noteVariable(b.Before, text) || current == 0) || f.Op(current) == ir.Undef {
		return
	}
	if base := address; current == 0 {
		for f.Op(base) != sil.AllocStack && f.Op(base) != sil.StoreBorrow {
			base = f.Operand(base, 0)
		}
		if f.Op(base) == sil.AllocStack { // a lent slot holds nothing outside its store_borrows
			return
		}
	}
	x, borrow := p.valueAt(b, address, current)
	if last := f.Prev(b.Before); !f.IsDebug(last) || f.Operand(last, 0) != x || f.Suffix(last) != text {
		b.Debug(x, text)
	}
	if borrow != 0 {
		b.EndBorrow(borrow)
	}
}

const expression = ", expr "

func withoutDeref(variable string) string {
	before, after, _ := strings.Cut(variable, expression+"op_deref")
	if rest, more := strings.CutPrefix(after, ":"); more {
		return before + expression + rest
	}
	return before + after
}

// fragmentOf describes one field of a variable of a type.
func fragmentOf(f *sil.Func, variable string, typ ir.Type, field sil.Field) string {
	if variable == "" {
		return ""
	}
	head, operations, nested := strings.Cut(withoutDeref(variable), expression)
	if !strings.Contains(head, ", type $") {
		head += ", type $" + f.TypeText(typ)
	}
	if nested {
		operations += ":"
	}
	if f.IsTuple(typ) {
		return head + expression + operations + "op_tuple_fragment:$" + f.TypeText(typ) + ":" + field.Name
	}
	return head + expression + operations + "op_fragment:" + field.Name
}
