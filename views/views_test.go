package views_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/reference"
	"github.com/optlet/optlet/views"
)

const loops = `declare i32 @g()
declare i32 @personality(...)

define i32 @f(i1 %c, i32 %n) personality ptr @personality {
entry:
  br i1 %c, label %head, label %exit
head:
  switch i32 %n, label %exit [
    i32 -1, label %head
    i32 7, label %call
  ]
call:
  %0 = invoke i32 @g() to label %head unwind label %pad
pad:
  %1 = landingpad { ptr, i32 } cleanup
  br label %exit
never:
  br label %exit
exit:
  ret i32 0
}
`

func inspect(t *testing.T, source, view string) *optlet.Inspection {
	t.Helper()
	inspection, err := optlet.Inspect([]byte(source), optlet.InspectOptions{View: view})
	if err != nil {
		t.Fatal(err)
	}
	return inspection
}

func wantGraph(t *testing.T, p *optlet.Inspection, want string) {
	t.Helper()
	var got strings.Builder
	labels := map[uint32]string{}
	for _, n := range p.Nodes {
		labels[n.ID] = n.Label
	}
	for _, e := range p.Edges {
		fmt.Fprintln(&got, strings.TrimSpace(labels[e.From]+" "+labels[e.To]+" "+e.Kind+" "+e.Label))
	}
	for _, n := range p.Notes {
		fmt.Fprintln(&got, labels[n.Value], n.Text)
	}
	if got.String() != want {
		t.Errorf("line %s", filetest.FirstDifference(got.String(), want))
	}
}

func TestTheCFGSaysWhenEachEdgeIsTaken(t *testing.T) {
	p := inspect(t, loops, "cfg")
	wantGraph(t, p, `%entry %head flow true
%entry %exit flow false
%head %exit flow default
%head %head back -1
%head %call flow 7
%call %head back normal
%call %pad flow unwind
%pad %exit flow
%never %exit flow
`)
	if pad, never := p.Nodes[3], p.Nodes[4]; pad.Lines[len(pad.Lines)-1] != "br label %exit" || never.Kind != "unreachable" {
		t.Errorf("got %+v and %+v", pad, never)
	}
}

func TestBlocksAreNamedAsTheListingNamesThem(t *testing.T) {
	const source = "define i32 @f(i32 %0) {\n  %2 = alloca i32\n  br label %3\n3:\n  ret i32 %0\n}\n"
	p, err := optlet.Inspect([]byte(source), optlet.InspectOptions{Passes: "mem2reg"})
	if err != nil {
		t.Fatal(err)
	}
	wantGraph(t, p, "%1 %2 flow\n")
}

func TestTheDominatorTreeHasFrontiers(t *testing.T) {
	wantGraph(t, inspect(t, loops, "domtree"), `%entry %head dominates
%head %call dominates
%call %pad dominates
%entry %exit dominates
%head idom: %entry
%head frontier: %head %exit
%call idom: %head
%call frontier: %head %exit
%pad idom: %call
%pad frontier: %exit
%exit idom: %entry
`)
}

func TestMemorySSALinksEachLoadToItsClobber(t *testing.T) {
	p := inspect(t, `define void @f(ptr noalias %p, ptr %q) {
entry:
  store i32 0, ptr %p
  br label %loop
loop:
  %a = load i32, ptr %p
  %b = load i32, ptr %q
  store i32 %a, ptr %q
  br label %loop
}`, "memoryssa")
	wantGraph(t, p, `liveOnEntry 1 = MemoryDef(liveOnEntry) flow
1 = MemoryDef(liveOnEntry) 3 = MemoryPhi flow %entry
2 = MemoryDef(3) 3 = MemoryPhi back %loop
1 = MemoryDef(liveOnEntry) MemoryUse(1) clobber
3 = MemoryPhi MemoryUse(3) clobber
3 = MemoryPhi 2 = MemoryDef(3) flow
1 = MemoryDef(liveOnEntry) 1 = MemoryDef(liveOnEntry)
3 = MemoryPhi 3 = MemoryPhi({entry,1},{loop,2})
MemoryUse(1) MemoryUse(1), unchanged up to 3
MemoryUse(3) MemoryUse(3), may see 2
2 = MemoryDef(3) 2 = MemoryDef(3)
`)
	if store, a, b := p.Notes[0], p.Notes[2], p.Notes[3]; a.Group != store.Group || a.Group == b.Group || a.Related[0] != store.Value {
		t.Errorf("got %+v", p.Notes)
	}
}

func TestQuadraticFrontiersAreCutShort(t *testing.T) {
	const depth = 20_000
	var source strings.Builder
	source.WriteString("define void @f(i1 %c) {\n  br label %head0\n")
	for i := range depth {
		fmt.Fprintf(&source, "head%d:\n  br label %%head%d\n", i, i+1)
		fmt.Fprintf(&source, "tail%d:\n  br i1 %%c, label %%head%d, label %%tail%d\n", i+1, i, i)
	}
	fmt.Fprintf(&source, "head%d:\n  br label %%tail%[1]d\ntail0:\n  ret void\n}\n", depth)
	p := inspect(t, source.String(), "domtree")
	if innermost := p.Nodes[len(p.Nodes)-2].Lines[0]; !strings.HasSuffix(innermost, " %head14 %head15 ...") {
		t.Errorf("got %.200q", innermost)
	}
}

func TestEveryViewOfEveryTextTestIsConsistent(t *testing.T) {
	cases, err := filetest.Cases("..")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		first, err := optlet.Inspect(c.Source, optlet.InspectOptions{})
		if c.Refused || err != nil && strings.Contains(err.Error(), "no function with a body") {
			continue
		} else if err != nil {
			t.Fatalf("%s: %v", c.Path, err)
		}
		for _, view := range optlet.Views() {
			if !slices.Contains(view.Dialects, c.Dialect) {
				continue
			}
			for _, function := range first.Functions {
				p, err := optlet.Inspect(c.Source, optlet.InspectOptions{View: view.Name, Function: function})
				if err == nil {
					err = checkPicture(&p.Picture)
				}
				if err != nil {
					t.Errorf("%s: %s of @%s: %v", c.Path, view.Name, function, err)
				}
			}
		}
	}
}

func checkPicture(p *views.Picture) error {
	nodes := map[uint32]*views.Node{}
	for _, n := range p.Nodes {
		if nodes[n.ID] != nil || len(n.Values) < len(n.Lines) || n.Group > len(p.Groups) {
			return fmt.Errorf("bad node %+v", n)
		}
		nodes[n.ID] = &n
	}
	for _, e := range p.Edges {
		if from, to := nodes[e.From], nodes[e.To]; from == nil || to == nil || e.FromField > len(from.Fields) || e.ToField > len(to.Fields) {
			return fmt.Errorf("bad edge %+v", e)
		}
	}
	for _, n := range p.Notes {
		if n.Value == 0 || n.Group > len(p.Groups) {
			return fmt.Errorf("bad note %+v", n)
		}
	}
	return nil
}

func TestUsersTextStaysTextInDOT(t *testing.T) {
	texts := []string{`<b>bold</b>`, `a"]; x -> y [`, `&amp; &#60; ]]>`, `\N \G \n \22 \`, `{a|<f1>}`, `größe 变量`}
	p := &views.Picture{View: "view", Function: texts[0], Groups: []string{"group"}}
	for i, text := range texts {
		p.Nodes = append(p.Nodes, views.Node{ID: uint32(i), Label: text, Lines: []string{text, ""}, Fields: []string{"", text}, Group: 1})
		p.Edges = append(p.Edges, views.Edge{From: uint32(i), FromField: 2, Label: text, Kind: "back"})
	}
	p.Nodes = append(p.Nodes, views.Node{ID: 99, Label: "\x00\x1b\xff\uffff"})
	var shown []string
	svg := xml.NewDecoder(strings.NewReader(string(reference.Graphviz.Output(t, []byte(p.DOT()), "-Tsvg"))))
	for token, err := svg.Token(); err == nil; token, err = svg.Token() {
		if text, ok := token.(xml.CharData); ok {
			shown = append(shown, strings.ReplaceAll(string(text), "\u00a0", " "))
		}
	}
	for _, text := range texts {
		if count := len(slices.DeleteFunc(slices.Clone(shown), func(s string) bool { return s != text })); count != 4 {
			t.Errorf("%q is shown %d times, not in a label, a line, a field and an edge: %q", text, count, shown)
		}
	}
}
