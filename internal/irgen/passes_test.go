package irgen_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/irgen"
)

var (
	onlyPipeline = flag.String("passes", "", "the one pipeline to try, instead of all")
	thenPipeline = flag.String("then", "", "a pipeline for opt to run afterwards, to expose flags that were wrongly kept")
)

func ours(pipeline string) transform {
	return func(t *testing.T, module []byte) ([]byte, error) {
		result, err := optlet.Optimize(module, optlet.Options{Passes: pipeline, VerifyEach: true})
		if err != nil {
			return nil, err
		}
		if *thenPipeline != "" {
			return opt(*thenPipeline)(t, result.Output.AppendTo(nil))
		}
		return result.Output.AppendTo(nil), nil
	}
}

func pipelines(seed uint64) []string {
	if *onlyPipeline != "" {
		return []string{*onlyPipeline}
	}
	random, list := rand.New(rand.NewPCG(seed, 0)), filetest.Pipelines("llvm")
	for range 4 {
		// An early default would leave the others nothing to do.
		names := slices.DeleteFunc(filetest.PassNames("llvm"), func(name string) bool { return name == "default" })
		names = slices.Repeat(names, 2)
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		list = append(list, strings.Join(names, ","))
	}
	return list
}

func TestPassesKeepWhatTheProgramsPrint(t *testing.T) {
	eachBatch(t, 2*batchSize, irgen.Options{NoRestrictComparisons: *thenPipeline != ""}, func(t *testing.T, b *batch) {
		for _, pipeline := range pipelines(b.first) {
			if !b.check(t, "-passes='"+pipeline+"'", ours(pipeline)) {
				return
			}
		}
	})
}
