package trial

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/recording"
)

// A Director is the way to one, for one trial.
type Director interface {
	// Tell passes on each tick's events, even before Start.
	Tell(now game.Millis, events []game.Event)

	// Start is told how many directions a branch's parent has obeyed.
	Start(obeyed int) error

	// Await returns when all that follows from what it was told has come.
	Await(ctx context.Context) error

	// Take returns the directions that have come, and whether a director is there.
	Take() (directions []cue.Direction, present bool)

	Close()
}

// A direction is a trial's dealings with its director. The director has no seat, since
// play never waits for it to come or ends because it has gone.
type direction struct {
	Director
	controls *actor.Controls
	obeyed   int // before a branch
	absent   bool
}

// DirectorRole returns the controls of a game's director.
func DirectorRole(spec game.Spec) game.Role {
	role := game.Role{Name: game.Director}
	for _, c := range spec.Controls {
		if c.Outside && strings.HasPrefix(c.Name, game.Director+".") {
			role.Controls = append(role.Controls, c.Name)
		}
	}
	return role
}

// findDirector leaves a trial without one if its game needs none, or a seat stands in for it.
func (t *Trial) findDirector() error {
	spec, role := t.setup.Spec, DirectorRole(t.setup.Spec)
	switch {
	case spec.Direction == nil || len(role.Controls) == 0:
		return nil
	case slices.ContainsFunc(t.spec.Seats, func(s Seat) bool { return slices.Contains(s.Controls, role.Controls[0]) }):
		return nil
	case t.options.Direct == nil:
		return errors.New("this game needs a director, and there is none here")
	}
	d, err := t.options.Direct(spec.Direction, t.spec.Seed)
	if err == nil {
		t.direction = &direction{Director: d, controls: actor.NewControls(spec, role)}
	}
	return err
}

// tellDirector is called for every tick, those that a branch shares with its parent too.
func (t *Trial) tellDirector(tick *recording.Tick) {
	if d := t.direction; d != nil {
		d.Tell(tick.Time, tick.Events)
		for _, in := range tick.Inputs {
			if in.Player == game.Director && in.Presence == "" {
				d.obeyed++
			} else if in.Player == game.Director {
				d.absent = in.Presence == game.Left
			}
		}
	}
}

// takeDirections returns the director's inputs for a tick. Only lockstep waits for them.
func (t *Trial) takeDirections(ctx context.Context, due game.Millis) (inputs []recording.Input, _ error) {
	d := t.direction
	if d == nil {
		return nil, nil
	} else if t.spec.Lockstep {
		if err := d.Await(ctx); err != nil {
			return nil, errors.Join(stopped(ctx), err)
		}
	}
	directions, present := d.Take()
	if !t.spec.Lockstep && present == d.absent {
		presence := game.Left
		if present {
			presence = game.Joined
		}
		inputs = append(inputs, recording.Input{Player: game.Director, Input: game.Input{Control: d.controls.Role.Controls[0], At: due, Presence: presence}})
	}
	for _, given := range directions {
		in := game.Input{Control: game.Director + "." + given.Command, Args: given.Args, At: due}
		if err := d.controls.Check(in); err != nil {
			return nil, fmt.Errorf("the director sent what the game did not announce: %w", err)
		}
		inputs = append(inputs, recording.Input{Player: game.Director, Input: in})
	}
	return inputs, nil
}
