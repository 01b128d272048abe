package sroa

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// A copy keeps poison in the bytes that have it, but a scalar is poison as a whole.
// That is harmless where the program itself loads the scalar. It is wrong where the
// pass goes on to store the scalar or to cut it, for a copy out of the slot or for a
// narrower load. Which happens is known only when all slots are promoted.

// confinePoison repairs those ways, which lead only through values from first on.
func (p *Pass) confinePoison(first ir.Value) {
	f, end := p.f, ir.Value(p.f.NumValues())
	p.bytes, p.exposed = ir.Zeroed(p.bytes, int(end)), p.exposed[:0]
	p.queued = ir.Extended(p.queued, int(end))
	expose := func(x ir.Value) {
		if x >= first && f.BlockOf(x) != 0 && !p.queued[x] {
			p.queued[x], p.exposed = true, append(p.exposed, x)
		}
	}
	for v := first; v < end; v++ {
		switch op := f.Op(v); {
		case f.BlockOf(v) == 0:
		case op == llvm.Store && f.Operand(v, 0) >= first && p.mergesBytes(f.Operand(v, 0)):
			f.SetOperand(v, 0, p.loadBytes(f.Operand(v, 0)))
		case op == llvm.Store, op == llvm.Trunc, op == llvm.BitCast && p.laneBits(v) < p.laneBits(f.Operand(v, 0)):
			expose(f.Operand(v, 0))
		}
	}
	for i := 0; i < len(p.exposed); i++ {
		if v := p.exposed[i]; f.Op(v) != llvm.Load {
			for _, x := range f.Operands(v) {
				expose(x)
			}
		}
	}
	// Loads go first: what is made of frozen bytes needs no second freeze.
	for _, v := range p.exposed {
		if p.queued[v] = false; p.mergesBytes(v) {
			bytes := p.loadBytes(v)
			b := llvm.Builder{F: f, Before: f.Next(bytes), Like: v}
			f.Replace(v, b.Convert(p.freeze(b, bytes), f.Type(v)))
		}
	}
	for _, v := range p.exposed {
		if op := f.Op(v); op == llvm.ZExt || op == llvm.BitCast && p.laneBits(v) > p.laneBits(f.Operand(v, 0)) {
			f.SetOperand(v, 0, p.freeze(f.BuilderAt(v), f.Operand(v, 0)))
		}
	}
}

// laneBits returns how many bits of v are poison together.
func (p *Pass) laneBits(v ir.Value) int64 { return p.f.Module.BitSize(p.f.Module.Scalar(p.f.Type(v))) }

// mergesBytes reports whether v loads several bytes into one scalar, or into one lane.
func (p *Pass) mergesBytes(v ir.Value) bool {
	return p.f.Op(v) == llvm.Load && p.f.Module.IsPlainBits(p.f.Type(v)) && p.laneBits(v) > 8
}

// loadBytes returns what a load reads, as a vector of bytes. It stands first, so that value
// numbering can take a number from it; a pointer is better loaded than made from an integer.
func (p *Pass) loadBytes(load ir.Value) ir.Value {
	if f, b := p.f, p.f.BuilderAt(load); p.bytes[load] == 0 {
		if llvm.IsPointer(f.Type(load)) {
			b.Before = f.Next(load)
		}
		t := f.Module.VectorOf(uint64(f.Module.StoreSize(f.Type(load))), llvm.I8)
		p.bytes[load] = b.Load(t, f.Address(load), f.Alignment(load))
	}
	return p.bytes[load]
}

func (p *Pass) freeze(b llvm.Builder, x ir.Value) ir.Value {
	if p.f.NeverPoison(x) {
		return x
	}
	return b.Emit(llvm.Freeze, p.f.Type(x), x)
}
