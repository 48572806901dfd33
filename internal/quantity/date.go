package quantity

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A Date is one as it was typed, before a zone is applied.
type Date struct {
	Wall   time.Time      // what a clock on the wall shows, as if in UTC
	Bare   bool           // there was no time of day
	Offset *time.Location // or nil
}

var (
	dateParts = regexp.MustCompile(`^(.*?)(?:(?:T| | AT )(\d\d?(?::[\d:.]+)?(?: ?[AP]\.?M\.?)?) ?(Z|UTC|GMT|[+-][\d:]+)?)?$`)

	dayLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2 2006", "January 2 2006",
	}
	dayFirst, monthFirst = []string{"2/1/2006", "2-1-2006"}, []string{"1/2/2006", "1-2-2006"}

	clockLayouts  = []string{"15:04", "15:04:05", "3PM", "3:04PM", "3:04:05PM"}
	offsetLayouts = []string{"Z07:00", "Z0700", "Z07", "MST"}
)

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// ReadDate takes a day, with any time of day and offset from UTC, unless it could be two days.
func ReadDate(text string) (Date, error) {
	parts := dateParts.FindStringSubmatch(strings.Join(strings.Fields(strings.ToUpper(strings.ReplaceAll(text, ",", " "))), " "))
	wall, ok := parseAny(slices.Concat(dayLayouts, dayFirst, monthFirst), parts[1])
	if other, also := parseAny(monthFirst, parts[1]); also && !other.Equal(wall) {
		return Date{}, errors.New("that is ambiguous, since some countries put the day first and some the month; write the year first, as in 2027-01-11")
	}
	if !ok || wall.Year() < 1970 {
		return Date{}, errors.New("write a day of the calendar and any time, such as 2027-01-11 09:00")
	}
	d := Date{Wall: wall, Bare: parts[2] == ""}
	if !d.Bare {
		clock, err := Clock(parts[2])
		if err != nil {
			return Date{}, err
		}
		d.Wall = wall.Add(clock)
	}
	if parts[3] != "" {
		t, ok := parseAny(offsetLayouts, parts[3])
		if !ok {
			return Date{}, errors.New("write an offset from UTC as Z, +01:00 or -05:00")
		}
		d.Offset = t.Location()
	}
	return d, nil
}

// Clock returns a time of day, as the time from midnight on the wall.
func Clock(text string) (time.Duration, error) {
	text = strings.ToUpper(strings.Join(strings.Fields(text), ""))
	t, ok := parseAny(clockLayouts, strings.NewReplacer(".M.", "M", ".M", "M").Replace(text))
	if !ok {
		return 0, errors.New("write a time of day from 00:00 to 23:59, such as 09:00 or 2:30 pm")
	}
	return t.Sub(t.Truncate(Day)), nil
}

// instants returns the moments at which the clocks of a zone show wall. There
// are none if they skip it, and two if they go back over it. The moment before
// is what it would be if they had not changed.
func instants(wall time.Time, zone *time.Location) (all []time.Time, before time.Time) {
	for _, side := range []time.Duration{-Day, Day} {
		_, offset := wall.Add(side).In(zone).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, actual := t.Zone(); actual == offset && !slices.ContainsFunc(all, t.Equal) {
			all = append(all, t)
		}
		before = cmp.Or(before, t)
	}
	return all, before
}

// In returns the moment that d names. A bare date is the first moment of its day.
func (d Date) In(zone *time.Location) (time.Time, error) {
	all, before := instants(d.Wall, cmp.Or(d.Offset, zone))
	switch shown := d.Wall.Format(DateLayout); {
	case len(all) == 1 || len(all) > 1 && d.Bare:
		return all[0].In(zone), nil
	case d.Bare:
		return before, nil
	case len(all) == 0:
		return time.Time{}, fmt.Errorf("the clocks in %s skip %s as they go forward; choose another time", zone, shown)
	default:
		return time.Time{}, fmt.Errorf("the clocks in %s show %s twice as they go back; choose another time", zone, shown)
	}
}

// Until is [Date.In] for a deadline. A bare date is the last second of its day, so
// that people are shown the day that was typed.
func (d Date) Until(zone *time.Location) (time.Time, error) {
	if !d.Bare {
		return d.In(zone)
	}
	d.Wall = d.Wall.Add(Day)
	next, err := d.In(zone)
	return next.Add(-time.Second), err
}

// DateLayout is how messages write one.
const DateLayout = "2006-01-02 15:04"
