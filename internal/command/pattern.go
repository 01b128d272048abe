package command

import (
	"errors"
	"strconv"
	"strings"
)

// pattern selects passes by name, as opt's regular expressions do. It is a list
// of alternatives in the part of that syntax which people use there, because
// package regexp is too large for the WebAssembly module. Nil matches nothing.
type pattern []string

func (p *pattern) compile(text string) error {
	// One group, as in "^(gvn|sroa)$", is multiplied out.
	prefix, group, suffix := "", text, ""
	if before, rest, found := strings.Cut(text, "("); found {
		if inside, after, closed := strings.Cut(rest, ")"); closed && !strings.Contains(before+after, "|") && !isRepeat(after) {
			prefix, group, suffix = before, inside, after
		}
	}
	*p = nil
	for choice := range strings.SplitSeq(group, "|") {
		choice = prefix + choice + suffix
		if strings.ContainsAny(choice, `()[]{}\`) || isRepeat(choice) {
			return errors.New("cannot use the pattern " + strconv.Quote(text) + "; it may have names, | . * + ? ^ $ and one group")
		}
		*p = append(*p, choice)
	}
	return nil
}

func isRepeat(text string) bool { return text != "" && strings.IndexByte("*+?", text[0]) >= 0 }

func (p pattern) matches(name string) bool {
	for _, choice := range p {
		if occurs(choice, name) {
			return true
		}
	}
	return false
}

// occurs tracks every place in name where the choice, as far as it is read, can end.
func occurs(choice, name string) bool {
	ends := make([]bool, len(name)+1)
	for i := range ends {
		ends[i] = true
	}
	for choice != "" {
		symbol, repeat := choice[0], byte(0)
		if choice = choice[1:]; isRepeat(choice) {
			repeat, choice = choice[0], choice[1:]
		}
		step(ends, name, symbol, repeat)
	}
	for _, end := range ends {
		if end {
			return true
		}
	}
	return false
}

func step(ends []bool, name string, symbol, repeat byte) {
	optional, many := repeat == '*' || repeat == '?', repeat == '*' || repeat == '+'
	startsBefore := false
	for i, starts := range ends {
		switch symbol {
		case '^':
			ends[i] = starts && (optional || i == 0)
		case '$':
			ends[i] = starts && (optional || i == len(name))
		default:
			ends[i] = optional && starts || startsBefore && (symbol == '.' || symbol == name[i-1])
		}
		startsBefore = starts || many && ends[i]
	}
}
