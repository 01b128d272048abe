// Package trials uses each part of Go that the rewriter or wasm/bare takes over.
package trials

import (
	"strconv"
	"sync"
)

// A Trial describes what it saw.
type Trial struct {
	Name string
	Run  func() string
}

// Finishing trials give the same text natively and in the module.
var Finishing = []Trial{
	{"defer", deferring},
	{"panic", panicking},
	{"loops", loops},
	{"arithmetic", arithmetic},
	{"strings", comparisons},
	{"frames", frames},
	{"interfaces", interfaces},
	{"maps", maps},
	{"graph", graph},
	{"reuse", reuse},
	{"holders", holders},
}

var (
	zero    int
	nowhere *node
	boxed   any = 1
)

// Faulting trials trap in the module.
var Faulting = []Trial{
	{"index", func() string { return []string{"a"}[zero+1] }},
	{"slice", func() string { return "abc"[zero+4:] }},
	{"nil pointer", func() string { return nowhere.name }},
	{"division", func() string { return strconv.Itoa(1 / zero) }},
	{"assertion", func() string { return boxed.(string) }},
	{"nil map", func() string { map[int]int(nil)[zero] = 1; return "" }},
	{"negative size", func() string { return string(make([]byte, zero-1)) }},
	{"all memory", func() string { return string(make([]byte, 1<<32+zero)) }},
	{"panic", func() string { defer func() { zero *= 2 }(); panic("unrecovered") }},
	{"large frames", func() string { return strconv.Itoa(sink(1000)) }},
	{"goroutine", func() string { go func() {}(); return "" }},
	{"deadlock", func() string { var m sync.Mutex; m.Lock(); m.Lock(); return "" }},
}

func sink(depth int) int {
	var frame [8 << 10]int
	if frame[depth] = depth; depth == 0 {
		return 0
	}
	return sink(depth-1) + frame[zero]
}

// A journal collects what a trial sees.
type journal struct{ text []byte }

func (j *journal) say(text string) { j.text = append(append(j.text, text...), ' ') }

func (j *journal) number(n int) { j.say(strconv.Itoa(n)) }

func (j *journal) truth(b bool) { j.say(strconv.FormatBool(b)) }

// random is a xorshift generator.
type random uint64

func (r *random) below(n int) int {
	*r ^= *r << 13
	*r ^= *r >> 7
	*r ^= *r << 17
	return int(uint64(*r) % uint64(n))
}
