package pilot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// patience is how many waits in a row a bot lets run out before it leaves.
const patience = 100

type bot struct {
	pilot  *pilot
	token  string
	visit  *hub.Visit
	status *wire.Status // the latest
	lapses int
}

// send says something to the hub, and takes the status that follows.
func (b *bot) send(m wire.ToLobby) error {
	if err := b.visit.Handle(m); err != nil {
		return err
	}
	return b.hear(<-b.visit.Messages())
}

func (b *bot) refresh() error { return b.send(wire.ToLobby{Refresh: &struct{}{}}) }

func (b *bot) hear(m wire.FromLobby) error {
	if m.Status == nil {
		return errors.New("the hub ended a bot's visit")
	}
	b.status = m.Status
	if last := m.Status.Last; last != nil && last.Status != string(recording.Completed) {
		return fmt.Errorf("the attempt %s ended as %s", last.Attempt, last.Status)
	} else if last != nil {
		b.pilot.saw(last.Attempt)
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

func (b *bot) awaitResult(ctx context.Context) (err error) {
	for err == nil && b.inTrial() {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case m := <-b.visit.Messages():
			err = b.hear(m)
		}
	}
	return err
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

func (b *bot) hasTurn() bool { return b.status.Phase != wire.PhaseFinished && b.waitsFor().IsZero() }

// act does what its status asks for, if another bot has not seen to that.
func (b *bot) act() (did bool, err error) {
	if err := b.refresh(); err != nil || !b.hasTurn() {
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
		b.visit.Waited(0)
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
	return true, b.send(m)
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
