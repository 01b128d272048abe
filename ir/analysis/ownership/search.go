package ownership

import (
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/sil"
	"github.com/optlet/optlet/ir/source"
)

// step is a block on a path from where a lifetime begins.
type step struct {
	block    ir.Block
	previous int
	ended    ir.Value // the instruction that has ended the lifetime before the block, or zero
}

// search fails with the shortest path on which v goes wrong, if there is one.
func (c *Verifier) search(v ir.Value) {
	if c.cleared[v] {
		return
	}
	f, home := c.f, c.home(v)
	name, done := c.words(v)
	steps, met := []step{{block: home}}, make([]uint8, f.NumBlocks())
	for i := 0; i < len(steps); i++ {
		b, ended := steps[i].block, steps[i].ended
		for _, e := range c.Of(b) {
			switch {
			case e.Lifetime != v || e.Action == Begins:
			case ended != 0:
				c.fail(e.At, c.describeLateUse(e, ended)+c.describePath(steps, i))
			case e.Action == Ends:
				ended = e.At
			}
		}
		if exit := f.Terminator(b); ended == 0 && sil.Leaves(f.Op(exit)) {
			c.fail(v, name+" is not "+done+" before the "+f.Mnemonic(exit)+" on line "+c.line(exit)+c.describePath(steps, i))
		}
		for _, succ := range c.dom.Succs(b) {
			switch state := uint8(1) << min(ended, 1); {
			case succ == home && ended == 0 && !c.deadEnds.Is[home]:
				c.fail(v, name+" is not "+done+" before the loop goes around on line "+c.line(f.Terminator(b))+c.describePath(steps, i))
			case succ != home && met[succ]&state == 0 && (ended == 0 || c.dom.Dominates(home, succ)):
				met[succ] |= state
				steps = append(steps, step{succ, i, ended})
			}
		}
	}
	c.cleared[v] = true
}

// words returns what a lifetime is called, and the word for its end.
func (c *Verifier) words(v ir.Value) (name, done string) {
	switch name = c.f.Describe(v); {
	case c.f.Op(v) == sil.AllocStack:
		return name, "deallocated"
	case c.f.Ownership(v) == sil.Owned:
		return "the owned value " + name, "consumed"
	}
	return "the borrow " + name, "ended"
}

func (c *Verifier) describeLateUse(e Event, ended ir.Value) string {
	name, done := c.words(e.Lifetime)
	switch {
	case e.Action == Ends:
		return name + " is " + done + " twice: here, and before on line " + c.line(ended)
	case e.Via == e.Lifetime:
		return name + " is used after it was " + done + " on line " + c.line(ended)
	}
	return c.f.Describe(e.Via) + " is used after " + name + ", which it depends on, was " + done + " on line " + c.line(ended)
}

// describePath names the blocks up to a step, if there are several, and leaves out
// the middle of a long path.
func (c *Verifier) describePath(steps []step, last int) string {
	const shown = 6
	var path []string
	for i := last; last != 0; i = steps[i].previous {
		label := c.f.Label(steps[i].block)
		if path = append(path, c.f.Describe(label)+" (line "+c.line(label)+")"); i == 0 {
			slices.Reverse(path)
			if len(path) > 2*shown+1 {
				path = slices.Replace(path, shown, len(path)-shown, "...")
			}
			return ", on the path " + strings.Join(path, ", ")
		}
	}
	return ""
}

func (c *Verifier) line(v ir.Value) string { return strconv.Itoa(c.file.Line(c.f.Origin(v).Offset)) }

func (c *Verifier) fail(at ir.Value, message string) {
	source.Fail(int(c.f.Origin(at).Offset), message)
}
