// Package standin replaces fmt, net and encoding/json inside easyjson's lexer and
// writer when the WebAssembly module is linked; see the Makefile. easyjson uses
// five names from them, and the packages would add about 200 KB gzipped.
package standin

import (
	"errors"
	"io"
	"strconv"
	"strings"
)

// Sprintf fills each two-letter verb with a string or an int.
func Sprintf(format string, operands ...any) string {
	text := ""
	for _, operand := range operands {
		before, after, _ := strings.Cut(format, "%")
		text, format = text+before, after[1:]
		switch operand := operand.(type) {
		case string:
			text += operand
		case int:
			text += strconv.Itoa(operand)
		}
	}
	return text + format
}

// Errorf is Sprintf for an error.
func Errorf(format string, operands ...any) error { return errors.New(Sprintf(format, operands...)) }

// Buffers is net.Buffers.
type Buffers [][]byte

// WriteTo writes each buffer in turn.
func (b Buffers) WriteTo(w io.Writer) (total int64, err error) {
	for i := 0; i < len(b) && err == nil; i++ {
		var written int
		written, err = w.Write(b[i])
		total += int64(written)
	}
	return total, err
}

// Number is json.Number.
type Number string

// Valid is asked about an array or object that the lexer skips. No request may
// hold anything to skip, so none is valid.
func Valid([]byte) bool { return false }
