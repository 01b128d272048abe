package wasmlink

import (
	"bytes"
	"slices"
)

// write returns the module with only the functions that are reached. Each keeps its slot in the table.
func (m *module) write(withNames bool) []byte {
	var kept []*function
	for _, f := range m.functions {
		if f.reached {
			f.index, kept = len(kept), append(kept, f)
		}
	}
	var imports, signatures, exports, bodies, names vector
	for _, f := range kept {
		names.add(appendSized(appendUnsigned(nil, f.index), []byte(f.name)))
		if f.declaration != nil {
			imports.add(f.declaration)
			continue
		}
		signatures.add(appendUnsigned(nil, f.signature))
		bodies.add(appendSized(nil, m.encodeBody(f)))
	}
	for _, e := range m.exports {
		if e.kind == kindFunction {
			e.index = m.functions[e.index].index
		}
		exports.add(appendUnsigned(append(appendSized(nil, e.name), e.kind), e.index))
	}
	sections := m.sections
	sections[sectionImport] = imports.bytes()
	sections[sectionFunction] = signatures.bytes()
	sections[sectionExport] = exports.bytes()
	sections[sectionElement] = m.elements()
	sections[sectionCode] = bodies.bytes()
	sections[sectionData] = m.data()
	out := []byte(header)
	for id, content := range sections {
		if content != nil {
			out = appendSized(append(out, byte(id)), content)
		}
	}
	if withNames {
		out = appendSized(append(out, sectionCustom), appendSized([]byte("\x04name\x01"), names.bytes()))
	}
	return out
}

func (m *module) encodeBody(f *function) []byte {
	var locals vector
	for rest := f.locals; len(rest) > 0; {
		count := len(rest) - len(bytes.TrimLeft(rest, string(rest[:1])))
		locals.add(append(appendUnsigned(nil, count), rest[0]))
		rest = rest[count:]
	}
	code := slices.Clone(f.code)
	for i, in := range code {
		if in.op == opCall {
			code[i].operand = int64(m.callee(in).index)
		}
	}
	return encode(locals.bytes(), code...)
}

// segment starts an element segment or a data segment.
func segment(offset int) []byte { return encode([]byte{0}, with(opI32Const, offset), do(opEnd)) }

// elements fills the table, with a segment for each run of slots that may be called.
func (m *module) elements() []byte {
	var segments, run vector
	for i, f := range append(slices.Clone(m.functions[m.imports:]), new(function)) {
		if f.inTable {
			run.add(appendUnsigned(nil, f.actual().index))
		} else if run.count > 0 {
			segments.add(append(segment(firstSlot+i-run.count), run.bytes()...))
			run = vector{}
		}
	}
	return segments.bytes()
}

// data fills memory, leaving out long runs of zeros. Short runs compress better than a new segment does.
func (m *module) data() []byte {
	gap := make([]byte, 256)
	var segments vector
	for rest := bytes.TrimLeft(m.memory, "\x00"); len(rest) > 0; rest = bytes.TrimLeft(rest, "\x00") {
		content, _, _ := bytes.Cut(rest, gap)
		segments.add(appendSized(segment(len(m.memory)-len(rest)), content))
		rest = rest[len(content):]
	}
	return segments.bytes()
}
