package fortress

import (
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// An expert plays as a practised person would with perfect timing. It knows the
// parameters, but learns about the game in progress only from its frames.
//
// It always plays the whole game, and its hands drop whatever is not its to
// do. It goes by what it sees happen, never by what it meant to do. So experts
// who share a ship think alike and play exactly as one would, and an expert
// beside anyone else carries on from wherever its partner has left things.
type expert struct {
	hands  *agent.Hands
	skills []skill

	foresight *foresight // if it has a reaction time
}

// A skill is one part of the game, with whatever must be remembered for it.
type skill interface {
	play(frame, *agent.Hands)
}

// A frame is an [agent.Frame] whose view is known to be this game's.
type frame struct {
	*View
	tick   int
	time   game.Millis
	events []game.Event

	// A frame that is foreseen is lag ticks on from its events and its panel, and
	// landings has the ticks in between at which missiles will hit the fortress.
	lag      int
	landings []int
}

func frameOf(f agent.Frame) frame {
	return frame{View: f.View.(*View), tick: f.Tick, time: f.Time, events: f.Events}
}

// seen returns the tick of the frame's events.
func (f frame) seen() int { return f.tick - f.lag }

func (f frame) heard(name string) bool {
	return slices.ContainsFunc(f.events, func(e game.Event) bool { return e.Name == name })
}

// experts returns the kinds of agent that a preset brings: the expert, and then
// its coach. The expert leaves nothing to chance, so it has no use for a seed.
func experts(coach agent.Kind, skills func() []skill) []agent.Kind {
	return []agent.Kind{{
		Name: "expert",
		Doc:  "plays any role well, from what the screen shows",
		New: func(role game.Role, _ uint64) agent.Agent {
			return &expert{hands: agent.NewHands(role), skills: skills()}
		},
	}, coach}
}

func (e *expert) Act(f agent.Frame) []game.Input {
	seen := frameOf(f)
	if e.foresight != nil {
		seen = e.foresight.foresee(seen)
	}
	for _, s := range e.skills {
		s.play(seen, e.hands)
	}
	inputs := e.hands.Inputs()
	if e.foresight != nil {
		e.foresight.note(inputs)
	}
	return inputs
}

// A finger works a button that acts once a press. It must lift for a tick
// between presses.
type finger struct{ down bool }

// press is called once a tick, and reports whether the button went down.
func (f *finger) press(h *agent.Hands, control string, wanted bool) bool {
	if f.down = wanted && !f.down; f.down {
		h.Hold(control, 1)
	}
	return f.down
}

// A foot taps on the tick nearest to each beat. No agent can act during a
// freeze, so a beat that falls in one is tapped late, and the count starts
// again from there.
type foot struct {
	finger
	tick, interval game.Millis
	beat           game.Millis // the next
}

func newFoot(tick game.Millis, p *tapperParams) *foot {
	return &foot{tick: tick, interval: game.ToMillis(p.Interval), beat: tick}
}

func (t *foot) play(f frame, h *agent.Hands) {
	if t.down { // the tap was made at this frame's time
		if f.time-t.beat > t.tick {
			t.beat = f.time
		}
		t.beat += t.interval
	}
	early := t.beat - (f.time + t.tick)
	t.press(h, tapperTap, early+early <= t.tick)
}
