package sil

import (
	"cmp"
	"strings"

	"github.com/optlet/optlet/ir/source"
)

// These functions step over text that may be a file, or a type cut from one.

// peek returns the byte at an offset, or zero past the end.
func peek(s string, at int) byte {
	if at < len(s) {
		return s[at]
	}
	return 0
}

func isName(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c == '$' || c >= 0x80 }

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

func nameEnd(s string, at int) int {
	for at < len(s) && isName(s[at]) {
		at++
	}
	return at
}

func nameAt(s string, at int) string { return s[at:nameEnd(s, at)] }

func skipBlanks(s string, at int) int {
	for at < len(s) && isBlank(s[at]) {
		at++
	}
	return at
}

func isComment(s string, at int) bool {
	return peek(s, at) == '/' && (peek(s, at+1) == '/' || peek(s, at+1) == '*')
}

// skipSpace also skips line ends and comments.
func skipSpace(s string, at int) int {
	for at = skipBlanks(s, at); peek(s, at) == '\n' || isComment(s, at); {
		at = skipBlanks(s, tokenEnd(s, at))
	}
	return at
}

// past returns the end of the first closer from an offset on, or the end of s.
func past(s string, at int, closer string) int {
	if i := strings.Index(s[at:], closer); i >= 0 {
		return at + i + len(closer)
	}
	return len(s)
}

// tokenEnd steps over a name with its sigil, a string, a comment, an arrow or one byte.
func tokenEnd(s string, at int) int {
	switch c, next := s[at], peek(s, at+1); {
	case isName(c) || c == '@' || c == '%' || c == '.' || c == '!' || c == '#' && isName(next):
		return nameEnd(s, at+1)
	case c == '-' && next == '>':
		return at + 2
	case c == '/' && next == '/':
		return max(past(s, at, "\n")-1, at+2)
	case c == '/' && next == '*':
		return blockCommentEnd(s, at)
	case c == '#' || c == '"' || c == '`' || c == '/':
		q := quotationAt(s, at)
		if q.quote != "" {
			return literalEnd(s, at, q)
		}
		return at + max(len(q.hashes), 1)
	}
	return at + 1
}

func blockCommentEnd(s string, at int) int {
	for i, depth := at, 0; i+1 < len(s); i++ {
		switch s[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	source.Fail(at, "this comment is not closed")
	return 0
}

// groupEnd steps over a token or, from an opening bracket, over all up to its
// partner. Angle brackets count only if angles is set.
func groupEnd(s string, at int, angles bool) int {
	end := partnerEnd(s, at, angles)
	if end == 0 {
		source.Fail(at, "this '"+s[at:at+1]+"' is not closed")
	}
	return end
}

// pieceEnd is groupEnd inside a type that has been accepted. Only its outer brackets
// were matched then, so an inner one may be open: it takes the rest.
func pieceEnd(s string, at int) int { return cmp.Or(partnerEnd(s, at, true), len(s)) }

func partnerEnd(s string, at int, angles bool) int {
	opener := s[at]
	if opener != '(' && opener != '[' && opener != '{' && (opener != '<' || !angles) {
		return tokenEnd(s, at)
	}
	closer := opener + 2
	if opener == '(' {
		closer = ')'
	}
	for i, depth := at, 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == opener:
			depth++
		case c == closer:
			if depth--; depth == 0 {
				return i + 1
			}
		case c <= '/' && c > ' ' || c == '`':
			i = tokenEnd(s, i) - 1
		}
	}
	return 0
}

// typeEnd returns the end of the type that starts at an offset, past any '$'.
func typeEnd(s string, at int) int {
	end := at
	for ; at < len(s); at = skipBlanks(s, end) {
		switch c := s[at]; c {
		case ',', ')', ']', '}', '>', ':', ';', '=', '%', '\n', '/', '"':
			return end
		case '(':
			if inner := skipSpace(s, at+1); peek(s, inner) == '%' || nameAt(s, inner) == "undef" {
				return end
			}
		case '{':
			// A box or a pack is a type; a function's body or a property's accessors are not.
			inner := skipBlanks(s, at+1)
			if word := nameAt(s, inner); word != "var" && word != "let" && peek(s, inner) != '}' && !strings.HasSuffix(s[:at], "Pack") {
				return end
			}
		default:
			if at > end && endsType(nameAt(s, at)) {
				return end
			}
		}
		end = groupEnd(s, at, true)
	}
	return end
}

func endsType(word string) bool {
	switch word {
	case "to", "on", "in", "of", "as", "at", "with", "from", "into", "withoutEscaping":
		return true
	}
	return false
}

// cut splits s at the first separator that is outside all brackets.
func cut(s, separator string) (before, after string, found bool) {
	for at := 0; at < len(s); at = pieceEnd(s, at) {
		if s[at] == separator[0] && strings.HasPrefix(s[at:], separator) {
			return trim(s[:at]), trim(s[at+len(separator):]), true
		}
	}
	return trim(s), "", false
}

func trim(s string) string {
	end := len(s)
	for end > 0 && s[end-1] <= ' ' {
		end--
	}
	return s[skipSpace(s[:end], 0):end]
}

// items splits a list at its commas.
func items(list string) (all []string) {
	for list = trim(list); list != ""; {
		var item string
		item, list, _ = cut(list, ",")
		all = append(all, item)
	}
	return all
}

// inside returns what is between the brackets, if s is one group with that opener.
func inside(s string, opener byte) (string, bool) {
	if peek(s, 0) != opener || partnerEnd(s, 0, true) != len(s) {
		return s, false
	}
	return s[1 : len(s)-1], true
}
