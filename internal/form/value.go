package form

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/quantity"
)

// The methods in this file read a node as one type of value, and report it if
// it is another. They all accept nil, for an optional key that is absent, and a
// broken node. Neither is reported, and neither yields a value.

// Is reports whether n has the wanted shape.
func (r *Report) Is(n *Node, want Shape) bool {
	switch {
	case n == nil || n.Shape == Broken || r.Full():
	case n.Shape == Empty || n.Shape == Scalar && strings.TrimSpace(n.Text) == "":
		r.Errorf(n.Pos, "%s is empty", n.Label)
	case n.Shape == want:
		return true
	default:
		r.Errorf(n.Pos, "%s must be %s%s, not %s", n.Label, want, examples[want], n.Describe())
	}
	return false
}

var examples = map[Shape]string{List: ", such as [a, b]", Mapping: ", such as {key: value}"}

// Describe returns a scalar in quotes, or else the shape.
func (n *Node) Describe() string {
	if n.Shape == Scalar {
		return fmt.Sprintf("%.40q", n.Text)
	}
	return string(n.Shape)
}

// OneOrMore returns the items of a list, or else n alone.
func (n *Node) OneOrMore() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Shape == List:
		return n.Items
	}
	return []*Node{n}
}

// Filled returns n, or a broken node if it is a list or mapping of nothing.
func (r *Report) Filled(n *Node) *Node {
	if n != nil && (n.Shape == List || n.Shape == Mapping) && len(n.Items)+len(n.Entries) == 0 {
		r.Errorf(n.Pos, "%s is empty", n.Label)
		return &Node{Pos: n.Pos, Shape: Broken}
	}
	return n
}

// Twice refuses a name that has been given already.
func (r *Report) Twice(again, first *Node) {
	r.Errorf(again.Pos, "%q is given twice; the first is on line %d", again.Text, first.Pos.Line)
}

// Text returns a scalar, less the space round it.
func (r *Report) Text(n *Node) (string, bool) {
	if !r.Is(n, Scalar) {
		return "", false
	}
	return strings.TrimSpace(n.Typed), true
}

// Items returns a list's.
func (r *Report) Items(n *Node) ([]*Node, bool) {
	if !r.Is(n, List) {
		return nil, false
	}
	return n.Items, true
}

// Entries returns a mapping's.
func (r *Report) Entries(n *Node) ([]Entry, bool) {
	if !r.Is(n, Mapping) {
		return nil, false
	}
	return n.Entries, true
}

// Number returns a whole number in a range, or low if n holds none.
func (r *Report) Number(n *Node, low, high uint64) uint64 {
	text, ok := r.Text(n)
	if !ok {
		return low
	}
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil || number < low || number > high {
		r.Errorf(n.Pos, "%s must be a whole number from %d to %d, not %s", n.Label, low, high, n.Describe())
		return low
	}
	return number
}

// Count returns a number from 1 to high, or 1 if n holds none.
func (r *Report) Count(n *Node, high uint64) int { return int(r.Number(n, 1, high)) }

// CountOr is [Report.Count] with another default.
func (r *Report) CountOr(n *Node, high uint64, absent int) int {
	if n == nil {
		return absent
	}
	return r.Count(n, high)
}

// Decimal returns any finite number.
func (r *Report) Decimal(n *Node) (float64, bool) {
	return Parsed(r, n, quantity.Decimal)
}

// Positive returns a number above zero, or zero if n holds none.
func (r *Report) Positive(n *Node) float64 {
	x, ok := r.Decimal(n)
	if ok && x <= 0 {
		r.Errorf(n.Pos, "%s must be more than 0, not %s", n.Label, n.Describe())
	}
	return max(x, 0)
}

// Duration returns one in a range, or zero if n holds none.
func (r *Report) Duration(n *Node, low, high time.Duration) time.Duration {
	d, ok := Parsed(r, n, quantity.Duration)
	if ok && (d < low || d > high) {
		r.Errorf(n.Pos, "%s must be from %s to %s, not %s", n.Label, quantity.FormatDuration(low), quantity.FormatDuration(high), n.Describe())
		return 0
	}
	return d
}

// Parsed reads a scalar with a function whose errors say what it must be.
func Parsed[T any](r *Report, n *Node, parse func(string) (T, error)) (value T, ok bool) {
	text, ok := r.Text(n)
	if !ok {
		return value, false
	}
	value, err := parse(text)
	if err != nil {
		r.Errorf(n.Pos, "%s cannot be %s: %v", n.Label, n.Describe(), err)
	}
	return value, err == nil
}

// Yes returns a switch, or false if n holds none.
func (r *Report) Yes(n *Node) bool {
	text, given := r.Text(n)
	on, ok := quantity.Switch(text)
	if given && !ok {
		r.Errorf(n.Pos, "%s must be true or false, not %s", n.Label, n.Describe())
	}
	return on
}

// Word returns the one of the program's own words that n holds.
func (r *Report) Word(n *Node, missing string, valid []string) (string, bool) {
	text, ok := r.Text(n)
	if !ok {
		return "", false
	}
	word, ok := Spelling(text, valid)
	if !ok {
		r.Unknown(n, missing, valid)
	}
	return word, ok
}

// Words reads one of the program's own words, or a list of different ones.
func (r *Report) Words(n *Node, missing string, valid []string) (words []string, ok bool) {
	var seen Table[*Node]
	ok = true
	for _, item := range r.Filled(n).OneOrMore() {
		switch word, known := r.Word(item, missing, valid); {
		case !known:
			ok = false
		case seen.Has(word):
			r.Twice(item, seen.ByName[word])
		default:
			seen.Add(word, item)
		}
	}
	return seen.Names, ok
}

// Convert changes the type of each word.
func Convert[To, From ~string](words []From) []To {
	var converted []To
	for _, word := range words {
		converted = append(converted, To(word))
	}
	return converted
}

// SameWord compares the program's own words, which may be typed in any case.
// The names that a file gives to things must match exactly.
func SameWord(a, b string) bool { return strings.EqualFold(a, b) }

// Spelling returns word as it is in valid, or unchanged if it is not there.
func Spelling(word string, valid []string) (string, bool) {
	if i := slices.IndexFunc(valid, func(v string) bool { return SameWord(v, word) }); i >= 0 {
		return valid[i], true
	}
	return word, false
}

// Slip reports whether got could be a slip of the fingers for want. One who has
// been told that got is unknown need not also be told that want is missing.
func Slip(got, want string) bool {
	return len(got) <= MaxKey && levenshtein.ComputeDistance(strings.ToLower(got), strings.ToLower(want)) <= 2
}

// Keys lists what one kind of mapping can hold.
type Keys struct{ Required, Optional []string }

// All returns the required keys, and then the others.
func (k Keys) All() []string { return slices.Concat(k.Required, k.Optional) }

// strayKey is where [Report.Fields] keeps an unknown key, if there was one.
const strayKey = "?"

// Fields reads a mapping with fixed keys, which messages call what. In the
// result, only an optional key that is surely absent is nil. If n is absent,
// so are all its keys.
func (r *Report) Fields(n *Node, what string, k Keys) map[string]*Node {
	if n == nil {
		return nil
	}
	f, valid := map[string]*Node{}, k.All()
	entries, ok := r.Entries(n)
	if !ok {
		for _, key := range valid {
			f[key] = &Node{Pos: n.Pos, Shape: Broken}
		}
		return f
	}
	var strays []Entry
	for _, e := range entries {
		switch key, known := Spelling(e.Key.Text, valid); {
		case !known:
			r.Unknown(e.Key, what+" has no key", valid)
			strays, f[strayKey] = append(strays, e), e.Key
		case f[key] != nil:
			r.Twice(e.Key, f[key])
		default:
			f[key] = e.Value
		}
	}
	for _, key := range valid {
		if f[key] != nil {
			continue
		}
		stray := slices.IndexFunc(strays, func(e Entry) bool { return Slip(e.Key.Text, key) })
		switch required := slices.Contains(k.Required, key); {
		case required && stray >= 0:
			f[key] = strays[stray].Value // surely what was meant, so check it too
		case required:
			r.Errorf(n.Pos, "%s needs the key %q", what, key)
			fallthrough
		case stray >= 0:
			f[key] = &Node{Pos: n.Pos, Shape: Broken}
		}
	}
	return f
}

// OneOf returns the one of some keys that the fields f of n have, or "".
func (r *Report) OneOf(n *Node, what string, f map[string]*Node, forms []string) string {
	given := slices.DeleteFunc(slices.Clone(forms), func(key string) bool { return !f[key].Given() })
	switch {
	case len(given) == 1:
		return given[0]
	case len(given) > 1:
		r.Errorf(n.Pos, "%s has %s, not both %s and %s", what, either(forms), given[0], given[1])
	case f[strayKey] == nil && !slices.ContainsFunc(forms, func(key string) bool { return f[key] != nil }):
		r.Errorf(n.Pos, "%s needs the key %s", what, either(choice.Names(forms, strconv.Quote)))
	}
	return ""
}

// either returns, say, "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// Given reports whether n is there, and has not been refused already.
func (n *Node) Given() bool { return n != nil && n.Shape != Broken }

// Refuse reports n if it is given, and says whether it was.
func (r *Report) Refuse(n *Node, why string) bool {
	if n.Given() {
		r.Errorf(n.Pos, "%s", why)
	}
	return n.Given()
}
