package wazero_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/wasm/wire"
)

func requireParts(t *testing.T, what string, got [][]byte, reply wire.Reply, texts ...string) {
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

func TestEveryTextTestGivesTheNativeBytes(t *testing.T) { requireNativeBytes(t, start(t)) }

func TestTheCollectorFreesNothingThatATextTestUses(t *testing.T) {
	requireNativeBytes(t, startStressed(t))
}

// requireNativeBytes runs all text tests in one instance, so state that leaks from call to call shows too.
func requireNativeBytes(t *testing.T, m *instance) {
	for _, c := range textTests(t) {
		options := c.Options
		options.Remarks, options.Trace = true, true
		request := fmt.Sprintf(`{"passes":%q,"ignoreOptnone":%t,"verifyEach":true,"remarks":true,"trace":true}`,
			options.Passes, options.IgnoreOptnone)
		got := m.call("optimize", request, c.Source)
		result, err := optlet.Optimize(c.Source, options)
		if err != nil {
			requireParts(t, c.Path, got, wire.Fail(err), "")
			continue
		}
		reply, listings := wire.Link(result)
		requireParts(t, c.Path, got, reply, append([]string{result.Output.String()}, listings...)...)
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
