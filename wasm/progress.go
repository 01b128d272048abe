//go:build wasip1

package main

import (
	"structs"
	"unsafe"
)

// progress is nil until a host asks for reports.
var progress func(done, total int)

// reportProgress makes optimize write two 32-bit counts to standard output after
// each function: those done, and all. An import of its own would burden every host.
//
//go:wasmexport report_progress
func reportProgress() {
	progress = func(done, total int) {
		counts = [2]uint32{uint32(done), uint32(total)}
		const standardOutput = 1
		var written uint32
		write(standardOutput, &vector{address: uint32(uintptr(unsafe.Pointer(&counts))), size: 8}, 1, &written)
	}
}

var counts [2]uint32

type vector struct {
	_             structs.HostLayout
	address, size uint32
}

//go:wasmimport wasi_snapshot_preview1 fd_write
//go:noescape
func write(descriptor int32, vectors *vector, count uint32, written *uint32) uint32
