// Command generate writes the easyjson code and the TypeScript types for package
// wire; with -check, it fails if they are out of date. `make generate` runs it in
// the repository's root, with the build tag "generate", which leaves out the code
// that it is about to replace.
package main

import (
	"bytes"
	"errors"
	"flag"
	"log"
	"os"
)

func main() {
	check := flag.Bool("check", false, "compare the files instead of writing them")
	flag.Parse()
	log.SetFlags(0)
	err := errors.Join(
		update("wasm/wire/types_easyjson.go", easyjsonCode, *check),
		update("js/src/wire.ts", typeScriptTypes, *check),
	)
	if err != nil {
		log.Fatal(err)
	}
}

func update(path string, produce func() ([]byte, error), check bool) error {
	text, err := produce()
	if err != nil {
		return err
	}
	if !check {
		return os.WriteFile(path, text, 0o666)
	}
	old, err := os.ReadFile(path)
	if err == nil && !bytes.Equal(old, text) {
		return errors.New(path + " is out of date; run: make generate")
	}
	return err
}
