package optlet_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/optlet/optlet"
)

func inspect(t *testing.T, source string, options optlet.InspectOptions) *optlet.Inspection {
	t.Helper()
	inspection, err := optlet.Inspect([]byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return inspection
}

func TestInspectRunsOnlyThePassesThatItIsGiven(t *testing.T) {
	plain := inspect(t, diamond, optlet.InspectOptions{})
	if plain.View != "cfg" || plain.Dialect != "llvm" || len(plain.Functions) != 2 || plain.Function != plain.Functions[0] ||
		!strings.Contains(diamond, plain.Listing.Text) || len(plain.Nodes) != 3 {
		t.Errorf("got %+v", plain)
	}
	promoted := inspect(t, diamond, optlet.InspectOptions{Passes: "mem2reg"})
	if !strings.Contains(promoted.DOT, " = phi i32 ") || !slices.Equal(promoted.Edges, plain.Edges) {
		t.Errorf("got\n%s", promoted.DOT)
	}
}

func TestAFunctionIsFoundWithOrWithoutSigilAndQuotes(t *testing.T) {
	for name, blocks := range map[string]int{"idle": 1, "@idle": 1, `@"idle"`: 1, "größe": 3, `"größe"`: 3, `@"größe"`: 3} {
		if got := inspect(t, diamond, optlet.InspectOptions{Function: name}); len(got.Nodes) != blocks {
			t.Errorf("%s found @%s", name, got.Function)
		}
	}
}

func TestInspectSaysWhatIsWrongWithACall(t *testing.T) {
	_, err := optlet.Inspect([]byte(diamond), optlet.InspectOptions{View: "domtre"})
	wantUsageError(t, err, `did you mean "domtree"`, "cfg")
	_, err = optlet.Inspect([]byte(diamond), optlet.InspectOptions{Function: "@idel"})
	wantUsageError(t, err, `unknown function "idel"`, `did you mean "idle"`)
	for _, source := range []string{"declare void @f()\n", "define void @f() {\n  br label %nowhere\n}\n"} {
		var invalid *optlet.Error
		if _, err := optlet.Inspect([]byte(source), optlet.InspectOptions{}); !errors.As(err, &invalid) {
			t.Errorf("for %q, got %v", source, err)
		}
	}
}

func TestInspectHonoursOptnone(t *testing.T) {
	source := strings.Replace(diamond, "(i1 %c) {", "(i1 %c) noinline optnone {", 1)
	for _, ignore := range []bool{false, true} {
		got := inspect(t, source, optlet.InspectOptions{Passes: "mem2reg", IgnoreOptnone: ignore})
		if strings.Contains(got.Listing.Text, "phi") != ignore || (len(got.Warnings) == 0) != ignore {
			t.Errorf("ignoring: %v; got %v and\n%s", ignore, got.Warnings, got.Listing.Text)
		}
	}
}

func TestAVariantChoosesTheHeuristicOfTheDataStructureGraph(t *testing.T) {
	const source = `declare ptr @malloc(i64)
define i32 @main() {
  %cell = call ptr @malloc(i64 4)
  store i32 0, ptr %cell
  ret i32 0
}
`
	for view, pools := range map[string]int{"dsgraph": 0, "dsgraph<AllNodes>": 1, "dsgraph<CyclicNodes>": 0} {
		if got := inspect(t, source, optlet.InspectOptions{View: view}); len(got.Groups) != pools {
			t.Errorf("%s has the pools %q", view, got.Groups)
		}
	}
	_, err := optlet.Inspect([]byte(source), optlet.InspectOptions{View: "dsgraph<Cyclic Nodes>"})
	wantUsageError(t, err, `did you mean "CyclicNodes"`)
	_, err = optlet.Inspect([]byte(source), optlet.InspectOptions{View: "cfg<AllNodes>"})
	wantUsageError(t, err, "has no variants")
}
