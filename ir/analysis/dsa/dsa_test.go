package dsa_test

import (
	"strings"
	"testing"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis/dsa"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/source"
)

const prelude = `
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
@global = internal global ptr null
@table = internal constant [1 x ptr] [ptr @set]
define internal void @set(ptr %to, ptr %value) {
  store ptr %value, ptr %to
  ret void
}
define internal ptr @make(i64 %count) {
  %size = shl i64 %count, 3
  %p = call ptr @malloc(i64 %size)
  ret ptr %p
}
define internal ptr @either(i1 %c, ptr %x, ptr %y) {
  br i1 %c, label %swap, label %done
swap:
  %r = call ptr @either(i1 false, ptr %y, ptr %x)
  ret ptr %r
done:
  ret ptr %x
}
define void @main(i64 %i, i1 %c) {
  %a = call ptr @make(i64 2)
  %b = call ptr @make(i64 3)
  %x = call ptr @make(i64 1)
  %y = call ptr @make(i64 %i)
  %a8 = getelementptr i8, ptr %a, i64 8
  %b8 = getelementptr i8, ptr %b, i64 8
`

// analyze returns the analysis of a main with a body, and a way to find its values' nodes.
func analyze(t *testing.T, body string) (*dsa.Analysis, func(string) dsa.Node) {
	m, problem := llvm.Read(source.New([]byte(prelude + strings.ReplaceAll(body, ";", "\n") + "\nret void\n}\n")))
	var bodies []*llvm.Func
	for i := 0; problem == nil && i < m.NumFuncs(); i++ {
		bodies = append(bodies, new(llvm.Func))
		problem = bodies[i].Read(m, i)
	}
	if problem != nil {
		t.Fatal(problem.Message)
	}
	a := dsa.Analyze(m, bodies, func(*llvm.Func) bool { return false }, true)
	main := a.Functions[len(bodies)-1]
	return a, func(name string) dsa.Node {
		for v := range ir.Value(main.Body.NumValues()) {
			if main.Body.Text(main.Body.Origin(v).Name) == name {
				return a.CellOf(main, v).Node
			}
		}
		t.Fatalf("no value %%%s", name)
		return 0
	}
}

func TestWhatALoadFinds(t *testing.T) {
	const both = "store ptr %x, ptr %a; store ptr %y, ptr %a8;"
	// Each body defines %r; want names those of %x and %y that share its node.
	for name, c := range map[string]struct{ body, want string }{
		"fields":           {both + "%r = load ptr, ptr %a8", "y"},
		"struct types":     {both + "%f = getelementptr {i32, ptr}, ptr %a, i64 0, i32 1; %r = load ptr, ptr %f", "y"},
		"overlap":          {both + "%f = getelementptr i8, ptr %a, i64 4; %r = load ptr, ptr %f", "xy"},
		"array":            {both + "%f = getelementptr ptr, ptr %a, i64 %i; %r = load ptr, ptr %f", "xy"},
		"array of structs": {both + "%f = getelementptr {ptr, ptr}, ptr %a, i64 %i; %r = load ptr, ptr %f", "x"},
		"negative offset":  {both + "%f = getelementptr i8, ptr %a8, i64 -8; %r = load ptr, ptr %f", "x"},
		"memcpy":           {both + "call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 0); %r = load ptr, ptr %b8", "y"},
		"vector":           {both + "%v = load <2 x i64>, ptr %a; store <2 x i64> %v, ptr %b; %r = load ptr, ptr %b", "x"},
		"aggregate":        {both + "%v = load {ptr, ptr}, ptr %a; %r = extractvalue {ptr, ptr} %v, 1", "y"},
		"integer":          {both + "%v = load i64, ptr %a; %w = or i64 %v, 1; store i64 %w, ptr %b; %r = load ptr, ptr %b", "x"},
		"contexts":         {"call void @set(ptr %a, ptr %x); call void @set(ptr %b, ptr %y); %r = load ptr, ptr %a", "x"},
		"indirect":         {"%f = load ptr, ptr @table; call void %f(ptr %a, ptr %x); call void %f(ptr %b, ptr %y); %r = load ptr, ptr %b", "y"},
		"recursion":        {"%r = call ptr @either(i1 %c, ptr %x, ptr %y)", "xy"},
		"global":           {"call void @set(ptr @global, ptr %x); %r = load ptr, ptr @global", "x"},
	} {
		_, node := analyze(t, c.body)
		got := ""
		for _, candidate := range []string{"x", "y"} {
			if node("r") == node(candidate) {
				got += candidate
			}
		}
		if got != c.want || node("a") == node("b") {
			t.Errorf("%s: %%r is %q and not %q, or %%a and %%b are one node", name, got, c.want)
		}
	}
}

func TestLinksDoNotMergeTheirObjects(t *testing.T) {
	const link = "%l = select i1 %c, ptr %a, ptr %b8; store ptr %x, ptr %l; %r = load ptr, ptr %b8;"
	if _, node := analyze(t, link); node("a") == node("b") || node("r") != node("x") {
		t.Error("a link merged its objects, or lost a store")
	}
	if _, node := analyze(t, link+"call void @free(ptr %l)"); node("a") != node("b") {
		t.Error("a pointer that is freed was taken for a link")
	}
}

func TestFlagsAndSizes(t *testing.T) {
	a, node := analyze(t, "store ptr %x, ptr %a; store ptr %a, ptr @global; store ptr %y, ptr %b; %n = ptrtoint ptr %b to i64; store i64 %n, ptr %y")
	for name, want := range map[string]struct {
		flags dsa.Flags
		size  uint32
	}{"a": {dsa.Global, 16}, "x": {dsa.Global, 8}, "b": {dsa.External, 24}, "y": {dsa.External, 0}} {
		if got := a.Facts(node(name)); got.Flags != want.flags|dsa.Heap || got.Size.Most != want.size || got.Size.Varies() != (want.size == 0) {
			t.Errorf("%%%s: %+v", name, *got)
		}
	}
}
