package form

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Contents returns the text of a file, however an editor saved it.
func (r *Report) Contents(file string, data []byte) (text string, ok bool) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		r.Errorf(Pos{file, 1, 1}, "this file is not text (%v); save it as UTF-8", err)
		return "", false
	}
	text = lineEnds.Replace(string(data))
	if i := strings.IndexFunc(text, func(c rune) bool { return c == utf8.RuneError || c == 0 }); i >= 0 {
		r.Errorf(PosAt(file, text, i), "this is not valid UTF-8; save the file as plain text with the encoding UTF-8")
		return "", false
	}
	return text, true
}
