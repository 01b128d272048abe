package filetest

import "testing"

// Watch makes go test drop a cached result when a file below one of the folders changes.
// The cache sees the folders that a test lists, but nothing that a command run by the test reads.
func Watch(t testing.TB, folders ...string) {
	t.Helper()
	for _, folder := range folders {
		if _, err := Find(folder); err != nil {
			t.Fatal(err)
		}
	}
}
