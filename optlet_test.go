package optlet_test

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/filetest"
	"github.com/optlet/optlet/internal/irgen"
)

// diamond has a slot that mem2reg turns into a phi, and one that it must keep.
const diamond = `; Naïve 变量 ✓
declare void @escape(ptr)

define i32 @"größe"(i1 %c) {
entry:
  %x = alloca i32, align 4
  %kept = alloca i32, align 4
  call void @escape(ptr %kept)
  store i32 1, ptr %x, align 4
  br i1 %c, label %then, label %join

then:                                             ; preds = %entry
  store i32 2, ptr %x, align 4
  br label %join

join:                                             ; preds = %then, %entry
  %result = load i32, ptr %x, align 4
  ret i32 %result
}

define void @idle() {
  ret void
}
`

func optimize(t *testing.T, source string, options optlet.Options) *optlet.Result {
	t.Helper()
	result, err := optlet.Optimize([]byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantUsageError(t *testing.T, err error, parts ...string) {
	t.Helper()
	var usage *optlet.UsageError
	if !errors.As(err, &usage) {
		t.Fatalf("got %v, want a usage error with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(usage.Message, part) {
			t.Errorf("%q lacks %q", usage.Message, part)
		}
	}
}

func TestPipelinesAreReadAsOptReadsThem(t *testing.T) {
	for text, want := range map[string]string{
		"mem2reg":                            "mem2reg",
		" mem2reg , verify\n":                "mem2reg verify",
		"function(mem2reg,verify),mem2reg":   "mem2reg verify mem2reg",
		"module(function(mem2reg), verify )": "mem2reg verify",
		"function(print<domtree>)":           "print<domtree>",
	} {
		if got := strings.Join(optimize(t, diamond, optlet.Options{Passes: text}).Pipeline, " "); got != want {
			t.Errorf("%q ran %q, want %q", text, got, want)
		}
	}
}

func TestNoPipelineMeansDefault(t *testing.T) {
	got, want := optimize(t, diamond, optlet.Options{}), optimize(t, diamond, optlet.Options{Passes: "default"})
	if !slices.Equal(got.Pipeline, want.Pipeline) || slices.Contains(got.Pipeline, "default") || got.Output.String() == diamond {
		t.Errorf("ran %q, and default is %q", got.Pipeline, want.Pipeline)
	}
}

func TestABadPipelineIsAUsageError(t *testing.T) {
	for text, want := range map[string][]string{
		"mem2rag":                    {`unknown pass "mem2rag"`, `did you mean "mem2reg"`, "verify"},
		"sroa<modify-cfg>":           {`the pass "sroa" takes no parameters`},
		"MEM2REG":                    {`did you mean "mem2reg"`},
		"mem2reg,,verify":            {"empty pass name"},
		"function(mem2reg":           {"unbalanced"},
		"mem2reg)":                   {"unbalanced"},
		"mem2reg),function(verify":   {"unbalanced"},
		"loop(mem2reg)":              {`"loop"`, "function(...)"},
		strings.Repeat("x", 100_000): {"unknown pass"},
	} {
		_, err := optlet.Optimize([]byte(diamond), optlet.Options{Passes: text})
		wantUsageError(t, err, want...)
	}
	_, err := optlet.Optimize([]byte(diamond), optlet.Options{Dialect: "lvm"})
	wantUsageError(t, err, `unknown dialect "lvm"`, `"llvm"`)
}

func TestEveryPassIsDescribed(t *testing.T) {
	seen := map[string]bool{}
	for _, p := range optlet.Passes() {
		if !strings.HasSuffix(p.Description, ".") || len(p.Dialects) == 0 {
			t.Errorf("%+v needs a sentence and a dialect", p)
		}
		for _, name := range append(p.Aliases, p.Name) {
			if seen[name] {
				t.Errorf("%q names two passes", name)
			}
			seen[name] = true
		}
	}
}

func TestOptnoneIsHonouredAndExplained(t *testing.T) {
	source := strings.Replace(diamond, "(i1 %c) {", "(i1 %c) #0 {", 1) + "\nattributes #0 = { noinline optnone }\n"
	result := optimize(t, source, optlet.Options{})
	if result.Output.String() != source || len(result.Warnings) != 1 ||
		result.Warnings[0].Line != 4 || !strings.Contains(result.Warnings[0].Message, "-ignore-optnone") {
		t.Errorf("got warnings %v and\n%s", result.Warnings, result.Output)
	}
	if warnings := optimize(t, source, optlet.Options{Passes: "verify"}).Warnings; len(warnings) > 0 {
		t.Errorf("verify skips nothing, but warns: %v", warnings)
	}
	result = optimize(t, source, optlet.Options{IgnoreOptnone: true})
	if strings.Contains(result.Output.String(), "load") || len(result.Warnings) > 0 {
		t.Errorf("got warnings %v and\n%s", result.Warnings, result.Output)
	}
}

func TestATraceHoldsOnlyWhatChanged(t *testing.T) {
	result := optimize(t, diamond, optlet.Options{Passes: "verify,mem2reg,mem2reg", Trace: true})
	if len(result.Steps) != 1 {
		t.Fatalf("got %d steps, want one", len(result.Steps))
	}
	step := result.Steps[0]
	if step.Index != 1 || step.Pass != "mem2reg" || !strings.Contains(step.Function, "größe") ||
		!strings.Contains(diamond, step.Before.Text) || !strings.Contains(result.Output.String(), step.After.Text) {
		t.Fatalf("got step %d, %s on %s:\n%s\n%s", step.Index, step.Pass, step.Function, step.Before.Text, step.After.Text)
	}
	find := func(listing *optlet.Listing, text string) (value uint32, inputLine int) {
		i := slices.IndexFunc(strings.Split(listing.Text, "\n"), func(line string) bool { return strings.Contains(line, text) })
		return listing.Values[i], listing.Lines[i]
	}
	before, _ := find(step.Before, "ret i32")
	if after, line := find(step.After, "ret i32"); before == 0 || after != before || line != 18 {
		t.Errorf("the return was value %d, and is value %d from line %d", before, after, line)
	}
}

func TestOneFunctionCanBeTracedAlone(t *testing.T) {
	const body = "() {\n  %slot = alloca i32\n  ret void\n}\n"
	options := optlet.Options{Passes: "verify,mem2reg", Trace: true, Remarks: true, Function: "@second"}
	result := optimize(t, "define void @first"+body+"define void @second"+body, options)
	if !slices.Equal(result.Functions, []string{"first", "second"}) || result.Output.String() != "" {
		t.Errorf("got functions %q and output %q", result.Functions, result.Output.String())
	}
	if len(result.Steps) != 1 || result.Steps[0].Function != "second" {
		t.Errorf("got steps %+v", result.Steps)
	}
	if len(result.Remarks) != 1 || result.Remarks[0].Function != "second" || result.Remarks[0].Index != 1 {
		t.Errorf("got remarks %+v", result.Remarks)
	}
}

func TestReportsComeOnlyWhenAskedFor(t *testing.T) {
	plain := optimize(t, diamond, optlet.Options{Passes: "mem2reg"})
	if len(plain.Remarks)+len(plain.Steps)+len(plain.Timings) > 0 || len(plain.Stats) == 0 {
		t.Errorf("got %+v", plain)
	}
	full := optimize(t, diamond, optlet.Options{Passes: "mem2reg", Remarks: true, TimePasses: true, Trace: true})
	if !slices.ContainsFunc(full.Remarks, func(r optlet.Remark) bool { return r.Missed && r.Line == 7 }) {
		t.Errorf("no remark on the slot that escapes: %+v", full.Remarks)
	}
	if !slices.ContainsFunc(full.Timings, func(timing optlet.Timing) bool { return timing.Name == "mem2reg" }) {
		t.Errorf("no time for the pass: %+v", full.Timings)
	}
	if quiet := optimize(t, diamond, optlet.Options{Passes: "mem2reg", DisableOutput: true}); quiet.Output.Len() > 0 || !slices.Equal(quiet.Stats, plain.Stats) {
		t.Errorf("got %+v", quiet)
	}
}

func TestTextIsTheSameHoweverItIsTaken(t *testing.T) {
	text := optimize(t, diamond, optlet.Options{}).Output
	var written bytes.Buffer
	n, err := text.WriteTo(&written)
	if err != nil || int(n) != text.Len() || written.String() != text.String() || string(text.AppendTo([]byte("x"))) != "x"+text.String() {
		t.Errorf("wrote %d of %d bytes: %v", n, text.Len(), err)
	}
}

func TestResultsDoNotDependOnThreadsOrOnReports(t *testing.T) {
	source := string(irgen.Module(1, 80, irgen.Options{}))
	pipeline := strings.Join(filetest.PassNames("llvm"), ",")
	options := optlet.Options{Passes: pipeline, Remarks: true, Trace: true, Threads: 1}
	want := optimize(t, source, options)
	var running sync.WaitGroup
	for _, threads := range []int{1, 2, 7} {
		options.Threads = threads
		running.Add(1)
		go func(options optlet.Options) {
			defer running.Done()
			if got, err := optlet.Optimize([]byte(source), options); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("the result on %d threads differs: %v", threads, err)
			}
		}(options)
	}
	running.Wait()
	if got := optimize(t, source, optlet.Options{Passes: pipeline}).Output.String(); got != want.Output.String() {
		t.Errorf("asking for remarks and a trace changes line %s", filetest.FirstDifference(got, want.Output.String()))
	}
}
