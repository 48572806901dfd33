package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var plainSigns = strings.NewReplacer(",", ".", "−", "-")

// Number reads a number that has no thousands, so a comma is its decimal mark.
// TRUE and FALSE are 1 and 0.
func Number(cell string) (float64, error) {
	switch {
	case strings.EqualFold(cell, "true"):
		return 1, nil
	case strings.EqualFold(cell, "false"):
		return 0, nil
	}
	plain := plainSigns.Replace(cell)
	x, err := strconv.ParseFloat(plain, 64)
	if err != nil || strings.Trim(plain, "0123456789+-.eE") != "" { // Go would also take NaN, and hexadecimal
		return 0, fmt.Errorf("%.70q is not a number", cell)
	}
	return x, nil
}

// Quantity reads a number whose thousands may be set apart, unless its one mark
// could be for those or for decimals. Semicolons go with decimal commas, and so with
// full stops between thousands. A workbook's numbers leave no doubt, but its texts do,
// and only those have a last decimal of 0.
func (s *Sheet) Quantity(cell string) (float64, error) {
	bookText := s.texts[cell] || s.texts != nil && strings.HasSuffix(cell, "0")
	if m := grouped.FindStringSubmatch(cell); m != nil && (m[1] == "," || s.csv.Comma == ';' || bookText) {
		return 0, fmt.Errorf("%q could be in thousands or in thousandths; write it with no separator, or with another number of decimals", cell)
	}
	for _, style := range groupings {
		if style.form.MatchString(cell) {
			return Number(style.plain.Replace(cell))
		}
	}
	return Number(cell)
}

// The groupings leave no doubt, since they have a space, a second separator or a decimal mark.
var groupings = []struct {
	form  *regexp.Regexp
	plain *strings.Replacer
}{
	{regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}(,\d{3})+(,\d{3}|\.\d+)$`), strings.NewReplacer(",", "")},
	{regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}(\.\d{3})+(\.\d{3}|,\d+)$`), strings.NewReplacer(".", "")},
	{regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}([ \x{a0}\x{202f}'’]\d{3})+([.,]\d+)?$`), strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "'", "", "’", "")},
}

var grouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}([.,])\d{3}$`)

// Three zeros after the mark could as well be thousands.
var whole = regexp.MustCompile(`^\+?(\d{1,9})(?:[.,](?:0{1,2}|0{4,}))?$`)

// Count reads a whole number that is not negative.
func Count(cell string) (int, error) {
	m := whole.FindStringSubmatch(cell)
	if m == nil {
		return 0, fmt.Errorf("%.70q is not a plain whole number, such as 1200", cell)
	}
	return strconv.Atoi(m[1])
}

// Defuse keeps a spreadsheet from running text as a formula. A sign alone, such
// as the bonus symbol @, is not one.
func Defuse(text string) string {
	if len(text) > 1 && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return "'" + text
	}
	return text
}

// IsTotal reports whether a cell heads a row of sums, as a spreadsheet adds at the foot of a list.
func IsTotal(cell string) bool { return total.MatchString(cell) }

var total = regexp.MustCompile(`(?i)^(grand\s+)?totals?\s*:?$`)
