package llvm

import (
	"strings"

	"github.com/optlet/optlet/ir"
)

// Intrinsic names the intrinsics that passes treat specially. Others are known
// only by the attributes that the module declares for them.
type Intrinsic uint8

// The intrinsics. Their operands are as in LLVM's reference, and the address of
// a lifetime marker is its last argument in every version.
const (
	NotIntrinsic Intrinsic = iota
	OtherIntrinsic
	LifetimeStart
	LifetimeEnd
	MemCpy
	MemMove
	MemSet
	Assume
	Expect
	ScopeDeclaration
	InvariantStart
	InvariantEnd
	StackSave
	StackRestore
	IsConstant
	ObjectSize
	ThreadLocalAddress
	Deoptimize
	ConvergenceLoop
	SMax
	SMin
	UMax
	UMin
	Abs
	CountPopulation
	CountLeadingZeros
	CountTrailingZeros
	ByteSwap
	SAddOverflow
	UAddOverflow
	SSubOverflow
	USubOverflow
	SMulOverflow
	UMulOverflow
	SAddSaturating
	UAddSaturating
	FMA
	FMulAdd
	MinNum
	MaxNum
	Minimum
	Maximum
	MinimumNum
	MaximumNum
	debugDeclare
	debugValue
	debugAssign
	debugLabel
	debugAddress
)

const (
	wellBehaved = NoUnwind | WillReturn
	arithmetic  = wellBehaved | Speculatable
)

// intrinsics gives each its name, its number of arguments (zero if that varies),
// and the attributes that LLVM implies whatever the declaration says.
var intrinsics = [...]struct {
	name    string
	arity   int
	attrs   Attr
	effects Effects
}{
	LifetimeStart:      {"lifetime.start", 0, wellBehaved, ArgumentMemory},
	LifetimeEnd:        {"lifetime.end", 0, wellBehaved, ArgumentMemory},
	MemCpy:             {"memcpy", 4, wellBehaved, ArgumentMemory},
	MemMove:            {"memmove", 4, wellBehaved, ArgumentMemory},
	MemSet:             {"memset", 4, wellBehaved, WritesArguments},
	Assume:             {"assume", 1, wellBehaved, WritesInaccessible},
	Expect:             {"expect", 0, wellBehaved, 0},
	ScopeDeclaration:   {"experimental.noalias.scope.decl", 1, wellBehaved, InaccessibleMemory},
	InvariantStart:     {"invariant.start", 2, wellBehaved, ArgumentMemory},
	InvariantEnd:       {"invariant.end", 3, wellBehaved, ArgumentMemory},
	StackSave:          {"stacksave", 0, wellBehaved, AnyMemory},
	StackRestore:       {"stackrestore", 1, wellBehaved, AnyMemory},
	IsConstant:         {"is.constant", 1, wellBehaved | Convergent, 0},
	ObjectSize:         {"objectsize", 0, arithmetic, 0},
	ThreadLocalAddress: {"threadlocal.address", 1, arithmetic, 0},
	Deoptimize:         {"experimental.deoptimize", 0, 0, AnyMemory},
	ConvergenceLoop:    {"experimental.convergence.loop", 0, wellBehaved | Convergent, 0},
	SMax:               {"smax", 2, arithmetic, 0},
	SMin:               {"smin", 2, arithmetic, 0},
	UMax:               {"umax", 2, arithmetic, 0},
	UMin:               {"umin", 2, arithmetic, 0},
	Abs:                {"abs", 2, arithmetic, 0},
	CountPopulation:    {"ctpop", 1, arithmetic, 0},
	CountLeadingZeros:  {"ctlz", 2, arithmetic, 0},
	CountTrailingZeros: {"cttz", 2, arithmetic, 0},
	ByteSwap:           {"bswap", 1, arithmetic, 0},
	SAddOverflow:       {"sadd.with.overflow", 2, arithmetic, 0},
	UAddOverflow:       {"uadd.with.overflow", 2, arithmetic, 0},
	SSubOverflow:       {"ssub.with.overflow", 2, arithmetic, 0},
	USubOverflow:       {"usub.with.overflow", 2, arithmetic, 0},
	SMulOverflow:       {"smul.with.overflow", 2, arithmetic, 0},
	UMulOverflow:       {"umul.with.overflow", 2, arithmetic, 0},
	SAddSaturating:     {"sadd.sat", 2, arithmetic, 0},
	UAddSaturating:     {"uadd.sat", 2, arithmetic, 0},
	FMA:                {"fma", 3, arithmetic, 0},
	FMulAdd:            {"fmuladd", 3, arithmetic, 0},
	MinNum:             {"minnum", 2, arithmetic, 0},
	MaxNum:             {"maxnum", 2, arithmetic, 0},
	Minimum:            {"minimum", 2, arithmetic, 0},
	Maximum:            {"maximum", 2, arithmetic, 0},
	MinimumNum:         {"minimumnum", 2, arithmetic, 0},
	MaximumNum:         {"maximumnum", 2, arithmetic, 0},
	debugDeclare:       {"dbg.declare", 3, arithmetic, 0},
	debugValue:         {"dbg.value", 3, arithmetic, 0},
	debugAssign:        {"dbg.assign", 6, arithmetic, 0},
	debugLabel:         {"dbg.label", 1, arithmetic, 0},
	debugAddress:       {"dbg.addr", 3, arithmetic, 0},
}

// recognize adds to a function what its name implies.
func (g *Global) recognize() {
	key := nameKey(g.Name)
	name, isIntrinsic := strings.CutPrefix(key, "llvm.")
	if !isIntrinsic {
		g.routine = routineNamed(key)
		switch strings.TrimLeft(key, "_") {
		case "setjmp", "sigsetjmp", "setjmpex", "setjmp3", "savectx", "vfork", "getcontext":
			g.Attrs.Set |= ReturnsTwice
		}
		return
	}
	g.Intrinsic = OtherIntrinsic
	if strings.HasPrefix(name, "eh.sjlj.setjmp") {
		g.Attrs.Set |= ReturnsTwice
	}
	for id := LifetimeStart; int(id) < len(intrinsics); id++ {
		row := &intrinsics[id]
		rest, found := strings.CutPrefix(name, row.name)
		if found && (rest == "" || rest[0] == '.') && !strings.HasPrefix(rest, ".element.") {
			g.Intrinsic = id
			g.Attrs.Set |= row.attrs
			g.Attrs.Excluded = AnyMemory &^ row.effects
			return
		}
	}
}

func (id Intrinsic) argAttrs(i int) Attr {
	switch {
	case id == LifetimeStart || id == LifetimeEnd || id == InvariantStart || id == InvariantEnd:
		return NoCapture
	case id.IsTransfer() && i == 0:
		return NoCapture | WriteOnly
	case id >= MemCpy && id <= MemMove && i == 1:
		return NoCapture | ReadOnly
	}
	return 0
}

// IsTransfer reports whether the intrinsic is memcpy, memmove or memset.
func (id Intrinsic) IsTransfer() bool { return id >= MemCpy && id <= MemSet }

// IsCommutative reports whether the intrinsic's first two arguments can be swapped.
func (id Intrinsic) IsCommutative() bool {
	return id >= SMax && id <= UMin || id >= SAddOverflow && id <= MaximumNum && id != SSubOverflow && id != USubOverflow
}

// IntrinsicOf returns the intrinsic that v calls, if it is a call. A call that
// does not have the intrinsic's shape counts as OtherIntrinsic.
func (f *Func) IntrinsicOf(v ir.Value) Intrinsic {
	if f.Op(v) != Call {
		return NotIntrinsic
	}
	return f.FactsOf(v).Intrinsic
}

func (f *Func) hasShapeOf(id Intrinsic, result ir.Type, args []ir.Value) bool {
	if arity := intrinsics[id].arity; arity != 0 && len(args) != arity || len(args) == 0 && id != StackSave && id != Deoptimize && id != ConvergenceLoop {
		return false
	}
	switch {
	case id == LifetimeStart || id == LifetimeEnd:
		return result == Void && IsPointer(f.Type(args[len(args)-1]))
	case id.IsTransfer():
		return result == Void && IsPointer(f.Type(args[0])) && IsInt(f.Type(args[2])) && f.Op(args[3]) == ConstInt &&
			(id == MemSet && f.Type(args[1]) == I8 || id != MemSet && IsPointer(f.Type(args[1])))
	case id == Assume:
		return result == Void && f.Type(args[0]) == I1
	case id >= SMax && id <= UMin:
		return f.Type(args[0]) == result && f.Type(args[1]) == result
	case id == Expect || id >= Abs && id <= ByteSwap:
		return f.Type(args[0]) == result
	case id >= SAddOverflow && id <= UMulOverflow:
		if KindOf(result) != KindStruct || f.Type(args[0]) != f.Type(args[1]) {
			return false
		}
		fields := f.Module.Composite(result).Elements
		return len(fields) == 2 && fields[0] == f.Type(args[0]) && f.Module.Scalar(fields[1]) == I1
	}
	return true
}

// IsLifetimeMarker reports whether v starts or ends an object's lifetime.
func (f *Func) IsLifetimeMarker(v ir.Value) bool { return f.IntrinsicOf(v)-LifetimeStart <= 1 }

// LifetimeAddress returns the object of a lifetime marker.
func (f *Func) LifetimeAddress(marker ir.Value) ir.Value {
	args := f.Args(marker)
	return args[len(args)-1]
}
