//go:build wasm

package bare

import "unsafe"

// A panic goes up the stack as the result of each call. The rewriter sends it
// to the call of runDeferred in any function that has one.

// deferred is runtime._defer, which the compiler keeps in the frame unless the defer is in a loop.
type deferred struct {
	_        [2]bool
	frame    uintptr
	_        uintptr
	function func()
	previous *deferred
}

var (
	lastDeferred *deferred
	// rising is the value of the panic that is on its way up.
	rising any
	// recoverable is the value of the panic that the running deferred function may stop.
	recoverable any
)

func raise(value any) {
	if rising = value; value == nil {
		die("panic called with nil")
	}
}

func catch() (value any) {
	value, recoverable = recoverable, nil
	return value
}

// A function's first argument lies at its caller's stack pointer, so its address names the caller's frame.

func deferFunction(function func()) {
	frame := uintptr(unsafe.Pointer(&function))
	lastDeferred = &deferred{frame: frame, function: function, previous: lastDeferred}
}

func deferRecord(d *deferred) {
	d.frame, d.previous, lastDeferred = uintptr(unsafe.Pointer(&d)), lastDeferred, d
}

// runDeferred runs its caller's deferred functions, and then raises any panic that they did not stop.
// It is passed no argument, and uses only the place of one.
func runDeferred(first byte) {
	outer := recoverable
	recoverable, rising = rising, nil
	for d := lastDeferred; d != nil && d.frame == uintptr(unsafe.Pointer(&first)); d = lastDeferred {
		lastDeferred = d.previous
		if d.function(); rising != nil {
			recoverable, rising = rising, nil
		}
	}
	unrecovered := recoverable
	if recoverable = outer; unrecovered != nil {
		panic(unrecovered)
	}
}

//go:linkname write runtime.write1
//go:noescape
func write(descriptor uintptr, bytes unsafe.Pointer, size int32) int32

//go:linkname trap runtime.abort
func trap()

// complain writes to standard error. It also serves for bytes.
func complain(text string) { write(2, unsafe.Pointer(unsafe.StringData(text)), int32(len(text))) }

func die(message string) {
	complain("fatal error: ")
	complain(message)
	complain("\n")
	trap()
}
