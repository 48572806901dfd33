package trial

import (
	"context"
	"errors"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/wire"
)

// An aside is a command, such as a line of talk, that is given in a pause. Like any input
// it needs a tick, so one is played for it, and then the pause goes on. It is thus shown,
// recorded, verified and rewound as if there had been no pause.

// asideWait lets asides gather into one tick, so that no flood of them can run the clock.
const asideWait = 250 * time.Millisecond

var errAside = errors.New("an aside is waiting for a tick")

func (t *Trial) asidesOf(s *seat) (names []string) {
	for c := range actor.Held(t.setup.Spec, s.sight) {
		if c.Aside && t.spec.Asides {
			names = append(names, c.Name)
		}
	}
	return names
}

// askForTick notes that an aside has been queued. It needs the lock.
func (r *room) askForTick() {
	r.aside = true
	r.wake()
}

func (r *room) hasAside() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.aside
}

// pause stops the clock until everyone is back, and through a countdown. If an aside
// comes first, it returns with the room still paused and the next tick due. Either
// takes a whole number of ticks, so the trial keeps its phase.
func (t *Trial) pause(ctx context.Context) (game.Millis, error) {
	if err := t.flush(); err != nil {
		return 0, err
	}
	r := t.room
	r.halt(t.nextDue())
	stoppedAt := r.resumes()

	lead, restart := countdown, r.announce
	err := t.awaitEveryone(ctx)
	if errors.Is(err, errAside) {
		lead, restart = 0, r.postpone
		err = t.sleepUntil(ctx, time.Now().Add(asideWait))
	}
	if err != nil {
		return game.ToMillis(time.Since(stoppedAt)), err
	}
	length := (time.Since(stoppedAt) + lead).Truncate(t.setup.Spec.Tick.Duration())
	t.start = t.start.Add(length)
	restart(r.start.Add(length))
	return game.ToMillis(length), nil
}

// halt stops the clock, no earlier than the next tick is due, and says where it stands.
func (r *room) halt(next game.Millis) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.floor, r.paused = max(r.elapsed(), next), true
	for _, g := range r.audience() {
		g.post(wire.FromTrial{Pause: &wire.Pause{Time: r.floor}})
	}
}

// beginPaused is announce, for a trial that is not to play yet.
func (r *room) beginPaused(start time.Time) { r.setClock(start, true) }

// postpone moves the start without ending the pause.
func (r *room) postpone(start time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.start = start
}
