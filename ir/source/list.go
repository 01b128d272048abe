package source

import "strings"

// Listed reports whether a list of words, with a space at each end, has the word. It allocates nothing.
func Listed(list, word string) bool {
	for at := 1; word != ""; {
		i := strings.Index(list[at:], word)
		if i < 0 {
			break
		}
		start := at + i
		if at = start + len(word); list[start-1] == ' ' && at < len(list) && list[at] == ' ' {
			return true
		}
	}
	return false
}
