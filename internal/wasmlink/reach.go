package wasmlink

import (
	"regexp"
	"strings"
)

var initializerName = regexp.MustCompile(`^[^.]+\.init(\.\d+)?$`)

// actual returns the function that a call of f runs.
func (f *function) actual() *function {
	if f != nil && f.replacement != nil {
		return f.replacement
	}
	return f
}

func (m *module) callee(call instruction) *function { return m.functions[call.operand].actual() }

// isCompiled reports whether a function follows Go's convention. Imports, exports and a few routines in assembly do not.
func (f *function) isCompiled() bool {
	return f.declaration == nil && f.signature == goType && strings.HasPrefix(string(f.body), string(encode(nil, reloadStack...)))
}

// inRuntime reports whether a function is the runtime's own, or one that it lends to another package.
func (f *function) inRuntime() bool {
	return strings.HasPrefix(f.name, "runtime.") || strings.HasPrefix(f.name, "internal_runtime_") ||
		strings.Contains(f.name, ".runtime_") || !strings.Contains(f.name, ".")
}

// reachAll finds and lifts the functions that can run.
//
// Any function outside the runtime may be called through the table: Go's linker
// has dropped the dead ones, and tables of methods cannot be told from other
// data. One of the runtime's is, if it initializes its package, or if data or live
// code names its closure or its address.
func (m *module) reachAll() {
	for _, e := range m.exports {
		if e.kind == kindFunction {
			m.reach(m.functions[e.index], nil)
		}
	}
	for _, f := range m.functions[m.imports:] {
		if (!f.inRuntime() || initializerName.MatchString(f.name)) && f.isCompiled() {
			m.reachIndirectly(f, nil)
		}
	}
	for address := int64(0); address < int64(len(m.memory)); address += 8 {
		m.reachClosure(m.word(address), nil)
	}
}

func (m *module) reachIndirectly(f, cause *function) {
	if f != nil {
		f.inTable = true
		m.reach(f.actual(), cause)
	}
}

// reachClosure takes a number that may be the address of a function value.
func (m *module) reachClosure(address int64, cause *function) {
	if address%8 == 0 && address >= m.constants[0] && address < m.constants[1] {
		m.reachIndirectly(m.functionAt(m.word(address)), cause)
	}
}

func (m *module) reach(f, cause *function) {
	if f.reached {
		return
	}
	f.reached, f.cause = true, cause
	for _, in := range m.load(f) {
		switch in.op {
		case opCall:
			m.reach(m.callee(in), f)
		case opI64Const:
			m.reachClosure(in.operand, f)
			m.reachIndirectly(m.functionAt(in.operand), f)
		}
	}
}

// load brings a function into the new convention, and returns all its instructions.
func (m *module) load(f *function) (code []instruction) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case refusal:
			chain := ""
			for cause := f.cause; cause != nil; cause = cause.cause {
				chain += "\n\tneeded by " + cause.name
			}
			refuse("cannot rewrite %s: %w%s", f.name, raised.error, chain)
		default:
			panic(raised)
		}
	}()
	switch {
	case f.declaration != nil || f.code != nil:
	case f.isCompiled():
		f.graph = m.lift(f)
		f.graph.prune()
		for _, b := range f.graph.blocks {
			code = append(code, b.code...)
		}
		return code
	case m.isExported(f):
		f.code = m.rewriteExport(f)
	default:
		f.code = m.copyRoutine(f)
	}
	return f.code
}
