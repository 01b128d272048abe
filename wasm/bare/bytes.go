//go:build wasm

package bare

import (
	"math/bits"
	"unsafe"
)

// Go's routines for WebAssembly compare one byte at a time. These compare eight.
// They may read past the end of their operands, but never past the end of memory.

func load(bytes unsafe.Pointer, at uintptr) uint64 { return *(*uint64)(unsafe.Add(bytes, at)) }

func equal(a, b unsafe.Pointer, size uintptr) bool {
	at := uintptr(0)
	for ; size-at >= wordSize; at += wordSize {
		if load(a, at) != load(b, at) {
			return false
		}
	}
	return at == size || (load(a, at)^load(b, at))&(1<<(8*size&63)-1) == 0
}

func find(bytes unsafe.Pointer, size uintptr, c byte) int {
	const ones = 0x0101010101010101
	for at, pattern := uintptr(0), uint64(c)*ones; at < size; at += wordSize {
		word := load(bytes, at) ^ pattern
		if zeros := (word - ones) &^ word & (0x80 * ones); zeros != 0 {
			if at += uintptr(bits.TrailingZeros64(zeros) / 8); at < size {
				return int(at)
			}
		}
	}
	return -1
}

func indexByte(bytes []byte, c byte) int {
	return find(unsafe.Pointer(unsafe.SliceData(bytes)), uintptr(len(bytes)), c)
}

func indexByteInString(text string, c byte) int {
	return find(unsafe.Pointer(unsafe.StringData(text)), uintptr(len(text)), c)
}
