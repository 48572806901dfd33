package study

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // for machines that have no zones of their own

	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/quantity"
)

// Nothing here looks at today's date, since a frozen study must load for ever.

// moment places a date from the node n in the study's zone. It is zero if that fails.
func (c *checker) moment(d quantity.Date, n *form.Node, place func(quantity.Date, *time.Location) (time.Time, error)) time.Time {
	if c.zone == nil && d.Offset == nil {
		if !c.zoneDoubtful {
			c.Errorf(n.Pos, "a date needs the study's time zone; add one at the top level, such as time_zone: Europe/London")
		}
		c.zoneDoubtful = true
		return time.Time{}
	}
	t, err := place(d, cmp.Or(c.zone, time.UTC))
	if err != nil {
		c.Errorf(n.Pos, "%v", err)
	}
	return t
}

// window reads "opens" and "closes" among some fields. Either may be zero.
func (c *checker) window(f map[string]*form.Node) (opens, closes time.Time) {
	if d, ok := form.Parsed(&c.Report, f["opens"], quantity.ReadDate); ok {
		opens = c.moment(d, f["opens"], quantity.Date.In)
	}
	if d, ok := form.Parsed(&c.Report, f["closes"], quantity.ReadDate); ok {
		closes = c.moment(d, f["closes"], quantity.Date.Until)
	}
	if !closes.IsZero() && !closes.After(opens) {
		c.Errorf(f["closes"].Pos, "closes must be later than opens, which is %s", opens.Format(quantity.DateLayout))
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
