package llvm

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/optlet/optlet/ir"
	"github.com/optlet/optlet/ir/source"
)

// scanner rests on the first byte of a token. It makes no token objects: the
// reader looks at that byte, or at the word if it is a letter, and scans the rest itself.
type scanner struct {
	src  []byte // padded
	text string

	pos  int  // where the token starts
	last int  // where the previous token ended
	c    byte // src[pos]
	// word is the token if it is a bare word that is not a label, and key its meaning.
	word string
	key  *keyword
	// sawComment says that a comment has been skipped since the reader cleared it.
	sawComment bool
	depth      int
}

func (s *scanner) open(file *source.File, at int) {
	*s = scanner{src: file.Padded, text: file.Text}
	s.moveTo(at)
}

// moveTo ends the current token at an offset, and goes to the next.
func (s *scanner) moveTo(end int) {
	src := s.src
	s.last = end
	c := src[end]
	if c == ' ' {
		end++
		c = src[end]
	}
	if c <= ' ' || c == ';' || c == '/' {
		end = s.skipBlank(end)
		c = src[end]
	}
	s.pos, s.c = end, c
	if c|0x20-'a' >= 26 {
		s.word, s.key = "", &keywords[0]
		return
	}

	head := source.Load(src, end)
	length := source.NameLength(head)
	if length < 8 {
		head &= 1<<(8*length&63) - 1
	} else {
		length = source.NameEnd(src, end+8) - end
	}
	if src[end+length] == ':' {
		s.word, s.key = "", &keywords[0]
		return
	}
	s.word = s.text[end : end+length]
	for slot := keywordSlot(head); ; slot = (slot + 1) % keywordSlots {
		index := keywordHash[slot]
		if k := &keywords[index]; index == 0 || k.head == head && (length < 8 || k.text == s.word) {
			s.key = k
			return
		}
	}
}

func (s *scanner) skipBlank(at int) int {
	for src := s.src; ; {
		switch c := src[at]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r':
			at = source.SkipSpaces(src, at+1)
		case c == ';':
			s.sawComment = true
			at = s.indexByte(at, '\n')
		case c == '/' && src[at+1] == '*':
			length := strings.Index(s.text[at+2:], "*/")
			if length < 0 {
				source.Fail(at, "this comment is never closed")
			}
			at += length + 4
		default:
			return at
		}
	}
}

// indexByte returns the next offset that holds c, or the end of the text.
func (s *scanner) indexByte(at int, c byte) int {
	if length := strings.IndexByte(s.text[at:], c); length >= 0 {
		return at + length
	}
	return len(s.text)
}

func (s *scanner) atEnd() bool { return s.pos >= len(s.text) }

// onNewLine reports whether the token is the first of its line.
func (s *scanner) onNewLine() bool { return strings.IndexByte(s.text[s.last:s.pos], '\n') >= 0 }

// since returns the tokens that have been read from an offset on.
func (s *scanner) since(start int) ir.Span {
	if s.last <= start {
		return ir.Span{}
	}
	return ir.Span{Start: uint32(start), End: uint32(s.last)}
}

func (s *scanner) skipByte() { s.moveTo(s.pos + 1) }
func (s *scanner) skipWord() { s.moveTo(s.pos + len(s.word)) }

func (s *scanner) accept(c byte) bool {
	if s.c != c {
		return false
	}
	s.moveTo(s.pos + 1)
	return true
}

func (s *scanner) expect(c byte) {
	if s.c != c {
		s.expected("'" + string(rune(c)) + "'")
	}
	s.moveTo(s.pos + 1)
}

func (s *scanner) acceptWord(word string) bool {
	if s.word != word {
		return false
	}
	s.skipWord()
	return true
}

func (s *scanner) expectWord(word string) {
	if !s.acceptWord(word) {
		s.expected("'" + word + "'")
	}
}

// oneOf reads one of the names, and returns its index.
func (s *scanner) oneOf(names []string, what string) int {
	index := indexOf(names, s.word)
	if index < 0 || s.word == "" {
		s.expected(what)
	}
	s.skipWord()
	return index
}

func (s *scanner) acceptEllipsis() bool {
	if s.c != '.' || !strings.HasPrefix(s.text[s.pos:], "...") {
		return false
	}
	s.moveTo(s.pos + 3)
	return true
}

func isDigit(c byte) bool { return c-'0' < 10 }

// digits scans a decimal number. The value wraps around if there are too many.
func (s *scanner) digits(at int) (n uint64, end int) {
	for src := s.src; isDigit(src[at]); at++ {
		n = n*10 + uint64(src[at]-'0')
	}
	return n, at
}

// number reads an unsigned number no greater than limit.
func (s *scanner) number(limit uint64) uint64 { return s.numberAt(s.pos, limit) }

func (s *scanner) numberAt(start int, limit uint64) uint64 {
	n, end := s.digits(start)
	if end == start {
		s.expected("a number")
	}
	overflows := false
	if end-start > 19 {
		_, err := strconv.ParseUint(s.text[start:end], 10, 64)
		overflows = err != nil
	}
	if n > limit || overflows {
		s.fail("this number is too large: the limit is " + strconv.FormatUint(limit, 10))
	}
	s.moveTo(end)
	return n
}

// stringEnd returns the offset after the string that opens at an offset.
func (s *scanner) stringEnd(open int) int {
	end := s.indexByte(open+1, '"')
	if end >= len(s.text) {
		source.Fail(open, "this string is never closed")
	}
	return end + 1
}

// quoted reads a string, and returns its content with its escapes still in it.
func (s *scanner) quoted() string {
	if s.c != '"' {
		s.expected("a string")
	}
	start, end := s.pos, s.stringEnd(s.pos)
	s.moveTo(end)
	return s.text[start+1 : end-1]
}

// nameKey returns one key for all spellings of a name. A quoted number keeps its
// quotes, to differ from the number.
func nameKey(spelling string) string {
	if spelling[0] != '"' {
		return spelling
	}
	key := unescape(spelling[1 : len(spelling)-1])
	if key != "" && (isDigit(key[0]) || key[0] == '"') {
		return `"` + key + `"`
	}
	return key
}

// unescape resolves LLVM's two escapes: a doubled backslash, and one before two hex digits.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) && text[i+1] == '\\' {
			i++
		} else if c == '\\' && i+2 < len(text) && hexDigit(text[i+1])|hexDigit(text[i+2]) < 16 {
			c = hexDigit(text[i+1])<<4 | hexDigit(text[i+2])
			i += 2
		}
		plain = append(plain, c)
	}
	return string(plain)
}

// hexDigit returns 16 for a byte that is none.
func hexDigit(c byte) byte {
	switch {
	case isDigit(c):
		return c - '0'
	case c|0x20-'a' < 6:
		return c | 0x20 - 'a' + 10
	}
	return 16
}

// skipGroup skips from an opening bracket past its partner, and returns what lies between.
func (s *scanner) skipGroup() string {
	start, depth := s.pos, 0
	for at := start; at < len(s.text); {
		switch s.src[at] {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			if depth--; depth == 0 {
				s.moveTo(at + 1)
				return s.text[start+1 : at]
			}
		case '"':
			at = s.stringEnd(at)
			continue
		case ';', '/':
			at = max(s.skipBlank(at), at+1)
			continue
		}
		at++
	}
	source.Fail(start, "this '"+s.text[start:start+1]+"' is never closed")
	return ""
}

// nest counts one more level of recursion; the caller decrements depth when it is done.
func (s *scanner) nest() {
	if s.depth++; s.depth > source.MaxNesting {
		s.fail(source.TooDeep)
	}
}

func (s *scanner) fail(message string) { source.Fail(s.pos, message) }

func (s *scanner) expected(what string) {
	if s.atEnd() {
		source.Fail(s.last, "expected "+what+", but the input ends")
	}
	_, size := utf8.DecodeRuneInString(s.text[s.pos:])
	end := s.pos + size
	if strings.IndexByte(",()[]{}<>=*\"", s.c) < 0 {
		end = min(source.NameEnd(s.src, end), s.pos+40)
	}
	found := strconv.Quote(s.text[s.pos:end])
	s.fail("expected " + what + ", found '" + found[1:len(found)-1] + "'")
}
