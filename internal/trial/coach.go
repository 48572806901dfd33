package trial

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/time/rate"
)

// A coach may give a piece of advice each second of play, a few at a time.
const (
	adviceBurst = 3
	maxAdvice   = 500 // during a game
	maxSummary  = 5   // after it
)

// Coaching says when players are shown a coach's advice. All of it is recorded.
type Coaching struct {
	During bool `json:"during,omitempty"` // what is given during play, at once
	After  bool `json:"after,omitempty"`  // what is given after the last tick, with the scores

	// Time is how long a person has for the second, and Phrases what they can
	// say by naming its topic.
	Time    time.Duration `json:"time,omitempty"`
	Phrases []wire.Advice `json:"phrases,omitempty"`
}

// CoachRole returns the role that stands outside the partition of controls.
func CoachRole() game.Role { return game.Role{Name: "coach", Controls: []string{agent.Advise}} }

// UsualCoach names the agent that stands in for a person who coaches: the game's
// own, if it has one.
func UsualCoach(setup *game.Setup) string {
	kinds := agent.Kinds(setup)
	return kinds[slices.IndexFunc(kinds, func(k agent.Kind) bool { return k.Coach })].Name
}

// playersSight is what the players know between them, which is less than a trainer does.
func (t *Trial) playersSight() game.Role {
	sight := game.Role{Name: t.coach.sight.Name}
	for _, c := range t.setup.Spec.Controls {
		if !c.Outside {
			sight.Controls = append(sight.Controls, c.Name)
		}
	}
	return sight
}

func (t *Trial) describeCoaching(s *seat) *wire.Coaching {
	if t.coach == nil {
		return nil
	}
	c := &wire.Coaching{During: t.spec.Coaching.During, After: t.spec.Coaching.After}
	if s == t.coach {
		players := Seat{Seat: recording.Seat{Controls: s.sight.Controls}}
		c.Controls, c.Phrases = players.Describe(t.setup.Spec), t.spec.Coaching.Phrases
	}
	return c
}

// coaching is a room's account of advice.
type coaching struct {
	terms   Coaching
	advised func(recording.Advice)
	pace    *rate.Limiter // on the trial's clock

	given, summed int          // pieces in all, and after the game
	review        *wire.Review // once the game is over
	reviewed      chan struct{}
}

func newCoaching(t *Trial) coaching {
	return coaching{terms: t.spec.Coaching, advised: t.options.Advised, pace: rate.NewLimiter(1, adviceBurst), reviewed: make(chan struct{}, 1)}
}

// advise shows and records a piece of advice, given after a tick at a time.
func (r *room) advise(coach *seat, a recording.Advice, now game.Millis) error {
	switch a.After = r.review != nil; {
	case a.After && r.summed == maxSummary:
		return wire.Errorf(wire.CodeBadInput, "a coach can give up to %d pieces of advice after a game", maxSummary)
	case a.After:
		r.summed, a.Shown = r.summed+1, r.terms.After
	case r.given == maxAdvice:
		return wire.Errorf(wire.CodeBadInput, "a coach can give up to %d pieces of advice during a game", maxAdvice)
	case !r.pace.AllowN(r.epoch.Add(now.Duration()), 1):
		return wire.Errorf(wire.CodeBadInput, "a coach can give one piece of advice a second, and up to %d at once", adviceBurst)
	default:
		players := slices.DeleteFunc(slices.Clone(r.guests), func(g *guest) bool { return g.seat == coach })
		a.Shown = r.terms.During && (len(players) == 0 || slices.ContainsFunc(players, func(g *guest) bool { return g.seated }))
	}
	r.given++
	a.Number = r.given
	for _, g := range r.audience() {
		if g.seat == coach || a.Shown && !a.After {
			g.post(wire.FromTrial{Advice: &wire.Advice{Text: a.Text}})
		}
	}
	if r.advised != nil {
		r.advised(a)
	}
	if a.Typed {
		a.Text = ""
	}
	r.notes = append(r.notes, recording.Note{Player: coach.Player, Advice: &a})
	return nil
}

// advise takes a person's advice. A topic is kept for good, so it must be the study's.
func (l *Link) advise(in game.Input) error {
	r := l.room
	said, _ := actor.ReadAdvice(in) // which has been checked
	phrase := wire.Advice{Topic: said.Topic, Text: said.Text}
	if said.Evidence != "" || said.Topic != "" && !slices.Contains(r.terms.Phrases, phrase) {
		return wire.Errorf(wire.CodeBadInput, "a person's advice is text alone, or one of the study's phrases")
	}
	return r.advise(l.guest.seat, recording.Advice{Tick: r.latest.Tick, Topic: said.Topic, Text: strings.TrimSpace(said.Text), Typed: said.Topic == ""}, r.elapsed())
}

func (l *Link) done() error {
	if !l.guest.Coaches() || l.room.review == nil {
		return wire.Errorf(wire.CodeBadMessage, "done comes from an agent, or from the coach after the game")
	}
	select {
	case l.room.reviewed <- struct{}{}:
	default:
	}
	return nil
}

// passOn takes an agent's advice. Too much of it is no reason to drop the agent.
func (t *Trial) passOn(inputs []game.Input) {
	r := t.room
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, in := range inputs {
		said, _ := actor.ReadAdvice(in) // which has been checked
		if err := r.advise(t.coach, recording.Advice{Tick: t.last.Tick, Topic: said.Topic, Text: said.Text, Evidence: said.Evidence}, t.last.Time); err != nil {
			t.coach.conduct.Refuse(err)
		}
	}
}

// sumUp opens the time after the last tick, and returns the notes of what an agent says in it.
func (t *Trial) sumUp(ctx context.Context) []recording.Note {
	s, r := t.coach, t.room
	if s == nil {
		return nil
	}
	r.mu.Lock()
	r.review = &wire.Review{Until: r.clock(time.Now().Add(t.spec.Coaching.Time))}
	if t.spec.Coaching.After {
		for _, g := range r.audience() {
			g.post(wire.FromTrial{Review: r.review})
		}
	}
	r.mu.Unlock()
	if s.driver != nil {
		s.driver.Await(ctx, time.Time{})
		turn := s.driver.TakeLast(t.nextDue())
		t.passOn(turn.Inputs)
	}
	_, notes := r.drain(t.nextDue())
	return notes
}

// awaitReview gives a person time to sum up. The recording is safe by now.
func (t *Trial) awaitReview(ctx context.Context) {
	if t.coach == nil || t.coach.driver != nil || !t.spec.Coaching.After {
		return
	}
	select {
	case <-t.room.reviewed:
	case <-ctx.Done():
	case <-time.After(time.Until(t.room.epoch.Add(t.room.review.Until.Duration()))):
	}
}
