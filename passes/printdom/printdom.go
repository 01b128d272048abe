// Package printdom is print<domtree>: it prints the dominator tree in the form
// that LLVM's opt does, so that the two can be compared with diff.
package printdom

import (
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/passes/pass"
)

// deepestIndent keeps the text of a long chain from growing quadratically. Each
// line still states its depth.
const deepestIndent = 256

// Run prints the tree of one function of either dialect.
func Run(c *pass.Context, body ir.Body) {
	f, dom, name := body.Core(), c.Dom(), c.PrintedNames()
	out := append(c.Printed, "DominatorTree for function: "+strings.Trim(f.Name, `"`)+`
=============================--------------------------------
Inorder Dominator Tree: DFSNumbers invalid: 0 slow queries.
`...)
	indent := strings.Repeat("  ", min(len(dom.Preorder), deepestIndent))
	for _, b := range dom.DepthFirstPreorder() {
		level := dom.Level(b)
		out = append(out, indent[:2*min(level+1, deepestIndent)]...)
		// LLVM numbers its nodes only after many queries, and prints "none" so.
		out = append(out, "["+strconv.Itoa(level+1)+"] "+name(f.Label(b))+
			" {4294967295,4294967295} ["+strconv.Itoa(level)+"]\n"...)
	}
	c.Printed = append(out, "Roots: "+name(f.Label(f.Entry()))+" \n"...)
}
