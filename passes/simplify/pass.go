package simplify

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// Pass is instsimplify. It is ready as its zero value, and keeps its buffers between functions.
type Pass struct {
	work     []ir.Value
	queued   []bool
	operands []ir.Value
	needs    llvm.Needs
}

// Run replaces each reachable instruction that simplifies, and removes those that nothing uses.
func (p *Pass) Run(c *pass.Context, f *llvm.Func) {
	dom := c.Dom()
	p.work, p.queued = p.work[:0], ir.Zeroed(p.queued, f.NumValues())
	for _, b := range dom.ReversePostorder {
		for v := range f.Instructions(b) {
			p.enqueue(v)
		}
	}
	for i := 0; i < len(p.work); i++ {
		v := p.work[i]
		if p.queued[v] = false; !dom.Reachable(f.BlockOf(v)) {
			continue
		}
		same := p.simplify(c, f, v)
		if same == 0 {
			continue
		}
		for _, user := range f.Uses(v) {
			if f.BlockOf(user) != 0 {
				p.enqueue(user)
			}
		}
		if c.Count("instructions simplified", 1); c.Remarking {
			c.Done(v, f.Describe(v)+" simplifies to "+f.Describe(same), same)
		}
		f.Replace(v, same)
	}
	c.Count("dead instructions removed", p.needs.RemoveDead(f, dom.ReversePostorder))
}

func (p *Pass) enqueue(v ir.Value) {
	if !p.queued[v] {
		p.queued[v], p.work = true, append(p.work, v)
	}
}

func (p *Pass) simplify(c *pass.Context, f *llvm.Func, v ir.Value) ir.Value {
	p.operands = append(p.operands[:0], f.Operands(v)...)
	switch op := f.Op(v); {
	case op == ir.Phi:
		return f.PhiValue(v, func(x ir.Value) bool { return c.Dom().AvailableOnEntry(f, x, f.BlockOf(v)) })
	case op == llvm.Freeze && f.WellDefined(p.operands[0]):
		return p.operands[0]
	case llvm.IsPure(op):
		return Operation(f, f.OperationOf(v), p.operands)
	case op == llvm.Load && f.IsUnordered(v):
		base, offset := f.StripConstantOffsets(p.operands[0])
		return f.LoadConstant(base, offset, f.Type(v))
	case op == llvm.Call && len(f.Bundles(v)) == 0 && llvm.TailKind(f.Mode(v)) != llvm.MustTailCall:
		return Intrinsic(f, f.IntrinsicOf(v), f.Type(v), p.operands[1:])
	}
	return 0
}
