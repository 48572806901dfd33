package trial

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/patch"
	"github.com/drillhall/drillhall/internal/typed"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A room is the part of a trial that is shared with its links: who is there,
// and what they have sent. Nothing blocks while holding its lock.
type room struct {
	epoch   time.Time
	began   game.Millis // on the trial's clock, which is not zero in a branch
	lag     game.Millis
	absence Absence
	party   *party        // or nil
	changed chan struct{} // signalled when someone comes, goes or is ready, and for an aside

	played encoding // of the players' frames

	mu     sync.Mutex
	guests []*guest
	gallery
	coaching
	opened time.Time // for the briefing
	held   time.Time // since when staff have paused it, or zero

	// The trial's clock reads the time since start, but never less than floor,
	// at which it stands through a pause and a countdown. Start is zero until it
	// is announced, and moves on after each pause. Only the trial's goroutine
	// changes these, so it can read them without the lock.
	start  time.Time
	floor  game.Millis
	paused bool

	// memo serves the latest tick, if frames are sent as changes, and is otherwise nil.
	memo patch.Memo

	closed bool
	inputs []recording.Input
	aside  bool // one is among those
	notes  []recording.Note
	typed  []typed.Piece // the words of those inputs
}

func newRoom(t *Trial) *room {
	r := &room{epoch: t.options.Epoch, opened: time.Now(), lag: t.spec.Lag, absence: t.spec.Absence, changed: make(chan struct{}, 1)}
	r.began = t.last.Time + t.last.Hold
	r.floor, r.coaching = r.began, newCoaching(t)
	r.absence.Grace = cmp.Or(r.absence.Grace, absenceLimit)
	if t.setup.Spec.Patched {
		r.memo = patch.Memo{}
	}
	if r.epoch.IsZero() {
		r.epoch = r.opened
	}
	for _, s := range t.seats {
		r.cast = append(r.cast, s.Seat.Seat)
		if s.source == nil {
			r.guests = append(r.guests, &guest{seat: s, vacated: r.opened, accounted: r.floor})
		} else if s.Yoke == "" { // whose comings and goings are among its inputs
			r.queuePresence(s, game.Joined, "")
		}
	}
	return r
}

// clock converts a moment to the worker's clock.
func (r *room) clock(t time.Time) game.Millis { return game.ToMillis(t.Sub(r.epoch)) }

// elapsed reads the trial's clock.
func (r *room) elapsed() game.Millis {
	if r.start.IsZero() || r.paused {
		return r.floor
	}
	return max(game.ToMillis(time.Since(r.start)), r.floor)
}

// running reports whether the clock is, as it is not in a pause or a countdown.
func (r *room) running() bool {
	return !r.start.IsZero() && !r.paused && !time.Now().Before(r.resumes())
}

// resumes returns when the clock runs, or ran, from its floor.
func (r *room) resumes() time.Time { return r.start.Add(r.floor.Duration()) }

// muster tells everyone who is missing.
func (r *room) muster() {
	r.musterFor(r.audience()...)
	r.wake()
}

// wake has the trial look again, if it is waiting for people.
func (r *room) wake() {
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *room) musterFor(audience ...*guest) {
	if r.review != nil {
		return // the game is over, and nobody is missed
	}
	d := r.deadlineLocked()
	for _, g := range audience {
		m := wire.Muster{Held: !r.held.IsZero()}
		if d != nil {
			m.Until, m.Then = r.clock(d.until), r.sequel()
		}
		for _, other := range r.guests {
			switch {
			case other == g || other.seated || other.Open:
			case other.covered:
				m.Covered++
			case other.link == nil:
				m.Absent++
			default:
				m.Unready++
			}
		}
		g.post(wire.FromTrial{Muster: &m})
	}
}

// announce sets when the clock reads zero, to begin play or to end a pause.
// Everyone joins afresh, with no key held.
func (r *room) announce(start time.Time) { r.setClock(start, false) }

func (r *room) setClock(start time.Time, paused bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.start, r.paused = start, paused
	for _, g := range r.audience() {
		if g.seated {
			r.queuePresence(g.seat, game.Joined, "")
		}
		r.tellTime(g)
	}
}

// tellTime tells a guest how the trial's clock stands, once that is announced.
func (r *room) tellTime(g *guest) {
	if r.start.IsZero() {
		return
	}
	start := &wire.Start{At: r.clock(r.start)}
	if r.floor > 0 && !r.paused {
		start.Resume = r.clock(r.resumes())
	}
	g.post(wire.FromTrial{Start: start})
	if r.paused {
		g.post(wire.FromTrial{Pause: &wire.Pause{Time: r.floor}})
	}
	if r.review != nil && r.terms.After {
		g.post(wire.FromTrial{Review: r.review})
	}
}

// setSeated notes that someone has taken or left a seat. Once the start is
// announced the game is told too, which releases the keys of one who has left.
func (r *room) setSeated(g *guest, seated bool) {
	if g.seated == seated {
		return
	}
	g.account(r.elapsed())
	presence := game.Joined
	g.seated = seated
	if !seated {
		presence, g.vacated, g.hindered = game.Left, time.Now(), nil
	}
	if r.start.IsZero() {
		return
	}
	if seated {
		g.away, g.covered = g.away+time.Since(g.vacated), false
		r.inputs = slices.DeleteFunc(r.inputs, func(in recording.Input) bool { return in.Player == g.Player && in.Agent != "" && in.Presence == "" })
	}
	g.latest = r.elapsed()
	r.queuePresence(g.seat, presence, "")
}

func (r *room) queuePresence(s *seat, p game.Presence, agent string) {
	if s.Coaches() {
		return // of whom the game knows nothing
	}
	// Someone who can talk in a pause is seen to come and go in it.
	in := game.Input{At: r.elapsed(), Presence: p, Paused: r.paused && s.asides != nil}
	for _, in.Control = range s.Controls {
		r.inputs = append(r.inputs, recording.Input{Input: in, Player: s.Player, Agent: agent})
	}
	if in.Paused {
		r.askForTick()
	}
}

// queue takes an agent's inputs, unless it stood in for someone who is now back.
func (r *room) queue(s *seat, inputs []game.Input, standIn string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if standIn == "" || r.guest(s).covered {
		for _, in := range inputs {
			in.Paused = false // which is not for an agent to say
			r.inputs = append(r.inputs, recording.Input{Input: in, Player: s.Player, Agent: standIn})
		}
	}
}

// noteMiss records a tick that an agent missed. If it has just been dropped, it leaves the game.
func (r *room) noteMiss(s *seat, dropped error, standIn string, due game.Millis) {
	note := recording.Note{Player: s.Player, Missed: true}
	if dropped != nil {
		note.Dropped = dropped.Error()
		if !s.Coaches() {
			for _, control := range s.Controls {
				r.queue(s, []game.Input{{Control: control, At: due, Presence: game.Left}}, standIn)
			}
		}
	}
	r.note(note)
}

func (r *room) note(n recording.Note) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notes = append(r.notes, n)
}

// covered reports whether an agent is to hold a person's seat.
func (r *room) covered(s *seat) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.guest(s).covered
}

// drain takes from the queue what a tick is to apply, oldest first.
func (r *room) drain(due game.Millis) ([]recording.Input, []recording.Note) {
	r.mu.Lock()
	inputs, notes := r.inputs, r.notes
	r.inputs, r.notes, r.aside = nil, nil, false
	if r.lag > 0 {
		inputs, r.inputs = delay(inputs, due-r.lag/2)
	}
	r.mu.Unlock()
	slices.SortStableFunc(inputs, func(a, b recording.Input) int { return cmp.Compare(a.At, b.At) })
	return inputs, notes
}

// delay keeps back what people did after some time. None of it waits behind their
// leaving, after which a press would stay held.
func delay(inputs []recording.Input, until game.Millis) (now, later []recording.Input) {
	moved := map[string]bool{}
	for _, in := range inputs {
		if in.Presence != "" {
			moved[in.Player] = true
		}
	}
	for _, in := range inputs {
		if in.Received != nil && in.At > until && !moved[in.Player] {
			later = append(later, in)
		} else {
			now = append(now, in)
		}
	}
	return now, later
}

// send offers a frame to whoever is in the seat.
func (r *room) send(s *seat, frame *wire.Frame) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.guest(s).show(frame, r.memo)
}

func (r *room) guest(s *seat) *guest {
	return r.guests[slices.IndexFunc(r.guests, func(g *guest) bool { return g.seat == s })]
}

// attendance sums up each guest, as of now.
func (r *room) attendance() map[string]recording.Attendance {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := map[string]recording.Attendance{}
	for _, g := range r.guests {
		all[g.Player] = g.summary(r.elapsed())
	}
	return all
}

func (r *room) close(end *wire.End) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	for _, g := range r.audience() {
		g.dismiss(wire.FromTrial{End: end})
	}
}
