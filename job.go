package optlet

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
	"github.com/optlet/optlet/passes"
)

// newJob reads the module and the pipeline.
func newJob(text []byte, options Options) (*passes.Job, error) {
	file, err := openSource(text)
	if err != nil {
		return nil, err
	}
	dialect, err := chooseDialect(options.Dialect, file.Text)
	if err != nil {
		return nil, &UsageError{err.Error()}
	}
	pipeline, err := passes.ParsePipeline(options.Passes, dialect)
	if err != nil {
		return nil, &UsageError{err.Error()}
	}
	module, problem := dialect.Read(file)
	if problem != nil {
		return nil, invalidInput(file, explainForeign(file, problem))
	}
	return &passes.Job{
		Module: module, Pipeline: pipeline, Threads: cmp.Or(options.Threads, runtime.GOMAXPROCS(0)),
		VerifyEach: options.VerifyEach, Remarks: options.Remarks, Trace: options.Trace, Time: options.TimePasses,
		IgnoreExempt: options.IgnoreOptnone, Discard: options.DisableOutput, Progress: options.Progress,
	}, nil
}

func run(job *passes.Job) (*passes.Outcome, error) {
	outcome := job.Run()
	switch {
	case len(outcome.Errors) > 0:
		return nil, invalidInput(job.Module.Source(), outcome.Errors...)
	case outcome.Bug != "":
		return nil, &InternalError{outcome.Bug}
	}
	return outcome, nil
}

func chooseDialect(name, text string) (passes.Dialect, error) {
	if name == "" {
		return passes.Recognize(text), nil
	}
	var names []string
	for d := range passes.NumDialects {
		if d.String() == name {
			return d, nil
		}
		names = append(names, d.String())
	}
	return 0, passes.Unknown("dialect", name, names)
}

func functionNames(module ir.Module) []string {
	names := make([]string, module.NumFuncs())
	for i := range names {
		names[i] = module.FuncName(i)
	}
	return names
}

func chooseFunction(name string, module ir.Module) (int, error) {
	if module.NumFuncs() == 0 {
		return 0, invalidInput(module.Source(), &source.Problem{Message: "there is no function with a body"})
	}
	if name == "" {
		return 0, nil
	}
	names := functionNames(module)
	bare := strings.TrimPrefix(name, "@")
	for _, spelling := range [...]string{name, bare, `"` + bare + `"`, strings.Trim(bare, `"`)} {
		if i := slices.Index(names, spelling); i >= 0 {
			return i, nil
		}
	}
	return 0, &UsageError{passes.Unknown("function", bare, names).Error()}
}
