package reference

import (
	"os"
	"path/filepath"
	"testing"
)

// EmitSIL compiles a Swift program to the stage that flags name, such as "-emit-sil". The
// result has locations and scopes, and calls nothing that the library does not export.
func EmitSIL(t testing.TB, source []byte, stage ...string) []byte {
	t.Helper()
	return Swift.Output(t, source, append(stage, "-g", "-suppress-warnings", "-module-name", "main", "-Xllvm", "-sil-disable-pass=use-prespecialized", "-")...)
}

// TransformSIL runs passes of sil-opt.
func TransformSIL(t testing.TB, module []byte, passes ...string) []byte {
	t.Helper()
	return SILOpt.Output(t, module, append(passes, "-module-name", "main", "-parse-serialized-sil", "-emit-verbose-sil", "-sil-print-debuginfo")...)
}

func runSIL(t testing.TB, module []byte) Outcome {
	t.Helper()
	path := filepath.Join(t.TempDir(), "main.sil")
	if err := os.WriteFile(path, module, 0o600); err != nil {
		t.Fatal(err)
	}
	return Swift.Call(t, nil, "-frontend", "-interpret", "-suppress-warnings", "-module-name", "main", "-Xllvm", "-parse-serialized-sil", path)
}
