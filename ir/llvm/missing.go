package llvm

import (
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir/source"
)

// Snippets, such as Compiler Explorer's, lack their attribute groups, metadata
// and declarations. That earns a warning. A global or a type that nothing
// defines is taken for a typing mistake, unless the file is such a snippet.

type absenceKind uint8

const (
	absentGroup absenceKind = iota
	absentMetadata
	absentFunction
	absentGlobal
	absentType
	numAbsenceKinds
)

// absence is the first use of something that the module does not define.
type absence struct {
	kind   absenceKind
	offset uint32
}

var absenceWords = [numAbsenceKinds]struct{ what, consequence string }{
	{"attribute group", "nothing is assumed of what has it"},
	{"metadata", "it is kept, and ignored"},
	{"function", "calls to it may do anything"},
	{"value", "nothing is assumed of it"},
	{"type", "its layout is taken as unknown"},
}

// noteMissing records a use of something undefined. The name has its sigil.
func (m *Module) noteMissing(kind absenceKind, name string, offset int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.missing == nil {
		m.missing = map[string]absence{}
	}
	entry := absence{kind, uint32(offset)}
	if old, found := m.missing[name]; found {
		entry = absence{min(old.kind, kind), min(old.offset, entry.offset)}
	}
	m.missing[name] = entry
}

// Conclude reports what the module uses and does not define, once for each kind.
func (m *Module) Conclude() (warnings, errors []*source.Problem) {
	var first [numAbsenceKinds]string
	var count [numAbsenceKinds]int
	for name, entry := range m.missing {
		if count[entry.kind] == 0 || entry.offset < m.missing[first[entry.kind]].offset {
			first[entry.kind] = name
		}
		count[entry.kind]++
	}
	for kind, words := range absenceWords {
		if count[kind] == 0 {
			continue
		}
		problem := &source.Problem{Offset: m.missing[first[kind]].offset, Message: "use of undefined " + words.what + " " + first[kind]}
		if absenceKind(kind) >= absentGlobal && len(warnings) == 0 {
			errors = append(errors, problem)
			continue
		}
		if count[kind] > 1 {
			problem.Message += " and " + strconv.Itoa(count[kind]-1) + " more"
		}
		problem.Message += ": " + words.consequence
		warnings = append(warnings, problem)
	}
	return warnings, errors
}

// noteUndeclared records a use of a global that has no declaration. Intrinsics need none.
func (m *Module) noteUndeclared(name string, called bool, offset int) {
	switch {
	case !called:
		m.noteMissing(absentGlobal, "@"+name, offset)
	case !strings.HasPrefix(name, "llvm."):
		m.noteMissing(absentFunction, "@"+name, offset)
	}
}
