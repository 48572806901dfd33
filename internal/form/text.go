package form

import (
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/text"
)

// Contents returns the text of a file, however an editor saved it.
func (r *Report) Contents(file string, data []byte) (contents string, ok bool) {
	contents = text.Decode(data)
	if i := strings.IndexFunc(contents, func(c rune) bool { return c == utf8.RuneError || c == 0 }); i >= 0 {
		r.Errorf(blame.Offset(file, contents, i), "this is not valid UTF-8; save the file as plain text with the encoding UTF-8")
		return "", false
	}
	return contents, true
}
