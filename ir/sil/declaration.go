package sil

import (
	"slices"
	"strings"

	"github.com/optlet/optlet/ir/source"
)

// declaration is what a Swift declaration says of a type's layout.
type declaration struct {
	keyword  string   // empty if the name may mean several types
	name     string   // with those of the types around it, as in "Tree.Node"
	generics []string // those of the types around it come first
	// members are the stored properties, the cases with a payload, or what an alias stands for.
	members []member
	traits  traits // that hold whatever the members are
	boxed   bool   // an indirect enum
}

type member struct{ name, typ string }

var optional = declaration{keyword: "enum", name: "Optional", generics: []string{"T"}, members: []member{{"some", "T"}}}

func (m *Module) declared(name string) *declaration {
	if entry := m.typeNames.Find(name); entry != nil {
		return m.declarations[entry.Value]
	}
	if name == optional.name {
		return &optional
	}
	return nil
}

func (m *Module) declare(d *declaration) {
	m.typeNames.Enter(d.name).Value = uint32(len(m.declarations))
	m.declarations = append(m.declarations, d)
}

// forgetNamesakes drops what is declared of each name that may also mean a type of
// the library, or one that is local to a function. The compiler spells them alike,
// and prints no declaration of the others.
func (m *Module) forgetNamesakes(s string) {
	forget := func(name string) {
		if d := m.declared(name); d == nil || d.keyword != "" {
			m.declare(&declaration{name: name, traits: unsure | whole})
		}
	}
	for _, d := range m.declarations {
		if m.importsSwift && (source.Listed(trivialTypes, d.name) || source.Listed(managedTypes, d.name)) {
			forget(d.name)
		}
	}
	// A member of a local type reads "#<abstract function>Point.x".
	for at := past(s, 0, "#<"); at < len(s); at = past(s, at, "#<") {
		at = past(s, at, ">")
		if name := nameAt(s, at); name != "" {
			forget(name)
		}
	}
}

// readDeclarations reads s from an offset to its end: a file, or the body of outer.
func (m *Module) readDeclarations(s string, at int, outer *declaration, depth int) {
	if depth > source.MaxNesting {
		source.Fail(at, source.TooDeep)
	}
	for start := at; ; {
		if at = skipSpace(s, at); at >= len(s) {
			return
		}
		end := groupEnd(s, at, false)
		switch word := s[at:end]; {
		case word == "sil" && depth == 0:
			end = m.readFunction(s, at)
		case word == "}" || word == ")" || (word[0] == '%' || word[0] < ' ' || strings.Contains(word, "\u00a0")) && depth == 0:
			source.Fail(at, "unexpected '"+word+"' outside a function")
		case word == "var" || word == "let" || word == "case":
			end = outer.readMembers(s, end, s[start:at])
		case source.Listed(" struct enum class actor protocol extension typealias ", word):
			end = m.readType(s, at, end, s[start:at], outer, depth)
		case source.Listed(" func init deinit subscript import operator associatedtype macro ", word) || strings.HasPrefix(word, "sil_"):
			m.importsSwift = m.importsSwift || word == "import" && nameAt(s, skipBlanks(s, end)) == "Swift"
			end = statementEnd(s, end)
		default: // an attribute or a modifier
			at = end
			continue
		}
		start, at = skipSpace(s, end), end
	}
}

func statementEnd(s string, at int) int {
	for at < len(s) && s[at] != '\n' && s[at] != ';' {
		at = groupEnd(s, at, false)
	}
	return at
}

func (m *Module) readType(s string, keyword, at int, modifiers string, outer *declaration, depth int) int {
	start := skipBlanks(s, at)
	end := start
	for end < len(s) && (isName(s[end]) || s[end] == '.' || s[end] == '`') {
		end++
	}
	d := &declaration{keyword: s[keyword:at], name: s[start:end], generics: slices.Clip(outer.generics)}
	if source.Listed(" func var let subscript override final ", d.name) { // "class" was a modifier
		return statementEnd(s, end)
	}
	if depth > 0 {
		d.name = outer.name + "." + d.name
	}
	if at = end; peek(s, at) == '<' {
		at = groupEnd(s, at, true)
		for _, parameter := range items(s[end+1 : at-1]) {
			d.generics = append(d.generics, nameAt(parameter, 0))
		}
	}
	if d.keyword == "extension" {
		if extended := m.declared(d.name); extended != nil {
			d.generics = extended.generics
		}
	} else {
		m.declare(d)
	}
	if end = at; d.keyword == "typealias" {
		at = skipBlanks(s, min(skipBlanks(s, at)+1, len(s)))
		d.members = []member{{"", s[at:typeEnd(s, at)]}}
		return statementEnd(s, end)
	}
	for end < len(s) && s[end] != '{' {
		end = tokenEnd(s, end)
	}
	if end == len(s) {
		source.Fail(keyword, "this declaration has no body")
	}
	inherited, _, _ := strings.Cut(s[at:end], " where ")
	switch {
	case d.keyword == "protocol":
		d.traits = managed | unsure
	case strings.Contains(inherited, "~") && len(d.generics) > 0: // an extension may make it copyable
		d.traits = unsure | whole
	case strings.Contains(inherited, "~Copyable") || hasModifier(modifiers, "@_moveOnly"):
		d.traits = managed | whole | unique
	case strings.Contains(inherited, "~"):
		d.traits = managed | whole
	case d.keyword == "class" || d.keyword == "actor":
		d.traits = managed
	}
	if d.boxed = hasModifier(modifiers, "indirect"); d.boxed {
		d.traits |= managed
	}
	if hasModifier(modifiers, "@_rawLayout") {
		d.traits |= unsure | whole
	}
	at = groupEnd(s, end, false)
	m.readDeclarations(s[:at-1], end+1, d, depth+1)
	return at
}

// hasModifier does not look into arguments, such as the message of an @available.
func hasModifier(modifiers, word string) bool {
	for at := 0; at < len(modifiers); {
		end := groupEnd(modifiers, at, false)
		if modifiers[at:end] == word {
			return true
		}
		at = end
	}
	return false
}

// readMembers reads what follows var, let or case.
func (d *declaration) readMembers(s string, at int, modifiers string) int {
	has := func(word string) bool { return hasModifier(modifiers, word) }
	end := statementEnd(s, at)
	if d.keyword != "struct" && d.keyword != "enum" && d.keyword != "class" || has("static") {
		return end
	}
	for more := true; more; {
		if at = skipSpace(s, at); at >= len(s) {
			break
		}
		next := groupEnd(s, at, false)
		item := member{name: s[at:next]}
		switch at = skipBlanks(s, next); peek(s, at) {
		case '(':
			next = groupEnd(s, at, false)
			item.typ = s[at:next]
		case ':':
			at = skipBlanks(s, at+1)
			next = typeEnd(s, at)
			item.typ = s[at:next]
		}
		at = skipBlanks(s, next)
		more = peek(s, at) == ','
		computed := peek(s, at) == '{' && !has("@_hasStorage") && !strings.HasSuffix(nameAt(s, skipSpace(s, at+1)), "Set")
		end = statementEnd(s, at)
		switch {
		case computed || d.keyword == "enum" && item.typ == "":
		case has("indirect") || d.boxed:
			d.traits |= managed // the payload is in a box
		case item.typ == "" || has("weak") || has("lazy") || has("unowned") && item.typ[0] != '@' ||
			strings.Contains(modifiers, "@") && !has("@_hasStorage") || peek(s, at) == '=' && strings.Contains(s[at:end], ","):
			d.traits |= unsure | whole // what is stored is not what is written
		default:
			d.members = append(d.members, item)
		}
		at++
	}
	return end
}
