package passes

import (
	"github.com/optlet/optlet/passes/pass"
)

// Step is one pass changing one function.
type Step struct {
	// Index is the pass's position in the pipeline, once names such as default are expanded.
	Index          int
	Pass, Function string
	// A step's Before is the same Listing as the After of the function's previous step.
	Before, After *pass.Listing
}

// tracer remembers how the function looked after the last change.
type tracer struct{ last *pass.Listing }

func (t *tracer) start(c *pass.Context) { t.last = c.Listing() }

func (t *tracer) record(steps []Step, c *pass.Context, index int) []Step {
	before, after := t.last, c.Listing()
	if after.Text == before.Text {
		return steps
	}
	t.last = after
	return append(steps, Step{Index: index, Pass: c.Pass, Function: c.Body.Core().Name, Before: before, After: after})
}
