//go:build wasm && stress

package bare

// For tests, the heap is collected before each short run, and what is freed is overwritten.
const (
	stressed = true
	runSize  = 2 << 10
)
