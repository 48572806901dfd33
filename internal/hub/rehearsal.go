package hub

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/internal/trial"
)

// rehearsalGrace replaces the study's, which would be spent in real time.
const rehearsalGrace = time.Second

// A Rehearsal is a run of a study apart from any other. Its trials run in
// lockstep, with an agent standing in for each person, unless one is asked for
// live. Its clock stands still unless it is moved, so that no deadline depends on
// the machine's speed.
type Rehearsal struct {
	// Invitation is the token for random assignment. It takes anyone, by link.
	Invitation string

	// Deadline, which must be set before anyone joins, is as in [trial.Spec].
	Deadline time.Duration

	study   *openStudy
	standIn string
	now     time.Time
	wanted  map[*progress.Person]bool // whose next trial is to be live
	limit   int                       // the last tick of a live trial, or 0
}

// Rehearse opens a rehearsal whose clock reads start.
func (h *Hub) Rehearse(ctx context.Context, plan *study.Study, standIn string, start time.Time) (_ *Rehearsal, err error) {
	if err := h.CheckBound(plan); err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	r := &Rehearsal{standIn: standIn, now: start, wanted: map[*progress.Person]bool{}}
	if r.study, err = h.add(ctx, plan, "", r); err != nil {
		return nil, err
	}
	r.Invitation = r.study.invitations[0].Token
	return r, nil
}

func (r *Rehearsal) lock() (unlock func()) {
	r.study.hub.mu.Lock()
	return r.study.hub.mu.Unlock
}

// adapt turns the specification of a play's attempt into a rehearsal's.
func (r *Rehearsal) adapt(spec *trial.Spec, play *progress.Play) {
	wanted := len(r.wanted)
	for _, part := range play.Cast {
		delete(r.wanted, part.Person)
	}
	if len(r.wanted) < wanted {
		spec.Absence.Grace, spec.Limit = rehearsalGrace, r.limit
		return
	}
	spec.Lockstep, spec.Deadline = true, r.Deadline
	for i, part := range play.Cast {
		if part.Person != nil && part.Coaches() {
			spec.Seats[i].Agent = trial.UsualCoach(play.Setup)
		} else if part.Person != nil {
			spec.Seats[i].Agent = r.standIn
		}
	}
}

// GoLive has a bot's next trial run in real time, for all in it to take their seats.
func (r *Rehearsal) GoLive(token string) {
	defer r.lock()()
	r.wanted[r.study.hub.people[token].Person] = true
}

// Measured gives a bot's connection a round trip of nothing, so that it need not
// wait for a ping before the check.
func (r *Rehearsal) Measured(token string) {
	defer r.lock()()
	if v := r.study.hub.people[token].visit; v != nil {
		v.Waited(0)
	}
}

// SkipTo moves the clock on, and acts on the deadlines that have then passed.
func (r *Rehearsal) SkipTo(t time.Time) error {
	defer r.lock()()
	r.now = t
	return r.study.notify(r.study.Sweep())
}

// Questionnaire returns the one that a bot is answering, right answers and all, or nil.
func (r *Rehearsal) Questionnaire(token string) *study.Questionnaire {
	defer r.lock()()
	return r.study.hub.people[token].Questionnaire()
}

// Teams counts those that have formed.
func (r *Rehearsal) Teams() int {
	defer r.lock()()
	return r.study.Teams()
}

// Attempts returns a copy of each that has been arranged.
func (r *Rehearsal) Attempts() (all []ledger.Attempt) {
	defer r.lock()()
	for _, a := range r.study.attempts {
		all = append(all, *a)
	}
	return all
}

// forget drops a rehearsal from the hub's memory.
func (r *Rehearsal) forget() {
	s, h := r.study, r.study.hub
	for _, p := range s.People() {
		s.log(h.people[p.Token].endVisit())
		delete(h.people, p.Token)
	}
	maps.DeleteFunc(h.invitations, func(_ string, inv invitation) bool { return inv.study == s })
	h.studies = slices.DeleteFunc(h.studies, func(other *openStudy) bool { return other == s })
}
