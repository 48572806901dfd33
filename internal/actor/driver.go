package actor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const (
	// An actor is dropped if one turn takes longer than its patience. The first
	// is longer, for a program to start or connect.
	leastPatience = 5 * time.Second
	firstPatience = 30 * time.Second

	// exitLimit is how long an actor has to tidy up after the trial.
	exitLimit = 2 * time.Second

	maxInputs = 256  // in a turn, counting those that are refused
	maxEvents = 1000 // that are saved up for an actor that is behind
)

var errFlood = fmt.Errorf("it sent more than %d messages in one turn", maxInputs)

// Terms are those on which an actor plays.
type Terms struct {
	Lockstep bool
	Deadline time.Duration // for an answer, in lockstep

	// Each tick is a slip by the chance ErrorRate, and then Random works the controls.
	ErrorRate float64
	Random    agent.Agent
	SlipSeed  uint64

	// Recorded says that its inputs bring their own times, comings and goings.
	Recorded bool

	// Heeded reports, on any goroutine, whether the actor's reports go anywhere.
	Heeded func() bool
}

// A Driver works an actor for a trial, whose goroutine alone may call it.
//
// The actor takes turns: it is shown no frame until it has answered the last.
// If it is behind, it is then shown the newest, with all the events since.
type Driver struct {
	actor  Actor
	seat   *Seat
	terms  Terms
	inline bool // the actor runs on the trial's goroutine
	slips  *slips
	latest map[string]game.Millis // by control, if the inputs bring their own times
	inputs []game.Input
	status []byte // the latest, which only the actor's turns touch

	conduct *recording.Conduct
	shown   int // the tick of the latest frame, or -1
	dropped bool

	ctx      context.Context
	stop     context.CancelCauseFunc // with the reason that the actor is dropped
	wake     chan struct{}           // there is a frame or an end
	progress chan struct{}           // there is an answer
	gone     chan struct{}           // the actor is closed

	mu       sync.Mutex
	next     *agent.Frame // that the actor has yet to be shown
	end      *wire.End
	since    time.Time // when its turn began, or zero
	answered int       // the tick of the latest frame that it has answered, or -1
	pending  []pending
	refusals []error // since the last tick
	mistakes []error // likewise
	report   Report
}

// A pending input waits for its tick.
type pending struct {
	game.Input
	tick  int
	meant game.Millis // the time of the tick that it would have had with no delay
}

// NewDriver seats an actor, and keeps its record in conduct.
func NewDriver(source Source, seat Seat, terms Terms, conduct *recording.Conduct) *Driver {
	d := &Driver{
		seat: &seat, terms: terms, conduct: conduct, shown: -1, answered: -1, latest: map[string]game.Millis{},
		inline: source.Pace == Instant || source.Pace == Bounded && terms.Lockstep,
		wake:   make(chan struct{}, 1), progress: make(chan struct{}, 1), gone: make(chan struct{}),
	}
	d.ctx, d.stop = context.WithCancelCause(context.Background())
	if terms.ErrorRate > 0 {
		d.slips = newSlips(seat.Controls, terms)
	}
	log := seat.Log
	seat.driver, seat.Log = d, boundLog(func(line string) { log(line); d.print(line) })
	d.actor = source.New(&seat)
	return d
}

// Show gives the actor a frame. It waits only for one that needs no deadline.
func (d *Driver) Show(f agent.Frame) {
	first := d.shown < 0
	d.shown = f.Tick
	switch {
	case d.dropped:
	case d.inline:
		d.turn(f)
	case first:
		d.since = time.Now()
		go d.work(f)
	default:
		d.mu.Lock()
		if old := d.next; old != nil {
			f.Events, f.Inputs = newest(old.Events, f.Events), newest(old.Inputs, f.Inputs)
		}
		d.next = new(f)
		d.mu.Unlock()
		signal(d.wake)
	}
}

func newest[T any](older, newer []T) []T {
	all := slices.Concat(older, newer)
	return all[max(len(all)-maxEvents, 0):]
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// work is the actor's own goroutine.
func (d *Driver) work(briefing agent.Frame) {
	defer close(d.gone)
	d.turn(briefing)
	for d.ctx.Err() == nil {
		d.mu.Lock()
		f, end := d.next, d.end
		d.next = nil
		if f != nil {
			d.since = time.Now()
		}
		d.mu.Unlock()
		switch {
		case f != nil:
			d.turn(*f)
		case end != nil:
			d.actor.Close(d.ctx, wire.FromTrial{End: end})
			return
		default:
			select {
			case <-d.wake:
			case <-d.ctx.Done():
			}
		}
	}
	d.actor.Close(d.ctx, wire.FromTrial{Error: wire.Errorf(wire.CodeDropped, "%v", context.Cause(d.ctx))})
}

func (d *Driver) turn(f agent.Frame) {
	inputs, err := d.answer(f)
	if err != nil {
		d.stop(err)
		return
	}
	d.askStatus()
	d.mu.Lock()
	for _, in := range inputs {
		d.pending = append(d.pending, pending{in, f.Tick + 1 + d.seat.Welcome.Agent.Delay, f.Time + f.Hold + d.seat.Spec.Tick})
	}
	d.answered, d.since = f.Tick, time.Time{}
	d.mu.Unlock()
	if !d.inline {
		signal(d.progress)
	}
}

// answer drops an actor for a bad input, since one that can be told of it has been.
func (d *Driver) answer(f agent.Frame) (inputs []game.Input, err error) {
	defer func() {
		if p := recover(); p != nil {
			slog.Error("an agent panicked", "panic", p, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	if inputs, err = d.actor.Answer(d.ctx, f); err != nil {
		return nil, err
	} else if len(inputs) > maxInputs && !d.terms.Recorded {
		return nil, errFlood
	}
	for _, in := range inputs {
		if !d.terms.Recorded {
			in.Presence = ""
		}
		if err := d.seat.Check(in); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// refuse counts a message of the actor's that was not acted on.
func (d *Driver) refuse(why error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.refusals = append(d.refusals, errors.New(Tidy(why.Error())))
}

// noteMistake counts a mistake in the actor's program, which it has survived.
func (d *Driver) noteMistake(mistake error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.mistakes = append(d.mistakes, mistake)
}

// Await waits for the answer to the latest frame, until a time. If that is zero,
// it waits until the actor has answered or is dropped.
func (d *Driver) Await(ctx context.Context, until time.Time) {
	for !d.inline && ctx.Err() == nil {
		d.mu.Lock()
		answered, wait := d.answered >= d.shown, d.checkPatience()
		d.mu.Unlock()
		if !until.IsZero() {
			wait = min(wait, time.Until(until))
		}
		if answered || wait <= 0 {
			return
		}
		select {
		case <-d.progress:
		case <-time.After(wait):
		case <-ctx.Done():
		case <-d.ctx.Done():
			return
		}
	}
}

// Waits reports whether there is any point in [Driver.Await].
func (d *Driver) Waits() bool { return !d.inline }

// checkPatience drops an actor whose turn has lasted too long, or says how long it has left.
func (d *Driver) checkPatience() (left time.Duration) {
	const deadlines = 5
	patience := max(leastPatience, deadlines*d.terms.Deadline)
	if d.answered < 0 {
		patience = max(patience, firstPatience)
	}
	if d.since.IsZero() {
		return patience
	}
	if left = patience - time.Since(d.since); left <= 0 {
		advice := ""
		if h, ok := d.actor.(interface{ silence() string }); ok {
			advice = "; " + h.silence()
		}
		d.stop(fmt.Errorf("it gave no answer for %v%s", patience, advice))
	}
	return left
}

// Err returns the reason that the actor has been dropped, or nil.
func (d *Driver) Err() error { return context.Cause(d.ctx) }

// A Turn is what an actor brings to a tick.
type Turn struct {
	Inputs  []game.Input // valid until the next is taken
	Missed  bool         // it had answered the briefing, but not the frame before
	Dropped error        // why it is out, in the first turn that finds it so
}

// Take returns the turn for a tick that falls due at a time.
func (d *Driver) Take(tick int, due game.Millis) Turn {
	turn := d.take(tick, due)
	if d.slips != nil && !d.dropped {
		turn.Inputs = d.slips.apply(turn.Inputs, due)
	}
	return turn
}

// TakeLast returns all that the actor has yet to do, when no tick is to follow.
func (d *Driver) TakeLast(due game.Millis) Turn {
	d.mu.Lock()
	for i := range d.pending {
		d.pending[i].tick = 0
	}
	d.mu.Unlock()
	return d.Take(d.shown+1, due)
}

func (d *Driver) take(tick int, due game.Millis) (turn Turn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.dropped {
		d.checkPatience()
	}
	for _, why := range d.refusals {
		d.conduct.Refuse(why)
	}
	for _, mistake := range d.mistakes {
		*d.conduct = d.conduct.Add(recording.Conduct{Mistakes: 1, Mistake: Tidy(mistake.Error())})
	}
	d.refusals, d.mistakes = nil, nil
	if !d.dropped && d.ctx.Err() != nil {
		d.dropped, d.conduct.Error = true, Tidy(d.Err().Error())
		turn.Dropped = errors.New(d.conduct.Error)
	}
	turn.Missed = d.dropped || d.answered >= 0 && d.answered < tick-1
	if d.dropped {
		return turn
	}

	d.inputs = d.inputs[:0]
	for _, p := range d.pending {
		if p.tick > tick {
			break
		}
		if d.terms.Recorded {
			p.At = max(p.At+(due-p.meant), d.latest[p.Control])
			d.latest[p.Control] = p.At
		} else {
			p.At, p.Presence = due, ""
		}
		d.inputs = append(d.inputs, p.Input)
	}
	d.pending = slices.Delete(d.pending, 0, len(d.inputs))
	turn.Inputs = d.inputs
	return turn
}

// Close tells the actor how the trial ended, and returns when it has gone. It is
// the last call, and may be made on a goroutine of its own.
func (d *Driver) Close(end wire.End) {
	over := errors.New("the trial has ended")
	defer d.stop(over)
	if d.inline || d.shown < 0 {
		d.actor.Close(d.ctx, wire.FromTrial{End: &end})
		return
	}
	d.mu.Lock()
	d.end = &end
	d.mu.Unlock()
	signal(d.wake)
	// Asking, and then force. Only a Go value that never returns outlasts both.
	for range 2 {
		select {
		case <-d.gone:
			return
		case <-time.After(exitLimit):
			d.stop(over)
		}
	}
}
