package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/optlet/optlet"
)

// job is one call on one input. It marshals as that call's options.
type job struct {
	*input  `json:"-"`
	Passes  string `json:"passes,omitempty"`
	View    string `json:"view,omitempty"`
	Remarks bool   `json:"remarks,omitempty"`
	Trace   bool   `json:"trace,omitempty"`
}

func (j job) operation() string {
	if j.View != "" {
		return "inspect"
	}
	return "optimize"
}

func (j job) request() string {
	text, _ := json.Marshal(j) // strings and booleans always marshal
	return string(text)
}

func (j job) title() string {
	switch {
	case j.View != "":
		return "view " + j.View
	case j.Remarks:
		return j.Passes + " + remarks"
	case j.Trace:
		return j.Passes + " + trace"
	}
	return j.Passes
}

// chosenJobs returns what -passes and -view name or, without them, each pass and
// view. It leaves out what does not serve the input's dialect.
func chosenJobs(in *input) (jobs []job) {
	everything := len(wantedPipelines)+len(wantedViews) == 0
	pipelines := wantedPipelines
	for _, pass := range optlet.Passes() {
		serves := slices.Contains(pass.Dialects, in.dialect())
		if everything && serves {
			pipelines = append(pipelines, pass.Name)
		} else if !serves {
			pipelines = slices.DeleteFunc(slices.Clone(pipelines), func(pipeline string) bool {
				return slices.Contains(strings.Split(pipeline, ","), pass.Name)
			})
		}
	}
	for _, passes := range pipelines {
		jobs = append(jobs, job{input: in, Passes: passes})
		if *everyReports || everything && passes == "default" {
			jobs = append(jobs, job{input: in, Passes: passes, Remarks: true}, job{input: in, Passes: passes, Trace: true})
		}
	}
	for _, view := range optlet.Views() {
		if wantedViews.selects(view.Name, everything) && slices.Contains(view.Dialects, in.dialect()) {
			jobs = append(jobs, job{input: in, View: view.Name})
		}
	}
	return jobs
}

// chosenPipeline is for the sections that measure only one.
func chosenPipeline() string { return cmp.Or(append(slices.Clone(wantedPipelines), "default")...) }
