package wazero_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/irgen"
	"github.com/optlet/optlet/internal/shapes"
	"github.com/optlet/optlet/wasm/wire"
)

func requireParts(t testing.TB, what string, got [][]byte, reply wire.Reply, texts ...string) {
	t.Helper()
	want := append([]string{string(wire.Encode(reply))}, texts...)
	if len(got) != len(want) {
		t.Errorf("%s: got %d parts, want %d; the JSON is %s", what, len(got), len(want), got[0])
		return
	}
	for i := range want {
		if string(got[i]) != want[i] {
			t.Errorf("%s: part %d, line %s", what, i, filetest.FirstDifference(string(got[i]), want[i]))
		}
	}
}

func textTests(t *testing.T) []filetest.Case {
	t.Helper()
	cases, err := filetest.Cases("..")
	if err != nil || len(cases) == 0 {
		t.Fatalf("found %d text tests: %v", len(cases), err)
	}
	return cases
}

// requireNativeBytes optimizes a source in the module and natively, and asks for all that a reply can hold.
func (m *instance) requireNativeBytes(what string, source []byte, options optlet.Options) {
	m.t.Helper()
	options.Remarks, options.Trace, options.VerifyEach = true, true, true
	request := fmt.Sprintf(`{"passes":%q,"ignoreOptnone":%t,"verifyEach":true,"remarks":true,"trace":true}`,
		options.Passes, options.IgnoreOptnone)
	got := m.call("optimize", request, source)
	result, err := optlet.Optimize(source, options)
	if err != nil {
		requireParts(m.t, what, got, wire.Fail(err), "")
		return
	}
	reply, listings := wire.Link(result)
	requireParts(m.t, what, got, reply, append([]string{result.Output.String()}, listings...)...)
}

// One instance serves them all, so state that leaks from call to call shows too.
func TestEveryTextTestGivesTheNativeBytes(t *testing.T) {
	for _, m := range []*instance{start(t), startStressed(t)} {
		for _, c := range textTests(t) {
			m.requireNativeBytes(c.Path, c.Source, c.Options)
		}
	}
}

func TestGeneratedInputsGiveTheNativeBytes(t *testing.T) {
	m, program := start(t), irgen.Module(1, 20, irgen.Options{})
	for _, pipeline := range filetest.Pipelines("llvm") {
		m.requireNativeBytes(pipeline, program, optlet.Options{Passes: pipeline})
	}
	for _, shape := range shapes.All() {
		m.requireNativeBytes(shape.Name, shape.Text(500), optlet.Options{})
	}
}

func TestEveryViewGivesTheNativeBytes(t *testing.T) {
	m := start(t)
	for _, c := range textTests(t) {
		for _, view := range optlet.Views() {
			got := m.call("inspect", fmt.Sprintf(`{"view":%q}`, view.Name), c.Source)
			inspection, err := optlet.Inspect(c.Source, optlet.InspectOptions{View: view.Name})
			reply := wire.Reply((*wire.Inspection)(inspection))
			if err != nil {
				reply = wire.Fail(err)
			}
			requireParts(t, strings.Join([]string{c.Path, view.Name}, " "), got, reply, "")
		}
	}
}
