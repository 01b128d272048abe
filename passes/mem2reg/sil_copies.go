package mem2reg

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
)

// noteMoved says that x went into or came out of a promoted slot.
func (p *SIL) noteMoved(x ir.Value) {
	p.moved = ir.Extended(p.moved, int(x)+1)
	p.moved[x] = true
}

// mergeCopies removes the copies that only memory needed. If a copy or its source
// is destroyed while the other still lives, one value can do for both. The object
// is held for just as long, so no deinit moves, and no uniqueness check changes.
func (p *SIL) mergeCopies() {
	f := p.f
	p.moved, p.enders = ir.Extended(p.moved, f.NumValues()), ir.Zeroed(p.enders, f.NumValues())
	for _, b := range p.dom.ReversePostorder {
		p.work = p.work[:0]
		for v := f.First(b); v != 0; v = f.Next(v) {
			// An explicit_copy_value stays: its source may be one that must not be consumed.
			if f.Op(v) == sil.CopyValue && (p.moved[v] || p.moved[f.Operand(v, 0)]) && f.Mnemonic(v) == "copy_value" {
				p.work = append(p.work, v)
			}
			for i := 0; len(p.work) > 0 && i < f.NumOperands(v); i++ {
				if x := f.Operand(v, i); f.Ownership(x) == sil.Owned && f.BlockOf(p.enders[x]) != b {
					if effect := f.Effect(v, i); effect == sil.Consumes || effect == sil.Forwards || effect == sil.MayKeep {
						p.enders[x] = v
					}
				}
			}
		}
		for _, copied := range p.work {
			p.mergeCopy(copied, b)
		}
	}
}

func (p *SIL) mergeCopy(copied ir.Value, b ir.Block) {
	f, source := p.f, p.f.Operand(copied, 0)
	first, second := p.enders[copied], p.enders[source]
	if f.BlockOf(first) != b || f.BlockOf(second) == b && f.ComesBefore(second, first) {
		first, second = second, first
	}
	if f.Ownership(source) == sil.Owned && f.BlockOf(first) == b && f.Op(first) == sil.DestroyValue {
		f.Erase(first)
		f.Replace(copied, source)
		p.enders[source] = second
		p.c.Count("copies removed", 1)
	}
}
