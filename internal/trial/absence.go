package trial

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
)

// A dropout is a reason to stop that names the players who were away.
type dropout struct {
	error
	players []string
}

// A deadline is when the wait for an empty seat runs out.
type deadline struct {
	until  time.Time
	guest  *guest // or nil, if staff hold the trial
	reason dropout
	alone  bool // no person is left in the trial
}

// deadline returns the first, or nil while every seat is held.
func (r *room) deadline() *deadline {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.deadlineLocked()
}

func (r *room) deadlineLocked() (first *deadline) {
	if !r.held.IsZero() {
		return &deadline{until: r.held.Add(holdLimit), reason: dropout{error: fmt.Errorf("staff kept it paused for %v", holdLimit)}}
	}
	limit := r.absence.Grace
	if r.start.IsZero() {
		limit = cmp.Or(r.absence.Arrival, absenceLimit)
	}
	var missing []string
	for _, g := range r.guests {
		if g.seated || g.covered || g.Open {
			continue
		}
		missing = append(missing, g.Player)
		until, why := g.vacated.Add(limit-g.away), fmt.Errorf("player %s was away for %v", g.Player, limit)
		if end := r.opened.Add(briefingLimit); r.start.IsZero() && (g.link != nil || end.Before(until)) {
			until, why = end, fmt.Errorf("player %s was not ready within %v", g.Player, briefingLimit)
		}
		if first == nil || until.Before(first.until) {
			first = &deadline{until: until, guest: g, reason: dropout{why, []string{g.Player}}}
		}
	}
	// Someone who is briefly away at the same moment is not held to blame, but
	// if nobody is left, then all are named.
	if first != nil && !slices.ContainsFunc(r.guests, func(g *guest) bool { return g.seated }) {
		first.alone, first.reason.players = true, missing
	}
	return first
}

// sequel says what follows the deadline, for someone who stays.
func (r *room) sequel() wire.Sequel {
	switch {
	case r.start.IsZero() || !r.held.IsZero():
		return wire.ThenRedo
	case r.absence.Agent != "":
		return wire.ThenSubstitute
	}
	return cmp.Or(r.absence.Then, wire.ThenRedo)
}

// Hold pauses the trial for staff, or lets it go on. No other deadline runs meanwhile.
func (t *Trial) Hold(on bool) {
	r := t.room
	r.mu.Lock()
	defer r.mu.Unlock()
	switch now := time.Now(); {
	case on && r.held.IsZero():
		r.held = now
	case !on && !r.held.IsZero():
		for _, g := range r.guests {
			if g.vacated.After(r.held) {
				g.vacated = now
			} else {
				g.vacated = g.vacated.Add(now.Sub(r.held))
			}
		}
		r.opened, r.held = r.opened.Add(now.Sub(r.held)), time.Time{}
	}
	r.muster()
}

// awaitEveryone returns when every seat is held, and staff do not hold the trial.
// It returns sooner, with [errAside], if there is one to play.
func (t *Trial) awaitEveryone(ctx context.Context) error {
	for d := t.room.deadline(); d != nil; d = t.room.deadline() {
		if !time.Now().Before(d.until) {
			if err := t.expire(d); err != nil {
				return err
			}
			continue
		}
		if t.room.hasAside() {
			return errAside
		}
		select {
		case <-ctx.Done():
			return stopped(ctx)
		case <-t.room.changed:
		case <-time.After(time.Until(d.until)):
		}
	}
	return nil
}

// mindSeats deals with any that is empty, before a tick. It returns how long
// that stopped the clock for.
func (t *Trial) mindSeats(ctx context.Context) (paused game.Millis, err error) {
	for _, g := range t.room.uncovered() {
		if err := t.cover(g); err != nil {
			return 0, err
		}
	}
	switch d := t.room.deadline(); {
	case t.room.paused || d != nil && (t.spec.Absence.Pause || d.guest == nil):
		return t.pause(ctx)
	case d == nil || time.Now().Before(d.until):
		return 0, nil
	default:
		return 0, t.expire(d)
	}
}

// uncovered returns the empty seats that have understudies waiting.
func (r *room) uncovered() (empty []*guest) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, g := range r.guests {
		if g.Understudy != "" && !g.seated && !g.covered {
			empty = append(empty, g)
		}
	}
	return empty
}

// expire seats an agent, if the trial has begun and allows one, and otherwise ends it.
func (t *Trial) expire(d *deadline) error {
	if t.began && t.spec.Absence.Agent != "" && d.guest != nil && !d.alone {
		return t.cover(d.guest)
	}
	return interruption{d.reason}
}

// cover puts a fresh agent in a seat, unless its guest has just come back. It is
// shown the briefing first, as the person was.
func (t *Trial) cover(g *guest) error {
	r, s, name := t.room, g.seat, t.standIn(g.seat)
	source, err := t.builtIn(name, s)
	if err != nil {
		return err
	}
	r.mu.Lock()
	if !g.seated {
		g.account(r.elapsed())
		g.covered, g.record.Agent = true, name
		r.queuePresence(s, game.Joined, name)
		r.muster()
	}
	r.mu.Unlock()
	t.retire(s, relieved)
	t.drive(s, source)
	s.driver.Show(s.briefing)
	return nil
}

// checkAttendance refuses to count a game so short that it could end before
// someone who missed most of it had run out of grace. Nobody is to blame.
func (t *Trial) checkAttendance() error {
	attendance := t.room.attendance()
	for _, s := range t.seats {
		if !s.Open && attendance[s.Player].Absent > (t.last.Time-t.room.began)/2 {
			return interruption{fmt.Errorf("player %s was away for most of the game", s.Player)}
		}
	}
	return nil
}
