// Package source holds input text, and turns offsets into it into lines and columns.
package source

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"
)

const (
	// MaxSize is the longest input, in bytes.
	MaxSize = 1 << 30
	// MaxNesting is how deep types, constants and metadata may nest. Readers
	// recurse on those, and WebAssembly's stack is the host's.
	MaxNesting = 256
	// TooDeep is the message for what nests deeper.
	TooDeep = "this nests too deeply: the limit is 256 levels"
	// Padding is how many zero bytes follow the text in File.Padded.
	Padding = 16
)

// File is one input, with Unix line ends.
type File struct {
	// Text is the content. Offsets everywhere refer to it.
	Text string
	// Padded is Text and then Padding zeros, so that a scanner can load whole
	// words and stops at the end with no test of its own.
	Padded []byte

	once       sync.Once
	lineStarts []uint32
	// characters counts those before each multiple of stride, so that a column on
	// an enormous line is quick to find.
	counting   sync.Once
	characters []int
}

const stride = 1 << 10

// New wraps text, which must not change while the File or any string from it is
// in use. It makes no copy if text needs no cleaning, and the first Padding
// bytes of its spare capacity are zero.
func New(text []byte) *File {
	// Readers take a stray carriage return for a space, so one look is enough.
	if first, _, _ := bytes.Cut(text, []byte("\n")); bytes.IndexByte(first, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if len(text) > 0 && text[len(text)-1] != '\n' {
		text = append(slices.Clip(text), '\n')
	}
	var zeros [Padding]byte
	size := len(text)
	if bytes.HasPrefix(text[size:cap(text)], zeros[:]) {
		text = text[:size+Padding]
	} else {
		text = slices.Concat(text, zeros[:])
	}
	return &File{Text: unsafe.String(&text[0], size), Padded: text}
}

// Line returns the line that holds an offset, counted from one.
func (f *File) Line(offset uint32) int {
	f.once.Do(f.indexLines)
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return line
}

// Position returns the line and column of an offset, both counted from one.
// Columns count characters, not bytes.
func (f *File) Position(offset uint32) (line, column int) {
	offset = min(offset, uint32(max(len(f.Text)-1, 0)))
	line = f.Line(offset)
	start := f.lineStarts[line-1]
	if offset-start < 2*stride {
		return line, 1 + countCharacters(f.Text[start:offset])
	}
	return line, 1 + f.charactersBefore(offset) - f.charactersBefore(start)
}

func (f *File) charactersBefore(offset uint32) int {
	f.counting.Do(func() {
		for at, count := 0, 0; at < len(f.Text); at += stride {
			f.characters = append(f.characters, count)
			count += countCharacters(f.Text[at:min(at+stride, len(f.Text))])
		}
	})
	return f.characters[offset/stride] + countCharacters(f.Text[offset-offset%stride:offset])
}

// countCharacters counts each character at its first byte, so text may be cut anywhere.
func countCharacters(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

// LineText returns a line without its end.
func (f *File) LineText(line int) string {
	f.once.Do(f.indexLines)
	text, _, _ := strings.Cut(f.Text[f.lineStarts[line-1]:], "\n")
	return strings.TrimSuffix(text, "\r")
}

func (f *File) indexLines() {
	start := 0
	for line := range strings.Lines(f.Text) {
		f.lineStarts = append(f.lineStarts, uint32(start))
		start += len(line)
	}
	f.lineStarts = append(f.lineStarts, uint32(start))
}
