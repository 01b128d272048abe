package filetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCasesAreFoundInTestdataFoldersOnly(t *testing.T) {
	root := t.TempDir()
	write(t, root+"/a/testdata/x.ll", "\ufeff; passes: a,b\r\n; Why: this.\r\n; options: remarks, refused\r\n; no-run: it loops\r\n")
	write(t, root+"/b/testdata/y.sil", "// Why.\n// passes: c\n// options: ignore-optnone\n\n// options: remarks\n")
	for _, ignored := range []string{"/examples/z.ll", "/a/testdata/x.ll.golden", "/node_modules/m/testdata/z.ll"} {
		write(t, root+ignored, "")
	}
	cases, err := Cases(root)
	if err != nil || len(cases) != 2 {
		t.Fatalf("got %+v, %v", cases, err)
	}
	if c := cases[0]; c.Dialect != "llvm" || c.Options.Passes != "a,b" || !c.Options.Remarks || !c.Options.VerifyEach || !c.Refused || c.noRun != "it loops" {
		t.Errorf("got %+v", c)
	}
	if c := cases[1]; c.Dialect != "sil" || c.Options.Passes != "c" || !c.Options.IgnoreOptnone || c.Options.Remarks {
		t.Errorf("got %+v", c)
	}
}

func TestAnIncompleteHeaderIsAnError(t *testing.T) {
	for header, want := range map[string]string{
		"; Why.\n":                               "must name a pipeline",
		"; passes: a\n;\n":                       "what the test is for",
		"; passes: a\n; Why.\n; options: tracks": `unknown option "tracks"`,
	} {
		if _, err := Read(write(t, t.TempDir()+"/x.ll", header)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("for %q, got %v, want %q", header, err, want)
		}
	}
}
