package llvm

import (
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
)

// Fragment returns the expression for some bytes of what a declare record puts at
// its address, where there is room for whole bytes. It is empty if they hold no
// part of the variable, or if the record computes with more than the bytes hold.
func (f *Func) Fragment(record ir.Value, offset, size, whole int64) ir.Span {
	info := f.DebugOf(record)
	operations, found := f.Operations(info.Expression)
	computation, fragment := SplitFragment(operations)
	if len(computation) > 0 && computation[0] == "DW_OP_deref" && offset == 0 && size >= f.Module.StoreSize(Ptr) {
		return info.Expression
	}
	if len(computation) == 2 && computation[0] == "DW_OP_plus_uconst" {
		skipped, _ := IntField(computation[1])
		computation, offset, whole = nil, offset-skipped, whole-skipped
	}
	var start, bits int64
	if fragment != nil {
		start, _ = IntField(fragment[1])
		bits, _ = IntField(fragment[2])
	} else if bits = f.Module.variableBits(f.Text(info.Variable)); bits == 0 {
		bits = 8 * whole
	}
	covered := min(8*size, bits-8*offset)
	switch {
	case !found || len(computation) > 0 || offset < 0 || covered <= 0:
		return ir.Span{}
	case covered < bits:
		fragment = []string{"DW_OP_LLVM_fragment", strconv.FormatInt(start+8*offset, 10), strconv.FormatInt(covered, 10)}
	}
	return f.NewExpression(fragment)
}

// variableBits returns the size of a variable's type, or zero.
func (m *Module) variableBits(variable string) int64 {
	const longestChain = 64 // of typedefs and qualifiers, which bad input may close into a cycle
	node := m.Field(variable, "type")
	for range longestChain {
		if bits, _ := IntField(m.Field(node, "size")); bits != 0 || !strings.HasPrefix(m.Node(node), "!DIDerivedType") {
			return bits
		}
		node = m.Field(node, "baseType")
	}
	return 0
}
