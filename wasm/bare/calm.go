//go:build wasm && !stress

package bare

const (
	stressed = false
	// runSize is small enough for a run to be in the cache still when it is used.
	runSize = 16 << 10
)
