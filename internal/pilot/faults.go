package pilot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/sync/errgroup"
)

// A Fault is a way in which a bot behaves as people do.
type Fault string

// The faults.
const (
	Lag        Fault = "lagged"        // it was slow to answer, and missed a turn
	Drop       Fault = "dropped"       // it lost its connection to the lobby, and made another
	DoubleJoin Fault = "double_joined" // it opened its link in a second window
	LeaveTrial Fault = "left_a_trial"
	Vanish     Fault = "never_returned"
)

const (
	lobbyFaultRate = 0.04 // of each kind, in a bot's turns
	vanishEvery    = 10   // bots

	// A trial that a bot leaves runs in real time, so there are few of them.
	trialFaultRate = 0.01
	maxTrialFaults = 8
)

// faults decides, by the seed, what goes wrong in a pilot.
type faults struct {
	server client.Server
	rand   *rand.Rand
	count  map[Fault]int
	leaver *bot // that is to leave its next trial, or nil
}

// lifetime returns how many turns the bot with an index is to take, or 0 for all.
func (f *faults) lifetime(index, turns int) int {
	if index%vanishEvery != 1 {
		return 0
	}
	return 1 + f.rand.IntN(max(turns-1, 1))
}

// strike may befall a bot whose turn it is. It reports whether the turn is lost.
func (f *faults) strike(ctx context.Context, b *bot) (lost bool, err error) {
	// Until a trial has been interrupted, nobody goes who might be needed for it.
	interrupted := b.pilot.summary.Interrupted > 0
	if b.turns++; b.lifetime > 0 && b.turns > b.lifetime && interrupted && f.leaver == nil {
		f.count[Vanish]++
		b.gone = true
		b.lobby.Leave()
		return true, nil
	}
	if step := b.status.Step; step != nil && step.ID > 0 && f.leaver == nil &&
		(!interrupted || f.count[LeaveTrial] < maxTrialFaults && f.rand.Float64() < trialFaultRate) {
		f.leaver = b
		b.pilot.rehearsal.GoLive(b.token)
	}

	switch roll := f.rand.Float64() / lobbyFaultRate; {
	case roll < 1:
		f.count[Lag]++
		time.Sleep(time.Duration(f.rand.IntN(20)) * time.Millisecond)
		return true, nil
	case roll < 2:
		f.count[Drop]++
		if _, err := b.act(ctx); err != nil { // so that any commitment is lost with it
			return true, err
		}
		b.lobby.Leave()
		return true, b.connect(ctx)
	case roll < 3:
		f.count[DoubleJoin]++
		first := b.lobby
		defer first.Leave()
		if err := b.connect(ctx); err != nil {
			return true, err
		}
		for m := range first.Messages() {
			if m.Error != nil && m.Error.Code == wire.CodeReplaced {
				return false, nil
			}
		}
		return true, errors.New("a first window was not told of the second")
	}
	return false, nil
}

// playLive has all who are in the leaver's trial take their seats, if it has
// been arranged. It returns when they have all left them.
func (f *faults) playLive(ctx context.Context, bots []*bot) error {
	leaver := f.leaver
	if leaver == nil {
		return nil
	}
	if err := leaver.refresh(ctx); err != nil || !leaver.inTrial() {
		if leaver.status.Exit != nil {
			f.leaver = nil
		}
		return err
	}
	if err := leaver.await(ctx, func() bool { return leaver.status.Seat != nil || !leaver.inTrial() }); err != nil || leaver.status.Seat == nil {
		return err
	}
	attempt := leaver.status.Seat.Attempt
	f.leaver = nil
	f.count[LeaveTrial]++
	tick := f.rand.IntN(20) * min(leaver.pilot.summary.Interrupted, 1) // the first is sure to count

	var players errgroup.Group
	for _, b := range bots {
		if b.gone {
			continue
		}
		if err := b.refresh(ctx); err != nil {
			return errors.Join(err, players.Wait())
		}
		if seat := b.status.Seat; seat != nil && b == leaver {
			players.Go(func() error { return f.leave(ctx, *seat, tick) })
		} else if seat != nil && seat.Attempt == attempt {
			players.Go(func() error {
				// With an agent in the empty seat the game would go on to its end, in real time.
				_, err := f.server.Play(ctx, *seat, func(m wire.FromTrial) bool { return m.Muster == nil || m.Muster.Covered == 0 })
				return err
			})
		}
	}
	if err := players.Wait(); err != nil {
		return fmt.Errorf("in the attempt %s: %w", attempt, err)
	}
	return leaver.awaitResult(ctx)
}

// leave takes a seat, takes it over from a second window, and drops it at a tick.
func (f *faults) leave(ctx context.Context, seat wire.Seat, tick int) error {
	var second errgroup.Group
	_, err := f.server.Play(ctx, seat, func(m wire.FromTrial) bool {
		if m.Start != nil {
			second.Go(func() error {
				_, err := f.server.Play(ctx, seat, func(m wire.FromTrial) bool { return tick > 0 && (m.Frame == nil || m.Frame.Tick < tick) })
				return err
			})
		}
		return true
	})
	if refusal, ok := errors.AsType[*wire.Error](err); !ok || refusal.Code != wire.CodeReplaced {
		return errors.Join(errors.New("a first window was not told of the second"), err, second.Wait())
	}
	return second.Wait()
}
