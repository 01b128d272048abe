package dse_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
)

var seeds = flag.Int("seeds", 400, "how many random functions to run")

// runtime calls a function many times, and prints a hash of what it read and of
// all that is left for its caller, also after a longjmp. The functions under test
// never touch the hash or the dice, so those count as inaccessible.
const runtime = `
@hash = global i32 0
@dice = global i32 0
@buffer = global [64 x i64] zeroinitializer, align 16
@given = global [32 x i8] zeroinitializer
@g = global [32 x i8] zeroinitializer
@escaped = global ptr null
@format = constant [4 x i8] c"%x\0A\00"
declare i32 @printf(ptr, ...)
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32)
declare ptr @calloc(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
define void @sink(i32 %x) nounwind willreturn memory(inaccessiblemem: readwrite) {
  %old = load i32, ptr @hash
  %mixed = mul i32 %old, 31
  %new = add i32 %mixed, %x
  store i32 %new, ptr @hash
  ret void
}
define i2 @roll() nounwind willreturn memory(inaccessiblemem: readwrite) {
  %old = load i32, ptr @dice
  %mixed = mul i32 %old, 1664525
  %new = add i32 %mixed, 1013904223
  store i32 %new, ptr @dice
  %high = lshr i32 %new, 30
  %roll = trunc i32 %high to i2
  ret i2 %roll
}
define void @leave() nounwind memory(inaccessiblemem: readwrite) {
  %roll = call i2 @roll()
  switch i2 %roll, label %stay [ i2 0, label %jump ]
jump:
  call void @_longjmp(ptr @buffer, i32 1)
  unreachable
stay:
  ret void
}
define void @peek(ptr captures(none) %p) nounwind willreturn memory(argmem: read, inaccessiblemem: readwrite) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %p, i32 %i
  %x = load i32, ptr %at, align 1
  call void @sink(i32 %x)
  %next = add i32 %i, 1
  switch i32 %next, label %loop [ i32 8, label %done ]
done:
  ret void
}
define void @peekEscaped() {
  %p = load ptr, ptr @escaped
  call void @peek(ptr %p)
  ret void
}
define void @once(ptr %f) {
  store ptr @g, ptr @escaped
  %again = call i32 @_setjmp(ptr @buffer)
  switch i32 %again, label %done [ i32 0, label %call ]
call:
  %result = call ptr %f(ptr @given)
  call void @peek(ptr %result)
  br label %done
done:
  call void @peek(ptr @given)
  call void @peek(ptr @g)
  call void @peekEscaped()
  ret void
}
define void @try(ptr %f) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.memset.p0.i64(ptr @given, i8 %i, i64 32, i1 false)
  call void @llvm.memset.p0.i64(ptr @g, i8 %i, i64 32, i1 false)
  call void @once(ptr %f)
  %next = add i8 %i, 1
  switch i8 %next, label %loop [ i8 100, label %done ]
done:
  %hash = load i32, ptr @hash
  call i32 (ptr, ...) @printf(ptr @format, i32 %hash)
  store i32 0, ptr @hash
  ret void
}
`

// writeFunction writes a graph with any loops in it. Its blocks mostly write, and
// seldom read, through a cursor that moves over two of four 32-byte objects.
func writeFunction(out *strings.Builder, seed int) {
	random, count := rand.New(rand.NewPCG(uint64(seed), 0)), 0
	pick := func(all ...any) any { return all[random.IntN(len(all))] }
	effect := func(format string, args ...any) { fmt.Fprintf(out, format+"\n", args...) }
	value := func(format string, args ...any) string {
		count++
		effect("%%v%d = "+format, append([]any{count}, args...)...)
		return fmt.Sprintf("%%v%d", count)
	}
	objects := []any{pick("%p", "%slot", "%heap", "@g"), pick("%p", "%slot", "%heap", "@g")}
	address := func() string {
		base := objects[0]
		if random.IntN(3) != 0 {
			base = value("load ptr, ptr %%cursor")
		}
		return value("getelementptr i8, ptr %s, i64 %d", base, pick(0, 0, 0, 2, 4, 8))
	}
	effect("define ptr @f%d(ptr %s %%p) {\n%%slot = alloca [32 x i8]\n%%cursor = alloca ptr", seed, pick("", "noalias"))
	effect("%%heap = call ptr @calloc(i64 32, i64 1)\ncall void @llvm.memset.p0.i64(ptr %%slot, i8 9, i64 32, i1 false)")
	effect("store ptr %s, ptr %%cursor\nbr label %%b0", objects[0])
	blocks := 1 + random.IntN(6)
	for b := range blocks {
		effect("b%d:", b)
		for range random.IntN(6) {
			switch random.IntN(16) {
			case 0, 1:
				index := value("zext i2 %s to i64", value("call i2 @roll()"))
				effect("store ptr %s, ptr %%cursor", value("getelementptr i32, ptr %s, i64 %s", pick(objects...), index))
			case 2:
				effect("call void @sink(i32 %s)", value("load i32, ptr %s, align 1", address()))
			case 3:
				effect("store i32 %s, ptr %s, align 1", value("load i32, ptr %s, align 1", address()), address())
			case 4:
				effect("call void @llvm.memmove.p0.p0.i64(ptr %s, ptr %s, i64 %d, i1 false)", address(), address(), pick(4, 7, 12))
			case 5, 6:
				effect("call void @llvm.memset.p0.i64(ptr %s, i8 %d, i64 %d, i1 false)", address(), pick(0, 1, 2), pick(4, 7, 12))
			case 7:
				effect("call void @%s", pick("leave()", "leave()", "peekEscaped()", fmt.Sprintf("peek(ptr %s)", objects[0])))
			case 8:
				effect("store ptr %s, ptr @escaped", pick("%heap", "@g"))
			default:
				effect("store %s %d, ptr %s, align 1", pick("i8", "i32", "i32", "i64"), pick(0, 1, 3+count%100), address())
			}
		}
		effect("switch i2 %s, label %%b%d [ i2 0, label %%b%d ]", value("call i2 @roll()"), b+1, random.IntN(blocks+1))
	}
	effect("b%d:\nret ptr %s\n}", blocks, pick("%heap", "@g"))
}

func TestRandomWritesAreSeenAsBefore(t *testing.T) {
	source, main := new(strings.Builder), "define i32 @main() {\n"
	for seed := range *seeds {
		writeFunction(source, seed)
		main += fmt.Sprintf("call void @try(ptr @f%d)\n", seed)
	}
	module := []byte(source.String() + runtime + main + "ret i32 0\n}\n")
	result, err := optlet.Optimize(module, optlet.Options{Passes: "mem2reg,dse", VerifyEach: true})
	if err != nil {
		t.Fatal(err)
	}
	reference.SameBehaviour(t, reference.Run(t, module), result.Output.AppendTo(nil))
	kinds := 0
	for _, stat := range result.Stats {
		if stat.Pass == "dse" && stat.Count >= 10 {
			kinds++
		}
	}
	if kinds < 5 {
		t.Errorf("the functions give too little work: %v", result.Stats)
	}
}
