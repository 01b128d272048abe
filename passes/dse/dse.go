// Package dse removes the writes of an LLVM function that nothing can observe.
//
// A write is redundant if the MemorySSA walker finds its bytes already there. It
// is dead if every path from it, followed forward along MemorySSA's uses, overwrites
// those bytes or ends their object before anything may read them. Each way out of
// the function is one more reader, so no post-dominators are needed.
package dse

import (
	"math/bits"
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// Pass is ready as its zero value, and keeps its buffers between functions.
type Pass struct {
	c      *pass.Context
	f      *llvm.Func
	dom    *analysis.DomTree
	memory *analysis.MemorySSA
	alias  *analysis.Alias

	writes   []ir.Value // in reverse postorder
	orphans  []ir.Value
	endless  analysis.DeadEnds // an unreachable counts as a way out
	patience analysis.Patience
	paths    []path
	joins    []join // for each block
}

// Run removes the needless writes of f.
func (p *Pass) Run(c *pass.Context, f *llvm.Func) {
	// A coroutine's slots outlive its returns.
	if f.Header.Attrs.Has(llvm.PresplitCoroutine) {
		return
	}
	p.c, p.f, p.dom, p.writes = c, f, c.Dom(), p.writes[:0]
	for _, b := range p.dom.ReversePostorder {
		for v := f.First(b); v != 0; v = f.Next(v) {
			if p.isWrite(v) {
				p.writes = append(p.writes, v)
			}
		}
	}
	if len(p.writes) == 0 {
		return
	}
	p.memory, p.patience = c.Memory(f), analysis.Patience{}
	p.alias, p.joins = &p.memory.Alias, ir.Zeroed(p.joins, f.NumBlocks())
	p.addExits()
	p.removeRedundant()
	// A dead copy reads nothing, so later writes go first.
	version := f.Version()
	for i := len(p.writes) - 1; i >= 0; i-- {
		if v := p.writes[i]; f.BlockOf(v) != 0 {
			p.removeDeadBytes(v)
		}
	}
	if f.Version() != version {
		p.removeRedundant()
	}
	p.memory.Release()
}

// isWrite reports whether v is a store, a memcpy, a memmove or a memset that does nothing else.
func (p *Pass) isWrite(v ir.Value) bool {
	f := p.f
	if f.Op(v) != llvm.Call {
		return f.Op(v) == llvm.Store && f.IsSimple(v)
	}
	return f.IntrinsicOf(v).IsTransfer() && !f.IsVolatileTransfer(v) && len(f.Bundles(v)) == 0 && f.Effects(v)&llvm.WritesArguments != 0
}

// target returns what a write writes.
func (p *Pass) target(write ir.Value) analysis.Location {
	if p.f.Op(write) == llvm.Store {
		return p.alias.LocationOf(write)
	}
	return p.alias.ArgumentLocation(write, 0)
}

func (p *Pass) removeDeadBytes(write ir.Value) {
	s := p.search(write)
	switch {
	case s.needed == 0 && s.killer != 0 && p.isWrite(s.killer):
		p.remove(write, "overwritten writes removed", "it is overwritten before anything reads it", s.killer)
	case s.needed == 0:
		p.remove(write, "unread writes removed", "nothing reads it while its memory lives", s.killer)
	case p.shorten(&s):
	case p.c.Remarking && s.killer != 0 && s.doubt != "":
		p.c.Missed(write, p.describe(write)+" stays: "+s.doubt, s.doubted, s.killer)
	}
}

// shorten cuts the dead ends off a memset or a copy, in steps that keep it aligned.
func (p *Pass) shorten(s *search) bool {
	f, call := p.f, s.write
	// An assignment that the debugger tracks claims all of the bytes.
	if s.needed == s.all || f.Op(call) != llvm.Call || s.at.Size < 0 || f.Attachment(call, "DIAssignID") != "" {
		return false
	}
	attrs := f.SiteArgAttrs(call)
	if f.IntrinsicOf(call) == llvm.MemSet {
		attrs = attrs[:1]
	} else {
		attrs = attrs[:2]
	}
	step := int64(1) << max(attrs[0].AlignLog, attrs[len(attrs)-1].AlignLog)
	start := int64(bits.TrailingZeros64(s.needed)) << s.shift & -step
	length := min((int64(bits.Len64(s.needed))<<s.shift+step-1)&-step, s.at.Size) - start
	if length == s.at.Size {
		return false
	}
	if p.c.Count("writes shortened", 1); p.c.Remarking {
		p.c.Done(call, "shortened "+p.describe(call)+" from "+strconv.FormatInt(s.at.Size, 10)+" bytes to "+strconv.FormatInt(length, 10), s.killer)
	}
	for i := range attrs {
		f.SetOperand(call, i+1, f.BuilderAt(call).Offset(f.Operand(call, i+1), start))
		if log := attrs[i].AlignLog; start != 0 && !attrs[i].Text.Empty() {
			attrs[i] = llvm.Attrs{Text: f.MakeText("align ", strconv.FormatInt(1<<log, 10)), AlignLog: log}
		}
	}
	f.SetOperand(call, 3, f.Int(f.Type(f.Operand(call, 3)), length))
	f.SetAttachment(call, "tbaa.struct", "")
	return true
}

// remove erases a write, and what only it needed.
func (p *Pass) remove(write ir.Value, stat, why string, cause ir.Value) {
	f := p.f
	if p.c.Count(stat, 1); p.c.Remarking {
		p.c.Done(write, "removed "+p.describe(write)+": "+why, cause)
	}
	p.orphans = append(p.orphans, f.Operands(write)...)
	p.memory.Remove(write)
	f.Discard(write)
	p.orphans = f.DiscardOrphans(p.orphans, p.memory.Remove)
}

func (p *Pass) describe(write ir.Value) string {
	kind := "the store to "
	if id := p.f.IntrinsicOf(write); id == llvm.MemSet {
		kind = "the memset of "
	} else if id != llvm.NotIntrinsic {
		kind = "the copy to "
	}
	return kind + p.f.Describe(p.target(write).Pointer)
}
