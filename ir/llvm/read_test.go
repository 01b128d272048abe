package llvm_test

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/reference"
)

func TestFiles(t *testing.T) { filetest.Run(t) }

func TestPrintingKeepsTheModuleAndTheBytesThatLLVMPrints(t *testing.T) {
	ours := func(source []byte) []byte {
		result, err := optlet.Optimize(source, optlet.Options{Passes: "verify"})
		if err != nil {
			t.Fatal(err)
		}
		return result.Output.AppendTo(nil)
	}
	for _, name := range []string{"instructions", "calls", "globals", "debug_records", "older_versions", "as_typed"} {
		c, err := filetest.Read("testdata/" + name + ".ll")
		if err != nil {
			t.Fatal(err)
		}
		want := reference.Opt.Output(t, c.Source, "-S")
		for _, got := range [][]byte{ours(want), reference.Opt.Output(t, ours(c.Source), "-S")} {
			if !bytes.Equal(got, want) {
				t.Errorf("%s: line %s", name, filetest.FirstDifference(string(got), string(want)))
			}
		}
	}
}

// inBody puts lines in a function. A bar is a line end.
func inBody(lines string) string {
	return "define void @f(i32 %x, ptr %p, i1 %c) {|entry:|" + lines + "|ret void|}"
}

// mistakes maps a module, in which ‸ marks the place of its error, to a part of the message.
var mistakes = map[string]string{
	inBody("%a = add i32 ‸%y, 1"):                     "undefined value %y",
	inBody("br label ‸%nowhere"):                      "undefined label %nowhere",
	inBody("‸%x = add i32 1, 1"):                      "redefinition of %x",
	inBody("br label %b|b:|br label %b|‸b:"):          "redefinition of %b",
	inBody("%3 = add i32 1, 1|‸%2 = add i32 1, 1"):    "next free number is %4",
	inBody("%a = add i64 ‸%x, 1"):                     "has the type i32, but i64",
	inBody("%a = fadd float ‸1, 1.0"):                 "needs a decimal point",
	inBody("%a = fadd float ‸0.1, 1.0"):               "the nearest is 0x3FB99999A0000000",
	inBody("‸%a = fadd i32 %x, %x"):                   "floating-point values",
	inBody("%a = and ‸nsw i32 %x, 1"):                 "cannot have the flag nsw",
	inBody("%a = ‸ad i32 %x, 1"):                      "expected an instruction",
	inBody("%a = add i32 %x ‸1"):                      "expected ','",
	inBody("%a = add i32 %x, ‸u0xg"):                  "expected a value",
	inBody("%a = icmp ‸lt i32 %x, 1"):                 "a predicate such as",
	inBody("‸%a = zext i32 %x to i8"):                 "cannot convert i32 to i8",
	inBody("‸%a = store i32 1, ptr %p"):               "gives no value",
	inBody("‸%a = load i32, i32 %x"):                  "needs a pointer",
	inBody("store i32 1, ptr %p, align ‸3"):           "power of two",
	inBody("%a = extractvalue {i8} undef, ‸1"):        "no element with this index",
	inBody("%a = add i32 1, 1‸|next:"):                "does not end with a terminator",
	inBody("br label ‸%entry"):                        "entry block",
	inBody("‸br i32 %x, label %b, label %b|b:"):       "of the type i1",
	inBody("‸ret i32 0"):                              "of the type void",
	inBody("‸resume i32 0"):                           "needs a personality",
	inBody("‸%a = add i32 %a, 1"):                     "its own value",
	inBody("call void (i32) @f‸(i64 1)"):              "argument 1",
	inBody("‸atomicrmw add ptr %p, half 1.0 acquire"): "needs an integer",
	inBody("‸atomicrmw fadd ptr %p, i32 1 acquire"):   "floating-point",

	inBody("‸cmpxchg ptr %p, i32 0, i32 1 seq_cst release"):                                          "a failed cmpxchg",
	inBody("‸%a = getelementptr {i8}, ptr %p, i32 0, i32 %x"):                                        "must be an i32 constant",
	inBody("‸getelementptr {i8, i8}, ptr %p, i32 0, <2 x i32> <i32 0, i32 1>"):                       "must be an i32 constant",
	inBody("‸switch i32 %x, label %b [i32 1, label %b i32 1, label %b]|b:"):                          "two cases for 1",
	inBody("br i1 %c, label %a, label %b|a:|%y = add i32 1, 1|br label %b|b:|store i32 ‸%y, ptr %p"): "does not dominate",
	inBody("br i1 %c, label %a, label %b|a:|br label %b|b:|‸%y = phi i32 [0, %a]"):                   "lacks an entry",
	inBody("br label %a|a:|%y = phi i32 [0, %entry], [1, ‸%a]"):                                      "not a predecessor",
	inBody("br label %a|a:|fence acquire|‸%y = phi i32 [0, %entry]"):                                 "phis must come first",

	"declare void @llvm.note(metadata, i32)|" + inBody("call void @llvm.note(metadata i32 ‸%y, i32 %y)|%y = add i32 1, 1"): "does not dominate",

	inBody("‸%a = load atomic i24, ptr %p acquire, align 4"):                                                                                      "a power of two of bytes",
	inBody("‸%a = shufflevector <1 x i8> undef, <1 x i8> undef, <1 x i32> <i32 2>"):                                                               "a lane that its operands lack",
	inBody("‸musttail call void @f(i32 %x, ptr %p, i1 %c)|fence acquire"):                                                                         "followed by ret",
	inBody("call void @f(i32 ‸nonnull %x, ptr %p, i1 %c)"):                                                                                        "i32 cannot have the attributes 'nonnull'",
	inBody("call ‸noundef void %p()"):                                                                                                             "void cannot have",
	inBody("‸cleanupret from none unwind to caller|b:"):                                                                                           "must leave a cleanuppad",
	inBody("‸catchret from none to label %b|b:"):                                                                                                  "must leave a catchpad",
	"declare i32 @llvm.ctlz.i32(i32, i1 immarg)|" + inBody("‸call i32 @llvm.ctlz.i32(i32 %x, i1 %c)"):                                             "argument 2 of @llvm.ctlz.i32 must be a constant",
	"declare void @llvm.assume(i1)|" + inBody("‸call void @llvm.assume(i32 %x)"):                                                                  "the types of its declaration",
	"define void @f() personality ptr null {|ret void|b:|%c = cleanuppad within none []|unreachable|d:|‸%p = catchpad within %c []|unreachable|}": "within a catchswitch",

	"declare void @f(ptr ‸nounwind)":                 "cannot have the attributes 'nounwind'",
	"declare ‸range(i8 0, 1) ptr @f()":               "ptr cannot have",
	"‸declare void @f(token)":                        "is no intrinsic",
	"‸declare void @f(ptr sret(i8), ptr sret(i8))":   "only one sret",
	"‸declare internal void @f()":                    "is only declared",
	"‸define extern_weak void @f() {|ret void|}":     "no definition of a function",
	"‸define void @llvm.trap() {|ret void|}":         "cannot be defined",
	"@g = internal ‸hidden global i8 0":              "default visibility",
	"‸@g = appending global i8 0":                    "must be an array",
	"‸@g = common constant i8 0":                     "common and constant",
	"%t = type opaque|‸@g = global %t undef":         "a fixed size",
	"‸@g = external global <vscale x 1 x i8>":        "a fixed size",
	"@g = external global i8|‸@a = alias i8, ptr @g": "an alias of a definition",

	"@g = global i32 0|‸@g = global i32 1": "redefinition of @g",
	"@1 = global i32 0|‸@0 = global i32 1": "at least @2",
	"@g = global ptr ‸@h":                  "undefined value @h",
	"@g = global [2 x i8] ‸c\"abc\"":       "has 3 elements",
	"@g = global [1 x i8] c‸\"a":           "never closed",
	"@g = global ‸i0 0":                    "from 1 to",
	"target datalayout = ‸\"p:x\"":         "invalid entry",
	"define void @f() {‸|":                 "but the input ends",
	"define void @f() {|‸}":                "at least one block",
}

func TestMistakesAreRefusedAtTheirPlace(t *testing.T) {
	for marked, want := range mistakes {
		before, after, _ := strings.Cut(strings.ReplaceAll(marked, "|", "\n"), "‸")
		line, column := strings.Count(before, "\n")+1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])+1
		got, err := optlet.Verify([]byte(before+after), "llvm")
		if err != nil || len(got) == 0 || got[0].Severity != optlet.Fatal ||
			got[0].Line != line || got[0].Column != column || !strings.Contains(got[0].Message, want) {
			t.Errorf("%s\ngot %v, %v; want %d:%d: %s", marked, got, err, line, column, want)
		}
	}
}

func TestLLVMRefusesEachMistakeToo(t *testing.T) {
	for marked := range mistakes {
		if reference.Verify(t, "llvm", []byte(strings.NewReplacer("|", "\n", "‸", "").Replace(marked))) == nil {
			t.Errorf("opt accepts %s", marked)
		}
	}
}
