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
	key  meaning
	// sawComment says that a comment has been skipped since the reader cleared it.
	sawComment bool
	depth      int
}

const (
	letterByte = 1 << iota
	nameByte
	colonByte
	gapByte // may start a blank or a comment
)

var byteClasses = func() (classes [256]uint8) {
	for c := range classes {
		switch {
		case byte(c)|0x20-'a' < 26:
			classes[c] = letterByte | nameByte
		case source.NameLength(uint64(c)) > 0:
			classes[c] = nameByte
		case c == ':':
			classes[c] = colonByte
		case c <= ' ' || c == ';' || c == '/':
			classes[c] = gapByte
		}
	}
	return classes
}()

func (s *scanner) open(file *source.File, at int) {
	*s = scanner{src: file.Padded, text: file.Text}
	s.moveTo(at)
}

// moveTo ends the current token at an offset, and goes to the next.
func (s *scanner) moveTo(end int) {
	s.last = end
	c := s.src[end]
	if c == ' ' {
		end++
		c = s.src[end]
	}
	s.pos, s.c, s.word, s.key = end, c, s.word[:0], meaning{}
	if byteClasses[c]&(letterByte|gapByte) != 0 {
		s.settle()
	}
}

// settle skips what is left of the gap before a token, and looks up a word.
func (s *scanner) settle() {
	src, at := s.src, s.pos
	if byteClasses[s.c]&gapByte != 0 {
		const indent = '\n' | ' '<<8 | ' '<<16
		if source.Load(src, at)&0xffffff == indent {
			at += 3
		}
		if byteClasses[src[at]]&gapByte != 0 {
			at = s.skipBlank(at)
		}
		if s.pos, s.c = at, src[at]; byteClasses[s.c]&letterByte == 0 {
			return
		}
	}
	// Nearly every word is a keyword, and ends at a byte below the digits.
	head := source.Load(src, at)
	k := findKeyword(head & source.MaskBefore(head, '0'))
	if len(k.text) > 8 && !strings.HasPrefix(s.text[at:], k.text) || byteClasses[src[at+len(k.text)]]&(nameByte|colonByte) != 0 {
		s.rareWord()
		return
	}
	s.word, s.key = k.text, k.meaning
}

func (s *scanner) rareWord() {
	if end := source.NameEnd(s.src, s.pos); s.src[end] != ':' {
		s.word = s.text[s.pos:end]
		s.key = meaningOf(s.word)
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

// expectAt ends the token at an offset, and reads the byte that must come next.
func (s *scanner) expectAt(end int, c byte) {
	if s.src[end] == ' ' && s.src[end+1] == c {
		s.moveTo(end + 2)
		return
	}
	s.moveTo(end)
	s.expect(c)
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
