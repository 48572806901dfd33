package hub

import (
	"context"
	"time"

	"github.com/drillhall/drillhall/internal/study"
)

// A Rehearsal is a run of a study apart from any other. Its trials run in
// lockstep, with an agent standing in for each person. Its clock stands still
// unless it is moved, so that no deadline depends on the machine's speed.
type Rehearsal struct {
	// Invitation is the token for random assignment. It takes anyone, by link.
	Invitation string

	study   *openStudy
	standIn string
	now     time.Time
}

// Rehearse opens a rehearsal whose clock reads start.
func (h *Hub) Rehearse(ctx context.Context, plan *study.Study, standIn string, start time.Time) (_ *Rehearsal, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := &Rehearsal{standIn: standIn, now: start}
	if r.study, err = h.add(ctx, plan, r); err != nil {
		return nil, err
	}
	r.Invitation = r.study.invitations[0].Token
	return r, nil
}

// SkipTo moves the clock on, and acts on the deadlines that have then passed.
func (r *Rehearsal) SkipTo(t time.Time) error {
	r.study.hub.mu.Lock()
	defer r.study.hub.mu.Unlock()
	r.now = t
	return r.study.notify(r.study.Sweep())
}

// Questionnaire returns the one that a bot is answering, right answers and all.
func (r *Rehearsal) Questionnaire(token string) *study.Questionnaire {
	r.study.hub.mu.Lock()
	defer r.study.hub.mu.Unlock()
	return r.study.hub.people[token].Questionnaire()
}

// Teams counts those that have formed.
func (r *Rehearsal) Teams() int {
	r.study.hub.mu.Lock()
	defer r.study.hub.mu.Unlock()
	return r.study.Teams()
}
