// Package irgen makes random LLVM IR programs that tempt an optimizer to go wrong.
//
// Each function comes from one seed, and is well defined by construction: every
// pointer carries how many bytes lie behind it and what they may hold, memory is
// initialized before it is observed, every cycle counts towards a limit, and a
// value that may be poison or undef is used only under a guard that says it is
// not. So any change in what a program prints is a miscompile.
package irgen

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed runtime.txt
var runtime string

// Options narrows what is generated. The zero value allows everything.
type Options struct {
	// NoRestrictComparisons never compares a noalias pointer with an equal one
	// that is not based on it. LLVM 22 miscompiles that.
	NoRestrictComparisons bool
}

// Module returns a program with the functions of count seeds from first on. It
// prints one line for each, which does not depend on the others: "fSEED CHECKSUM".
func Module(first uint64, count int, options Options) []byte {
	var functions, calls strings.Builder
	for seed := first; seed < first+uint64(count); seed++ {
		functions.WriteString(function(seed, options))
		fmt.Fprintf(&calls, "  call void @check(ptr @f%d, i64 %d)\n", seed, seed)
	}
	return []byte(functions.String() + "define i32 @main() {\n" + calls.String() + "  ret i32 0\n}\n\n" + runtime)
}
