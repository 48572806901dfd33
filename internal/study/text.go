package study

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/phrase"
)

// A wording is what a phrase says unless the study replaces it.
type wording struct {
	text string

	// name marks the name of a role or source. That is not English, and the
	// page may have a better way to show it.
	name bool
}

// phrases returns all that the study can show.
func (c *checker) phrases() form.Table[wording] {
	all := form.Table[wording]{Doubtful: c.trials.Doubtful}
	add := func(key string, w wording) {
		if !all.Has(key) {
			all.Add(key, w)
		}
	}
	addAll := func(english map[string]string) {
		for _, key := range slices.Sorted(maps.Keys(english)) {
			add(key, wording{text: english[key]})
		}
	}
	addAll(phrase.English())
	for _, t := range c.trials.All() {
		if all.Doubtful = all.Doubtful || t.Setup == nil || t.provisional || t.roles.Doubtful; t.Setup == nil {
			continue
		}
		addAll(t.game.Phrases)
		for _, control := range t.controls() {
			add("control."+control.Name, wording{text: control.Label})
		}
		for _, score := range t.Setup.Spec.Scores {
			add("score."+score.Name, wording{text: score.Label})
		}
		for _, role := range t.Roles {
			add("role."+role.Name, wording{role.Name, true})
			for _, control := range role.Controls {
				for _, source := range slices.Concat(control.Binding, control.FallbackBinding) {
					add("key."+source, wording{source, true})
				}
			}
		}
	}
	return all
}

func (c *checker) book(tag, text *form.Node, phrases form.Table[wording]) phrase.Book {
	var b phrase.Book
	if t, ok := form.Parsed(&c.Report, tag, parseLanguage); ok {
		script, _ := t.Script()
		b.Language, b.RTL = t.String(), slices.Contains(rightToLeft, script.String())
	}
	if text != nil && text.Shape == form.Scalar {
		text = c.textFile(text)
	}
	valid := slices.Clone(phrases.Names)
	for _, device := range slices.Sorted(maps.Keys(vocabularies)) {
		valid = append(valid, choice.Names(vocabularies[device].names, func(source string) string { return "key." + source })...)
	}
	var seen form.Table[*form.Node]
	for _, e := range c.dotted(text) {
		key, known := e.Key.Text, phrases.Has(e.Key.Text) // roles may differ only in case
		if !known {
			key, known = form.Spelling(key, valid)
		}
		replacement, ok := c.Text(e.Value)
		switch {
		case !known && !phrases.Doubtful && !c.Full():
			near, _, _ := strings.Cut(choice.Hint(key, valid), "choose from")
			c.Errorf(e.Key.Pos, `there is no phrase %.100q; %swithout it, "drillhall study text FILE" will list them all`, key, near)
		case seen.Has(key):
			c.Twice(e.Key, seen.ByName[key])
		case known && ok:
			c.checkBlanks(e.Value, phrases.ByName[key].text)
			if b.Replaced == nil {
				b.Replaced = map[string]string{}
			}
			b.Replaced[key] = replacement
		}
		seen.Add(key, e.Key)
	}
	return b
}

// rightToLeft lists the living scripts that are written so, by ISO 15924.
var rightToLeft = strings.Fields("Adlm Arab Aran Hebr Mand Mend Nkoo Rohg Samr Syrc Thaa Yezi")

func parseLanguage(text string) (language.Tag, error) {
	tag, err := language.Parse(text)
	if _, confidence := tag.Base(); err != nil || confidence != language.Exact {
		return tag, errors.New("write a BCP 47 tag, such as de, he or pt-BR")
	}
	return tag, nil
}

// textFile returns the root of the file of phrases that n names.
func (c *checker) textFile(n *form.Node) *form.Node {
	name, text, ok := c.readText(n, maxStudyBytes, fmt.Sprintf("a file of phrases can be up to %d KiB", maxStudyBytes>>10))
	if !ok {
		return nil
	}
	return form.Parse(&c.Report, c.folder.shown(name), "a file of phrases", text)
}

var blank = regexp.MustCompile(`\{[^{}]*\}`)

func (c *checker) checkBlanks(n *form.Node, english string) {
	blanks := slices.Compact(slices.Sorted(slices.Values(blank.FindAllString(english, -1))))
	for _, used := range blank.FindAllString(n.Typed, -1) {
		if !slices.Contains(blanks, used) {
			c.Unknown(&form.Node{Pos: n.Pos, Text: used}, "this phrase has no blank", blanks)
		}
	}
}

// Untranslated counts the phrases that are in English although the study's
// language is another.
func (s *Study) Untranslated() int {
	if base, _, _ := strings.Cut(s.Text.Language, "-"); base == "" || base == "en" {
		return 0
	}
	n := 0
	for key, w := range s.phrases.ByName {
		if text, replaced := s.Text.Replaced[key]; !w.name && w.text != "" && (!replaced || text == w.text) {
			n++
		}
	}
	return n
}

// WriteText lists every phrase that the study can show, as YAML for its "text".
// Names that it has not replaced are commented out, so that using the list as it
// stands changes nothing.
func (s *Study) WriteText(w io.Writer) error {
	var b strings.Builder
	keys := slices.Concat(s.phrases.Names, slices.Collect(maps.Keys(s.Text.Replaced)))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		usual := s.phrases.ByName[key]
		switch text, replaced := s.Text.Replaced[key]; {
		case replaced && usual.text != "" && text != usual.text:
			fmt.Fprintf(&b, "%s: %s  # %s\n", key, quote(text), strings.Join(strings.Fields(usual.text), " "))
		case replaced:
			fmt.Fprintf(&b, "%s: %s\n", key, quote(text))
		case usual.name || usual.text == "":
			fmt.Fprintf(&b, "# %s: %s\n", key, quote(usual.text))
		default:
			fmt.Fprintf(&b, "%s: %s\n", key, quote(usual.text))
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// quote relies on YAML's having all of Go's escapes.
func quote(text string) string { return strconv.QuoteToGraphic(text) }
