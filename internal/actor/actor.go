// Package actor is the one seam between a trial and whatever answers its frames.
//
// A [Source] makes an [Actor] for a [Seat]: from a Go value, a script, a command
// or a remote program. A new kind of agent is a new source. The trial knows none
// of them, and works each through a [Driver], which keeps a slow or broken one
// from harming anything but itself, and gives it its reaction time and errors.
package actor

import (
	"context"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/wire"
)

// An Actor plays one seat in one trial. One goroutine at a time calls it. Once
// ctx ends, both methods must soon return.
type Actor interface {
	// Answer is shown a frame, first of all the briefing, and returns inputs that
	// are valid until the next call. After an error it is not called again.
	Answer(ctx context.Context, f agent.Frame) ([]game.Input, error)

	// Close passes on the trial's last message, and frees all that Answer began.
	Close(ctx context.Context, last wire.FromTrial)
}

// A Source makes actors.
type Source struct {
	Pace Pace

	// New starts nothing, since a trial may be prepared and never run.
	New func(*Seat) Actor
}

// A Pace says how far an actor can be trusted to answer in time.
type Pace int

// The paces.
const (
	Unbounded Pace = iota // it always has a deadline
	Bounded               // in lockstep it needs none, so no clock affects its play
	Instant               // it never needs one
)

// A Seat is what an actor is told of its place.
type Seat struct {
	*Controls
	Spec game.Spec

	// Welcome lacks only its frame. Its Agent holds the seed and the delay.
	Welcome wire.Welcome

	// Packer is nil if views have no packed form. Sight is the role whose views the seat is shown.
	Packer game.Packer
	Sight  game.Role

	// Allowance, unless it is zero, is how many steps a script may take in a tick on average.
	Allowance int

	// Log takes a line that the actor has printed.
	Log func(line string)

	driver *Driver
}

// Go returns a source of Go values, which may have any of the further abilities in package agent.
func Go(create func(role game.Role, seed uint64) agent.Agent) Source {
	return Source{Bounded, func(s *Seat) Actor { return &value{seat: s, create: create} }}
}

type value struct {
	seat   *Seat
	create func(game.Role, uint64) agent.Agent
	agent  agent.Agent
}

func (v *value) Answer(_ context.Context, f agent.Frame) ([]game.Input, error) {
	if v.agent == nil {
		terms := v.seat.Welcome.Agent
		v.agent = v.create(v.seat.Role, uint64(terms.Seed))
		if a, ok := v.agent.(agent.Anticipator); ok && terms.Delay > 0 {
			a.Anticipate(terms.Delay)
		}
		if p, ok := v.agent.(agent.Printer); ok {
			p.PrintTo(v.seat.Log)
		}
	}
	return v.agent.Act(f), nil
}

func (v *value) status() (any, error) {
	if r, ok := v.agent.(agent.Reporter); ok {
		return r.Status(), nil
	}
	return nil, nil
}

func (*value) Close(context.Context, wire.FromTrial) {}

// Message returns a frame as it is sent.
func Message(f agent.Frame) wire.Frame {
	return wire.Frame{Tick: f.Tick, Time: f.Time, Hold: f.Hold, View: f.View, Events: f.Events, Last: f.Last, Inputs: wire.Moves(f.Inputs)}
}
