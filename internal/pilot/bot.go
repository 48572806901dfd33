package pilot

import (
	"context"
	"errors"
	"time"

	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// patience is how many waits in a row a bot lets run out before it leaves.
const patience = 20

// A lobby is a [hub.Visit], or a socket that leads to one.
type lobby interface {
	Handle(wire.ToLobby) error
	Messages() <-chan wire.FromLobby
	Leave()
}

type bot struct {
	pilot  *pilot
	token  string
	lobby  lobby
	sent   int          // messages, to this lobby
	status *wire.Status // the latest
	lapses int

	turns, lifetime int // after which it never returns, unless that is 0
	gone            bool
}

func (b *bot) connect(ctx context.Context) (err error) {
	if f := b.pilot.faults; f != nil {
		b.lobby, err = f.server.Visit(ctx, b.token)
	} else {
		b.lobby, err = b.pilot.hub.Visit(b.token)
	}
	b.sent, b.status = 0, &wire.Status{}
	if err != nil {
		return err
	}
	return b.refresh(ctx)
}

// send says something to the hub, and takes the status that follows.
func (b *bot) send(ctx context.Context, m wire.ToLobby) error {
	if err := b.lobby.Handle(m); err != nil {
		return err
	}
	b.sent++
	return b.await(ctx, func() bool { return b.status.Heard == b.sent })
}

func (b *bot) refresh(ctx context.Context) error {
	return b.send(ctx, wire.ToLobby{Refresh: &struct{}{}})
}

// await listens until something is so.
func (b *bot) await(ctx context.Context, done func() bool) error {
	for !done() {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case m := <-b.lobby.Messages():
			if err := b.hear(m); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bot) hear(m wire.FromLobby) error {
	switch {
	case m.Error != nil && m.Error.Code == wire.CodeBadMessage:
		return nil // over a socket, a partner's going can overtake a message
	case m.Error != nil:
		return m.Error
	case m.Status == nil:
		return errors.New("the hub ended a bot's visit")
	}
	if b.status = m.Status; m.Status.Last != nil {
		return b.pilot.saw(m.Status.Last)
	}
	return nil
}

func (b *bot) inTrial() bool {
	return b.status.Phase == wire.PhasePlaying || b.status.Waiting != nil && b.status.Waiting.Until.IsZero()
}

func (b *bot) inIntake() bool {
	s := b.status
	return s.Consent != nil || s.Check != nil || s.Form != nil && s.Form.Session == 0 || s.Step != nil && s.Step.Session == 0
}

func (b *bot) awaitResult(ctx context.Context) error {
	return b.await(ctx, func() bool { return !b.inTrial() })
}

// waitsFor returns the time that it can do nothing until, or zero.
func (b *bot) waitsFor() time.Time {
	switch s := b.status; s.Phase {
	case wire.PhaseResting:
		return s.Break.Opens
	case wire.PhaseWaiting:
		return s.Waiting.Until
	}
	return time.Time{}
}

func (b *bot) done() bool { return b.gone || b.status.Phase == wire.PhaseFinished }

func (b *bot) hasTurn() bool {
	return !b.done() && !b.inTrial() && b.waitsFor().IsZero() && b.status.Halt != wire.NotReady
}

// act does what its status asks for, if another bot has not seen to that.
func (b *bot) act(ctx context.Context) (did bool, err error) {
	if err := b.refresh(ctx); err != nil || !b.hasTurn() {
		return false, err
	}
	var m wire.ToLobby
	if b.lapses++; !b.status.Lapsed {
		b.lapses = 0
	}
	switch s := b.status; {
	case s.Consent != nil:
		m.Decision = &wire.Decision{Version: s.Consent.Version, Agree: true}
		for _, option := range s.Consent.Options {
			m.Decision.Options = append(m.Decision.Options, option.Name)
		}
	case s.Check != nil:
		const ample = 10_000
		b.pilot.rehearsal.Measured(b.token)
		m.Equipment = &wire.Equipment{FrameRate: ample, Width: ample, Height: ample, Devices: s.Check.Devices}
	case s.Form != nil:
		m.Answers = answer(s.Form.Step, b.pilot.rehearsal.Questionnaire(b.token))
	case s.Break != nil && len(s.Break.Slots) > 0:
		m.Book = &wire.Booking{Start: s.Break.Slots[0].Start}
	case s.Break != nil || b.lapses > patience:
		m.Leave = &struct{}{}
	default:
		m.Commit = &wire.Commit{Step: s.Step.ID}
	}
	return true, b.send(ctx, m)
}

// answer passes any quiz, and otherwise takes the first of everything.
func answer(step int, form *study.Questionnaire) *wire.Answers {
	answers := &wire.Answers{Step: step, To: map[string]wire.Answer{}}
	for _, q := range form.Questions {
		var a wire.Answer
		switch {
		case q.Correct != nil:
			a.Chosen = q.Correct
		case q.Options != nil:
			a.Chosen = []int{1}
		case q.Range != nil:
			a.Number = &q.Range.From
		default:
			a.Text = "typed by a bot"
		}
		answers.To[q.Name] = a
	}
	return answers
}
