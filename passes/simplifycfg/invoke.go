package simplifycfg

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// maxCleanupSteps is how many instructions and blocks of a cleanup are looked at.
const maxCleanupSteps = 64

// foldInvoke makes a call of an invoke whose landing pad is not needed. Funclets
// are left alone: they may also catch hardware faults, which nounwind allows.
func (p *Pass) foldInvoke(b ir.Block, invoke ir.Value) bool {
	f := p.f
	n := f.NumOperands(invoke) - 2
	normal, handler, attrs := p.target(invoke, n), p.target(invoke, n+1), f.CallAttrs(invoke)
	why := ", since the callee cannot throw"
	switch pad := f.FirstNonPhi(handler); {
	case f.Op(pad) != llvm.LandingPad:
		return false
	case attrs.Has(llvm.NoUnwind) && !p.catchesFaults():
	case p.onlyResumes(pad):
		why = ", which does nothing"
	default:
		if attrs.Has(llvm.NoReturn) && !p.isDeadEnd(normal) {
			p.did(invoke, "edges to unreachable removed", "the callee never returns to ", normal, "")
			end := f.NewBlock(llvm.LabelType)
			f.PlaceBlock(end, b)
			f.Append(end, f.New(llvm.Unreachable, llvm.Void))
			f.RemovePhiEdge(b, normal)
			f.SetOperand(invoke, n, f.Label(end))
			p.marks = append(p.marks, mark{})
		}
		return false
	}
	p.did(invoke, "invokes made calls", "made the invoke a call: it needs no ", handler, why)
	f.RemovePhiEdge(b, handler)
	f.TruncateOperands(invoke, n)
	f.SetOp(invoke, llvm.Call)
	jump := f.New(llvm.Br, llvm.Void, f.Label(normal))
	f.Locate(jump, invoke)
	f.Append(b, jump)
	f.SetAttachment(jump, "llvm.loop", f.Attachment(invoke, "llvm.loop"))
	f.SetAttachment(invoke, "llvm.loop", "")
	if profile := f.Module.Fields(f.Attachment(invoke, "prof")); len(profile) > 0 && profile[0] != `!"VP"` {
		p.setWeights(invoke, nil)
	}
	if attrs.Has(llvm.NoReturn) {
		p.rebranch(b)
	}
	p.orphans = append(p.orphans, invoke)
	return true
}

// catchesFaults reports whether the function uses Windows' structured exception handling.
func (p *Pass) catchesFaults() bool {
	personality := p.f.Personality()
	return strings.Contains(personality, "_C_specific_handler") || strings.Contains(personality, "_except_handler")
}

// onlyResumes reports whether a landing pad does nothing that shows before it
// passes its exception on, or reaches an unreachable.
func (p *Pass) onlyResumes(pad ir.Value) bool {
	f := p.f
	p.values = append(p.values[:0], f.Label(f.BlockOf(pad))) // the path
	for v, steps := f.Next(pad), 0; steps < maxCleanupSteps; steps++ {
		next := f.Next(v)
		switch op := f.Op(v); {
		case op == llvm.Debug:
			steps--
		case op == llvm.Unreachable:
			return true
		case op == llvm.Resume:
			return f.NumOperands(pad) == 0 && p.isException(f.Operand(v, 0), pad)
		case op == llvm.Br && f.NumOperands(v) == 1:
			p.values = append(p.values, f.Operand(v, 0))
			next = f.First(p.target(v, 0))
		case op != ir.Phi && !llvm.IsPure(op) && f.IntrinsicOf(v) != llvm.LifetimeEnd:
			return false
		}
		v = next
	}
	return false
}

// isException reports whether x, at the end of the path in p.values, is what the pad caught.
// Front ends take that apart into two fields, and put it together again.
func (p *Pass) isException(x, pad ir.Value) bool {
	f := p.f
	for field := int64(1); field >= 0; field-- {
		if x = p.alongPath(x); x == pad {
			return true
		}
		if f.Op(x) != llvm.InsertValue || f.NumOperands(x) != 3 || f.Type(x) != f.Type(pad) || f.Bits(f.Operand(x, 2)) != uint64(field) {
			return false
		}
		part := p.alongPath(f.Operand(x, 1))
		if f.Op(part) != llvm.ExtractValue || p.alongPath(f.Operand(part, 0)) != pad || f.Operand(part, 1) != f.Operand(x, 2) {
			return false
		}
		x = f.Operand(x, 0)
	}
	return f.Module.Composite(f.Type(pad)).Length == 2
}

func (p *Pass) alongPath(x ir.Value) ir.Value {
	for i := len(p.values) - 1; i > 0; i-- {
		x = p.translate(x, p.f.Target(p.values[i]), p.f.Target(p.values[i-1]))
	}
	return x
}
