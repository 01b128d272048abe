package fuzz_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/reference"
)

var moreSeeds = flag.String("seeds", "", "a `pattern` of further files to start from")

func FuzzLLVM(f *testing.F) { fuzzDialect(f, "llvm", ".ll") }

func FuzzSIL(f *testing.F) { fuzzDialect(f, "sil", ".sil") }

func fuzzDialect(f *testing.F, dialect, extension string) {
	paths, err := filetest.Find("../..")
	more, badPattern := filepath.Glob(*moreSeeds)
	if err = errors.Join(err, badPattern); err != nil {
		f.Fatal(err)
	}
	for _, path := range append(paths, more...) {
		if filepath.Ext(path) == extension {
			source, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(string(source), []byte{})
		}
	}
	f.Fuzz(func(t *testing.T, text string, script []byte) {
		source := edit(text, script)
		// The fuzzer takes a hang for slowness, but keeps the input of a crash.
		defer time.AfterFunc(time.Minute, func() { panic("no answer for:\n" + source) }).Stop()
		if err := check([]byte(source), dialect); err != nil && !isExcused(t, source, dialect, err) {
			t.Fatalf("%v\nThe input was:\n%s", err, source)
		}
	})
}

// isExcused allows invalid output, but no crash, for SIL that sil-opt refuses. Swift's
// types and the lifetimes of memory are checked only there.
func isExcused(t *testing.T, source, dialect string, err error) bool {
	invalid := errors.As(err, new(*optlet.Error)) || strings.Contains(err.Error(), "made invalid IR")
	return dialect == "sil" && invalid && reference.Verify(t, dialect, []byte(source)) != nil
}

func check(source []byte, dialect string) error {
	printed, err := optimize(source, dialect, "verify")
	if invalid := new(optlet.Error); errors.As(err, &invalid) {
		if first := invalid.Diagnostics[0]; first.Line < 1 || first.Column < 1 || first.Message == "" {
			return errors.New("a refusal lacks its place or its message: " + first.String())
		}
		return nil
	} else if err != nil {
		return err
	}
	if again, err := optimize([]byte(printed), dialect, "verify"); err != nil {
		return fmt.Errorf("the output is refused: %w\n%s", err, printed)
	} else if again != printed {
		return errors.New("the output prints differently at line " + filetest.FirstDifference(again, printed))
	}
	for _, pipeline := range filetest.Pipelines(dialect) {
		output, err := optimize(source, dialect, pipeline)
		if err == nil && output != printed {
			err = readBack(source, output, dialect)
		}
		if err != nil {
			return fmt.Errorf("after %s: %w\n%s", pipeline, err, output)
		}
	}
	return checkViews(source, dialect)
}

// readBack excuses a snippet: a pass may remove the sign that its undefined names are no mistake.
func readBack(source []byte, output, dialect string) error {
	_, err := optimize([]byte(output), dialect, "verify")
	if err != nil && dialect == "llvm" {
		warnings, _ := optlet.Verify(source, dialect)
		message := strings.SplitN(err.Error(), " ", 3)[2]
		if slices.ContainsFunc(warnings, func(w optlet.Diagnostic) bool { return isMissing(w.Message) && isMissing(message) }) {
			return nil
		}
	}
	return err
}

func isMissing(message string) bool {
	return strings.HasPrefix(message, "use of undefined value @") || strings.HasPrefix(message, "use of undefined type ")
}

func optimize(source []byte, dialect, passes string) (string, error) {
	result, err := optlet.Optimize(source, optlet.Options{
		Passes: passes, Dialect: dialect, Threads: 1, VerifyEach: true, IgnoreOptnone: true,
		Remarks: true, Trace: strings.Contains(passes, "default"),
	})
	if err != nil {
		return "", err
	}
	return result.Output.String(), nil
}

func checkViews(source []byte, dialect string) error {
	for _, view := range optlet.Views() {
		if slices.Contains(view.Dialects, dialect) {
			_, err := optlet.Inspect(source, optlet.InspectOptions{View: view.Name, Dialect: dialect})
			if errors.As(err, new(*optlet.InternalError)) {
				return fmt.Errorf("in the view %s: %w", view.Name, err)
			}
		}
	}
	return nil
}
