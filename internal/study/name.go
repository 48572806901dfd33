package study

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/form"
)

// define reads a mapping from names to things. A thing with mistakes in it is
// still defined, so that references to it are not mistakes too.
func define[T any](c *checker, n *form.Node, read func(name string, value *form.Node) T) form.Table[T] {
	entries, ok := c.Entries(n)
	t := form.Table[T]{Doubtful: n != nil && !ok}
	for _, e := range entries {
		t.Add(e.Key.Text, read(c.name(e.Key), e.Value))
	}
	return t
}

// name checks a name that a study gives to something.
func (c *checker) name(n *form.Node) string {
	if !validName(n.Text, "_-. ") {
		c.Errorf(n.Pos, "%s cannot be a name: use up to %d letters and digits, and after the first also _ - . and spaces", n.Describe(), maxName)
	}
	return n.Text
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
