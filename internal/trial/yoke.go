package trial

import (
	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

// Yoked is the agent's name in a seat with a [Seat.Yoke].
const Yoked = "recorded"

// A yoke repeats recorded inputs, whatever it is shown. Each comes as long before
// its tick as it did, since games judge intervals more finely than ticks.
type yoke struct {
	trial  *Trial
	ticks  map[int]recording.Tick // those that have inputs for the seat
	latest map[string]game.Millis // by control
}

func (t *Trial) newYoke(s *seat) (*yoke, error) {
	r, err := t.options.Open(s.Yoke)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	y := &yoke{t, map[int]recording.Tick{}, map[string]game.Millis{}}
	for r.SkipStates = true; r.Next(); {
		tick := r.Tick()
		kept := recording.Tick{Time: tick.Time}
		for _, in := range tick.Inputs {
			if s.role.Holds(in.Control) {
				kept.Inputs = append(kept.Inputs, in)
				y.ticks[tick.Tick] = kept
			}
		}
	}
	return y, r.Err()
}

func (y *yoke) Act(f agent.Frame) (inputs []game.Input) {
	next := y.ticks[f.Tick+1]
	shift := y.trial.nextDue() - next.Time // which is zero until freezes differ
	for _, in := range next.Inputs {
		in.At = max(in.At+shift, y.latest[in.Control])
		y.latest[in.Control], inputs = in.At, append(inputs, in.Input)
	}
	return inputs
}
