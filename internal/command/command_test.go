package command

import (
	"os"
	"strings"
	"testing"

	"github.com/optlet/optlet"
)

const promotable = `define i32 @f(i32 %x) {
  %kept = alloca i32, align 4
  %slot = alloca i32, align 4
  store i32 %x, ptr %slot, align 4
  call void @g(ptr %kept)
  %y = load i32, ptr %slot, align 4
  ret i32 %y
}

declare void @g(ptr)
`

func run(source, args string) *Outcome {
	c, outcome := Parse(strings.Fields(args))
	if c != nil {
		outcome = c.Run([]byte(source))
	}
	return outcome
}

func TestFlagsTakeOptsSpellings(t *testing.T) {
	for _, args := range []string{
		"-S -passes=mem2reg -o out.ll in.ll", "in.ll --passes mem2reg --o=out.ll --S", "-p mem2reg -o out.ll -- in.ll",
		"-passes=verify -stats=false -o x in.ll -passes=mem2reg -o out.ll",
	} {
		c, _ := Parse(strings.Fields(args))
		if c == nil || c.Input != "in.ll" || c.Output != "out.ll" || c.options.Passes != "mem2reg" || c.stats {
			t.Errorf("%s: got %+v", args, c)
		}
	}
}

func TestWrongCallsExitWithTwo(t *testing.T) {
	for args, want := range map[string]string{
		"-pases=mem2reg":      `unknown flag "-pases"; did you mean "-passes"?`,
		"-mem2reg":            "write -passes=mem2reg",
		"-passes=mem2rg":      `did you mean "mem2reg"?`,
		"-o":                  "-o: expected a value",
		"-o=":                 "a file name is empty",
		"-stats=often":        "expected true or false",
		"-threads=0":          "expected a positive number",
		"-dialect=cobol":      "unknown dialect",
		"-pass-remarks=[a-z]": "cannot use the pattern",
		"a.ll b.ll":           "expected one input file",
	} {
		if got := run(promotable, args); got.ExitCode != 2 || got.IR != nil || !strings.Contains(string(got.Stderr), want) {
			t.Errorf("%s: got exit code %d and %s", args, got.ExitCode, got.Stderr)
		}
	}
}

func TestReportsGoToStandardError(t *testing.T) {
	for args, want := range map[string][]string{
		"-stats":                      {"Statistics:\n", " mem2reg - "},
		"-time-passes":                {" mem2reg\n", " total\n"},
		"-print-changed":              {"*** IR Dump At Start on f ***\ndefine", "*** IR Dump After mem2reg on f ***\ndefine"},
		"-pass-remarks":               {"<stdin>:3:3: remark: ", "[-pass-remarks=mem2reg]\n"},
		"-pass-remarks-missed=^mem a": {"a:2:3: remark: ", "[-pass-remarks-missed=mem2reg]\n", "a:5:3: note: "},
		"-pass-remarks=gvn|sroa":      nil,
		"-verify-each":                nil,
	} {
		got := run(promotable, "-passes=mem2reg "+args)
		if got.ExitCode != 0 || !strings.Contains(got.IR.String(), "ret i32 %x") || (want == nil) != (len(got.Stderr) == 0) {
			t.Errorf("%s: got exit code %d and %s", args, got.ExitCode, got.Stderr)
		}
		for _, part := range want {
			if !strings.Contains(string(got.Stderr), part) {
				t.Errorf("%s: no %q in:\n%s", args, part, got.Stderr)
			}
		}
	}
}

func TestDisableOutputGivesNoIR(t *testing.T) {
	if got := run(promotable, "-disable-output -o out.ll"); got.ExitCode != 0 || got.IR != nil {
		t.Errorf("got %+v", got)
	}
}

func TestBadInputGetsItsLineAndACaret(t *testing.T) {
	got := run("define i32 @f() {\n\tret\ti32 %missing\n}\n", "in.ll")
	text := string(got.Stderr)
	if got.ExitCode != 1 || got.IR != nil || !strings.HasPrefix(text, "in.ll:2:10: error: ") ||
		!strings.HasSuffix(text, "\n\tret\ti32 %missing\n\t   \t    ^\n") {
		t.Errorf("got exit code %d and %s", got.ExitCode, text)
	}
}

func TestExcerptsKeepTheCaretUnderItsCharacter(t *testing.T) {
	a := func(count int) string { return strings.Repeat("a", count) }
	for _, c := range []struct {
		line   string
		column int
		want   string
	}{
		{"é名X", 3, "é名X\n   ^\n"},
		{"ab", 3, "ab\n  ^\n"},
		{"\x1b[2JX", 5, "\ufffd[2JX\n    ^\n"},
		{"X" + a(500), 1, "X" + a(119) + "...\n^\n"},
		{a(500) + "X" + a(500), 501, "..." + a(59) + "X" + a(60) + "...\n" + spaces(62) + "^\n"},
		{a(500) + "X", 501, "..." + a(119) + "X\n" + spaces(122) + "^\n"},
	} {
		if got := string(appendExcerpt(nil, c.line, c.column)); got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
	}
}

func TestQuestionsNeedNoInput(t *testing.T) {
	for args, want := range map[string]string{"-h": "-ignore-optnone", "--version": optlet.Version, "-print-passes": "mem2reg"} {
		if c, got := Parse([]string{args}); c != nil || got.ExitCode != 0 || !strings.Contains(string(got.Stdout), want) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

func TestTheManualHasEveryFlag(t *testing.T) {
	manual, err := os.ReadFile("../../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range new(Command).flags() {
		if !strings.Contains(string(manual), "| `-"+f.name+f.operand+"`") {
			t.Errorf("docs/command.md lacks -%s%s", f.name, f.operand)
		}
	}
}
