package trial

import (
	"bytes"
	"context"
	"fmt"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Yoked is the agent's name in a seat with a [Seat.Yoke].
const Yoked = "recorded"

// A yoke repeats recorded inputs, whatever it is shown. Each comes as long before
// its tick as it did, since games judge intervals more finely than ticks.
type yoke struct {
	length game.Millis            // of a tick
	ticks  map[int]recording.Tick // those that have inputs for the seat
}

func (t *Trial) newYoke(s *seat) (source actor.Source, err error) {
	var r *recording.Reader
	if data, ok := t.spec.Files[s.Yoke]; ok {
		r, err = recording.NewReader(bytes.NewReader(data))
	} else {
		r, err = t.options.Open(s.Yoke)
	}
	if err != nil {
		return source, err
	}
	defer r.Close()
	if got, want := r.Header.Config, t.setup.Config; got.Game != want.Game || got.Version != want.Version {
		return source, fmt.Errorf("%s was played under version %d of %s, not version %d of %s", s.Yoke, got.Version, got.Game, want.Version, want.Game)
	}
	y := &yoke{t.setup.Spec.Tick, map[int]recording.Tick{}}
	r.SkipStates = true
	for r.Next() {
		tick := r.Tick()
		kept := recording.Tick{Time: tick.Time}
		for _, in := range tick.Inputs {
			if s.controls.Role.Holds(in.Control) {
				kept.Inputs = append(kept.Inputs, in)
				y.ticks[tick.Tick] = kept
			}
		}
	}
	return actor.Source{Pace: actor.Instant, New: func(*actor.Seat) actor.Actor { return y }}, r.Err()
}

func (y *yoke) Answer(_ context.Context, f agent.Frame) (inputs []game.Input, _ error) {
	next := y.ticks[f.Tick+1]
	shift := f.Time + f.Hold + y.length - next.Time // which is zero until freezes differ
	for _, in := range next.Inputs {
		in.At += shift
		inputs = append(inputs, in.Input)
	}
	return inputs, nil
}

func (*yoke) Close(context.Context, wire.FromTrial) {}
