package printdom_test

import (
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/irgen"
	"github.com/optlet/optlet/internal/reference"
)

func TestFiles(t *testing.T) { filetest.Run(t) }

func TestTreesArePrintedAsOptPrintsThem(t *testing.T) {
	module := irgen.Module(1, 100, irgen.Options{})
	want := reference.Opt.Call(t, module, "-disable-output", "-passes=print<domtree>").Stderr
	result, err := optlet.Optimize(module, optlet.Options{Passes: "print<domtree>"})
	if err != nil {
		t.Fatal(err)
	}
	if result.Printed != want {
		t.Errorf("line %s", filetest.FirstDifference(result.Printed, want))
	}
}
