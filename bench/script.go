package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// Node, Chromium and workerd all run js/measure.js, which asks a server of ours
// for a task, does it, and reports with its next request.

const workerdPath = "js/test/hosts/node_modules/workerd/bin/workerd"

// launcher returns the command that runs js/measure.js against an origin.
type launcher func(origin, scratch string) *exec.Cmd

func nodeCommand(origin, _ string) *exec.Cmd { return exec.Command("node", "bench/js/node.js", origin) }

func chromiumCommand(origin, scratch string) *exec.Cmd {
	program := os.Getenv("CHROMIUM")
	if program == "" {
		program = "chromium"
	}
	flags := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-sync " +
		"--disable-background-networking --disable-component-update")
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // it will not start as root otherwise
	}
	return exec.Command(program, append(flags, "--user-data-dir="+scratch, origin+"/bench/js/page.html")...)
}

func workerdCommand(origin, _ string) *exec.Cmd {
	return exec.Command(workerdPath, "test", "bench/js/measure.capnp", "measure", "--no-verbose",
		"--external-addr=bench="+strings.TrimPrefix(origin, "http://"))
}

// process is a program that runs until it is stopped.
type process struct {
	command *exec.Cmd
	log     bytes.Buffer
	ended   chan struct{}
}

func startProcess(command *exec.Cmd) (*process, error) {
	p := &process{command: command, ended: make(chan struct{})}
	command.Stderr, command.WaitDelay = &p.log, time.Second
	if err := command.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = command.Wait() // ending is a failure whatever the code
		close(p.ended)
	}()
	return p, nil
}

func (p *process) stop() {
	_ = p.command.Process.Signal(syscall.SIGINT) // it may have ended
	<-p.ended
}

// failure may be called once the process has ended.
func (p *process) failure() error { return fmt.Errorf("%s ended: %s", p.command.Path, &p.log) }

type task struct {
	Operation string `json:"operation"`
	Options   job    `json:"options"`
	Count     int    `json:"count"`
	// Source is nil if it is the one of the last task.
	Source *string `json:"source"`
}

type outcome struct {
	Milliseconds float64
	Error        string
}

// script is a JavaScript host that is waiting for a task.
type script struct {
	*process
	tasks    chan task
	outcomes chan outcome
	holds    *input
}

func startScript(launch launcher) func() (timer, func(), error) {
	return func() (timer, func(), error) {
		scratch, err := os.MkdirTemp("", "optlet-bench")
		if err != nil {
			return nil, nil, err
		}
		s := &script{tasks: make(chan task), outcomes: make(chan outcome, 1)}
		routes := http.NewServeMux()
		routes.Handle("POST /next", s)
		routes.Handle("GET /bench/js/", http.FileServer(http.Dir(".")))
		routes.Handle("GET /js/dist/", http.FileServer(http.Dir(".")))
		server := httptest.NewServer(routes)
		stop := func() {
			if s.process != nil {
				s.stop()
			}
			server.CloseClientConnections()
			server.Close()
			_ = os.RemoveAll(scratch) // it is in the system's temporary folder
		}
		if s.process, err = startProcess(launch(server.URL, scratch)); err == nil {
			_, err = s.await()
		}
		if err != nil {
			stop()
		}
		return warmed(s.time), stop, err
	}
}

func (s *script) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var last outcome
	if err := json.NewDecoder(r.Body).Decode(&last); err != nil {
		last.Error = err.Error()
	}
	s.outcomes <- last
	select {
	case next := <-s.tasks:
		_ = json.NewEncoder(w).Encode(next) // await sees a host that has gone
	case <-r.Context().Done():
	}
}

func (s *script) await() (time.Duration, error) {
	select {
	case done := <-s.outcomes:
		if done.Error != "" {
			return 0, errors.New(done.Error)
		}
		return time.Duration(done.Milliseconds * float64(time.Millisecond)), nil
	case <-s.ended:
		return 0, s.failure()
	case <-time.After(10 * timeLimit):
		return 0, errors.New("the host does not answer")
	}
}

func (s *script) time(j job, count int) (time.Duration, error) {
	next := task{Operation: j.operation(), Options: j, Count: count}
	if s.holds != j.input {
		source := string(j.source)
		s.holds, next.Source = j.input, &source
	}
	select {
	case s.tasks <- next:
	case <-s.ended:
	}
	return s.await()
}
