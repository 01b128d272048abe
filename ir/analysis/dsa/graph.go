package dsa

import "slices"

// Node is a set of memory objects that the analysis does not tell apart. Zero is no node.
type Node uint32

// Cell is what a pointer points to: a byte offset into the objects of a node.
type Cell struct {
	Node   Node
	Offset int64
}

// Field is a run of bytes that some access touches, and what a pointer in them
// points to. The fields of a node do not overlap.
type Field struct {
	Offset, Width int64
	Target        Cell
}

// Flags says what the objects of a node are, and what happens to them.
type Flags uint16

// The flags. Global and External also hold for all that a node reaches.
const (
	Heap   Flags = 1 << iota // allocated by the function or its callees
	Freed                    // freed or reallocated by them
	Stack                    //
	Global                   // in the globals graph, which all functions share
	// External objects may be known to code or integers that the analysis cannot follow.
	External
	// Incomplete nodes are reached from a function's parameters or result, so its callers know more.
	Incomplete
	// Pinned objects are allocated or freed where no extra argument can be passed.
	Pinned
	// Register nodes are no memory, but the parts of a struct, array or vector value.
	Register
	// exposed objects have their bytes copied from or to the outside.
	exposed
	// A distance is the difference of two addresses, and an address is a number that becomes a pointer.
	distance
	address
)

// Cause says why a node is External or Pinned. Offset is a place in the source.
type Cause struct {
	Reason Reason
	Offset uint32
}

// Reason is the kind of a Cause.
type Reason uint8

// The reasons.
const (
	UnknownCode Reason = iota + 1
	Integer
	Visible
	Unanalyzed
	FixedSignature
)

// Size is what is known of the sizes of a node's heap objects.
type Size struct {
	// Least and Most bound the sizes that are constants; both are zero if none is.
	Least, Most uint32
	// varies says that some size is not a constant, and not scale times a parameter.
	varies bool
	// param counts from one; each call replaces it with what its argument says.
	param, scale uint32
}

// Varies reports whether some size is not a constant.
func (s Size) Varies() bool { return s.varies || s.param != 0 }

// Join returns what is known of the sizes of both.
func (s Size) Join(t Size) Size {
	if s.Most == 0 || t.Most != 0 && t.Least < s.Least {
		s.Least = t.Least
	}
	s.Most, s.varies = max(s.Most, t.Most), s.varies || t.varies
	if s.param == 0 {
		s.param, s.scale = t.param, t.scale
	} else if t.param != 0 && (s.param != t.param || s.scale != t.scale) {
		s.varies = true
	}
	return s
}

// Facts is what a node knows of its objects, apart from their fields.
type Facts struct {
	Flags Flags
	// AlignLog is the logarithm of the most alignment that an access assumes, and
	// RequestLog that of the most that an allocation asks for.
	AlignLog, RequestLog uint8
	Size                 Size
	Cause                Cause
	// Stride, if not zero, says that the node is an array: offsets count modulo it.
	// A stride of one collapses the node into one field.
	Stride int64
}

type node struct {
	Facts
	fields []Field // by offset
	// forward is where offset zero went when the node was merged into another.
	forward Cell
	// visit and image are scratch space for walks.
	visit uint32
	image Cell
}

// graph holds the nodes of every function. Those that are not Global belong to
// one function, or to one cycle of the call graph.
type graph struct {
	nodes   []node
	pending []task
	visit   uint32
}

// task is two cells to unify, or flags to give the first.
type task struct {
	a, b  Cell
	flags Flags
	cause Cause
}

const (
	// maxFields bounds the cost of a merge; a node with more becomes an array.
	maxFields = 256
	maxOffset = 1 << 30
)

func (g *graph) newNode(flags Flags) Cell {
	g.nodes = append(g.nodes, node{Facts: Facts{Flags: flags}})
	return Cell{Node: Node(len(g.nodes) - 1)}
}

// NumNodes is the length that a side table indexed by Node needs.
func (g *graph) NumNodes() int { return len(g.nodes) }

// Facts returns what is known of a node that Find returned.
func (g *graph) Facts(n Node) *Facts { return &g.nodes[n].Facts }

// Fields returns the fields of a node that Find returned; other nodes have none.
func (g *graph) Fields(n Node) []Field { return g.nodes[n].fields }

// Find returns where a cell is after all merges so far.
func (g *graph) Find(c Cell) Cell {
	n := &g.nodes[c.Node]
	for n.forward.Node != 0 {
		if next := g.nodes[n.forward.Node].forward; next.Node != 0 {
			n.forward = Cell{next.Node, n.forward.Offset + next.Offset}
		}
		c = Cell{n.forward.Node, c.Offset + n.forward.Offset}
		n = &g.nodes[c.Node]
	}
	if n.Stride != 0 && uint64(c.Offset) >= uint64(n.Stride) {
		c.Offset = (c.Offset%n.Stride + n.Stride) % n.Stride
	}
	return c
}

func (g *graph) at(c Cell) *node { return &g.nodes[g.Find(c).Node] }

func (g *graph) unify(a, b Cell) {
	g.pending = append(g.pending, task{a: a, b: b})
	g.settle()
}

func (g *graph) mark(c Cell, flags Flags, cause Cause) {
	g.pending = append(g.pending, task{a: c, flags: flags, cause: cause})
	g.settle()
}

// stride says that multiples of a step are added to pointers to a cell.
func (g *graph) stride(c Cell, step int64) {
	g.fold(g.Find(c).Node, step)
	g.settle()
}

// target returns what a pointer in some bytes points to, which is like if nothing
// was known. If that is no cell either, it makes a node.
func (g *graph) target(c Cell, width int64, like Cell) Cell {
	if c.Node == 0 {
		return Cell{}
	}
	target := g.link(c, width, like)
	g.settle()
	return target
}

func (g *graph) settle() {
	for len(g.pending) > 0 {
		t := g.pending[len(g.pending)-1]
		g.pending = g.pending[:len(g.pending)-1]
		a, b := g.Find(t.a), g.Find(t.b)
		switch {
		case a.Node == 0:
		case t.flags != 0:
			g.addFlags(a.Node, t.flags, t.cause)
		case b.Node == a.Node:
			g.fold(a.Node, a.Offset-b.Offset)
		case b.Node > a.Node:
			g.merge(a, b)
		case b.Node != 0:
			g.merge(b, a)
		}
	}
}

func (g *graph) merge(kept, gone Cell) {
	old := &g.nodes[gone.Node]
	facts, fields, start := old.Facts, old.fields, Cell{kept.Node, kept.Offset - gone.Offset}
	old.Facts, old.fields, old.forward = Facts{}, nil, start
	g.absorb(kept.Node, &facts)
	g.relink(start, fields)
}

func (g *graph) relink(start Cell, fields []Field) {
	for _, field := range fields {
		g.link(Cell{start.Node, start.Offset + field.Offset}, field.Width, field.Target)
	}
}

func (g *graph) absorb(into Node, facts *Facts) {
	n := &g.nodes[into]
	n.AlignLog, n.RequestLog = max(n.AlignLog, facts.AlignLog), max(n.RequestLog, facts.RequestLog)
	n.Size = n.Size.Join(facts.Size)
	g.addFlags(into, facts.Flags&^Incomplete, facts.Cause)
	g.fold(into, facts.Stride)
}

// inherited returns the flags of whatever a node with some flags points to.
func inherited(flags Flags) Flags {
	if flags&exposed != 0 {
		flags |= External
	}
	return flags & (Global | External)
}

func (g *graph) addFlags(to Node, flags Flags, cause Cause) {
	n := &g.nodes[to]
	if n.Cause.Reason == 0 || flags&^n.Flags&External != 0 {
		n.Cause = cause
	}
	if gained := inherited(flags) &^ inherited(n.Flags); gained != 0 {
		for _, field := range n.fields {
			g.pending = append(g.pending, task{a: field.Target, flags: gained, cause: cause})
		}
	}
	n.Flags |= flags
}

// fold makes the offsets of a node that differ by a step the same.
func (g *graph) fold(id Node, step int64) {
	n := &g.nodes[id]
	if step = max(step, -step); uint64(step) > maxOffset {
		step = 1
	}
	for other := n.Stride; other != 0; {
		step, other = other, step%other
	}
	if step != n.Stride && id != 0 {
		fields := n.fields
		n.Stride, n.fields = step, nil
		g.relink(Cell{Node: id}, fields)
	}
}

// link is target, but leaves its consequences pending. Fields that the bytes overlap become one.
func (g *graph) link(c Cell, width int64, like Cell) Cell {
	c = g.Find(c)
	n := &g.nodes[c.Node]
	if n.Stride != 0 && c.Offset+width > n.Stride || width > maxOffset || width < 0 {
		g.fold(c.Node, 1)
		c.Offset, width = 0, 1
	}
	first, past := 0, len(n.fields)
	for first < past {
		if middle := (first + past) / 2; n.fields[middle].Offset+n.fields[middle].Width <= c.Offset {
			first = middle + 1
		} else {
			past = middle
		}
	}
	start, end, target := c.Offset, c.Offset+width, like
	for ; past < len(n.fields) && n.fields[past].Offset < end; past++ {
		old := n.fields[past]
		if start, end = min(start, old.Offset), max(end, old.Offset+old.Width); target.Node != 0 {
			g.pending = append(g.pending, task{a: old.Target, b: target})
		}
		target = old.Target
	}
	if target.Node == 0 {
		target = g.newNode(0)
		n = &g.nodes[c.Node]
	}
	if flags := inherited(n.Flags); flags != 0 && past == first {
		g.pending = append(g.pending, task{a: target, flags: flags, cause: n.Cause})
	}
	if n.fields = slices.Replace(n.fields, first, past, Field{start, end - start, target}); len(n.fields) > maxFields {
		g.fold(c.Node, min(width, 8))
	}
	return target
}

// Reach returns the nodes that some cells lead to, nearest first. It does not
// enter nodes that have any of the flags in stop, and ends once it has more than limit.
func (g *graph) Reach(roots []Cell, stop Flags, limit int) (found []Node) {
	g.visit++
	enter := func(c Cell) {
		id := g.Find(c).Node
		if n := &g.nodes[id]; id != 0 && n.visit != g.visit && n.Flags&stop == 0 {
			n.visit, found = g.visit, append(found, id)
		}
	}
	for _, root := range roots {
		enter(root)
	}
	for i := 0; i < len(found) && len(found) <= limit; i++ {
		for _, field := range g.nodes[found[i]].fields {
			enter(field.Target)
		}
	}
	return found
}

// WasReached reports whether the last call to Reach found a node.
func (g *graph) WasReached(n Node) bool { return g.nodes[n].visit == g.visit }
