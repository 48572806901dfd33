package batch

import (
	"fmt"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
)

// An episode is one game in progress.
type episode struct {
	state  game.State
	quick  game.QuickPacker // the state, if it is one
	agents []agent.Agent    // by seat; nil for a learner's
	held   []float64        // by action
	earned []float64        // by learner

	seed       uint64
	tick       int
	time, hold game.Millis  // of the latest tick
	events     []game.Event // likewise
	over       bool
}

// reset starts a game afresh.
func (b *batch) reset(i int, seed uint64) {
	e := &b.episodes[i]
	*e = episode{
		state: b.setup.Rules.New(seed), seed: seed,
		agents: make([]agent.Agent, len(b.seats)), held: make([]float64, len(b.row)), earned: make([]float64, len(b.learners)),
	}
	e.quick, _ = e.state.(game.QuickPacker)
	for j, s := range b.seats {
		if s.learner == nil {
			seeds := actor.NewSeeds(seed, j)
			e.agents[j] = s.kind.New(s.role, seeds.Next())
		}
	}
	b.report(i)
}

// play holds the actions for the ticks of one step. A game that is over stands still.
func (b *batch) play(e *episode, actions []float32, spare *[]game.Input) (err error) {
	for n := 0; n < b.frameSkip && !e.over; n++ {
		inputs, due := (*spare)[:0], e.time+e.hold+b.setup.Spec.Tick
		for j := range b.seats {
			if seat := &b.seats[j]; seat.learner == nil {
				if inputs, err = b.ask(e, j, due, inputs); err != nil {
					return fmt.Errorf("agent %s: %w", seat.kind.Name, err)
				}
			} else if n == 0 {
				inputs = e.act(seat.learner, actions, due, inputs)
			}
		}
		if cap(inputs) > cap(*spare) { // seldom, so that threads do not fight over a cache line
			*spare = inputs
		}
		e.tick++
		out := e.state.Step(inputs)
		e.time, e.hold, e.events, e.over = due, out.Hold, out.Events, out.Done
	}
	return nil
}

// act appends the inputs that a learner's actions make, which are changes.
func (e *episode) act(l *learner, actions []float32, due game.Millis, inputs []game.Input) []game.Input {
	for j := range l.Actions {
		a, held := &l.Actions[j], &e.held[l.firstAction+j]
		value := a.value(actions[l.firstAction+j])
		if value == *held {
			continue
		}
		// In place, since copying an input that was only just built stalls the processor.
		inputs = append(inputs, game.Input{})
		in := &inputs[len(inputs)-1]
		in.Control, in.At = a.Name, due
		if a.kind != game.Command {
			in.Value, *held = value, value
		}
	}
	return inputs
}

// ask appends the inputs of the agent in a seat.
func (b *batch) ask(e *episode, seat int, due game.Millis, inputs []game.Input) ([]game.Input, error) {
	role := b.seats[seat].role
	for _, in := range e.agents[seat].Act(agent.Frame{Tick: e.tick, Time: e.time, Hold: e.hold, View: e.state.View(role), Events: role.Heard(e.events)}) {
		control, err := b.setup.Spec.Control(in.Control)
		if err != nil || !role.Holds(in.Control) {
			return nil, fmt.Errorf("%q is not a control of the role %s", in.Control, role.Name)
		}
		if err := control.Check(in); err != nil {
			return nil, err
		}
		in.At, in.Presence = due, ""
		inputs = append(inputs, in)
	}
	return inputs, nil
}

// report fills one game's row of each array that the client is sent.
func (b *batch) report(i int) {
	e, views, rewards := &b.episodes[i], rowOf(b.views, i, b.features), rowOf(b.rewards, i, len(b.learners))
	var scores game.Scores
	if e.quick == nil || !b.onlyTotal {
		scores = e.state.Scores()
	}
	for _, l := range b.learners {
		if into := views[l.firstFeature:][:len(l.Features)]; e.quick != nil {
			e.quick.Pack(l.role, into)
		} else {
			b.packer.Pack(l.role, e.state.View(l.role), into)
		}
		earned := 0.0
		for _, t := range l.reward {
			if scores == nil {
				earned += t.weight * e.quick.Total()
			} else {
				earned += t.weight * scores[t.score]
			}
		}
		rewards[l.index], e.earned[l.index] = earned-e.earned[l.index], earned
	}
	b.over[i] = 0
	if e.over {
		b.over[i] = 1
	}
}
