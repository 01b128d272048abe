// Package reference runs the compilers that optlet is compared with. A test
// that needs a missing one is skipped with a hint, or fails if CI is "true".
package reference

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Tool is a program to look for in PATH.
type Tool struct{ Name, Hint string }

const installLLVM = "install LLVM 22 (Debian: apt install llvm-22 clang-22, or see apt.llvm.org)"

// The tools.
var (
	Opt      = Tool{"opt-22", installLLVM}
	LLI      = Tool{"lli-22", installLLVM}
	Clang    = Tool{"clang-22", installLLVM}
	Csmith   = Tool{"csmith", "install Csmith (Debian: apt install csmith libcsmith-dev)"}
	SILOpt   = Tool{"sil-opt", "install Swift 6.0 (Debian 13: apt install swiftlang), and link sil-opt to its swift-frontend"}
	Swift    = Tool{"swiftc", "install Swift 6.0 (Debian 13: apt install swiftlang)"}
	Node     = Tool{"node", "install Node 20 or later"}
	Graphviz = Tool{"dot", "install Graphviz (Debian: apt install graphviz)"}
)

// timeLimit ends a tool that hangs, such as a miscompiled loop.
const timeLimit = time.Minute

// Find returns the tool's path, or an error that says how to install it.
func (tool Tool) Find() (string, error) {
	path, err := exec.LookPath(tool.Name)
	if err != nil {
		return "", fmt.Errorf("%s is missing: %s", tool.Name, tool.Hint)
	}
	return path, nil
}

// Require returns the tool's path, or ends the test.
func (tool Tool) Require(t testing.TB) string {
	t.Helper()
	path, err := tool.Find()
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	}
	if err != nil {
		t.Skip(err)
	}
	return path
}

// Outcome is what one run of a tool did.
type Outcome struct {
	Stdout, Stderr string
	// Exit is the exit code, or -1 if a signal or the time limit ended the tool.
	Exit int
}

// Call runs the tool in a folder of its own, whatever becomes of it.
func (tool Tool) Call(t testing.TB, stdin []byte, args ...string) Outcome {
	t.Helper()
	return tool.callWithin(t, timeLimit, stdin, args...)
}

func (tool Tool) callWithin(t testing.TB, limit time.Duration, stdin []byte, args ...string) Outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, tool.Require(t), args...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = t.TempDir(), bytes.NewReader(stdin), &stdout, &stderr
	var exited *exec.ExitError
	if err := command.Run(); err != nil && !errors.As(err, &exited) {
		t.Fatalf("%s: %v", tool.Name, err)
	}
	if ctx.Err() != nil {
		fmt.Fprintf(&stderr, "stopped after %v", limit)
	}
	return Outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// Output returns what the tool prints, and ends the test if the tool fails.
func (tool Tool) Output(t testing.TB, stdin []byte, args ...string) []byte {
	t.Helper()
	outcome := tool.Call(t, stdin, args...)
	if outcome.Exit != 0 {
		t.Fatalf("%s %s: exit %d\n%s", tool.Name, strings.Join(args, " "), outcome.Exit, outcome.Stderr)
	}
	return []byte(outcome.Stdout)
}
