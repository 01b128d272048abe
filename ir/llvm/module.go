package llvm

import (
	"sync"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Module is an LLVM module, read down to its function bodies.
type Module struct {
	Types
	// Triple names the target, if the module does.
	Triple string
	// Globals are the variables, functions and aliases, in order of first mention.
	Globals []*Global
	// Definitions are the functions that have a body, in the order of the text.
	Definitions []*Global
	// Constants holds the initializers of globals. Only read it; Func.Import copies from it.
	Constants Func

	file        *source.File
	globalNames source.Names // to one past an index into Globals
	typeNames   source.Names // to the type
	metadata    numberTable  // to the offset of the node
	groupIndex  numberTable  // to one past an index into groups
	groups      []Attrs
	// edition counts the changes that module passes have made to functions' attributes.
	edition uint32

	// The rest changes while bodies are read and optimized.
	lock    sync.Mutex
	missing map[string]absence
	wanted  map[string]string // declarations that passes asked for, by name
	decoded []string          // the bytes of strings in Constants
	added   []byte            // definitions that module passes made
	quirks  quirks
}

// GlobalKind says what a global is.
type GlobalKind uint8

// The kinds of global. An Undeclared one is used, but was filtered out of the input.
const (
	Undeclared GlobalKind = iota
	Variable
	Function
	Alias
	IFunc
)

// Linkage says who else can see or replace a global.
type Linkage uint8

// The linkages, in the order of linkageNames.
const (
	External Linkage = iota
	Private
	Internal
	AvailableExternally
	LinkOnceODR
	WeakODR
	Appending
	LinkOnce
	Weak
	Common
	ExternWeak
)

var linkageNames = [...]string{
	"external", "private", "internal", "available_externally", "linkonce_odr", "weak_odr", "appending",
	"linkonce", "weak", "common", "extern_weak",
}

// Global is a variable, a function or an alias.
type Global struct {
	// Name is as written, with its quotes and without its sigil.
	Name    string
	Kind    GlobalKind
	Linkage Linkage
	// Type is the type of its address, and ValueType that of a variable's content or a function's result.
	Type, ValueType ir.Type
	// Initializer is a variable's content or an alias's target, in Module.Constants; or zero.
	Initializer ir.Value
	// Extent is its declaration or definition.
	Extent ir.Span

	Constant, ThreadLocal, ExternallyInitialized, UnnamedAddr bool
	// Attrs are a function's attributes, with its groups resolved; for a variable, its alignment.
	Attrs Attrs

	// The rest applies to functions.
	Intrinsic                         Intrinsic
	Variadic, HasBody, HasPersonality bool
	Result                            Attrs
	Params                            []Param
	// Head is the text before the name, and Tail that from the closing
	// parenthesis on; in a definition, it ends with the opening brace.
	Head, Tail ir.Span

	routine Routine
	// preemptable says that the dynamic linker may choose another definition, and
	// absolute that the address is any number, as !absolute_symbol says.
	preemptable, absolute bool
	// calledEarly says that it was used as a function before any declaration.
	calledEarly bool
	// takenLabels are the blocks whose address a global's initializer takes.
	takenLabels []string
	// labelNumbers pairs each numbered label that was read with its number as printed.
	labelNumbers []uint32
}

// Param is a parameter in a function's header.
type Param struct {
	Type  ir.Type
	Attrs Attrs
	// name is where its name stands, or zero.
	name uint32
}

// IsLocal reports whether no other module can name g.
func (g *Global) IsLocal() bool { return g.Linkage == Private || g.Linkage == Internal }

// IsInterposable reports whether linking may replace g with something that behaves differently.
func (g *Global) IsInterposable() bool {
	return g.Linkage >= LinkOnce || g.Kind == Undeclared || g.preemptable
}

// MayBeNull reports whether there may be nothing at the address of g.
func (g *Global) MayBeNull() bool { return g.Linkage == ExternWeak || g.absolute }

// HasFixedInitializer reports whether the variable g starts with the content that this module shows.
func (g *Global) HasFixedInitializer() bool {
	return g.Kind == Variable && g.Initializer != 0 && !g.IsInterposable() && !g.ExternallyInitialized && g.Linkage != Appending
}

// Lookup returns the global with a name, or nil.
func (m *Module) Lookup(name string) *Global {
	if entry := m.globalNames.Find(nameKey(name)); entry != nil {
		return m.Globals[entry.Value-1]
	}
	return nil
}

// Source returns the text that was read.
func (m *Module) Source() *source.File { return m.file }

// NumFuncs returns how many functions have a body.
func (m *Module) NumFuncs() int { return len(m.Definitions) }

// FuncName returns the name of function i.
func (m *Module) FuncName(i int) string { return m.Definitions[i].Name }

// Extent returns the text of function i, from "define" to its closing brace.
func (m *Module) Extent(i int) ir.Span { return m.Definitions[i].Extent }

// numberTable maps the numbers that text gives to things. They are dense, except
// in files that people wrote or cut down.
type numberTable struct {
	dense  []uint32
	sparse map[uint64]uint32
}

func (t *numberTable) get(n uint64) uint32 {
	if n < uint64(len(t.dense)) && t.dense[n] != 0 {
		return t.dense[n]
	}
	if t.sparse == nil {
		return 0
	}
	return t.sparse[n]
}

func (t *numberTable) set(n uint64, value uint32) {
	if n < uint64(2*len(t.dense)+1024) {
		t.dense = ir.Extended(t.dense, int(n)+1)
		t.dense[n] = value
		return
	}
	if t.sparse == nil {
		t.sparse = map[uint64]uint32{}
	}
	t.sparse[n] = value
}
