package trial

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/patch"
	"github.com/drillhall/drillhall/recording"
)

// branch plays the parent's inputs again, up to the tick at which the seats take over.
func (t *Trial) branch() error {
	at := t.spec.Branch.Tick
	parent, err := t.options.Open(t.spec.Branch.Recording)
	if err != nil {
		return err
	}
	defer parent.Close()
	if t.options.Typed != nil {
		if t.transcript.words, err = t.options.Typed(t.spec.Branch.Recording); err != nil {
			return pathless(err)
		}
	}
	h := &parent.Header
	if err := t.beginRecording(&recording.Parent{Attempt: h.Attempt, Tick: at, Cast: h.Cast, Parent: h.Parent}); err != nil {
		return err
	}

	for parent.Tick().Tick < at {
		if !parent.Next() {
			return cmp.Or(parent.Err(), fmt.Errorf("the recording ends at tick %d, before tick %d", parent.Tick().Tick, at))
		}
		if err := t.retrace(parent.Tick()); err != nil {
			return err
		}
	}
	if saved, err := t.state.Save(); err != nil || !patch.Equal(saved, parent.Tick().State) {
		return cmp.Or(err, fmt.Errorf("the recording's inputs do not lead to its state at tick %d; \"drillhall verify\" says where they part", at))
	}
	return nil
}

// vacateOpenSeats has whoever held one in a branch's parent leave it, since they may not
// come back, and would then hold their keys for ever.
func (t *Trial) vacateOpenSeats() {
	presence := map[string]game.Presence{}
	for _, inputs := range t.prologue {
		for _, in := range inputs {
			presence[in.Control] = cmp.Or(in.Presence, presence[in.Control])
		}
	}
	for _, s := range t.seats {
		if s.Open && slices.ContainsFunc(s.Controls, func(c string) bool { return presence[c] == game.Joined }) {
			t.room.queuePresence(s, game.Left, "")
		}
	}
}

// catchUp shows the agents the briefing, and in a branch every tick since, so
// that they know what a player would. Of their answers, only what they are left
// holding counts.
func (t *Trial) catchUp(ctx context.Context) error {
	past := &Trial{setup: t.setup, state: t.setup.Rules.New(t.spec.Seed), coach: t.coach}
	held := map[string]float64{}
	for {
		for _, s := range t.seats {
			if s.driver != nil {
				s.driver.Show(past.frame(s, past.last.Events))
			}
		}
		if err := t.awaitAnswers(ctx); err != nil || past.last.Tick == len(t.prologue) {
			t.holdAll(held)
			return err
		}
		tick := recording.Tick{Tick: past.last.Tick + 1, Time: past.nextDue()}
		for _, s := range t.seats {
			if s.driver != nil && s.driver.Err() == nil {
				for _, in := range s.driver.Take(tick.Tick, tick.Time).Inputs {
					held[in.Control] = in.Value
				}
			}
		}
		past.inputs = t.prologue[tick.Tick-1]
		out := past.state.Step(past.inputs)
		tick.Hold, tick.Events = out.Hold, out.Events
		past.last = tick
	}
}

// holdAll presses what the agents are left holding. A yoke's is held already.
func (t *Trial) holdAll(held map[string]float64) {
	for _, s := range t.seats {
		for _, control := range s.Controls {
			if held[control] != 0 && s.Yoke == "" {
				t.room.queue(s, []game.Input{{Control: control, Value: held[control], At: t.nextDue()}}, "")
			}
		}
	}
}

// retrace plays and records one of the parent's ticks.
func (t *Trial) retrace(tick recording.Tick) error {
	if tick.Tick == 0 {
		return nil
	}
	if t.advance(&tick) {
		return fmt.Errorf("the game is over at tick %d, so choose an earlier one", tick.Tick)
	}
	t.last, t.prologue = tick, append(t.prologue, slices.Clone(t.inputs))
	return t.record(tick)
}
