package views_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/optlet/optlet/internal/filetest"
)

const handover = `sil [ossa] @f : $@convention(thin) (@guaranteed C) -> @owned C {
bb0(%0 : @guaranteed $C):
  %1 = copy_value %0
  %2 = begin_borrow %1
  cond_br undef, bb1, bb2
bb1:
  end_borrow %2
  br bb3(%1)
bb2:
  end_borrow %2
  destroy_value %1
  unreachable
bb3(%3 : @owned $C):
  return %3
}
`

func TestOwnershipShowsKindsRangesAndConsumers(t *testing.T) {
	p := inspect(t, handover, "ownership")
	var got strings.Builder
	for _, n := range p.Nodes {
		fmt.Fprintln(&got, n.Label, n.Lines)
	}
	const want = `%0: guaranteed [live in bb0]
%1: owned [live in bb0 bb1 bb2 consumed by br in bb1 consumed by destroy_value in bb2]
%2: guaranteed [live in bb0 bb1 bb2 ended by end_borrow in bb1 ended by end_borrow in bb2]
%3: owned [live in bb3 consumed by return in bb3]
`
	if got.String() != want {
		t.Errorf("line %s", filetest.FirstDifference(got.String(), want))
	}
	p.Notes = nil
	wantGraph(t, p, "%0: guaranteed %1: owned copy copy\n%1: owned %2: guaranteed borrow borrow\n%1: owned %3: owned forward forward\n")
}

func TestSILHasAGraphAndADominatorTree(t *testing.T) {
	wantGraph(t, inspect(t, handover, "cfg"), "bb0 bb1 flow true\nbb0 bb2 flow false\nbb1 bb3 flow\n")
	p := inspect(t, handover, "domtree")
	p.Notes = nil
	wantGraph(t, p, "bb0 bb1 dominates\nbb0 bb2 dominates\nbb1 bb3 dominates\n")
}
