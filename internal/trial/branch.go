package trial

import (
	"cmp"
	"fmt"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/patch"
	"github.com/drillhall/drillhall/recording"
)

// branch plays the parent's inputs again, up to the tick at which the seats take
// over. Agents are shown all of that, briefing included, so that they know what a
// player would. Of their answers, only what they are left holding counts.
func (t *Trial) branch() error {
	at := t.spec.Branch.Tick
	parent, err := t.options.Open(t.spec.Branch.Recording)
	if err != nil {
		return err
	}
	defer parent.Close()
	h := &parent.Header
	if err := t.beginRecording(&recording.Parent{Attempt: h.Attempt, Tick: at, Cast: h.Cast, Parent: h.Parent}); err != nil {
		return err
	}

	held := map[string]float64{}
	for parent.Tick().Tick < at {
		if !parent.Next() {
			return cmp.Or(parent.Err(), fmt.Errorf("the recording ends at tick %d, before tick %d", parent.Tick().Tick, at))
		}
		if err := t.retrace(parent.Tick()); err != nil {
			return err
		}
		for _, s := range t.seats {
			if s.agent != nil && s.Yoke == "" {
				for _, in := range s.agent.Act(t.frame(s, t.last.Events)) {
					held[in.Control] = in.Value
				}
			}
		}
	}
	if saved, err := t.state.Save(); err != nil || !patch.Equal(saved, parent.Tick().State) {
		return cmp.Or(err, fmt.Errorf("the recording's inputs do not lead to its state at tick %d; \"drillhall verify\" says where they part", at))
	}

	t.room = newRoom(t)
	t.display(nil)
	for _, s := range t.seats {
		var inputs []game.Input
		for _, control := range s.Controls {
			if held[control] != 0 {
				inputs = append(inputs, game.Input{Control: control, Value: held[control]})
			}
		}
		if s.Yoke != "" {
			inputs = s.agent.Act(t.frame(s, nil))
		}
		if err := t.submit(s, inputs); err != nil {
			return err
		}
	}
	return nil
}

// retrace plays and records one of the parent's ticks.
func (t *Trial) retrace(tick recording.Tick) error {
	if tick.Tick == 0 {
		return nil
	}
	if t.advance(&tick) {
		return fmt.Errorf("the game is over at tick %d, so choose an earlier one", tick.Tick)
	}
	t.last = tick
	return t.record(tick)
}
