package wasmlink

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// The rewriter and wasm/bare know the insides of one release of Go. Under any
// other, the go command is told to fetch and use this one.
const (
	goRelease   = "go1.26."
	goToolchain = goRelease + "8"
)

// Options choose a build for development.
type Options struct {
	// Names keeps the names of functions, for a profiler or a stack trace.
	Names bool
	// Stress makes the module collect garbage very often, and overwrite what it frees.
	Stress bool
}

// Build compiles and rewrites a main package that imports wasm/bare under the
// build tag "bare". The arguments are those of go build.
func Build(options Options, arguments ...string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "wasmlink")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path, tags := filepath.Join(folder, "linked.wasm"), "-tags=bare"
	if options.Stress {
		tags += ",stress"
	}
	build := exec.Command("go", append([]string{
		"build", "-o", path, "-buildmode=c-shared", "-trimpath", "-buildvcs=false", tags,
		"-gcflags=all=-wb=false -d=noopendefer", // no write barriers, and every defer goes through the runtime
		"-ldflags=-w -checklinkname=0",
	}, arguments...)...)
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "GOEXPERIMENT=", "GOWASM=")
	what := "go build"
	if !strings.HasPrefix(runtime.Version(), goRelease) {
		build.Env = append(build.Env, "GOTOOLCHAIN="+goToolchain, "GOROOT=")
		what = fmt.Sprintf("the module needs %sx and this is %s; go build with GOTOOLCHAIN=%s", goRelease, runtime.Version(), goToolchain)
	}
	if log, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", what, err, log)
	}
	linked, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return rewrite(linked, options.Names)
}
