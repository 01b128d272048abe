// Package sil reads, checks and prints the Swift Intermediate Language, as
// docs/SIL of Swift's repository describes it.
//
// An instruction is kept as its text, with a hole for each operand, so whatever
// no pass looks at is printed as it was read. The opcode table says what each
// instruction does to ownership. A block argument that branches supply is an
// ir.Phi, and the branches have no operands for it; one that another terminator
// supplies is an ir.Argument at the top of its block. The results of an
// instruction that may have several are ir.Result values that follow it.
//
// Use a Builder to make instructions, never ir.Func's New or Clone.
package sil

import (
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Module is a SIL file, read down to its function bodies.
type Module struct {
	file      *source.File
	functions []function
	// Each name's Value is an index into declarations.
	typeNames    source.Names
	declarations []*declaration
	defined      source.Names
	importsSwift bool
}

type function struct {
	name, attributes, signature string
	extent                      ir.Span
	body                        int // where the text of the first block begins
}

// Recognize reports whether text is SIL rather than LLVM IR or a program's source.
func Recognize(text string) bool {
	for line := range strings.Lines(text) {
		line = line[skipBlanks(line, 0):]
		switch word := nameAt(line, 0); {
		case word == "sil" || strings.HasPrefix(word, "sil_") || strings.HasPrefix(line, "import Builtin"):
			return true
		case peek(line, 0) == ';' || source.Listed(" define declare target source_filename ", word):
			return false
		}
	}
	return false
}

// Read finds the functions and the types that a file declares.
func Read(file *source.File) (m *Module, problem *source.Problem) {
	defer source.Catch(&problem)
	m = &Module{file: file}
	m.readDeclarations(file.Text, 0, &declaration{}, 0)
	m.forgetNamesakes(file.Text)
	return m, nil
}

// readFunction reads from the keyword "sil", and returns where the function ends.
func (m *Module) readFunction(s string, start int) int {
	at := start
	for ; peek(s, at) != '@'; at = skipSpace(s, groupEnd(s, at, false)) {
		if c := peek(s, at); c != '[' && !isName(c) {
			source.Fail(at, "expected a function's name, such as @main")
		}
	}
	name := min(skipBlanks(s, at+1), len(s)-1)
	end := tokenEnd(s, name)
	fn := function{name: s[name:end], attributes: s[start:at]}
	signature := expectType(s, expect(s, end, ':'))
	fn.signature = s[signature.Start:signature.End]
	if at = skipSpace(s, int(signature.End)); peek(s, at) == '!' { // a profile's entry count
		at = skipSpace(s, past(s, at, ")"))
	}
	if peek(s, at) != '{' {
		return at
	}
	end = groupEnd(s, at, false)
	fn.extent, fn.body = span(start, end), at+1
	for at = skipSpace(s, at+1); s[at] == '['; at = skipSpace(s, fn.body) { // its effects
		fn.body = groupEnd(s, at, false)
	}
	if at < end-1 {
		entry := m.defined.Enter(fn.name)
		if entry.Count++; entry.Count > 1 {
			source.Fail(start, "@"+fn.name+" is defined twice")
		}
		m.functions = append(m.functions, fn)
	}
	return end
}

func span(start, end int) ir.Span { return ir.Span{Start: uint32(start), End: uint32(end)} }

// expect returns the offset after c, which must come next.
func expect(s string, at int, c byte) int {
	next := skipSpace(s, at)
	if peek(s, next) != c {
		source.Fail(skipBlanks(s, at), "expected '"+string(rune(c))+"'")
	}
	return next + 1
}

// expectType returns the type that must come next, without its '$'.
func expectType(s string, at int) ir.Span {
	at = skipBlanks(s, expect(s, at, '$'))
	end := typeEnd(s, at)
	if end == at {
		source.Fail(at, "expected a type")
	}
	return span(at, end)
}

// Source returns the text that was read.
func (m *Module) Source() *source.File { return m.file }

// NumFuncs returns how many functions have a body.
func (m *Module) NumFuncs() int { return len(m.functions) }

// FuncName returns the name of function i.
func (m *Module) FuncName(i int) string { return m.functions[i].name }

// Extent returns the text of function i.
func (m *Module) Extent(i int) ir.Span { return m.functions[i].extent }

// Conclude has nothing to report: each body is judged alone.
func (m *Module) Conclude() (warnings, errors []*source.Problem) { return nil, nil }

// Finish has nothing to add.
func (m *Module) Finish(pieces [][]byte, _ bool) [][]byte { return pieces }
