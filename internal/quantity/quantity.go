// Package quantity reads numbers, times, dates and switches as people type them, so that
// each is written alike in every file and on the command line.
package quantity

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	decimalForm = regexp.MustCompile(`^[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d+)?$`)
	thousands   = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
)

// ErrNotNumber refuses text that is no number at all, and not one that is ambiguous.
var ErrNotNumber = errors.New("write a number alone, such as 3 or 0.15")

// Decimal takes a point or a comma, unless the comma could mark thousands.
func Decimal(text string) (float64, error) {
	text = strings.Replace(text, "−", "-", 1)
	point := strings.Replace(text, ",", ".", 1)
	if thousands.MatchString(text) {
		return 0, fmt.Errorf("the comma can be read in two ways; write %s or %s", strings.Replace(text, ",", "", 1), point)
	}
	x, err := strconv.ParseFloat(point, 64)
	if err != nil || !decimalForm.MatchString(text) {
		return 0, ErrNotNumber
	}
	return x, nil
}

// Day is the length of one, with no change of the clocks.
const Day = 24 * time.Hour

var units = func() map[string]time.Duration {
	units := map[string]time.Duration{}
	for size, names := range map[time.Duration]string{
		time.Nanosecond:  "ns",
		time.Microsecond: "us µs μs",
		time.Millisecond: "ms msec millisecond milliseconds",
		time.Second:      "s sec secs second seconds",
		time.Minute:      "m min mins minute minutes",
		time.Hour:        "h hr hrs hour hours",
		Day:              "d day days",
		7 * Day:          "w week weeks",
	} {
		for name := range strings.FieldsSeq(names) {
			units[name] = size
		}
	}
	return units
}()

var durationTerm = regexp.MustCompile(`^([\d.,]+) ?(\pL+)\.?(?:, | )?(?:and )?`)

// Duration takes units by their symbols or names, as in "1h 30 minutes". Only 0 needs none.
func Duration(text string) (time.Duration, error) {
	rest, negative := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(text), " ")), "-")
	if rest == "0" {
		return 0, nil
	}
	for total := 0.0; ; {
		term := durationTerm.FindStringSubmatch(rest)
		if term == nil || units[term[2]] == 0 {
			return 0, errors.New("write a time with its unit, such as 150ms, 30s, 45m, 3h or 2d")
		}
		x, err := Decimal(term[1])
		if err != nil {
			return 0, err
		}
		if total += x * float64(units[term[2]]); total > float64(3650*Day) {
			return 0, errors.New("that is more than ten years")
		}
		if rest = rest[len(term[0]):]; rest == "" && negative {
			return -time.Duration(math.Round(total)), nil
		} else if rest == "" {
			return time.Duration(math.Round(total)), nil
		}
	}
}

// FormatDuration returns, say, "1d12h".
func FormatDuration(d time.Duration) string {
	var b strings.Builder
	for _, unit := range []string{"d", "h", "m"} {
		if d >= units[unit] {
			fmt.Fprintf(&b, "%d%s", d/units[unit], unit)
			d %= units[unit]
		}
	}
	if d > 0 || b.Len() == 0 {
		b.WriteString(d.String())
	}
	return b.String()
}

// Switch reads true or false, by any of their usual names.
func Switch(text string) (on, ok bool) {
	switch strings.ToLower(text) {
	case "true", "on", "yes", "1":
		return true, true
	case "false", "off", "no", "0":
		return false, true
	}
	return false, false
}
