package trial

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A room is the part of a trial that is shared with its links: who is there,
// and what they have sent. Nothing blocks while holding its lock.
type room struct {
	epoch   time.Time
	opened  time.Time
	changed chan struct{} // signalled when someone comes, goes or is ready

	mu     sync.Mutex
	guests []*guest
	start  time.Time // when play begins; zero until that is announced
	closed bool
	inputs []recording.Input
	notes  []recording.Note
}

func newRoom(t *Trial) *room {
	r := &room{epoch: t.options.Epoch, opened: time.Now(), changed: make(chan struct{}, 1)}
	if r.epoch.IsZero() {
		r.epoch = r.opened
	}
	for _, s := range t.seats {
		if s.agent == nil {
			r.guests = append(r.guests, &guest{seat: s, vacated: r.opened})
		} else {
			r.queuePresence(s, game.Joined, 0)
		}
	}
	return r
}

// clock converts a moment to the worker's clock.
func (r *room) clock(t time.Time) game.Millis { return game.ToMillis(t.Sub(r.epoch)) }

// elapsed reads the trial's clock, which stands at zero until play begins.
func (r *room) elapsed() game.Millis {
	if r.start.IsZero() {
		return 0
	}
	return max(game.ToMillis(time.Since(r.start)), 0)
}

// deadline says when the trial will be given up, and why. The reason is nil
// while everyone is seated.
func (r *room) deadline() (until time.Time, reason error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.deadlineLocked()
}

func (r *room) deadlineLocked() (until time.Time, reason error) {
	for _, g := range r.guests {
		if g.seated {
			continue
		}
		when, why := g.vacated.Add(absenceLimit-g.record.Absent.Duration()), fmt.Errorf("player %s was away for %v", g.Player, absenceLimit)
		if end := r.opened.Add(briefingLimit); r.start.IsZero() && (g.link != nil || end.Before(when)) {
			when, why = end, fmt.Errorf("player %s was not ready within %v", g.Player, briefingLimit)
		}
		if reason == nil || when.Before(until) {
			until, reason = when, why
		}
	}
	return until, reason
}

// muster tells everyone who is missing.
func (r *room) muster() {
	until, reason := r.deadlineLocked()
	for _, g := range r.guests {
		var m wire.Muster
		if reason != nil {
			m.Until = r.clock(until)
		}
		for _, other := range r.guests {
			switch {
			case other == g || other.seated:
			case other.link == nil:
				m.Absent++
			default:
				m.Unready++
			}
		}
		g.post(wire.FromTrial{Muster: &m})
	}
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *room) announce(start time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.start = start
	for _, g := range r.guests {
		if g.seated {
			r.queuePresence(g.seat, game.Joined, 0)
		}
		g.post(wire.FromTrial{Start: &wire.Start{At: r.clock(start)}})
	}
}

// setSeated notes that someone has taken or left a seat. Once the start is
// announced the game is told too, which releases the keys of one who has left.
func (r *room) setSeated(g *guest, seated bool) {
	if g.seated == seated {
		return
	}
	now := r.elapsed()
	g.account(now)
	presence := game.Joined
	if g.seated = seated; !seated {
		presence, g.vacated, g.hindered = game.Left, time.Now(), nil
	}
	if !r.start.IsZero() {
		g.latest = now
		r.queuePresence(g.seat, presence, now)
	}
}

func (r *room) queuePresence(s *seat, p game.Presence, at game.Millis) {
	for _, control := range s.Controls {
		r.inputs = append(r.inputs, recording.Input{Input: game.Input{Control: control, At: at, Presence: p}, Player: s.Player})
	}
}

func (r *room) queue(in recording.Input) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inputs = append(r.inputs, in)
}

// drain empties the queue, oldest first.
func (r *room) drain() ([]recording.Input, []recording.Note) {
	r.mu.Lock()
	inputs, notes := r.inputs, r.notes
	r.inputs, r.notes = nil, nil
	r.mu.Unlock()
	slices.SortStableFunc(inputs, func(a, b recording.Input) int { return cmp.Compare(a.At, b.At) })
	return inputs, notes
}

// send offers a frame to whoever is in the seat. One who has fallen behind
// misses it.
func (r *room) send(s *seat, frame wire.Frame) {
	r.mu.Lock()
	defer r.mu.Unlock()
	g := r.guest(s)
	g.frame = frame
	if g.link != nil && len(g.link.out) >= frameBacklog {
		g.record.Dropped++
		return
	}
	g.post(wire.FromTrial{Frame: &frame})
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
	for _, g := range r.guests {
		g.dismiss(wire.FromTrial{End: end})
	}
}
