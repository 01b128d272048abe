// Package printmemory is print<memoryssa>: it prints a function with its memory
// accesses in the form that LLVM's opt does, so that the two can be compared with diff.
package printmemory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// Run prints one function.
func Run(c *pass.Context, f *llvm.Func) {
	listing, memory := c.Listing(), Number(c, f)
	defer memory.Release()
	out := append(c.Printed, "MemorySSA for function: "+strings.Trim(f.Name, `"`)+"\n"...)
	i, last := 0, ir.Value(0)
	for line := range strings.Lines(listing.Text) {
		v, note := ir.Value(listing.Values[i]), ""
		if access := memory.At(v); access != 0 && v != last {
			note = "; " + memory.Describe(access) + "\n"
		}
		if f.Op(v) == ir.Label {
			line, note = note, line
		}
		out, i, last = append(append(out, note...), line...), i+1, v
	}
	if out[len(out)-1] != '\n' {
		out = append(out, '\n')
	}
	c.Printed = out
}

// Numbered is a MemorySSA whose states have LLVM's numbers. Release it after use.
type Numbered struct {
	*analysis.MemorySSA
	f    *llvm.Func
	dom  *analysis.DomTree
	name func(ir.Value) string
	// numbers has one for each def and phi.
	numbers []int
	count   int
	// preorder is the dominator tree in LLVM's order, and position its inverse.
	preorder []ir.Block
	position []int
}

// Number builds the MemorySSA of f.
func Number(c *pass.Context, f *llvm.Func) *Numbered {
	n := &Numbered{name: c.PrintedNames(), MemorySSA: c.Memory(f), f: f, dom: c.Dom()}
	n.numbers, n.position, n.preorder = make([]int, f.NumValues()), make([]int, f.NumBlocks()), n.dom.DepthFirstPreorder()
	for i, b := range n.preorder {
		n.position[b] = i
	}
	var writers []ir.Block
	for b := range f.Blocks() {
		before := n.count
		for v := f.First(b); v != 0; v = f.Next(v) {
			if f.Op(n.Access(v)) == ir.MemoryDef {
				n.number(n.Access(v))
			}
		}
		if n.count != before {
			writers = append(writers, b)
		}
	}
	n.numberPhis(writers)
	return n
}

func (n *Numbered) number(state ir.Value) {
	n.count++
	n.numbers[state] = n.count
}

// numberPhis meets the phis in the order of Sreedhar and Gao's search, which LLVM
// uses: it takes the deepest block that changes memory, and walks what that dominates.
func (n *Numbered) numberPhis(writers []ir.Block) {
	dom, levels := n.dom, make([][]ir.Block, len(n.preorder))
	for _, b := range writers {
		levels[dom.Level(b)] = append(levels[dom.Level(b)], b)
	}
	byPosition := func(a, b ir.Block) int { return cmp.Compare(n.position[a], n.position[b]) }
	walked, queued := make([]bool, len(n.position)), make([]bool, len(n.position))
	for _, b := range writers {
		walked[b], queued[b] = true, true
	}
	var work []ir.Block
	for level := len(levels) - 1; level >= 0; level-- {
		slices.SortFunc(levels[level], byPosition)
		for roots := &levels[level]; len(*roots) > 0; {
			work, *roots = append(work, (*roots)[len(*roots)-1]), (*roots)[:len(*roots)-1]
			for len(work) > 0 {
				b := work[len(work)-1]
				work, walked[b] = work[:len(work)-1], true
				for _, succ := range dom.Succs(b) {
					if phi := n.Phi(succ); phi != 0 && dom.Level(succ) <= level && n.numbers[phi] == 0 {
						if n.number(phi); !queued[succ] {
							levels[dom.Level(succ)] = enqueue(levels[dom.Level(succ)], succ, byPosition)
						}
					}
				}
				for at, end := n.position[b]+1, n.position[b]+n.size(b); at < end; at += n.size(n.preorder[at]) {
					if child := n.preorder[at]; !walked[child] {
						work = append(work, child)
					}
				}
			}
		}
	}
}

// enqueue keeps the end of a queue sorted. Past that only the numbers would differ from LLVM's.
func enqueue(queue []ir.Block, b ir.Block, compare func(a, b ir.Block) int) []ir.Block {
	const sorted = 256
	start := max(len(queue)-sorted, 0)
	at, _ := slices.BinarySearchFunc(queue[start:], b, compare)
	return slices.Insert(queue, start+at, b)
}

// size returns how many blocks b dominates.
func (n *Numbered) size(b ir.Block) int {
	enter, exit := n.dom.Subtree(b)
	return int(exit - enter)
}

// At returns the access of an instruction or the phi of a label, or zero.
func (n *Numbered) At(v ir.Value) ir.Value {
	if n.f.Op(v) == ir.Label {
		return n.Phi(n.f.Target(v))
	}
	return n.Access(v)
}

// Name returns the number of a state, or "liveOnEntry".
func (n *Numbered) Name(state ir.Value) string {
	if state == n.LiveOnEntry {
		return "liveOnEntry"
	}
	return strconv.Itoa(n.numbers[state])
}

// Seen returns the clobber of a MemoryUse, and what it reads. That has no pointer for a call.
func (n *Numbered) Seen(use ir.Value) (ir.Value, analysis.Location) {
	v := n.Instruction(use)
	if n.f.Op(v) != llvm.Load {
		return n.CallClobber(n.Defining(use), v), analysis.Location{Access: v}
	}
	at := n.Alias.LocationOf(v)
	return n.Clobber(n.Defining(use), at), at
}

// Describe spells an access. A use names its clobber.
func (n *Numbered) Describe(access ir.Value) string {
	f := n.f
	switch f.Op(access) {
	case ir.MemoryDef:
		return n.Name(access) + " = MemoryDef(" + n.Name(n.Defining(access)) + ")"
	case ir.MemoryUse:
		clobber, _ := n.Seen(access)
		return "MemoryUse(" + n.Name(clobber) + ")"
	}
	sources := make([]ir.Block, f.NumIncoming(access))
	for i := range sources {
		_, sources[i] = f.Incoming(access, i)
	}
	slices.SortFunc(sources, func(a, b ir.Block) int { return cmp.Compare(n.position[a], n.position[b]) })
	edges := make([]string, len(sources))
	for i, b := range sources {
		label := n.name(f.Label(b))
		if !f.Origin(f.Label(b)).Name.Empty() {
			label = strings.Trim(label[1:], `"`)
		}
		edges[i] = "{" + label + "," + n.Name(n.AtEnd(b)) + "}"
	}
	return n.Name(access) + " = MemoryPhi(" + strings.Join(edges, ",") + ")"
}
