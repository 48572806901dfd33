package study

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/drillhall/drillhall/internal/form"
	"github.com/drillhall/drillhall/internal/quantity"
)

var (
	scheduleKeys = form.Keys{Optional: []string{"rest", "within", "opens", "closes", "slots", "sessions"}}
	timingKeys   = form.Keys{Optional: []string{"rest", "within", "opens", "closes", "book"}}
	slotKeys     = form.Keys{Required: []string{"from", "at", "length"}, Optional: []string{"to", "places"}}
)

func (c *checker) schedule(n *form.Node) Schedule {
	before := len(c.Mistakes)
	f := c.Fields(n, "the schedule", scheduleKeys)
	usual := c.timing(f, Timing{Book: f["slots"] != nil})
	sessions, _ := c.longest()
	s := Schedule{Slots: c.slots(f["slots"]), Sessions: slices.Repeat([]Timing{usual}, sessions)}

	blamed := slices.Repeat([]*form.Node{n}, sessions)
	for number, e := range c.bySession(f["sessions"]) {
		own := c.Fields(e.Value, "a session's schedule", timingKeys)
		t := c.timing(own, usual)
		if number == 1 {
			for key, gap := range map[string]time.Duration{"rest": t.Rest, "within": t.Within} {
				if gap > 0 {
					c.Refuse(own[key], key+" counts from the session before, and session 1 has none")
				}
			}
		}
		if t.Book && f["slots"] == nil {
			c.Refuse(own["book"], "there is nothing to book; give the schedule slots")
		}
		if number > 0 {
			s.Sessions[number-1], blamed[number-1] = t, e.Key
		}
	}
	if sessions > 0 {
		s.Sessions[0].Rest, s.Sessions[0].Within = 0, 0
	}
	if n != nil && len(c.Mistakes) == before && !c.zoneDoubtful && !c.Full() {
		c.checkPossible(s, blamed)
	}
	return s
}

// longest returns the most sessions in any condition.
func (c *checker) longest() (sessions int, sure bool) {
	sure = !c.teams.Doubtful && !c.miscounted
	for _, t := range c.teams.All() {
		sessions, sure = max(sessions, t.sessions), sure && !t.doubtful
	}
	return sessions, sure
}

// bySession yields the entries of a mapping whose keys are the numbers of
// sessions. The number is 0 if it is mistaken, so that the value is still checked.
func (c *checker) bySession(n *form.Node) iter.Seq2[int, form.Entry] {
	return func(yield func(int, form.Entry) bool) {
		sessions, sure := c.longest()
		entries, _ := c.Entries(c.Filled(n))
		seen := map[int]*form.Node{}
		for _, e := range entries {
			number, err := strconv.Atoi(e.Key.Text)
			switch {
			case err != nil || number < 1:
				c.Errorf(e.Key.Pos, "a session is given here by its number, from 1, not as %s", e.Key.Describe())
			case seen[number] != nil:
				c.Twice(e.Key, seen[number])
			case number > sessions && sure:
				c.Errorf(e.Key.Pos, "no condition has a session %d; the longest has %d", number, sessions)
			}
			if seen[number] = e.Key; number < 1 || number > sessions {
				number = 0
			}
			if !yield(number, e) {
				return
			}
		}
	}
}

// timing returns t with the changes that some fields make.
func (c *checker) timing(f map[string]*form.Node, t Timing) Timing {
	t.Rest, t.Within = c.gap(f["rest"], t.Rest), c.gap(f["within"], t.Within)
	if t.Within > 0 && t.Within <= t.Rest {
		why := "within (" + quantity.FormatDuration(t.Within) + ") must be more than rest (" + quantity.FormatDuration(t.Rest) + "), since both count from the end of the session before"
		_ = c.Refuse(f["within"], why) || c.Refuse(f["rest"], why)
	}
	opens, closes := c.window(f)
	if f["opens"] != nil {
		t.Opens = opens
	}
	if f["closes"] != nil {
		t.Closes = closes
	}
	if f["book"] != nil {
		t.Book = c.Yes(f["book"])
	}
	return t
}

func (c *checker) gap(n *form.Node, absent time.Duration) time.Duration {
	switch {
	case n == nil:
		return absent
	case n.Text == "0" || form.SameWord(n.Text, "none"):
		return 0
	}
	return c.Duration(n, 0, 3650*quantity.Day)
}

func (c *checker) slots(n *form.Node) []Slot {
	byStart := map[int64]Slot{}
	for _, item := range c.Filled(n).OneOrMore() {
		f := c.Fields(item, "a slot", slotKeys)
		length, places := c.Duration(f["length"], time.Minute, quantity.Day), c.CountOr(f["places"], maxPlaces, maxPlaces)
		first, days := c.days(f["from"], f["to"])
		for _, at := range c.Filled(f["at"]).OneOrMore() {
			clock, ok := form.Parsed(&c.Report, at, quantity.Clock)
			if len(byStart)+days > maxSlots {
				c.Errorf(item.Pos, "a study can have up to %d slots", maxSlots)
				return nil
			}
			for i := 0; ok && i < days; i++ {
				start := c.moment(quantity.Date{Wall: first.AddDate(0, 0, i).Add(clock)}, at, quantity.Date.In)
				if _, taken := byStart[start.Unix()]; taken {
					c.Errorf(at.Pos, "another slot starts at %s; give one of them more places instead", start.Format(quantity.DateLayout))
					break
				} else if !start.IsZero() {
					byStart[start.Unix()] = Slot{start, start.Add(length), places}
				}
			}
		}
	}
	return slices.SortedFunc(maps.Values(byStart), func(a, b Slot) int { return a.Start.Compare(b.Start) })
}

// days reads a span of them, which has none if it is mistaken.
func (c *checker) days(from, to *form.Node) (first time.Time, count int) {
	read := func(n *form.Node) (time.Time, bool) {
		d, ok := form.Parsed(&c.Report, n, quantity.ReadDate)
		if ok && !d.Bare {
			c.Errorf(n.Pos, "%s is a day alone; times of day go in at", n.Label)
		}
		return d.Wall, ok && d.Bare
	}
	first, ok := read(from)
	last, lastOK := first, ok
	if to != nil {
		last, lastOK = read(to)
	}
	switch {
	case !ok || !lastOK:
		return first, 0
	case last.Before(first):
		c.Errorf(to.Pos, "to cannot be earlier than from")
		return first, 0
	}
	return first, int(last.Sub(first)/quantity.Day) + 1
}

// checkPossible follows a team that begins each session as early as it can and
// takes no time over it. If that team is too late, so is any other.
func (c *checker) checkPossible(s Schedule, blamed []*form.Node) {
	var earliest time.Time
	for i, t := range s.Sessions {
		if !earliest.IsZero() {
			earliest = earliest.Add(t.Rest)
		}
		if t.Opens.After(earliest) {
			earliest = t.Opens
		}
		late := func(begin time.Time) bool { return !t.Closes.IsZero() && begin.After(t.Closes) }
		if late(earliest) {
			c.Errorf(blamed[i].Pos, "session %d closes at %s, and cannot be begun until %s", i+1, t.Closes.Format(quantity.DateLayout), earliest.Format(quantity.DateLayout))
			return
		}
		if !t.Book {
			continue
		}
		slot := slices.IndexFunc(s.Slots, func(slot Slot) bool { return slot.End.After(earliest) && !slot.Start.Before(t.Opens) })
		if slot < 0 || late(s.Slots[slot].Start) {
			c.Errorf(blamed[i].Pos, "session %d must be booked, and no slot starts while it can be begun (%s); add one, or give it book: false", i+1, describeWindow(earliest, t.Closes))
			return
		}
		if start := s.Slots[slot].Start; start.After(earliest) {
			earliest = start
		}
	}
}

// describeWindow is "" if both ends are zero.
func describeWindow(opens, closes time.Time) string {
	switch {
	case opens.IsZero() && closes.IsZero():
		return ""
	case closes.IsZero():
		return "from " + opens.Format(quantity.DateLayout)
	case opens.IsZero():
		return "until " + closes.Format(quantity.DateLayout)
	}
	return "from " + opens.Format(quantity.DateLayout) + " until " + closes.Format(quantity.DateLayout)
}
