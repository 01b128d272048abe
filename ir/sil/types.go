package sil

import (
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// A type is its spelling, without the '$'. Each function has a table of its own,
// and type zero is one that the text does not tell. Two spellings may name one
// type, so equal ids mean equal types, but not the other way round.
type typeInfo struct {
	text      string
	traits    traits
	members   []Field
	signature *signature
}

// traits say what is known of a type. One with none is trivial.
type traits uint8

const (
	managed  traits = 1 << iota // it has to be copied and destroyed
	unsure                      // a part is not known, so it may be managed or address-only
	whole                       // it must not be taken apart: it may have a deinit or hidden members
	unique                      // it can never be copied
	judged                      // the traits above have been found
	expanded                    // the members have been found
	shown                       // an instruction has shown the traits
)

// Field is a stored property of a struct, or an element of a tuple.
type Field struct {
	// Name is what selects it: "#Pair.first", or "0".
	Name string
	Type ir.Type
	// formal says that Type is as Swift spells it, and that SIL spells it otherwise.
	formal bool
}

const (
	// A generic type can contain ever larger ones, so the search for traits is bounded.
	longestType, deepestType, mostTypes = 4096, 64, 4096

	integerTypes = " Int Int8 Int16 Int32 Int64 UInt UInt8 UInt16 UInt32 UInt64 "
	trivialTypes = integerTypes + "Bool Float Double Float16 Float80 Void Never StaticString OpaquePointer ObjectIdentifier Unmanaged " +
		"UnsafePointer UnsafeMutablePointer UnsafeRawPointer UnsafeMutableRawPointer UnsafeBufferPointer UnsafeMutableBufferPointer " +
		"UnsafeRawBufferPointer UnsafeMutableRawBufferPointer Builtin.Word Builtin.RawPointer Builtin.Executor "
	managedTypes = " String Substring Character Array ContiguousArray ArraySlice Dictionary Set AnyObject Error " +
		"Builtin.NativeObject Builtin.BridgeObject Builtin.AnyObject "
)

// TypeNamed returns the type with a spelling.
func (f *Func) TypeNamed(text string) ir.Type {
	if text == "" {
		return 0
	}
	entry := f.typeNames.Enter(text)
	if entry.Value == 0 {
		entry.Value = uint32(len(f.types))
		f.types = append(f.types, typeInfo{text: text})
	}
	return ir.Type(entry.Value)
}

// TypeText returns a type's spelling.
func (f *Func) TypeText(t ir.Type) string { return f.types[t].text }

// IsAddress reports whether t is known to be an address.
func (f *Func) IsAddress(t ir.Type) bool { return peek(f.types[t].text, 0) == '*' }

// IsTuple reports whether t is a tuple.
func (f *Func) IsTuple(t ir.Type) bool {
	_, is := inside(f.types[t].text, '(')
	return is
}

// Pointee returns the type that an address holds. Any other type stands for itself.
func (f *Func) Pointee(t ir.Type) ir.Type {
	if !f.IsAddress(t) {
		return t
	}
	return f.TypeNamed(trim(f.types[t].text[1:]))
}

// AddressOf returns the type of an address that holds t.
func (f *Func) AddressOf(t ir.Type) ir.Type {
	if t == 0 {
		return 0
	}
	return f.TypeNamed("*" + f.types[t].text)
}

// IsTrivial reports whether values of t are known to need no copy and no destroy.
func (f *Func) IsTrivial(t ir.Type) bool { return f.traitsOf(t)&(managed|unsure) == 0 }

// IsManaged reports whether t is known not to be trivial.
func (f *Func) IsManaged(t ir.Type) bool { return f.traitsOf(t)&managed != 0 }

// IsLoadable reports whether t is known not to be address-only. It is then known
// to be either trivial or managed.
func (f *Func) IsLoadable(t ir.Type) bool { return f.traitsOf(t)&unsure == 0 }

// Fields returns the fields of a struct or a tuple that can be taken apart and
// put together again: it has no deinit, and each field has a known spelling, and
// is known to be trivial or managed. Any other type is a leaf.
func (f *Func) Fields(t ir.Type) (fields []Field, ok bool) {
	d, _ := f.declarationOf(f.types[t].text)
	fields = f.membersOf(t)
	if d != nil && (d.keyword != "struct" || d.traits&whole != 0) || d == nil && fields == nil && !f.IsTuple(t) {
		return nil, false
	}
	for _, field := range fields {
		if field.formal || !f.IsTrivial(field.Type) && !f.IsManaged(field.Type) {
			return nil, false
		}
	}
	return fields, true
}

// FieldIndex returns which field of its operand's type a projection selects, or -1.
func (f *Func) FieldIndex(projection ir.Value) int {
	name, _, _ := cut(strings.TrimPrefix(trim(f.Suffix(projection)), ","), ",")
	name, _, _ = strings.Cut(name, "!")
	members := f.membersOf(f.Pointee(f.Type(f.Operand(projection, 0))))
	if i, err := strconv.Atoi(name); err == nil && uint(i) < uint(len(members)) {
		return i
	}
	if entry := f.fieldNames.Find(name); entry != nil && int(entry.Value) < len(members) && members[entry.Value].Name == name {
		return int(entry.Value)
	}
	return -1
}

// declarationOf looks up a name such as "Tree<Int>.Node", and returns its generic arguments.
func (f *Func) declarationOf(text string) (d *declaration, arguments []string) {
	name, arguments := splitGeneric(text)
	if f.isAmbiguous(text, name, arguments) {
		return nil, arguments
	}
	return f.module.declared(name), arguments
}

// isAmbiguous reports whether a name does not mean the type that is known by it: it
// is the function's generic parameter, or the library's namesake of a declared type.
func (f *Func) isAmbiguous(text, name string, arguments []string) bool {
	return f.isParameter(nameAt(text, 0)) || f.module.typeNames.Find(name) != nil &&
		(strings.HasPrefix(text, "Swift.") || len(arguments) != len(f.module.declared(name).generics))
}

func (f *Func) isParameter(name string) bool {
	return slices.Contains(f.signatureOf(f.signature).generics, name)
}

func splitGeneric(text string) (name string, arguments []string) {
	for {
		open := 0
		for open < len(text) && text[open] != '<' {
			open = pieceEnd(text, open)
		}
		if name += text[:open]; open == len(text) || !isName(text[0]) && text[0] != '.' {
			return strings.TrimPrefix(name, "Swift."), arguments
		}
		end := pieceEnd(text, open)
		list, _ := inside(text[open:end], '<')
		arguments, text = append(arguments, items(list)...), text[end:]
	}
}

// membersOf returns a tuple's elements, or the members of a declared type.
func (f *Func) membersOf(t ir.Type) []Field {
	if f.types[t].traits&expanded != 0 {
		return f.types[t].members
	}
	var members []Field
	text := f.types[t].text
	if list, isTuple := inside(text, '('); isTuple {
		for i, element := range items(list) {
			members = append(members, Field{Name: strconv.Itoa(i), Type: f.TypeNamed(unlabelled(element))})
		}
	} else if d, arguments := f.declarationOf(text); d != nil {
		for _, m := range d.members {
			typ, formal := f.lower(d.substitute(f, m.typ, arguments), 0)
			members = append(members, Field{"#" + d.name + "." + m.name, f.TypeNamed(typ), formal})
		}
	} else if source.Listed(integerTypes, text) {
		bits := strings.TrimLeft(text, "UInt")
		members = []Field{{"#" + text + "._value", f.TypeNamed("Builtin.Int" + bits), bits == ""}}
	}
	for i, m := range members {
		f.fieldNames.Enter(m.Name).Value = uint32(i)
	}
	f.types[t].members = members
	f.types[t].traits |= expanded
	return members
}

func unlabelled(element string) string {
	if _, typ, labelled := cut(element, ":"); labelled {
		return typ
	}
	return element
}

// substitute spells the type of a member as it is spelled in f, or returns "".
func (d *declaration) substitute(f *Func, typ string, arguments []string) string {
	var out []byte
	for at := 0; at < len(typ); {
		end := tokenEnd(typ, at)
		word := typ[at:end]
		if i := slices.Index(d.generics, word); i >= 0 && peek(typ, end) != ':' {
			if len(arguments) != len(d.generics) || peek(typ, end) == '.' {
				return ""
			}
			if word = arguments[i]; peek(typ, end) == '?' {
				word = "(" + word + ")"
			}
		} else if isName(word[0]) && (f.module.declared(d.name+"."+word) != nil || peek(typ, end) != ':' && f.isParameter(word)) {
			return ""
		}
		if out, at = append(out, word...), end; len(out) > longestType {
			return ""
		}
	}
	return string(out)
}

// lower spells a Swift type as SIL does. It cannot for functions and metatypes,
// which then stay formal.
func (f *Func) lower(text string, depth int) (lowered string, formal bool) {
	if _, _, isFunction := cut(text, "->"); isFunction || text == "" || depth > deepestType || strings.HasSuffix(text, ".Type") {
		return text, true
	}
	if last := len(text) - 1; text[0] != '@' && (text[last] == '?' || text[last] == '!') {
		text = "Optional<" + text[:last] + ">"
	}
	if element, isArray := inside(text, '['); isArray {
		if key, value, isDictionary := cut(element, ":"); isDictionary {
			return "Dictionary<" + key + ", " + value + ">", false
		}
		return "Array<" + element + ">", false
	}
	if list, isTuple := inside(text, '('); isTuple {
		elements := items(list)
		if len(elements) == 1 {
			return f.lower(unlabelled(elements[0]), depth+1)
		}
		for i, element := range elements {
			typ := unlabelled(element)
			lowered, isFormal := f.lower(typ, depth+1)
			elements[i], formal = element[:len(element)-len(typ)]+lowered, formal || isFormal
		}
		return "(" + strings.Join(elements, ", ") + ")", formal
	}
	switch d, arguments := f.declarationOf(text); {
	case d != nil && d.name == optional.name && len(arguments) == 1:
		lowered, formal = f.lower(arguments[0], depth+1)
		return "Optional<" + lowered + ">", formal
	case d != nil && d.keyword == "typealias":
		// Only a plain name is followed, so that aliases cannot multiply.
		if target := d.substitute(f, d.members[0].typ, arguments); !strings.ContainsAny(target, "(<?") {
			return f.lower(target, depth+1)
		}
		return text, true
	}
	return text, false
}

func (f *Func) traitsOf(t ir.Type) traits {
	if found := f.types[t].traits; found&judged != 0 {
		return found
	}
	return f.judge(t, 0, len(f.types)+mostTypes)
}

// learn records what an instruction shows of a type. That outweighs its name.
// If two disagree, the spelling stands for two types, and stays unsure.
func (f *Func) learn(t ir.Type, found traits) {
	if old := f.types[t].traits; old&shown != 0 && old&(managed|unsure) != found {
		found = unsure
	}
	f.setTraits(t, found|shown)
}

func (f *Func) setTraits(t ir.Type, found traits) {
	if t != 0 {
		f.types[t].traits = f.types[t].traits&expanded | found | judged
	}
}

func (f *Func) judge(t ir.Type, depth, limit int) traits {
	if found := f.types[t].traits; found&judged != 0 {
		return found & (managed | unsure)
	}
	if depth > deepestType || len(f.types) > limit {
		return unsure
	}
	f.setTraits(t, unsure) // for a type that contains itself
	text := f.types[t].text
	name, arguments := splitGeneric(text)
	d := f.module.declared(name)
	_, _, isFunction := cut(text, "->")
	var found traits
	switch first := text[:tokenEnd(text, 0)]; {
	case text[0] == '*' || source.Listed(" @thin @thick @objc_metatype @sil_unmanaged ", first):
	case isFunction:
		found = functionTraits(text)
	case strings.HasSuffix(text, ".Type"):
	case f.isAmbiguous(text, name, arguments):
		found = unsure
	case text[0] == '{' || text[0] == '<' || text == "any Error" || d != nil && (d.keyword == "class" || d.keyword == "actor"):
		found = managed
	case source.Listed(" any Any @moveOnly @sil_weak @sil_unowned ", first):
		found = managed | unsure
	case d != nil || f.IsTuple(t):
		if d != nil {
			found = d.traits & (managed | unsure)
		}
		for _, m := range f.membersOf(t) {
			found |= f.judge(m.Type, depth+1, limit)
		}
	case source.Listed(trivialTypes, name) || strings.HasPrefix(name, "Builtin.Int") || strings.HasPrefix(name, "Builtin.FP"):
	case source.Listed(managedTypes, name):
		found = managed
	case source.Listed(" Range ClosedRange ", name) && len(arguments) == 1:
		found = f.judge(f.TypeNamed(arguments[0]), depth+1, limit)
	default:
		found = unsure
	}
	f.setTraits(t, found)
	return found
}

func functionTraits(text string) traits {
	attributes, _, _ := strings.Cut(text, " (")
	switch {
	case text[0] != '@':
	case strings.Contains(attributes, "@noescape"): // trivial without ownership, and not with it
		return unsure
	case strings.Contains(attributes, "@convention(") && !strings.Contains(attributes, "(block") && !strings.Contains(attributes, "(swift"):
		return 0
	}
	return managed
}
