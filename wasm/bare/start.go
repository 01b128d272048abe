//go:build wasm

package bare

import "unsafe"

// program is the start of runtime.moduledata, which Go's linker fills in.
//
//go:linkname program runtime.firstmoduledata
var program struct {
	tables                  uintptr
	_                       [6][]byte
	_                       [7]uintptr
	data, dataEnd           uintptr // variables that hold pointers
	zeroed, zeroedEnd       uintptr // those of them that start as zero
	_                       [5]uintptr
	dataShape, zeroedShape  *byte // programs that say which words are pointers
	constants, constantsEnd uintptr
	_                       [2]uintptr
	tablesEnd               uintptr
	_                       [2][]byte
	methodTables            []unsafe.Pointer
	_                       []byte
	_                       string
	_                       []byte
	initializers            []*initializer
}

// An initializer is followed by the addresses of a package's init functions.
type initializer struct{ done, count uint32 }

//go:linkname runtimeInitializers runtime.runtime_inittasks
var runtimeInitializers []*initializer

//go:linkname seedHashes runtime.alginit
func seedHashes()

//go:linkname addMethodTable runtime.itabAdd
func addMethodTable(unsafe.Pointer)

//go:linkname readRandom runtime.readRandom
func readRandom([]byte) int

// start does what the runtime does before main, less all that concerns goroutines, arguments or the environment.
func start() {
	startHeap()
	describeVariables()
	goroutine.stackBottom = uintptr(unsafe.Pointer(&stack))
	goroutine.stackTop, goroutine.thread = goroutine.stackBottom+unsafe.Sizeof(stack), new([512]uintptr)
	readRandom((*[8]byte)(unsafe.Pointer(&seed))[:])
	seedHashes()
	for _, table := range program.methodTables {
		addMethodTable(table)
	}
	initialize(runtimeInitializers)
	initialize(program.initializers)
}

func initialize(packages []*initializer) {
	for _, p := range packages {
		for p.done < p.count {
			p.done++
			closure := unsafe.Add(unsafe.Pointer(p), wordSize*p.done)
			(*(*func())(unsafe.Pointer(&closure)))()
		}
	}
}

var seed uint64

// random is SplitMix64. It seeds maps.
func random() uint64 {
	seed += 0x9e3779b97f4a7c15
	x := (seed ^ seed>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func nothing() {}

func one(int) int { return 1 }

func firstThread() int { return 0 }

func needsThreads() { die("the module has one thread, and can neither start another nor wait for one") }

func absent() { die("the module lacks a part of Go's runtime") }
