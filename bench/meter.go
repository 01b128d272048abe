package main

import (
	"encoding/json"
	"errors"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/optlet/optlet/internal/wasmhost"
)

// cost is what a call takes in WebAssembly.
type cost struct {
	Time   time.Duration `json:"nanoseconds"`
	Memory int
	Error  string
}

// A meter has an instance for each input, and starts new ones when the job's name changes.
type meter interface {
	call(name string, j job) (cost, error)
	stop()
}

// nodeMeter is Node running js/growth.js.
type nodeMeter struct {
	*process
	requests *json.Encoder
	replies  *json.Decoder
}

// startNodeMeter has V8 compile the whole module at its best first, and leaves it no
// other thread, so that the process's CPU time is the call's.
func startNodeMeter() (meter, error) {
	flags := strings.Fields("--single-threaded --no-liftoff --no-wasm-lazy-compilation --expose-gc")
	node := exec.Command("node", append(flags, "bench/js/growth.js", wasmhost.Path)...)
	requests, inError := node.StdinPipe()
	replies, outError := node.StdoutPipe()
	p, err := startProcess(node)
	return &nodeMeter{p, json.NewEncoder(requests), json.NewDecoder(replies)}, errors.Join(inError, outError, err)
}

func (m *nodeMeter) call(name string, j job) (c cost, err error) {
	request := map[string]any{"job": name, "path": j.path, "operation": j.operation(), "options": j}
	if m.requests.Encode(request) != nil || m.replies.Decode(&c) != nil {
		m.stop()
		return c, m.failure()
	}
	if c.Error != "" {
		err = errors.New(c.Error)
	}
	return c, err
}

// wazeroMeter reads this process's CPU time, so there can be only one.
type wazeroMeter struct {
	name      string
	instances map[*input]*wasmhost.Instance
}

func (m *wazeroMeter) call(name string, j job) (c cost, err error) {
	if name != m.name {
		m.stop()
		m.name, m.instances = name, map[*input]*wasmhost.Instance{}
	}
	instance := m.instances[j.input]
	if instance == nil {
		if instance, err = newInstance(); err != nil {
			return c, err
		}
		m.instances[j.input] = instance
	}
	runtime.GC()
	start := processTime()
	err = callInstance(instance, j)
	return cost{Time: processTime() - start, Memory: instance.MemorySize()}, err
}

func (m *wazeroMeter) stop() {
	for _, instance := range m.instances {
		_ = instance.Close() // it only frees memory
	}
}

func processTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
