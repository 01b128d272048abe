package passes

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis/ownership"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/sil"
	"github.com/optlet/optlet/ir/source"
	"github.com/optlet/optlet/passes/pass"
)

// Dialect is a kind of IR.
type Dialect uint8

// The dialects.
const (
	LLVM Dialect = iota
	SIL
	numDialects
)

// NumDialects is one more than the last Dialect.
const NumDialects = numDialects

var dialects = [numDialects]struct {
	name, title string
	read        func(*source.File) (ir.Module, *source.Problem)
	newBody     func() ir.Body
	// newChecker, if there is one, makes the checks that need the dominator tree.
	newChecker func() func(*pass.Context) *source.Problem
}{
	LLVM: {
		name: "llvm", title: "LLVM IR",
		read:    func(file *source.File) (ir.Module, *source.Problem) { return llvm.Read(file) },
		newBody: func() ir.Body { return new(llvm.Func) },
	},
	SIL: {
		name: "sil", title: "SIL",
		read:    func(file *source.File) (ir.Module, *source.Problem) { return sil.Read(file) },
		newBody: func() ir.Body { return new(sil.Func) },
		newChecker: func() func(*pass.Context) *source.Problem {
			verifier := new(ownership.Verifier)
			return func(c *pass.Context) *source.Problem { return verifier.Verify(c.Body.(*sil.Func), c.Dom(), c.Source) }
		},
	},
}

// String returns the name by which users ask for the dialect.
func (d Dialect) String() string { return dialects[d].name }

// Read reads a file down to its function bodies.
func (d Dialect) Read(file *source.File) (ir.Module, *source.Problem) { return dialects[d].read(file) }

// Recognize returns the dialect that text is written in.
func Recognize(text string) Dialect {
	if sil.Recognize(text) {
		return SIL
	}
	return LLVM
}
