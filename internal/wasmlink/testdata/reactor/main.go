// Command reactor exports the trials.
package main

import (
	"unsafe"

	"github.com/optlet/optlet/internal/wasmlink/testdata/trials"
	"github.com/optlet/optlet/wasm/bare"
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

type link struct{ next *link }

var (
	chain *link
	waste []byte
)

// crowd keeps some bytes in small objects, which are dear to mark, and makes much garbage under a limit on memory.
//
//go:wasmexport crowd
func crowd(limit, kept uint32) {
	bare.MemoryLimit = uintptr(limit)
	for range kept / 16 {
		chain = &link{chain}
	}
	for range 2 * limit / 1000 {
		waste = make([]byte, 1000)
	}
}

// strew keeps small objects amid garbage, and then needs a large one. Its reply outlives it.
//
//go:wasmexport strew
func strew() {
	chain = nil
	for range 30_000 {
		chain, waste = &link{chain}, make([]byte, 1000)
	}
	waste = make([]byte, 2<<20)
	reply = make([]byte, 200<<10)
}
