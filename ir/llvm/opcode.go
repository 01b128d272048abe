// Package llvm reads, checks and prints the textual IR of LLVM 15 to 22, and
// says what its instructions do.
//
// Read takes in everything outside function bodies, which is then carried
// verbatim. A Func reads one body into the core, where what no pass needs
// (attribute lists, metadata, the spelling of large constants) stays a span of
// the source and is decoded on demand.
package llvm

import "github.com/optlet/optlet/ir"

// The opcodes, with their operands where LLVM's syntax does not give the order.
// A constant expression has its instruction's opcode, and is a constant.
const (
	Ret         ir.Op = ir.DialectOps + iota
	Br                // label; or condition, true label, false label
	Switch            // condition, default label, then (constant, label) pairs
	IndirectBr        // address, labels
	Invoke            // as Call, then the normal and the unwind label
	CallBr            // as Call, then the fallthrough and the indirect labels
	Resume            //
	CatchSwitch       // parent pad, handlers, and the unwind label if Mode is one
	CatchRet          // pad, label
	CleanupRet        // pad, and the unwind label if there is one
	Unreachable

	Add
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	Shl
	LShr
	AShr
	And
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem

	Trunc
	ZExt
	SExt
	FPTrunc
	FPExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	PtrToInt
	PtrToAddr
	IntToPtr
	BitCast
	AddrSpaceCast

	FNeg
	Freeze
	ICmp // Mode is the Predicate
	FCmp // Mode is the Predicate
	Select
	GetElementPtr // Aux is the source element type
	ExtractElement
	InsertElement
	ShuffleVector
	ExtractValue // aggregate, then the indices as i32 constants
	InsertValue  // aggregate, element, then the indices as i32 constants

	// For memory operations, Mode holds the alignment, and Flags the ordering.
	Alloca // the count, if one is given; Aux is the allocated type
	Load
	Store // value, address
	Fence
	CmpXchg
	AtomicRMW
	VAArg
	Call       // callee, arguments, bundle operands; Mode is the TailKind; see Func.CallOf
	LandingPad // the clauses; Mode is one for a cleanup
	CatchPad   // parent pad, arguments
	CleanupPad // parent pad, arguments
	Debug      // a debug record or intrinsic; see Func.DebugOf

	ConstInt       // Bits is the value, sign-extended; wider values are ConstOpaque
	ConstFloat     // a float or a double; Bits is the value as a double
	ConstNull      //
	ConstZero      // zeroinitializer, for types that have no other zero
	ConstNone      //
	Poison         //
	ConstAggregate // a struct, an array or a vector of its operands
	ConstSplat     // a vector of its operand
	ConstString    // c"..."; see Func.StringBytes
	GlobalRef      // see Func.Global
	ConstOpaque    // known only by its spelling; its operands are the globals in it
	InlineAsm      //
	Metadata       // a metadata argument, known only by its spelling

	forward // stands for a name that the reader has not seen defined yet
	numOps
)

// The flags of arithmetic, casts, comparisons and address computations. Each
// makes some results poison, or lets them vary, so dropping one is always sound.
const (
	NUW ir.Flags = 1 << iota
	NSW
	Exact
	Disjoint
	NNeg
	SameSign
	InBounds // implies NUSW, which is then set too
	Reassoc
	NNaN
	NInf
	NSZ
	ARcp
	Contract
	AFn
	// Volatile is a flag of memory operations, which use the low bits differently.
	Volatile

	NUSW     = NSW // as getelementptr spells it
	FastMath = Reassoc | NNaN | NInf | NSZ | ARcp | Contract | AFn
)

// The low flags of memory operations.
const (
	orderingBits          = 3
	orderingMask ir.Flags = 1<<orderingBits - 1 // the failure ordering of cmpxchg follows
	weak         ir.Flags = 1 << (2 * orderingBits)

	InAlloca   ir.Flags = 1 // on an alloca
	SwiftError ir.Flags = 2 // on an alloca
)

// flagNames is in the order that LLVM prints.
var flagNames = [...]struct {
	name  string
	flags ir.Flags
}{
	{"inbounds", InBounds | NUSW}, {"nusw", NUSW}, {"nuw", NUW}, {"nsw", NSW}, {"exact", Exact}, {"disjoint", Disjoint},
	{"nneg", NNeg}, {"samesign", SameSign}, {"fast", FastMath}, {"reassoc", Reassoc}, {"nnan", NNaN},
	{"ninf", NInf}, {"nsz", NSZ}, {"arcp", ARcp}, {"contract", Contract}, {"afn", AFn},
}

// form is a syntax that several opcodes may share.
type form uint8

const (
	formNone     form = iota
	formOperands      // typed operands, separated by commas
	formBinary
	formCompare
	formCast
	formAddress
	formIndexed
	formPhi
	formAlloca
	formAccess
	formCall
	formSwitch
	formPad
	formDebug
)

// trait is what all instructions with an opcode have in common.
type trait uint8

const (
	terminator  trait = 1 << iota
	pure              // computes its result from its operands alone
	mayTrap           // pure, but undefined for some operands
	commutative       //
	pad               // must be the first instruction after the phis
	reads             // may read memory; calls are asked one by one
	writes            // may write memory; calls are asked one by one
)

type opInfo struct {
	name   string
	form   form
	traits trait
	flags  ir.Flags // those that it may carry
}

var ops = [numOps]opInfo{
	ir.Phi:         {"phi", formPhi, 0, FastMath},
	Ret:            {"ret", formOperands, terminator, 0},
	Br:             {"br", formOperands, terminator, 0},
	Switch:         {"switch", formSwitch, terminator, 0},
	IndirectBr:     {"indirectbr", formSwitch, terminator, 0},
	Invoke:         {"invoke", formCall, terminator | reads | writes, 0},
	CallBr:         {"callbr", formCall, terminator | reads | writes, 0},
	Resume:         {"resume", formOperands, terminator, 0},
	CatchSwitch:    {"catchswitch", formPad, terminator | pad, 0},
	CatchRet:       {"catchret", formPad, terminator | reads | writes, 0},
	CleanupRet:     {"cleanupret", formPad, terminator, 0},
	Unreachable:    {"unreachable", formNone, terminator, 0},
	Add:            {"add", formBinary, pure | commutative, NUW | NSW},
	Sub:            {"sub", formBinary, pure, NUW | NSW},
	Mul:            {"mul", formBinary, pure | commutative, NUW | NSW},
	UDiv:           {"udiv", formBinary, pure | mayTrap, Exact},
	SDiv:           {"sdiv", formBinary, pure | mayTrap, Exact},
	URem:           {"urem", formBinary, pure | mayTrap, 0},
	SRem:           {"srem", formBinary, pure | mayTrap, 0},
	Shl:            {"shl", formBinary, pure, NUW | NSW},
	LShr:           {"lshr", formBinary, pure, Exact},
	AShr:           {"ashr", formBinary, pure, Exact},
	And:            {"and", formBinary, pure | commutative, 0},
	Or:             {"or", formBinary, pure | commutative, Disjoint},
	Xor:            {"xor", formBinary, pure | commutative, 0},
	FAdd:           {"fadd", formBinary, pure | commutative, FastMath},
	FSub:           {"fsub", formBinary, pure, FastMath},
	FMul:           {"fmul", formBinary, pure | commutative, FastMath},
	FDiv:           {"fdiv", formBinary, pure, FastMath},
	FRem:           {"frem", formBinary, pure, FastMath},
	Trunc:          {"trunc", formCast, pure, NUW | NSW},
	ZExt:           {"zext", formCast, pure, NNeg},
	SExt:           {"sext", formCast, pure, 0},
	FPTrunc:        {"fptrunc", formCast, pure, FastMath},
	FPExt:          {"fpext", formCast, pure, FastMath},
	FPToUI:         {"fptoui", formCast, pure, 0},
	FPToSI:         {"fptosi", formCast, pure, 0},
	UIToFP:         {"uitofp", formCast, pure, NNeg},
	SIToFP:         {"sitofp", formCast, pure, 0},
	PtrToInt:       {"ptrtoint", formCast, pure, 0},
	PtrToAddr:      {"ptrtoaddr", formCast, pure, 0},
	IntToPtr:       {"inttoptr", formCast, pure, 0},
	BitCast:        {"bitcast", formCast, pure, 0},
	AddrSpaceCast:  {"addrspacecast", formCast, pure, 0},
	FNeg:           {"fneg", formOperands, pure, FastMath},
	Freeze:         {"freeze", formOperands, pure, 0},
	ICmp:           {"icmp", formCompare, pure, SameSign},
	FCmp:           {"fcmp", formCompare, pure, FastMath},
	Select:         {"select", formOperands, pure, FastMath},
	GetElementPtr:  {"getelementptr", formAddress, pure, InBounds | NUSW | NUW},
	ExtractElement: {"extractelement", formOperands, pure, 0},
	InsertElement:  {"insertelement", formOperands, pure, 0},
	ShuffleVector:  {"shufflevector", formOperands, pure, 0},
	ExtractValue:   {"extractvalue", formIndexed, pure, 0},
	InsertValue:    {"insertvalue", formIndexed, pure, 0},
	Alloca:         {"alloca", formAlloca, 0, 0},
	Load:           {"load", formAccess, reads, 0},
	Store:          {"store", formAccess, writes, 0},
	Fence:          {"fence", formAccess, reads | writes, 0},
	CmpXchg:        {"cmpxchg", formAccess, reads | writes, 0},
	AtomicRMW:      {"atomicrmw", formAccess, reads | writes, 0},
	VAArg:          {"va_arg", formCast, reads | writes, 0},
	Call:           {"call", formCall, reads | writes, FastMath},
	LandingPad:     {"landingpad", formPad, pad, 0},
	CatchPad:       {"catchpad", formPad, pad | reads | writes, 0},
	CleanupPad:     {"cleanuppad", formPad, pad, 0},
	Debug:          {"", formDebug, 0, 0},
}

// IsTerminator reports whether op ends a block.
func IsTerminator(op ir.Op) bool { return ops[op].traits&terminator != 0 }

// MayAccessMemory reports whether an instruction with op can read or write memory.
func MayAccessMemory(op ir.Op) bool { return ops[op].traits&(reads|writes) != 0 }

// IsPure reports whether op computes its result from its operands alone. Two
// freezes of one value may still differ, and a division may be undefined.
func IsPure(op ir.Op) bool { return ops[op].traits&pure != 0 }

// IsCommutative reports whether the two operands of op can be swapped.
func IsCommutative(op ir.Op) bool { return ops[op].traits&commutative != 0 }

// IsPad reports whether op starts an exception handler.
func IsPad(op ir.Op) bool { return ops[op].traits&pad != 0 }

// IsBinary reports whether op is arithmetic or logic on two operands.
func IsBinary(op ir.Op) bool { return op-Add <= FRem-Add }

// IsCast reports whether op converts its operand to another type.
func IsCast(op ir.Op) bool { return op-Trunc <= AddrSpaceCast-Trunc }

// IsCall reports whether op is call, invoke or callbr.
func IsCall(op ir.Op) bool { return ops[op].form == formCall }

// Ordering is how an atomic operation synchronizes.
type Ordering uint8

// The orderings.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcquireRelease
	SequentiallyConsistent
)

var orderingNames = [...]string{"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// TailKind is the marker before a call.
type TailKind uint8

// The markers.
const (
	PlainCall TailKind = iota
	TailCall
	MustTailCall
	NoTailCall
)

var tailNames = [...]string{"", "tail", "musttail", "notail"}
