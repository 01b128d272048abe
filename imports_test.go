package optlet_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/optlet/optlet/internal/filetest"
)

// layers go from the bottom up. A package is in the one with its longest prefix,
// and may import only from that one and those below.
var layers = [][]string{
	{"ir/source"},
	{"ir"},
	{"ir/llvm", "ir/sil"},
	{"ir/analysis"},
	{"passes/pass"},
	{"passes/"},
	{"passes"},
	{"views"},
	{"."},
	{""}, // the front ends, and what only tests use
}

func layerOf(path string) (layer int, prefix string) {
	layer = len(layers) - 1
	for i, prefixes := range layers {
		for _, p := range prefixes {
			if len(p) > len(prefix) && (path == p || strings.HasPrefix(path, strings.TrimSuffix(p, "/")+"/")) && path+"/" != p {
				layer, prefix = i, p
			}
		}
	}
	return layer, prefix
}

func TestImportsPointOneWay(t *testing.T) {
	const module = "github.com/optlet/optlet"
	filetest.Watch(t, ".")
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	relative := strings.NewReplacer(module+"/", "./", module, "./.").Replace(string(listing))
	checked := 0
	for line := range strings.Lines(relative) {
		paths := strings.Fields(line)
		layer, prefix := layerOf(paths[0][2:])
		for _, path := range paths[1:] {
			if imported, ours := strings.CutPrefix(path, "./"); ours {
				checked++
				if other, otherPrefix := layerOf(imported); other > layer || other == layer && otherPrefix != prefix {
					t.Errorf("%s must not import %s", paths[0], path)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("found no imports")
	}
}
