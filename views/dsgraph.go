package views

import (
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis/dsa"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/source"
	"github.com/optlet/optlet/passes/poolalloc"
)

// mostNames is how many values and globals a node lists.
const mostNames = 6

// dsPainter draws what a function's pointers lead to, with the pools of one heuristic.
type dsPainter struct {
	*poolalloc.Plan
	*Picture
	fn *dsa.Function
	// index is one past each node's place in Picture.Nodes.
	index  []int
	groups source.Names
}

func paintDSGraph(s Subject, p *Picture) {
	f, plan := s.Body.(*llvm.Func), poolalloc.Options{Heuristic: poolalloc.Heuristic(s.Variant)}.Plan(s.Whole)
	d := dsPainter{Plan: plan, Picture: p, fn: plan.Functions[slices.Index(s.Whole.Bodies, f)], index: make([]int, plan.NumNodes())}
	var pointers []ir.Value
	var roots []dsa.Cell
	for v := range ir.Value(f.NumValues()) {
		if c := plan.CellOf(d.fn, v); c.Node != 0 && llvm.IsPointer(f.Type(v)) {
			pointers, roots = append(pointers, v), append(roots, c)
		}
	}
	for _, root := range roots {
		d.add(root.Node)
	}
	// Numbers have nodes too, which say nothing.
	reached := plan.Reach(roots, 0, plan.NumNodes())
	for _, n := range reached {
		if len(plan.Fields(n)) > 0 || plan.Facts(n).Flags&(dsa.Heap|dsa.Freed|dsa.Stack) != 0 {
			d.add(n)
		}
	}
	for i, g := range plan.Module.Globals {
		if n := plan.GlobalCell(i).Node; plan.WasReached(n) {
			addName(d.add(n), "@"+g.Name, 0)
		}
	}
	for i, v := range pointers {
		if node := d.add(roots[i].Node); !f.IsConstant(v) {
			text := "node " + strconv.Itoa(int(node.ID)) + plusOffset(roots[i].Offset)
			p.Notes = append(p.Notes, Note{Value: uint32(v), Kind: "points", Text: text, Group: node.Group})
			addName(node, s.Name(v)+plusOffset(roots[i].Offset), v)
		}
	}
	for _, n := range reached {
		d.addEdges(n)
	}
}

func plusOffset(offset int64) string {
	if offset == 0 {
		return ""
	}
	return " at " + strconv.FormatInt(offset, 10)
}

func addName(node *Node, name string, v ir.Value) {
	if len(node.Lines) < mostNames {
		node.Lines = append(node.Lines, name)
	} else if v == 0 {
		return
	}
	node.Values = append(node.Values, uint32(v))
}

// add returns the box of a node, which it makes at first.
func (d *dsPainter) add(n dsa.Node) *Node {
	if d.index[n] != 0 {
		return &d.Nodes[d.index[n]-1]
	}
	facts := d.Facts(n)
	var words []string
	for i, has := range [...]bool{
		facts.Flags&dsa.Heap != 0, facts.Flags&dsa.Stack != 0, facts.Flags&dsa.Global != 0, facts.Flags&dsa.External != 0,
		facts.Flags&dsa.Incomplete != 0, facts.Stride > 1, facts.Stride == 1,
	} {
		if has {
			words = append(words, [...]string{"heap", "stack", "global", "external", "incomplete", "array", "collapsed"}[i])
		}
	}
	id := len(d.Nodes) + 1
	node := Node{ID: uint32(id), Label: strings.TrimSuffix(strconv.Itoa(id)+": "+strings.Join(words, ", "), ": "), Kind: append(words, "incomplete")[0]}
	if pools, text := d.Explain(d.fn, n); facts.Flags&(dsa.Heap|dsa.Freed) != 0 && text != "" {
		node.Lines, node.Values = []string{text}, []uint32{0}
		group := d.groups.Enter(text)
		if group.Value == 0 && len(pools) > 0 {
			group.Value = uint32(d.AddGroup(text))
		}
		node.Group = int(group.Value)
	}
	for _, field := range d.Fields(n) {
		node.Fields = append(node.Fields, strconv.FormatInt(field.Offset, 10)+".."+strconv.FormatInt(field.Offset+field.Width, 10))
	}
	d.Nodes, d.index[n] = append(d.Nodes, node), id
	return &d.Nodes[id-1]
}

func (d *dsPainter) addEdges(n dsa.Node) {
	for i, field := range d.Fields(n) {
		if to := d.Find(field.Target); d.index[to.Node] != 0 {
			d.Edges = append(d.Edges, Edge{
				From: uint32(d.index[n]), FromField: i + 1, To: uint32(d.index[to.Node]), Kind: "points",
				Label: strings.TrimSpace(plusOffset(to.Offset)),
			})
		}
	}
}
