package simplifycfg_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/reference"
)

var seeds = flag.Int("seeds", 300, "how many random graphs to run")

// runtime lets each function print a hash of the effects that it had, over many inputs.
const runtime = `
@hash = global i32 0
@fuel = global i32 0
@format = constant [4 x i8] c"%x\0A\00"
declare i32 @printf(ptr, ...)
define i1 @effect(i8 %x) {
  %old = load i32, ptr @hash
  %mixed = mul i32 %old, 31
  %wide = zext i8 %x to i32
  %new = add i32 %mixed, %wide
  store i32 %new, ptr @hash
  %fuel = load i32, ptr @fuel
  %less = sub i32 %fuel, 1
  store i32 %less, ptr @fuel
  %more = icmp sgt i32 %less, 0
  ret i1 %more
}
define void @try(ptr %f) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %high = ashr i8 %i, 5
  %low = srem i8 %i, 5
  store i32 9, ptr @fuel
  %result = call i8 %f(i8 %high, i8 %low)
  call i1 @effect(i8 %result)
  %next = add i8 %i, 1
  %more = icmp ne i8 %next, 0
  br i1 %more, label %loop, label %done
done:
  %hash = load i32, ptr @hash
  call i32 (ptr, ...) @printf(ptr @format, i32 %hash)
  store i32 0, ptr @hash
  ret void
}
`

// writeGraph writes a function of nearly empty blocks that test three variables
// against small numbers. Only a block that burns fuel may branch back.
func writeGraph(out *strings.Builder, seed int) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	line := func(format string, args ...any) { fmt.Fprintf(out, format+"\n", args...) }
	pick := func(words string) string { all := strings.Fields(words); return all[random.IntN(len(all))] }
	count := 0
	value := func(format string, args ...any) string {
		count++
		line("%%v%d = %s", count, fmt.Sprintf(format, args...))
		return fmt.Sprintf("%%v%d", count)
	}
	variable := func() string { return value("load i8, ptr %s", pick("%a %a %b %c")) }
	operand := func() string {
		if random.IntN(4) == 0 {
			return variable()
		}
		return pick("-1 0 1 2 3")
	}
	line("define i8 @f%d(i8 %%x, i8 %%y) {\n%%a = alloca i8\n%%b = alloca i8\n%%c = alloca i8", seed)
	line("store i8 %%x, ptr %%a\nstore i8 %%y, ptr %%b\nstore i8 0, ptr %%c\nbr label %%b0")
	blocks := 3 + random.IntN(20)
	for b := range blocks {
		ahead := func() int { return min(b+1+random.IntN(4), blocks) }
		line("b%d:", b)
		switch random.IntN(8) {
		case 0, 1:
			line("store i8 %s, ptr %s", operand(), pick("%a %b %c %c"))
		case 2:
			line("store i8 %s, ptr %s", value("%s i8 %s, %s", pick("add xor and"), variable(), operand()), pick("%b %c"))
		case 3:
			value("call i1 @effect(i8 %d)", b)
		}
		switch random.IntN(12) {
		case 0, 1, 2, 3:
			line("br label %%b%d", ahead())
		case 4:
			line("br i1 %s, label %%b%d, label %%b%d", value("call i1 @effect(i8 %s)", variable()), random.IntN(b+1), ahead())
		case 5:
			line("switch i8 %s, label %%b%d [ i8 %s, label %%b%d i8 %s, label %%b%d ]", variable(), ahead(), pick("-1 0"), ahead(), pick("1 2"), ahead())
		default:
			test := value("icmp %s i8 %s, %s", pick("eq eq eq ne slt sge ult ugt"), variable(), operand())
			line("br i1 %s, label %%b%d, label %%b%d", test, ahead(), ahead())
		}
	}
	line("b%d:", blocks)
	line("ret i8 %s\n}", variable())
}

func TestRandomGraphsKeepTheirEffects(t *testing.T) {
	var module, calls strings.Builder
	for seed := range *seeds {
		writeGraph(&module, seed)
		fmt.Fprintf(&calls, "call void @try(ptr @f%d)\n", seed)
	}
	source := []byte(module.String() + runtime + "define i32 @main() {\n" + calls.String() + "ret i32 0\n}\n")
	want := reference.Run(t, source)
	for _, pipeline := range []string{"mem2reg,simplifycfg", "simplifycfg,mem2reg,adce,simplifycfg", "mem2reg,adce"} {
		t.Run(pipeline, func(t *testing.T) {
			result, err := optlet.Optimize(source, optlet.Options{Passes: pipeline, VerifyEach: true})
			if err != nil {
				t.Fatal(err)
			}
			reference.SameBehaviour(t, want, result.Output.AppendTo(nil))
		})
	}
}
