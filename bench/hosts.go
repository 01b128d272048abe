package main

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/wasmhost"
)

// timer does a job count times, and returns how long they took together.
type timer func(j job, count int) (time.Duration, error)

// errNotItsJob is a timer's answer to a job that its host cannot do.
var errNotItsJob = errors.New("the host does not do this job")

// host is a column of the speed table.
type host struct {
	name string
	// start returns a timer, and what ends the host.
	start func() (timer, func(), error)
}

var hosts = []host{
	{"reference", running(timeProcess(referenceCommand))},
	{"command", running(timeProcess(ourCommand))},
	{"go", running(timeCalls(callGo))},
	{"wazero", startWazero},
	{"node", startScript(nodeCommand)},
	{"chromium", startScript(chromiumCommand)},
	{"workerd", startScript(workerdCommand)},
}

func running(t timer) func() (timer, func(), error) {
	return func() (timer, func(), error) { return t, func() {}, nil }
}

func timeCalls(call func(job) error) timer {
	return func(j job, count int) (time.Duration, error) {
		start := time.Now()
		for range count {
			if err := call(j); err != nil {
				return 0, err
			}
		}
		return time.Since(start), nil
	}
}

func callGo(j job) error {
	if j.View != "" {
		_, err := optlet.Inspect(j.source, optlet.InspectOptions{View: j.View})
		return err
	}
	result, err := optlet.Optimize(j.source, optlet.Options{Passes: j.Passes, Remarks: j.Remarks, Trace: j.Trace})
	if err == nil {
		_ = result.Output.String()
	}
	return err
}

var compileModule = sync.OnceValues(func() (*wasmhost.Module, error) { return wasmhost.Compile(wasmhost.Path) })

func newInstance() (*wasmhost.Instance, error) {
	module, err := compileModule()
	if err != nil {
		return nil, err
	}
	return module.Start(io.Discard)
}

func callInstance(instance *wasmhost.Instance, j job) error {
	parts, err := instance.Call(j.operation(), j.request(), j.source)
	if err == nil && bytes.HasPrefix(parts[0], []byte(`{"error"`)) {
		return errors.New(string(parts[0]))
	}
	return err
}

func startWazero() (timer, func(), error) {
	instance, err := newInstance()
	return timeCalls(func(j job) error { return callInstance(instance, j) }), func() { _ = instance.Close() }, err
}

// shortestSample keeps the hosts' coarse clocks from mattering.
const shortestSample = 30 * time.Millisecond

// series is one host's samples of one job.
type series struct {
	timer   timer
	count   int
	samples []time.Duration
	err     error
}

// sample returns the time of one call. It makes more calls as the host gets faster.
func (s *series) sample(j job) time.Duration {
	for s.count = max(s.count, 1); ; s.count *= 2 {
		var elapsed time.Duration
		if elapsed, s.err = s.timer(j, s.count); s.err != nil || elapsed >= shortestSample {
			return elapsed / time.Duration(s.count)
		}
	}
}

// race has the timers take turns at a job, so that a slow moment of the machine's
// does not fall on only one.
func race(j job, timers ...timer) []series {
	all := make([]series, len(timers))
	for i := range all {
		all[i].timer = timers[i]
		all[i].sample(j) // to warm up
	}
	for range *runs {
		for i := range all {
			if s := &all[i]; s.err == nil {
				s.samples = append(s.samples, s.sample(j))
			}
		}
	}
	return all
}

func median(samples []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}
