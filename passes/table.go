// Package passes holds the table of passes and dialects, reads pipelines, and
// runs them over a module. Each pass is a package below this one.
package passes

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/sil"
	"github.com/optlet/optlet/passes/adce"
	"github.com/optlet/optlet/passes/dse"
	"github.com/optlet/optlet/passes/mem2reg"
	"github.com/optlet/optlet/passes/newgvn"
	"github.com/optlet/optlet/passes/pass"
	"github.com/optlet/optlet/passes/poolalloc"
	"github.com/optlet/optlet/passes/predictable"
	"github.com/optlet/optlet/passes/printdom"
	"github.com/optlet/optlet/passes/printmemory"
	"github.com/optlet/optlet/passes/simplify"
	"github.com/optlet/optlet/passes/simplifycfg"
	"github.com/optlet/optlet/passes/sroa"
)

// Pass is one row of the table. The command, the JSON API and the site all read it.
type Pass struct {
	Name    string
	Aliases []string
	Summary string
	// Observes says that the pass changes nothing, so it also runs on exempt functions.
	Observes bool

	// Each dialect that the pass serves has a maker here, or else a pipeline
	// that the name stands for.
	makers    [numDialects]maker
	pipelines [numDialects]string
	// A pass over a whole LLVM module has this instead. It reads the parameters,
	// which stand in angle brackets after the name, and returns the pass.
	configure func(parameters []string) (pass.ModulePass, error)
	// whole is what configure returned, in a step of a pipeline.
	whole pass.ModulePass
}

// maker makes one thread's instance of a pass, which owns its scratch space.
type maker func() instance

type instance func(*pass.Context, ir.Body)

// runs adapts a pass over one dialect's functions.
func runs[F ir.Body](run func(*pass.Context, F)) instance {
	return func(c *pass.Context, body ir.Body) { run(c, body.(F)) }
}

// Table lists every pass.
var Table = []*Pass{
	{
		Name:      "default",
		Summary:   "Run the dialect's best pipeline.",
		pipelines: [numDialects]string{LLVM: "sroa,newgvn,dse,adce,simplifycfg", SIL: "mem2reg,predictable-memopt"},
	},
	verifyPass,
	{
		Name:    "mem2reg",
		Summary: "Promote stack slots to SSA values.",
		makers: [numDialects]maker{
			LLVM: func() instance { return runs[*llvm.Func](new(mem2reg.LLVM).Run) },
			SIL:  func() instance { return runs[*sil.Func](new(mem2reg.SIL).Run) },
		},
	},
	{
		Name:    "predictable-memopt",
		Summary: "Replace loads from allocations with the values that are available, element by element.",
		makers: [numDialects]maker{
			LLVM: func() instance { return runs[*llvm.Func](new(predictable.LLVM).Run) },
			SIL:  func() instance { return runs[*sil.Func](new(predictable.SIL).Run) },
		},
	},
	{
		Name:    "sroa",
		Summary: "Split stack slots into the pieces that are used apart, and promote those.",
		makers:  [numDialects]maker{LLVM: func() instance { return runs[*llvm.Func](new(sroa.Pass).Run) }},
	},
	{
		Name:    "instsimplify",
		Summary: "Replace the operations that equal a constant or one of their inputs.",
		makers:  [numDialects]maker{LLVM: func() instance { return runs[*llvm.Func](new(simplify.Pass).Run) }},
	},
	{
		Name:    "newgvn",
		Aliases: []string{"gvn"},
		Summary: "Remove what is computed, loaded or stored again, by numbering values and memory.",
		makers:  [numDialects]maker{LLVM: func() instance { return runs[*llvm.Func](new(newgvn.Pass).Run) }},
	},
	{
		Name:    "dse",
		Summary: "Remove the stores that nothing reads, or that change nothing.",
		makers:  [numDialects]maker{LLVM: func() instance { return runs[*llvm.Func](new(dse.Pass).Run) }},
	},
	{
		Name:    "adce",
		Summary: "Remove the instructions and branches that no side effect depends on.",
		makers:  [numDialects]maker{LLVM: func() instance { return runs[*llvm.Func](new(adce.Pass).Run) }},
	},
	{
		Name:    "simplifycfg",
		Summary: "Fold branches, merge blocks, and turn small diamonds into selects.",
		makers:  [numDialects]maker{LLVM: func() instance { return runs[*llvm.Func](new(simplifycfg.Pass).Run) }},
	},
	{
		Name:    "poolalloc",
		Summary: "Give each linked data structure a memory pool of its own.",
		configure: func(parameters []string) (pass.ModulePass, error) {
			options, unknown := poolalloc.ParseOptions(parameters)
			if unknown >= 0 {
				return nil, Unknown("poolalloc parameter", parameters[unknown], poolalloc.Parameters)
			}
			return options.Run, nil
		},
	},
	{
		Name:     "print<domtree>",
		Summary:  "Print the dominator tree, as opt does.",
		Observes: true,
		makers:   everyDialect(func() instance { return printdom.Run }),
	},
	{
		Name:     "print<memoryssa>",
		Summary:  "Print the function with its MemorySSA, as opt does.",
		Observes: true,
		makers:   [numDialects]maker{LLVM: func() instance { return runs(printmemory.Run) }},
	},
}

func everyDialect(m maker) (makers [numDialects]maker) {
	for d := range makers {
		makers[d] = m
	}
	return makers
}

// verifyPass has no code of its own: the runner owns the verifier.
var verifyPass = &Pass{
	Name:     "verify",
	Summary:  "Check that the IR is well formed.",
	Observes: true,
}

// Serves reports whether the pass works on a dialect.
func (p *Pass) Serves(d Dialect) bool {
	return p == verifyPass || p.makers[d] != nil || p.pipelines[d] != "" || p.configure != nil && d == LLVM
}
