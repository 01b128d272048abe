package command

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

func TestPatternsMeanWhatRegularExpressionsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(pieces []string, most int) (text string) {
		for range random.IntN(most + 1) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	compared := 0
	for range 20_000 {
		text := draw([]string{"a", "b", ".", "a*", ".*", "b+", "a?", "^", "$", "|", "(a|bb)", "(", ")", "*"}, 5)
		var ours pattern
		reference, err := regexp.Compile(text)
		if ours.compile(text) != nil || err != nil {
			continue
		}
		compared++
		if name := draw([]string{"a", "b", "c"}, 4); ours.matches(name) != reference.MatchString(name) {
			t.Fatalf("%q on %q: got %t", text, name, ours.matches(name))
		}
	}
	if compared < 5000 {
		t.Errorf("only %d patterns were accepted", compared)
	}
}
