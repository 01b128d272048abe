package silgen_test

import (
	"flag"
	"testing"

	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/reference"
	"github.com/optlet/optlet/internal/silgen"
)

var (
	seed  = flag.Int("seed", 1, "the first seed")
	seeds = flag.Int("seeds", 40, "how many functions to generate")
)

func TestPassesKeepEveryUseAndDeinit(t *testing.T) {
	module := []byte(silgen.Module(string(reference.EmitSIL(t, []byte(silgen.Runtime), "-emit-sil")), *seed, *seeds))
	t.Run("with ownership", func(t *testing.T) { filetest.CheckProgram(t, "sil", module) })
	t.Run("without", func(t *testing.T) {
		filetest.CheckProgram(t, "sil", reference.TransformSIL(t, module, "-ownership-model-eliminator"))
	})
}
