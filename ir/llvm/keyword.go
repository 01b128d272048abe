package llvm

import (
	"strings"

	"github.com/optlet/optlet/ir"
)

// keyword is what a bare word can mean. Words that mean something in only one
// place have no meaning here; the reader compares those where it expects them.
type keyword struct {
	text string
	head uint64 // the first eight bytes
	meaning
}

type meaning struct {
	attr  Attr
	typ   ir.Type
	flags ir.Flags
	op    ir.Op
	class wordClass
}

type wordClass uint8

const (
	unknownWord   wordClass = iota
	attributeWord           // an attribute, whether or not it has a bit
	reservedWord            // starts a type, a value, an instruction or an entity, so it ends an attribute list
)

const keywordSlots = 1024

var (
	keywords    [256]keyword // the first is for unknown words
	lastKeyword int
	keywordHash [keywordSlots]uint8
)

func init() {
	for op := range ops {
		if name := ops[op].name; name != "" {
			enterKeyword(name, reservedWord).op = ir.Op(op)
		}
	}
	for kind := KindVoid; kind < KindInt; kind++ {
		enterKeyword(kindNames[kind], reservedWord).typ = ir.Type(kind) << kindShift
	}
	for i, name := range [...]string{"ptr", "i1", "i8", "i16", "i32", "i64"} {
		enterKeyword(name, reservedWord).typ = [...]ir.Type{Ptr, I1, I8, I16, I32, I64}[i]
	}
	for _, flag := range flagNames {
		enterKeyword(flag.name, reservedWord).flags = flag.flags
	}
	for name := range strings.SplitSeq("true false null none undef poison zeroinitializer c splat asm blockaddress "+
		"dso_local_equivalent no_cfi ptrauth to tail musttail notail target define declare attributes module "+
		"source_filename uselistorder uselistorder_bb prefix prologue personality", " ") {
		enterKeyword(name, reservedWord)
	}
	enterKeyword("dereferenceable", attributeWord) // before the rarer one that has its head
	attr := Attr(1)
	for name := range strings.SplitSeq(attrNames, " ") {
		enterKeyword(name, attributeWord).attr = attr
		attr <<= 1
	}
	for name := range strings.SplitSeq("align memory captures nofpclass nosync nofree nocallback norecurse signext zeroext noinline alwaysinline "+
		"inlinehint cold hot uwtable ssp sspstrong sspreq optsize minsize section comdat unnamed_addr local_unnamed_addr gc", " ") {
		enterKeyword(name, attributeWord)
	}
	// These mean nothing here, but are common, and a keyword is scanned faster.
	for name := range strings.SplitSeq("eq ne slt sgt ult ugt sle sge ule uge unwind cleanup fastcc", " ") {
		enterKeyword(name, unknownWord)
	}
}

func enterKeyword(text string, class wordClass) *keyword {
	head := headOf(text)
	slot := keywordSlot(head)
	for keywordHash[slot] != 0 {
		slot = (slot + 1) % keywordSlots
	}
	lastKeyword++
	keywordHash[slot], keywords[lastKeyword] = uint8(lastKeyword), keyword{text: text, head: head, meaning: meaning{class: class}}
	return &keywords[lastKeyword]
}

func headOf(text string) (head uint64) {
	for i := range min(len(text), 8) {
		head |= uint64(text[i]) << (8 * i)
	}
	return head
}

// findKeyword returns the first keyword that has a head, or the one with no text.
func findKeyword(head uint64) *keyword {
	for slot := keywordSlot(head); ; slot++ {
		if index := keywordHash[slot%keywordSlots]; index == 0 || keywords[index].head == head {
			return &keywords[index]
		}
	}
}

func meaningOf(word string) meaning {
	for slot := keywordSlot(headOf(word)); ; slot++ {
		if index := keywordHash[slot%keywordSlots]; index == 0 || keywords[index].text == word {
			return keywords[index].meaning
		}
	}
}

func keywordSlot(head uint64) uint64 { return head * 0x9e3779b97f4a7c15 >> 54 }
