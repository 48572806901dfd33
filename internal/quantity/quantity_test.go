package quantity

import (
	"fmt"
	"strings"
	"testing"
)

// check takes pairs of text and what it gives. A refusal is "error: " and part of the message.
func check[T any](t *testing.T, read func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		got, err := read(text)
		if part, refused := strings.CutPrefix(want, "error: "); refused != (err != nil) || refused && !strings.Contains(err.Error(), part) || !refused && fmt.Sprint(got) != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestDurations(t *testing.T) {
	check(t, Duration, map[string]string{
		"150ms": "150ms", "1d12h": "36h0m0s", "3 H": "3h0m0s", "90 min.": "1h30m0s", "1,5\u00a0hours": "1h30m0s", ".5s": "500ms",
		"1 week, 2 days and 1 hour": "217h0m0s", "0s": "0s", "0": "0s", "-1m30s": "-1m30s", "1h0m0.000000001s": "1h0m0.000000001s",
		"3": "error: unit", "1h30": "error: unit", "1h -3m": "error: unit", "1:30": "error: unit", "2 months": "error: unit", "": "error: unit",
		"1,500 ms": "error: two ways", "99999999999d": "error: ten years",
	})
}

func TestDecimals(t *testing.T) {
	check(t, Decimal, map[string]string{
		"0,15": "0.15", "0,125": "0.125", "−2.5": "-2.5", "1e3": "1000", "1.500": "1.5",
		"1,500": "error: write 1500 or 1.500", "£3": "error: a number", "NaN": "error: a number", "0x10": "error: a number", "1e999": "error: a number",
	})
}
