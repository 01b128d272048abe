package poolalloc_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
)

func TestFiles(t *testing.T) { filetest.Run(t) }

func TestEachHeuristicChoosesItsNodes(t *testing.T) {
	module, err := os.ReadFile("testdata/heuristics.ll")
	if err != nil {
		t.Fatal(err)
	}
	pool := regexp.MustCompile(`^allocates from pool (\d+)`)
	// A letter for each pool, in the order of the allocations: a list, its items, a second list, an item
	// of both lists, an array, its element, a lone object, a global list, and a global lone object.
	for heuristic, want := range map[string]string{
		"AllButUnreachableFromMemory": "abcd-e-fg",
		"AllNodes":                    "abcdefghi",
		"CyclicNodes":                 "a-b----c-",
		"SmartCoallesceNodes":         "aab--c-d-",
		"SmartCoalesceNodes":          "aab--c-d-",
		"AllInOneGlobalPool":          "aaaaaaaaa",
		"OnlyOverhead":                "abcdefghi",
		"NoNodes":                     "---------",
	} {
		got, letters := "", map[string]string{}
		for _, remark := range optimize(t, module, "poolalloc<"+heuristic+">").Remarks {
			number := pool.FindString(remark.Message)
			if number != "" && letters[number] == "" {
				letters[number] = string(rune('a' + len(letters)))
			}
			if got += letters[number]; remark.Missed {
				got += "-"
			}
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", heuristic, got, want)
		}
	}
}

func TestParameters(t *testing.T) {
	module, err := os.ReadFile("testdata/heuristics.ll")
	if err != nil {
		t.Fatal(err)
	}
	for passes, want := range map[string]string{
		"poolalloc":                          "24-byte objects aligned to 8",
		"poolalloc<CyclicNodes;no-alignopt>": "32-byte objects aligned to 16",
		"poolalloc,poolalloc,mem2reg":        "24-byte objects aligned to 8",
	} {
		if got := optimize(t, module, passes).Remarks; !strings.Contains(got[0].Message, want) {
			t.Errorf("%s: %s", passes, got[0].Message)
		}
	}
	once := optimize(t, module, "poolalloc").Output.String()
	if twice := optimize(t, []byte(once), "poolalloc<AllNodes>").Output.String(); twice != optimize(t, []byte(once), "verify").Output.String() {
		t.Error("a second run changed the module")
	}
	_, err = optlet.Optimize(module, optlet.Options{Passes: "poolalloc<CyclicNode>"})
	if err == nil || !strings.Contains(err.Error(), `did you mean "CyclicNodes"`) {
		t.Errorf("a misspelled heuristic gives %v", err)
	}
}

func TestNoDescriptorIsALocalAcrossSetjmp(t *testing.T) {
	const module = `define i32 @main(ptr %buffer) {
  %second = call i32 @setjmp(ptr %buffer)
  %object = call ptr @malloc(i64 8)
  ret i32 0
}
declare i32 @setjmp(ptr)
declare ptr @malloc(i64)
`
	if got := optimize(t, []byte(module), "poolalloc<AllNodes>").Remarks[0].Message; !strings.Contains(got, "(global,") {
		t.Error(got)
	}
}

func TestTheViewShowsFieldsEdgesAndPools(t *testing.T) {
	module, err := os.ReadFile("testdata/heuristics.ll")
	if err != nil {
		t.Fatal(err)
	}
	view, err := optlet.Inspect(module, optlet.InspectOptions{View: "dsgraph"})
	if err != nil {
		t.Fatal(err)
	}
	node := func(name string) optlet.Node {
		return view.Nodes[slices.IndexFunc(view.Nodes, func(n optlet.Node) bool { return slices.Contains(n.Lines, name) })]
	}
	list, item := node("%list"), node("%item")
	if !slices.Equal(list.Fields, []string{"0..8", "8..16", "16..24"}) || list.Group == 0 || list.Group == item.Group {
		t.Errorf("the list is %+v", list)
	}
	if !slices.Contains(view.Edges, optlet.Edge{From: list.ID, FromField: 2, To: item.ID, Kind: "points"}) {
		t.Errorf("no edge leads from the list to its item: %+v", view.Edges)
	}
	if array := node("%array"); !strings.HasSuffix(array.Label, "heap, array") || array.Group != 0 {
		t.Errorf("the array is %+v", array)
	}
}
