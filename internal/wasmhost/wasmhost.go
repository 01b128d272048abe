// Package wasmhost runs the built WebAssembly module in wazero, for tests and benchmarks.
package wasmhost

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// Path is where `make wasm` puts the module, from the repository's root.
const Path = "js/dist/optlet.wasm"

// Module is compiled code.
type Module struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
}

// Compile reads and compiles the module at a path.
func Compile(path string) (*Module, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	ctx := context.Background()
	runtime := wazero.NewRuntime(ctx)
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	code, err := runtime.CompileModule(ctx, file)
	return &Module{runtime, code}, err
}

// Instance is a running module. It serves one goroutine.
type Instance struct {
	module  api.Module
	exports map[string]api.Function // finding one allocates its stack
}

// Start makes an instance, whose reports of progress go to a writer.
func (m *Module) Start(progress io.Writer) (*Instance, error) {
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").
		WithSysNanotime().WithStdout(progress).WithStderr(os.Stderr)
	module, err := m.runtime.InstantiateModule(context.Background(), m.code, config)
	return &Instance{module, map[string]api.Function{}}, err
}

// Close frees the instance's memory.
func (i *Instance) Close() error { return i.module.Close(context.Background()) }

// MemorySize returns the size of linear memory, in bytes.
func (i *Instance) MemorySize() int { return int(i.module.Memory().Size()) }

// Export calls an export, and returns its result if it has one.
func (i *Instance) Export(name string, arguments ...uint64) (uint32, error) {
	if i.exports[name] == nil {
		i.exports[name] = i.module.ExportedFunction(name)
	}
	results, err := i.exports[name].Call(context.Background(), arguments...)
	return uint32(append(results, 0)[0]), err
}

// Call makes one request, and returns copies of the parts of the reply.
func (i *Instance) Call(operation, request string, source []byte) ([][]byte, error) {
	room, err := i.Export("input", uint64(len(request)+len(source)))
	if err != nil {
		return nil, err
	}
	if memory := i.module.Memory(); !memory.WriteString(room, request) || !memory.Write(room+uint32(len(request)), source) {
		return nil, errors.New("the module gave room outside its memory")
	}
	address, err := i.Export(operation, uint64(len(request)), uint64(len(source)))
	if err != nil {
		return nil, err
	}
	return i.Reply(address), nil
}

// Reply returns copies of the parts of the reply at an address.
func (i *Instance) Reply(address uint32) (parts [][]byte) {
	memory := i.module.Memory()
	rest, _ := memory.Read(address, memory.Size()-address)
	count, rest := binary.LittleEndian.Uint32(rest), rest[4:]
	for range count {
		end := 4 + binary.LittleEndian.Uint32(rest)
		parts, rest = append(parts, append([]byte(nil), rest[4:end]...)), rest[end:]
	}
	return parts
}
