package views

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/printmemory"
)

// memoryPainter draws a node for each access. It has the id of its instruction
// or, for a phi and for the state on entry, of its block's label.
type memoryPainter struct {
	Subject
	*Picture
	f      *llvm.Func
	memory *printmemory.Numbered
	groups []int // for each node's id: a state shares its colour with the reads that see it
}

func paintMemorySSA(s Subject, p *Picture) {
	f := s.Body.(*llvm.Func)
	m := memoryPainter{s, p, f, printmemory.Number(s.Context, f), make([]int, f.NumValues())}
	defer m.memory.Release()
	p.Nodes = append(p.Nodes, Node{ID: m.id(m.memory.LiveOnEntry), Label: "liveOnEntry", Kind: "entry"})
	i, last := 0, ir.Value(0)
	for line := range strings.Lines(p.Listing.Text) {
		v := ir.Value(p.Listing.Values[i])
		if access := m.memory.At(v); access != 0 && v != last {
			m.paint(v, access, strings.TrimSpace(line))
		}
		i, last = i+1, v
	}
	for i := range p.Notes {
		p.Notes[i].Group = m.groups[p.Notes[i].Value]
	}
	for i := range p.Nodes {
		p.Nodes[i].Group = m.groups[p.Nodes[i].ID]
	}
}

func (m *memoryPainter) id(access ir.Value) uint32 {
	if v := m.memory.Instruction(access); v != 0 {
		return uint32(v)
	} else if access == m.memory.LiveOnEntry {
		return uint32(m.f.Label(m.f.Entry()))
	}
	return uint32(m.f.Label(m.memory.BlockOf(access)))
}

func (m *memoryPainter) paint(v, access ir.Value, line string) {
	f, memory := m.f, m.memory
	note := Note{Value: uint32(v), Text: memory.Describe(access)}
	node := Node{ID: note.Value, Label: note.Text, Lines: []string{line}, Values: []uint32{note.Value}}
	link := func(state ir.Value, kind, label string) {
		note.Related = append(note.Related, m.id(state))
		m.Edges = append(m.Edges, Edge{From: m.id(state), To: node.ID, Kind: kind, Label: label})
	}
	switch f.Op(access) {
	case ir.MemoryDef:
		node.Kind = "def"
		link(memory.Defining(access), "flow", "")
	case ir.MemoryPhi:
		node.Kind, node.Label, node.Lines[0] = "phi", memory.Name(access)+" = MemoryPhi", m.Name(v)
		for i := range f.NumIncoming(access) {
			state, from := f.Incoming(access, i)
			link(state, flowKind(m.Subject, from, f.Target(v)), m.Name(f.Label(from)))
		}
	default:
		node.Kind = "use"
		clobber, at := memory.Seen(access)
		link(clobber, "clobber", "")
		if m.groups[m.id(clobber)] == 0 {
			m.groups[m.id(clobber)] = m.AddGroup("reads of " + memory.Name(clobber))
		}
		if m.groups[v] = m.groups[m.id(clobber)]; clobber != memory.Defining(access) {
			note.Text += ", unchanged up to " + memory.Name(memory.Defining(access))
		}
		if f.Op(clobber) != ir.MemoryPhi {
			break
		}
		if obstacle := memory.Obstacle(clobber, at); obstacle != 0 {
			note.Text += ", may see " + memory.Name(memory.Access(obstacle))
			note.Related = append(note.Related, uint32(obstacle))
		}
	}
	note.Kind = node.Kind
	m.Nodes, m.Notes = append(m.Nodes, node), append(m.Notes, note)
}
