// Package pass is what a pass sees of the runner: shared analyses, and a way to
// count and explain its work.
package pass

import (
	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/analysis"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/source"
)

// Context serves the passes of one thread, one function at a time.
type Context struct {
	// Remarking says that someone reads remarks. Test it before building a message.
	Remarking bool
	// Printed is where a printing pass appends its text.
	Printed []byte

	// The runner sets and reads the rest.
	Source  *source.File
	Body    ir.Body
	Pass    string
	Index   int
	Stats   []Stat
	Remarks []Remark
	// Whole is set while all bodies are in memory.
	Whole *Module

	dom    analysis.DomTree
	memory analysis.MemorySSA
	// The buffers of Listing.
	listed []byte
	marks  []ir.Mark
}

// Stat is how often a pass did something.
type Stat struct {
	Pass, Name string
	Count      int
}

// Place is a value of a function, and where it stood in the input. Value ids are
// stable across passes.
type Place struct {
	Value        uint32
	Line, Column int
}

// Remark says what a pass did to a value, or why it did nothing.
type Remark struct {
	Place
	// Index is the pass's position in the pipeline, as in a Step.
	Index          int
	Pass, Function string
	Missed         bool
	Message        string
	// Causes are what supplied the value, or what stood in the way.
	Causes []Place
}

// Dom returns the function's graph and dominator tree as they are now. It is
// recomputed, in place, only if the graph has changed since the last call.
func (c *Context) Dom() *analysis.DomTree { return c.dom.Update(c.Body.Core()) }

// Memory builds the MemorySSA of the function as it is now, in buffers that all
// passes share. The pass must Release it.
func (c *Context) Memory(f *llvm.Func) *analysis.MemorySSA {
	c.memory.Build(f, c.Dom())
	return &c.memory
}

// Alias starts an alias analysis of the function as it is now, in the buffers of Memory's.
func (c *Context) Alias(f *llvm.Func) *analysis.Alias {
	c.memory.Alias.Reset(f, c.Dom())
	return &c.memory.Alias
}

// Release drops every reference to the module, and the statistics.
func (c *Context) Release() {
	c.Source, c.Whole, c.Stats, c.listed = nil, nil, c.Stats[:0], nil
	c.memory.Alias.Release()
}

// Count adds to a statistic of the running pass. The name is a plural phrase,
// such as "slots promoted".
func (c *Context) Count(name string, n int) {
	if n != 0 {
		c.Stats = AddStat(c.Stats, Stat{c.Pass, name, n})
	}
}

// AddStat adds stat to its entry in stats, which it makes if there is none.
func AddStat(stats []Stat, stat Stat) []Stat {
	for i := range stats {
		if s := &stats[i]; s.Name == stat.Name && s.Pass == stat.Pass {
			s.Count += stat.Count
			return stats
		}
	}
	return append(stats, stat)
}

// Done remarks on something that the pass did to v.
func (c *Context) Done(v ir.Value, message string, causes ...ir.Value) {
	c.remark(false, v, message, causes)
}

// Missed remarks on why the pass left v alone.
func (c *Context) Missed(v ir.Value, message string, causes ...ir.Value) {
	c.remark(true, v, message, causes)
}

// Load names a load for a message, whether or not it has a name of its own.
func (c *Context) Load(v ir.Value) string {
	name := c.Body.Describe(v)
	if name[0] == '%' {
		return "the load " + name
	}
	return name
}

// Line returns the line of the input that v came from.
func (c *Context) Line(v ir.Value) int { return c.Source.Line(c.Body.Core().Origin(v).Offset) }

func (c *Context) remark(missed bool, v ir.Value, message string, causes []ir.Value) {
	if !c.Remarking {
		return
	}
	f := c.Body.Core()
	remark := Remark{Place: c.place(v), Index: c.Index, Pass: c.Pass, Function: f.Name, Missed: missed, Message: message}
	for _, cause := range causes {
		if cause != 0 && f.Origin(cause).Offset != 0 && !f.IsConstant(cause) {
			remark.Causes = append(remark.Causes, c.place(cause))
		}
	}
	c.Remarks = append(c.Remarks, remark)
}

func (c *Context) place(v ir.Value) Place {
	line, column := c.Source.Position(c.Body.Core().Origin(v).Offset)
	return Place{uint32(v), line, column}
}
