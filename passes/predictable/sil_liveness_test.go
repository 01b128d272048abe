package predictable

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/sil"
	sourcefile "github.com/optlet/optlet/ir/source"
)

// randomGraph returns a function whose branches mostly go a short way forward.
func randomGraph(t *testing.T, random *rand.Rand) *sil.Func {
	t.Helper()
	text, size := "sil @f : $() -> () {\n", 3+random.IntN(25)
	for i := range size {
		target := func() string { return "bb" + strconv.Itoa(min(i+1+random.IntN(3), size-1)) }
		text += "bb" + strconv.Itoa(i) + ":\n"
		switch choice := random.IntN(20); {
		case i == size-1:
			text += "return undef\n"
		case choice == 0:
			text += "unreachable\n"
		case choice == 1:
			text += "br bb" + strconv.Itoa(1+random.IntN(size-1)) + "\n"
		case choice < 5:
			text += "cond_br undef, " + target() + ", bb" + strconv.Itoa(max(i-random.IntN(4), 1)) + "\n"
		case choice < 12:
			text += "cond_br undef, " + target() + ", " + target() + "\n"
		default:
			text += "br " + target() + "\n"
		}
	}
	m, problem := sil.Read(sourcefile.New([]byte(text + "}")))
	f := new(sil.Func)
	if problem != nil || f.Read(m, 0) != nil {
		t.Fatal("cannot read", text)
	}
	return f
}

func TestCrossingChainsFindsWhatAFullSearchDoes(t *testing.T) {
	random, skipped := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 4000 {
		p := SIL{f: randomGraph(t, random)}
		p.dom, p.dead = new(analysis.DomTree).Update(p.f.Core()), round%2 == 0
		home := p.dom.Preorder[random.IntN(len(p.dom.Preorder))/2]
		var plain analysis.Liveness
		plain.Reset(&p.dom.CFG)
		plain.Define(home)
		p.live.reset(p.dom, p.currentChains(), home)
		for _, b := range p.dom.Preorder {
			if p.dom.StrictlyDominates(home, b) && random.IntN(5) == 0 {
				plain.Use(b)
				p.live.Use(b)
			}
		}
		p.live.seal()
		for _, b := range p.dom.Preorder {
			if p.live.enters(b) != plain.IsLiveIn(b) {
				t.Fatalf("round %d: the answers differ for block %d", round, b)
			}
			if !plain.IsLiveIn(b) || p.live.IsLiveIn(b) {
				continue
			}
			skipped++
			if slices.ContainsFunc(p.dom.Succs(b), func(succ ir.Block) bool { return !plain.IsLiveIn(succ) && !p.leaks(succ) }) {
				t.Fatalf("round %d: the value dies after block %d, which was skipped", round, b)
			}
		}
	}
	if skipped == 0 {
		t.Error("no block was skipped")
	}
}
