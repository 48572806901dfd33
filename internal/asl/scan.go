package asl

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/blame"
)

type tokenKind int

const (
	endToken  tokenKind = iota
	markToken           // punctuation, an operator or a keyword
	nameToken
	variableToken
	numberToken
	textToken
)

type token struct {
	kind tokenKind
	text string // without any quotes
	at   blame.Pos
	from int // its offset in the source
}

var keywords = map[string]bool{"true": true, "false": true, "not": true, "div": true, "mod": true, "if": true, "else": true, "while": true, "for": true}

var (
	blank = regexp.MustCompile(`^(?:\s+|(?://|#)[^\n]*|/\*(?s:.*?)\*/)+`)
	forms = []struct {
		kind    tokenKind
		pattern *regexp.Regexp
	}{
		{nameToken, regexp.MustCompile(`^~?\.?[a-z]\w*(?:\.[a-z]\w*)*`)},
		{numberToken, regexp.MustCompile(`^\d*\.?\d+(?:[eE][-+]?\d+)?`)},
		{variableToken, regexp.MustCompile(`^[A-Z_]\w*`)},
		{markToken, regexp.MustCompile(`^(?:<-|:-|!!|-\+|\*\*|<=|>=|==|\\==|[-+*/<>=&|!?:;.,@()\[\]{}])`)},
	}
)

// A scanner works on bytes, so that a comment can be in any encoding.
type scanner struct {
	source string
	offset int
	at     blame.Pos
}

func (s *scanner) skip(n int) (skipped string) {
	skipped, s.offset = s.source[s.offset:s.offset+n], s.offset+n
	if last := strings.LastIndexByte(skipped, '\n'); last >= 0 {
		s.at.Line, s.at.Col = s.at.Line+strings.Count(skipped, "\n"), utf8.RuneCountInString(skipped[last:])
	} else {
		s.at.Col += utf8.RuneCountInString(skipped)
	}
	return skipped
}

func (s *scanner) next() token {
	s.skip(len(blank.FindString(s.source[s.offset:])))
	rest, t := s.source[s.offset:], token{at: s.at, from: s.offset}
	switch {
	case rest == "":
		return t
	case strings.HasPrefix(rest, "/*"):
		panic(t.at.Errorf("this comment is never closed with */"))
	case rest[0] == '"':
		t.kind, t.text = textToken, s.quoted(rest)
		return t
	case rest[0] == '\'': // which lets a troop's name be an atom in a message
		t.kind, t.text = nameToken, s.quoted(rest)
		return t
	}
	for _, form := range forms {
		if t.text = s.skip(len(form.pattern.FindString(rest))); t.text != "" {
			if t.kind = form.kind; keywords[t.text] {
				t.kind = markToken
			}
			return t
		}
	}
	switch r, _ := utf8.DecodeRuneInString(rest); {
	case r == '\\':
		panic(t.at.Errorf(`"not equal" is written \==`))
	case strings.ContainsRune("“”‘’", r):
		panic(t.at.Errorf(`text goes between plain quotes, "like this", and not %c`, r))
	case r == utf8.RuneError:
		panic(t.at.Errorf("a letter with an accent can be only in a comment or in text"))
	default:
		panic(t.at.Errorf("the character %q can be only in a comment or in text", r))
	}
}

var escapes = map[byte]byte{'n': '\n', 't': '\t', 'r': '\r', '\\': '\\', '"': '"', '\'': '\''}

func (s *scanner) quoted(rest string) string {
	var text []byte
	for i := 1; i < len(rest) && rest[i] != '\n'; i++ {
		c := rest[i]
		if c == rest[0] {
			s.skip(i + 1)
			return string(text)
		} else if c == '\\' && i+1 < len(rest) && escapes[rest[i+1]] != 0 {
			i++
			c = escapes[rest[i]]
		}
		text = append(text, c)
	}
	panic(s.at.Errorf("this quote is not closed on its line"))
}
