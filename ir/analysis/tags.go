package analysis

import (
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/llvm"
)

// The metadata with which a front end says that accesses do not alias: the
// struct-path format of TBAA, and scopes. A node is read when a query first needs
// it, and one that is missing or malformed says nothing.

const deepestType = 64

// tagTable serves all functions of a module.
type tagTable struct {
	module *llvm.Module
	byText map[string]uint32 // for types, and tags; the first byte of the key says which
	types  []typeNode
	tags   []tag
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
	facts := a.factsOf(v)
	if facts.tag != 0 {
		return facts.tag
	}
	var nodes [4]string
	for kind, node := range a.f.Attachments(v) {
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
	t := &a.tags
	if t.byText == nil {
		t.byText, t.types, t.tags = map[string]uint32{}, make([]typeNode, 1), make([]tag, 2)
	}
	if facts.tag = 1; nodes == [4]string{} {
		return 1
	}
	key := nodes[0]
	if nodes[1] != "" || nodes[2] != "" || nodes[3] != "" {
		key = "a" + strings.Join(nodes[:], " ")
	}
	if facts.tag = t.byText[key]; facts.tag == 0 {
		facts.tag = uint32(len(t.tags))
		t.byText[key], t.tags = facts.tag, append(t.tags, t.readTag(&nodes))
	}
	return facts.tag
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
	if known, found := t.byText["t"+spelling]; found || depth == 0 || !strings.HasPrefix(spelling, "!") {
		return known
	}
	t.byText["t"+spelling] = 0
	fields := t.module.Fields(spelling)
	if len(fields) == 0 || !strings.HasPrefix(fields[0], `!"`) {
		return 0
	}
	var node typeNode
	content := append([]byte{'c'}, fields[0]...)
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
	if t.byText[string(content)] == 0 {
		t.byText[string(content)], t.types = uint32(len(t.types)), append(t.types, node)
	}
	t.byText["t"+spelling] = t.byText[string(content)]
	return t.byText[string(content)]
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
	if v == 0 || w == 0 || a.tagIndex(v) == 1 || a.tagIndex(w) == 1 {
		return false
	}
	x, y := a.tagOf(v), a.tagOf(w)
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
