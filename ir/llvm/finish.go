package llvm

import (
	"bytes"
	"slices"
	"sort"
	"strconv"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// Text outside instructions is carried verbatim, but a few rare things in it
// must not be. For a module that has any, Finish reads the output once more
// while the reader collects edits, and applies them.

// quirks are those rare things.
type quirks uint8

const (
	oldSpelling   quirks = 1 << iota // typed pointers, or names that LLVM wants quoted
	blockAddress                     // its block may have been renumbered or removed
	useListOrders                    // they are wrong once any use has changed
	renumbered                       // the input left gaps between its numbers
)

// edit replaces a span of the output.
type edit struct {
	span ir.Span
	text string
	kind quirks
	// For a block address, span is its label; the whole of it goes if the block has.
	function *Global
	whole    ir.Span
}

func (m *Module) noteQuirk(quirk quirks) {
	m.lock.Lock()
	m.quirks |= quirk
	m.lock.Unlock()
}

func (r *reader) noteEdit(e edit) {
	if r.m.noteQuirk(e.kind); r.edits != nil {
		*r.edits = append(*r.edits, e)
	}
}

func (r *reader) respell(start, end int, text string) {
	r.noteEdit(edit{span: ir.Span{Start: uint32(start), End: uint32(end)}, text: text, kind: oldSpelling})
}

func (r *reader) noteUseListOrder(start int) {
	r.noteEdit(edit{span: r.since(start), kind: useListOrders})
}

func (r *reader) noteBlockAddress(g *Global, key string, label, whole ir.Span) {
	r.noteEdit(edit{span: label, text: key, kind: blockAddress, function: g, whole: whole})
}

// Finish adds the declarations that passes asked for, and respells what needs it.
func (m *Module) Finish(pieces [][]byte, changed bool) [][]byte {
	var names []string
	for name := range m.wanted {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range names {
		pieces = append(pieces, []byte("\n"+m.wanted[name]+"\n"))
	}
	if m.HasAddedText() {
		pieces = append(pieces, m.added)
	}
	needed := m.quirks & oldSpelling
	if changed || m.quirks&renumbered != 0 {
		needed = m.quirks &^ renumbered
	}
	if needed == 0 {
		return pieces
	}
	return m.respell(source.New(bytes.Join(pieces, nil)), needed)
}

func (m *Module) respell(file *source.File, needed quirks) [][]byte {
	var edits []edit
	printed, problem := read(file, &edits)
	labels := map[string]bool{} // the named blocks that are left, as "function label"
	f := new(Func)
	for i := 0; problem == nil && i < printed.NumFuncs(); i++ {
		if problem = f.read(printed, i, &edits); problem == nil && needed&blockAddress != 0 {
			for b := range f.Blocks() {
				if name := f.Text(f.Origin(f.Label(b)).Name); name != "" {
					labels[nameKey(f.Name)+" "+nameKey(name)] = true
				}
			}
		}
	}
	if problem != nil {
		panic("the output cannot be read back: " + problem.Message)
	}

	// Sorting by start, and then by reversed index, puts an edit before those inside it.
	order := make([]uint64, 0, len(edits))
	for i := range edits {
		if e := &edits[i]; e.kind&needed != 0 {
			if e.kind == blockAddress {
				m.resolveBlockAddress(e, file, labels)
			}
			order = append(order, uint64(e.span.Start)<<32|uint64(^uint32(i)))
		}
	}
	slices.Sort(order)
	var pieces [][]byte
	done := uint32(0)
	for _, key := range order {
		if e := &edits[^uint32(key)]; e.span.Start >= done {
			pieces = append(pieces, file.Padded[done:e.span.Start], []byte(e.text))
			done = e.span.End
		}
	}
	return append(pieces, file.Padded[done:len(file.Text)])
}

// resolveBlockAddress follows a block's new number. The address of a block that
// is gone becomes one, as in LLVM: nothing can jump there, but it is not null.
func (m *Module) resolveBlockAddress(e *edit, file *source.File, labels map[string]bool) {
	key, g := e.text, m.Lookup(e.function.Name)
	e.text = file.Text[e.span.Start:e.span.End]
	if g == nil || !g.HasBody || labels[nameKey(g.Name)+" "+key] {
		return
	}
	if old, err := strconv.ParseUint(key, 10, 32); err == nil {
		pairs := g.labelNumbers
		i := sort.Search(len(pairs)/2, func(i int) bool { return uint64(pairs[2*i]) >= old })
		if i < len(pairs)/2 && uint64(pairs[2*i]) == old && pairs[2*i+1] != 0 {
			e.text = "%" + strconv.Itoa(int(pairs[2*i+1]-1))
			return
		}
	}
	e.span, e.text = e.whole, "inttoptr (i32 1 to "+m.String(g.Type)+")"
}
