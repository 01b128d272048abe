package newgvn_test

import (
	"reflect"
	"testing"

	"github.com/optlet/optlet"
)

// Later passes size their budgets by the number of values, which the ids in a trace show.
func TestRemarksUseNoIds(t *testing.T) {
	const source = `define i16 @f(ptr %p) {
  %stays = load volatile i16, ptr %p
  br label %next
next:
  %c = icmp eq i16 %stays, 0
  br i1 %c, label %side, label %end
side:
  br label %end
end:
  %r = phi i16 [ 1, %side ], [ 2, %next ]
  ret i16 %r
}
`
	trace := func(remarks bool) []optlet.Step {
		result, err := optlet.Optimize([]byte(source), optlet.Options{Passes: "newgvn,simplifycfg", Trace: true, Remarks: remarks})
		if err != nil {
			t.Fatal(err)
		}
		return result.Steps
	}
	if with, without := trace(true), trace(false); len(with) == 0 || !reflect.DeepEqual(with, without) {
		t.Errorf("with remarks the trace is %+v, and without %+v", with, without)
	}
}
