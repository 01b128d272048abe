package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"sort"
	"strconv"
	"strings"
	"time"
)

// freePlanLimit is the processor time that a Worker has for a request on Cloudflare's free plan.
const freePlanLimit = 10 * time.Millisecond

func measureStart() error {
	tiny, tinyError := loadInput("tiny.ll")
	ordinary, ordinaryError := loadInput("ordinary.ll")
	if err := errors.Join(tinyError, ordinaryError); err != nil {
		return err
	}
	small, large := job{input: tiny, Passes: chosenPipeline()}, job{input: ordinary, Passes: chosenPipeline()}
	fmt.Printf("For %s. Times in workerd are of whole HTTP requests to optlet/worker.\n\n", small.Passes)
	t := newTable(column{"Host", -7}, column{"Measure", -56}, column{"Result", 20})
	report := func(host, measure string, j job, timer timer) error {
		s := race(j, timer)[0]
		cell, err := s.cell()
		t.row(host, measure, cell+" ms")
		return err
	}
	node, stopNode, err := startScript(nodeCommand)()
	if err != nil {
		return err
	}
	defer stopNode()
	worker, err := startWorker()
	if err != nil {
		return err
	}
	defer worker.stop()
	err = errors.Join(
		report("Node", "From the import to the first result, ten lines", small, eachTime(timeFirstResult)),
		report("Node", "A warm call, ten lines", small, node),
		report("workerd", "From starting the process to the first reply, ten lines", small, eachTime(timeFirstReply)),
		report("workerd", "A warm request, one function of 210 lines", large, warmed(timeCalls(worker.post))),
	)
	if err != nil {
		return err
	}
	largest, err := largestWithin(freePlanLimit, large, timeCalls(worker.post))
	t.row("workerd", "The largest module of such functions that fits in 10 ms",
		strconv.Itoa(bytes.Count(largest, []byte("\n")))+" lines, "+byteSize(len(largest)))
	return err
}

// eachTime sums a time that only the measure itself can take.
func eachTime(measure func(job) (time.Duration, error)) timer {
	return func(j job, count int) (total time.Duration, err error) {
		for i := 0; i < count && err == nil; i++ {
			var elapsed time.Duration
			elapsed, err = measure(j)
			total += elapsed
		}
		return total, err
	}
}

// warmed works for a second before its first sample, for V8 to optimize the module.
func warmed(t timer) timer {
	cold := true
	return func(j job, count int) (time.Duration, error) {
		for calls, start := 1, time.Now(); cold; calls *= 2 {
			if _, err := t(j, calls); err != nil {
				return 0, err
			}
			cold = time.Since(start) < time.Second
		}
		return t(j, count)
	}
}

func timeFirstResult(j job) (time.Duration, error) {
	text, err := exec.Command("node", "bench/js/first.js", j.path, j.Passes).Output()
	if err != nil {
		return 0, fmt.Errorf("bench/js/first.js: %w", err)
	}
	return time.ParseDuration(strings.TrimSpace(string(text)) + "ms")
}

func timeFirstReply(j job) (time.Duration, error) {
	start := time.Now()
	worker, err := startWorker()
	if err != nil {
		return 0, err
	}
	defer worker.stop()
	err = worker.post(j)
	return time.Since(start), err
}

// largestWithin returns the module with the most copies of a job's one function that is done within a limit.
func largestWithin(limit time.Duration, j job, t timer) (source []byte, err error) {
	text := string(j.source)
	start, end := strings.Index(text, "\ndefine"), strings.Index(text, "\n}\n")+len("\n}")
	withCopies := func(count int) []byte {
		module := []byte(text[:start])
		for i := range count {
			module = append(module, strings.Replace(text[start:end], "@", "@f"+strconv.Itoa(i), 1)...)
		}
		return append(module, text[end:]...)
	}
	const mostCopies = 128
	fitting := sort.Search(mostCopies, func(i int) bool {
		s := race(job{input: &input{source: withCopies(i + 1)}, Passes: j.Passes}, t)[0]
		err = errors.Join(err, s.err)
		return s.err != nil || median(s.samples) > limit
	})
	return withCopies(fitting), err
}

// worker is workerd, serving the package's handler.
type worker struct {
	*process
	origin string
}

func startWorker() (*worker, error) {
	command := exec.Command(workerdPath, "serve", "bench/js/serve.capnp", "--control-fd=1")
	events, sink := io.Pipe()
	command.Stdout = sink
	p, err := startProcess(command)
	if err != nil {
		return nil, err
	}
	go func() {
		<-p.ended
		sink.CloseWithError(p.failure())
	}()
	defer events.Close()
	var listening struct{ Port int }
	err = json.NewDecoder(events).Decode(&listening)
	return &worker{p, "http://127.0.0.1:" + strconv.Itoa(listening.Port)}, err
}

func (w *worker) post(j job) error {
	response, err := http.Post(w.origin+"/optimize?passes="+url.QueryEscape(j.Passes), "text/plain", bytes.NewReader(j.source))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		return errors.New(string(body))
	}
	return err
}
