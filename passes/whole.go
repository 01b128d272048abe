package passes

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/passes/pass"
)

func isWhole(step *Pass) bool { return step.whole != nil }

// runWhole keeps every body in memory. Each module pass runs on one thread,
// between two stages of function passes.
func (job *Job) runWhole(workers []*worker, reports []report) {
	job.whole = &pass.Module{
		Module: job.Module.(*llvm.Module), Bodies: make([]*llvm.Func, len(reports)),
		Exempt: func(f *llvm.Func) bool { return !job.IgnoreExempt && f.Exempt() != "" },
	}
	for i := range reports {
		job.whole.Bodies[i] = new(llvm.Func)
	}
	if job.Whole { // the visitor must find all bodies finished
		job.Pipeline.Steps = append(slices.Clip(job.Pipeline.Steps), &Pass{whole: func(*pass.Context, *pass.Module) {}})
	}
	steps := job.Pipeline.Steps
	for _, w := range workers {
		w.equip()
	}
	for first := 0; first <= len(steps); {
		end := first + slices.IndexFunc(steps[first:], isWhole)
		if end < first {
			end = len(steps)
		}
		job.runStage(workers, reports, stage{first, end})
		if end < len(steps) && len(reports) > 0 && !slices.ContainsFunc(reports, hasFailed) {
			workers[0].transform(end, reports)
		}
		if first = end + 1; slices.ContainsFunc(reports, hasFailed) {
			return
		}
	}
	for i := range reports {
		if job.Visit != nil && i != job.Only {
			reports[i] = report{}
		}
	}
}

func hasFailed(r report) bool { return r.problem != nil || r.bug != "" }

// enter makes the worker's body that of function i. Such a worker is not kept.
func (w *worker) enter(i int) {
	w.body, w.spoiled = w.job.whole.Bodies[i], true
	w.context.Body, w.context.Whole = w.body, w.job.whole
}

// transform runs the module pass at an index of the pipeline.
func (w *worker) transform(index int, reports []report) {
	job, c, current := w.job, &w.context, 0
	defer w.contain(0, &reports[0])
	versions, tracers := make([]uint64, len(reports)), make([]tracer, len(reports))
	for i, f := range job.whole.Bodies {
		w.enter(i)
		if versions[i] = f.Version(); job.Trace {
			tracers[i].start(c)
		}
	}
	job.whole.Enter = func(i int) {
		w.collect(&reports[current])
		current = i
		w.enter(i)
	}
	step := job.Pipeline.Steps[index]
	c.Index = index
	c.Pass, _, _ = strings.Cut(step.Name, "<")
	w.tick(-1)
	step.whole(c, job.whole)
	w.tick(timeSteps + index)
	for i, f := range job.whole.Bodies {
		r := &reports[i]
		if job.whole.Enter(i); step.Name != "" && job.whole.Exempt(f) {
			r.exempt = f.Exempt()
		}
		if f.Version() == versions[i] {
			continue
		}
		if r.changed = true; job.Trace {
			r.steps = tracers[i].record(r.steps, c, index)
		}
		if job.VerifyEach {
			w.audit(r)
		}
	}
}
