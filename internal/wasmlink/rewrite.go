// Package wasmlink builds a Go package as a WebAssembly reactor that has one
// thread, and rewrites the linker's output to make use of that.
//
// Go's code for WebAssembly can leave any function at any call and come back,
// which is how it switches goroutines, grows stacks and runs its collector. For
// that, each jump goes through a table, each call records where to resume, and
// each function has tables that describe its frame. Package wasm/bare replaces the
// parts of the runtime that need this. The rewriter puts it in their place,
// recovers each function's control flow, and writes it again with plain loops,
// branches and calls. It refuses any code that it does not recognize.
//
// docs/webassembly.md says why that is sound.
package wasmlink

import "slices"

// rewrite takes a module that was compiled as Build does it. With names, a profiler can name its functions.
func rewrite(linked []byte, withNames bool) (rewritten []byte, err error) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case refusal:
			err = raised.error
		default:
			panic(raised)
		}
	}()
	m := readModule(linked)
	m.readManifest()
	m.rewriteStart()
	m.reachAll()

	var graphs []*graph
	var largestFrame int64
	for _, f := range m.functions {
		if f.graph != nil {
			graphs, largestFrame = append(graphs, f.graph), max(largestFrame, f.graph.frame)
		}
	}
	m.findPanics(graphs)
	for _, f := range m.functions {
		if f.graph != nil {
			m.finish(f, m.stackBottom+largestFrame)
		}
	}
	return m.write(withNames), nil
}

// finish turns a function's graph into its code. If it makes calls, it traps
// when its frame lies below a limit that leaves room for any other frame.
func (m *module) finish(f *function, stackLimit int64) {
	g := f.graph
	makesCalls := slices.ContainsFunc(g.blocks, func(b *block) bool { return b.unwinds })
	m.routePanics(f)
	g.simplify()
	for _, b := range g.blocks {
		b.code = polish(b.code)
	}
	entry := []instruction{getStack, with(opI32Const, g.frame), do(opI32Sub), with(opLocalSet, 0)}
	if makesCalls {
		entry = append(append(entry, getStack, with(opI32Const, stackLimit), do(opI32LeS)), trapIf...)
	}
	entry = append(entry, f.cacheParameters()...)
	f.code = append(polish(entry), g.structure()...)
}

func (m *module) find(name string) *function {
	f := m.named[name]
	if f == nil {
		refuse("the module has no function %s", name)
	}
	return f
}
