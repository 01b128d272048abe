package reference

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/optlet/optlet/ir/sil"
)

// Verify returns what the dialect's own compiler finds wrong with a module.
func Verify(t testing.TB, dialect string, module []byte) error {
	t.Helper()
	var outcome Outcome
	if dialect == "sil" {
		outcome = SILOpt.Call(t, module, "-module-name", "main", "-parse-serialized-sil", "-enable-sil-verify-all")
	} else {
		outcome = Opt.Call(t, module, "-disable-output", "-passes=verify")
	}
	// opt drops broken debug information with only a warning.
	if outcome.Exit != 0 || strings.Contains(outcome.Stderr, "ignoring invalid debug info") {
		return errors.New(outcome.Stderr)
	}
	return nil
}

// Run runs the main function of a module of either dialect, with no further optimization.
func Run(t testing.TB, module []byte) Outcome {
	t.Helper()
	if sil.Recognize(string(module)) {
		return runSIL(t, module)
	}
	return LLI.callWithin(t, 30*time.Second, module, "-O0", "-disable-symbolication")
}

// SameBehaviour fails the test unless a module prints and exits as another did.
func SameBehaviour(t testing.TB, want Outcome, module []byte) {
	t.Helper()
	if want.Exit < 0 {
		t.Fatalf("the original program does not finish:\n%s", want.Stderr)
	}
	if got := Run(t, module); got.Stdout != want.Stdout || got.Exit != want.Exit {
		t.Errorf("the program's behaviour changed\nbefore, exit %d:\n%s%s\nafter, exit %d:\n%s%s",
			want.Exit, want.Stdout, want.Stderr, got.Exit, got.Stdout, got.Stderr)
	}
}

// EmitIR returns the flags that make clang print the IR that its optimizer
// would start from, with type-based aliasing and lifetime markers.
func EmitIR(more ...string) []string {
	return append([]string{"-w", "-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o", "-"}, more...)
}
