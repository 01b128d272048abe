package sil

import (
	"strings"

	"github.com/optlet/optlet/ir/source"
)

// quotation is a literal that has been opened. Declarations show default arguments
// as they were written, so all of Swift's forms occur: "a\(f("b"))", ##"raw"##,
// """ on several lines, and the regular expressions /a/ and #/a/#.
type quotation struct {
	quote, hashes string
	parentheses   int // that are open, from an interpolation's on
}

// quotationAt returns what opens at an offset. If that is no literal, it has no quote.
func quotationAt(s string, at int) (q quotation) {
	end := at
	for peek(s, end) == '#' {
		end++
	}
	switch q.hashes = s[at:end]; peek(s, end) {
	case '"':
		if q.quote = `"`; strings.HasPrefix(s[end:], `"""`) && peek(s, end+3) < ' ' {
			q.quote = `"""`
		}
	case '`':
		q.quote = "`"
	case '/':
		if end > at || at > 1 && s[at-2:at] == "= " && peek(s, at+1) > ' ' && isClosedOnItsLine(s[at+1:]) {
			q.quote = "/"
		}
	}
	return q
}

// isClosedOnItsLine tells a regular expression from the prefix operator '/'.
func isClosedOnItsLine(s string) bool {
	at := strings.IndexAny(s, "/\n")
	return at > 0 && s[at] == '/' && s[at-1] != ' '
}

// literalEnd steps over the literal that q opens at an offset.
func literalEnd(s string, start int, q quotation) int {
	var outer []quotation
	for at := start + len(q.hashes) + len(q.quote); at < len(s); at++ {
		switch c := s[at]; {
		case q.parentheses > 0:
			inner := quotationAt(s, at)
			if at += max(len(inner.hashes)+len(inner.quote)-1, 0); inner.quote != "" {
				outer, q = append(outer, q), inner
			} else if c == '(' {
				q.parentheses++
			} else if c == ')' {
				q.parentheses--
			}
		case c == q.quote[0] && strings.HasPrefix(s[at:], q.quote) && strings.HasPrefix(s[at+len(q.quote):], q.hashes):
			if at += len(q.quote) + len(q.hashes) - 1; len(outer) == 0 {
				return at + 1
			}
			outer, q = outer[:len(outer)-1], outer[len(outer)-1]
		case c == '\\' && strings.HasPrefix(s[at+1:], q.hashes):
			if at += len(q.hashes) + 1; peek(s, at) == '(' && q.quote[0] == '"' {
				q.parentheses = 1
			}
		case c == '\n' && len(q.quote) == 1 && (q.quote != "/" || q.hashes == ""):
			at = len(s)
		}
	}
	source.Fail(start, "this quotation is not closed")
	return 0
}
