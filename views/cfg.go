package views

import (
	"strings"

	"github.com/optlet/optlet/ir"
)

// paintCFG draws a node for each block, with its instructions as they are printed.
func paintCFG(s Subject, p *Picture) {
	f, dom := s.Body.Core(), s.Dom()
	nodeOf := make([]int, f.NumBlocks())
	for b := range f.Blocks() {
		nodeOf[b] = len(p.Nodes)
		p.Nodes = append(p.Nodes, blockNode(s, b))
	}
	terminators := make([]string, f.NumBlocks()) // the first line of each
	i := 0
	for line := range strings.Lines(p.Listing.Text) {
		v := ir.Value(p.Listing.Values[i])
		i++
		b := f.BlockOf(v)
		if b == 0 || s.Body.IsDebug(v) {
			continue
		}
		line = strings.TrimPrefix(strings.TrimRight(line, "\n"), "  ")
		node := &p.Nodes[nodeOf[b]]
		node.Lines, node.Values = append(node.Lines, line), append(node.Values, uint32(v))
		if v == f.Terminator(b) && terminators[b] == "" {
			terminators[b] = line
		}
	}
	for b := range f.Blocks() {
		node := &p.Nodes[nodeOf[b]]
		node.Values = append(node.Values, node.ID)
		labels := edgeLabels(s, f.Terminator(b), terminators[b])
		for i, succ := range dom.Succs(b) {
			edge := Edge{From: node.ID, To: uint32(f.Label(succ)), Kind: flowKind(s, b, succ)}
			if len(labels) == len(dom.Succs(b)) {
				edge.Label = labels[i]
			}
			p.Edges = append(p.Edges, edge)
		}
	}
}

// edgeLabels says when each edge of a terminator is taken. Text is how it is
// printed; the two dialects have no conflicting names.
func edgeLabels(s Subject, terminator ir.Value, text string) []string {
	f := s.Body.Core()
	if strings.HasPrefix(text, "%") {
		text = strings.TrimPrefix(text, s.Name(terminator)+" = ")
	}
	switch opcode, _, _ := strings.Cut(text, " "); opcode {
	case "br", "cond_br":
		return []string{"true", "false"}
	case "invoke":
		return []string{"normal", "unwind"}
	case "yield":
		return []string{"resume", "unwind"}
	case "try_apply":
		return []string{"normal", "error"}
	case "checked_cast_br", "checked_cast_addr_br":
		return []string{"success", "failure"}
	case "switch":
		labels := []string{"default"}
		for _, x := range f.Operands(terminator)[1:] {
			if f.Op(x) != ir.Label {
				labels = append(labels, s.Name(x))
			}
		}
		return labels
	case "switch_enum", "switch_enum_addr", "switch_value":
		return caseLabels(text)
	}
	return nil
}

// caseLabels reads SIL's "case #Optional.some!enumelt: bb1, default bb2".
func caseLabels(text string) []string {
	var labels []string
	for _, clause := range strings.Split(text, ", case ")[1:] {
		name, _, _ := strings.Cut(clause, ":")
		labels = append(labels, strings.TrimSuffix(name, "!enumelt"))
	}
	if strings.Contains(text, ", default ") {
		labels = append(labels, "default")
	}
	return labels
}
