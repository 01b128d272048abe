package passes

import (
	"cmp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
	"github.com/optlet/optlet/passes/pass"
)

// Job is a pipeline to run over a module, and what to report.
type Job struct {
	Module   ir.Module
	Pipeline Pipeline
	// Threads is how many functions are worked on at once. It never affects the outcome.
	Threads int

	VerifyEach, Remarks, Trace, Time bool
	// IgnoreExempt runs passes on functions that ask not to be optimized.
	IgnoreExempt bool
	// Discard skips printing.
	Discard bool
	// Visit, if set, is called with function number Only after the passes, and no
	// other function is read, unless a pass or Whole asks for all.
	Visit func(*pass.Context)
	Only  int
	Whole bool
	// Progress, if set, is called after each function, by one thread at a time.
	Progress func(done, total int)

	// whole holds every body, if a pass needs them all at once.
	whole *pass.Module
}

// Outcome is what a job produced. With Errors or a Bug, nothing else in it is meaningful.
type Outcome struct {
	// Output is the module's text, in pieces.
	Output           [][]byte
	Warnings, Errors []*source.Problem
	// Bug describes a fault of ours: a panic, or invalid IR from a pass.
	Bug     string
	Stats   []pass.Stat
	Remarks []pass.Remark
	Steps   []Step
	Timings []Timing
	// Printed is the text of the printing passes.
	Printed []byte
}

// Timing is the time that one stage took, summed over threads.
type Timing struct {
	Name     string
	Duration time.Duration
}

// report is what became of one function.
type report struct {
	text, printed []byte
	problem       *source.Problem
	bug, exempt   string
	changed       bool
	remarks       []pass.Remark
	steps         []Step
}

const (
	maxErrors = 20
	// bytesPerThread is the least input that is worth another thread.
	bytesPerThread = 64 << 10
)

// Run reads, checks, optimizes and prints each function in turn, so that a
// thread reuses one function's memory for the next.
func (job *Job) Run() *Outcome {
	reports := make([]report, job.Module.NumFuncs())
	outcome := new(Outcome)
	threads := max(1, min(job.Threads, len(reports), len(job.Module.Source().Text)/bytesPerThread))
	workers := make([]*worker, threads)
	for i := range workers {
		workers[i] = hire(job, threads)
	}
	if job.Whole || slices.ContainsFunc(job.Pipeline.Steps, isWhole) {
		job.runWhole(workers, reports)
	} else {
		job.runStage(workers, reports, stage{0, len(job.Pipeline.Steps)})
	}
	for _, w := range workers {
		w.retire(outcome)
	}
	slices.SortFunc(outcome.Stats, func(a, b pass.Stat) int {
		return cmp.Or(cmp.Compare(a.Pass, b.Pass), cmp.Compare(a.Name, b.Name))
	})
	job.gather(reports, outcome)
	return outcome
}

// stage is the steps from first to before end, none of which is a module pass.
type stage struct{ first, end int }

func (job *Job) runStage(workers []*worker, reports []report, s stage) {
	var next atomic.Int64
	var running sync.WaitGroup
	var progress counter
	order := job.schedule(len(workers))
	work := func(w *worker) {
		defer running.Done()
		for turn := next.Add(1) - 1; turn < int64(len(order)); turn = next.Add(1) - 1 {
			i, last := order[turn], s.end == len(job.Pipeline.Steps)
			if job.Visit == nil || i == job.Only || !last {
				if w.process(i, &reports[i], s); last {
					progress.advance(job, len(reports))
				}
			}
		}
	}
	running.Add(len(workers))
	for _, w := range workers[1:] {
		go work(w)
	}
	work(workers[0])
	running.Wait()
}

// schedule starts with the functions that could keep one thread busy long after the others are done.
func (job *Job) schedule(threads int) []int {
	order := make([]int, job.Module.NumFuncs())
	front, large := 0, uint32(len(job.Module.Source().Text)/(32*threads))
	for i := range order {
		order[i] = i
		if extent := job.Module.Extent(i); threads > 1 && extent.End-extent.Start > large {
			order[front], order[i] = i, order[front]
			front++
		}
	}
	return order
}

// counter counts the functions that are done.
type counter struct {
	sync.Mutex
	done int
}

func (c *counter) advance(job *Job, total int) {
	if job.Progress != nil {
		c.Lock()
		defer c.Unlock()
		c.done++
		job.Progress(c.done, total)
	}
}

// gather joins the reports in the order of the input.
func (job *Job) gather(reports []report, outcome *Outcome) {
	outcome.Warnings, outcome.Errors = job.Module.Conclude()
	changed := false
	for i := range reports {
		r := &reports[i]
		if r.problem != nil {
			outcome.Errors = append(outcome.Errors, r.problem)
		}
		outcome.Bug = cmp.Or(outcome.Bug, r.bug)
		outcome.Steps = append(outcome.Steps, r.steps...)
		changed = changed || r.changed
	}
	outcome.Remarks = collected(reports, func(r *report) []pass.Remark { return r.remarks })
	outcome.Printed = collected(reports, func(r *report) []byte { return r.printed })
	job.warnOfExempt(reports, outcome)
	if len(outcome.Errors) > 0 {
		slices.SortStableFunc(outcome.Errors, func(a, b *source.Problem) int { return cmp.Compare(a.Offset, b.Offset) })
		outcome.Errors = outcome.Errors[:min(len(outcome.Errors), maxErrors)]
	} else if outcome.Bug == "" && !job.Discard {
		outcome.Output = job.Module.Finish(job.splice(reports), changed)
	}
}

// collected joins one part of each report, and copies no element more than once.
func collected[T any](reports []report, part func(*report) []T) (all []T) {
	size := 0
	for i := range reports {
		size += len(part(&reports[i]))
	}
	for i := range reports {
		items := part(&reports[i])
		if len(items) == size {
			return items
		}
		all = append(slices.Grow(all, size-len(all)), items...)
	}
	return all
}

// splice puts each function's new text in the place of the old.
func (job *Job) splice(reports []report) [][]byte {
	file := job.Module.Source()
	pieces := make([][]byte, 0, 2*len(reports)+2)
	done := uint32(0)
	for i := range reports {
		extent := job.Module.Extent(i)
		pieces = append(pieces, file.Padded[done:extent.Start], reports[i].text)
		done = extent.End
	}
	return append(pieces, file.Padded[done:len(file.Text)])
}

func (job *Job) warnOfExempt(reports []report, outcome *Outcome) {
	first, count := 0, 0
	for i := len(reports) - 1; i >= 0; i-- {
		if reports[i].exempt != "" {
			first, count = i, count+1
		}
	}
	if count == 0 {
		return
	}
	subject := "@" + job.Module.FuncName(first) + " is"
	if count > 1 {
		subject = strconv.Itoa(count) + " functions are"
	}
	outcome.Warnings = append(outcome.Warnings, &source.Problem{
		Offset: job.Module.Extent(first).Start,
		Message: subject + " marked " + reports[first].exempt + " and left unchanged; clang -O0 marks every function so. " +
			"Pass -ignore-optnone (ignoreOptnone in the API), or compile with -Xclang -disable-O0-optnone",
	})
}
