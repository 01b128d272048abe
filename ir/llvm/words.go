package llvm

import (
	"strings"

	"github.com/optlet/optlet/ir/source"
)

// Attribute lists and function headers stay text, and are edited word by word.

// splitWords splits text at the blanks outside brackets and strings. A word keeps
// its number or its parentheses, as in "align 8".
func splitWords(text string) (words []string) {
	for at := skipSpace(text, 0); at < len(text); {
		start, end := at, at
		for at < len(text) && (at == end || text[at] == '(' || isDigit(text[at])) {
			end = at + tokenLength(text[at:])
			at = skipSpace(text, end)
		}
		words = append(words, text[start:end])
	}
	return words
}

// wordName returns a word without its argument.
func wordName(word string) string { return word[:strings.IndexAny(word+" ", " \t\r\n(=")] }

// isListed reports whether a list, with a blank at each end, has the name of a word.
func isListed(list, word string) bool { return source.Listed(list, wordName(word)) }
