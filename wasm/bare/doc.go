// Package bare is the runtime of the WebAssembly module: one thread on one fixed
// stack, with a mark-and-sweep collector that stops it. Package internal/wasmlink
// puts these functions in place of the parts of Go's runtime that need a
// scheduler. Maps, slices, strings and interfaces are still Go's own.
//
// Nothing here works until the module is rewritten. See docs/webassembly.md.
package bare
