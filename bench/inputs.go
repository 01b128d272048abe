package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/optlet/optlet/internal/reference"
)

// cache holds the compiled inputs until `make clean`.
const cache = "build/bench"

// recipe is a shell command that prints an input. It runs in bench/inputs.
type recipe struct {
	name, command string
	byDefault     bool
}

var (
	clang   = reference.Clang.Name + " " + strings.Join(reference.EmitIR(), " ")
	clangO2 = reference.Clang.Name + " -w -O2 -S -emit-llvm -o -"
	rustc   = "rustc -O -C codegen-units=1 --emit=llvm-ir -o -"
	swift   = "swiftc -emit-silgen -module-name main - | sil-opt -module-name main -allocbox-to-stack -definite-init -raw-sil-inst-lowering"
)

var recipes = []recipe{
	{name: "tiny.ll", command: "cat tiny.ll", byDefault: true},
	{name: "ordinary.ll", command: "cat ordinary.ll", byDefault: true},
	{name: "words.ll", command: rustc + " -C no-prepopulate-passes words.rs"},
	{name: "image.ll", command: clang + " image.c"},
	{name: "image_g.ll", command: clang + " -g image.c"},
	{name: "media.ll", command: clang + " media.c"},
	{name: "json.ll", command: clang + " json.cpp", byDefault: true},
	{name: "json_g.ll", command: clang + " -g json.cpp"},
	{name: "json_O2.ll", command: clangO2 + " json.cpp"},
	{name: "duktape.ll", command: clang + " duktape.c"},
	{name: "duktape_O2.ll", command: clangO2 + " duktape.c"},
	{name: "toml.ll", command: clang + " toml.cpp"},
	{name: "eigen.ll", command: clang + " eigen.cpp"},
	{name: "jobs.ll", command: rustc + " -C no-prepopulate-passes jobs.rs"},
	{name: "jobs_O2.ll", command: rustc + " jobs.rs"},
	{name: "shapes.sil", command: "<shapes.swift " + swift},
	{name: "programs.sil", command: "bash programs.sh | " + swift, byDefault: true},
}

// input is a module, in a file and in memory.
type input struct {
	path   string
	source []byte
}

func (in *input) name() string { return filepath.Base(in.path) }

func (in *input) dialect() string {
	if filepath.Ext(in.path) == ".sil" {
		return "sil"
	}
	return "llvm"
}

// loadInput returns what a recipe prints, or else the file of that name.
func loadInput(name string) (*input, error) {
	path := name
	i := slices.IndexFunc(recipes, func(r recipe) bool { return r.name == name })
	if i >= 0 {
		path = filepath.Join(cache, name)
	}
	source, err := os.ReadFile(path)
	if i >= 0 && errors.Is(err, fs.ErrNotExist) {
		source, err = recipes[i].cook(path)
	}
	return &input{path, source}, err
}

func (r recipe) cook(path string) ([]byte, error) {
	var messages bytes.Buffer
	command := exec.Command("bash", "-o", "pipefail", "-c", r.command)
	command.Dir, command.Stderr = "bench/inputs", &messages
	source, err := command.Output()
	if err != nil {
		first, _, _ := strings.Cut(messages.String(), "\n")
		return nil, fmt.Errorf("cannot make %s: %s", r.name, first)
	}
	return source, errors.Join(os.MkdirAll(cache, 0o777), os.WriteFile(path, source, 0o666))
}

// chosenInputs returns those that -input names or, without it, those of the recipes
// that pass a test. An input that nobody named is left out if its compiler is missing.
func chosenInputs(byDefault func(recipe) bool) ([]*input, error) {
	all := slices.DeleteFunc(slices.Clone(wantedInputs), func(name string) bool { return name == "all" })
	for _, r := range recipes {
		if wantedInputs.selects(r.name, byDefault(r)) && !slices.Contains(all, r.name) {
			all = append(all, r.name)
		}
	}
	var inputs []*input
	for _, name := range all {
		switch in, err := loadInput(name); {
		case err == nil:
			inputs = append(inputs, in)
		case slices.Contains(wantedInputs, name):
			return nil, err
		default:
			log.Print(err)
		}
	}
	return inputs, nil
}
