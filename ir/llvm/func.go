package llvm

import (
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Func is the body of an LLVM function: the core's values and blocks, and the
// tables that their Aux words point into.
type Func struct {
	ir.Func
	Module *Module
	// Header is the function's own entry among the globals.
	Header *Global

	calls    []CallInfo
	argAttrs []Attrs
	bundles  []Bundle
	debugs   []DebugInfo
	atomics  []atomicDetail
	// foreign are the globals that the module does not declare; they follow its own in Aux.
	foreign   []*Global
	spellings source.Names // numbers the opaque constants
	names     source.Names // of values and blocks
	taken     []ir.Value   // labels whose address is taken

	// opening is the comment after the opening brace, and footer the comments and
	// directives before the closing one.
	opening     ir.Span
	footer      ir.Span
	readVersion uint64
	numRead     int // values below it came from the source
	// listsPreds says that the source has LLVM's comments on predecessors.
	listsPreds bool

	caseSeen []bool // for the checker
	reader   reader
	printer  printer
}

func (f *Func) reset(m *Module, header *Global) {
	f.Reset(m.file.Text)
	f.Module, f.Header = m, header
	f.calls, f.argAttrs, f.bundles, f.debugs = f.calls[:0], f.argAttrs[:0], f.bundles[:0], f.debugs[:0]
	f.foreign, f.atomics, f.taken = nil, f.atomics[:0], f.taken[:0]
	f.spellings.Reset()
	f.names.Reset()
	f.opening, f.footer, f.listsPreds = ir.Span{}, ir.Span{}, false
}

// Core returns the function's values and blocks.
func (f *Func) Core() *ir.Func { return &f.Func }

// Release drops every reference to the module.
func (f *Func) Release() {
	f.reset(&Module{file: &source.File{}}, nil)
	f.Module, f.reader.scanner, f.reader.m, f.printer.out = nil, scanner{}, nil, nil
}

// Exempt returns the attribute that tells passes to leave the function alone, or "".
func (f *Func) Exempt() string {
	if f.Header.Attrs.Has(OptNone) {
		return "optnone"
	}
	return ""
}

// DefinedOnEdge returns the normal destination of an invoke, and zero for anything else.
func (f *Func) DefinedOnEdge(v ir.Value) ir.Block {
	if f.Op(v) != Invoke {
		return 0
	}
	return f.Target(f.Operand(v, f.NumOperands(v)-2))
}

// IsDebug reports whether v is a debug record or intrinsic.
func (f *Func) IsDebug(v ir.Value) bool { return f.Op(v) == Debug }

// IsAddressTaken reports whether a blockaddress in this function or in a global names b.
func (f *Func) IsAddressTaken(b ir.Block) bool { return f.Mode(f.Label(b)) != 0 }

// Global returns what the GlobalRef v names.
func (f *Func) Global(v ir.Value) *Global {
	index := int(f.Bits(v))
	if index >= len(f.Module.Globals) {
		return f.foreign[index-len(f.Module.Globals)]
	}
	return f.Module.Globals[index]
}

// foreignGlobal returns the address of a global that the module does not declare.
func (f *Func) foreignGlobal(name string, typ ir.Type) ir.Value {
	entry := f.spellings.Enter("@" + nameKey(name))
	if entry.Value == 0 {
		g := &Global{Name: name, Type: typ}
		g.recognize()
		f.foreign = append(f.foreign, g)
		entry.Value = uint32(len(f.foreign))
	}
	return f.Scalar(GlobalRef, typ, uint64(len(f.Module.Globals)+int(entry.Value)-1))
}

// Declare returns the address of a function. If the module lacks it, the output
// gains the declaration, such as "declare void @llvm.trap()".
func (f *Func) Declare(name, declaration string) ir.Value {
	m := f.Module
	if entry := m.globalNames.Find(nameKey(name)); entry != nil {
		return f.Scalar(GlobalRef, m.Globals[entry.Value-1].Type, uint64(entry.Value-1))
	}
	m.lock.Lock()
	if m.wanted == nil {
		m.wanted = map[string]string{}
	}
	m.wanted[name] = declaration
	m.lock.Unlock()
	return f.foreignGlobal(name, PointerType(m.ProgramSpace))
}

// NameAfter names v, a value or a label, like base with a suffix, and adds a
// number if that is taken. If base is numbered, v will be too.
func (f *Func) NameAfter(v, base ir.Value, suffix string) {
	if f.IsConstant(base) || f.Origin(base).Name.Empty() {
		return
	}
	stem, quoted := strings.CutSuffix(f.Text(f.Origin(base).Name), `"`)
	quote := ""
	if quoted {
		quote = `"`
	}
	const longestStem = 512 // names that are derived again and again must not grow without end
	if len(stem) > longestStem {
		return
	}
	f.nameUniquely(v, stem, suffix, quote)
}

// SetName gives v, a value or a label, a name that needs no quotes, and adds a number if that is taken.
func (f *Func) SetName(v ir.Value, name string) { f.nameUniquely(v, name, "", "") }

func (f *Func) nameUniquely(v ir.Value, stem, suffix, quote string) {
	name := f.MakeText(stem, suffix, quote)
	wanted := nameKey(f.Text(name))
	for f.names.Enter(nameKey(f.Text(name))).Value != 0 {
		first := f.names.Find(wanted)
		first.Count++
		name = f.MakeText(stem, suffix, strconv.Itoa(int(first.Count)), quote)
	}
	f.names.Enter(nameKey(f.Text(name))).Value = uint32(v)
	f.Origin(v).Name = name
}

// Describe names v for a message, as the source did.
func (f *Func) Describe(v ir.Value) string {
	origin := f.Origin(v)
	switch {
	case f.IsConstant(v):
		p := printer{f: f}
		p.constant(v)
		if text := string(p.out); len(text) <= 60 || f.Op(v) == GlobalRef {
			return text
		}
		return "a constant"
	case !origin.Name.Empty():
		return "%" + f.Text(origin.Name)
	}
	text := f.Module.file.Padded
	start := int(origin.Offset)
	if text[start] == '%' {
		start++
	}
	if int(v) < f.numRead && isDigit(text[start]) {
		return "%" + string(text[start:source.NameEnd(text, start)])
	}
	switch op := f.Op(v); {
	case op == ir.Label && f.Target(v) == f.Entry():
		return "the entry block"
	case op == ir.Label:
		return "an unnamed block"
	case op == ir.Argument:
		return "an unnamed argument"
	case ops[op].name == "":
		return "a removed value"
	case int(v) >= f.numRead:
		return "a new " + ops[op].name
	default:
		return "the " + ops[op].name
	}
}
