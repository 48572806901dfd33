// Package agent defines a software player.
//
// An [Agent] sits where a person would. It is shown its role's view and the
// events that its role hears, and it answers with inputs for its role's
// controls. It lives outside the game's state, so a recording replays without it.
package agent

import (
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
)

// An Agent plays one role in one trial.
type Agent interface {
	// Act is shown each frame, beginning with the briefing at tick 0, and
	// returns inputs for the next tick. The platform sets their times, and
	// is finished with the slice before it calls Act again. In real time, an
	// agent that is slower than the ticks skips frames, but hears every event.
	Act(Frame) []game.Input
}

// A Frame is what a role learns from one tick.
type Frame struct {
	Tick   int
	Time   game.Millis
	Hold   game.Millis // a freeze after it
	View   any
	Events []game.Event

	// Last marks the game's final frame. Only advice that answers it counts.
	Last bool

	// Inputs is for a coach, who watches the players' hands: it holds those that
	// the tick applied, and is valid only during the call.
	Inputs []game.Input
}

// An Anticipator is an [Agent] that allows for its own reaction time, as a
// practised person does.
type Anticipator interface {
	// Anticipate is called before the briefing, if the agent has a reaction time.
	// Its answer to the frame of tick n is then applied by tick n+1+delay.
	Anticipate(delay int)
}

// A Reporter is an [Agent] that says what it is doing. Spectators and replays show
// that at any tick, and no other player ever learns of it.
type Reporter interface {
	// Status is called after each Act, but only while the trial is recorded or
	// watched, so it must change nothing. It returns a value that encodes to at
	// most 12 KiB of JSON, or nil to leave the last one standing. Viewers list the
	// members of an object, and put one named "task" first.
	Status() any
}

// A Printer is an [Agent] that prints, as a program does to its standard error.
type Printer interface {
	// PrintTo is called before the briefing, with the way to print a line.
	PrintTo(log func(line string))
}

// A Kind is a named way to make agents for one set of rules.
type Kind struct {
	Name string
	Doc  string

	// Coach marks a kind that advises, and so suits only a coach's role. Its
	// only inputs are [Advice].
	Coach bool

	// New makes an agent for any role. Equal seeds give equal play.
	New func(role game.Role, seed uint64) Agent
}

// Provider is implemented by [game.Rules] that bring agents of their own,
// which should include one named "expert".
type Provider interface {
	Agents() []Kind
}

// A Librarian is [game.Rules] with modules for agents that are scripts to load.
type Librarian interface {
	// Library returns the Starlark source of each, by name. A module runs within
	// its script's budget, sees the same welcome, and can load nothing itself.
	Library() map[string]string
}

// Kinds lists a game's agents: idle, random, the game's own, and last the coach silent.
func Kinds(setup *game.Setup) []Kind {
	newIdle := func(game.Role, uint64) Agent { return idle{} }
	kinds := []Kind{
		{Name: "idle", Doc: "does nothing", New: newIdle},
		{Name: "random", Doc: "each tick, works one of its controls or none, all equally likely", New: func(role game.Role, seed uint64) Agent {
			return newRandom(setup.Spec, role, seed)
		}},
	}
	if p, ok := setup.Rules.(Provider); ok {
		kinds = append(kinds, p.Agents()...)
	}
	return append(kinds, Kind{Name: "silent", Doc: "gives no advice", Coach: true, New: newIdle})
}

// Find returns the kind with the given name.
func Find(setup *game.Setup, name string) (Kind, error) {
	return choice.Find(Kinds(setup), func(k Kind) string { return k.Name }, name, setup.Config.Game+" has no agent")
}

type idle struct{}

func (idle) Act(Frame) []game.Input { return nil }
