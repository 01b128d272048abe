package source

import "math/bits"

// These look at eight bytes at a time. Each takes File.Padded.

const (
	ones = 0x0101010101010101
	tops = 0x80 * ones
)

// Load returns the eight bytes at an offset, the first in the low bits.
// The compiler makes it one load; encoding/binary would link package reflect.
func Load(padded []byte, at int) uint64 {
	b := padded[at : at+8 : at+8]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

func loadHalf(b []byte) uint32 {
	_ = b[3]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

// NameLength returns how many of a word's bytes, from the first, can be part of
// a name: letters, digits, any of "$-._", and everything outside ASCII.
func NameLength(word uint64) int {
	// Adding 0x80-c sets a byte's top bit if it is at least c.
	low := word &^ tops
	folded := low | 0x20*ones
	letter := (folded + (0x80-'a')*ones) &^ (folded + (0x7f-'z')*ones)
	dashToNine := (low + (0x80-'-')*ones) &^ (low + (0x7f-'9')*ones) & ((low ^ '/'*ones) + 0x7f*ones)
	neitherSign := ((low ^ '_'*ones) + 0x7f*ones) & ((low ^ '$'*ones) + 0x7f*ones)
	return bits.TrailingZeros64(neitherSign&^(letter|dashToNine|word)&tops) / 8
}

// MaskBefore returns a mask of a word's bytes before the first that is below an ASCII limit.
func MaskBefore(word, limit uint64) uint64 {
	below := (word - limit*ones) &^ word & tops
	return below&-below>>7 - 1
}

// ScanName returns the end of the name that starts at an offset, and whether it is all ASCII.
func ScanName(padded []byte, at int) (end int, ascii bool) {
	for seen := uint64(0); ; at += 8 {
		word := Load(padded, at)
		if n := NameLength(word); n < 8 {
			return at + n, (seen|word&(1<<(8*n&63)-1))&tops == 0
		}
		seen |= word
	}
}

// NameEnd returns the end of the name that starts at an offset.
func NameEnd(padded []byte, at int) int {
	end, _ := ScanName(padded, at)
	return end
}

// SkipSpaces returns the first offset from at that holds no space.
func SkipSpaces(padded []byte, at int) int {
	for ; ; at += 8 {
		if others := Load(padded, at) ^ ' '*ones; others != 0 {
			return at + bits.TrailingZeros64(others)/8
		}
	}
}

// IndexStructure returns the first offset from at that may hold a brace, a quote,
// the start of a comment, or the end. The caller looks, and skips false alarms.
func IndexStructure(padded []byte, at int) int {
	for ; ; at += 8 {
		word := Load(padded, at)
		// A quote and a star differ in one bit; braces are above all letters.
		found := zeroBytes(word|0x08*ones^'*'*ones) | zeroBytes(word^';'*ones) | ((word+(0x80-'{')*ones)|(word-ones))&tops
		if found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
}

// zeroBytes sets the top bit of the first zero byte, and of none before it.
func zeroBytes(word uint64) uint64 { return (word - ones) &^ word & tops }
