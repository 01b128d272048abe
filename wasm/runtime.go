//go:build wasip1 && bare

package main

import "github.com/optlet/optlet/wasm/bare" // what internal/wasmlink puts in place of Go's runtime

// limitMemory makes a call trap rather than grow linear memory past a size in bytes.
//
//go:wasmexport limit_memory
func limitMemory(size uint32) { bare.MemoryLimit = uintptr(size) }
