package study

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// outcome returns a value or an error as text, for a table to hold either.
func outcome(value any, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	return fmt.Sprint(value)
}

func checkOutcome(t *testing.T, text, got, want string) {
	t.Helper()
	if part, refused := strings.CutPrefix(want, "error: "); got != want && (!refused || !strings.Contains(got, part)) {
		t.Errorf("%q gives %s, want %s", text, got, want)
	}
}

func TestDates(t *testing.T) {
	for _, tt := range []struct{ zone, key, text, want string }{
		{"Europe/Berlin", "opens", "2027-01-11 09:00", "2027-01-11 08:00:00"},
		{"Europe/Berlin", "opens", "2027-07-11T09:00:30", "2027-07-11 07:00:30"},
		{"Europe/Berlin", "opens", "2027-01-11t09:00:00.000z", "2027-01-11 09:00:00"},
		{"Europe/Berlin", "opens", "2027-01-11 09:00 -05:00", "2027-01-11 14:00:00"},
		{"Europe/Berlin", "opens", "2027-01-11 09:00+0530", "2027-01-11 03:30:00"},
		{"Europe/Berlin", "opens", "2027-01-11 09:00 UTC", "2027-01-11 09:00:00"},
		{"UTC", "opens", "2027/1/11", "2027-01-11 00:00:00"},
		{"UTC", "opens", "11.01.2027, 9:00", "2027-01-11 09:00:00"},
		{"UTC", "opens", "11 Oct 2027 9:00", "2027-10-11 09:00:00"},
		{"UTC", "opens", "11 august 2027 at 12 a.m.", "2027-08-11 00:00:00"},
		{"UTC", "opens", "Jan 11, 2027 2:30\u202fpm", "2027-01-11 14:30:00"},
		{"Europe/London", "closes", "2027-03-28", "2027-03-28 22:59:59"},
		{"America/Santiago", "opens", "2027-09-05", "2027-09-05 04:00:00"}, // which has no midnight
		{"America/Havana", "opens", "2027-11-07", "2027-11-07 04:00:00"},   // which has two
		{"Europe/London", "opens", "2027-10-31 01:30 +01:00", "2027-10-31 00:30:00"},
		{"Europe/London", "opens", "2027-10-31 01:30", "error: twice"},
		{"Europe/London", "opens", "2027-03-28 01:30", "error: skip"},
		{"UTC", "opens", "01/02/2027", "error: ambiguous"},
		{"UTC", "opens", "25/12/2027 9:00", "2027-12-25 09:00:00"},
		{"UTC", "opens", "12-25-2027", "2027-12-25 00:00:00"},
		{"UTC", "opens", "3/3/2027", "2027-03-03 00:00:00"},
		{"UTC", "opens", "25/12/27", "error: a day of the calendar"},
		{"UTC", "opens", "2027-02-29", "error: a day of the calendar"},
		{"UTC", "opens", "11.01.27", "error: a day of the calendar"},
		{"UTC", "opens", "2027-01-11 09:00 EST", "error: a day of the calendar"},
		{"UTC", "opens", "2027-01-11 9", "error: a time of day"},
		{"UTC", "opens", "2027-01-11 24:00", "error: a time of day"},
	} {
		s, err := loadText(minimal("{text: Go}") + "time_zone: " + tt.zone + "\nenrolment:\n  " + tt.key + ": " + tt.text)
		var got time.Time
		if err == nil {
			got = map[string]time.Time{"opens": s.Enrolment.Opens, "closes": s.Enrolment.Closes}[tt.key]
		}
		checkOutcome(t, tt.text, outcome(got.UTC().Format(time.DateTime), err), tt.want)
	}
}

func TestZones(t *testing.T) {
	for text, want := range map[string]string{
		"europe/london": "Europe/London", "AMERICA/NEW YORK": "America/New_York", "utc": "UTC",
		"america/port-au-prince": "America/Port-au-Prince", "Antarctica/McMurdo": "Antarctica/McMurdo",
		"Local": "error: IANA", "localtime": "error: IANA", "London": "error: IANA", "+01:00": "error: IANA", "Europe": "error: IANA",
	} {
		checkOutcome(t, text, outcome(parseZone(text)), want)
	}
}
