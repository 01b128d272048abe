package newgvn

import (
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// mention names a value, and the line of one that has no name.
func (p *Pass) mention(v ir.Value) string {
	f := p.f
	text := f.Describe(v)
	if llvm.IsCall(f.Op(v)) && f.Op(f.Operand(v, 0)) == llvm.GlobalRef && (f.Type(v) == llvm.Void || p.f.Effects(v)&llvm.WritesMemory != 0) {
		text = "the call to " + f.Describe(f.Operand(v, 0))
	}
	if text[0] != '%' && !f.IsConstant(v) && f.Origin(v).Offset != 0 {
		text += " on line " + strconv.Itoa(p.c.Line(v))
	}
	return text
}

func (p *Pass) explainReplacement(v, by ir.Value, state *valueState) {
	f, source, why := p.f, state.source, ", which it always equals"
	switch {
	case f.Op(source) == llvm.Alloca:
		why = ": nothing has been written to " + p.mention(source)
	case source != 0:
		why = ", from " + p.mention(source)
	case state.computes && f.Op(v) == llvm.Load:
		why = ", which loads the same memory with no write between"
	case state.computes:
		why = ", which computes the same"
	}
	p.c.Done(v, f.Describe(v)+" is replaced by "+p.mention(by)+why, source, by)
}

// explainLoads says why each load that is left could not go.
func (p *Pass) explainLoads() {
	f := p.f
	defer f.Reclaim(ir.Value(f.NumValues()))
	p.buildMemory()
	defer p.releaseMemory()
	for b := range f.Blocks() {
		for v := range f.Instructions(b) {
			if f.Op(v) == llvm.Load {
				why, cause := p.whyKept(v)
				p.c.Missed(v, f.Describe(v)+" stays: "+why, cause)
			}
		}
	}
}

func (p *Pass) whyKept(load ir.Value) (why string, cause ir.Value) {
	m, at := p.memory, p.alias.LocationOf(load)
	if !p.f.IsSimple(load) {
		return "it is volatile or atomic", 0
	}
	clobber := m.Clobber(m.Defining(m.Access(load)), at)
	if clobber == m.LiveOnEntry {
		return "nothing before it is known to write or read this memory", 0
	}
	switch cause = m.Obstacle(clobber, at); {
	case cause == 0:
		return "too many writes lie before it to look past them all", 0
	case cause != m.Instruction(clobber):
		return p.mention(cause) + " may write this memory on some path", cause
	}
	return p.mention(cause) + " may write this memory", cause
}
