package ir

import "unsafe"

// Span is a piece of text that the core carries and never reads. It lies in the
// source, or past the source's end for text that a pass made. The zero Span is empty.
type Span struct{ Start, End uint32 }

// Empty reports whether s holds no text.
func (s Span) Empty() bool { return s.Start == s.End }

// Origin ties a value to the text. It holds nothing that the core interprets.
type Origin struct {
	// Offset is where in the source the value, or the one that it was made for, begins.
	Offset uint32
	// Name is the value's name without its sigil, or a constant's spelling.
	Name Span
	// Lead is the comment lines above an instruction or a label.
	Lead Span
	// Tail is what follows the operands: metadata, a location, a comment.
	Tail Span
}

// Origin returns the origin of v, to read or to fill. The pointer is stale after
// the next call that makes a value.
func (f *Func) Origin(v Value) *Origin { return &f.origins[v] }

// SetTail replaces what follows the operands of v.
func (f *Func) SetTail(v Value, tail Span) { update(f, v, &f.origins[v].Tail, tail) }

// Text returns the text of a span.
func (f *Func) Text(s Span) string {
	if int(s.End) <= len(f.source) {
		return f.source[s.Start:s.End]
	}
	// Made text is only ever appended to, so the string cannot change.
	return unsafe.String(unsafe.SliceData(f.made[int(s.Start)-len(f.source)-1:]), s.End-s.Start)
}

// IsMade reports whether a pass made the span's text.
func (f *Func) IsMade(s Span) bool { return int(s.End) > len(f.source) }

// MakeText returns a span that holds the parts, joined.
func (f *Func) MakeText(parts ...string) Span {
	start := len(f.made)
	for _, part := range parts {
		f.made = append(f.made, part...)
	}
	if start == len(f.made) {
		return Span{}
	}
	base := len(f.source) + 1
	return Span{uint32(base + start), uint32(base + len(f.made))}
}
