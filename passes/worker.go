package passes

import (
	"cmp"
	"strconv"
	"sync"
	"time"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/source"
	"github.com/optlet/optlet/passes/pass"
)

// worker is one thread's function and scratch space. Workers outlive jobs, so a
// warm call allocates little more than its output.
type worker struct {
	context   pass.Context
	body      ir.Body
	verifier  analysis.Verifier
	checker   func(*pass.Context) *source.Problem
	instances map[*Pass]instance
	// spoiled says that the scratch space is too large to keep, or may be inconsistent.
	spoiled bool

	job       *Job
	steps     []instance
	out       []byte
	blockSize int
	tracer    tracer
	timings   []Timing
	lastTick  time.Time
}

// largestKept is the most values that a function may have had for its worker to be reused.
const largestKept = 1 << 16

// idle holds workers between jobs, for each dialect. It is no sync.Pool, because
// a large job collects garbage more often than a pool survives.
var idle struct {
	sync.Mutex
	workers [numDialects][]*worker
}

func hire(job *Job, threads int) *worker {
	dialect := job.Pipeline.Dialect
	idle.Lock()
	var w *worker
	if spare := idle.workers[dialect]; len(spare) > 0 {
		w, idle.workers[dialect] = spare[len(spare)-1], spare[:len(spare)-1]
	}
	idle.Unlock()
	if w == nil {
		w = new(worker)
	}
	w.job, w.blockSize = job, min(len(job.Module.Source().Text)/threads, 1<<20)
	if job.Time {
		w.timings = []Timing{{Name: "read"}, {Name: "verify"}, {Name: "print"}}
		for _, step := range job.Pipeline.Steps {
			w.timings = append(w.timings, Timing{Name: step.Name})
		}
	}
	w.equip()
	return w
}

// The first entries of worker.timings; the pipeline's steps follow.
const (
	timeRead = iota
	timeVerify
	timePrint
	timeSteps
)

// equip makes whatever the job needs and the worker lacks.
func (w *worker) equip() {
	job := w.job
	dialect := job.Pipeline.Dialect
	if w.body == nil {
		w.body, w.instances = dialects[dialect].newBody(), map[*Pass]instance{}
		if newChecker := dialects[dialect].newChecker; newChecker != nil {
			w.checker = newChecker()
		}
	}
	w.context.Source, w.context.Body, w.context.Remarking = job.Module.Source(), w.body, job.Remarks
	w.steps = w.steps[:0]
	for _, step := range job.Pipeline.Steps {
		if w.instances[step] == nil && step.makers[dialect] != nil {
			w.instances[step] = step.makers[dialect]()
		}
		w.steps = append(w.steps, w.instances[step])
	}
}

// retire adds the worker's sums to the outcome, and frees it for another job.
func (w *worker) retire(outcome *Outcome) {
	for _, stat := range w.context.Stats {
		outcome.Stats = pass.AddStat(outcome.Stats, stat)
	}
	outcome.Timings = ir.Extended(outcome.Timings, len(w.timings))
	for i, timing := range w.timings {
		outcome.Timings[i] = Timing{timing.Name, outcome.Timings[i].Duration + timing.Duration}
	}
	if w.spoiled {
		return
	}
	dialect := w.job.Pipeline.Dialect
	w.body.Release()
	w.context.Release()
	w.job, w.out, w.timings, w.tracer = nil, nil, nil, tracer{}
	idle.Lock()
	idle.workers[dialect] = append(idle.workers[dialect], w)
	idle.Unlock()
}

// process takes function i through a stage. The first starts from its text, and the last ends with it.
func (w *worker) process(i int, r *report, s stage) {
	defer w.contain(i, r)
	w.context.Pass = "the reader"
	w.tick(-1)
	if w.job.whole != nil {
		w.enter(i)
	}
	if s.first == 0 {
		if r.problem = w.body.Read(w.job.Module, i); r.problem != nil {
			return
		}
		w.tick(timeRead)
		if r.problem = w.verify(); r.problem != nil {
			return
		}
	}
	w.optimize(r, s)
	w.spoiled = w.spoiled || w.body.Core().NumValues() > largestKept
	if r.bug != "" || s.end < len(w.steps) {
		return
	}
	w.context.Pass = "the printer"
	if w.job.Visit != nil && i == w.job.Only {
		w.job.Visit(&w.context)
	}
	if !w.job.Discard {
		r.text = w.print(w.job.Module.Extent(i))
	}
}

func (w *worker) optimize(r *report, s stage) {
	job, c, f := w.job, &w.context, w.body.Core()
	exempt := ""
	if !job.IgnoreExempt {
		exempt = w.body.Exempt()
	}
	if job.Trace {
		w.tracer.start(c)
	}
	verified := f.Version()
	if s.first > 0 {
		verified = 0
	}
	for index := s.first; index < s.end; index++ {
		step := job.Pipeline.Steps[index]
		if exempt != "" && !step.Observes {
			r.exempt = exempt
			continue
		}
		before := f.Version()
		if step != verifyPass {
			c.Pass, c.Index = step.Name, index
			w.steps[index](c, w.body)
			w.tick(timeSteps + index)
		}
		if f.Version() != before {
			r.changed = true
			if job.Trace {
				r.steps = w.tracer.record(r.steps, c, index)
			}
		}
		if (job.VerifyEach || step == verifyPass) && f.Version() != verified {
			verified = f.Version()
			if w.audit(r); r.bug != "" {
				break
			}
		}
	}
	w.collect(r)
}

// audit verifies what a pass made.
func (w *worker) audit(r *report) {
	if problem := w.verify(); problem != nil {
		r.bug = w.where() + " made invalid IR near line " + strconv.Itoa(w.context.Source.Line(problem.Offset)) + ": " + problem.Message
	}
}

// collect moves what the passes said to a function's report.
func (w *worker) collect(r *report) {
	c := &w.context
	if r.printed != nil {
		c.Printed = append(r.printed, c.Printed...)
	}
	r.remarks, r.printed, c.Remarks, c.Printed = append(r.remarks, c.Remarks...), c.Printed, c.Remarks[:0], nil
}

func (w *worker) verify() *source.Problem {
	defer w.tick(timeVerify)
	if problem := w.body.Check(); problem != nil {
		return problem
	}
	problem := w.verifier.Verify(w.body, w.context.Dom(), w.context.Source.Text)
	if problem == nil && w.checker != nil {
		problem = w.checker(&w.context)
	}
	return problem
}

// print appends to a block of output, and starts another when that may not do.
func (w *worker) print(extent ir.Span) []byte {
	size := int(extent.End - extent.Start)
	if room := size + size/4 + 64; cap(w.out) < room {
		w.out = make([]byte, 0, max(room, w.blockSize))
	}
	text := w.body.Print(w.out, nil)
	w.out = text[len(text):]
	w.tick(timePrint)
	return text
}

// tick charges the time since the last tick to a stage.
func (w *worker) tick(stage int) {
	if w.timings == nil {
		return
	}
	now := time.Now()
	if stage >= 0 {
		w.timings[stage].Duration += now.Sub(w.lastTick)
	}
	w.lastTick = now
}

// contain, when deferred, turns a panic into the function's report.
func (w *worker) contain(i int, r *report) {
	raised := recover()
	if raised == nil {
		return
	}
	if _, tooLarge := raised.(ir.TooLarge); tooLarge {
		r.problem = &source.Problem{
			Offset:  w.job.Module.Extent(i).Start,
			Message: "this function is too large: the limit is " + strconv.Itoa(ir.MaxOperands) + " operands",
		}
	} else {
		r.bug = w.where() + ": " + DescribePanic(raised)
	}
	*w = worker{job: w.job, blockSize: w.blockSize, timings: w.timings, spoiled: true}
	w.equip()
}

func (w *worker) where() string {
	return w.context.Pass + " on @" + cmp.Or(w.body.Core().Name, "?")
}

// DescribePanic returns the message of a recovered value.
func DescribePanic(raised any) string {
	switch raised := raised.(type) {
	case error:
		return raised.Error()
	case string:
		return raised
	case *source.Problem:
		return raised.Message
	}
	return "unknown panic"
}
