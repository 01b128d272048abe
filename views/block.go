package views

import "github.com/optlet/optlet/ir"

// longestList is how many blocks a note names. All frontiers, or all live ranges,
// can together be quadratic in the size of the function.
const longestList = 16

func blockNode(s Subject, b ir.Block) Node {
	label := s.Body.Core().Label(b)
	node := Node{ID: uint32(label), Label: s.Name(label), Kind: "block"}
	if !s.Dom().Reachable(b) {
		node.Kind = "unreachable"
	}
	return node
}

// blockList names blocks at the end of a note, up to longestList.
func blockList(s Subject, note Note, blocks []ir.Block) Note {
	for i, b := range blocks {
		if i == longestList {
			note.Text += " ..."
			break
		}
		member := s.Body.Core().Label(b)
		note.Text += " " + s.Name(member)
		note.Related = append(note.Related, uint32(member))
	}
	return note
}

// flowKind says whether the edge between two blocks closes a cycle.
func flowKind(s Subject, from, to ir.Block) string {
	if dom := s.Dom(); dom.Reachable(from) && dom.Index(to) <= dom.Index(from) {
		return "back"
	}
	return "flow"
}
