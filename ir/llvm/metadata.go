package llvm

import (
	"iter"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Metadata stays text. A node is named by its spelling: "!7", or the node
// written in place. These functions take it apart when a pass asks.

// Attachments yields the kind and the node of each attachment of v, such as "tbaa" and "!7".
func (f *Func) Attachments(v ir.Value) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for rest := f.Text(f.Origin(v).Tail); rest != "" && rest[0] == ','; {
			var kind, node string
			if kind, node, rest = cutAttachment(rest); !yield(kind, node) {
				return
			}
		}
	}
}

// cutAttachment splits the first attachment off a tail that the reader has accepted.
func cutAttachment(tail string) (kind, node, rest string) {
	start := skipSpace(tail, 1) + 1
	end := start
	for tail[end] > ' ' && tail[end] != '!' && tail[end] != ';' {
		end++
	}
	nodeStart := skipSpace(tail, end)
	nodeEnd := nodeStart + nodeLength(tail[nodeStart:])
	return tail[start:end], tail[nodeStart:nodeEnd], tail[skipSpace(tail, nodeEnd):]
}

// Attachment returns the node of one kind that is attached to v, or "".
func (f *Func) Attachment(v ir.Value, kind string) string {
	for has, node := range f.Attachments(v) {
		if has == kind {
			return node
		}
	}
	return ""
}

// EditAttachments replaces each attachment of v with the node that edit returns,
// and drops those for which it returns "".
func (f *Func) EditAttachments(v ir.Value, edit func(kind, node string) string) {
	var buffer [128]byte
	tail, changed := buffer[:0], false
	for kind, node := range f.Attachments(v) {
		edited := edit(kind, node)
		if changed = changed || edited != node; edited != "" {
			tail = append(append(append(append(tail, ", !"...), kind...), ' '), edited...)
		}
	}
	if changed {
		f.SetTail(v, f.MakeText(string(tail)))
	}
}

// Attach adds an attachment of a kind that v does not have.
func (f *Func) Attach(v ir.Value, kind, node string) {
	old := f.Text(f.Origin(v).Tail)
	f.SetTail(v, f.MakeText(", !", kind, " ", node, old))
}

// Node returns the text of a node without "distinct", or "" if it is missing.
func (m *Module) Node(spelling string) string {
	if len(spelling) > 1 && isDigit(spelling[1]) {
		n, _ := strconv.ParseUint(spelling[1:], 10, 64)
		offset := m.metadata.get(n)
		if offset == 0 {
			return ""
		}
		spelling = m.file.Text[offset:]
	}
	spelling = strings.TrimPrefix(spelling, "distinct")
	spelling = spelling[skipSpace(spelling, 0):]
	return spelling[:nodeLength(spelling)]
}

// Fields returns the operands of a node: "!3", "i64 8" and `!"int"` in a tuple,
// or "size: 32" in a debug node. It returns nil if the node is missing.
func (m *Module) Fields(spelling string) []string {
	node := m.Node(spelling)
	if open := strings.IndexAny(node, `({"`); open >= 0 && node[open] != '"' && open < len(node)-1 {
		return splitFields(node[open+1 : len(node)-1])
	}
	return nil
}

// Field returns the value of a named field of a debug node, or "".
func (m *Module) Field(spelling, name string) string {
	for _, field := range m.Fields(spelling) {
		if key, value, _ := strings.Cut(field, ":"); key == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// IntField returns the number in a field such as "i64 8".
func IntField(field string) (int64, bool) {
	n, err := strconv.ParseInt(field[strings.LastIndexAny(field, " \t")+1:], 10, 64)
	return n, err == nil
}

func splitFields(text string) []string {
	var fields []string
	for at := skipSpace(text, 0); at < len(text); at = skipSpace(text, at+1) {
		start, end := at, at
		for ; at < len(text) && text[at] != ','; at = skipSpace(text, end) {
			end = at + tokenLength(text[at:])
		}
		fields = append(fields, text[start:end])
	}
	return fields
}

// nodeLength returns the length of the node or the reference that text starts with.
func nodeLength(text string) int {
	at := 1
	if len(text) > 1 && isDigit(text[1]) {
		for at < len(text) && isDigit(text[at]) {
			at++
		}
		return at
	}
	if open := strings.IndexAny(text, `({"`); open >= 0 {
		return open + tokenLength(text[open:])
	}
	return len(text)
}

// tokenLength returns the length of the string or the bracketed group that text starts with, or one.
func tokenLength(text string) int {
	depth := 0
	for at := 0; at < len(text); at = skipSpace(text, at) {
		switch text[at] {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth--
		case '"':
			at += strings.IndexByte(text[at+1:], '"') + 1
		}
		if at++; depth <= 0 {
			return at
		}
	}
	return len(text)
}

// skipSpace skips blanks and comments.
func skipSpace(text string, at int) int {
	for at < len(text) {
		closer := "\n"
		switch {
		case text[at] <= ' ':
			at++
			continue
		case strings.HasPrefix(text[at:], "/*"):
			closer = "*/"
		case text[at] != ';':
			return at
		}
		_, rest, _ := strings.Cut(text[at+1:], closer)
		at = len(text) - len(rest)
	}
	return at
}

func nameWithEscapesEnd(padded []byte, at int) int {
	for at = source.NameEnd(padded, at); padded[at] == '\\'; {
		at = source.NameEnd(padded, at+1)
	}
	return at
}
