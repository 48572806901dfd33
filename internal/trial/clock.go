package trial

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/headroom"
	"github.com/drillhall/drillhall/recording"
)

// The patience of a trial in real time.
const (
	// briefingLimit is how long players have to say that they are ready.
	briefingLimit = 3 * time.Minute

	// absenceLimit is how long a seat may stand empty, at a stretch before play
	// and by default in all during it. That is enough for a reload, and little of a three-minute game.
	absenceLimit = 15 * time.Second

	// holdLimit is how long staff may keep a trial paused.
	holdLimit = 30 * time.Minute

	// countdown runs from the last player's being ready to the start of play.
	countdown = 3 * time.Second

	// stallLimit is the latest that a tick may be. Catching up after a longer
	// stall, such as a laptop's sleep, would play a stretch that nobody saw.
	stallLimit = 2 * time.Second

	// lagLimit is how long before its arrival an input may claim to have happened.
	lagLimit game.Millis = 1000
)

// gather waits for every player to be ready, counts down, and returns the
// moment at which the trial's clock read zero. If an aside comes first, the
// trial begins at once, in a pause.
func (t *Trial) gather(ctx context.Context) (time.Time, error) {
	lead, begin := countdown, t.room.announce
	if err := t.awaitEveryone(ctx); errors.Is(err, errAside) {
		lead, begin = 0, t.room.beginPaused
	} else if err != nil {
		return time.Time{}, err
	}
	period := t.setup.Spec.Tick.Duration()
	grid := (time.Since(t.room.epoch) + lead).Truncate(period)
	start := t.room.epoch.Add(grid + time.Duration(t.options.Phase*float64(period)).Truncate(time.Millisecond))
	played := t.room.began.Duration()
	begin(start.Add(-played))
	if err := t.sleepUntil(ctx, start); err != nil {
		return time.Time{}, err
	}
	// The epoch may be old, and the wall clock corrected since.
	now := time.Now()
	return now.Add(start.Sub(now) - played), nil
}

// await sleeps until a tick is due, and notes in it how late it woke.
func (t *Trial) await(ctx context.Context, tick *recording.Tick) error {
	for {
		due := t.start.Add(tick.Time.Duration())
		if err := t.sleepUntil(ctx, due); err != nil {
			return err
		}
		now := time.Now()
		// On some systems the steady clock stops while the machine sleeps, and
		// only the wall clock shows the gap.
		if stall := max(now.Sub(due), now.Round(0).Sub(due)); stall > stallLimit {
			return interruption{fmt.Errorf("the server stalled for %v", stall.Round(100*time.Millisecond))}
		}
		paused, err := t.mindSeats(ctx)
		tick.Paused, t.paused = tick.Paused+paused, t.paused+paused
		if err != nil || t.room.paused { // in which case the tick is for an aside, and has no deadline
			return err
		} else if paused == 0 {
			tick.Late = new(game.ToMillis(now.Sub(due)))
			t.late.add(*tick.Late)
			headroom.Tick(now.Sub(due))
			return nil
		}
	}
}

// keepPace waits until a tick is due. If the agents have made it late, it moves
// every later one, so that nobody is shown a rush.
func (t *Trial) keepPace(ctx context.Context, tick recording.Tick) error {
	if t.paceFrom.IsZero() {
		t.paceFrom = time.Now().Add(countdown - tick.Time.Duration())
		t.room.announce(t.paceFrom)
	}
	if late := time.Since(t.paceFrom) - tick.Time.Duration(); late > t.setup.Spec.Tick.Duration() {
		t.paceFrom = t.paceFrom.Add(late)
	}
	return t.sleepUntil(ctx, t.paceFrom.Add(tick.Time.Duration()))
}

func (t *Trial) sleepUntil(ctx context.Context, when time.Time) error {
	if t.alarm == nil {
		t.alarm = time.NewTimer(time.Until(when))
	} else {
		t.alarm.Reset(time.Until(when))
	}
	select {
	case <-ctx.Done():
	case <-t.alarm.C:
	}
	return stopped(ctx)
}
