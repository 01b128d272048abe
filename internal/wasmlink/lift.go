package wasmlink

import (
	"slices"
	"strings"
)

// Go's registers that are globals, and its first two locals.
const (
	globalStack     = 0
	globalGoroutine = 2
	localResume     = 0
	localStack      = 1
)

// A graph is the control flow of a function that Go compiled.
//
// Its code follows the new convention: the parameter is the caller's stack
// pointer, and the result is 1 if a panic is on its way up. Local 0 holds the
// function's own stack pointer, and local 1 is free.
type graph struct {
	entry  *block
	blocks []*block
	// frame is how far the stack pointer lies below the caller's.
	frame int64
	// landing runs the deferred calls and returns. It is nil if the function defers nothing.
	landing  *block
	mayPanic bool
}

// A block runs its code and goes to next, or to taken if the code leaves a
// condition that holds. With neither, the code ends in a return or a trap.
type block struct {
	code        []instruction
	taken, next *block
	// unwinds is set if the condition is the result of a call.
	unwinds bool

	// The rest belongs to the graph's analysis.
	order        int
	predecessors []*block
	dominator    *block
	merges       []*block // the blocks that it dominates directly and that several edges enter
	isLoop       bool
}

func (g *graph) add(code ...instruction) *block {
	b := &block{code: code}
	g.blocks = append(g.blocks, b)
	return b
}

var (
	getStack     = with(opLocalGet, 0)
	reloadStack  = []instruction{with(opGlobalGet, globalStack), with(opLocalSet, localStack)}
	jump         = []instruction{some(opI32Const), with(opLocalSet, localResume), some(opBr)}
	branch       = slices.Concat([]instruction{do(opIf)}, jump, []instruction{do(opEnd)})
	pushAddress  = append(moveStack(opI32Sub, 8), with(opLocalGet, localStack), some(opI64Const), do(opI64Store))
	popAndReturn = append(moveStack(opI32Add, 8), do(opI32Const), do(opReturn))
	tailCall     = slices.Concat([]instruction{do(opI32Const), some(opCall)}, reloadStack, []instruction{do(opReturn)})
	plainCall    = append([]instruction{some(opCall)}, reloadStack...)
	indirectCall = []instruction{
		with(opI64Const, 16), do(opI64ShrU), do(opWrap), with(opLocalSet, localResume),
		do(opI32Const), with(opLocalGet, localResume), do(opCallIndirect),
	}
	loadStackGuard = []instruction{with(opLocalGet, localStack), with(opGlobalGet, globalGoroutine), do(opWrap), with(opI32Load, 16)}
	trapIf         = []instruction{do(opIf), do(opUnreachable), do(opEnd)}
)

func moveStack(op opcode, size int64) []instruction {
	return []instruction{
		with(opLocalGet, localStack), with(opI32Const, size), do(op), with(opLocalTee, localStack), with(opGlobalSet, globalStack),
	}
}

// A lifter recovers the graph from code that cmd/internal/obj/wasm wrote. There,
// a br_table at the top leads to a row of sections, each closed by an end, and a
// jump goes back to that table.
type lifter struct {
	*graph
	cursor
	module   *module
	function *function
	current  *block
	// sections has the first block of each section, and targets has the section of each place to resume at.
	sections []*block
	targets  []int
	trap     *block
	defers   bool
}

func (m *module) lift(f *function) *graph {
	l := &lifter{graph: new(graph), module: m, function: f}
	l.cursor, l.targets = decode(f.body)
	l.trap = l.add(do(opUnreachable))
	l.prologue()
	for _, l.current = range l.sections {
		for len(l.cursor) > 0 && l.accept(do(opEnd)) == nil {
			l.statement()
		}
	}
	if l.defers != (l.landing != nil) {
		refuse("its deferred calls are compiled inline")
	}
	return l.graph
}

func (l *lifter) prologue() {
	l.expect(reloadStack...)
	for l.accept(do(opBlock)) != nil || l.accept(do(opLoop)) != nil {
	}
	count := 1
	if l.targets != nil {
		l.expect(with(opLocalGet, localResume), do(opBrTable), do(opEnd))
		count = slices.Max(l.targets) + 1
	}
	l.sections = make([]*block, count)
	for i, next := count-1, l.trap; i >= 0; i-- {
		l.sections[i] = l.add()
		l.sections[i].next, next = next, l.sections[i]
	}
	l.entry = l.add()
	l.entry.next = l.sections[0]
	if l.accept(loadStackGuard...) != nil {
		l.accept(some(opI32Const), do(opI32Add))
		l.expect(do(opI32LeU), do(opIf))
		l.expect(pushAddress...)
		l.expect(do(opI32Const), some(opCall))
		l.expect(reloadStack...)
		l.expect(some(opBrIf), do(opEnd))
	}
	l.frame = 8 // where the return address was
	if ahead := l.cursor; ahead.accept(pushAddress...) == nil || l.isArgument(l.cursor[6]) {
		if move := l.accept(moveStack(opI32Sub, wild)...); move != nil {
			l.frame += move[1].operand
		}
	}
}

// isArgument tells a constant that is stored for a callee from a return address, which lies in this function.
func (l *lifter) isArgument(constant instruction) bool {
	return l.module.functionAt(constant.operand&^0xffff) != l.function
}

func (l *lifter) emit(code ...instruction) { l.current.code = append(l.current.code, code...) }

// fork ends the current block with a branch, and goes on in a new one.
func (l *lifter) fork(taken *block) {
	rest := l.add()
	rest.next, l.current.next, l.current.taken = l.current.next, rest, taken
	l.current = rest
}

// leave ends the current block. What follows in its section cannot be reached.
func (l *lifter) leave(next *block) {
	l.current.next = next
	l.current = l.add()
	l.current.next = l.trap
}

func (l *lifter) target(place instruction) *block {
	return l.sections[l.targets[min(int(place.operand), len(l.targets)-1)]]
}

func (l *lifter) statement() {
	if found := l.accept(branch...); found != nil {
		l.fork(l.target(found[1]))
	} else if found := l.accept(jump...); found != nil {
		l.leave(l.target(found[0]))
	} else if l.accept(do(opIf)) != nil {
		l.nilCheck()
	} else if l.accept(pushAddress...) != nil {
		l.call()
	} else if l.exit() {
		l.leave(nil)
	} else if found := l.accept(plainCall...); found != nil {
		if l.module.callee(found[0]).isCompiled() {
			refuse("it calls %s from assembly", l.module.callee(found[0]).name)
		}
		l.emit(found[0])
	} else {
		l.plain(l.next())
	}
}

func (l *lifter) nilCheck() {
	l.expect(pushAddress...)
	if callee := l.module.callee(l.expect(do(opI32Const), some(opCall))[1]); !l.traps(callee) {
		refuse("it calls %s under a condition", callee.name)
	}
	l.expect(reloadStack...)
	l.expect(some(opBrIf), do(opEnd))
	l.fork(l.trap)
}

// exit lifts a return or a tail call, if one comes next.
func (l *lifter) exit() bool {
	start := l.cursor
	if l.frame == 8 || l.accept(moveStack(opI32Add, l.frame-8)...) != nil {
		if l.accept(popAndReturn...) != nil {
			l.emit(do(opI32Const), do(opReturn))
			return true
		}
		if found := l.accept(tailCall...); found != nil {
			l.emit(getStack, with(opI32Const, l.frame), do(opI32Add), found[1], do(opReturn))
			return true
		}
	}
	l.cursor = start
	return false
}

// traps reports whether a call raises a run-time error, such as an index out of range.
func (l *lifter) traps(callee *function) bool {
	if callee.name == replacedPanic {
		return l.function.inRuntime()
	}
	return slices.ContainsFunc([]string{"runtime.panic", "runtime.goPanic", "runtime.sigpanic"}, func(prefix string) bool {
		return strings.HasPrefix(callee.name, prefix)
	})
}

func (l *lifter) call() {
	var callee *function
	var code []instruction
	if l.accept(indirectCall...) != nil {
		code = append(slices.Clone(indirectCall[:3]), with(opLocalSet, 1), getStack, with(opLocalGet, 1), do(opCallIndirect))
	} else {
		in := l.expect(do(opI32Const), some(opCall))[1]
		callee, code = l.module.functions[in.operand], []instruction{getStack, in}
	}
	l.expect(reloadStack...)
	if l.accept(trapIf...) == nil {
		l.expect(some(opBrIf))
	}
	if callee != nil && l.traps(callee) {
		if !slices.ContainsFunc(l.current.code, func(in instruction) bool { return in.op == opCall || in.op == opCallIndirect }) {
			l.current.code = nil // it only passes the operands of the message
		}
		l.leave(l.trap)
		return
	}
	name := ""
	if callee != nil {
		name = callee.name
	}
	l.defers = l.defers || strings.HasPrefix(name, "runtime.deferproc")
	if name == replacedDeferReturn && l.landing == nil {
		if l.landing = l.current; len(l.landing.code) > 0 {
			refuse("its deferred calls do not start a block")
		}
	}
	l.emit(code...)
	l.current.unwinds = true
	l.fork(nil)
	if name == replacedPanic || name == "runtime.throw" || name == "runtime.fatal" {
		l.leave(l.trap)
	}
}

// plain copies an instruction that has no part in the calling convention.
func (l *lifter) plain(in instruction) {
	switch op := in.op; {
	case op == opNop:
	case op == opUnreachable:
		l.leave(l.trap)
	case in == with(opLocalGet, localStack):
		l.emit(getStack)
	case in == with(opGlobalGet, globalGoroutine) && l.function.mayAskGoroutine:
		l.emit(with(opI64Const, l.module.goroutine))
	case (op == opGlobalGet || op == opGlobalSet) && in.operand == globalGoroutine:
		refuse("it needs Go's scheduler or heap")
	case (op == opGlobalGet || op == opGlobalSet) && in.operand == globalStack,
		op >= opLocalGet && op <= opLocalTee && in.operand <= localStack, op < opDrop:
		refuse("it has the unexpected instruction %x", in)
	default:
		l.emit(in)
	}
}
