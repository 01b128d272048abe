package analysis_test

import (
	"strings"
	"testing"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/source"
)

// eachFunction reads a module, and visits each function with its MemorySSA.
func eachFunction(t *testing.T, text string, visit func(*llvm.Func, *analysis.DomTree, *analysis.MemorySSA)) {
	t.Helper()
	module, problem := llvm.Read(source.New([]byte(text)))
	if problem != nil {
		t.Fatal(problem.Message)
	}
	var (
		f      llvm.Func
		dom    analysis.DomTree
		memory analysis.MemorySSA
	)
	for i := range module.NumFuncs() {
		if problem := f.Read(module, i); problem != nil {
			t.Fatalf("@%s: %s", module.FuncName(i), problem.Message)
		}
		memory.Build(&f, dom.Update(f.Core()))
		visit(&f, &dom, &memory)
		memory.Release()
	}
}

const surroundings = `
@g = global i32 0
@h = global i32 0
@same = alias i32, ptr @g
@outside = external global i32
declare void @any(ptr)
declare void @reads(ptr) memory(read)
declare void @arguments(ptr readonly, ptr writeonly) memory(argmem: readwrite)
declare void @borrows(ptr captures(none))
declare ptr @passes(ptr captures(ret: address, provenance)) memory(none)
declare void @pure(ptr) memory(none)
declare ptr @malloc(i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define void @f(ptr %p, ptr %q, ptr noalias %own, i64 %i, i1 %c) {
entry:
  %s = alloca [4 x i32]
  %t = alloca i32
  BODY
  ret void
}
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!5 = !{!"another language"}
!6 = !{!"word", !5, i64 0}
!7 = distinct !{!7}
!8 = distinct !{!8, !7}
!9 = distinct !{!9, !7}
`

var tags = strings.NewReplacer(
	"CHAR", "!tbaa !{!1, !1, i64 0}", "INT", "!tbaa !{!2, !2, i64 0}", "FLOAT", "!tbaa !{!3, !3, i64 0}",
	"FIRST", "!tbaa !{!4, !2, i64 0}", "SECOND", "!tbaa !{!4, !2, i64 4}", "WORD", "!tbaa !{!6, !6, i64 0}", "; ", "\n")

// Each row asks what the instruction before %x may do to what %x loads.
func TestWhatAnInstructionMayDoToALocation(t *testing.T) {
	const none, reads, writes, both = llvm.Effects(0), llvm.ReadsMemory, llvm.WritesMemory, llvm.AnyMemory
	for _, row := range []struct {
		want llvm.Effects
		body string
	}{
		{writes, "store i32 0, ptr %p; %x = load i32, ptr %q"},
		{reads, "%v = load i32, ptr %p; %x = load i32, ptr @g"},
		{none, "store i32 0, ptr @g; %x = load i32, ptr @h"},
		{writes, "store i32 0, ptr @same; %x = load i32, ptr @g"},
		{none, "store i32 0, ptr %p; %x = load i32, ptr %own"},
		{none, "store i64 0, ptr %p; %x = load i32, ptr @g"},
		{writes, "store i64 0, ptr %p; %x = load i32, ptr @outside"},

		// Escapes.
		{none, "call void @any(ptr %s); store i32 0, ptr %p; %x = load i32, ptr %s"},
		{none, "%l = load ptr, ptr %p; store ptr %s, ptr %p; store i32 0, ptr %l; %x = load i32, ptr %s"},
		{writes, "store ptr %s, ptr %p; %l = load ptr, ptr %p; store i32 0, ptr %l; %x = load i32, ptr %s"},
		{writes, "store ptr %own, ptr %p; %l = load ptr, ptr %p; store i32 0, ptr %l; %x = load i32, ptr %own"},
		{writes, "%n = ptrtoint ptr %s to i64; %l = inttoptr i64 %n to ptr; store i32 0, ptr %l; %x = load i32, ptr %s"},
		{writes, "%l = call ptr @passes(ptr %s); store i32 0, ptr %l; %x = load i32, ptr %s"},
		{none, "call void @borrows(ptr %s); call void @any(ptr %p); %x = load i32, ptr %s; call void @any(ptr %s)"},
		{both, "%l = select i1 %c, ptr %s, ptr %p; call void @pure(ptr %l); call void @any(ptr %p); %x = load i32, ptr %s"},
		{both, "br label %loop; loop:; call void @any(ptr %p); %x = load i32, ptr %s; store ptr %s, ptr %p; br i1 %c, label %loop, label %end; end:"},

		// Joins of pointers.
		{none, "%l = select i1 %c, ptr @g, ptr %t; store i32 0, ptr %l; %x = load i32, ptr %s"},
		{writes, "%l = select i1 %c, ptr @g, ptr %t; store i32 0, ptr %l; %x = load i32, ptr %t"},
		{writes, "%e = getelementptr i32, ptr %s, i64 2; br label %loop; loop:; %l = phi ptr [ %s, %entry ], [ %n, %loop ]; " +
			"%n = getelementptr i32, ptr %l, i64 1; store i32 0, ptr %l; %x = load i32, ptr %e; br i1 %c, label %loop, label %end; end:"},

		// Calls.
		{reads, "call void @reads(ptr %p); %x = load i32, ptr @g"},
		{reads, "call void @arguments(ptr %s, ptr %t); %x = load i32, ptr %s"},
		{writes, "call void @arguments(ptr %s, ptr %t); %x = load i32, ptr %t"},
		{none, "call void @arguments(ptr %s, ptr %t); %x = load i32, ptr @g"},
		{both, "%e = getelementptr i32, ptr %s, i64 2; call void @borrows(ptr %e); %x = load i32, ptr %s"},
		{reads, "call void @pure(ptr byval(i32) %t); %x = load i32, ptr %t"},
		{both, `call void @pure(ptr null) [ "unknown"() ]; %x = load i32, ptr @g`},
		{none, "%e = getelementptr i32, ptr %s, i64 2; call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr %p, i64 8, i1 false); %x = load i32, ptr %e"},
		{writes, "%e = getelementptr i32, ptr %s, i64 2; call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr %p, i64 %i, i1 false); %x = load i32, ptr %e"},
		{none, "%m = call ptr @malloc(i64 4); %x = load i32, ptr @g"},
		{both, "%m = call ptr @malloc(i64 4); %x = load i32, ptr @outside"},

		// Threads.
		{both, "fence acquire; %x = load i32, ptr @g"},
		{none, "fence acquire; %x = load i32, ptr %t"},
		{both, "%v = load atomic i32, ptr @h acquire, align 4; %x = load i32, ptr @g"},
		{none, "%v = load atomic i32, ptr @h monotonic, align 4; %x = load i32, ptr @g"},

		// Tags.
		{none, "store i32 0, ptr %p, FLOAT; %x = load i32, ptr %q, INT"},
		{writes, "store i32 0, ptr %p, FLOAT; %x = load i32, ptr %p, INT"},
		{writes, "store i32 0, ptr %p, CHAR; %x = load i32, ptr %q, SECOND"},
		{writes, "store i32 0, ptr %p, INT; %x = load i32, ptr %q, SECOND"},
		{none, "store i32 0, ptr %p, FIRST; %x = load i32, ptr %q, SECOND"},
		{writes, "store i32 0, ptr %p, WORD; %x = load i32, ptr %q, INT"},
		{writes, "store i32 0, ptr %p, !tbaa !99; %x = load i32, ptr %q, INT"},
		{none, "store i32 0, ptr %p, !noalias !{!8}; %x = load i32, ptr %q, !alias.scope !{!8}"},
		{writes, "store i32 0, ptr %p, !noalias !{!8}; %x = load i32, ptr %q, !alias.scope !{!8, !9}"},
	} {
		eachFunction(t, strings.Replace(surroundings, "BODY", tags.Replace(row.body), 1), func(f *llvm.Func, _ *analysis.DomTree, m *analysis.MemorySSA) {
			x := named(f, "%x")
			if got := m.Alias.Effect(f.Prev(x), m.Alias.LocationOf(x), analysis.Span{}); got != row.want {
				t.Errorf("%s: got effects %06b, want %06b", row.body, got, row.want)
			}
		})
	}
}

func named(f *llvm.Func, name string) ir.Value {
	for b := range f.Blocks() {
		for v := range f.Instructions(b) {
			if f.Describe(v) == name {
				return v
			}
		}
	}
	panic("no " + name)
}
