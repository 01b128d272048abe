package predictable_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
	"github.com/optlet/optlet/internal/shapes"
)

// wideWrites makes a function that writes ranges of one slot, some of them on a
// branch, in a loop or volatile, and prints a sum of the bytes that it reads.
func wideWrites(seed int) string {
	const size, steps = 200, 150
	random, out := rand.New(rand.NewPCG(uint64(seed), 0)), new(strings.Builder)
	emit := func(format string, args ...any) { fmt.Fprintf(out, format+"\n", args...) }
	emit("define void @f%d(i32 %%sum0) {\n%%slot = alloca [%d x i8]", seed, size)
	emit("call void @llvm.memset.p0.i64(ptr %%slot, i8 0, i64 %d, i1 false)", size)
	for i := range steps {
		begin := random.IntN(size)
		emit("%%to%d = getelementptr i8, ptr %%slot, i64 %d", i, begin)
		emit("%%from%d = getelementptr i8, ptr %%slot, i64 %d", i, random.IntN(size))
		emit("br label %%head%[1]d\nhead%[1]d:\n%%byte%[1]d = load i8, ptr %%from%[1]d", i)
		emit("br i1 %[2]v, label %%write%[1]d, label %%join%[1]d\nwrite%[1]d:", i, random.IntN(3) > 0)
		emit("call void @llvm.memset.p0.i64(ptr %%to%d, i8 %[1]d, i64 %d, i1 %v)", i, 1+random.IntN(size-begin), random.IntN(16) == 0)
		if random.IntN(8) == 0 {
			emit("%%again%[1]d = load i8, ptr %%from%[1]d\n%%changed%[1]d = icmp ne i8 %%again%[1]d, %%byte%[1]d", i)
			emit("br i1 %%changed%[1]d, label %%head%[1]d, label %%join%[1]d", i)
		} else {
			emit("br label %%join%d", i)
		}
		emit("join%[1]d:\n%%wide%[1]d = zext i8 %%byte%[1]d to i32\n%%mixed%[1]d = mul i32 %%sum%[1]d, 31", i)
		emit("%%sum%d = add i32 %%mixed%[2]d, %%wide%[2]d", i+1, i)
	}
	emit("call i32 (ptr, ...) @printf(ptr @format, i32 %%sum%d)\nret void\n}", steps)
	return out.String()
}

func TestWideWritesReachTheSameLoads(t *testing.T) {
	module, calls := `@format = constant [4 x i8] c"%u\0A\00"
declare i32 @printf(ptr, ...)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
`, ""
	for seed := range 10 {
		module += wideWrites(seed)
		calls += fmt.Sprintf("call void @f%d(i32 0)\n", seed)
	}
	module += "define i32 @main() {\n" + calls + "ret i32 0\n}\n"
	result, err := optlet.Optimize([]byte(module), optlet.Options{Passes: "predictable-memopt", VerifyEach: true})
	if err != nil {
		t.Fatal(err)
	}
	output := result.Output.String()
	if before, after := strings.Count(module, "load"), strings.Count(output, "load"); after > before*3/4 {
		t.Errorf("%d loads became %d", before, after)
	}
	reference.SameBehaviour(t, reference.Run(t, []byte(module)), []byte(output))
}

func TestOnlyAResultOutOfProportionIsCutShort(t *testing.T) {
	for _, name := range []string{"optional-fills.ll", "wide-copy-chain.ll"} {
		all := shapes.All()
		shape := all[slices.IndexFunc(all, func(s shapes.Shape) bool { return s.Name == name })]
		for units, wantCut := range map[int]bool{200: false, 1500: true} {
			result, err := optlet.Optimize(shape.Text(units), optlet.Options{Passes: "predictable-memopt", Remarks: true, VerifyEach: true})
			if err != nil {
				t.Fatal(err)
			}
			stays := strings.Contains(result.Output.String(), "= load")
			says := slices.ContainsFunc(result.Remarks, func(r optlet.Remark) bool { return strings.Contains(r.Message, "too many") })
			if stays != wantCut || says != wantCut {
				t.Errorf("%s at %d units: loads stay: %v; a remark says why: %v", name, units, stays, says)
			}
		}
	}
}
