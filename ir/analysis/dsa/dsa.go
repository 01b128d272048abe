// Package dsa is data structure analysis for LLVM IR, after Lattner, Lenharth and
// Adve, "Making Context-Sensitive Points-to Analysis with Heap Cloning Practical
// for the Real World" (2007).
//
// The local phase unifies what each function's values point to. The bottom-up
// phase copies each callee's graph into its callers; a cycle of calls shares one.
// The top-down phase tells callees what their callers know. What globals reach is
// never copied: it is one globals graph, of which every function holds parts.
//
// Types say nothing of memory, so any value may hold the bits of a pointer. A
// number has a cell too, and arithmetic on it collapses that cell's node.
package dsa

import (
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// Analysis is the graphs of a module.
type Analysis struct {
	graph
	Module *llvm.Module
	// Functions is in the order of the module, and BottomUp has callees first.
	Functions, BottomUp []*Function
	// Open says that code outside the module may use its exported names. Having main
	// does not rule that out: another file can run from its constructors.
	Open bool

	globals []global
	// threads and signals say that the module can start a thread, and set a signal handler.
	threads, signals bool
	// pessimistic gives up on indirect calls, and ownAllocator on the library's routines.
	pessimistic, ownAllocator bool
	// distancesEscape says that subtracting addresses turns them into integers.
	distancesEscape bool
	word            int64

	// The function being analyzed, and the place in it.
	fn             *Function
	offset         uint32
	work           []task
	inVirtualTable bool
}

// global is what the analysis knows of the module's global with the same index.
type global struct {
	function *Function
	summary  summary
	// virtual functions stand in a virtual table, so only calls of their own type reach them.
	virtual                 bool
	addressTaken, allocates bool
}

// Effects says what a call may do, directly or not.
type Effects uint8

// The effects.
const (
	Allocates Effects = 1 << iota
	Unwinds
	Jumps // leave by longjmp, which runs no cleanups
)

// Function is a function with a body.
type Function struct {
	Body *llvm.Func
	// Index is its place in Analysis.Functions.
	Index int
	Sites []Site
	// Outliving are the heap nodes that it allocates or frees, directly or not, and
	// that its parameters or its result reach. None is Global or External.
	Outliving []Node
	Effects   Effects
	// Cycle is the same for functions that are Recursive through each other.
	Cycle     int
	Recursive bool
	// Entry says that code outside the module may call it, and Concurrent that two
	// threads may be in the module while it runs.
	Entry, Concurrent bool
	// Opaque functions must stay as they are, so all that they touch is External.
	Opaque bool

	cells   []Cell // by value
	formal  []Cell // the parameters, then the result
	global  Node
	callers []place // the direct ones
}

// Site is a call or an invoke.
type Site struct {
	Call ir.Value
	// Routine says which allocation routine it calls, if any, and Object on what.
	Routine llvm.Routine
	Object  Cell
	// IsAllocation says that it calls an allocator by name, whether or not as a Routine.
	IsAllocation bool
	// Targets are the functions with a body that it may call.
	Targets []Target
	// Indirect says that it calls through a pointer, and Unknown that it may call unknown code.
	Indirect, Unknown bool
	Effects           Effects

	summary summary
	callee  Cell
	// actual is the arguments, then the result.
	actual []Cell
}

// Target is one callee of a site.
type Target struct {
	*Function
	// Extensible says that the site could pass the callee more arguments.
	Extensible bool
	// images are the caller's cells for the callee's Outliving, unless they share a graph.
	images []Cell
}

const (
	// maxRounds is how often the phases are repeated as indirect calls gain targets.
	maxRounds = 8
	// maxTargets is the most callees of a call that is not Unknown.
	maxTargets = 32
	// maxSummary is the most nodes that a call copies, and maxOutliving the most on
	// the heap. A function whose parameters reach more moves them to the globals graph.
	maxSummary, maxOutliving = 400, 32
)

// Analyze runs all phases over every function of a module. Those for which
// exempt returns true are Opaque. If whole is set, a module is not Open merely
// because it exports more than main.
func Analyze(m *llvm.Module, bodies []*llvm.Func, exempt func(*llvm.Func) bool, whole bool) *Analysis {
	a := &Analysis{Module: m, globals: make([]global, len(m.Globals)), word: m.StoreSize(llvm.Ptr)}
	byHeader := make(map[*llvm.Global]*Function, len(bodies))
	for i, f := range bodies {
		fn := &Function{Body: f, Index: i, Opaque: exempt(f) || f.Header.Attrs.Has(llvm.PresplitCoroutine|llvm.Naked)}
		a.Functions, byHeader[f.Header] = append(a.Functions, fn), fn
	}
	main := byHeader[m.Lookup("main")]
	a.Open = main == nil
	for i, g := range m.Globals {
		if a.globals[i].function = byHeader[g]; byHeader[g] != nil {
			byHeader[g].global = Node(i + 1)
		}
		a.classify(g, &a.globals[i])
		exported := (g.HasBody || g.Initializer != 0) && !g.IsLocal() && g.Linkage != llvm.Appending
		a.Open = a.Open || !whole && exported && g.Name != "main"
	}
	a.noteAddresses(&m.Constants)
	for _, fn := range a.Functions {
		a.findSites(fn)
	}
	for round := 1; ; round++ {
		a.pessimistic = round >= maxRounds
		a.bottomUp()
		a.enterFromOutside(main)
		if !a.resolve() && !a.distrustDistances() {
			break
		}
	}
	a.topDown(main)
	return a
}

// CellOf returns what a value of a function points to, or no cell.
func (a *Analysis) CellOf(fn *Function, v ir.Value) Cell { return a.Find(fn.cells[v]) }

// GlobalCell returns the address of the module's global with an index.
func (a *Analysis) GlobalCell(index int) Cell { return a.Find(Cell{Node: Node(index + 1)}) }

// Image returns the caller's node for Outliving node i of a callee.
func (a *Analysis) Image(t *Target, i int) Node {
	if t.images == nil {
		return t.Outliving[i]
	}
	return a.Find(t.images[i]).Node
}

// resolve gives each indirect call the functions that its pointer's node holds,
// and reports whether the phases must run again.
func (a *Analysis) resolve() (changed bool) {
	held := make([][]*global, len(a.globals)+1) // a merge keeps the older node, so that of a global
	for i, g := range a.Module.Globals {
		if g.Kind == llvm.Function && a.globals[i].summary != neverCalled {
			n := a.GlobalCell(i).Node
			held[n] = append(held[n], &a.globals[i])
		}
	}
	for _, fn := range a.Functions {
		for i := range fn.Sites {
			s := &fn.Sites[i]
			n := a.Find(s.callee).Node
			if n == 0 || s.Unknown {
				continue
			}
			var targets []*global
			for j := 0; int(n) < len(held) && j < len(held[n]) && len(targets) <= maxTargets; j++ {
				if g := held[n][j]; !g.virtual || g.function == nil || hasTypeOf(fn.Body, s.Call, g.function.Body.Header) {
					targets = append(targets, g)
				}
			}
			s.Unknown = a.nodes[n].Flags&External != 0 || len(targets) > maxTargets ||
				slices.ContainsFunc(targets, func(g *global) bool { return !isExact(g.function) })
			if s.Unknown {
				changed, s.Targets = true, nil
				continue
			}
			for _, g := range targets {
				if !slices.ContainsFunc(s.Targets, func(t Target) bool { return t.Function == g.function }) {
					changed = true
					s.addTarget(fn.Body, g.function)
				}
			}
		}
	}
	return changed
}

// distrustDistances reports whether the phases must run again because a distance
// may become a pointer: an object's distance from null is its address.
func (a *Analysis) distrustDistances() bool {
	for i := 0; !a.distancesEscape && i < len(a.nodes); i++ {
		if a.nodes[i].Flags&(distance|address) == distance|address {
			a.distancesEscape = true
			return true
		}
	}
	return false
}

// isExact reports whether calls to a function run the body that the module shows, or its like.
func isExact(fn *Function) bool { return fn != nil && !fn.Body.Header.IsInterposable() }

func hasTypeOf(f *llvm.Func, call ir.Value, g *llvm.Global) bool {
	args := f.Args(call)
	if g.Variadic {
		args = args[:min(len(args), len(g.Params))]
	}
	return f.Type(call) == g.ValueType && slices.EqualFunc(args, g.Params, func(x ir.Value, p llvm.Param) bool { return f.Type(x) == p.Type })
}

func (s *Site) addTarget(f *llvm.Func, callee *Function) {
	g := callee.Body.Header
	fits := s.summary == foreign && hasTypeOf(f, s.Call, g) && f.CanAddArguments(s.Call)
	// How a vector is passed depends on the caller's target features, which a go-between lacks.
	if s.Indirect && (llvm.IsVector(g.ValueType) || slices.ContainsFunc(g.Params, func(p llvm.Param) bool { return llvm.IsVector(p.Type) })) {
		fits = false
	}
	s.Targets = append(s.Targets, Target{Function: callee, Extensible: fits && callee.Body.CanAddParameters()})
}
