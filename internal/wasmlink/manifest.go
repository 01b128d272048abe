package wasmlink

import (
	"bytes"
	"strings"
)

const manifestMark = "optlet: manifest"

// readManifest follows the variable of that name in wasm/bare, field by field. It pairs the runtime's functions
// with their replacements, erases the tables that describe functions, and notes the bounds of the stack.
func (m *module) readManifest() {
	at := int64(bytes.Index(m.memory, []byte(manifestMark)))
	if at < 0 {
		refuse("the module does not link wasm/bare")
	}
	at += int64(len(manifestMark))
	next := func() int64 {
		at += 8
		return m.word(at - 8)
	}
	// A function that is named but absent was dropped by Go's linker as dead.
	nextFunctions := func() (functions []*function) {
		for name := range strings.FieldsSeq(string(m.memory[next():][:next()])) {
			if f := m.named[name]; f != nil {
				functions = append(functions, f)
			}
		}
		return functions
	}

	m.goroutine, m.stackBottom = next(), next()
	m.stackTop = m.stackBottom + next()
	clear(m.memory[m.word(next()):m.word(next())])
	m.constants = [2]int64{m.word(next()), m.word(next())}
	for _, f := range nextFunctions() {
		f.mayAskGoroutine = true
	}
	first, count := next(), next()
	for at = first; count > 0; count-- {
		next() // the type of the function
		replacement := m.functionAt(m.word(next()))
		for _, f := range nextFunctions() {
			f.replacement = replacement
		}
	}
}
