package asl

import (
	"math"
	"strconv"
	"strings"
)

// A Term is a [Number], [Text], [Bool], [List] or *[Literal]. None is ever changed.
type Term any

// A Number is any, since the language has no other kind.
type Number float64

// Text is a string, which differs from an atom of the same letters.
type Text string

// A Bool is true or false.
type Bool bool

// A List is written in square brackets.
type List []Term

// A Literal is a name with any arguments and annotations: name(Args)[Notes].
type Literal struct {
	Name        string
	Args, Notes []Term

	open bool // it is as the parser left it, and has something to evaluate
}

// Atom returns a literal that is only a name.
func Atom(name string) *Literal { return &Literal{Name: name} }

func (l *Literal) key() Key { return Key{l.Name, len(l.Args)} }

func (l *Literal) isAction() bool { return strings.HasPrefix(l.Name, ".") }

// These two are found only inside a running agent.
type (
	variable struct{ value Term } // which is nil until it is bound
	cons     struct{ head, tail Term }
)

// And these only in a program, until they are evaluated.
type (
	slot struct {
		index int // among the variables of its plan or rule
		name  string
	}
	wildcard  struct{}
	template  []Term // of a list
	operation struct {
		op          string
		left, right Term // only right, if it is unary
	}
)

// isOpen reports whether a term of a program has something to evaluate.
func isOpen(t Term) bool {
	switch t := t.(type) {
	case slot, wildcard, template, *operation, *cons:
		return true
	case *Literal:
		return t.open
	}
	return false
}

// Format writes a term so that [ParseLiteral] reads it back.
func Format(t Term) string { return string(appendTerm(nil, t, true)) }

// show writes a term as .print does.
func show(t Term) string { return string(appendTerm(nil, t, false)) }

// isPlain reports whether a name needs no quotes.
func isPlain(name string) bool {
	word := strings.TrimPrefix(name, "~")
	for i, c := range []byte(word) {
		if lower := 'a' <= c && c <= 'z'; !lower && (i == 0 || c != '_' && (c < 'A' || c > 'Z') && (c < '0' || c > '9')) {
			return false
		}
	}
	return word != "" && !keywords[name]
}

// appendTerm leaves the quotes off text, unless it is exact or inside a literal.
func appendTerm(b []byte, t Term, exact bool) []byte {
	switch t := deref(t).(type) {
	case Number:
		if x := float64(t) + 0; x == math.Trunc(x) {
			return strconv.AppendFloat(b, x, 'f', 0, 64)
		} else if math.Abs(x) < 1e-4 {
			return strconv.AppendFloat(b, x, 'e', -1, 64)
		}
		return strconv.AppendFloat(b, float64(t), 'f', -1, 64)
	case Text:
		if exact {
			return appendQuoted(b, string(t), '"')
		}
		return append(b, t...)
	case Bool:
		return strconv.AppendBool(b, bool(t))
	case List:
		return appendAll(b, "[", t, "]", exact)
	case *cons:
		return append(appendTerm(append(appendTerm(append(b, '['), t.head, exact), '|'), t.tail, exact), ']')
	case *Literal:
		if exact && !isPlain(t.Name) {
			b = appendQuoted(b, t.Name, '\'')
		} else {
			b = append(b, t.Name...)
		}
		if len(t.Args) > 0 {
			b = appendAll(b, "(", t.Args, ")", true)
		}
		if len(t.Notes) > 0 {
			b = appendAll(b, "[", t.Notes, "]", true)
		}
		return b
	}
	return append(b, '_')
}

func appendAll(b []byte, open string, terms []Term, closing string, exact bool) []byte {
	b = append(b, open...)
	for i, t := range terms {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendTerm(b, t, exact)
	}
	return append(b, closing...)
}

func appendQuoted(b []byte, text string, quote byte) []byte {
	b = append(b, quote)
	for i := range len(text) {
		switch c := text[i]; c {
		case '\n':
			b = append(b, `\n`...)
		case quote, '\\':
			b = append(b, '\\', c)
		default:
			b = append(b, c)
		}
	}
	return append(b, quote)
}

// brief shortens a term for a message.
func brief(t Term) string {
	const longest = 80
	if text := []rune(Format(t)); len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return Format(t)
}
