package dsa

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir/llvm"
)

// bottomUp builds all graphs anew, for the callees that are known so far.
func (a *Analysis) bottomUp() {
	a.nodes, a.BottomUp = append(a.nodes[:0], node{}), a.BottomUp[:0]
	a.buildGlobals()
	callees := make([][]int, len(a.Functions))
	for i, fn := range a.Functions {
		for j := range fn.Sites {
			s := &fn.Sites[j]
			if a.pessimistic && s.callee.Node != 0 {
				s.Unknown, s.Targets = true, nil
			}
			for _, t := range s.Targets {
				callees[i] = append(callees[i], t.Index)
			}
		}
		callees[i] = append(callees[i], -1)
	}
	Components(len(callees), func(from, i int) int { return callees[from][i] }, func(members []int, cyclic bool) {
		first := len(a.BottomUp)
		for _, i := range members {
			fn := a.Functions[i]
			fn.Cycle, fn.Recursive, fn.Entry, fn.Effects = first, cyclic, false, 0
			a.BottomUp = append(a.BottomUp, fn)
			a.local(fn)
		}
		a.summarize(a.BottomUp[first:])
	})
}

// summarize finishes the graph of one function, or of a cycle of them.
func (a *Analysis) summarize(cycle []*Function) {
	var effects Effects
	for _, fn := range cycle {
		a.fn = fn
		for i := range fn.Sites {
			s := &fn.Sites[i]
			a.offset = fn.Body.Origin(s.Call).Offset
			for j := range s.Targets {
				a.bind(s, &s.Targets[j])
				s.Effects |= s.Targets[j].Effects
			}
			if !fn.Body.MayUnwind(s.Call) {
				s.Effects &^= Unwinds
			}
			effects |= s.Effects
		}
		effects |= fn.Effects
	}
	for _, fn := range cycle {
		if reached := a.Reach(fn.formal, Global|External, maxSummary); len(reached) > maxSummary || len(a.onHeap(reached)) > maxOutliving {
			for _, c := range fn.formal {
				a.mark(c, Global, Cause{})
			}
		}
	}
	for _, fn := range cycle {
		fn.Effects, fn.Outliving = effects, a.onHeap(a.Reach(fn.formal, Global|External, maxSummary))
	}
	for _, fn := range cycle {
		for i := range fn.Sites {
			a.finishSite(fn, &fn.Sites[i])
		}
	}
}

func (a *Analysis) onHeap(nodes []Node) []Node {
	return slices.DeleteFunc(nodes, func(n Node) bool { return a.nodes[n].Flags&(Heap|Freed) == 0 })
}

func (a *Analysis) finishSite(fn *Function, s *Site) {
	for i := range s.Targets {
		t := &s.Targets[i]
		if t.Cycle == fn.Cycle && fn.Body.MayUnwind(s.Call) {
			s.Effects |= t.Effects
		} else {
			s.Effects |= t.Effects &^ Unwinds
		}
		for j := 0; !t.Extensible && j < len(t.Outliving); j++ {
			a.mark(Cell{Node: a.Image(t, j)}, Pinned, Cause{FixedSignature, fn.Body.Origin(s.Call).Offset})
		}
	}
}

// bind connects a site's arguments and result with those of one callee.
func (a *Analysis) bind(s *Site, t *Target) {
	f, callee := a.fn.Body, t.Body.Header
	a.visit++
	t.images = nil
	for i, actual := range s.actual {
		formal, same := t.formal[len(callee.Params)], f.Type(s.Call) == callee.ValueType
		switch {
		case i == len(s.actual)-1:
			same = same || s.summary != foreign
		case i < len(callee.Params):
			formal, same = t.formal[i], s.summary != foreign || f.Type(f.Args(s.Call)[i]) == callee.Params[i].Type
		default:
			formal, same = Cell{}, false
		}
		if !same {
			a.escape(actual, UnknownCode)
		}
		if t.Cycle == a.fn.Cycle {
			a.unify(formal, actual)
		} else if actual.Node != 0 {
			a.work = append(a.work, task{a: formal, b: actual})
		}
	}
	if t.Cycle == a.fn.Cycle {
		return
	}
	a.copyGraph(s)
	for _, n := range t.Outliving {
		if a.nodes[n].visit != a.visit { // only a null or a missing argument leads to it
			a.work = append(a.work, task{a: Cell{Node: n}, b: a.newNode(0)})
			a.copyGraph(s)
		}
		t.images = append(t.images, a.nodes[n].image)
	}
}

// copyGraph lays the callee's cells in a.work over the caller's, and what they
// lead to likewise. It makes a node only where the caller has none.
func (a *Analysis) copyGraph(s *Site) {
	for len(a.work) > 0 {
		next := a.work[len(a.work)-1]
		a.work = a.work[:len(a.work)-1]
		from, to := a.Find(next.a), next.b
		n := &a.nodes[from.Node]
		switch {
		case from.Node == 0:
		case n.Flags&Global != 0:
			a.unify(from, to)
		case n.Flags&External != 0:
			a.mark(to, n.Flags&(External|distance|address), n.Cause)
		case n.visit == a.visit:
			a.unify(Cell{n.image.Node, n.image.Offset + from.Offset}, to)
		default:
			start, facts, fields := Cell{to.Node, to.Offset - from.Offset}, n.Facts, n.fields
			n.visit, n.image = a.visit, start
			facts.Size = a.sizeAtCall(s, facts.Size)
			a.absorb(a.Find(start).Node, &facts)
			for _, field := range fields {
				target := a.link(Cell{start.Node, start.Offset + field.Offset}, field.Width, Cell{})
				a.work = append(a.work, task{a: field.Target, b: target})
			}
			a.settle()
		}
	}
}

// sizeAtCall puts a callee's sizes in the caller's terms.
func (a *Analysis) sizeAtCall(s *Site, size Size) Size {
	if size.param == 0 {
		return size
	}
	param, args, passed := int(size.param-1), a.fn.Body.Args(s.Call), Size{varies: true}
	if s.summary == foreign && param < len(args) {
		passed = a.sizeOf(args[param], uint64(size.scale))
	}
	size.param = 0
	return size.Join(passed)
}

// enterFromOutside finds the functions that unknown code can call. What it passes
// is its own affair, except where the callee links that to the globals graph.
func (a *Analysis) enterFromOutside(main *Function) {
	const maxSweeps = 16
	for sweep, changed := 0, true; changed; sweep++ {
		changed = false
		for _, fn := range a.Functions {
			if fn.Entry || fn != main && sweep < maxSweeps && a.at(Cell{Node: fn.global}).Flags&External == 0 {
				continue
			}
			fn.Entry, changed = true, true
			a.offset = fn.Body.Header.Extent.Start
			for _, c := range fn.formal {
				a.escapeIfGlobal(c)
			}
			for _, n := range a.Reach(fn.formal, Global, len(a.nodes)) {
				for _, field := range a.nodes[n].fields {
					a.escapeIfGlobal(field.Target)
				}
			}
		}
	}
}

func (a *Analysis) escapeIfGlobal(c Cell) {
	if a.at(c).Flags&Global != 0 {
		a.escape(c, Visible)
	}
}

// topDown marks the nodes that callers complete, and the functions that threads share.
func (a *Analysis) topDown(main *Function) {
	handlersJump := false
	for _, fn := range a.Functions {
		fn.Concurrent = fn.Entry && fn != main && (a.Open || a.threads)
		handler := fn.Entry && fn != main && (!a.Open || a.signals && a.globals[fn.global-1].addressTaken)
		handlersJump = handlersJump || handler && fn.Effects&Jumps != 0
		for _, n := range a.Reach(fn.formal, Global|External, maxSummary) {
			a.nodes[n].Flags |= Incomplete
		}
	}
	concurrent := make([]bool, len(a.Functions)) // by cycle
	for _, fn := range a.Functions {
		concurrent[fn.Cycle] = concurrent[fn.Cycle] || fn.Concurrent
	}
	for _, fn := range slices.Backward(a.BottomUp) {
		fn.Concurrent = concurrent[fn.Cycle]
		if handlersJump { // a callback or a signal handler may do so almost anywhere
			fn.Effects |= Jumps
		}
		for i := 0; fn.Concurrent && i < len(fn.Sites); i++ {
			for _, t := range fn.Sites[i].Targets {
				concurrent[t.Cycle] = true
			}
		}
	}
}

// buildGlobals gives global i the node i+1, and its initial content.
func (a *Analysis) buildGlobals() {
	for range a.globals {
		a.newNode(Global)
	}
	constants := &a.Module.Constants
	for i, g := range a.Module.Globals {
		c := Cell{Node: Node(i + 1)}
		a.offset = g.Extent.Start
		switch {
		case g.Initializer == 0:
		case g.Kind == llvm.Variable:
			a.inVirtualTable = g.Constant && strings.HasPrefix(g.Name, "_ZTV")
			a.initialize(constants, c, g.Initializer)
			a.inVirtualTable = false
		default:
			a.unify(c, a.constant(constants, g.Initializer))
		}
		if a.Open && !g.IsLocal() || g.Linkage == llvm.Appending || g.ExternallyInitialized || g.Kind == llvm.IFunc ||
			g.Kind != llvm.Function && g.Initializer == 0 {
			a.escape(c, Visible)
		}
	}
}
