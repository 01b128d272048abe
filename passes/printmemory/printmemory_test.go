package printmemory_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/irgen"
	"github.com/optlet/optlet/internal/reference"
)

func TestFiles(t *testing.T) { filetest.Run(t) }

// What a use names depends on alias analysis, in which the two differ.
func TestDefsAndPhisArePrintedAsOptPrintsThem(t *testing.T) {
	accesses := func(text string) string {
		return strings.Join(regexp.MustCompile(`(?m)^(MemorySSA.*|; \d+ = Memory.*|; MemoryUse)`).FindAllString(text, -1), "\n")
	}
	module := irgen.Module(1, 100, irgen.Options{})
	want := accesses(reference.Opt.Call(t, module, "-disable-output", "-passes=print<memoryssa>").Stderr)
	result, err := optlet.Optimize(module, optlet.Options{Passes: "print<memoryssa>"})
	if err != nil {
		t.Fatal(err)
	}
	if got := accesses(result.Printed); got != want || !strings.Contains(got, "MemoryPhi") {
		t.Errorf("line %s", filetest.FirstDifference(got, want))
	}
}
