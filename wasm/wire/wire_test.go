package wire_test

import (
	"os/exec"
	"slices"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/wasm/wire"
)

func TestGeneratedCodeAndTypeScriptAreCurrent(t *testing.T) {
	filetest.Watch(t, "generate", "../../js/src")
	check := exec.Command("go", "run", "-tags", "generate", "./wasm/wire/generate", "-check")
	check.Dir = "../.."
	if log, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestASharedListingIsSentOnce(t *testing.T) {
	a, b, c := &optlet.Listing{Text: "a"}, &optlet.Listing{Text: "b"}, &optlet.Listing{Text: "c"}
	d, e := &optlet.Listing{Text: "d"}, &optlet.Listing{Text: "e"}
	reply, texts := wire.Link(&optlet.Result{Steps: []optlet.Step{{Before: a, After: b}, {Before: b, After: c}, {Before: d, After: e}}})
	want := []wire.LinkedStep{{Before: 0, After: 1}, {Before: 1, After: 2}, {Before: 3, After: 4}}
	if !slices.Equal(reply.Steps, want) || !slices.Equal(texts, []string{"a", "b", "c", "d", "e"}) {
		t.Errorf("got %+v and %q", reply.Steps, texts)
	}
	if reply.Listings[0].Text != "" || a.Text != "a" {
		t.Errorf("the text must leave the reply and stay in the result: got %q and %q", reply.Listings[0].Text, a.Text)
	}
}
