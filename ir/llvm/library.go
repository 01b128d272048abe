package llvm

import (
	"strings"

	"github.com/optlet/optlet/ir"
)

// Routine names the functions of the C and C++ libraries that allocate and free.
type Routine uint8

// The routines. New and Delete stand for every replaceable form of the operators;
// a program may define its own, so they may do anything else besides.
const (
	NotRoutine Routine = iota
	Malloc
	Calloc
	Realloc
	AlignedAlloc
	Strdup
	New
	Free
	Delete
)

// RoutineOf returns the library routine that the call or invoke v calls. The
// callee must be only declared, have the library's signature, and not be nobuiltin.
func (f *Func) RoutineOf(v ir.Value) Routine {
	if !IsCall(f.Op(v)) {
		return NotRoutine
	}
	return f.FactsOf(v).Routine
}

func (f *Func) libraryRoutine(v ir.Value, g *Global, attrs Attr) Routine {
	if g.routine == NotRoutine || g.HasBody || g.Kind != Function || attrs&(NoBuiltin|Builtin) == NoBuiltin || f.Header.Attrs.Has(NoBuiltins) {
		return NotRoutine
	}
	// A signature is the result and the parameters: p a pointer, i an integer, v void, * any more.
	signature := [...]string{"", "pi", "pii", "ppi", "pii", "pp", "pi*", "vp", "vp*"}[g.routine]
	signature, more := strings.CutSuffix(signature, "*")
	args := f.Args(v)
	if len(args) < len(signature)-1 || len(args) >= len(signature) && !more {
		return NotRoutine
	}
	for i := range len(signature) {
		t := f.Type(v)
		if i > 0 {
			t = f.Type(args[i-1])
		}
		if c := signature[i]; c == 'p' && t != Ptr || c == 'i' && !IsInt(t) || c == 'v' && t != Void {
			return NotRoutine
		}
	}
	return g.routine
}

// Routine returns the routine that has the name of g, whatever its type, and even if the module defines it.
func (g *Global) Routine() Routine { return g.routine }

func routineNamed(name string) Routine {
	if i := indexOf([]string{"malloc", "calloc", "realloc", "aligned_alloc", "strdup", "", "free"}, name); i >= 0 && name != "" {
		return Malloc + Routine(i)
	}
	if len(name) < len("_Znwm") {
		return NotRoutine
	}
	routine, rest := NotRoutine, name[4:]
	switch name[:4] {
	case "_Znw", "_Zna":
		routine, rest = New, rest[1:]
	case "_Zdl", "_Zda":
		routine, rest = Delete, strings.TrimLeft(strings.TrimPrefix(rest, "Pv"), "mj")
	}
	if strings.TrimSuffix(strings.TrimPrefix(rest, "St11align_val_t"), "RKSt9nothrow_t") != "" {
		return NotRoutine // a placement form
	}
	return routine
}

// IsAllocation reports whether v is a call that returns memory which nothing else points to.
func (f *Func) IsAllocation(v ir.Value) bool {
	if !IsCall(f.Op(v)) {
		return false
	}
	routine := f.RoutineOf(v)
	return routine >= Malloc && routine <= Strdup || f.ResultAttrs(v).Set&NoAlias != 0
}

// InitialContent returns what a load of a type finds in the memory that the call
// v has just allocated: undef, a zero, or no value if that is not known.
func (f *Func) InitialContent(v ir.Value, t ir.Type) ir.Value {
	routine, kind := f.RoutineOf(v), f.CallAttrs(v).Set
	switch {
	case routine == Calloc || kind&(Allocates|AllocatesZeroed) == Allocates|AllocatesZeroed:
		return f.Zero(t)
	case routine == Malloc || routine == AlignedAlloc || routine == New && kind&Builtin != 0,
		kind&(Allocates|AllocatesUninitialized) == Allocates|AllocatesUninitialized:
		return f.Undef(t)
	}
	return 0
}

// FreedPointer returns the pointer whose memory the call v frees, or zero.
func (f *Func) FreedPointer(v ir.Value) ir.Value {
	if routine := f.RoutineOf(v); routine == Free || routine == Delete && f.CallAttrs(v).Set&Builtin != 0 {
		return f.Args(v)[0]
	}
	if IsCall(f.Op(v)) && f.CallAttrs(v).Set&Frees != 0 {
		for i, arg := range f.Args(v) {
			if f.ArgAttrs(v, f.Callee(v), i).Set&AllocPtr != 0 {
				return arg
			}
		}
	}
	return 0
}
