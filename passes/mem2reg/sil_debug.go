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

// describePhi describes a new phi after those before it, so that a block with many
// arguments is not searched for its start each time.
func (p *SIL) describePhi(phi ir.Value) {
	f, block := p.f, p.f.BlockOf(phi)
	if len(p.named) == 0 {
		return
	}
	b := f.At(f.Next(p.lastDebug[block]))
	if p.lastDebug[block] == 0 {
		b = f.AtStart(block)
	}
	if p.describe(b, phi); f.IsDebug(f.Prev(b.Before)) {
		p.lastDebug[block] = f.Prev(b.Before)
	}
}

// rewriteDebug turns a debug_value of an address into one of what is there.
func (p *SIL) rewriteDebug(b sil.Builder, current ir.Value) {
	f, text, known := p.f, withoutDeref(p.f.Suffix(b.Before)), len(p.named)
	address := f.Operand(b.Before, 0)
	if f.Op(address) == sil.AllocStack && p.noteVariable(b.Before, text) || f.Op(current) == ir.Undef {
		return
	}
	if len(p.named) > known {
		p.named[known].value, p.named[known].described = current, f.BlockOf(b.Before)
	}
	base := address
	for f.Op(base) != sil.AllocStack && f.Op(base) != sil.StoreBorrow {
		base = f.Operand(base, 0)
	}
	if current == 0 && f.Op(base) == sil.AllocStack { // a lent slot holds nothing outside its store_borrows
		return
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

// fieldOf describes a field as a variable of its own, such as "pair.first". An
// op_fragment would be closer, but swiftc -Onone cannot compile one. What already
// is a fragment is not described further.
func fieldOf(variable string, field sil.Field) string {
	head, name, _ := strings.Cut(variable, `name "`)
	name, rest, named := strings.Cut(name, `"`)
	if !named || strings.Contains(withoutDeref(rest), expression) {
		return ""
	}
	place := "" // the variable's own location and scope
	if strings.HasSuffix(head, "(") {
		place, _, _ = strings.Cut(rest, "), ")
		place = strings.TrimSuffix(place, ")") + ")"
	}
	return head + `name "` + name + "." + field.Name[strings.LastIndexByte(field.Name, '.')+1:] + `"` + place
}
