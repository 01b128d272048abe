// Command yields needs Go's scheduler.
package main

import (
	"runtime"

	_ "github.com/optlet/optlet/wasm/bare"
)

func main() {}

//go:wasmexport yield
func yield() { runtime.Gosched() }
