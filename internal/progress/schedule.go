package progress

import (
	"maps"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// maxOffered bounds the slots in one status. The earliest are offered.
const maxOffered = 200

// A diary is what bears on when someone can play.
type diary struct {
	ended    map[int]time.Time // when they last completed a step, by session
	bookings map[int]*ledger.Booking

	// Each is the latest session of which this is so.
	begun  int // they have played or answered in it
	met    int // they were given a team in it
	came   int // they came for it, and were kept from it
	missed int // they lost a slot for it
	waived int // the schedule does not bind them in it
}

// A window says when someone can take up their next session. The rest, and the
// time that they have, run from the end of the last of their company to finish
// the session before. Neither binds one who has begun.
type window struct {
	session       int
	opens, closes time.Time // either may be zero
	book          bool
	booking       *ledger.Booking // or nil
}

func (p *Person) window() window {
	w := window{session: p.session()}
	if w.session <= p.waived {
		return w
	}
	timing := p.study.plan.Schedule.Sessions[w.session-1]
	w.book, w.booking = timing.Book, p.bookings[w.session]
	if p.begun >= w.session {
		return w
	}
	w.opens, w.closes = timing.Opens, timing.Closes
	if timing == (study.Timing{}) {
		return w
	}
	last := p.lastEnd(w.session)
	if !last.IsZero() && timing.Rest > 0 {
		w.opens = latest(w.opens, last.Add(timing.Rest))
	}
	if limit := last.Add(timing.Within); !last.IsZero() && timing.Within > 0 && (w.closes.IsZero() || limit.Before(w.closes)) {
		w.closes = limit
	}
	if w.closes.IsZero() {
		return w
	}

	// They are given back any time in it for which they were kept out.
	from := latest(latest(w.opens, last), p.Enrolled)
	for _, pause := range p.pauses() {
		if pause.overlaps(from, w.end().Add(p.study.plan.Dropout.Wait)) {
			w.closes = w.end().Add(pause.to.Sub(latest(pause.from, from)))
		}
	}
	return w
}

// end returns the last moment at which the session can be begun, or zero. A
// slot that starts in the window is good to its end.
func (w window) end() time.Time {
	if w.booking != nil && !w.closes.IsZero() {
		return latest(w.closes, w.booking.End)
	}
	return w.closes
}

// lastEnd returns when the sessions before one ended, for the last of those who
// share it. A partner who has since left still counts, or their leaving would
// bring a deadline forward.
func (p *Person) lastEnd(session int) (last time.Time) {
	people := []*Person{p}
	if p.team != nil && p.sharesIn(session) {
		people = slices.Collect(maps.Values(p.team.people))
	}
	for _, m := range people {
		for earlier, at := range m.ended {
			if earlier > 0 && earlier < session {
				last = latest(last, at)
			}
		}
	}
	return last
}

// start returns the first moment at which the session can be played.
func (w window) start() time.Time {
	if w.booking != nil {
		return latest(w.opens, w.booking.Start)
	}
	return w.opens
}

// company returns those who must come to a session together: themselves, and
// any who share a play in it if they do, or whom a roster has put with them.
func (p *Person) company(session int) []*Person {
	if party := p.party(); party != "" {
		return slices.Clone(p.study.parties[party])
	}
	company := []*Person{p}
	if p.team == nil || p.seeking() || !p.sharesIn(session) {
		return company
	}
	return append(company, slices.DeleteFunc(p.mates(), func(m *Person) bool { return !m.sharesIn(session) })...)
}

func (p *Person) sharesIn(session int) bool {
	for t, ok := p.turn(); ok && t.Session <= session; t, ok = p.turnFrom(t.index + 1) {
		if t.Session == session && shared(t.Plays[t.play]) {
			return true
		}
	}
	return false
}

// due reports whether they have an appointment to keep. Someone who may come at
// any time in a window has none until they begin, or a partner who came at
// three in the morning could have them put out.
func (p *Person) due() bool {
	w := p.window()
	switch {
	case p.seeking() || p.halt() != "" || !p.recalled.IsZero() || p.study.host.Now().Before(w.start()):
		return false
	case w.book:
		return p.bound(w)
	}
	return max(p.begun, p.met) >= w.session || p.study.plan.Schedule.Sessions[w.session-1] == study.Timing{}
}

// bound reports whether they can be held to a booking. One that they have not
// seen binds them only when a slot has already been lost.
func (p *Person) bound(w window) bool {
	return w.booking != nil && (!w.booking.Unseen || p.missed == w.session)
}

// beyond reports whether a deadline is over for them. Someone who was there when
// it fell, or whom a stopped server may have kept out, has the study's wait more.
func (p *Person) beyond(deadline time.Time) bool {
	if deadline.IsZero() {
		return false
	}
	if p.online || !latest(p.seen, p.study.since).Before(deadline) {
		deadline = latest(deadline, p.study.since).Add(p.study.plan.Dropout.Wait)
	}
	return !p.study.host.Now().Before(deadline)
}

// missedSlot reports whether their slot is over without their having played in it.
func (p *Person) missedSlot(w window) bool {
	b := w.booking
	if b == nil || !p.beyond(b.End) || p.ended[w.session].After(b.Start) {
		return false
	}
	return !slices.ContainsFunc(p.attempts, func(a *ledger.Attempt) bool { return a.Plan.Session == w.session && !a.Arranged.Before(b.Start) })
}

// A verdict says whether someone has kept to the schedule, and if not, what follows.
type verdict int

const (
	inTime     verdict = iota
	rebook             // their slot has gone by, or the rest has overtaken it
	shutOut            // their window has closed, though they came
	stayedAway         // and so are put out
)

func (p *Person) verdict(w window) verdict {
	if !p.waiting.IsZero() || p.Running() != nil {
		return inTime // a wait has a deadline of its own
	}
	came, missed := p.came == w.session, p.missedSlot(w)
	usable := w.booking == nil || w.booking.End.After(w.opens)
	switch closed := p.beyond(w.end()); {
	case closed && !came:
		return stayedAway
	case closed && !p.lostPartner():
		return shutOut
	case missed && usable && !came && p.bound(w) && final(p.study.plan.Dropout.NoShow) &&
		!slices.ContainsFunc(p.pauses(), func(pause span) bool { return pause.overlaps(w.booking.Start, w.booking.End) }):
		return stayedAway
	case missed || !usable:
		return rebook
	}
	return inTime
}

// lostPartner reports whether their team has an empty place that they have yet
// to play on without. One who came is then not held to the window.
func (p *Person) lostPartner() bool {
	change := p.change()
	return change == wire.PartnerLeft || change == wire.AgentStandsIn
}

// miss acts on a verdict. Those who stayed away go first, and together, so that
// none of them passes for having been let down by another.
func (p *Person) miss(w window) error {
	absent := slices.DeleteFunc(p.company(w.session), func(m *Person) bool {
		theirs := m.window()
		return theirs.session != w.session || m.verdict(theirs) != stayedAway
	})
	switch {
	case len(absent) > 0:
		return p.study.dismiss(wire.NoShow, "did not begin a session in time", absent...)
	case p.verdict(w) == shutOut:
		return p.study.dismiss(p.letDown(), "a session closed before they could begin it", p)
	}
	return p.release(w)
}

// release gives up a booking, for all who hold it.
func (p *Person) release(w window) error {
	holders := slices.DeleteFunc(p.company(w.session), func(m *Person) bool { return m.bookings[w.session] == nil })
	return p.study.record(ledger.Fact{Released: w.booking}, holders...)
}

// offer returns the slots that their company can take.
func (p *Person) offer(w window) []study.Slot {
	if !w.book {
		return nil
	}
	s, company := p.study, p.company(w.session)
	if s.taken == nil {
		s.taken = map[int64]int{}
		for _, m := range s.people {
			for _, b := range m.bookings {
				if m.exit == nil {
					s.taken[b.Start.Unix()]++
				}
			}
		}
	}
	var slots []study.Slot
	for _, slot := range s.plan.Schedule.Slots {
		start := latest(slot.Start, s.host.Now()) // one that has begun can still be taken
		if !start.Before(slot.End) || start.Before(w.opens) || !w.closes.IsZero() && !start.Before(w.closes) && !p.beyond(w.closes) {
			continue
		}
		needed := len(company)
		for _, m := range company {
			if b := m.bookings[w.session]; b != nil && b.Start.Equal(slot.Start) {
				needed--
			}
		}
		if s.taken[slot.Start.Unix()]+needed <= slot.Places && len(slots) < maxOffered {
			slots = append(slots, slot)
		}
	}
	return slots
}

// Book takes a slot for their next session, in place of any other, for all who
// must come with them.
func (p *Person) Book(start time.Time) error {
	return p.act(func() error {
		if phase := p.Phase(); phase != wire.PhaseBooking && phase != wire.PhaseResting {
			return outOfTurn("book", phase)
		}
		w := p.window()
		slots := p.offer(w)
		i := slices.IndexFunc(slots, func(slot study.Slot) bool { return slot.Start.Equal(start) })
		if i < 0 {
			return wire.Errorf(wire.CodeTaken, "%s", p.study.plan.Text.Say("refusal.slot_gone"))
		}
		var entries []*ledger.Entry
		for _, m := range p.company(w.session) {
			booking := &ledger.Booking{Session: w.session, Start: slots[i].Start.UTC(), End: slots[i].End.UTC(), Unseen: !m.online}
			entries = append(entries, m.entry(ledger.Fact{Booked: booking}))
		}
		return p.study.append(nil, entries)
	})
}

func (p *Person) describeBreak() *wire.Break {
	w := p.window()
	b := &wire.Break{
		Session: w.session, Sessions: p.sessions(), Opens: w.start(), Closes: w.end(),
		Missed: p.missed == w.session && w.booking == nil, Team: len(p.company(w.session)) > 1,
	}
	if w.booking != nil {
		b.Booked = &wire.Slot{Start: w.booking.Start, End: w.booking.End}
	}
	for _, slot := range p.offer(w) {
		b.Slots = append(b.Slots, wire.Slot{Start: slot.Start.UTC(), End: slot.End.UTC()})
	}
	return b
}

// Appointment returns when their next session is to be played, if that is to
// come or under way. End is zero unless they have a slot.
func (p *Person) Appointment() (session int, at wire.Slot, ok bool) {
	w := p.window()
	at.Start = w.start()
	if w.booking != nil {
		at.End = w.booking.End
	}
	return w.session, at, p.exit == nil && !at.Start.IsZero()
}
