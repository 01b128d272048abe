package views

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/newgvn"
)

// paintCongruence draws the classes that say something: those of a constant, and
// those with several members.
func paintCongruence(s Subject, p *Picture) {
	f := s.Body.(*llvm.Func)
	classes := newgvn.Classes(s.Context, f)
	if classes == nil {
		return
	}
	members := make([][]ir.Value, len(classes))
	values := append([]ir.Value(nil), f.Params...)
	for b := range f.Blocks() {
		if classes[f.Terminator(b)] == 0 {
			p.Notes = append(p.Notes, Note{Value: uint32(f.Label(b)), Kind: "unreachable", Text: "never entered"})
		}
		for v := range f.Instructions(b) {
			if classes[v] != 0 {
				values = append(values, v)
			}
		}
	}
	for _, v := range values {
		members[classes[v]] = append(members[classes[v]], v)
	}

	groups := make([]int, len(classes))
	for _, v := range values {
		class := classes[v]
		first, constant := members[class][0], f.IsConstant(class)
		if len(members[class]) == 1 && !constant {
			continue
		}
		if v == first {
			node := Node{ID: uint32(v), Kind: "class", Label: s.Name(v)}
			if constant {
				node.Kind, node.Label = "constant", f.Module.String(f.Type(class))+" "+f.Describe(class)
			}
			node.Group = p.AddGroup(node.Label)
			groups[class], p.Nodes = node.Group, append(p.Nodes, node)
		}
		node := &p.Nodes[groups[class]-1]
		node.Lines, node.Values = append(node.Lines, s.Name(v)), append(node.Values, uint32(v))
		if f.BlockOf(v) != 0 {
			p.Notes = append(p.Notes, Note{
				Value: uint32(v), Kind: "class", Text: "= " + node.Label, Group: node.Group, Related: []uint32{node.ID},
			})
		}
	}
	for _, node := range p.Nodes {
		last := 0
		for _, x := range f.Operands(ir.Value(node.ID)) {
			if group := groups[classes[x]]; group != 0 && group != node.Group && group != last {
				last, p.Edges = group, append(p.Edges, Edge{From: p.Nodes[group-1].ID, To: node.ID, Kind: "operand"})
			}
		}
	}
}
