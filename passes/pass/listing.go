package pass

import (
	"bytes"

	"github.com/optlet/optlet/ir"
)

// Listing is a function's text, with what each line of it shows.
type Listing struct {
	Text string
	// Values holds, for each line, the id of its label or instruction, or zero.
	// Ids are stable across passes, so they match lines even when names change.
	Values []uint32
	// Lines holds, for each line, the line of the input that it came from, or zero.
	Lines []int
}

// Listing prints the function as it is now.
func (c *Context) Listing() *Listing {
	c.marks = c.marks[:0]
	c.listed = c.Body.Print(c.listed[:0], &c.marks)
	text, marks := c.listed, c.marks
	lines := bytes.Count(text, []byte{'\n'}) + 1
	listing := &Listing{string(text), make([]uint32, 0, lines), make([]int, 0, lines)}
	start := 0
	for line := range bytes.Lines(text) {
		end := start + len(line)
		for len(marks) > 0 && marks[0].End <= start {
			marks = marks[1:]
		}
		value, inputLine := ir.Value(0), 0
		if len(marks) > 0 && marks[0].Start < end {
			value = marks[0].Value
			if c.Body.Core().Origin(value).Offset != 0 {
				inputLine = c.Line(value)
			}
		}
		listing.Values, listing.Lines = append(listing.Values, uint32(value)), append(listing.Lines, inputLine)
		start = end
	}
	return listing
}
