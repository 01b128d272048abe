package views

import (
	"cmp"
	"slices"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/analysis/ownership"
	"github.com/optlet/optlet/ir/sil"
)

type ownershipPainter struct {
	Subject
	*Picture
	f         *sil.Func
	lifetimes ownership.Lifetimes
	live      analysis.Liveness
	events    [][]ownership.Event // for each lifetime
	drawn     []bool
}

// paintOwnership draws each value that has ownership and each stack slot, with
// where it lives, what ends it, and what it depends on or passes into.
func paintOwnership(s Subject, p *Picture) {
	f := s.Body.(*sil.Func)
	o := ownershipPainter{Subject: s, Picture: p, f: f, events: make([][]ownership.Event, f.NumValues()), drawn: make([]bool, f.NumValues())}
	o.lifetimes.Compute(f, s.Dom())
	values := slices.Clone(f.Params)
	for b := range f.Blocks() {
		for _, e := range o.lifetimes.Of(b) {
			o.events[e.Lifetime] = append(o.events[e.Lifetime], e)
		}
		values = slices.AppendSeq(values, f.Instructions(b))
	}
	for _, v := range values {
		if kind := o.kindOf(v); kind != "" {
			o.draw(v, kind)
		}
	}
	for _, v := range values {
		o.connect(v)
	}
}

func (o *ownershipPainter) kindOf(v ir.Value) string {
	switch f := o.f; {
	case f.Op(v) == sil.AllocStack:
		return "stack"
	case f.Op(v) == sil.StoreBorrow:
		return sil.Guaranteed.String()
	case f.Ownership(v) == sil.None || !f.HasResult(v):
		return ""
	default:
		return f.Ownership(v).String()
	}
}

// lineOf returns the label or the instruction on whose line v is defined.
func (o *ownershipPainter) lineOf(v ir.Value) uint32 {
	switch f := o.f; f.Op(v) {
	case ir.Result:
		v = f.Operand(v, 0)
	case ir.Phi, ir.Argument:
		v = f.Label(cmp.Or(f.BlockOf(v), f.Entry()))
	}
	return uint32(v)
}

func (o *ownershipPainter) draw(v ir.Value, kind string) {
	name, line, group := o.Name(v), o.lineOf(v), slices.Index(o.Groups, kind)+1
	if group == 0 {
		group = o.AddGroup(kind)
	}
	live := o.liveRange(v)
	node := Node{ID: uint32(v), Label: name + ": " + kind, Kind: kind, Group: group, Lines: []string{live.Text}, Values: []uint32{0}}
	definition := Note{Value: line, Kind: "def", Text: node.Label, Group: group}
	verb, how := "end", "ended by "
	if kind == "owned" {
		verb, how = "consume", "consumed by "
	}
	for _, e := range o.events[v] {
		if e.Action == ownership.Ends {
			node.Lines = append(node.Lines, how+o.f.Mnemonic(e.At)+" in "+o.Name(o.f.Label(o.f.BlockOf(e.At))))
			node.Values, definition.Related = append(node.Values, uint32(e.At)), append(definition.Related, uint32(e.At))
			o.Notes = append(o.Notes, Note{Value: uint32(e.At), Kind: verb, Text: verb + "s " + name, Group: group, Related: []uint32{line}})
		}
	}
	live.Value, live.Group, live.Text = line, group, name+" is "+live.Text
	node.Values = append(node.Values, line)
	o.Nodes, o.Notes, o.drawn[v] = append(o.Nodes, node), append(o.Notes, definition, live), true
}

// liveRange names the blocks in which v, or anything that depends on it, is needed.
func (o *ownershipPainter) liveRange(v ir.Value) Note {
	f, home := o.f, cmp.Or(o.f.BlockOf(v), o.f.Entry())
	o.live.Reset(&o.Dom().CFG)
	o.live.Define(home)
	// All live ranges together can be quadratic, and only a few blocks of each are named.
	partial := false
	o.live.Skip = func(b ir.Block) ir.Block {
		if len(o.live.LiveIn)+len(o.Dom().Preds(b)) <= 4*longestList {
			return b
		}
		partial = true
		return home
	}
	use := func(b ir.Block) {
		if b != home {
			o.live.Use(b)
		}
	}
	for u, user := range f.Uses(v) {
		use(f.UseBlock(u, user))
	}
	for _, e := range o.events[v] {
		use(cmp.Or(f.BlockOf(e.At), home))
	}
	slices.Sort(o.live.LiveIn)
	note := blockList(o.Subject, Note{Kind: "live", Text: "live in"}, append([]ir.Block{home}, o.live.LiveIn[:min(len(o.live.LiveIn), longestList)]...))
	if partial && len(o.live.LiveIn) < longestList {
		note.Text += " ..."
	}
	return note
}

// connect draws where v comes from: the lifetime that it needs, or those that it continues.
func (o *ownershipPainter) connect(v ir.Value) {
	f, maker := o.f, v
	if !o.drawn[v] {
		return
	}
	add := func(from ir.Value, kind string) {
		if o.drawn[from] {
			o.Edges = append(o.Edges, Edge{From: uint32(from), To: uint32(v), Kind: kind, Label: kind})
		}
	}
	switch b := f.BlockOf(v); {
	case f.Op(v) == ir.Result:
		maker = f.Operand(v, 0)
	case f.Op(v) == ir.Argument && b != 0 && f.SinglePredecessor(b) != 0:
		maker = f.Terminator(f.SinglePredecessor(b))
	}
	for i, x := range f.Operands(maker) {
		switch effect := f.Effect(maker, i); {
		case f.Op(maker) == sil.CopyValue:
			add(x, "copy")
		case effect == sil.Borrows || effect == sil.Projects || effect == sil.Forwards && f.Ownership(x) == sil.Guaranteed:
			add(x, "borrow")
		case effect == sil.Forwards || f.Op(maker) == sil.MoveValue || f.Op(maker) == ir.Phi:
			add(x, "forward")
		}
	}
}
