package study

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"time"
)

var (
	scheduleKeys = keys{optional: []string{"rest", "within", "opens", "closes", "slots", "sessions"}}
	timingKeys   = keys{optional: []string{"rest", "within", "opens", "closes", "book"}}
	slotKeys     = keys{required: []string{"from", "at", "length"}, optional: []string{"to", "places"}}
)

func (c *checker) schedule(n *node) Schedule {
	before := len(c.mistakes)
	f := c.fields(n, "the schedule", scheduleKeys)
	usual := c.timing(f, Timing{Book: f["slots"] != nil})
	sessions, _ := c.longest()
	s := Schedule{Slots: c.slots(f["slots"]), Sessions: slices.Repeat([]Timing{usual}, sessions)}

	blamed := slices.Repeat([]*node{n}, sessions)
	for number, e := range c.bySession(f["sessions"]) {
		own := c.fields(e.value, "a session's schedule", timingKeys)
		t := c.timing(own, usual)
		if number == 1 {
			for key, gap := range map[string]time.Duration{"rest": t.Rest, "within": t.Within} {
				if gap > 0 {
					c.refuse(own[key], key+" counts from the session before, and session 1 has none")
				}
			}
		}
		if t.Book && f["slots"] == nil {
			c.refuse(own["book"], "there is nothing to book; give the schedule slots")
		}
		if number > 0 {
			s.Sessions[number-1], blamed[number-1] = t, e.key
		}
	}
	if sessions > 0 {
		s.Sessions[0].Rest, s.Sessions[0].Within = 0, 0
	}
	if n != nil && len(c.mistakes) == before && !c.zoneDoubtful && !c.full() {
		c.checkPossible(s, blamed)
	}
	return s
}

// longest returns the most sessions in any condition.
func (c *checker) longest() (sessions int, sure bool) {
	sure = !c.teams.doubtful && !c.miscounted
	for _, t := range c.teams.all() {
		sessions, sure = max(sessions, t.sessions), sure && !t.doubtful
	}
	return sessions, sure
}

// bySession yields the entries of a mapping whose keys are the numbers of
// sessions. The number is 0 if it is mistaken, so that the value is still checked.
func (c *checker) bySession(n *node) iter.Seq2[int, entry] {
	return func(yield func(int, entry) bool) {
		sessions, sure := c.longest()
		entries, _ := c.entries(c.filled(n))
		seen := map[int]*node{}
		for _, e := range entries {
			number, err := strconv.Atoi(e.key.text)
			switch {
			case err != nil || number < 1:
				c.errorf(e.key.pos, "a session is given here by its number, from 1, not as %s", e.key.describe())
			case seen[number] != nil:
				c.twice(e.key, seen[number])
			case number > sessions && sure:
				c.errorf(e.key.pos, "no condition has a session %d; the longest has %d", number, sessions)
			}
			if seen[number] = e.key; number < 1 || number > sessions {
				number = 0
			}
			if !yield(number, e) {
				return
			}
		}
	}
}

// timing returns t with the changes that some fields make.
func (c *checker) timing(f map[string]*node, t Timing) Timing {
	t.Rest, t.Within = c.gap(f["rest"], t.Rest), c.gap(f["within"], t.Within)
	if t.Within > 0 && t.Within <= t.Rest {
		why := "within (" + formatDuration(t.Within) + ") must be more than rest (" + formatDuration(t.Rest) + "), since both count from the end of the session before"
		_ = c.refuse(f["within"], why) || c.refuse(f["rest"], why)
	}
	opens, closes := c.window(f)
	if f["opens"] != nil {
		t.Opens = opens
	}
	if f["closes"] != nil {
		t.Closes = closes
	}
	if f["book"] != nil {
		t.Book = c.yes(f["book"])
	}
	return t
}

func (c *checker) gap(n *node, absent time.Duration) time.Duration {
	switch {
	case n == nil:
		return absent
	case n.text == "0" || sameWord(n.text, "none"):
		return 0
	}
	return c.duration(n, 0, 3650*day)
}

func (c *checker) slots(n *node) []Slot {
	byStart := map[int64]Slot{}
	for _, item := range c.filled(n).oneOrMore() {
		f := c.fields(item, "a slot", slotKeys)
		length, places := c.duration(f["length"], time.Minute, day), c.countOr(f["places"], maxPlaces, maxPlaces)
		first, days := c.days(f["from"], f["to"])
		for _, at := range c.filled(f["at"]).oneOrMore() {
			clock, ok := parsed(&c.report, at, parseClock)
			if len(byStart)+days > maxSlots {
				c.errorf(item.pos, "a study can have up to %d slots", maxSlots)
				return nil
			}
			for i := 0; ok && i < days; i++ {
				start := c.moment(date{wall: first.AddDate(0, 0, i).Add(clock)}, at)
				if _, taken := byStart[start.Unix()]; taken {
					c.errorf(at.pos, "another slot starts at %s; give one of them more places instead", start.Format(dateLayout))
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
func (c *checker) days(from, to *node) (first time.Time, count int) {
	read := func(n *node) (time.Time, bool) {
		d, ok := parsed(&c.report, n, parseDate)
		if ok && !d.bare {
			c.errorf(n.pos, "%s is a day alone; times of day go in at", n.label)
		}
		return d.wall, ok && d.bare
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
		c.errorf(to.pos, "to cannot be earlier than from")
		return first, 0
	}
	return first, int(last.Sub(first)/day) + 1
}

// checkPossible follows a team that begins each session as early as it can and
// takes no time over it. If that team is too late, so is any other.
func (c *checker) checkPossible(s Schedule, blamed []*node) {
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
			c.errorf(blamed[i].pos, "session %d closes at %s, and cannot be begun until %s", i+1, t.Closes.Format(dateLayout), earliest.Format(dateLayout))
			return
		}
		if !t.Book {
			continue
		}
		slot := slices.IndexFunc(s.Slots, func(slot Slot) bool { return slot.End.After(earliest) && !slot.Start.Before(t.Opens) })
		if slot < 0 || late(s.Slots[slot].Start) {
			c.errorf(blamed[i].pos, "session %d must be booked, and no slot starts while it can be begun (%s); add one, or give it book: false", i+1, describeWindow(earliest, t.Closes))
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
		return "from " + opens.Format(dateLayout)
	case opens.IsZero():
		return "until " + closes.Format(dateLayout)
	}
	return "from " + opens.Format(dateLayout) + " until " + closes.Format(dateLayout)
}
