package programs_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/reference"
)

var csmithHeaders = flag.String("csmith-headers", "/usr/include/csmith", "the folder that holds csmith.h")

func TestOurProgramsPrintTheSame(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.c*")
	if len(paths) == 0 {
		t.Fatal("no programs in testdata")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			checkProgram(t, source, "-x"+strings.ReplaceAll(filepath.Ext(path)[1:], "cpp", "c++"))
		})
	}
}

func TestCsmithProgramsPrintTheSame(t *testing.T) {
	// With Csmith 2.3.0, these are small and finish at once.
	for _, seed := range []int{1, 2, 6, 8, 12} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			source := reference.Csmith.Output(t, nil, "--seed", fmt.Sprint(seed), "--max-funcs", "5")
			checkProgram(t, source, "-xc", "-I"+*csmithHeaders)
		})
	}
}

func checkProgram(t *testing.T, source []byte, flags ...string) {
	for _, debug := range []string{"-g0", "-g"} {
		t.Run(debug, func(t *testing.T) {
			module := reference.Clang.Output(t, source, reference.EmitIR(append(flags, debug, "-")...)...)
			want := reference.Run(t, module)
			if want.Exit != 0 || want.Stdout == "" {
				t.Fatalf("the program fails by itself, with exit code %d:\n%s", want.Exit, want.Stderr)
			}
			checkPipelines(t, module, want)
		})
	}
}

func checkPipelines(t *testing.T, module []byte, want reference.Outcome) {
	checked := map[string]bool{string(module): true}
	for _, pipeline := range filetest.Pipelines("llvm") {
		t.Run(pipeline, func(t *testing.T) {
			result, err := optlet.Optimize(module, optlet.Options{Passes: pipeline, VerifyEach: true})
			if err != nil {
				t.Fatal(err)
			}
			output := result.Output.String()
			if pipeline == "verify" && output != string(module) {
				t.Errorf("reading and printing changed line %s", filetest.FirstDifference(output, string(module)))
			}
			if checked[output] {
				return
			}
			checked[output] = true
			if err := reference.Verify(t, "llvm", []byte(output)); err != nil {
				t.Fatalf("opt refuses the output:\n%v", err)
			}
			reference.SameBehaviour(t, want, []byte(output))
		})
	}
	if len(checked) == 1 {
		t.Error("no pipeline changed the program")
	}
}
