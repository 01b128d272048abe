package filetest

import (
	"errors"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
)

// Run runs the text tests in the package's testdata folder. It must be called
// from an external test package, since the tests go through the root package.
func Run(t *testing.T) {
	t.Helper()
	paths, err := Find("testdata")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no text tests in testdata: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { RunFile(t, path) })
	}
}

// RunFile runs one text test, in parallel with others. With -short, it leaves
// out the reference compilers.
func RunFile(t *testing.T, path string) {
	t.Parallel()
	c, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	result, err := optlet.Optimize(c.Source, c.Options)
	var invalid *optlet.Error
	switch {
	case c.Refused && errors.As(err, &invalid):
		Golden(t, path+".golden", describeRefusal(invalid))
	case err != nil:
		t.Fatalf("%s:%v", path, err)
	case c.Refused:
		t.Fatalf("%s was accepted", path)
	case result.Dialect != c.Dialect:
		t.Fatalf("%s was read as %s", path, result.Dialect)
	default:
		Golden(t, path+".golden", c.describe(result))
	}
	if c.noReference == "" && !testing.Short() {
		t.Run("reference", func(t *testing.T) { c.askReference(t, result) })
	}
}

var definesMain = regexp.MustCompile(`(?m)^define .*@main\(`)

func (c *Case) askReference(t *testing.T, result *optlet.Result) {
	const optOut = `if that is intended, give the reason after "no-reference:"`
	err := reference.Verify(t, c.Dialect, c.Source)
	if c.Refused {
		if err == nil {
			t.Fatalf("the reference compiler accepts %s; %s", c.Path, optOut)
		}
		return
	}
	if err != nil {
		t.Fatalf("the reference compiler refuses %s; %s\n%v", c.Path, optOut, err)
	}
	output := result.Output.AppendTo(nil)
	if err := reference.Verify(t, c.Dialect, output); err != nil {
		t.Fatalf("the reference compiler refuses the output for %s:\n%v", c.Path, err)
	}
	if c.noRun == "" && definesMain.Match(c.Source) {
		before := reference.Run(t, c.Source)
		if before.Stderr != "" && before.Exit != 0 {
			t.Fatalf("%s does not run; if that is intended, give the reason after \"no-run:\"\n%s", c.Path, before.Stderr)
		}
		reference.SameBehaviour(t, before, output)
	}
}
