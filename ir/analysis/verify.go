package analysis

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Verifier checks the rules of SSA form, which both dialects share: phis agree
// with their predecessors, and definitions dominate their uses.
type Verifier struct {
	body ir.Body
	f    *ir.Func
	dom  *DomTree
	text string

	passed []bool     // for each value: the walk of its block has gone by it
	edges  []int32    // for each block: edges to the phi's block that have no entry yet
	taken  []ir.Value // for each block: the value that the phi takes from it
}

// Verify returns the first broken rule. Text is the source, to place it in.
func (c *Verifier) Verify(body ir.Body, dom *DomTree, text string) (problem *source.Problem) {
	f := body.Core()
	c.body, c.f, c.dom, c.text = body, f, dom, text
	defer func() { c.text = "" }()
	defer source.Catch(&problem)
	c.passed = ir.Zeroed(c.passed, f.NumValues())
	c.edges, c.taken = ir.Zeroed(c.edges, f.NumBlocks()), ir.Zeroed(c.taken, f.NumBlocks())
	for pred := range f.Predecessors(f.Entry()) {
		c.fail(f.Terminator(pred), f.Label(f.Entry()), "the entry block cannot be the target of a branch")
	}
	for b := range f.Blocks() {
		c.checkBlock(b)
	}
	return nil
}

func (c *Verifier) checkBlock(b ir.Block) {
	f := c.f
	v := f.First(b)
	for ; f.Op(v) == ir.Phi; v = f.Next(v) {
		c.checkPhi(v, b)
		c.passed[v] = true
	}
	for ; v != 0; v = f.Next(v) {
		if f.Op(v) == ir.Phi {
			c.fail(v, 0, "phis must come first in their block")
		}
		for _, x := range f.Operands(v) {
			if home := f.BlockOf(x); home == b && c.passed[x] || f.IsConstant(x) {
				continue
			}
			c.checkUse(v, x, b)
		}
		c.passed[v] = true
	}
}

// checkUse checks a use in b of a value that b has not defined by then.
func (c *Verifier) checkUse(user, x ir.Value, b ir.Block) {
	f := c.f
	if f.Op(x) == ir.Label && !f.IsPlaced(f.Target(x)) {
		c.fail(user, x, "use of the removed block "+c.body.Describe(x))
	}
	if c.dom.AvailableOnEntry(c.body, x, b) {
		return
	}
	switch {
	case f.BlockOf(x) == 0:
		c.fail(user, x, "use of "+c.body.Describe(x)+", which is not in the function")
	case !c.dom.Reachable(b) || c.body.OnlyMentions(user, x):
	case x == user:
		c.fail(user, 0, "only a phi may use its own value")
	default:
		c.fail(user, x, "the definition of "+c.body.Describe(x)+" does not dominate this use")
	}
}

func (c *Verifier) checkPhi(phi ir.Value, b ir.Block) {
	f, preds := c.f, c.dom.Preds(b)
	for _, pred := range preds {
		c.edges[pred]++
		c.taken[pred] = 0
	}
	for i := range f.NumIncoming(phi) {
		x, from := f.Incoming(phi, i)
		switch c.edges[from]--; {
		case c.edges[from] < 0:
			c.failExtraEntry(phi, from, b)
		case c.taken[from] != 0 && c.taken[from] != x:
			c.fail(phi, x, "the phi has two different values for "+c.describeBlock(from))
		}
		c.taken[from] = x
		if f.BlockOf(x) != from {
			c.checkUse(phi, x, from)
		} else if to := c.body.DefinedOnEdge(x); to != 0 && to != b && c.dom.Reachable(from) {
			c.fail(phi, x, c.body.Describe(x)+" has no value on the edge to "+c.describeBlock(b))
		}
	}
	for _, pred := range preds {
		if c.edges[pred] > 0 {
			c.fail(phi, 0, "the phi lacks an entry for an edge from the predecessor "+c.describeBlock(pred))
		}
	}
}

func (c *Verifier) failExtraEntry(phi ir.Value, from, b ir.Block) {
	for _, pred := range c.dom.Preds(b) {
		if pred == from {
			c.fail(phi, c.f.Label(from), "the phi has more entries for "+c.describeBlock(from)+" than there are edges from it")
		}
	}
	c.fail(phi, c.f.Label(from), c.describeBlock(from)+" is not a predecessor of "+c.describeBlock(b))
}

func (c *Verifier) describeBlock(b ir.Block) string { return c.body.Describe(c.f.Label(b)) }

// fail points at the operand, if it can be found on the instruction's line.
func (c *Verifier) fail(v, operand ir.Value, message string) {
	offset := int(c.f.Origin(v).Offset)
	if operand != 0 {
		const reach = 4096
		line, _, _ := strings.Cut(c.text[offset:min(offset+reach, len(c.text))], "\n")
		offset += indexOfName(line, c.body.Describe(operand))
	}
	source.Fail(offset, message)
}

// indexOfName finds name as a whole operand, or returns zero.
func indexOfName(line, name string) int {
	for at := 1; at < len(line); at++ {
		rest, found := strings.CutPrefix(line[at:], name)
		if found && (rest == "" || strings.IndexByte(" \t\r,()]};", rest[0]) >= 0) {
			return at
		}
	}
	return 0
}
