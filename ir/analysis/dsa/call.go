package dsa

import (
	"math/bits"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// mallocAlignLog is the logarithm of the most alignment that malloc promises on any target.
const mallocAlignLog = 4

// findSites lists a function's calls, with what their callees' names say.
func (a *Analysis) findSites(fn *Function) {
	f := fn.Body
	a.noteAddresses(f)
	for b := range f.Blocks() {
		for v := f.First(b); v != 0; v = f.Next(v) {
			if llvm.IsCall(f.Op(v)) {
				fn.Sites = append(fn.Sites, a.newSite(fn, v))
			}
		}
	}
}

func (a *Analysis) newSite(fn *Function, call ir.Value) Site {
	f := fn.Body
	s, callee := Site{Call: call}, f.Operand(call, 0)
	if f.Op(callee) != llvm.GlobalRef {
		s.Unknown = f.Op(callee) == llvm.InlineAsm
		s.Indirect = !s.Unknown
		return s
	}
	index := f.Bits(callee)
	if g := f.Global(callee); g.Kind == llvm.Alias && !g.IsInterposable() && a.Module.Constants.Op(g.Initializer) == llvm.GlobalRef {
		index = a.Module.Constants.Bits(g.Initializer)
	}
	if index >= uint64(len(a.globals)) {
		s.Unknown = true
		return s
	}
	s.IsAllocation = a.globals[index].allocates
	switch g := &a.globals[index]; {
	case g.summary != foreign:
		if s.summary = g.summary; !a.ownAllocator && f.CanAddArguments(call) && f.CallOf(call).Signature == 0 {
			s.Routine = f.RoutineOf(call)
		}
		for _, arg := range f.Args(call) {
			if t := f.Type(arg); t != llvm.Ptr && (!llvm.IsInt(t) || a.Module.BitSize(t) > 8*a.word) {
				s.Routine = llvm.NotRoutine
			}
		}
		if len(f.Args(call)) < s.summary.leastArguments() {
			s.summary = system
		}
	case isExact(g.function):
		s.addTarget(f, g.function)
		g.function.callers = append(g.function.callers, place{fn, call})
	default:
		s.Unknown = true
	}
	return s
}

// call applies what a site does by itself, and leaves its targets to the bottom-up phase.
func (a *Analysis) call(f *llvm.Func, s *Site) {
	v, args := s.Call, f.Args(s.Call)
	s.Effects, s.actual = 0, s.actual[:0]
	callee := f.Callee(v)
	for i, arg := range args {
		s.actual = append(s.actual, a.cell(arg))
		a.assumeAlignment(s.actual[i], f.ArgAttrs(v, callee, i).AlignLog)
	}
	s.actual = append(s.actual, a.cell(v))
	if len(f.Bundles(v)) > 0 {
		for _, x := range f.Operands(v)[1+len(args):] {
			if a.assumeAlignment(a.cell(x), mallocAlignLog); f.IntrinsicOf(v) != llvm.Assume {
				a.escape(a.cell(x), UnknownCode)
			}
		}
	}
	if s.Routine != llvm.NotRoutine {
		a.allocate(f, s)
		return
	}
	a.assumeAlignment(a.cell(v), f.CallOf(v).Result.AlignLog)
	if s.Indirect || s.summary == sorts || s.summary == searches {
		pointer := f.Operand(v, 0)
		if !s.Indirect {
			pointer = args[len(args)-1]
		}
		// One node for all callers collects the functions, with no top-down copying.
		s.callee = a.cell(pointer)
		if a.mark(s.callee, Global, Cause{}); a.pessimistic || a.at(s.callee).Flags&External != 0 {
			s.Unknown = s.Unknown || len(s.Targets) == 0
		}
	}
	if s.Unknown || s.summary != foreign && !a.apply(f, s) {
		a.unfollowed(v, f.Operands(v)[:1+len(args)], UnknownCode)
		if s.Effects |= Allocates | Unwinds; s.Unknown && a.Open || s.summary == jumps {
			s.Effects |= Jumps
		}
	}
}

// allocate applies a call to one of the routines that allocate and free.
func (a *Analysis) allocate(f *llvm.Func, s *Site) {
	args := f.Args(s.Call)
	facts, alignment := Facts{Flags: Heap, Size: Size{varies: true}}, ir.Value(0)
	s.Object, s.Effects = a.cell(s.Call), Allocates
	switch s.Routine {
	case llvm.Free, llvm.Delete:
		s.Object, s.Effects, facts = a.cell(args[0]), 0, Facts{Flags: Freed}
	case llvm.Realloc:
		facts.Flags |= Freed
		a.unify(s.Object, a.cell(args[0]))
	case llvm.Calloc:
		for i, arg := range args {
			if n, constant := f.UintValue(arg); constant && facts.Size.varies {
				facts.Size = a.sizeOf(args[1-i], n)
			}
		}
	case llvm.AlignedAlloc:
		facts.Size, alignment = a.sizeOf(args[1], 1), args[0]
	case llvm.New:
		if s.Effects |= Unwinds; len(args) > 1 && llvm.IsInt(f.Type(args[1])) {
			alignment = args[1]
		}
		fallthrough
	case llvm.Malloc:
		facts.Size = a.sizeOf(args[0], 1)
	}
	if n, constant := f.UintValue(alignment); constant && bits.OnesCount64(n) == 1 {
		facts.RequestLog = uint8(bits.TrailingZeros64(n))
	} else if alignment != 0 {
		facts.RequestLog = 63
	}
	if s.Object.Node != 0 {
		a.absorb(a.Find(s.Object).Node, &facts)
		a.settle()
	}
}

// apply applies the summary of a library function, and reports false if it has none that fits.
func (a *Analysis) apply(f *llvm.Func, s *Site) bool {
	v, args, cells := s.Call, f.Args(s.Call), s.actual
	result := cells[len(args)]
	switch s.summary {
	case intrinsic:
		return a.applyIntrinsic(f, s)
	case formats, prints:
		if s.summary == formats && !hasPlainFormat(f, v) {
			return false
		}
		// The stream is the library's, and a conversion may write any scalar.
		for _, c := range cells[numFixedArgs(f, v):len(args)] {
			a.assumeAlignment(c, 3)
		}
		if s.summary == prints {
			s.Effects |= Allocates | Unwinds
			a.escape(cells[0], UnknownCode)
		}
		fallthrough
	case reads:
		if llvm.IsPointer(f.Type(v)) {
			a.escape(result, UnknownCode)
		}
	case returnsInside:
		a.stride(cells[0], 1)
		fallthrough
	case returnsFirst:
		a.unify(result, cells[0])
	case parses:
		if cells[1].Node != 0 {
			a.stride(cells[0], 1)
			a.target(cells[1], a.word, cells[0])
			a.assumeAlignment(cells[1], 3)
		}
	case copies:
		a.copyBytes(f, v)
		a.unify(result, cells[0])
	case exchanges:
		for i, arg := range args {
			if f.Type(arg) == llvm.Ptr {
				a.mark(cells[i], exposed, Cause{UnknownCode, a.offset})
			}
		}
	case sorts, searches:
		key, base := cells[0], cells[len(args)-4]
		size, constant := f.IntValue(args[len(args)-2])
		if !constant {
			size = 1
		}
		if a.stride(base, size); s.summary == searches {
			a.unify(result, base)
		}
		s.actual = append(cells[:0], key, base, Cell{})
	case linksList, linksTree:
		links := a.newNode(0)
		for _, c := range cells {
			a.unify(links, c)
		}
		first, count := int64(0), int64(2)
		if s.summary == linksTree {
			first, count = 1, 3
		}
		for i := range count {
			a.target(Cell{links.Node, (first + i) * a.word}, a.word, links)
		}
		a.assumeAlignment(links, 3)
	default:
		return false
	}
	return true
}

func (a *Analysis) copyBytes(f *llvm.Func, call ir.Value) {
	args := f.Args(call)
	if base, _ := f.StripConstantOffsets(args[1]); f.Op(base) == llvm.GlobalRef {
		if g := f.Global(base); g.Constant && g.HasFixedInitializer() && len(a.at(a.cell(base)).fields) == 0 {
			return // it holds no pointer
		}
	}
	size, constant := f.IntValue(args[2])
	if !constant {
		size = llvm.UnknownSize
	}
	a.transfer(a.cell(args[0]), a.cell(args[1]), size)
}

func (a *Analysis) applyIntrinsic(f *llvm.Func, s *Site) bool {
	v, args := s.Call, f.Args(s.Call)
	switch id := f.IntrinsicOf(v); id {
	case llvm.MemCpy, llvm.MemMove:
		a.copyBytes(f, v)
	case llvm.ThreadLocalAddress:
		a.unify(a.cell(v), s.actual[0])
	case llvm.OtherIntrinsic, llvm.Deoptimize:
		name := f.Global(f.Operand(v, 0)).Name
		if strings.HasPrefix(name, "llvm.prefetch") || strings.HasPrefix(name, "llvm.eh.typeid.for") {
			break
		}
		for _, x := range append(args[:len(args):len(args)], v) {
			if t := a.Module.Scalar(f.Type(x)); llvm.IsPointer(t) {
				return false
			}
		}
		if !llvm.IsFloat(f.Type(v)) {
			a.compute(v, args, true)
		}
	default:
		if id == llvm.Expect || id >= llvm.SMax && id < llvm.FMA {
			a.compute(v, args, true)
		}
	}
	return true
}

// hasPlainFormat reports whether a call like printf or scanf has a constant
// format that neither converts a pointer nor allocates.
func hasPlainFormat(f *llvm.Func, call ir.Value) bool {
	fixed := numFixedArgs(f, call)
	if fixed == 0 {
		return false
	}
	base, _ := f.StripConstantOffsets(f.Args(call)[fixed-1])
	if f.Op(base) != llvm.GlobalRef {
		return false
	}
	g, constants := f.Global(base), &f.Module.Constants
	if !g.Constant || !g.HasFixedInitializer() || constants.Op(g.Initializer) != llvm.ConstString {
		return false
	}
	for _, conversion := range strings.Split(constants.StringBytes(g.Initializer), "%")[1:] {
		if rest := strings.TrimLeft(conversion, "0123456789$*.+-#' l"); rest != "" && (rest[0] == 'p' || rest[0] == 'm') {
			return false
		}
	}
	return true
}

// numFixedArgs returns how many arguments of a call are not variadic.
func numFixedArgs(f *llvm.Func, call ir.Value) int {
	if signature := f.CallOf(call).Signature; signature != 0 {
		return len(f.Module.Composite(signature).Elements) - 1
	}
	return len(f.Args(call))
}
