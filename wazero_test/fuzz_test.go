package wazero_test

import (
	"encoding/json"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/wasm/wire"
)

// FuzzJSON sends any request to any operation. The reply must be JSON, and no
// internal error. The native decoder gets the request too, which steers the
// fuzzer, and the module must refuse whatever that refuses.
func FuzzJSON(f *testing.F) {
	operations := []struct {
		name    string
		request func() wire.Request
	}{
		{"optimize", func() wire.Request { return new(wire.OptimizeOptions) }},
		{"inspect", func() wire.Request { return new(wire.InspectOptions) }},
		{"verify", func() wire.Request { return new(wire.VerifyOptions) }},
		{"command", func() wire.Request { return new(wire.CommandRequest) }},
	}
	source := functions(2)
	for _, pass := range optlet.Passes() {
		f.Add(uint8(0), `{"passes":"function(`+pass.Name+`),verify","remarks":true,"trace":true,"function":"@f\u0031"}`, source)
	}
	for _, view := range optlet.Views() {
		f.Add(uint8(1), `{"view":"`+view.Name+`","passes":"mem2reg","ignoreOptnone":false,"dialect":null}`, source)
	}
	f.Add(uint8(0), `{"timePasses":true,"verifyEach":true,"disableOutput":true,"other":[1.5e3,{"a":"\n"}]}`, source)
	f.Add(uint8(2), `{"dialect":"sil"}`, source)
	f.Add(uint8(2), ``, []byte("@\"\xff\x01\" = global ptr @\"\xc3\""))
	f.Add(uint8(3), `{"args":["-pass-remarks=^(m.+|a?)$","-stats","-print-changed","-threads=2","-o","x"],"hasSource":true}`, source)
	f.Add(uint8(3), `{"args":["-help"],"path":"x","reason":"y"}`, source)

	m := start(f)
	f.Fuzz(func(t *testing.T, choice uint8, request string, source []byte) {
		operation := operations[int(choice)%len(operations)]
		parts, err := m.Call(operation.name, request, source)
		if err != nil {
			t.Fatal(err)
		}
		var reply struct {
			Kind     wire.FailureKind
			ExitCode int
		}
		const exitBug = 3
		if err := json.Unmarshal(parts[0], &reply); err != nil || reply.Kind == wire.Bug || reply.ExitCode == exitBug {
			t.Fatalf("got %q: %v", parts, err)
		}
		if err := wire.Decode([]byte(request), operation.request()); err != nil && reply.Kind != wire.BadUsage {
			t.Fatalf("got %s, want %v", parts[0], err)
		}
	})
}
