package trial

import (
	"fmt"
	"slices"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// A Spec is all that it takes to run one attempt at a trial, wherever it runs.
type Spec struct {
	Attempt string           `json:"attempt"`
	Config  game.Config      `json:"config"`
	Seed    uint64           `json:"seed"`
	Seats   []Seat           `json:"seats"`
	Study   *recording.Study `json:"study,omitempty"`

	// Lockstep runs as fast as the agents answer. Every seat must have one.
	Lockstep    bool `json:"lockstep,omitempty"`
	Limit       int  `json:"limit,omitempty"` // the last tick, if the game lasts longer
	Interpolate bool `json:"interpolate,omitempty"`

	// Lag is a round trip for every person to feel, if their own is no longer. Half of
	// it passes between a press and its effect, and half before the screen shows that.
	Lag game.Millis `json:"lag_ms,omitempty"`

	// Paced holds lockstep back to real time, so that it can be watched and still
	// be the game that its seed gives.
	Paced bool `json:"paced,omitempty"`

	// Asides lets people give the commands that a game marks as such during a pause. That
	// moves the clock a little, which a study could not allow.
	Asides bool `json:"asides,omitempty"`

	Absence  Absence  `json:"absence,omitzero"`
	Coaching Coaching `json:"coaching,omitzero"`

	// Deadline is how long lockstep waits for an agent, by default [usualDeadline].
	Deadline time.Duration `json:"deadline,omitempty"`

	// Allowance, unless it is zero, drops a Starlark script that takes more steps in a tick
	// on average. Unlike a deadline, it does so at the same tick on every machine.
	Allowance int `json:"allowance,omitempty"`

	// NeedsAgents makes the attempt fail, when it ends, if an agent was dropped
	// or missed most of it. A contest would let that agent lose instead.
	NeedsAgents bool `json:"needs_agents,omitempty"`

	// Files holds the scripts and the recordings that seats name.
	Files map[string][]byte `json:"files,omitempty"`

	// Branch, if it is set, plays on from a recording with the same Config and Seed.
	Branch *Branch `json:"branch,omitempty"`
}

// A Branch names the last tick that a trial has in common with a recording.
type Branch struct {
	Recording string `json:"recording"` // for [Options.Open]
	Tick      int    `json:"tick"`
}

// Absence says what happens when a person's seat falls empty during play.
type Absence struct {
	// Pause stops play until they are back. Otherwise it goes on without them.
	Pause bool `json:"pause,omitempty"`

	// Grace is how long they may be away in all, by default [absenceLimit].
	// After that Agent holds the seat until they return, if it is named and
	// someone is left to play with it. Otherwise the attempt is interrupted.
	Grace time.Duration `json:"grace,omitempty"`
	Agent string        `json:"agent,omitempty"`

	// Arrival is how long a seat may stand empty before play, by default [absenceLimit].
	Arrival time.Duration `json:"arrival,omitempty"`

	// Then is what the others are told follows an interruption, by default a redo.
	Then wire.Sequel `json:"then,omitempty"`
}

// Informal suits people who play outside any study.
var Informal = Absence{Pause: true, Grace: time.Minute, Arrival: 2 * time.Minute}

// A Seat without an agent is taken over the network, by [Trial.Join]. An agent is
// one of [Options.Programs], a script among [Spec.Files], remote, or built in.
type Seat struct {
	recording.Seat

	// Means lists, for each control, the ways that a person may work it.
	Means map[string][]wire.Means `json:"means,omitempty"`

	// Open lets a person's seat stand empty, before play or during it, with nobody
	// waiting. Understudy, if it is named, is the agent that holds it meanwhile.
	Open       bool   `json:"open,omitempty"`
	Understudy string `json:"understudy,omitempty"`

	// Voice, if it is set, lets a person talk to the others who have it, and says whether that is recorded.
	Voice wire.Recorded `json:"voice,omitempty"`

	// Yoke names a recording, in [Spec.Files] or else for [Options.Open]. The seat
	// repeats its inputs for its controls, tick for tick, and Agent is then [Yoked].
	Yoke string `json:"yoke,omitempty"`
}

// AddRole lets a person work each of its controls on the usual device, or else on the keyboard.
func (s *Seat) AddRole(role game.Role, spec game.Spec) {
	s.Roles, s.Controls = append(s.Roles, role.Name), append(s.Controls, role.Controls...)
	if s.Means == nil {
		s.Means = map[string][]wire.Means{}
	}
	for _, c := range spec.Controls {
		for _, device := range slices.Compact([]game.Device{c.Device, game.Keyboard}) {
			if binding := c.Bindings[device]; binding != nil && role.Holds(c.Name) {
				s.Means[c.Name] = append(s.Means[c.Name], wire.Means{Device: device, Binding: binding})
			}
		}
	}
}

// Describe returns the seat's controls as a client is told of them.
func (s *Seat) Describe(spec game.Spec) []wire.Control {
	controls := []wire.Control{}
	for c := range actor.Held(spec, game.Role{Controls: s.Controls}) {
		controls = append(controls, wire.Control{Name: c.Name, Label: c.Label, Kind: c.Kind, Args: c.Args, Means: s.Means[c.Name]})
	}
	return controls
}

// checkCast makes sure that the seats partition the game's controls.
func (s *Spec) checkCast(spec game.Spec) error {
	holder, seated := map[string]string{}, map[string]bool{}
	for _, seat := range s.Seats {
		if seated[seat.Player] {
			return fmt.Errorf("player %q has two seats", seat.Player)
		}
		seated[seat.Player] = true
		for _, name := range seat.Controls {
			if name == agent.Advise && len(seat.Controls) > 1 {
				return fmt.Errorf("player %q cannot both coach and play", seat.Player)
			} else if _, err := spec.Control(name); err != nil && name != agent.Advise {
				return err
			}
			if other, held := holder[name]; held {
				return fmt.Errorf("both %q and %q hold %s", other, seat.Player, name)
			}
			holder[name] = seat.Player
		}
	}
	for _, c := range spec.Controls {
		if _, held := holder[c.Name]; !held && !c.Outside {
			return fmt.Errorf("nobody holds %s", c.Name)
		}
	}
	return nil
}

// AgentSeat puts an agent in a role, as a player of the same name.
func AgentSeat(role game.Role, agent string) Seat {
	return Seat{Seat: recording.Seat{Player: role.Name, Agent: agent, Roles: []string{role.Name}, Controls: role.Controls}}
}
