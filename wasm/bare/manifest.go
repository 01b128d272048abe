//go:build wasm

package bare

import "unsafe"

// stack holds the frames. Recursion that deep would overflow a browser's own stack first.
var stack [2 << 20 / wordSize]uintptr

// goroutine is runtime.g for the few functions that ask for it. All but the stack's bounds reads as zero.
var goroutine struct {
	stackBottom, stackTop uintptr
	_                     [4]uintptr
	thread                *[512]uintptr
	_                     [128]uintptr
}

// A replacement takes the arguments and gives the results of the functions that it names, or a prefix of them.
type replacement struct {
	function any
	names    string
}

// manifest is read by the rewriter, which finds it by its mark. Names are as in
// the module's name section, with an underscore for each sign but the dot.
var manifest = struct {
	mark      [16]byte
	goroutine unsafe.Pointer
	stack     unsafe.Pointer
	stackSize uintptr
	// These point to the bounds of the tables that describe functions, and of constant data.
	tables, tablesEnd, constants, constantsEnd *uintptr
	// harmless names the functions that may see goroutine. Any other that asks for it stops the build.
	harmless     string
	replacements []replacement
}{
	[16]byte{'o', 'p', 't', 'l', 'e', 't', ':', ' ', 'm', 'a', 'n', 'i', 'f', 'e', 's', 't'},
	unsafe.Pointer(&goroutine), unsafe.Pointer(&stack), unsafe.Sizeof(stack),
	&program.tables, &program.tablesEnd, &program.constants, &program.constantsEnd,
	`runtime.concatstrings runtime.itabAdd
	time.runtimeNow time.runtimeNano time.runtimeIsBubbled internal_synctest.IsInBubble`,
	[]replacement{
		{start, "runtime.rt0_go"},
		{allocate, "runtime.mallocgc"},
		{growSlice, "runtime.growslice"},
		{allocateForever, "runtime.persistentalloc"},
		{collect, "runtime.GC"},

		{raise, "runtime.gopanic"},
		{catch, "runtime.gorecover"},
		{deferFunction, "runtime.deferproc"},
		{deferRecord, "runtime.deferprocStack"},
		{runDeferred, "runtime.deferreturn"},
		{die, "runtime.throw runtime.fatal"},
		{complain, "runtime.gwrite"},

		{equal, "runtime.memequal"},
		{indexByteInString, "internal_bytealg.IndexByteString"},
		{indexByte, "internal_bytealg.IndexByte"},

		{random, "runtime.rand runtime.bootstrapRand"},
		{one, "runtime.GOMAXPROCS"},
		{firstThread, "sync.runtime_procPin"},
		{nothing, `runtime.lock2 runtime.unlock2 runtime.printlock runtime.printunlock sync.runtime_procUnpin
			runtime.bulkBarrierPreWrite runtime.bulkBarrierPreWriteSrcOnly runtime.atomicwb internal_godebug.registerMetric`},
		// These check and start the runtime's own collector. Plain runtime.init, which sets variables, does run.
		{nothing, "runtime.init.0 runtime.init.3 runtime.init.4 runtime.init.5 runtime.init.6"},
		// These would make the host's standard streams non-blocking, and list its open folders.
		{nothing, "syscall.init.0 syscall.init.1"},
		{absent, "syscall.fd_fdstat_get syscall.fd_fdstat_set_flags syscall.fd_prestat_get syscall.fd_prestat_dir_name"},
		{needsThreads, `runtime.newproc runtime.semacquire1 runtime.semrelease1 internal_sync.__Mutex_.lockSlow
			runtime.chansend runtime.chanrecv`},
		// Profiles and testing/synctest are never turned on, and no frame is described.
		{absent, `sync.event internal_synctest.associate internal_synctest.disassociate internal_synctest.isAssociated
			runtime.callers runtime.Caller runtime.FuncForPC runtime.__Func_.Name runtime.__Frames_.Next`},
	},
}

var kept any

// init keeps the manifest from Go's linker, which would drop it.
func init() { kept = &manifest }
