package newgvn_test

import (
	"testing"

	"github.com/optlet/optlet/internal/irgen"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/source"
	"github.com/optlet/optlet/passes"
	"github.com/optlet/optlet/passes/newgvn"
	"github.com/optlet/optlet/passes/pass"
)

func TestOneMoreRoundChangesNothing(t *testing.T) {
	module, problem := llvm.Read(source.New(irgen.Module(1, 1500, irgen.Options{})))
	if problem != nil {
		t.Fatal(problem.Message)
	}
	pipeline, err := passes.ParsePipeline("mem2reg", passes.LLVM)
	if err != nil {
		t.Fatal(err)
	}
	visited := 0
	for i := range module.NumFuncs() {
		job := passes.Job{Module: module, Pipeline: pipeline, Threads: 1, Discard: true, Only: i, Visit: func(c *pass.Context) {
			visited++
			f := c.Body.(*llvm.Func)
			if v, settled := newgvn.OneMoreRound(c, f); !settled {
				t.Errorf("@%s runs out of steps", f.Name)
			} else if v != 0 {
				t.Errorf("@%s: the class of %s on line %d changes", f.Name, f.Describe(v), c.Line(v))
			}
		}}
		if outcome := job.Run(); outcome.Bug != "" {
			t.Fatal(outcome.Bug)
		}
	}
	if visited != module.NumFuncs() {
		t.Errorf("visited %d of %d functions", visited, module.NumFuncs())
	}
}
