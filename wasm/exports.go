//go:build wasip1

// Command wasm is the WebAssembly module: a wasip1 reactor over the root package.
// docs/wasm.md describes its exports.
//
// A host asks input for room, writes a JSON request and then the source there,
// and calls an export with their sizes. That returns the address of a reply,
// which is valid until the next call.
package main

import (
	"unsafe"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/command"
	"github.com/optlet/optlet/wasm/wire"
)

func main() {}

//go:wasmexport input
func input(size uint32) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(reserve(int(size)))) }

//go:wasmexport optimize
func optimize(requestSize, sourceSize uint32) unsafe.Pointer {
	var options wire.OptimizeOptions
	source, err := receive(requestSize, sourceSize, &options)
	if err != nil {
		return fail(err)
	}
	options.Progress = progress
	result, err := optlet.Optimize(source, optlet.Options(options))
	if err != nil {
		return fail(err)
	}
	reply, listings := wire.Link(result)
	return send(reply, &result.Output, listings...)
}

//go:wasmexport inspect
func inspect(requestSize, sourceSize uint32) unsafe.Pointer {
	var options wire.InspectOptions
	source, err := receive(requestSize, sourceSize, &options)
	if err != nil {
		return fail(err)
	}
	inspection, err := optlet.Inspect(source, optlet.InspectOptions(options))
	if err != nil {
		return fail(err)
	}
	return send((*wire.Inspection)(inspection), nil)
}

//go:wasmexport verify
func verify(requestSize, sourceSize uint32) unsafe.Pointer {
	var options wire.VerifyOptions
	source, err := receive(requestSize, sourceSize, &options)
	if err != nil {
		return fail(err)
	}
	diagnostics, err := optlet.Verify(source, options.Dialect)
	if err != nil {
		return fail(err)
	}
	return send(&wire.VerifyReply{Diagnostics: diagnostics}, nil)
}

//go:wasmexport catalog
func catalog(_, _ uint32) unsafe.Pointer { return send(wire.NewCatalog(), nil) }

//go:wasmexport command
func runCommand(requestSize, sourceSize uint32) unsafe.Pointer {
	var request wire.CommandRequest
	source, err := receive(requestSize, sourceSize, &request)
	if err != nil {
		return fail(err)
	}
	call, outcome := command.Parse(request.Args)
	switch {
	case request.Reason != "":
		outcome = command.FileError(request.Path, request.Reason)
	case call != nil && !request.HasSource:
		return send(&wire.CommandReply{Input: call.Input}, nil)
	case call != nil:
		outcome = call.Run(source)
	}
	reply := &wire.CommandReply{ExitCode: outcome.ExitCode}
	if outcome.IR != nil {
		reply.Output = call.Output
	}
	return send(reply, outcome.IR, string(outcome.Stdout), string(outcome.Stderr))
}

func fail(err error) unsafe.Pointer { return send(wire.Fail(err), nil) }
