//go:build wasip1 && bare

package main

import _ "github.com/optlet/optlet/wasm/bare" // what internal/wasmlink puts in place of Go's runtime
