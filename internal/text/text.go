// Package text turns the bytes of a user's file into text.
package text

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, or UTF-16 that has a byte order mark, and ends each line
// with \n. It keeps bytes that are not UTF-8, since only the caller knows whether
// they stand where they matter, or in a comment or a title.
func Decode(data []byte) string {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // which replaces bad UTF-16, and so cannot fail
	return lineEnds.Replace(string(data))
}
