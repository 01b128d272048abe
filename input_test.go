package optlet_test

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
)

func refusal(t *testing.T, source string) []optlet.Diagnostic {
	t.Helper()
	_, err := optlet.Optimize([]byte(source), optlet.Options{})
	var invalid *optlet.Error
	if !errors.As(err, &invalid) {
		t.Fatalf("got %v, want a refusal of %q", err, source)
	}
	return invalid.Diagnostics
}

var waysToSave = map[string]func(string) string{
	"CRLF":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":                func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"a byte order mark": func(s string) string { return "\ufeff" + s },
	"no final newline":  func(s string) string { return strings.TrimSuffix(s, "\n") },
	"all three": func(s string) string {
		return "\ufeff" + strings.ReplaceAll(strings.TrimSuffix(s, "\n"), "\n", "\r\n")
	},
}

func TestHowAFileWasSavedMakesNoDifference(t *testing.T) {
	options := optlet.Options{Passes: "mem2reg", Remarks: true}
	want := optimize(t, diamond, options)
	broken := strings.Replace(diamond, "ret i32 %result", "ret i32 %missing", 1)
	for name, save := range waysToSave {
		got := optimize(t, save(diamond), options)
		if got.Output.String() != want.Output.String() || !reflect.DeepEqual(got.Remarks, want.Remarks) {
			t.Errorf("with %s, got %+v and\n%s", name, got.Remarks, got.Output)
		}
		if got, want := refusal(t, save(broken)), refusal(t, broken); !reflect.DeepEqual(got, want) {
			t.Errorf("with %s, got %+v, want %+v", name, got, want)
		}
	}
}

func TestOtherWhiteSpaceMeansTheSame(t *testing.T) {
	want := strings.Fields(optimize(t, diamond, optlet.Options{Passes: "mem2reg"}).Output.String())
	for name, source := range map[string]string{
		"tabs":            strings.ReplaceAll(diamond, " ", "\t"),
		"mixed line ends": "\n" + strings.ReplaceAll(diamond, "\n", "\r\n"),
		"trailing spaces": strings.ReplaceAll(diamond, "\n", "  \n"),
	} {
		output := optimize(t, source, optlet.Options{Passes: "mem2reg"}).Output.String()
		if !reflect.DeepEqual(strings.Fields(output), want) {
			t.Errorf("with %s, got\n%s", name, output)
		}
	}
}

func TestAModuleMayBeEmpty(t *testing.T) {
	for _, source := range []string{"", "\n", "; only a comment\n", "declare void @f()\n"} {
		if got := optimize(t, source, optlet.Options{}).Output.String(); got != source {
			t.Errorf("%q became %q", source, got)
		}
	}
}

func TestTheSourceIsNotWrittenTo(t *testing.T) {
	for _, spare := range []string{"", "other data that follows the source", strings.Repeat("\x00", 64)} {
		source := strings.TrimSuffix(diamond, "\n")
		buffer := []byte(source + spare)
		if _, err := optlet.Optimize(buffer[:len(source)], optlet.Options{}); err != nil || string(buffer) != source+spare {
			t.Errorf("the buffer became %q: %v", buffer, err)
		}
	}
}

func TestForeignInputIsNamedWithTheCommandThatMakesIR(t *testing.T) {
	var little, big []byte
	for _, unit := range utf16.Encode([]rune(diamond)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	for _, c := range []struct{ source, cause, command string }{
		{"BC\xc0\xde\x35\x14\x00\x00", "bitcode", "llvm-dis"},
		{"\xde\xc0\x17\x0b\x00\x00\x00\x00", "bitcode", "llvm-dis"},
		{"\x7fELF\x02\x01\x01\x00", "machine code", "-emit-llvm"},
		{"\xff\xfe" + string(little), "UTF-16", "iconv"},
		{"\xfe\xff" + string(big), "UTF-16", "iconv"},
		{string(little), "UTF-16", "iconv"},
		{string(big), "UTF-16", "iconv"},
		{"#include <stdio.h>\nint main(void) { return 0; }\n", "C or C++", "-emit-llvm"},
		{"// Squares a number.\nint square(int x) { return x * x; }\n", "C or C++", "-emit-llvm"},
		{"/* Squares a number. */\nint square(int x) { return x * x; }\n", "C or C++", "-emit-llvm"},
		{"pub fn square(x: i32) -> i32 { x * x }\n", "Rust", "--emit=llvm-ir"},
		{"func square(_ x: Int) -> Int { x * x }\n", "Swift", "-emit-sil"},
	} {
		if got := refusal(t, c.source)[0].Message; !strings.Contains(got, c.cause) || !strings.Contains(got, c.command) {
			t.Errorf("for %.30q, got %q; want %q and %q", c.source, got, c.cause, c.command)
		}
	}
}

func TestUnseenCharactersAreNamedAtTheirPlace(t *testing.T) {
	const sil = "sil_stage canonical // \u00a0\nsil @f : $() -> () {\nbb0:\n  debug_step\n  unreachable\n}\n"
	const llvm = "@s = global [2 x i8] c\"\u00a0\"\ndefine i8 @f() { ; \u00a0\n  %x = add i8 1, 1\n  ret i8 %x\n}\n"
	for _, c := range []struct{ source, old, pasted, want string }{
		{llvm, "%x =", "%x\u00a0=", "3:5: error: this is a no-break"},
		{llvm, "  ret", "\u200b ret", "4:1: error: this is a no-break or zero-width space"},
		{llvm, "add", "\x1b[1madd", "3:8: error: this is a terminal's colour code"},
		{sil, "sil @f", "sil\u00a0@f", "2:4: error: this is a no-break"},
		{sil, "  debug", " \u00a0debug", "4:2: error: this is a no-break"},
	} {
		optimize(t, c.source, optlet.Options{})
		if got := refusal(t, strings.Replace(c.source, c.old, c.pasted, 1))[0].String(); !strings.HasPrefix(got, c.want) {
			t.Errorf("with %q, got %s", c.pasted, got)
		}
	}
}

func TestErrorsComeInOrderWithColumnsInCharacters(t *testing.T) {
	const source = "define i32 @f() {\n  %\"é\" = add i32 %a, 1\n  ret i32 0\n}\ndefine i32 @g() {\n  ret i32 %b\n}\n"
	got, err := optlet.Verify([]byte(source), "")
	if err != nil || len(got) != 2 {
		t.Fatalf("got %v, %v", got, err)
	}
	if d := got[0]; d.Severity != optlet.Fatal || d.Line != 2 || d.Column != 18 || d.SourceLine != `  %"é" = add i32 %a, 1` || got[1].Line != 6 {
		t.Errorf("got %+v", got)
	}
	if got, err := optlet.Verify([]byte(diamond), ""); len(got) > 0 || err != nil {
		t.Errorf("a good module got %v, %v", got, err)
	}
}

// An editor sends text that is half typed.
func TestDamagedInputIsNeverAnInternalError(t *testing.T) {
	cases, err := filetest.Cases(".")
	if err != nil {
		t.Fatal(err)
	}
	const cutsPerFile = 40
	for _, c := range append(cases, filetest.Case{Path: "diamond", Source: []byte(diamond), Dialect: "llvm"}) {
		c.Options.Dialect = c.Dialect
		for cut := 0; cut < len(c.Source); cut += len(c.Source)/cutsPerFile + 1 {
			_, nextLine, _ := bytes.Cut(c.Source[cut:], []byte("\n"))
			for _, rest := range []string{"", string(c.Source[cut+1:]), "\n" + string(nextLine)} {
				_, err := optlet.Optimize([]byte(string(c.Source[:cut])+rest), c.Options)
				if bug := new(optlet.InternalError); errors.As(err, &bug) {
					t.Fatalf("%s with bytes %d to %d cut out: %v", c.Path, cut, len(c.Source)-len(rest), err)
				}
			}
		}
	}
}
