package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/patch"
)

// Verify plays a recording's inputs again, from its seed, and compares every
// tick's time, events and state, and the final scores. It checks one that was
// cut short as far as it goes. The reader must not have been advanced.
//
// If the game's rules have changed since, the error is a [game.VersionError].
func Verify(r *Reader, games game.Catalog) error {
	setup, err := games.Load(r.Header.Config)
	if err != nil {
		return err
	}
	if r.Header.Tick != setup.Spec.Tick {
		return fmt.Errorf("the header gives a tick of %v ms, but the parameters give %v", r.Header.Tick, setup.Spec.Tick)
	}
	for _, c := range r.Header.Table.Columns {
		if slices.ContainsFunc(setup.Spec.Table.Columns, func(d game.Column) bool { return d.Name == c.Name && d.Path != c.Path }) {
			return fmt.Errorf("the header takes the column %s from %q, which the game does not", c.Name, c.Path)
		}
	}
	v := verifier{reader: r, spec: setup.Spec, state: setup.Rules.New(r.Header.Seed)}
	for r.Next() {
		if err := v.check(r.Tick()); err != nil {
			return fmt.Errorf("tick %d: %w", r.Tick().Tick, err)
		}
	}
	if r.Err() != nil {
		return r.Err()
	}

	switch result := r.Result(); {
	case result == nil || result.Status != Completed:
		return nil
	case !v.done:
		return fmt.Errorf("the result says completed, but the game is not over at tick %d", result.Ticks)
	case result.Duration != 0 && result.Duration != r.Tick().Time:
		return fmt.Errorf("the result gives a duration of %v ms, but the last tick is at %v", result.Duration, r.Tick().Time)
	case !maps.Equal(result.Scores, v.state.Scores()):
		return fmt.Errorf("the recorded scores differ from the replay's: %w", mismatch(result.Scores, v.state.Scores()))
	}
	return nil
}

type verifier struct {
	reader *Reader
	spec   game.Spec
	state  game.State
	due    game.Millis // of the next tick
	done   bool
}

func (v *verifier) check(t Tick) error {
	if v.done {
		return errors.New("the game was already over")
	}
	var out game.Outcome
	if t.Tick > 0 {
		inputs := make([]game.Input, len(t.Inputs))
		for i, in := range t.Inputs {
			if err := v.checkInput(t.Tick, in); err != nil {
				return err
			}
			inputs[i] = in.Input
		}
		out = v.state.Step(inputs)
		v.done = out.Done || t.Tick == v.reader.Header.Limit
	}

	state, err := v.state.Save()
	if err != nil {
		return err
	}
	if !bytes.Equal(state, t.State) {
		if !patch.Equal(state, t.State) {
			return fmt.Errorf("the recorded state differs from the replay's: %w", mismatch(t.State, json.RawMessage(state)))
		}
		v.reader.state = patch.NewObject(string(state)) // in the game's order, which is quicker to compare
	}
	if t.Time != v.due || t.Hold != out.Hold {
		return fmt.Errorf("recorded at %v ms with a hold of %v, but the replay gives %v and %v", t.Time, t.Hold, v.due, out.Hold)
	}
	v.due = v.due + out.Hold + v.spec.Tick
	if len(t.Events)+len(out.Events) > 0 {
		if recorded, replayed := encode(t.Events), encode(out.Events); recorded != replayed {
			return fmt.Errorf("the recorded events are %s, but the replay gives %s", recorded, replayed)
		}
	}
	return nil
}

func (v *verifier) checkInput(tick int, in Input) error {
	directed := in.Player == game.Director && strings.HasPrefix(in.Control, game.Director+".")
	if !directed && !slices.ContainsFunc(v.reader.Header.CastAt(tick), func(s Seat) bool {
		return s.Player == in.Player && slices.Contains(s.Controls, in.Control)
	}) {
		return fmt.Errorf("player %q does not hold %q", in.Player, in.Control)
	}
	control, err := v.spec.Control(in.Control)
	if err != nil || in.Presence != "" {
		return err
	}
	return control.Check(in.Input)
}

// mismatch names the members in which two objects differ.
func mismatch(recorded, replayed any) error {
	a, b := encode(recorded), encode(replayed)
	return fmt.Errorf("recorded %.300s, replayed %.300s", patch.AppendDiff(nil, b, a), patch.AppendDiff(nil, a, b))
}

// encode is for comparing and reporting, where an error's text serves as well.
func encode(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		return err.Error()
	}
	return string(text)
}
