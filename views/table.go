// Package views shows an analysis of one function, as data and as DOT. A new
// view is one function that fills a Picture, and one row in the table.
package views

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/passes"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/passes/poolalloc"
)

// View is one row of the table.
type View struct {
	Name, Summary string
	// Whole says that the painter needs every body, in Subject.Whole.
	Whole bool
	// Variants may follow the name in angle brackets. The first is the default.
	Variants []string

	// A view has either one painter for every dialect, or one for each that it serves.
	shared   painter
	painters [passes.NumDialects]painter
}

// Subject is the function that a view shows, as the passes left it.
type Subject struct {
	*pass.Context
	// Module holds the function.
	Module ir.Module
	// Name names a label, or a value with a result, as the Listing does.
	Name func(ir.Value) string
	// Variant is an index into the view's Variants.
	Variant int
}

// painter adds nodes, edges and notes to a picture that already has its Listing.
type painter func(Subject, *Picture)

// Table lists every view.
var Table = []*View{
	{Name: "cfg", Summary: "The blocks, their instructions and the branches between them.", shared: paintCFG},
	{Name: "domtree", Summary: "The dominator tree, with each block's dominance frontier.", shared: paintDomTree},
	{
		Name: "memoryssa", Summary: "The states of memory, and the write that each read may see.",
		painters: [passes.NumDialects]painter{passes.LLVM: paintMemorySSA},
	},
	{
		Name: "congruence", Summary: "The values that newgvn finds equal, and the blocks that it finds unreachable.",
		painters: [passes.NumDialects]painter{passes.LLVM: paintCongruence},
	},
	{
		Name: "dsgraph", Summary: "The data structures that the function reaches, with their fields and pools.",
		Whole: true, painters: [passes.NumDialects]painter{passes.LLVM: paintDSGraph},
		Variants: poolalloc.Parameters[:poolalloc.NoNodes+1],
	},
	{
		Name: "ownership", Summary: "Each value's kind of ownership, where it is live, and what consumes it.",
		painters: [passes.NumDialects]painter{passes.SIL: paintOwnership},
	},
}

// Serves reports whether the view works on a dialect.
func (v *View) Serves(d passes.Dialect) bool { return v.shared != nil || v.painters[d] != nil }

// Paint shows a function of a dialect that the view serves.
func (v *View) Paint(variant int, d passes.Dialect, module ir.Module, c *pass.Context) *Picture {
	s := Subject{c, module, c.PrintedNames(), variant}
	p := &Picture{View: v.Name, Dialect: d.String(), Function: s.Body.Core().Name, Listing: s.Listing()}
	if paint := v.painters[d]; paint != nil {
		paint(s, p)
	} else {
		v.shared(s, p)
	}
	return p
}
