// Package optlet optimizes LLVM IR and Swift SIL, from text to text, and can
// show why it did what it did. Every front end goes through the four calls
// here: Optimize, Inspect, Verify and Passes. They are safe for concurrent use.
//
// A call does not change its source, but its results may share memory with it.
package optlet

import (
	"errors"
	"time"

	"github.com/optlet/optlet/passes"
	"github.com/optlet/optlet/passes/pass"
)

// Version is the version of optlet.
const Version = "0.1.0"

// Options says what Optimize does. The zero value runs the default pipeline.
type Options struct {
	// Passes is a pipeline in opt's syntax, such as "mem2reg,newgvn".
	Passes string
	// Dialect is "llvm" or "sil". If it is empty, the text decides.
	Dialect string
	// Remarks asks what each pass did and missed, and why.
	Remarks bool
	// Trace asks for each function before and after each pass that changed it.
	Trace bool
	// Function, if set, limits the work to the function of that name, and leaves
	// the output empty. It keeps the remarks and the trace of a large module small.
	Function string
	// TimePasses asks how long each stage took.
	TimePasses bool
	// VerifyEach checks the IR after every pass.
	VerifyEach bool
	// IgnoreOptnone also optimizes functions that are marked optnone.
	IgnoreOptnone bool
	// DisableOutput leaves Result.Output empty.
	DisableOutput bool
	// Threads limits how many functions are worked on at once. Zero means all cores.
	Threads int `json:"-"`
	// Progress, if set, is told after each function how many are done. Its calls
	// never overlap, and done rises by one each time.
	Progress func(done, total int) `json:"-"`
}

// Result is what Optimize produced.
type Result struct {
	Output Text
	// Dialect is the one that the source was read in.
	Dialect string
	// Pipeline names the passes that ran, with names such as default expanded.
	Pipeline []string
	// Functions names every function that has a body, in order.
	Functions []string
	Stats     []Stat
	Warnings  []Diagnostic
	Remarks   []Remark
	Steps     []Step
	Timings   []Timing
	// Printed is the text of passes such as print<domtree>.
	Printed string
}

// The parts of a Result.
type (
	// Stat is how often a pass did something.
	Stat = pass.Stat
	// Remark says what a pass did to a value, or why it did nothing.
	Remark = pass.Remark
	// Place is a value, and where it stood in the input.
	Place = pass.Place
	// Step is one pass changing one function.
	Step = passes.Step
	// Listing is a function's text, with what each line of it shows.
	Listing = pass.Listing
	// Timing is the time that one stage took, summed over threads.
	Timing = passes.Timing
)

// Optimize runs a pipeline over a module. It fails with an *Error for bad input,
// a *UsageError for bad options, and an *InternalError for a fault of ours.
func Optimize(source []byte, options Options) (result *Result, err error) {
	defer catchBug(&err)
	var start time.Time
	if options.TimePasses {
		start = time.Now()
	}
	job, err := newJob(source, options)
	if err != nil {
		return nil, err
	}
	if options.Function != "" {
		if job.Only, err = chooseFunction(options.Function, job.Module); err != nil {
			return nil, err
		}
		job.Visit, job.Discard = func(*pass.Context) {}, true
	}
	var timings []Timing
	if options.TimePasses {
		timings = []Timing{{Name: "read module", Duration: time.Since(start)}}
	}
	outcome, err := run(job)
	if err != nil {
		return nil, err
	}
	result = &Result{
		Output:    Text{outcome.Output},
		Dialect:   job.Pipeline.Dialect.String(),
		Stats:     outcome.Stats,
		Warnings:  diagnose(job.Module.Source(), Warning, outcome.Warnings),
		Remarks:   outcome.Remarks,
		Steps:     outcome.Steps,
		Timings:   append(timings, outcome.Timings...),
		Printed:   string(outcome.Printed),
		Functions: functionNames(job.Module),
	}
	for _, step := range job.Pipeline.Steps {
		result.Pipeline = append(result.Pipeline, step.Name)
	}
	return result, nil
}

// Verify returns the errors in a module or, if it has none, the warnings. The
// dialect is as in Options. Bad input is no failure of the call.
func Verify(source []byte, dialect string) ([]Diagnostic, error) {
	result, err := Optimize(source, Options{Passes: "verify", Dialect: dialect, DisableOutput: true})
	var invalid *Error
	switch {
	case errors.As(err, &invalid):
		return invalid.Diagnostics, nil
	case err != nil:
		return nil, err
	}
	return result.Warnings, nil
}

// Pass describes a name that a pipeline may use.
type Pass struct {
	Name        string
	Aliases     []string
	Description string
	Dialects    []string
}

// Passes returns the table of passes.
func Passes() []Pass {
	var list []Pass
	for _, row := range passes.Table {
		list = append(list, Pass{row.Name, append([]string(nil), row.Aliases...), row.Summary, dialectNames(row.Serves)})
	}
	return list
}
