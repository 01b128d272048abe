package ir

import "github.com/optlet/optlet/ir/source"

// Module is a file of either dialect, read down to its function bodies. Bodies
// are read one at a time, so a thread needs memory for only one, and all text
// outside them is carried verbatim. A Module may be used from many threads.
type Module interface {
	// Source returns the text that was read.
	Source() *source.File
	// NumFuncs returns how many functions have a body.
	NumFuncs() int
	// FuncName returns the name of function i, as Func.Name has it.
	FuncName(i int) string
	// Extent returns the text that printing function i replaces.
	Extent(i int) Span
	// Conclude reports what can be judged only once every body has been read.
	Conclude() (warnings, errors []*source.Problem)
	// Finish is given the output in pieces, and whether any pass changed it. It
	// adds what passes asked the module for, and returns the final pieces.
	Finish(pieces [][]byte, changed bool) [][]byte
}

// Body is a dialect's function: a Func, and the dialect's tables for it.
type Body interface {
	// Core returns the function's values and blocks.
	Core() *Func
	// Read replaces the body with function i of a module of its dialect.
	Read(m Module, i int) *source.Problem
	// Release drops every reference to the module, and keeps the buffers.
	Release()
	// Check applies the dialect's rules that need no analysis of the graph.
	Check() *source.Problem
	// Print appends the function's text to out. If marks is not nil, it also
	// appends the place of each label and instruction to it.
	Print(out []byte, marks *[]Mark) []byte
	// Describe names v for a message, as the source did: "%x", "%7", "42", "store".
	Describe(v Value) string
	// Exempt returns why passes must leave the function alone ("optnone"), or "".
	Exempt() string
	// DefinedOnEdge returns the successor on the way to which the terminator v
	// defines its result, as LLVM's invoke does, or zero.
	DefinedOnEdge(v Value) Block
	// IsDebug reports whether the instruction v only describes a variable or a label.
	IsDebug(v Value) bool
	// OnlyMentions reports whether user names x without needing its value, so that
	// x need not dominate it.
	OnlyMentions(user, x Value) bool
}

// Mark says that the text of a label or an instruction is out[Start:End].
type Mark struct {
	Value      Value
	Start, End int
}
