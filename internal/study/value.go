package study

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/drillhall/drillhall/internal/choice"
)

// The methods in this file read a node as one type of value, and report it if
// it is another. They all accept nil, for an optional key that is absent, and a
// broken node. Neither is reported, and neither yields a value.

// is reports whether n has the wanted shape.
func (r *report) is(n *node, want shape) bool {
	switch {
	case n == nil || n.shape == broken || r.full():
	case n.shape == empty || n.shape == scalar && strings.TrimSpace(n.text) == "":
		r.errorf(n.pos, "%s is empty", n.label)
	case n.shape == want:
		return true
	default:
		r.errorf(n.pos, "%s must be %s%s, not %s", n.label, want, examples[want], n.describe())
	}
	return false
}

var examples = map[shape]string{list: ", such as [a, b]", mapping: ", such as {key: value}"}

func (n *node) describe() string {
	if n.shape == scalar {
		return fmt.Sprintf("%.40q", n.text)
	}
	return string(n.shape)
}

// oneOrMore returns the items of a list, or else n alone.
func (n *node) oneOrMore() []*node {
	switch {
	case n == nil:
		return nil
	case n.shape == list:
		return n.items
	}
	return []*node{n}
}

// filled returns n, or a broken node if it is a list or mapping of nothing.
func (r *report) filled(n *node) *node {
	if n != nil && (n.shape == list || n.shape == mapping) && len(n.items)+len(n.entries) == 0 {
		r.errorf(n.pos, "%s is empty", n.label)
		return &node{pos: n.pos, shape: broken}
	}
	return n
}

func (r *report) twice(again, first *node) {
	r.errorf(again.pos, "%q is given twice; the first is on line %d", again.text, first.pos.line)
}

func (r *report) text(n *node) (string, bool) {
	if !r.is(n, scalar) {
		return "", false
	}
	return strings.TrimSpace(n.typed), true
}

func (r *report) items(n *node) ([]*node, bool) {
	if !r.is(n, list) {
		return nil, false
	}
	return n.items, true
}

func (r *report) entries(n *node) ([]entry, bool) {
	if !r.is(n, mapping) {
		return nil, false
	}
	return n.entries, true
}

// number returns a whole number in a range, or low if n holds none.
func (r *report) number(n *node, low, high uint64) uint64 {
	text, ok := r.text(n)
	if !ok {
		return low
	}
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil || number < low || number > high {
		r.errorf(n.pos, "%s must be a whole number from %d to %d, not %s", n.label, low, high, n.describe())
		return low
	}
	return number
}

// count returns a number from 1 to high, or 1 if n holds none.
func (r *report) count(n *node, high uint64) int { return int(r.number(n, 1, high)) }

// countOr is [report.count] with another default.
func (r *report) countOr(n *node, high uint64, absent int) int {
	if n == nil {
		return absent
	}
	return r.count(n, high)
}

// decimal returns any finite number.
func (r *report) decimal(n *node) (float64, bool) {
	return parsed(r, n, parseDecimal)
}

// positive returns a number above zero, or zero if n holds none.
func (r *report) positive(n *node) float64 {
	x, ok := r.decimal(n)
	if ok && x <= 0 {
		r.errorf(n.pos, "%s must be more than 0, not %s", n.label, n.describe())
	}
	return max(x, 0)
}

// parsed reads a scalar with a function whose errors say what it must be.
func parsed[T any](r *report, n *node, parse func(string) (T, error)) (value T, ok bool) {
	text, ok := r.text(n)
	if !ok {
		return value, false
	}
	value, err := parse(text)
	if err != nil {
		r.errorf(n.pos, "%s cannot be %s: %v", n.label, n.describe(), err)
	}
	return value, err == nil
}

// yes reads a switch in the spellings that a game's parameters accept.
func (r *report) yes(n *node) bool {
	text, ok := r.text(n)
	switch strings.ToLower(text) {
	case "true", "on", "yes", "1":
		return true
	case "false", "off", "no", "0":
	default:
		if ok {
			r.errorf(n.pos, "%s must be true or false, not %s", n.label, n.describe())
		}
	}
	return false
}

// word returns the one of the program's own words that n holds.
func (r *report) word(n *node, missing string, valid []string) (string, bool) {
	text, ok := r.text(n)
	if !ok {
		return "", false
	}
	word, ok := spelling(text, valid)
	if !ok {
		r.unknown(n, missing, valid)
	}
	return word, ok
}

// words reads one of the program's own words, or a list of different ones.
func (r *report) words(n *node, missing string, valid []string) (words []string, ok bool) {
	var seen table[*node]
	ok = true
	for _, item := range r.filled(n).oneOrMore() {
		switch word, known := r.word(item, missing, valid); {
		case !known:
			ok = false
		case seen.has(word):
			r.twice(item, seen.byName[word])
		default:
			seen.add(word, item)
		}
	}
	return seen.names, ok
}

// convert changes the type of each word.
func convert[To, From ~string](words []From) []To {
	var converted []To
	for _, word := range words {
		converted = append(converted, To(word))
	}
	return converted
}

// sameWord compares the program's own words, which may be typed in any case.
// The names that a study gives to things must match exactly.
func sameWord(a, b string) bool { return strings.EqualFold(a, b) }

// spelling returns word as it is in valid, or unchanged if it is not there.
func spelling(word string, valid []string) (string, bool) {
	if i := slices.IndexFunc(valid, func(v string) bool { return sameWord(v, word) }); i >= 0 {
		return valid[i], true
	}
	return word, false
}

// slip reports whether got could be a slip of the fingers for want. One who has
// been told that got is unknown need not also be told that want is missing.
func slip(got, want string) bool {
	return len(got) <= maxKey && levenshtein.ComputeDistance(strings.ToLower(got), strings.ToLower(want)) <= 2
}

// keys lists what one kind of mapping can hold. docs/study.schema.json lists
// the same.
type keys struct{ required, optional []string }

func (k keys) all() []string { return slices.Concat(k.required, k.optional) }

// strayKey is where [report.fields] keeps an unknown key, if there was one.
const strayKey = "?"

// fields reads a mapping with fixed keys, which messages call what. In the
// result, only an optional key that is surely absent is nil. If n is absent,
// so are all its keys.
func (r *report) fields(n *node, what string, k keys) map[string]*node {
	if n == nil {
		return nil
	}
	f, valid := map[string]*node{}, k.all()
	entries, ok := r.entries(n)
	if !ok {
		for _, key := range valid {
			f[key] = &node{pos: n.pos, shape: broken}
		}
		return f
	}
	var strays []entry
	for _, e := range entries {
		switch key, known := spelling(e.key.text, valid); {
		case !known:
			r.unknown(e.key, what+" has no key", valid)
			strays, f[strayKey] = append(strays, e), e.key
		case f[key] != nil:
			r.twice(e.key, f[key])
		default:
			f[key] = e.value
		}
	}
	for _, key := range valid {
		if f[key] != nil {
			continue
		}
		stray := slices.IndexFunc(strays, func(e entry) bool { return slip(e.key.text, key) })
		switch required := slices.Contains(k.required, key); {
		case required && stray >= 0:
			f[key] = strays[stray].value // surely what was meant, so check it too
		case required:
			r.errorf(n.pos, "%s needs the key %q", what, key)
			fallthrough
		case stray >= 0:
			f[key] = &node{pos: n.pos, shape: broken}
		}
	}
	return f
}

// oneOf returns the one of some keys that the fields f of n have, or "".
func (r *report) oneOf(n *node, what string, f map[string]*node, forms []string) string {
	given := slices.DeleteFunc(slices.Clone(forms), func(key string) bool { return !f[key].given() })
	switch {
	case len(given) == 1:
		return given[0]
	case len(given) > 1:
		r.errorf(n.pos, "%s has %s, not both %s and %s", what, either(forms), given[0], given[1])
	case f[strayKey] == nil && !slices.ContainsFunc(forms, func(key string) bool { return f[key] != nil }):
		r.errorf(n.pos, "%s needs the key %s", what, either(choice.Names(forms, strconv.Quote)))
	}
	return ""
}

// either returns, say, "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// given reports whether n is there, and has not been refused already.
func (n *node) given() bool { return n != nil && n.shape != broken }

// refuse reports n if it is given, and says whether it was.
func (r *report) refuse(n *node, why string) bool {
	if n.given() {
		r.errorf(n.pos, "%s", why)
	}
	return n.given()
}

// name checks a name that a study gives to something.
func (r *report) name(n *node) string {
	if !validName(n.text, "_-. ") {
		r.errorf(n.pos, "%s cannot be a name: use up to %d letters and digits, and after the first also _ - . and spaces", n.describe(), maxName)
	}
	return n.text
}

// CheckName reports why a study cannot have this name.
func CheckName(name string) error {
	if !validName(name, "_-.") {
		return fmt.Errorf("%.70q cannot be a study's name: use up to %d letters and digits, and after the first also _ - . but no spaces", name, maxName)
	}
	return nil
}

func validName(name, punctuation string) bool {
	for i, c := range name {
		// Many scripts write vowels as marks.
		follows := unicode.IsMark(c) || strings.ContainsRune(punctuation, c)
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && (i == 0 || !follows) {
			return false
		}
	}
	return name != "" && !strings.HasSuffix(name, " ") && utf8.RuneCountInString(name) <= maxName
}
