// Package trial runs one attempt at a trial.
//
// A [Trial] owns the clock, the queue of inputs and the recording. Each tick it
// hands the queued inputs to the game, shows every seat its frame, and records
// what happened. In real time it does so on absolute deadlines, with people
// joining through a [Link]; in lockstep it does the same without waiting.
//
// One goroutine, the one in [Trial.Run], touches the game and the recording.
// Links touch only the [room], and in real time each agent has a goroutine of its
// own, so that neither can delay a tick.
package trial

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/typed"
	"github.com/drillhall/drillhall/internal/voice"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Options say how this process runs a trial, where a [Spec] says what to run.
type Options struct {
	// Record is called as play begins, and its result is closed at the end.
	// If it is nil, nothing is recorded.
	Record func() (io.WriteCloser, error)

	// Transcript is called when a person first types something in the game, for
	// the file that keeps it. If it is nil, their words are shown but not kept.
	Transcript func() (io.WriteCloser, error)

	// Voice carries and keeps what people say, if their seats let them talk.
	Voice voice.Options

	// Open opens a recording that the spec names.
	Open func(name string) (*recording.Reader, error)

	// Typed returns what was typed in one, so that its branch can show the words.
	Typed func(name string) (typed.Words, error)

	// Setups, if it is set, is that of every trial with the same games.
	Setups *Setups

	// Agents, by player, take the place of those that the seats name.
	Agents map[string]agent.Agent

	// Programs holds the agents that the machine's owner has allowed, by the names
	// that seats give. A spec alone can start no command.
	Programs map[string]actor.Source

	// Log takes each line that an agent prints, on any goroutine. By default it
	// goes to the program's log.
	Log func(player, line string)

	// Advised takes each piece of advice, in order and with any typed text. It
	// must not block.
	Advised func(recording.Advice)

	// Direct opens the way to a director, for a game that has one.
	Direct func(announcement any, seed uint64) (Director, error)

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

	everyone game.Role // holds every control in the game, for those who watch
	coach    *seat     // or nil

	direction *direction // or nil

	prologue [][]game.Input // of each tick that a branch shares with its parent
	closing  sync.WaitGroup // agents that are on their way out

	alarm    *time.Timer
	paceFrom time.Time // as start is, for a trial that is only paced

	over   bool           // the last tick has been played
	began  bool           // the countdown is over
	start  time.Time      // when the clock read zero, had it never paused
	last   recording.Tick // the latest that was played
	late   lateness
	saved  bytes.Buffer
	paused game.Millis
	inputs []game.Input
	file   spool
	writer *recording.Writer

	transcript transcript
}

// A seat is a [Seat] with what is needed to serve it.
type seat struct {
	Seat
	index    int
	controls *actor.Controls
	asides   []string      // those of its controls that work in a pause
	sight    game.Role     // whose view it has
	source   *actor.Source // of its own agent, or nil
	port     *actor.Port   // if that is remote

	// Only the trial's goroutine may touch these.
	driver   *actor.Driver      // of the agent that holds it now, or nil
	conduct  *recording.Conduct // of all that have, or nil
	briefing agent.Frame        // for any that stands in for a person
}

// New prepares a trial, up to the briefing. It starts nothing that must be stopped.
func New(spec Spec, games game.Catalog, options Options) (t *Trial, err error) {
	defer rescue(&err)
	setup, err := options.Setups.load(games, spec.Config)
	if err != nil {
		return nil, err
	}
	if err := spec.checkCast(setup.Spec); err != nil {
		return nil, err
	}
	spec.Config = setup.Config // which may be shared
	t = &Trial{spec: spec, options: options, setup: setup, state: setup.Rules.New(spec.Seed), transcript: transcript{words: typed.Words{}}}
	for i, planned := range spec.Seats {
		s := &seat{Seat: planned, index: i, sight: game.Role{Name: strings.Join(planned.Roles, "+"), Controls: planned.Controls}}
		t.seats, s.controls = append(t.seats, s), actor.NewControls(setup.Spec, s.sight)
		if s.asides = t.asidesOf(s); s.Coaches() {
			t.coach = s
		}
		if err := t.findAgent(s); err != nil {
			return nil, err
		}
	}
	for _, c := range setup.Spec.Controls {
		t.everyone.Controls = append(t.everyone.Controls, c.Name)
	}
	if err := t.findDirector(); err != nil {
		return nil, err
	}
	if t.coach != nil {
		t.coach.sight = t.playersSight()
	}
	for _, s := range t.seats {
		if s.source == nil && (spec.Absence.Agent != "" || s.Understudy != "") {
			s.briefing = t.frame(s, nil)
		}
	}
	if spec.Branch != nil {
		if err := t.branch(); err != nil {
			return nil, err
		}
	}
	t.room = newRoom(t)
	t.vacateOpenSeats()
	if err := t.gatherParty(); err != nil {
		return nil, err
	}
	t.display(nil)
	return t, nil
}

// An interruption is a reason to stop that is nobody's fault.
type interruption struct{ error }

func (i interruption) Unwrap() error { return i.error }

// Run plays the trial, once. When it returns, the recording is closed, every
// link has been told the result, and every agent has gone. If ctx ends first, its
// cause is the reason.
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
	result.Timing = t.late.timing(t.paused)
	result.Players, result.Agents = t.room.attendance(), t.conduct()

	// A trial that cannot be proved did not complete.
	if err := t.closeRecording(result); err != nil {
		result.Status, result.Reason, result.Scores = recording.Failed, "the recording could not be saved: "+pathless(err).Error(), nil
	}
	if result.Status == recording.Completed {
		t.awaitReview(ctx)
	}
	end := wire.End{Status: string(result.Status), Scores: result.Scores}
	t.room.close(&end)
	for _, s := range t.seats {
		t.retire(s, end)
	}
	t.closing.Wait()
	return result
}

func (t *Trial) play(ctx context.Context) (scores game.Scores, err error) {
	defer rescue(&err)
	if err := t.brief(ctx); err != nil {
		return nil, err
	}
	if !t.spec.Lockstep {
		if t.start, err = t.gather(ctx); err != nil {
			return nil, err
		}
	}
	t.began = true
	if d := t.direction; d != nil {
		if err := d.Start(d.obeyed); err != nil {
			return nil, fmt.Errorf("the director could not be reached: %w", err)
		}
		defer d.Close()
	}
	if err := t.openRecording(); err != nil {
		return nil, fmt.Errorf("the recording could not be started: %w", pathless(err))
	}

	for !t.over {
		tick := recording.Tick{Tick: t.last.Tick + 1, Time: t.nextDue()}
		if t.spec.Lockstep {
			if err = t.awaitAgents(ctx); err == nil && t.spec.Paced {
				err = t.keepPace(ctx, tick)
			}
		} else {
			err = t.await(ctx, &tick)
		}
		if err != nil {
			return nil, err
		}
		if err = t.step(ctx, tick); err != nil {
			return nil, err
		}
	}
	if err := t.checkAttendance(); err != nil {
		return nil, err
	}
	if err := t.checkAgents(); err != nil {
		return nil, err
	}
	return t.state.Scores(), nil
}

// Statistics returns the game's, once the trial has been run, or nil if it has none.
func (t *Trial) Statistics() fmt.Stringer {
	if s, ok := t.state.(game.Statistician); ok {
		return s.Statistics()
	}
	return nil
}

func (t *Trial) nextDue() game.Millis { return t.last.Time + t.last.Hold + t.setup.Spec.Tick }

func (t *Trial) step(ctx context.Context, tick recording.Tick) error {
	directions, err := t.takeDirections(ctx, tick.Time)
	if err != nil {
		return err
	}
	t.collect(tick.Tick, tick.Time)
	tick.Inputs, tick.Notes = t.room.drain(tick.Time)
	tick.Inputs = append(tick.Inputs, directions...)
	if err := t.transcribe(); err != nil {
		return err
	}
	t.over = t.advance(&tick)

	// Players come before the disk, but a tick that was played is recorded.
	previous := t.last
	t.last = tick
	showErr := t.show(tick.Events)
	if t.over && showErr == nil {
		tick.Notes = append(tick.Notes, t.sumUp(ctx)...)
	}
	t.transcript.withhold(tick.Notes)
	if err := t.record(tick); err != nil {
		t.last = previous
		return fmt.Errorf("the recording could not be written: %w", pathless(err))
	}
	return showErr
}

// advance gives a tick's inputs to the game, and notes in it what came of them.
func (t *Trial) advance(tick *recording.Tick) (done bool) {
	t.inputs = t.inputs[:0]
	for _, in := range tick.Inputs {
		t.inputs = append(t.inputs, in.Input)
	}
	out := t.state.Step(t.inputs)
	tick.Hold, tick.Events = out.Hold, out.Events
	t.tellDirector(tick)
	return out.Done || tick.Tick == t.spec.Limit
}

// show gives each seat the latest frame.
func (t *Trial) show(events []game.Event) (err error) {
	defer rescue(&err)
	t.display(events)
	t.room.party.move(t.state)
	for _, s := range t.seats {
		if s.driver != nil {
			s.driver.Show(t.frame(s, events))
		}
	}
	return nil
}

// display sends the latest frame to people.
func (t *Trial) display(events []game.Event) {
	if t.spec.Lockstep && !t.spec.Paced {
		return
	}
	common := new(actor.Message(t.frameFor(t.everyone, events)))
	t.room.display(*common, t.last.Notes)
	for _, s := range t.seats {
		switch {
		case s.source != nil:
		case t.setup.Spec.OneView && s != t.coach && len(s.sight.Heard(events)) == len(common.Events):
			t.room.send(s, common)
		default:
			t.room.send(s, new(actor.Message(t.frame(s, events))))
		}
	}
}

func (t *Trial) frame(s *seat, events []game.Event) agent.Frame {
	f := t.frameFor(s.sight, events)
	if s == t.coach {
		f.Inputs = slices.Clone(t.inputs)
	}
	return f
}

func (t *Trial) frameFor(role game.Role, events []game.Event) agent.Frame {
	f := agent.Frame{Tick: t.last.Tick, Time: t.last.Time, Hold: t.last.Hold, View: t.state.View(role), Events: role.Heard(events), Last: t.over}
	t.transcript.words.Restore(&f)
	return f
}

func stopped(ctx context.Context) error {
	if ctx.Err() != nil {
		return interruption{context.Cause(ctx)}
	}
	return nil
}

// rescue turns a panic in a game into an error, so that it costs
// one trial and not every trial in the process.
func rescue(err *error) {
	if p := recover(); p != nil {
		slog.Error("a game panicked", "panic", p, "stack", string(debug.Stack()))
		*err = fmt.Errorf("panic: %v", p)
	}
}
