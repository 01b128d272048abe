package simplifycfg

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// weights returns the weight of each edge of a branch or a switch, or nil.
func (p *Pass) weights(term ir.Value) (weights []uint64) {
	if node := p.f.Attachment(term, "prof"); node != "" {
		for _, field := range p.f.Module.Fields(node) {
			if n, ok := llvm.IntField(field); ok {
				weights = append(weights, uint64(uint32(n)))
			}
		}
	}
	if len(weights) != (p.f.NumOperands(term)+1)/2 {
		return nil
	}
	return weights
}

// setWeights replaces the weights of v, scaled down to fit. Nil drops them.
func (p *Pass) setWeights(v ir.Value, weights []uint64) {
	var node []byte
	if weights != nil {
		node = append(node, `!{!"branch_weights"`...)
		excess := max(bits.Len64(slices.Max(weights))-31, 0)
		for _, weight := range weights {
			node = strconv.AppendUint(append(node, ", i32 "...), weight>>excess, 10)
		}
		node = append(node, '}')
	}
	p.f.SetAttachment(v, "prof", string(node))
}

// closesLoop reports whether an edge leads back.
func (p *Pass) closesLoop(from, to ir.Block) bool {
	return p.marks[to].header && p.graph.Index(to) <= p.graph.Index(from)
}

// loopOf returns the properties of the loop that b closes, or "".
func (p *Pass) loopOf(b ir.Block) string { return p.f.Attachment(p.f.Terminator(b), "llvm.loop") }

// canTakeOver reports whether pred can have the edges of b. One terminator
// cannot close two loops that have different properties.
func (p *Pass) canTakeOver(pred, b ir.Block) bool {
	return !p.marks[pred].latch || !p.marks[b].latch || p.loopOf(pred) == p.loopOf(b)
}

// takeOver makes pred close the loop that b closes, if any.
func (p *Pass) takeOver(pred, b ir.Block) {
	if p.marks[b].latch {
		p.marks[pred].latch = true
		p.f.SetAttachment(p.f.Terminator(pred), "llvm.loop", p.loopOf(b))
	}
}
