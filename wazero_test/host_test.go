// Package wazero_test tests the built WebAssembly module with no browser and no Node.
package wazero_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/wasmhost"
)

const modulePath = "../" + wasmhost.Path

// compile builds the module, so that no test meets a stale one, and compiles it.
func compile(path string, variables ...string) (*wasmhost.Module, error) {
	if log, err := exec.Command("make", append([]string{"-C", "..", "wasm"}, variables...)...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("make wasm: %w\n%s", err, log)
	}
	return wasmhost.Compile(path)
}

var shipped = sync.OnceValues(func() (*wasmhost.Module, error) { return compile(modulePath) })

// instance ends its test on any fault of the module's.
type instance struct {
	*wasmhost.Instance
	t      testing.TB
	stdout bytes.Buffer
}

func start(t testing.TB) *instance {
	t.Helper()
	return startFrom(t, shipped)
}

// startStressed starts a build that collects garbage very often, and overwrites what it frees.
func startStressed(t *testing.T) *instance {
	t.Helper()
	path := filepath.Join(t.TempDir(), "stressed.wasm")
	return startFrom(t, func() (*wasmhost.Module, error) { return compile(path, "WASM="+path, "LINK=-stress") })
}

func startFrom(t testing.TB, build func() (*wasmhost.Module, error)) *instance {
	t.Helper()
	filetest.Watch(t, "../wasm", "../internal/wasmlink", "../internal/command", "../Makefile")
	m := &instance{t: t}
	module, err := build()
	m.require(err)
	m.Instance, err = module.Start(&m.stdout)
	m.require(err)
	t.Cleanup(func() { m.require(m.Close()) })
	return m
}

func (m *instance) require(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *instance) export(name string, arguments ...uint64) uint32 {
	m.t.Helper()
	result, err := m.Export(name, arguments...)
	m.require(err)
	return result
}

// call returns the parts of the reply.
func (m *instance) call(operation, request string, source []byte) [][]byte {
	m.t.Helper()
	parts, err := m.Call(operation, request, source)
	m.require(err)
	return parts
}

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}
