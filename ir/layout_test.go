package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/optlet/optlet/ir"
)

func checkBlock(t *testing.T, f *ir.Func, b ir.Block, want []ir.Value) {
	t.Helper()
	var backwards []ir.Value
	for v := f.Terminator(b); v != 0; v = f.Prev(v) {
		backwards = append(backwards, v)
	}
	slices.Reverse(backwards)
	if got := slices.Collect(f.Instructions(b)); !slices.Equal(got, want) || !slices.Equal(backwards, want) {
		t.Fatalf("got %v forwards and %v backwards, want %v", got, backwards, want)
	}
	for i, v := range want {
		if f.BlockOf(v) != b || f.ComesBefore(v, v) {
			t.Fatalf("value %d is in block %d, or comes before itself", v, f.BlockOf(v))
		}
		if i > 0 && (!f.ComesBefore(want[i-1], v) || f.ComesBefore(v, want[i-1])) {
			t.Fatalf("the values at %d and %d of %d are out of order", i-1, i, len(want))
		}
	}
}

func TestInstructionOrderMatchesAModel(t *testing.T) {
	f := newFunc()
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		f.Reset("")
		blocks, lists := []ir.Block{f.NewBlock(someType), f.NewBlock(someType)}, make([][]ir.Value, 2)
		var loose []ir.Value
		for range 300 {
			n := random.IntN(2)
			list := lists[n]
			if len(loose) == 0 {
				loose = append(loose, f.New(someOp, someType))
			}
			// Edits crowd at one place for some seeds, to use up the room between numbers.
			v, at := loose[0], random.IntN(max(1, min(len(list), 1<<(seed%8))))
			switch choice := random.IntN(8); {
			case len(list) == 0 || choice == 0:
				f.Append(blocks[n], v)
				list, loose = append(list, v), loose[1:]
			case choice == 1:
				f.Detach(list[at])
				loose = append(loose, list[at])
				list = slices.Delete(list, at, at+1)
			default:
				f.InsertBefore(v, list[at])
				list, loose = slices.Insert(list, at, v), loose[1:]
			}
			if lists[n] = list; random.IntN(10) == 0 {
				checkBlock(t, f, blocks[n], list)
			}
		}
	}
}

func TestBlockOrderMatchesAModel(t *testing.T) {
	random, f := rand.New(rand.NewPCG(1, 0)), newFunc()
	var want []ir.Block
	for range 1000 {
		shape := f.ShapeVersion()
		if at := random.IntN(len(want) + 1); at < len(want) && random.IntN(2) == 0 {
			if f.EraseBlock(want[at]); f.IsPlaced(want[at]) {
				t.Fatal("an erased block is still placed")
			}
			want = slices.Delete(want, at, at+1)
		} else {
			b, after := f.NewBlock(someType), ir.Block(0)
			if at > 0 {
				after = want[at-1]
			}
			f.PlaceBlock(b, after)
			want = slices.Insert(want, at, b)
		}
		if got := slices.Collect(f.Blocks()); !slices.Equal(got, want) || len(want) > 0 && f.LastBlock() != want[len(want)-1] {
			t.Fatalf("got %v ending in %d, want %v", got, f.LastBlock(), want)
		}
		if f.ShapeVersion() == shape {
			t.Fatal("the shape's version did not change")
		}
	}
}

func TestVersionsFollowEdits(t *testing.T) {
	f := newFunc()
	a, b := f.NewBlock(someType), f.NewBlock(someType)
	x, y := f.New(ir.Argument, someType), f.New(ir.Argument, someType)
	inst, branch := f.New(someOp, someType, x), f.New(someOp, someType, f.Label(a))
	f.Append(a, inst)
	f.Append(a, branch)
	for _, c := range []struct {
		name          string
		edit          func()
		text, reshape bool
	}{
		{"the same operand", func() { f.SetOperand(inst, 0, x) }, false, false},
		{"the same flags", func() { f.SetFlags(inst, 0) }, false, false},
		{"a candidate", func() { f.Erase(f.New(someOp, someType, x)) }, false, false},
		{"an operand", func() { f.SetOperand(inst, 0, y) }, true, false},
		{"all uses", func() { f.ReplaceAllUses(y, x) }, true, false},
		{"flags", func() { f.SetFlags(inst, 1) }, true, false},
		{"a target", func() { f.SetOperand(branch, 0, f.Label(b)) }, true, true},
		{"all uses of a label", func() { f.ReplaceAllUses(f.Label(b), f.Label(a)) }, true, true},
		{"one more target", func() { f.AppendOperand(branch, f.Label(b)) }, true, true},
		{"an instruction", func() { f.Erase(inst) }, true, false},
		{"the terminator", func() { f.Erase(branch) }, true, true},
	} {
		version, shape := f.Version(), f.ShapeVersion()
		c.edit()
		if text, reshape := f.Version() != version, f.ShapeVersion() != shape; text != c.text || reshape != c.reshape {
			t.Errorf("%s: the version changed: %v; the shape's changed: %v", c.name, text, reshape)
		}
	}
}

func TestMadeTextOutlivesTheFunction(t *testing.T) {
	f := new(ir.Func)
	f.Reset("source")
	whole, made := ir.Span{End: 6}, f.MakeText("a", "", "b")
	text := f.Text(made)
	if f.Text(whole) != "source" || f.IsMade(whole) || !f.IsMade(made) || !f.MakeText("").Empty() {
		t.Error("made text and the source are confused")
	}
	f.Reset("other")
	if f.MakeText("xy"); text != "ab" {
		t.Errorf("the text became %q", text)
	}
}
