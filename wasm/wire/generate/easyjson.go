package main

import (
	"bytes"
	"go/format"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/mailru/easyjson/gen"

	"github.com/optlet/optlet/wasm/wire"
)

var (
	// placeholders matches the block whose only job is to keep every import in use.
	// One is easyjson's root package, which links net/http.
	placeholders = regexp.MustCompile(`(?s)// suppress unused package warning.*?\)\n`)
	// imported matches an import, and captures its name.
	imported = regexp.MustCompile(`(?m)^\t(\w+) "[^"]*"\n`)
	// function matches a top-level function, with its comment, and captures its name.
	function = regexp.MustCompile(`(?ms)^(?://[^\n]*\n)?func (?:\(v \*?(\w+)\) )?(\w+)\(.*?^}\n`)
)

// easyjsonCode returns decoders for the requests and encoders for the replies.
func easyjsonCode() ([]byte, error) {
	generator := gen.NewGenerator("types_easyjson.go")
	generator.SetPkg("wire", reflect.TypeFor[wire.Failure]().PkgPath())
	generator.UseLowerCamelCase()
	generator.NoStdMarshalers()
	generator.DisallowUnknownFields()
	for _, value := range slices.Concat(wire.Requests(), wire.Replies()) {
		generator.Add(value)
	}
	raw, err := runGenerator(generator)
	if err != nil {
		return nil, err
	}
	code, err := format.Source(append([]byte("//go:build !generate\n\n"), placeholders.ReplaceAll(raw, nil)...))
	if err != nil {
		return nil, err
	}
	return format.Source(prune(code))
}

// runGenerator collects the code, whose header easyjson prints to standard output.
func runGenerator(generator *gen.Generator) ([]byte, error) {
	file, err := os.CreateTemp("", "easyjson")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	defer func(old *os.File) { os.Stdout = old }(os.Stdout)
	os.Stdout = file
	if err := generator.Run(file); err != nil {
		return nil, err
	}
	return os.ReadFile(file.Name())
}

// prune drops the direction that each type does not travel in, and then the
// functions and imports that nothing uses.
func prune(code []byte) []byte {
	for size := 0; size != len(code); {
		size = len(code)
		code = function.ReplaceAllFunc(code, func(text []byte) []byte {
			match := function.FindSubmatch(text)
			receiver, name := string(match[1]), string(match[2])
			if receiver == "" && bytes.Count(code, []byte(name+"(")) == 1 ||
				receiver != "" && isRequest(receiver) != strings.HasPrefix(name, "Unmarshal") {
				return nil
			}
			return text
		})
	}
	return imported.ReplaceAllFunc(code, func(line []byte) []byte {
		if !regexp.MustCompile(`(?m)^[^/\n]*\b` + string(imported.FindSubmatch(line)[1]) + `\.`).Match(code) {
			return nil
		}
		return line
	})
}

func isRequest(name string) bool {
	return slices.ContainsFunc(wire.Requests(), func(request any) bool { return reflect.TypeOf(request).Name() == name })
}
