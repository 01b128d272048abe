package wasmlink

import (
	"encoding/binary"
	"fmt"
)

// A refusal stops the rewriting. Function rewrite turns it into an error.
type refusal struct{ error }

func refuse(format string, operands ...any) { panic(refusal{fmt.Errorf(format, operands...)}) }

// reader is what is left of some bytes in WebAssembly's binary format.
type reader []byte

func (r *reader) take(size int) reader {
	if size < 0 || size > len(*r) {
		refuse("the module is cut short")
	}
	taken := (*r)[:size:size]
	*r = (*r)[size:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// number returns the bits of a LEB128 number, and how many there are.
func (r *reader) number() (value int64, bits int) {
	for more := true; more; bits += 7 {
		b := r.byte()
		value, more = value|int64(b&0x7f)<<bits, b >= 0x80
	}
	return value, bits
}

func (r *reader) unsigned() int {
	value, _ := r.number()
	return int(value)
}

func (r *reader) signed() int64 {
	value, bits := r.number()
	spare := max(0, 64-bits)
	return value << spare >> spare
}

// sized returns bytes that follow their length.
func (r *reader) sized() reader { return r.take(r.unsigned()) }

func appendUnsigned(out []byte, value int) []byte { return binary.AppendUvarint(out, uint64(value)) }

func appendSigned(out []byte, value int64) []byte {
	for ; value < -0x40 || value >= 0x40; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value)&0x7f)
}

func appendSized(out, content []byte) []byte {
	return append(appendUnsigned(out, len(content)), content...)
}

// vector collects the items of a section.
type vector struct {
	count int
	items []byte
}

func (v *vector) add(item []byte) { v.count, v.items = v.count+1, append(v.items, item...) }

func (v *vector) bytes() []byte { return append(appendUnsigned(nil, v.count), v.items...) }
