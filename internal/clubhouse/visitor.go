package clubhouse

import (
	"context"
	"sync"
	"time"

	"github.com/drillhall/drillhall/internal/tournament"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

// What one team may ask of the server.
const (
	atOnce = 3 // requests; the rest wait

	practiceBurst, practiceEvery = 10, 30 * time.Second // counting uploads
	replayBurst, replayEvery     = 20, 5 * time.Second  // that have to be recorded first
)

// A visitor is whoever holds one token: a team, or the teacher.
type visitor struct {
	token string
	team  *tournament.Team // as it was handed in, or nil for the teacher

	turns             *semaphore.Weighted
	practice, replays *rate.Limiter

	mu    sync.Mutex
	state state
}

// A state is what a team's page shows. What it points to never changes.
type state struct {
	Entrant   *tournament.Entrant
	Practices []*tournament.Edition
	Busy      string // with what, in words, or ""
	Failed    bool   // the latest practice could not be played or stored
}

func newVisitor(token string, team *tournament.Team) *visitor {
	return &visitor{
		token: token, team: team, turns: semaphore.NewWeighted(atOnce),
		practice: rate.NewLimiter(rate.Every(practiceEvery), practiceBurst), replays: rate.NewLimiter(rate.Every(replayEvery), replayBurst),
	}
}

func (v *visitor) inTurn(ctx context.Context, do func() error) error {
	if err := v.turns.Acquire(ctx, 1); err != nil {
		return err
	}
	defer v.turns.Release(1)
	return do()
}

// change returns the state as it then is.
func (v *visitor) change(edit func(*state)) state {
	v.mu.Lock()
	defer v.mu.Unlock()
	edit(&v.state)
	return v.state
}

func (v *visitor) now() state { return v.change(func(*state) {}) }

func (v *visitor) busy(with string) { v.change(func(s *state) { s.Busy = with }) }

// refresh reads the team's files and its practice from the disk.
func (v *visitor) refresh(t *tournament.Tournament) error {
	team, err := t.Current(v.team)
	if err != nil {
		return err
	}
	practices, err := t.Practices(team.ID)
	if err != nil {
		return err
	}
	entrant := t.Enter(team)
	v.change(func(s *state) { s.Entrant, s.Practices = entrant, practices })
	return nil
}
