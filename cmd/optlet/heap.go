package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// prepareHeap suits the heap to one run over an input of a size. Nearly all that a
// run allocates is live until it exits, so it is not collected before 256 MB.
func prepareHeap(size int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const (
		firstGoal, defaultGoal, defaultPercent = 256 << 20, 4 << 20, 100
		leastForHugePages                      = 256 << 10
	)
	debug.SetGCPercent(defaultPercent * firstGoal / defaultGoal)
	// Faults on small pages would take a fifth of the time. The run's memory
	// is cut from this buffer once it is free, and only what is touched is resident.
	if size >= leastForHugePages && preferHugePages(min(16<<20+3*size, firstGoal/2)) {
		runtime.GC()
	}
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, defaultPercent)
}
