// Command link builds the WebAssembly module: link [-names] [-stress] -o FILE -- ARGUMENTS OF GO BUILD.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/optlet/optlet/internal/wasmlink"
)

func main() {
	output := flag.String("o", "out.wasm", "the file to write")
	var options wasmlink.Options
	flag.BoolVar(&options.Names, "names", false, "keep the names of functions, for a profiler")
	flag.BoolVar(&options.Stress, "stress", false, "collect garbage very often, for tests")
	flag.Parse()
	module, err := wasmlink.Build(options, flag.Args()...)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(*output), 0o755)
	}
	if err == nil {
		err = os.WriteFile(*output, module, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "link:", err)
		os.Exit(1)
	}
}
