package wasmlink

import (
	"bytes"
	"encoding/binary"
)

const header = "\x00asm\x01\x00\x00\x00"

const (
	sectionCustom = iota
	sectionType
	sectionImport
	sectionFunction
	sectionTable
	sectionMemory
	sectionGlobal
	sectionExport
	sectionStart
	sectionElement
	sectionCode
	sectionData
)

const (
	pageSize = 64 << 10
	// firstSlot is where Go's first function stands in the table. A function's address is its slot times 65536.
	firstSlot = 0x1000
	// goType is (i32) -> i32, the type of all that Go compiles, before and after rewriting.
	goType       = 0
	kindFunction = 0
)

// A module is what Go's linker wrote.
type module struct {
	// sections holds each section but the custom ones, as it came.
	sections  [sectionData + 1]reader
	functions []*function // imports first
	imports   int
	exports   []export
	named     map[string]*function
	memory    []byte
	// constants is the range of memory that never changes.
	constants [2]int64
	// goroutine is the address of what wasm/bare shows to code that asks for the running goroutine.
	goroutine int64

	stackBottom, stackTop int64
}

type function struct {
	// name is Go's, with an underscore for each sign but the dot.
	name      string
	signature int
	// declaration is an import's entry in its section.
	declaration []byte
	// locals has the type of each local that is not a parameter.
	locals []byte
	body   reader

	// The rest is found by the linker.
	replacement     *function
	mayAskGoroutine bool
	reached         bool
	cause           *function // the first function that needed this one
	inTable         bool
	graph           *graph        // for a function that Go compiled
	code            []instruction // the final code; for the others, the only form
	index           int           // in the output
}

type export struct {
	name  []byte
	kind  byte
	index int
}

func readModule(r reader) *module {
	if !bytes.HasPrefix(r, []byte(header)) {
		refuse("this is not a WebAssembly module")
	}
	m := &module{named: map[string]*function{}}
	var names reader
	for r.take(len(header)); len(r) > 0; {
		switch id, content := r.byte(), r.sized(); {
		case id > sectionData:
			refuse("unknown section %d", id)
		case id != sectionCustom:
			m.sections[id] = content
		case string(content.sized()) == "name":
			names = content
		}
	}
	m.each(sectionImport, func(r *reader) {
		start := *r
		_, name, _, signature := r.sized(), r.sized(), r.byte(), r.unsigned()
		m.functions = append(m.functions, &function{name: string(name), signature: signature, declaration: start[:len(start)-len(*r)]})
	})
	m.imports = len(m.functions)
	signatures := m.sections[sectionFunction]
	signatures.unsigned()
	m.each(sectionCode, func(r *reader) {
		f := &function{signature: signatures.unsigned(), body: r.sized()}
		for range f.body.unsigned() {
			count := f.body.unsigned()
			f.locals = append(f.locals, bytes.Repeat(f.body.take(1), count)...)
		}
		m.functions = append(m.functions, f)
	})
	m.each(sectionExport, func(r *reader) { m.exports = append(m.exports, export{r.sized(), r.byte(), r.unsigned()}) })
	m.each(sectionMemory, func(r *reader) {
		r.byte()
		m.memory = make([]byte, r.unsigned()*pageSize)
	})
	m.each(sectionData, func(r *reader) {
		_, address, _ := r.take(2), r.signed(), r.byte()
		copy(m.memory[address:], r.sized())
	})
	if len(names) == 0 || names.byte() != 1 {
		refuse("the module has no function names")
	}
	names = names.sized()
	for range names.unsigned() {
		f := m.functions[names.unsigned()]
		f.name = string(names.sized())
		m.named[f.name] = f
	}
	return m
}

// each calls read for every item of a section.
func (m *module) each(section int, read func(*reader)) {
	r := m.sections[section]
	for range r.unsigned() {
		read(&r)
	}
}

// word returns the eight bytes at an address.
func (m *module) word(address int64) int64 {
	return int64(binary.LittleEndian.Uint64(m.memory[address:]))
}

// functionAt returns the function that has an address, or nil.
func (m *module) functionAt(address int64) *function {
	index := address>>16 - firstSlot
	if address&0xffff != 0 || index < 0 || index >= int64(len(m.functions)-m.imports) {
		return nil
	}
	return m.functions[m.imports+int(index)]
}
