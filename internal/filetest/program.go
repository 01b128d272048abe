package filetest

import (
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
)

// CheckProgram requires that after every pipeline a module is valid, and prints the same.
func CheckProgram(t *testing.T, dialect string, module []byte) {
	want := reference.Run(t, module)
	if want.Exit != 0 || want.Stdout == "" {
		t.Fatalf("the program fails by itself, with exit code %d:\n%s", want.Exit, want.Stderr)
	}
	checked := map[string]bool{string(module): true}
	for _, pipeline := range Pipelines(dialect) {
		t.Run(pipeline, func(t *testing.T) {
			result, err := optlet.Optimize(module, optlet.Options{Passes: pipeline, VerifyEach: true})
			if err != nil {
				t.Fatal(err)
			}
			output := result.Output.String()
			if pipeline == "verify" && output != string(module) {
				t.Errorf("reading and printing changed line %s", FirstDifference(output, string(module)))
			}
			if checked[output] {
				return
			}
			checked[output] = true
			if err := reference.Verify(t, dialect, []byte(output)); err != nil {
				t.Fatalf("the reference compiler refuses the output:\n%v", err)
			}
			reference.SameBehaviour(t, want, []byte(output))
		})
	}
	if len(checked) == 1 {
		t.Error("no pipeline changed the program")
	}
}
