package analysis

import (
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
	"github.com/optlet/optlet/ir/source"
)

// The metadata with which a front end says that accesses do not alias: the
// struct-path format of TBAA, and scopes. A node is read when a query first needs
// it, and one that is missing or malformed says nothing.

const (
	deepestType = 64
	untagged    = 1 // the tag that claims nothing
)

// tagTable serves all functions of a module.
type tagTable struct {
	module *llvm.Module
	// A type is found by its spelling, and by its content.
	tagsByText, typesByText, typesByContent source.Names
	types                                   []typeNode
	tags                                    []tag
	// recent holds, for each value, what an earlier analysis read.
	recent []recentTag
}

type recentTag struct {
	tail ir.Span
	tag  uint32
}

// typeNode is a struct, or a scalar whose one field is its parent, or a root.
type typeNode struct{ fields []typeField }

type typeField struct {
	typ    uint32
	offset int64
}

// tag is all that one access says of itself.
type tag struct {
	base, access     uint32 // types, or zero
	offset           int64
	invariant        bool
	scopes, excluded []scope
}

type scope struct{ name, domain string }

// SameTags reports whether two accesses make the same claims on aliasing.
func (a *Alias) SameTags(x, y ir.Value) bool { return a.tagIndex(x) == a.tagIndex(y) }

func (a *Alias) tagOf(v ir.Value) *tag {
	i := a.tagIndex(v)
	return &a.tags.tags[i]
}

func (a *Alias) tagIndex(v ir.Value) uint32 {
	if int(v) < len(a.facts) && a.facts[v].tag != 0 {
		return a.facts[v].tag
	}
	return a.findTag(v)
}

func (a *Alias) findTag(v ir.Value) uint32 {
	t, facts, tail := &a.tags, a.factsOf(v), a.f.Origin(v).Tail
	if t.tags == nil {
		t.types, t.tags = make([]typeNode, 1), make([]tag, 2)
	}
	if facts.tag = untagged; tail.Empty() {
		return untagged
	}
	t.recent = ir.Extended(t.recent, int(v)+1)
	if recent := &t.recent[v]; recent.tail != tail || a.f.IsMade(tail) {
		*recent = recentTag{tail, t.tagFor(a.f, v)}
	}
	facts.tag = t.recent[v].tag
	return facts.tag
}

func (t *tagTable) tagFor(f *llvm.Func, v ir.Value) uint32 {
	var nodes [4]string
	for kind, node := range f.Attachments(v) {
		switch kind {
		case "tbaa":
			nodes[0] = node
		case "alias.scope":
			nodes[1] = node
		case "noalias":
			nodes[2] = node
		case "invariant.load":
			nodes[3] = "!"
		}
	}
	key := nodes[0]
	if nodes[1] != "" || nodes[2] != "" || nodes[3] != "" {
		key = "a" + strings.Join(nodes[:], " ")
	} else if key == "" {
		return untagged
	}
	entry := t.tagsByText.Enter(key)
	if entry.Value == 0 {
		entry.Value, t.tags = uint32(len(t.tags)), append(t.tags, t.readTag(&nodes))
	}
	return entry.Value
}

func (t *tagTable) readTag(nodes *[4]string) tag {
	read := tag{invariant: nodes[3] != "", scopes: t.readScopes(nodes[1]), excluded: t.readScopes(nodes[2])}
	if nodes[0] == "" {
		return read
	}
	if fields := t.module.Fields(nodes[0]); len(fields) >= 3 {
		base, access := t.readType(fields[0], deepestType), t.readType(fields[1], deepestType)
		if offset, ok := llvm.IntField(fields[2]); ok && base != 0 && access != 0 {
			read.base, read.access, read.offset = base, access, offset
			read.invariant = read.invariant || len(fields) == 4 && fields[3] == "i64 1"
		}
	}
	return read
}

// readType gives equal nodes one number, as LLVM does whatever their names.
func (t *tagTable) readType(spelling string, depth int) uint32 {
	if known := t.typesByText.Find(spelling); known != nil {
		return known.Value
	} else if depth == 0 || !strings.HasPrefix(spelling, "!") {
		return 0
	}
	t.typesByText.Enter(spelling)
	fields := t.module.Fields(spelling)
	if len(fields) == 0 || !strings.HasPrefix(fields[0], `!"`) {
		return 0
	}
	var node typeNode
	content := []byte(fields[0])
	for i := 1; i < len(fields); i += 2 {
		field, ok := typeField{typ: t.readType(fields[i], depth-1)}, true
		if i+1 < len(fields) {
			field.offset, ok = llvm.IntField(fields[i+1])
		}
		if field.typ == 0 || !ok {
			return 0
		}
		node.fields = append(node.fields, field)
		content = strconv.AppendInt(append(content, ' '), field.offset<<24+int64(field.typ), 36)
	}
	same := t.typesByContent.Enter(string(content))
	if same.Value == 0 {
		same.Value, t.types = uint32(len(t.types)), append(t.types, node)
	}
	t.typesByText.Enter(spelling).Value = same.Value
	return same.Value
}

func (t *tagTable) readScopes(list string) (scopes []scope) {
	if list == "" {
		return nil
	}
	for _, name := range t.module.Fields(list) {
		fields := t.module.Fields(name)
		if len(fields) < 2 || len(scopes) == deepestType {
			return nil
		}
		scopes = append(scopes, scope{name, fields[1]})
	}
	return scopes
}

// tagsDiffer reports whether the metadata of two accesses keeps them apart.
func (a *Alias) tagsDiffer(v, w ir.Value, carried bool) bool {
	if v == 0 || w == 0 {
		return false
	}
	i := a.tagIndex(v)
	if i == untagged {
		return false
	}
	j := a.tagIndex(w)
	x, y := &a.tags.tags[i], &a.tags.tags[j]
	return a.tags.typesDiffer(x, y) || !carried && (excludes(x, y) || excludes(y, x))
}

// excludes reports whether x stays out of all of y's scopes in some domain.
func excludes(x, y *tag) bool {
next:
	for _, candidate := range y.scopes {
		for _, s := range y.scopes {
			if s.domain == candidate.domain && !slices.Contains(x.excluded, s) {
				continue next
			}
		}
		return true
	}
	return false
}

// typesDiffer reports whether neither access can be to a part of the other's object.
func (t *tagTable) typesDiffer(x, y *tag) bool {
	if x == y || x.base == 0 || y.base == 0 {
		return false
	}
	common := x.access
	for common != 0 && !t.descends(y.access, common) {
		common = t.parent(common)
	}
	if common == 0 {
		return false // two languages
	}
	for range 2 {
		if x.base == common && x.access == common {
			return false
		}
		for at := (typeField{x.base, x.offset}); at.typ != 0; at = t.fieldAt(at) {
			if at.typ == y.base {
				return at.offset != y.offset && at.typ != x.access && y.base != y.access
			}
		}
		x, y = y, x
	}
	return true
}

func (t *tagTable) parent(typ uint32) uint32 { return t.fieldAt(typeField{typ: typ}).typ }

func (t *tagTable) descends(typ, ancestor uint32) bool {
	for typ != 0 && typ != ancestor {
		typ = t.parent(typ)
	}
	return typ != 0
}

// fieldAt steps from a place in a type to the same place in the field that holds it.
func (t *tagTable) fieldAt(at typeField) (inner typeField) {
	for _, field := range t.types[at.typ].fields {
		if field.offset > at.offset {
			break
		}
		inner = typeField{field.typ, at.offset - field.offset}
	}
	return inner
}
