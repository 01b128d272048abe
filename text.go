package optlet

import (
	"bufio"
	"io"
	"unsafe"
)

// Text is an optimized module. It is kept in pieces, many of them parts of the
// source, so that writing it out needs no copy of the whole.
type Text struct{ pieces [][]byte }

// Len returns the length in bytes.
func (t Text) Len() int {
	size := 0
	for _, piece := range t.pieces {
		size += len(piece)
	}
	return size
}

// AppendTo appends the text to out.
func (t Text) AppendTo(out []byte) []byte {
	if size := len(out) + t.Len(); size > cap(out) {
		out = append(make([]byte, 0, size), out...)
	}
	for _, piece := range t.pieces {
		out = append(out, piece...)
	}
	return out
}

func (t Text) String() string {
	joined := t.AppendTo(nil)
	return unsafe.String(unsafe.SliceData(joined), len(joined))
}

// WriteTo writes the text to w.
func (t Text) WriteTo(w io.Writer) (int64, error) {
	buffered := bufio.NewWriterSize(w, min(t.Len(), 128<<10))
	accepted := 0
	for _, piece := range t.pieces {
		n, _ := buffered.Write(piece) // Flush reports the first error
		accepted += n
	}
	err := buffered.Flush()
	return int64(accepted - buffered.Buffered()), err
}
