package fuzz_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Changed bytes nearly always make a syntax error, which leaves the passes idle.
// So the fuzzer also varies a script, whose edits move whole lines and words.

var word = regexp.MustCompile(`[%@!#$]?[-\w.]+`)

// A step of a script is its kind, and then two places of 16 bits each.
const (
	stepSize  = 5
	mostSteps = 8
)

const (
	dropLine = iota
	copyLine
	moveLine
	replaceWord // the remaining kinds, as it is the edit that most often leaves valid IR
	numKinds    = 8
)

func edit(text string, script []byte) string {
	for script = script[:min(len(script), stepSize*mostSteps)]; len(script) >= stepSize && text != ""; script = script[stepSize:] {
		a, b := int(script[1])<<8|int(script[2]), int(script[3])<<8|int(script[4])
		if kind := script[0] % numKinds; kind >= replaceWord {
			text = editWord(text, a, b)
		} else {
			text = editLine(text, kind, a, b)
		}
	}
	return text
}

// editLine keeps a line near where it was, so that it stays in its function.
func editLine(text string, kind byte, from, distance int) string {
	lines := slices.Collect(strings.Lines(text))
	from %= len(lines)
	line := lines[from]
	if kind != copyLine {
		lines = slices.Delete(lines, from, from+1)
	}
	if kind != dropLine {
		lines = slices.Insert(lines, min(max(from+distance%17-8, 0), len(lines)), line)
	}
	return strings.Join(lines, "")
}

// editWord replaces a word with a nearby one of its sort: a name, a number or a bare word.
func editWord(text string, which, choice int) string {
	words := word.FindAllStringIndex(text, -1)
	if words == nil {
		return text
	}
	which %= len(words)
	sort := func(at int) byte {
		if c := text[at]; c < '-' || c == '@' {
			return c
		}
		return text[at] >> 6
	}
	const reach = 60
	old := words[which]
	alike := slices.DeleteFunc(words[max(which-reach, 0):min(which+reach, len(words))], func(w []int) bool { return sort(w[0]) != sort(old[0]) })
	other := alike[choice%len(alike)]
	return text[:old[0]] + text[other[0]:other[1]] + text[old[1]:]
}

func TestScriptsMoveLinesAndWords(t *testing.T) {
	const text = "add %a, 1\nsub %b, 2\n"
	for script, want := range map[string]string{
		"\x00\x00\x01\x00\x00": "add %a, 1\n",
		"\x01\x00\x01\x00\x00": "sub %b, 2\n" + text,
		"\x02\x00\x01\x00\x00": "sub %b, 2\nadd %a, 1\n",
		"\x03\x00\x01\x00\x01": "add %b, 1\nsub %b, 2\n",
		"\x07\x00\x02\x00\x01": "add %a, 2\nsub %b, 2\n",
	} {
		if got := edit(text, []byte(script)); got != want {
			t.Errorf("%q made %q, want %q", script, got, want)
		}
	}
}
