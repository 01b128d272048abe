// Package wazero_test tests the built WebAssembly module with no browser and no Node.
package wazero_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

const modulePath = "../js/dist/optlet.wasm"

type compiled struct {
	runtime wazero.Runtime
	module  wazero.CompiledModule
}

// compile builds the module, so that no test meets a stale one, and compiles it.
var compile = sync.OnceValues(func() (*compiled, error) {
	if log, err := exec.Command("make", "-C", "..", "wasm").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("make wasm: %w\n%s", err, log)
	}
	code, err := os.ReadFile(modulePath)
	if err != nil {
		return nil, err
	}
	ctx := context.Background()
	runtime := wazero.NewRuntime(ctx)
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	module, err := runtime.CompileModule(ctx, code)
	return &compiled{runtime, module}, err
})

type instance struct {
	api.Module
	t      *testing.T
	stdout bytes.Buffer
}

func start(t *testing.T) *instance {
	t.Helper()
	c, err := compile()
	if err != nil {
		t.Fatal(err)
	}
	m := &instance{t: t}
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").WithStdout(&m.stdout).WithStderr(os.Stderr)
	if m.Module, err = c.runtime.InstantiateModule(t.Context(), c.module, config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = m.Close(context.Background()) })
	return m
}

func (m *instance) export(name string, arguments ...uint64) uint32 {
	m.t.Helper()
	results, err := m.ExportedFunction(name).Call(m.t.Context(), arguments...)
	if err != nil {
		m.t.Fatal(err)
	}
	return uint32(append(results, 0)[0])
}

// call returns the parts of the reply.
func (m *instance) call(operation, request string, source []byte) [][]byte {
	m.t.Helper()
	room := m.export("input", uint64(len(request)+len(source)))
	m.Memory().Write(room, append([]byte(request), source...))
	return m.reply(m.export(operation, uint64(len(request)), uint64(len(source))))
}

func (m *instance) reply(address uint32) (parts [][]byte) {
	rest, _ := m.Memory().Read(address, m.Memory().Size()-address)
	count, rest := binary.LittleEndian.Uint32(rest), rest[4:]
	for range count {
		end := 4 + binary.LittleEndian.Uint32(rest)
		parts, rest = append(parts, bytes.Clone(rest[4:end])), rest[end:]
	}
	return parts
}

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}
