package optlet

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir/source"
)

// MaxSourceSize is the longest input, in bytes.
const MaxSourceSize = source.MaxSize

// SourcePadding is how many zero bytes of spare capacity after a source save a
// copy of it.
const SourcePadding = source.Padding

// openSource refuses what is too large or is not text, and says how to get text.
func openSource(text []byte) (*source.File, error) {
	for found := true; found; {
		text, found = bytes.CutPrefix(text, []byte("\ufeff"))
	}
	starts := func(magic string) bool { return bytes.HasPrefix(text, []byte(magic)) }
	var message string
	switch {
	case len(text) > MaxSourceSize:
		message = "the input is too large: the limit is " + strconv.Itoa(MaxSourceSize>>20) + " MiB"
	case starts("BC\xc0\xde") || starts("\xde\xc0\x17\x0b") || starts("BC\ufffd"):
		message = "this is LLVM bitcode, and optlet reads text; convert it with: llvm-dis FILE.bc -o FILE.ll"
	case starts("\x7fELF") || starts("\xcf\xfa\xed\xfe") || starts("\x00asm"):
		message = "this is machine code, not IR; " + useClang
	case starts("\xff\xfe") || starts("\xfe\xff") || starts("\ufffd\ufffd") ||
		bytes.IndexByte(text[:min(len(text), 2)], 0) >= 0:
		message = "this file is UTF-16, and optlet reads UTF-8; convert it with: iconv -f UTF-16 -t UTF-8 FILE"
	default:
		return source.New(text), nil
	}
	return nil, &Error{[]Diagnostic{{Severity: Fatal, Line: 1, Column: 1, Message: message}}}
}

const useClang = "make IR with: clang -S -emit-llvm -Xclang -disable-O0-optnone FILE.c -o FILE.ll"

// findUnseen returns the first character that comes of copying from a web page or a
// terminal, and that no comment or string holds. It would explain any error.
func findUnseen(text string) *source.Problem {
	offset := 0
	for line := range strings.Lines(text) {
		switch at := strings.IndexAny(line, ";/\"\u00a0\u200b\x1b"); {
		case at < 0 || line[at] > ' ' && line[at] < 0x80:
		case line[at] == '\x1b':
			return &source.Problem{Offset: uint32(offset + at), Message: "this is a terminal's colour code; write the IR to a file with colour off"}
		default:
			return &source.Problem{Offset: uint32(offset + at), Message: "this is a no-break or zero-width space, as in text from a web page; use plain spaces"}
		}
		offset += len(line)
	}
	return nil
}

// explainForeign rewords the error for a program in a source language, where the
// very first thing in the file is already wrong.
func explainForeign(file *source.File, problem *source.Problem) *source.Problem {
	before := strings.TrimSpace(file.Text[:min(int(problem.Offset), len(file.Text))])
	// LLVM has C's block comments too, so the reader gets past a leading one.
	if before != "" && (!strings.HasPrefix(before, "/*") || !strings.HasSuffix(before, "*/")) {
		return problem
	}
	for line := range strings.Lines(file.Text[:min(len(file.Text), 16<<10)]) {
		word, _, _ := strings.Cut(line, " ")
		switch word {
		case "#include", "#define", "#ifndef", "#pragma", "int", "void", "static", "typedef", "unsigned",
			"char", "long", "float", "double", "extern", "template", "namespace":
			return &source.Problem{Offset: problem.Offset, Message: "this looks like C or C++ source, not IR; " + useClang}
		case "fn", "pub", "use", "impl":
			return &source.Problem{Offset: problem.Offset, Message: "this looks like Rust source, not IR; make IR with: rustc --emit=llvm-ir FILE.rs"}
		case "func", "import", "let", "var":
			return &source.Problem{Offset: problem.Offset, Message: "this looks like Swift source, not IR; make SIL with: swiftc -emit-sil FILE.swift"}
		}
	}
	return problem
}
