package optlet_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/optlet/optlet/internal/filetest"
)

// A package runs its own text tests. This runs any whose package does not.
func TestTextTestsThatNoPackageRuns(t *testing.T) {
	paths, err := filetest.Find(".")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no text tests: %v", err)
	}
	for _, path := range paths {
		if folder := filepath.Dir(filepath.Dir(path)); folder == "." || !runsTextTests(t, folder) {
			t.Run(path, func(t *testing.T) { filetest.RunFile(t, path) })
		}
	}
}

func runsTextTests(t *testing.T, folder string) bool {
	tests, _ := filepath.Glob(filepath.Join(folder, "*_test.go"))
	for _, path := range tests {
		if bytes.Contains(readFile(t, path), []byte("filetest.Run(")) {
			return true
		}
	}
	return false
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}
