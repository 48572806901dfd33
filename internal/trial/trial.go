// Package trial runs one attempt at a trial.
//
// A [Trial] owns the clock, the queue of inputs and the recording. Each tick it
// hands the queued inputs to the game, shows every seat its frame, and records
// what happened. In real time it does so on absolute deadlines, with people
// joining through a [Link]; in lockstep it does the same without waiting.
//
// One goroutine, the one in [Trial.Run], touches the game, the agents and the
// recording. Links touch only the [room], so that no client can delay a tick.
package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Options say how this process runs a trial, where a [Spec] says what to run.
type Options struct {
	// Record is called as play begins, and its result is closed at the end.
	// If it is nil, nothing is recorded.
	Record func() (io.WriteCloser, error)

	// Open opens a recording that the spec names.
	Open func(name string) (*recording.Reader, error)

	// Agents, by player, take the place of those that the seats name.
	Agents map[string]agent.Agent

	// Epoch is when the worker's clock read zero. Play begins Phase of a tick,
	// from 0 to 1, after some whole number of ticks since then, so that the
	// ticks of different trials need not fall due together.
	Epoch time.Time
	Phase float64
}

// A Trial is one attempt.
type Trial struct {
	spec    Spec
	options Options
	setup   *game.Setup
	state   game.State
	seats   []*seat
	room    *room

	everyone game.Role // holds every seat's controls, for those who watch

	// A person's seat keeps its briefing for any agent that stands in.
	briefings map[*seat]agent.Frame
	standIns  map[*seat]agent.Agent

	began  bool           // the countdown is over
	start  time.Time      // when the clock read zero, had it never paused
	last   recording.Tick // the latest that was played
	late   []game.Millis
	paused game.Millis
	inputs []game.Input
	file   spool
	writer *recording.Writer
}

// A seat is a [Seat] with what is needed to serve it. Nothing here changes.
type seat struct {
	Seat
	role     game.Role
	controls map[string]*game.Control
	agent    agent.Agent // or nil
}

// New prepares a trial, up to the briefing.
func New(spec Spec, games game.Catalog, options Options) (t *Trial, err error) {
	defer rescue(&err)
	setup, err := games.Load(spec.Config)
	if err != nil {
		return nil, err
	}
	if err := spec.checkCast(setup.Spec); err != nil {
		return nil, err
	}
	t = &Trial{spec: spec, options: options, setup: setup, state: setup.Rules.New(spec.Seed)}
	t.briefings, t.standIns = map[*seat]agent.Frame{}, map[*seat]agent.Agent{}
	for i := range spec.Seats {
		s, err := t.newSeat(i)
		if err != nil {
			return nil, err
		}
		t.seats, t.everyone.Controls = append(t.seats, s), append(t.everyone.Controls, s.Controls...)
		if s.agent == nil && spec.Absence.Agent != "" {
			t.briefings[s] = t.frame(s, nil)
		}
	}
	if spec.Branch != nil {
		return t, t.branch()
	}
	t.room = newRoom(t)
	return t, t.show(nil)
}

func (t *Trial) newSeat(i int) (*seat, error) {
	s := &seat{Seat: t.spec.Seats[i], controls: map[string]*game.Control{}}
	s.role = game.Role{Name: strings.Join(s.Roles, "+"), Controls: s.Controls}
	for _, c := range t.setup.Spec.Controls {
		if s.role.Holds(c.Name) {
			s.controls[c.Name] = &c
		}
	}
	switch given := t.options.Agents[s.Player]; {
	case given != nil:
		s.agent = given
	case s.Yoke != "":
		var err error
		s.agent, err = t.newYoke(s)
		return s, err
	case s.Agent != "":
		var err error
		s.agent, err = t.newAgent(s.Agent, s, i)
		return s, err
	case t.spec.Lockstep:
		return nil, fmt.Errorf("player %q needs an agent to play in lockstep", s.Player)
	}
	return s, nil
}

func (t *Trial) newAgent(name string, s *seat, index int) (agent.Agent, error) {
	kind, err := agent.Find(t.setup, name)
	if err != nil {
		return nil, err
	}
	// An agent's seed must not let it foresee the game's draws.
	const firstAgentStream = 1 << 32
	seeds := dmath.NewRand(t.spec.Seed, firstAgentStream+uint64(index))
	return kind.New(s.role, uint64(seeds.IntN(1<<31-1))), nil
}

// An interruption is a reason to stop that is nobody's fault.
type interruption struct{ error }

func (i interruption) Unwrap() error { return i.error }

// Run plays the trial, once. When it returns, the recording is closed and every
// link has been told the result. If ctx ends first, its cause is the reason.
func (t *Trial) Run(ctx context.Context) recording.Result {
	scores, err := t.play(ctx)
	result := recording.Result{Status: recording.Completed, Ticks: t.last.Tick, Duration: t.last.Time, Scores: scores}
	if err != nil {
		result.Status, result.Reason = recording.Failed, err.Error()
	}
	if errors.As(err, new(interruption)) {
		result.Status = recording.Interrupted
		if !t.began {
			result.Status = recording.Cancelled
		} else if away, ok := errors.AsType[dropout](err); ok {
			result.Dropouts = away.players
		}
	}
	if len(t.late) > 0 {
		result.Timing = &recording.Timing{LateMedian: quantile(t.late, 0.5), LateP99: quantile(t.late, 0.99), LateMax: quantile(t.late, 1), Paused: t.paused}
	}
	result.Players = t.room.attendance()

	// A trial that cannot be proved did not complete.
	if err := t.closeRecording(result); err != nil {
		result.Status, result.Reason, result.Scores = recording.Failed, "the recording could not be saved: "+err.Error(), nil
	}
	t.room.close(&wire.End{Status: string(result.Status), Scores: result.Scores})
	return result
}

func (t *Trial) play(ctx context.Context) (scores game.Scores, err error) {
	defer rescue(&err)
	if !t.spec.Lockstep {
		if t.start, err = t.gather(ctx); err != nil {
			return nil, err
		}
	}
	t.began = true
	if err := t.openRecording(); err != nil {
		return nil, fmt.Errorf("the recording could not be started: %w", err)
	}

	for done := false; !done; {
		tick := recording.Tick{Tick: t.last.Tick + 1, Time: t.nextDue()}
		if t.spec.Lockstep {
			err = stopped(ctx)
		} else {
			err = t.await(ctx, &tick)
		}
		if err != nil {
			return nil, err
		}
		if done, err = t.step(tick); err != nil {
			return nil, err
		}
	}
	if err := t.checkAttendance(); err != nil {
		return nil, err
	}
	return t.state.Scores(), nil
}

func (t *Trial) nextDue() game.Millis { return t.last.Time + t.last.Hold + t.setup.Spec.Tick }

func (t *Trial) step(tick recording.Tick) (done bool, err error) {
	tick.Inputs, tick.Notes = t.room.drain()
	done = t.advance(&tick)

	// Players come before the disk, but a tick that was played is recorded.
	previous := t.last
	t.last = tick
	showErr := t.show(tick.Events)
	if err := t.record(tick); err != nil {
		t.last = previous
		return false, fmt.Errorf("the recording could not be written: %w", err)
	}
	return done, showErr
}

// advance gives a tick's inputs to the game, and notes in it what came of them.
func (t *Trial) advance(tick *recording.Tick) (done bool) {
	t.inputs = t.inputs[:0]
	for _, in := range tick.Inputs {
		t.inputs = append(t.inputs, in.Input)
	}
	out := t.state.Step(t.inputs)
	tick.Hold, tick.Events = out.Hold, out.Events
	return out.Done || tick.Tick == t.spec.Limit
}

// show gives each seat the latest frame, and queues the agents' answers.
func (t *Trial) show(events []game.Event) (err error) {
	defer rescue(&err)
	covered := t.display(events)
	for _, s := range t.seats {
		if s.agent != nil {
			err = t.submit(s, s.agent.Act(t.frame(s, events)))
		} else if slices.Contains(covered, s) {
			err = t.submit(s, t.standIns[s].Act(t.frame(s, events)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// display sends the latest frame to people, and returns the seats in which an agent stands in for one.
func (t *Trial) display(events []game.Event) (covered []*seat) {
	frame := func(role game.Role) wire.Frame {
		return wire.Frame{Tick: t.last.Tick, Time: t.last.Time, Hold: t.last.Hold, View: t.state.View(role), Events: role.Heard(events)}
	}
	if !t.spec.Lockstep {
		t.room.display(frame(t.everyone))
	}
	for _, s := range t.seats {
		if s.agent == nil && t.room.send(s, frame(s.role)) {
			covered = append(covered, s)
		}
	}
	return covered
}

func (t *Trial) frame(s *seat, events []game.Event) agent.Frame {
	return agent.Frame{Tick: t.last.Tick, Time: t.last.Time, View: t.state.View(s.role), Events: s.role.Heard(events)}
}

// submit queues the inputs of a seat's own agent, or of its stand-in.
func (t *Trial) submit(s *seat, inputs []game.Input) error {
	standIn := ""
	if s.agent == nil {
		standIn = t.spec.Absence.Agent
	}
	for _, in := range inputs {
		if s.Yoke == "" {
			in.At, in.Presence = t.nextDue(), ""
		}
		if err := s.check(in); err != nil {
			return fmt.Errorf("agent %s: %w", cmp.Or(standIn, s.Agent), err)
		}
		t.room.queue(s, recording.Input{Input: in, Player: s.Player, Agent: standIn})
	}
	return nil
}

// check refuses an input that is not the seat's to make.
func (s *seat) check(in game.Input) error {
	control := s.controls[in.Control]
	if control == nil {
		return fmt.Errorf("%q is not a control of the role %s, which has: %s", in.Control, s.role.Name, strings.Join(s.Controls, ", "))
	} else if in.Presence != "" {
		return nil
	}
	return control.Check(in)
}

func stopped(ctx context.Context) error {
	if ctx.Err() != nil {
		return interruption{context.Cause(ctx)}
	}
	return nil
}

// rescue turns a panic in a game or an agent into an error, so that it costs
// one trial and not every trial in the process.
func rescue(err *error) {
	if p := recover(); p != nil {
		slog.Error("a game or an agent panicked", "panic", p, "stack", string(debug.Stack()))
		*err = fmt.Errorf("panic: %v", p)
	}
}
