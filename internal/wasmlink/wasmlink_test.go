package wasmlink_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/wasmhost"
	"github.com/optlet/optlet/internal/wasmlink"
	"github.com/optlet/optlet/internal/wasmlink/testdata/trials"
)

func require(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func link(t *testing.T, options wasmlink.Options, folder string) ([]byte, error) {
	filetest.Watch(t, folder, "../../wasm/bare")
	return wasmlink.Build(options, folder)
}

// build returns a function that starts an instance of testdata/reactor.
func build(t *testing.T, options wasmlink.Options) func() *wasmhost.Instance {
	code, err := link(t, options, "./testdata/reactor")
	require(t, err)
	path := filepath.Join(t.TempDir(), "reactor.wasm")
	require(t, os.WriteFile(path, code, 0o600))
	module, err := wasmhost.Compile(path)
	require(t, err)
	return func() *wasmhost.Instance {
		instance, err := module.Start(io.Discard)
		require(t, err)
		t.Cleanup(func() { require(t, instance.Close()) })
		return instance
	}
}

func TestProgramsDoWhatTheyDoNatively(t *testing.T) {
	for _, options := range []wasmlink.Options{{}, {Names: true, Stress: true}} {
		instance := build(t, options)()
		for i, trial := range trials.Finishing {
			address, err := instance.Export("trial", uint64(i))
			if err != nil {
				t.Fatalf("%s, with %+v: %v", trial.Name, options, err)
			}
			if got, want := string(instance.Reply(address)[0]), trial.Run(); got != want {
				t.Errorf("%s, with %+v:\n got %s\nwant %s", trial.Name, options, got, want)
			}
		}
	}
}

func TestFaultsTrap(t *testing.T) {
	start := build(t, wasmlink.Options{})
	for i, trial := range trials.Faulting {
		instance := start()
		requireTrap(t, trial.Name, instance, "fault", uint64(i))
		// A trap leaves the heap and the deferred calls in any state.
		requireTrap(t, "a call after "+trial.Name, instance, "trial", 0)
		requireTrap(t, "a start after "+trial.Name, instance, "_initialize")
	}
	requireTrap(t, "a second start", start(), "_initialize")
	instance := start()
	requireTrap(t, "an export with no frame", instance, "crash")
	requireTrap(t, "a call after it", instance, "trial", 0)
}

func requireTrap(t *testing.T, what string, instance *wasmhost.Instance, export string, arguments ...uint64) {
	t.Helper()
	if _, err := instance.Export(export, arguments...); err == nil || !strings.Contains(err.Error(), "unreachable") {
		t.Errorf("%s: got %v, want a trap", what, err)
	}
}

func TestGarbageIsCollectedBeforeMemoryRunsOut(t *testing.T) {
	instance := build(t, wasmlink.Options{})()
	const room = 16 << 20
	_, err := instance.Export("crowd", uint64(instance.MemorySize()+room), room/2)
	require(t, err)
}

func TestRepeatedCallsStopGrowingMemory(t *testing.T) {
	instance := build(t, wasmlink.Options{})()
	var sizes []int
	for range 12 {
		_, err := instance.Export("strew")
		require(t, err)
		sizes = append(sizes, instance.MemorySize()>>20)
	}
	if sizes[11] > sizes[3]*5/4 {
		t.Errorf("memory after each call, in MB: %d", sizes)
	}
}

func TestCodeThatNeedsTheSchedulerStopsTheBuild(t *testing.T) {
	_, err := link(t, wasmlink.Options{}, "./testdata/yields")
	if err == nil || !strings.Contains(err.Error(), "cannot rewrite runtime.") || !strings.Contains(err.Error(), "needed by yield") {
		t.Errorf("got %v, want a refusal that names the export", err)
	}
}
