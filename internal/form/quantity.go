package form

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// This file reads numbers and durations as people type them.

var (
	decimalForm = regexp.MustCompile(`^[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d+)?$`)
	thousands   = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
)

// ErrNotNumber refuses text that is no number at all, and not one that is ambiguous.
var ErrNotNumber = errors.New("write a number alone, such as 3 or 0.15")

// ParseDecimal takes a point or a comma, unless the comma could mark thousands.
func ParseDecimal(text string) (float64, error) {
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

// ParseDuration takes units by their symbols or names, as in "1h 30 minutes".
func ParseDuration(text string) (time.Duration, error) {
	var total float64
	for rest := strings.ToLower(strings.Join(strings.Fields(text), " ")); ; {
		term := durationTerm.FindStringSubmatch(rest)
		if term == nil || units[term[2]] == 0 {
			return 0, errors.New("write a time with its unit, such as 150ms, 30s, 45m, 3h or 2d")
		}
		x, err := ParseDecimal(term[1])
		if err != nil {
			return 0, err
		}
		if total += x * float64(units[term[2]]); total > float64(3650*Day) {
			return 0, errors.New("that is more than ten years")
		}
		if rest = rest[len(term[0]):]; rest == "" {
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

// Duration returns one in a range, or zero if n holds none.
func (r *Report) Duration(n *Node, low, high time.Duration) time.Duration {
	d, ok := Parsed(r, n, ParseDuration)
	if ok && (d < low || d > high) {
		r.Errorf(n.Pos, "%s must be from %s to %s, not %s", n.Label, FormatDuration(low), FormatDuration(high), n.Describe())
		return 0
	}
	return d
}
