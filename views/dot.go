package views

import (
	"strconv"
	"unicode/utf8"
)

// DOT returns the graph in Graphviz's language. Each node is a table, so that
// edges can attach to its fields.
func (p *Picture) DOT() string {
	out := append([]byte(nil), "digraph {\n  label=<"...)
	out = appendText(out, p.View+" of @"+p.Function)
	out = append(out, `>; labelloc=t; fontname="monospace";
  node [shape=plain, fontname="monospace"];
  edge [fontname="monospace"];
`...)
	for i := range p.Nodes {
		out = appendNode(out, &p.Nodes[i])
	}
	for i := range p.Edges {
		out = appendEdge(out, &p.Edges[i])
	}
	return string(append(out, "}\n"...))
}

// palette holds light colours, each as #rrggbb, that black text is legible on.
const (
	palette    = "#cfe3f7#fde0c2#d3efcd#f8d0d0#e3d7f2#f7f2bd#c9eeea#f7d6ea"
	colourSize = len("#rrggbb")
)

func appendNode(out []byte, n *Node) []byte {
	out = appendEnd(append(out, "  "...), n.ID, 0)
	out = append(out, ` [label=<<table border="0" cellborder="1" cellspacing="0" cellpadding="4"`...)
	if n.Group > 0 {
		at := (n.Group - 1) * colourSize % len(palette)
		out = append(out, ` bgcolor="`+palette[at:at+colourSize]+`"`...)
	}
	row := `<tr><td colspan="` + strconv.Itoa(max(1, len(n.Fields))) + `"`
	out = append(out, ">"+row+">"...)
	out = append(appendText(out, n.Label), "</td></tr>"...)
	if len(n.Lines) > 0 {
		out = append(out, row+` align="left" balign="left">`...)
		for _, line := range n.Lines {
			out = append(appendText(out, line), "<br/>"...)
		}
		out = append(out, "</td></tr>"...)
	}
	if len(n.Fields) > 0 {
		out = append(out, "<tr>"...)
		for i, field := range n.Fields {
			out = append(out, `<td port="f`+strconv.Itoa(i+1)+`">`...)
			out = append(appendText(out, field), "</td>"...)
		}
		out = append(out, "</tr>"...)
	}
	return append(out, "</table>>];\n"...)
}

func appendEdge(out []byte, e *Edge) []byte {
	out = appendEnd(append(out, "  "...), e.From, e.FromField)
	out = appendEnd(append(out, " -> "...), e.To, e.ToField)
	if e.Label != "" {
		out = append(appendText(append(out, " [label=<"...), e.Label), ">]"...)
	}
	if e.Kind == "back" {
		out = append(out, " [style=dashed]"...)
	}
	return append(out, ";\n"...)
}

func appendEnd(out []byte, node uint32, field int) []byte {
	out = strconv.AppendUint(append(out, 'n'), uint64(node), 10)
	if field > 0 {
		out = strconv.AppendInt(append(out, ":f"...), int64(field), 10)
	}
	return out
}

// appendText writes text so that it shows as itself in an HTML-like label.
// Graphviz reads that as XML, and then expands escapes such as \N in it.
func appendText(out []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r == '&' || r == '<' || r == '>' || r == '"' || r == ']':
			out = append(strconv.AppendInt(append(out, "&#"...), int64(r), 10), ';')
		case r == '\\':
			out = append(out, `\\`...)
		case r < ' ':
			out = append(out, ' ')
		case r == 0xfffe || r == 0xffff: // XML has no such characters
			out = utf8.AppendRune(out, utf8.RuneError)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}
