// Package poolalloc gives each linked data structure a memory pool of its own,
// after Lattner and Adve, "Automatic Pool Allocation" (PLDI 2005).
//
// A heap node of the data structure graph gets its pool in the function whose
// parameters and result do not reach it, or a global one if globals do. Functions
// below that one take the pool's descriptor as another argument. A null
// descriptor means the C library's heap, so one body serves every caller.
package poolalloc

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir/analysis/dsa"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

// Heuristic decides which heap nodes get a pool.
type Heuristic uint8

// The heuristics, in the order of Parameters.
const (
	AllButUnreachableFromMemory Heuristic = iota
	AllNodes
	CyclicNodes
	SmartCoallesceNodes
	AllInOneGlobalPool
	OnlyOverhead
	NoNodes
)

// Parameters lists what may stand in the brackets of poolalloc<...>.
var Parameters = []string{
	"AllButUnreachableFromMemory", "AllNodes", "CyclicNodes", "SmartCoallesceNodes", "AllInOneGlobalPool",
	"OnlyOverhead", "NoNodes", "SmartCoalesceNodes", "no-alignopt", "alignopt", "whole-program",
}

// Options configures the pass. The zero value is the default.
type Options struct {
	Heuristic Heuristic
	// MallocAlignment aligns every object as malloc does, whatever its accesses need.
	MallocAlignment bool
	// WholeProgram promises that no other file uses what a module with main exports.
	WholeProgram bool
}

// ParseOptions reads parameters, and returns the index of one that it does not know, or -1.
func ParseOptions(parameters []string) (o Options, unknown int) {
	for i, name := range parameters {
		switch index := slices.Index(Parameters, name); {
		case index < 0:
			return o, i
		case index <= int(NoNodes):
			o.Heuristic = Heuristic(index)
		case name == "SmartCoalesceNodes":
			o.Heuristic = SmartCoallesceNodes
		case name == "whole-program":
			o.WholeProgram = true
		default:
			o.MallocAlignment = name == "no-alignopt"
		}
	}
	return o, -1
}

// Run transforms a module.
func (o Options) Run(c *pass.Context, m *pass.Module) {
	plan := o.Plan(m)
	r := rewriter{Plan: plan, c: c, wrapped: map[string]bool{}}
	r.rewrite(m)
}

// prefix starts the name of everything that the pass adds, but for moved functions.
const prefix = "optlet.pool"

// obstacle returns why nothing in a module can have a pool, or "".
func obstacle(a *dsa.Analysis) string {
	m := a.Module
	if word := m.StoreSize(llvm.Ptr); word != 4 && word != 8 || m.AllocaSpace != 0 || m.ProgramSpace != 0 || m.IsNonIntegral(0) {
		return "the target's pointers are not plain 32-bit or 64-bit addresses"
	}
	if m.HasAddedText() || slices.ContainsFunc(m.Globals, func(g *llvm.Global) bool { return strings.Contains(g.Name, prefix) }) {
		return "the module already has pools"
	}
	for _, name := range [...]string{"malloc", "calloc", "realloc", "free"} {
		if g := m.Lookup(name); g != nil && g.Kind != llvm.Function {
			return "@" + name + " is not the C library's"
		}
	}
	return ""
}
