package analysis

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// MarkerCovers reports whether a lifetime marker that points to the start of an object is
// for all of a stack slot. Before LLVM 22 a marker has a size, which may be less, or -1.
func MarkerCovers(f *llvm.Func, marker, object ir.Value) bool {
	if f.Op(object) != llvm.Alloca {
		return false
	}
	args := f.Args(marker)
	if len(args) == 1 {
		return true
	}
	size, constant := f.IntValue(args[0])
	whole := f.AllocaSize(object)
	return constant && (size == -1 || whole != llvm.UnknownSize && size >= whole)
}
