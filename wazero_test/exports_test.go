package wazero_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/wasm/wire"
)

// functions returns a module of small functions that mem2reg changes.
func functions(count int) []byte {
	var text []byte
	for i := range count {
		text = fmt.Appendf(text, "define i32 @f%d(i32 %%x) {\n  %%slot = alloca i32, align 4\n"+
			"  store i32 %%x, ptr %%slot, align 4\n  %%y = load i32, ptr %%slot, align 4\n  ret i32 %%y\n}\n", i)
	}
	return text
}

func TestBadRequestsAreUsageFailures(t *testing.T) {
	m := start(t)
	for request, want := range map[string]string{
		`{"pases":"mem2reg"}`: `unknown option "pases"`,
		`{"threads":{"a":1}}`: `unknown option "threads"`,
		`{"passes":3}`:        "expected string",
		`{"trace":[true]}`:    "expected bool",
		`{"passes":"mem2reg"`: "ends early",
		`{} {}`:               "after top-level value",
		`nonsense`:            "syntax error",
		`{"passes":"mem2rg"}`: `did you mean "mem2reg"`,
	} {
		failure := decode[wire.Failure](t, m.call("optimize", request, functions(1))[0])
		if failure.Kind != wire.BadUsage || !strings.Contains(failure.Error, want) {
			t.Errorf("%s: got %+v, want %q", request, failure, want)
		}
	}
}

func TestSizesBeyondTheReservedRoomAreRefused(t *testing.T) {
	m := start(t)
	m.export("input", 10)
	if failure := decode[wire.Failure](t, m.Reply(m.export("optimize", 2, 9))[0]); failure.Kind != wire.BadUsage {
		t.Errorf("got %+v", failure)
	}
}

func TestAShortSourceDoesNotSeeTheEndOfALongOne(t *testing.T) {
	m := start(t)
	m.call("optimize", "", functions(50))
	short := functions(1)
	want := start(t).call("optimize", "", short)
	for _, source := range [][]byte{short, bytes.TrimSpace(short)} {
		if got := m.call("optimize", "", source); !slices.EqualFunc(got, want, bytes.Equal) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestProgressIsReportedOnlyOnRequest(t *testing.T) {
	m := start(t)
	m.call("optimize", "", functions(2))
	m.export("report_progress")
	m.call("optimize", "", functions(2))
	if got, want := m.stdout.Bytes(), []byte{1, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCatalogListsThePassesAndViews(t *testing.T) {
	catalog := decode[wire.Catalog](t, start(t).call("catalog", "", nil)[0])
	if catalog.Version != optlet.Version || len(catalog.Passes) != len(optlet.Passes()) || len(catalog.Views) != len(optlet.Views()) {
		t.Errorf("got %+v", catalog)
	}
}

func TestRepeatedLargeCallsDoNotGrowMemory(t *testing.T) {
	m, source := start(t), functions(15_000)
	for range 8 {
		m.call("optimize", `{"passes":"mem2reg"}`, source)
	}
	if size, limit := m.MemorySize(), 8<<20+10*len(source); size > limit {
		t.Errorf("%d bytes of memory for a source of %d; the limit is %d", size, len(source), limit)
	}
}

func TestModuleIsSmall(t *testing.T) {
	start(t)
	code, err := os.ReadFile(modulePath)
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = packer.Write(code)
	_ = packer.Close()
	if limit := 900_000; packed.Len() > limit {
		t.Errorf("the module is %d bytes gzipped; the limit is %d", packed.Len(), limit)
	}
}

func TestModuleLinksNoHeavyPackage(t *testing.T) {
	start(t)
	list := exec.Command("go", "list", "-modfile=build/wasm.mod", "-deps", "./wasm")
	list.Dir, list.Env, list.Stderr = "..", append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm"), os.Stderr
	output, err := list.Output()
	linked := strings.Fields(string(output))
	if err != nil || !slices.Contains(linked, "github.com/mailru/easyjson/jlexer") {
		t.Fatalf("go list: %v: %s", err, output)
	}
	for _, heavy := range []string{"net/http", "regexp", "net", "fmt", "os", "reflect", "encoding/json", "math/big"} {
		if slices.Contains(linked, heavy) {
			t.Errorf("the module links %s", heavy)
		}
	}
}
