package programs_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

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

func TestSwiftProgramsPrintTheSame(t *testing.T) {
	paths, _ := filepath.Glob("testdata/swift/*.swift")
	var source []byte
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		source = append(append(source, "print(\""+filepath.Base(path)+"\")\n"...), text...)
	}
	raw := reference.EmitSIL(t, source, "-emit-silgen")
	for stage, module := range map[string][]byte{
		"raw":       raw,
		"lowered":   reference.TransformSIL(t, raw, "-allocbox-to-stack", "-definite-init", "-raw-sil-inst-lowering"),
		"ownership": reference.EmitSIL(t, source, "-emit-sil", "-Xfrontend", "-enable-ossa-modules", "-Xfrontend", "-sil-stop-optzns-before-lowering-ownership"),
		"canonical": reference.EmitSIL(t, source, "-emit-sil"),
	} {
		t.Run(stage, func(t *testing.T) {
			t.Parallel()
			filetest.CheckProgram(t, "sil", module)
		})
	}
}

func checkProgram(t *testing.T, source []byte, flags ...string) {
	for _, debug := range []string{"-g0", "-g"} {
		t.Run(debug, func(t *testing.T) {
			filetest.CheckProgram(t, "llvm", reference.Clang.Output(t, source, reference.EmitIR(append(flags, debug, "-")...)...))
		})
	}
}
