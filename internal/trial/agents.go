package trial

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// usualDeadline is how long lockstep waits for an agent, unless the spec says.
const usualDeadline = time.Second

// relieved is what a stand-in is told when its person is back.
var relieved = wire.End{Status: string(recording.Interrupted)}

// findAgent gives a seat the source of its agent, if it has one.
func (t *Trial) findAgent(s *seat) (err error) {
	source, bound := t.options.Programs[s.Agent]
	switch given := t.options.Agents[s.Player]; {
	case given != nil:
		source = actor.Go(func(game.Role, uint64) agent.Agent { return given })
	case s.Yoke != "":
		source, err = t.newYoke(s)
	case s.Agent == "" && t.spec.Lockstep:
		return fmt.Errorf("player %q needs an agent to play in lockstep", s.Player)
	case s.Agent == "":
		return nil
	case bound:
	case actor.IsRemote(s.Agent):
		s.port = actor.NewPort()
		source = s.port.Source()
	case actor.IsProgram(s.Agent):
		return fmt.Errorf("this machine has no command for the agent %s", s.Agent)
	case actor.IsScript(s.Agent):
		var compiled actor.Compiled
		compiled, err = actor.Script(s.Agent, actor.FromFiles(t.spec.Files), t.setup.Rules)
		source = compiled.Source
	default:
		source, err = t.builtIn(s.Agent, s)
	}
	s.source = &source
	return err
}

func (t *Trial) builtIn(name string, s *seat) (actor.Source, error) {
	kind, err := agent.FindFor(t.setup, s.controls.Role, name)
	return actor.Go(kind.New), err
}

// standIn names the agent that covers for a seat's person, or is "" for an agent's own.
func (t *Trial) standIn(s *seat) string {
	switch {
	case s.source != nil:
		return ""
	case s.Coaches():
		return UsualCoach(t.setup)
	}
	return cmp.Or(s.Understudy, t.spec.Absence.Agent)
}

// Connect gives one of [Spec.Seats] to the remote program that it was offered to.
func (t *Trial) Connect(seat int) (*actor.Port, error) {
	if seat < 0 || seat >= len(t.seats) || t.seats[seat].port == nil {
		return nil, wire.Errorf(wire.CodeDenied, "this trial has no seat %d for a remote agent", seat)
	}
	return t.seats[seat].port, t.seats[seat].port.Connect()
}

// drive puts a fresh agent in a seat.
func (t *Trial) drive(s *seat, source actor.Source) {
	seeds, tick := actor.NewSeeds(t.spec.Seed, s.index), t.setup.Spec.Tick
	seat := actor.Seat{Controls: s.controls, Spec: t.setup.Spec, Welcome: t.describe(s), Log: func(line string) { t.log(s.Player, line) }}
	seat.Welcome.Agent = &wire.AgentTerms{Seed: int(seeds.Next()), Delay: actor.Delay(s.Reaction, tick), Deadline: tick, Lockstep: t.spec.Lockstep}
	seat.Packer, _ = t.setup.Rules.(game.Packer)
	seat.Sight, seat.Allowance = s.sight, t.spec.Allowance
	terms := actor.Terms{Lockstep: t.spec.Lockstep, ErrorRate: s.ErrorRate, Recorded: s.Yoke != "", Heeded: t.heeded}
	if terms.Lockstep {
		terms.Deadline = t.answerLimit()
		seat.Welcome.Agent.Deadline = game.ToMillis(terms.Deadline)
	}
	if terms.ErrorRate > 0 {
		random, _ := agent.Find(t.setup, "random") // which every game has
		terms.Random, terms.SlipSeed = random.New(s.controls.Role, seeds.Next()), seeds.Next()
	}
	s.conduct = cmp.Or(s.conduct, new(recording.Conduct))
	s.driver = actor.NewDriver(source, seat, terms, s.conduct)
}

func (t *Trial) answerLimit() time.Duration { return cmp.Or(t.spec.Deadline, usualDeadline) }

func (t *Trial) log(player, line string) {
	if t.options.Log != nil {
		t.options.Log(player, line)
	} else {
		slog.Info("an agent printed", "attempt", t.spec.Attempt, "player", player, "text", line)
	}
}

// retire takes any agent out of a seat, without waiting for it to go.
func (t *Trial) retire(s *seat, end wire.End) {
	if d := s.driver; d != nil {
		s.driver = nil
		t.closing.Go(func() { d.Close(end) })
	}
}

// brief starts the agents, and returns when each is ready for the first tick or is dropped.
func (t *Trial) brief(ctx context.Context) error {
	for _, s := range t.seats {
		if s.source != nil {
			t.drive(s, *s.source)
		}
	}
	if err := t.catchUp(ctx); err != nil {
		return err
	}
	// Nobody need play a game that is already sure not to count.
	for _, s := range t.seats {
		if s.driver != nil && s.driver.Err() != nil && t.spec.NeedsAgents {
			s.driver.Take(0, 0)
		}
	}
	return t.checkAgents()
}

// awaitAnswers waits for every agent, however long it takes, until it is dropped.
func (t *Trial) awaitAnswers(ctx context.Context) error {
	for _, s := range t.seats {
		if s.driver != nil {
			s.driver.Await(ctx, time.Time{})
		}
	}
	return stopped(ctx)
}

// awaitAgents waits for their answers to the latest frame, up to the deadline.
func (t *Trial) awaitAgents(ctx context.Context) error {
	var until time.Time
	for _, s := range t.seats {
		if s.driver.Waits() {
			if until.IsZero() {
				until = time.Now().Add(t.answerLimit())
			}
			s.driver.Await(ctx, until)
		}
	}
	return stopped(ctx)
}

// collect queues what each agent brings to a tick.
func (t *Trial) collect(tick int, due game.Millis) {
	for _, s := range t.seats {
		if s.driver != nil && s.source == nil && !t.room.covered(s) {
			t.retire(s, relieved)
		}
		if s.driver != nil {
			t.submit(s, s.driver.Take(tick, due), due)
			if r := s.driver.Report(); r.Status != nil || r.Printed != nil {
				t.room.note(recording.Note{Player: s.Player, Status: r.Status, Printed: r.Printed})
			}
		}
	}
}

func (t *Trial) submit(s *seat, turn actor.Turn, due game.Millis) {
	if turn.Missed {
		s.conduct.Missed++
		t.room.noteMiss(s, turn.Dropped, t.standIn(s), due)
	}
	switch {
	case len(turn.Inputs) == 0:
	case s == t.coach:
		t.passOn(turn.Inputs)
	default:
		t.room.queue(s, turn.Inputs, t.standIn(s))
	}
}

func (t *Trial) conduct() (all map[string]recording.Conduct) {
	for _, s := range t.seats {
		if s.conduct != nil {
			if all == nil {
				all = map[string]recording.Conduct{}
			}
			all[s.Player] = *s.conduct
		}
	}
	return all
}

// checkAgents keeps a game with a dead partner from passing for a sound one.
func (t *Trial) checkAgents() error {
	if !t.spec.NeedsAgents {
		return nil
	}
	played := t.last.Tick - len(t.prologue)
	for _, s := range t.seats {
		if s.conduct == nil {
			continue
		}
		switch name := cmp.Or(s.Agent, t.standIn(s)); {
		case s.conduct.Error != "":
			return fmt.Errorf("the agent %s, as %s, was dropped: %s", name, s.Player, s.conduct.Error)
		case s.conduct.Missed > played/2 && s != t.coach:
			return fmt.Errorf("the agent %s, as %s, was too slow for %d of %d ticks", name, s.Player, s.conduct.Missed, played)
		}
	}
	return nil
}
