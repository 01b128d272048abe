package pass

import "github.com/optlet/optlet/ir/llvm"

// ModulePass sees and changes all functions at once.
type ModulePass func(*Context, *Module)

// Module is an LLVM module with all its bodies read.
type Module struct {
	*llvm.Module
	Bodies []*llvm.Func
	// Exempt reports whether a function must be left as it is.
	Exempt func(*llvm.Func) bool
	// Enter makes function i the one that the Context's remarks are about.
	Enter func(i int)
}
