// Command reactor exports the trials.
package main

import (
	"unsafe"

	"github.com/optlet/optlet/internal/wasmlink/testdata/trials"
	_ "github.com/optlet/optlet/wasm/bare"
)

func main() {}

var reply []byte

// trial returns a reply of one part, as optlet's module lays it out.
//
//go:wasmexport trial
func trial(index uint32) unsafe.Pointer {
	text := trials.Finishing[index].Run()
	reply = append([]byte{1, 0, 0, 0, byte(len(text)), byte(len(text) >> 8), byte(len(text) >> 16), 0}, text...)
	return unsafe.Pointer(&reply[0])
}

//go:wasmexport fault
func fault(index uint32) { trials.Faulting[index].Run() }

//go:wasmexport crash
func crash() { panic("crash") }
