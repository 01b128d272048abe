package llvm

import (
	"strings"

	"github.com/optlet/optlet/ir"
)

// Attr is a set of the attributes that passes care about.
type Attr uint64

// The attributes, in the order of attrNames, and then those that have no keyword of their own.
const (
	NoUndef Attr = 1 << iota
	NonNull
	NoAlias
	NoCapture
	ReadNone
	ReadOnly
	WriteOnly
	ByVal
	InAllocaArg
	Preallocated
	StructRet
	Returned
	SwiftErrorArg
	ImmArg
	Writable
	DeadOnUnwind
	DeadOnReturn
	Range
	DereferenceableOrNull
	AllocPtr
	NoUnwind // the first of those that only a function can have
	WillReturn
	NoReturn
	Convergent
	ReturnsTwice
	StrictFP
	OptNone
	NoBuiltin
	Builtin
	Speculatable
	MustProgress
	NullPointerIsValid
	PresplitCoroutine
	NoMerge
	Naked
	NoImplicitFloat // the last of them

	// CapturedOnlyByReturn is captures(ret: ...), or nocapture together with it.
	CapturedOnlyByReturn
	// CapturesOnlyAddress says that the callee may keep the address, but no right to access it.
	CapturesOnlyAddress
	// CapturesOnlyReads says that the callee may keep a right to read through the pointer, but not to write.
	CapturesOnlyReads
	// Sanitized says that the function will be instrumented, so no access may be added or widened.
	Sanitized
	// FlushesDenormals says that floating-point arithmetic may not be IEEE's on denormals.
	FlushesDenormals
	// NoBuiltins says that library functions that the function calls are not the usual ones.
	NoBuiltins
	// The parts of allockind.
	Allocates
	Reallocates
	Frees
	AllocatesUninitialized
	AllocatesZeroed
	// MissingGroup says that an attribute group was filtered out of the input.
	MissingGroup
)

const attrNames = "noundef nonnull noalias nocapture readnone readonly writeonly byval inalloca preallocated sret " +
	"returned swifterror immarg writable dead_on_unwind dead_on_return range dereferenceable_or_null allocptr " +
	"nounwind willreturn noreturn convergent returns_twice strictfp optnone " +
	"nobuiltin builtin speculatable mustprogress null_pointer_is_valid presplitcoroutine nomerge naked noimplicitfloat"

// Effects says which kinds of memory something may read and write.
type Effects uint8

// The effects. Argument memory is what pointer arguments point to; inaccessible
// memory is what this module cannot name; the rest, errno included, is other memory.
const (
	ReadsArguments Effects = 1 << iota
	WritesArguments
	ReadsInaccessible
	WritesInaccessible
	ReadsOther
	WritesOther

	ArgumentMemory     = ReadsArguments | WritesArguments
	InaccessibleMemory = ReadsInaccessible | WritesInaccessible
	OtherMemory        = ReadsOther | WritesOther
	ReadsMemory        = ReadsArguments | ReadsInaccessible | ReadsOther
	WritesMemory       = ReadsMemory << 1
	AnyMemory          = ReadsMemory | WritesMemory
)

// Attrs is one attribute list: its text, and what passes need of it. The zero
// value promises nothing.
type Attrs struct {
	Set  Attr
	Text ir.Span
	// Dereferenceable is how many bytes can be read through a pointer.
	Dereferenceable uint32
	// AlignLog is the logarithm of a pointer's alignment.
	AlignLog uint8
	// Excluded are the effects that a function does not have.
	Excluded Effects
}

// Has reports whether the list has any of the attributes.
func (a *Attrs) Has(set Attr) bool { return a.Set&set != 0 }

// merge adds the promises of another list, and keeps a's text.
func (a *Attrs) merge(other *Attrs) {
	a.Set |= other.Set
	a.Dereferenceable = max(a.Dereferenceable, other.Dereferenceable)
	a.AlignLog = max(a.AlignLog, other.AlignLog)
	a.Excluded |= other.Excluded
}

// upgradeEffects turns LLVM 15's function attributes into effects.
func (a *Attrs) upgradeEffects() {
	if a.Has(ReadNone | ReadOnly) {
		a.Excluded |= WritesMemory
	}
	if a.Has(ReadNone | WriteOnly) {
		a.Excluded |= ReadsMemory
	}
}

// add records an attribute that is more than one bit. Arguments is what stood in parentheses.
func (a *Attrs) add(name, arguments string) {
	switch name {
	case "memory":
		a.Excluded |= AnyMemory &^ parseEffects(arguments)
	case "captures":
		a.Set |= parseCaptures(arguments)
	case "argmemonly":
		a.Excluded |= InaccessibleMemory | OtherMemory
	case "inaccessiblememonly":
		a.Excluded |= ArgumentMemory | OtherMemory
	case "inaccessiblemem_or_argmemonly":
		a.Excluded |= OtherMemory
	case "allockind":
		for kind := range strings.SplitSeq(strings.Trim(arguments, `" `), ",") {
			if i := indexOf([]string{"alloc", "realloc", "free", "uninitialized", "zeroed"}, kind); i >= 0 {
				a.Set |= Allocates << i
			}
		}
	case "dead_on_return":
		a.Set &^= DeadOnReturn // it holds only for some bytes
	case "denormal_fpenv":
		a.Set |= FlushesDenormals
	default:
		if strings.HasPrefix(name, "sanitize_") {
			a.Set |= Sanitized
		}
	}
}

// addString records an attribute of the form "key"="value".
func (a *Attrs) addString(key, value string) {
	switch {
	case strings.HasPrefix(key, "denormal-fp-math") && value != "ieee" && value != "ieee,ieee":
		a.Set |= FlushesDenormals
	case strings.HasPrefix(key, "no-builtin"):
		a.Set |= NoBuiltins
	case key == "null-pointer-is-valid" && value == "true":
		a.Set |= NullPointerIsValid
	case key == "coroutine.presplit":
		a.Set |= PresplitCoroutine
	}
}

func parseEffects(arguments string) Effects {
	var effects Effects
	for entry := range strings.SplitSeq(arguments, ",") {
		location, access, named := strings.Cut(entry, ":")
		if !named {
			location, access = "", entry
		}
		kinds := AnyMemory
		switch strings.TrimSpace(access) {
		case "none":
			kinds = 0
		case "read":
			kinds = ReadsMemory
		case "write":
			kinds = WritesMemory
		}
		// Locations that we lump together can only add to what was said.
		switch strings.TrimSpace(location) {
		case "argmem":
			effects = effects&^ArgumentMemory | kinds&ArgumentMemory
		case "inaccessiblemem", "target_mem0", "target_mem1":
			effects |= kinds & InaccessibleMemory
		case "errnomem":
			effects |= kinds & OtherMemory
		default:
			effects |= kinds
		}
	}
	return effects
}

func parseCaptures(arguments string) Attr {
	always, _, hasReturn := strings.Cut(arguments, "ret")
	always = strings.Trim(always, ", \t")
	switch {
	case always != "" && always != "none" && !strings.Contains(arguments, "provenance"):
		return CapturesOnlyAddress
	case strings.Contains(always, "read_provenance") && strings.Count(arguments, "provenance") == 1:
		return CapturesOnlyReads
	case always != "" && always != "none":
		return 0
	case hasReturn:
		return CapturedOnlyByReturn
	}
	return NoCapture
}

func indexOf(names []string, name string) int {
	for i := range names {
		if names[i] == name {
			return i
		}
	}
	return -1
}
