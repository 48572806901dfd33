package trial

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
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
// moment at which the trial's clock read zero.
func (t *Trial) gather(ctx context.Context) (time.Time, error) {
	if err := t.awaitEveryone(ctx); err != nil {
		return time.Time{}, err
	}
	period := t.setup.Spec.Tick.Duration()
	grid := (time.Since(t.room.epoch) + countdown).Truncate(period)
	start := t.room.epoch.Add(grid + time.Duration(t.options.Phase*float64(period)).Truncate(time.Microsecond))
	played := t.room.began.Duration()
	t.room.announce(start.Add(-played))
	if err := sleepUntil(ctx, start); err != nil {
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
		if err := sleepUntil(ctx, due); err != nil {
			return err
		}
		now := time.Now()
		// On some systems the steady clock stops while the machine sleeps, and
		// only the wall clock shows the gap.
		if stall := max(now.Sub(due), now.Round(0).Sub(due)); stall > stallLimit {
			return interruption{fmt.Errorf("the server stalled for %v", stall.Round(100*time.Millisecond))}
		}
		paused, err := t.mindSeats(ctx)
		if tick.Paused, t.paused = tick.Paused+paused, t.paused+paused; err != nil {
			return err
		} else if paused == 0 {
			tick.Late = new(game.ToMillis(now.Sub(due)))
			t.late = append(t.late, *tick.Late)
			return nil
		}
	}
}

func sleepUntil(ctx context.Context, when time.Time) error {
	select {
	case <-ctx.Done():
	case <-time.After(time.Until(when)):
	}
	return stopped(ctx)
}

// quantile sorts values, and returns the least that is no less than the given
// share of them.
func quantile(values []game.Millis, share float64) game.Millis {
	slices.Sort(values)
	return values[max(int(math.Ceil(share*float64(len(values))))-1, 0)]
}
