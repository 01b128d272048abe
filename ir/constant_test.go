package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/optlet/optlet/ir"
)

func TestEqualConstantsAndNoOthersShareAnID(t *testing.T) {
	type key struct {
		ir.Constant
		operand ir.Value
	}
	f := newFunc()
	for seed, count := range []int{10, 20_000, 100, 3000} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		f.Reset("")
		known, keys := map[key]ir.Value{}, map[ir.Value]key{}
		operands := []ir.Value{f.Undef(100), f.Undef(101)}
		for range count {
			k := key{Constant: ir.Constant{
				Op: someOp + ir.Op(random.IntN(2)), Mode: uint8(random.IntN(2)), Flags: ir.Flags(random.IntN(2)) << 14,
				Type: ir.Type(random.IntN(3)), Aux: random.Uint32N(2), Bits: random.Uint64N(4) << (random.IntN(32) * 2),
			}}
			list := operands[random.IntN(3):]
			if len(list) > 0 {
				k.operand = list[0]
			}
			v := f.Intern(k.Constant, list...)
			if old, seen := known[k]; seen && old != v {
				t.Fatalf("%+v is both %d and %d", k, old, v)
			}
			if other, seen := keys[v]; seen && other != k {
				t.Fatalf("%d is both %+v and %+v", v, other, k)
			}
			known[k], keys[v] = v, k
			if !f.IsConstant(v) || f.ConstantOf(v) != k.Constant || !slices.Equal(f.Operands(v), list) || f.BlockOf(v) != 0 {
				t.Fatalf("%+v came back as %+v", k, f.ConstantOf(v))
			}
		}
	}
}

func TestAReusedFunctionAllocatesNothing(t *testing.T) {
	f := newFunc()
	fill := func() {
		f.Reset("")
		b := f.NewBlock(someType)
		f.PlaceBlock(b, 0)
		for i := range uint64(1000) {
			f.Append(b, f.New(someOp, someType, f.Scalar(someOp, someType, i)))
		}
		f.ComesBefore(f.First(b), f.Terminator(b))
	}
	if allocations := testing.AllocsPerRun(5, fill); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
