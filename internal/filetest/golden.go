package filetest

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/optlet/optlet"
)

var update = flag.Bool("update", false, "rewrite golden files with the results")

// Golden requires a file to hold the text or, with -update, makes it so.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; run the test with -update, and read what it writes", err)
	}
	if got != string(want) {
		t.Errorf("%s:%s\nif the new result is right, run the test with -update", path, FirstDifference(got, string(want)))
	}
}

// FirstDifference shows the first line at which two texts differ, and a few after it.
func FirstDifference(got, want string) string {
	gotLines, wantLines := strings.SplitAfter(got, "\n"), strings.SplitAfter(want, "\n")
	same := 0
	for same < min(len(gotLines), len(wantLines)) && gotLines[same] == wantLines[same] {
		same++
	}
	excerpt := func(lines []string) string { return strings.Join(lines[same:min(same+6, len(lines))], "") }
	return fmt.Sprintf("%d: got\n%s\nwant\n%s", same+1, excerpt(gotLines), excerpt(wantLines))
}

// describe returns the output, and then a section for each other part of the result.
func (c *Case) describe(result *optlet.Result) string {
	var warnings, remarks, stats strings.Builder
	for _, warning := range result.Warnings {
		fmt.Fprintln(&warnings, warning)
	}
	for _, r := range result.Remarks {
		verdict := map[bool]string{false: "done", true: "missed"}[r.Missed]
		fmt.Fprintf(&remarks, "%d:%d: %s %s in @%s: %s", r.Line, r.Column, r.Pass, verdict, r.Function, r.Message)
		for _, cause := range r.Causes {
			fmt.Fprintf(&remarks, " [%d:%d]", cause.Line, cause.Column)
		}
		fmt.Fprintln(&remarks)
	}
	if c.stats {
		for _, stat := range result.Stats {
			fmt.Fprintf(&stats, "%s: %d %s\n", stat.Pass, stat.Count, stat.Name)
		}
	}
	return result.Output.String() + section("warnings", warnings.String()) + section("remarks", remarks.String()) +
		section("stats", stats.String()) + section("printed", result.Printed)
}

func section(title, text string) string {
	if text == "" {
		return ""
	}
	return "\n--- " + title + "\n" + text
}

func describeRefusal(invalid *optlet.Error) string {
	var text strings.Builder
	for _, d := range invalid.Diagnostics {
		fmt.Fprintf(&text, "%v\n%s\n%*s\n", d, d.SourceLine, d.Column, "^")
	}
	return text.String()
}
