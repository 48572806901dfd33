package study

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // for machines that have no zones of their own

	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/quantity"
)

// Nothing here looks at today's date, since a frozen study must load for ever.

// A date is one as it was typed, before the study's zone is applied.
type date struct {
	wall   time.Time      // what a clock on the wall shows, as if in UTC
	bare   bool           // there was no time of day
	offset *time.Location // or nil
}

var (
	dateParts = regexp.MustCompile(`^(.*?)(?:(?:T| | AT )(\d\d?(?::[\d:.]+)?(?: ?[AP]\.?M\.?)?) ?(Z|UTC|GMT|[+-][\d:]+)?)?$`)
	yearLast  = regexp.MustCompile(`^\d\d?[/-]\d\d?[/-]\d\d`)

	dayLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2 2006", "January 2 2006",
	}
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

func parseDate(text string) (date, error) {
	if yearLast.MatchString(text) {
		return date{}, errors.New("that is ambiguous, since some countries put the day first and some the month; write the year first, as in 2027-01-11")
	}
	parts := dateParts.FindStringSubmatch(strings.Join(strings.Fields(strings.ToUpper(strings.ReplaceAll(text, ",", " "))), " "))
	wall, ok := parseAny(dayLayouts, parts[1])
	if !ok || wall.Year() < 1970 {
		return date{}, errors.New("write a day of the calendar and any time, such as 2027-01-11 09:00")
	}
	d := date{wall: wall, bare: parts[2] == ""}
	if !d.bare {
		clock, err := parseClock(parts[2])
		if err != nil {
			return date{}, err
		}
		d.wall = wall.Add(clock)
	}
	if parts[3] != "" {
		t, ok := parseAny(offsetLayouts, parts[3])
		if !ok {
			return date{}, errors.New("write an offset from UTC as Z, +01:00 or -05:00")
		}
		d.offset = t.Location()
	}
	return d, nil
}

// parseClock returns a time of day, as the time from midnight on the wall.
func parseClock(text string) (time.Duration, error) {
	text = strings.ToUpper(strings.Join(strings.Fields(text), ""))
	t, ok := parseAny(clockLayouts, strings.NewReplacer(".M.", "M", ".M", "M").Replace(text))
	if !ok {
		return 0, errors.New("write a time of day from 00:00 to 23:59, such as 09:00 or 2:30 pm")
	}
	return t.Sub(t.Truncate(quantity.Day)), nil
}

// instants returns the moments at which the clocks of a zone show wall. There
// are none if they skip it, and two if they go back over it. The moment before
// is what it would be if they had not changed.
func instants(wall time.Time, zone *time.Location) (all []time.Time, before time.Time) {
	for _, side := range []time.Duration{-quantity.Day, quantity.Day} {
		_, offset := wall.Add(side).In(zone).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, actual := t.Zone(); actual == offset && !slices.ContainsFunc(all, t.Equal) {
			all = append(all, t)
		}
		before = cmp.Or(before, t)
	}
	return all, before
}

// in returns the moment that d names. A bare date is the first moment of its day.
func (d date) in(zone *time.Location) (time.Time, error) {
	all, before := instants(d.wall, cmp.Or(d.offset, zone))
	switch shown := d.wall.Format(dateLayout); {
	case len(all) == 1 || len(all) > 1 && d.bare:
		return all[0].In(zone), nil
	case d.bare:
		return before, nil
	case len(all) == 0:
		return time.Time{}, fmt.Errorf("the clocks in %s skip %s as they go forward; choose another time", zone, shown)
	default:
		return time.Time{}, fmt.Errorf("the clocks in %s show %s twice as they go back; choose another time", zone, shown)
	}
}

const dateLayout = "2006-01-02 15:04"

// moment places a date from the node n in the study's zone. It is zero if that fails.
func (c *checker) moment(d date, n *form.Node) time.Time {
	if c.zone == nil && d.offset == nil {
		if !c.zoneDoubtful {
			c.Errorf(n.Pos, "a date needs the study's time zone; add one at the top level, such as time_zone: Europe/London")
		}
		c.zoneDoubtful = true
		return time.Time{}
	}
	t, err := d.in(cmp.Or(c.zone, time.UTC))
	if err != nil {
		c.Errorf(n.Pos, "%v", err)
	}
	return t
}

// window reads "opens" and "closes" among some fields. Either may be zero.
func (c *checker) window(f map[string]*form.Node) (opens, closes time.Time) {
	if d, ok := form.Parsed(&c.Report, f["opens"], parseDate); ok {
		opens = c.moment(d, f["opens"])
	}
	if d, ok := form.Parsed(&c.Report, f["closes"], parseDate); ok && !d.bare {
		closes = c.moment(d, f["closes"])
	} else if ok {
		d.wall = d.wall.Add(quantity.Day)
		if next := c.moment(d, f["closes"]); !next.IsZero() {
			closes = next.Add(-time.Second) // which people are shown as the day that was typed
		}
	}
	if !closes.IsZero() && !closes.After(opens) {
		c.Errorf(f["closes"].Pos, "closes must be later than opens, which is %s", opens.Format(dateLayout))
	}
	return opens, closes
}

func (c *checker) timeZone(n *form.Node) *time.Location {
	var ok bool
	c.zone, ok = form.Parsed(&c.Report, n, parseZone)
	c.zoneDoubtful = n != nil && !ok
	return cmp.Or(c.zone, time.UTC)
}

var (
	machineZone = regexp.MustCompile(`^(?i:local|posix|right/)`) // which differ between machines
	zoneWord    = regexp.MustCompile(`[a-z]+`)
)

func parseZone(name string) (*time.Location, error) {
	// There is no list of zones to search, but nearly all are spelt by one rule.
	usual := zoneWord.ReplaceAllStringFunc(strings.ToLower(strings.ReplaceAll(name, " ", "_")), func(word string) string {
		switch word {
		case "utc", "gmt", "us":
			return strings.ToUpper(word)
		case "of", "au", "es":
			return word
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
	for _, name := range []string{usual, name} {
		if zone, err := time.LoadLocation(name); err == nil && !machineZone.MatchString(name) {
			return zone, nil
		}
	}
	return nil, errors.New("write a name from the IANA database, such as Europe/London, America/New_York or UTC")
}
