package form

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// scan returns the tokens of the file's one document, if they are fit to parse.
// It finds what the parser would misread, or explain badly, or choke on.
func (p *yamlParser) scan(text string) (tokens token.Tokens, ok bool) {
	if strings.Count(text, "\t") > maxTabs { // the lexer reads far ahead at each
		p.Errorf(blame.Offset(p.file, text, strings.IndexByte(text, '\t')), "%s can hold up to %d tabs; YAML needs spaces for indentation", p.label, maxTabs)
		return nil, false
	}
	tokens = slices.DeleteFunc(lexer.Tokenize(text), func(t *token.Token) bool { return t.Type == token.CommentType })
	tokens = p.firstDocument(tokens)
	typed := p.checkTyping(tokens, strings.Split(text, "\n"))
	return tokens, typed && p.checkSize(tokens)
}

// firstDocument strips directives and document markers, and refuses anything
// that follows the first document.
func (p *yamlParser) firstDocument(tokens token.Tokens) token.Tokens {
	marker := func(t *token.Token) bool {
		return t.Type == token.DocumentHeaderType || t.Type == token.DocumentEndType
	}
	content := func(t *token.Token) bool { return !marker(t) }

	if i := slices.IndexFunc(tokens, marker); i == 0 || i > 0 && tokens[0].Type == token.DirectiveType {
		tokens = tokens[i+1:]
	}
	end := slices.IndexFunc(tokens, marker)
	if end < 0 {
		return tokens
	}
	if slices.ContainsFunc(tokens[end:], content) {
		p.Errorf(p.pos(tokens[end]), "%s starts a second YAML document, and %s holds one", tokens[end].Value, p.label)
	}
	return tokens[:end]
}

// checkTyping looks for characters that pass for others on the screen, and for
// text that YAML would take as a tag.
func (p *yamlParser) checkTyping(tokens token.Tokens, lines []string) bool {
	before := len(p.Mistakes)
	line, brackets := 0, 0
	for i, t := range tokens {
		if i > 0 && (tokens[i-1].Type == token.LiteralType || tokens[i-1].Type == token.FoldedType) {
			continue // a block of text may hold anything
		}
		if t.Position.Line > line && t.Position.Line <= len(lines) {
			line = t.Position.Line
			// Later tokens may be cut wrongly, so one such line ends the check.
			if brackets == 0 && !p.checkIndent(line, lines[line-1]) {
				return false
			}
		}
		first, _ := utf8.DecodeRuneInString(t.Value)
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.TagType:
			p.Errorf(p.pos(t), "YAML takes ! for a tag, and %s has none; put text that starts with ! in quotes", p.label)
		case token.StringType:
			if strings.ContainsRune("“”„‘’‚", first) {
				p.Errorf(p.pos(t), `%c is a curly quote, which YAML does not take for a quote; put the text in straight ones (")`, first)
			}
			if strings.Contains(t.Value, ":\u00a0") || strings.HasPrefix(t.Value, "-\u00a0") {
				p.Errorf(p.pos(t), "a no-break space follows the colon or dash here, as in text from a web page; use a plain space")
			}
		default:
		}
	}
	return len(p.Mistakes) == before
}

func (p *yamlParser) checkIndent(number int, line string) bool {
	rest := strings.TrimLeft(line, " ")
	first, _ := utf8.DecodeRuneInString(rest)
	at := blame.Pos{File: p.file, Line: number, Col: len(line) - len(rest) + 1}
	switch {
	case first == '\t':
		p.Errorf(at, "this line is indented with a tab; YAML needs spaces, here and on every line")
	case unicode.IsSpace(first):
		p.Errorf(at, "this line is indented with a special space (%U), as text from a web page can be; use plain spaces", first)
	default:
		return true
	}
	return false
}

// checkSize bounds the parser's work. The parser gives each value a path made
// of all the keys above it, and its time grows with the square of a mapping's
// width, so a small file could otherwise cost gigabytes.
func (p *yamlParser) checkSize(tokens token.Tokens) bool {
	if len(tokens) > maxTokens {
		p.Errorf(p.pos(tokens[maxTokens]), "%s can have up to %d keys, values and punctuation marks; repeat can shorten it", p.label, maxTokens)
		return false
	}
	var open nesting
	for i, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			open = append(open, level{flow: true, width: 1})
		case token.SequenceEndType, token.MappingEndType:
			open.closeBlocks(0)
			open = open[:max(len(open)-1, 0)]
		case token.CollectEntryType:
			if open.closeBlocks(0); len(open) > 0 {
				open[len(open)-1].width++
			}
		case token.SequenceEntryType, token.MappingKeyType:
			// A list may start in the column of its key, yet is inside it.
			open.entry(2*t.Position.Column + 1)
		case token.MappingValueType:
			t = tokens[max(i-1, 0)]
			if utf8.RuneCountInString(t.Value) > MaxKey {
				p.Errorf(p.pos(t), "a key can have up to %d characters; if this is text with a colon in it, put it in quotes", MaxKey)
				return false
			}
			if len(open) == 0 || !open[len(open)-1].flow || !startsEntry(tokens, i-1) {
				open.entry(2 * keyColumn(tokens, i-1))
			}
		default:
		}
		switch {
		case len(open) > maxDepth:
			p.Errorf(p.pos(t), "lists and mappings can be nested up to %d deep", maxDepth)
			return false
		case len(open) > 0 && open[len(open)-1].width > maxWidth:
			p.Errorf(p.pos(t), "a list or mapping can have up to %d entries", maxWidth)
			return false
		}
	}
	return true
}

// startsEntry reports whether token i follows a comma or an opening brace.
func startsEntry(tokens token.Tokens, i int) bool {
	return i > 0 && (tokens[i-1].Type == token.CollectEntryType || tokens[i-1].Type == token.MappingStartType)
}

// keyColumn returns where the key that ends with token i starts, with any
// anchor or alias.
func keyColumn(tokens token.Tokens, i int) int {
	key := tokens[max(i, 0)].Position
	column := key.Column
	for _, t := range tokens[max(i-2, 0):max(i, 0)] {
		if (t.Type == token.AnchorType || t.Type == token.AliasType) && t.Position.Line == key.Line {
			column = min(column, t.Position.Column)
		}
	}
	return column
}

// A nesting lists the collections that are open at a token, outermost first.
type nesting []level

type level struct {
	flow   bool // in brackets
	indent int  // if not
	width  int  // entries so far
}

// closeBlocks ends the collections that are indented by more than indent.
func (n *nesting) closeBlocks(indent int) {
	for s := *n; len(s) > 0 && !s[len(s)-1].flow && s[len(s)-1].indent > indent; s = *n {
		*n = s[:len(s)-1]
	}
}

// entry counts an entry of an indented collection, which may be a new one.
func (n *nesting) entry(indent int) {
	n.closeBlocks(indent)
	if s := *n; len(s) > 0 && !s[len(s)-1].flow && s[len(s)-1].indent == indent {
		s[len(s)-1].width++
	} else {
		*n = append(*n, level{indent: indent, width: 1})
	}
}
