package command

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/optlet/optlet"
)

// report is all that a successful run says on standard error.
func (c *Command) report(result *optlet.Result) []byte {
	out := append(c.appendDiagnostics(make([]byte, 0, c.likelySize(result)), result.Warnings), result.Printed...)
	out = appendSteps(out, result.Steps)
	for i := range result.Remarks {
		out = c.appendRemark(out, &result.Remarks[i])
	}
	if c.stats {
		out = append(out, "Statistics:\n"...)
		for _, stat := range result.Stats {
			out = appendFigure(out, strconv.Itoa(stat.Count), stat.Pass+" - "+stat.Name)
		}
	}
	if c.options.TimePasses {
		out = appendTimings(out, result.Timings)
	}
	return out
}

// likelySize spares a report of many megabytes from being copied again and again as it grows.
func (c *Command) likelySize(result *optlet.Result) int {
	const frame = 64 // the text around a dump or a message
	size := len(result.Printed)
	for i, step := range result.Steps {
		if size += len(step.After.Text) + len(step.Function) + frame; i == 0 || step.Before != result.Steps[i-1].After {
			size += len(step.Before.Text) + len(step.Function) + frame
		}
	}
	for i := range result.Remarks {
		remark := &result.Remarks[i]
		size += len(remark.Message) + (1+len(remark.Causes))*(len(c.Input)+frame)
	}
	return size
}

func (c *Command) appendMessage(out []byte, line, column int, kind, message string) []byte {
	name := c.Input
	if name == Standard {
		name = "<stdin>"
	}
	out = strconv.AppendInt(append(append(out, name...), ':'), int64(line), 10)
	out = strconv.AppendInt(append(out, ':'), int64(column), 10)
	return append(append(append(append(append(out, ": "...), kind...), ": "...), message...), '\n')
}

func (c *Command) appendDiagnostics(out []byte, diagnostics []optlet.Diagnostic) []byte {
	for _, d := range diagnostics {
		out = c.appendMessage(out, d.Line, d.Column, string(d.Severity), d.Message)
		if d.SourceLine != "" {
			out = appendExcerpt(out, d.SourceLine, d.Column)
		}
	}
	return out
}

// excerptWidth is the most characters of a line that a diagnostic shows.
const excerptWidth = 120

// appendExcerpt shows the part of a line around a column, over a caret.
func appendExcerpt(out []byte, line string, column int) []byte {
	length := utf8.RuneCountInString(line)
	first := max(min(column-excerptWidth/2, length-excerptWidth), 0)
	var margin []byte
	if first > 0 {
		out, margin = append(out, "..."...), append(margin, "   "...)
	}
	index := 0
	for _, r := range line {
		if index++; index > first+excerptWidth {
			out = append(out, "..."...)
			break
		}
		if index <= first {
			continue
		}
		if r != '\t' && (r < ' ' || 0x7f <= r && r < 0xa0) {
			r = utf8.RuneError // a control character would command the terminal
		}
		if out = utf8.AppendRune(out, r); index < column {
			margin = append(margin, blankFor(r)...)
		}
	}
	return append(append(append(out, '\n'), margin...), "^\n"...)
}

// blankFor returns what takes as much room in a terminal as r, for the commonest
// combining and double-width characters.
func blankFor(r rune) string {
	switch {
	case r == '\t':
		return "\t"
	case 0x300 <= r && r < 0x370:
		return ""
	case 0x2e80 <= r && r < 0xa4d0, 0xac00 <= r && r < 0xd7a4, 0xff01 <= r && r < 0xff61, 0x1f300 <= r && r < 0x40000:
		return "  "
	}
	return " "
}

func appendSteps(out []byte, steps []optlet.Step) []byte {
	var shown *optlet.Listing
	for _, step := range steps {
		if step.Before != shown {
			out = appendDump(out, "At Start", step.Function, step.Before)
		}
		out, shown = appendDump(out, "After "+step.Pass, step.Function, step.After), step.After
	}
	return out
}

func appendDump(out []byte, when, function string, listing *optlet.Listing) []byte {
	out = append(out, "*** IR Dump "+when+" on "+function+" ***\n"...)
	return append(append(out, strings.TrimSuffix(listing.Text, "\n")...), "\n\n"...)
}

func (c *Command) appendRemark(out []byte, remark *optlet.Remark) []byte {
	wanted, flagName := c.done, "-pass-remarks"
	if remark.Missed {
		wanted, flagName = c.missed, "-pass-remarks-missed"
	}
	if !wanted.matches(remark.Pass) {
		return out
	}
	out = c.appendMessage(out, remark.Line, remark.Column, "remark", remark.Message+" ["+flagName+"="+remark.Pass+"]")
	for _, cause := range remark.Causes {
		out = c.appendMessage(out, cause.Line, cause.Column, "note", "because of this")
	}
	return out
}

func appendTimings(out []byte, timings []optlet.Timing) []byte {
	out = append(out, "Milliseconds, summed over threads:\n"...)
	var total int64
	for _, timing := range timings {
		total += timing.Duration.Microseconds()
		out = appendFigure(out, milliseconds(timing.Duration.Microseconds()), timing.Name)
	}
	return appendFigure(out, milliseconds(total), "total")
}

func milliseconds(microseconds int64) string {
	return strconv.FormatInt(microseconds/1000, 10) + "." + strconv.FormatInt(1000+microseconds%1000, 10)[1:]
}

func appendFigure(out []byte, figure, label string) []byte {
	const figureWidth = 10
	return append(out, spaces(figureWidth-len(figure))+figure+" "+label+"\n"...)
}
