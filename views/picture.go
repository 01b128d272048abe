package views

import "github.com/optlet/optlet/passes/pass"

// Picture is the result of every view: a function's text, a graph, and notes on
// its lines. A view leaves empty what it has no use for. Values are named by the
// ids that Listing.Values, remarks and traces also use.
type Picture struct {
	// View, Dialect and Function say what is shown.
	View, Dialect, Function string
	// Functions names every function of the module that has a body, in order.
	Functions []string
	// Listing is the function's text after the passes.
	Listing *pass.Listing

	Nodes []Node
	Edges []Edge
	Notes []Note
	// Groups names the sets that share a colour, such as congruence classes or
	// pools. Group n is Groups[n-1], and group zero is no group.
	Groups []string
}

// Node is a box in the graph: a block, a memory access, a class, a heap object.
type Node struct {
	// ID is unique in the picture. A node that stands for one value or block has
	// the id of that value or of the block's label.
	ID    uint32
	Label string
	// Kind says what the node is, in one lower-case word, such as "block" or "unreachable".
	Kind string
	// Lines is the text under the label.
	Lines []string
	// Values are what the node shows. The first len(Lines) belong to the lines,
	// with zero for a line that shows no value; any others to the node as a whole.
	Values []uint32
	Group  int
	// Fields are cells that edges can start or end at, such as the offsets in an
	// object. Field n is Fields[n-1], and field zero is the whole node.
	Fields []string
}

// Edge is an arrow between the nodes with two ids.
type Edge struct {
	From, To           uint32
	FromField, ToField int
	Label              string
	// Kind says what the edge means, in one lower-case word, such as "flow" or "back".
	Kind string
}

// Note is a few words to show beside the line of a value.
type Note struct {
	Value uint32
	// Kind says what the note is about, in one lower-case word, such as "def" or "consume".
	Kind  string
	Text  string
	Group int
	// Related are the other values that the text speaks of.
	Related []uint32
}

// AddGroup adds a group and returns its number.
func (p *Picture) AddGroup(name string) int {
	p.Groups = append(p.Groups, name)
	return len(p.Groups)
}
