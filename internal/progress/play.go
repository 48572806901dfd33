package progress

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// usualSubstitute is for staff to seat in a study that names none. Every game has one.
const usualSubstitute = "expert"

// A Play is the next attempt at one simulation of a step.
type Play struct {
	Step *study.Step
	study.Choice
	RuleError error // if one of the step's rules could not choose

	// It is a team's, or else an entrant's in the intake.
	Team    ledger.TeamID
	Entrant ledger.ParticipantID

	Index   int // of the step, from 0
	Game    int // from 0 in the step
	Attempt int // from 1
	Seed    uint64
	Cast    []Part
	Donor   string // the study's file that any yoked player repeats
}

// A Part is a place in a play, with whoever is to fill it.
type Part struct {
	study.Part
	Person     *Person // or nil
	Substitute bool    // Player.Agent stands in for a person
}

func (p *Person) cast(t turn) []Part {
	var cast []Part
	for _, planned := range t.Plays[t.play] {
		part := Part{Part: planned}
		switch name := part.Player.Name; {
		case t.Session == 0:
			part.Person = p
		case part.Player.Agent != "":
		case p.team.member(name) != nil:
			part.Person = p.team.member(name)
		default:
			part.Substitute, part.Player.Agent = true, cmp.Or(p.study.plan.Dropout.Agent, usualSubstitute)
			if part.Player.Disclosure != "" {
				part.Player.Disclosure = wire.IsAgent // as they are told of any substitute
			}
		}
		cast = append(cast, part)
	}
	return cast
}

// Play returns the trial that is next for them or that they are playing, or nil
// if something else comes first.
func (p *Person) Play() *Play {
	t, ok := p.turn()
	if !ok || t.Kind == study.Ask || p.Running() == nil && (!p.free() || p.seeking()) {
		return nil
	}
	play := &Play{Step: t.Step, Index: t.index, Game: t.play, Attempt: 1, Cast: p.cast(t)}
	condition, number := "", p.number
	if t.Session == 0 {
		play.Entrant = p.ID
	} else {
		play.Team, condition, number = p.team.ID, p.team.Condition, p.team.Number
	}
	for _, part := range play.Cast {
		for _, a := range cmp.Or(part.Person, p).attempts {
			if a.Team == play.Team && a.Step == t.index && a.Play == t.play {
				play.Attempt = max(play.Attempt, a.Number+1)
			}
		}
	}

	// A redo gets a new seed, or it would repeat what the players have just seen.
	// With 48 bits, R, JavaScript and spreadsheets hold it exactly.
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %d %d %d %d", p.study.plan.Seed, condition, number, t.index, t.play, play.Attempt))
	play.Seed = binary.BigEndian.Uint64(sum[:]) >> 16

	if t.Session > 0 {
		if donor, yoked := p.team.arm.Donor(number, p.team.Order, t.index, t.Plays[t.play]); yoked {
			play.Donor, play.Seed = donor.File, donor.Seed
		}
	}
	play.Choice, play.RuleError = t.Choose(together(play.Cast))
	return play
}

func (old played) substituted(team ledger.TeamID, player string) bool {
	return old.attempt.Team == team && slices.ContainsFunc(old.attempt.Plan.Cast, func(s recording.Seat) bool { return s.Player == player && s.Substitute })
}

// Running returns the attempt that they are in, or nil.
func (p *Person) Running() *ledger.Attempt {
	if n := len(p.attempts); n > 0 && p.attempts[n-1].Result.Status == ledger.Running {
		return p.attempts[n-1]
	}
	return nil
}

// Commit records that they are ready for the step with the given ID. A play
// starts when all its people have reached it and hold a commitment to it. One
// that does not complete is still next for them, and so is redone.
func (p *Person) Commit(step int) error {
	return p.act(func() error {
		t, _ := p.turn()
		switch {
		case !p.free():
			return outOfTurn("commit", p.Phase())
		case p.seeking() && step == 0:
			p.aside = false
			return nil
		case p.seeking() || step != p.stepID(t):
			return wire.Errorf(wire.CodeBadMessage, "cannot commit to step %d: that is not your next step", step)
		}
		p.committed = true
		if len(p.blockers()) == 0 {
			return p.start()
		}
		if p.waiting.IsZero() {
			p.startWaiting()
		}
		return nil
	})
}

// Cancel takes back a commitment, or steps out of the queue for a team.
func (p *Person) Cancel() error {
	return p.act(func() error {
		p.committed, p.aside = false, p.seeking()
		return nil
	})
}

// blockers returns those who keep their next play from starting.
func (p *Person) blockers() []*Person {
	t, _ := p.turn()
	var blockers []*Person
	for _, part := range p.cast(t) {
		m := part.Person
		if m == nil || m == p {
			continue
		}
		if theirs, _ := m.turn(); !m.committed || theirs != t {
			blockers = append(blockers, m)
		}
	}
	return blockers
}

func (p *Person) start() error {
	play := p.Play()
	for _, part := range play.Cast {
		if m := part.Person; m != nil {
			if err := m.stopWaiting(false); err != nil {
				p.committed = false
				return err
			}
		}
	}
	a, err := p.study.host.Arrange(play)
	if err == nil {
		p.study.began(a)
	}
	return err
}

// Ended takes the result of an attempt, which the host has stored.
func (s *Study) Ended(a *ledger.Attempt) error {
	s.ended(a)
	for _, p := range s.PeopleIn(a) {
		s.touch(p)
	}
	return s.settle()
}

// PeopleIn returns those who were cast in an attempt.
func (s *Study) PeopleIn(a *ledger.Attempt) []*Person {
	var people []*Person
	for _, seat := range a.Plan.Cast {
		if p := s.byName[seat.Participant]; p != nil {
			people = append(people, p)
		}
	}
	return people
}

func (s *Study) stepsOf(a *ledger.Attempt) []study.Step {
	if a.Team == 0 {
		return s.plan.Intake
	}
	return s.teams[a.Team].steps
}

func (s *Study) began(a *ledger.Attempt) {
	for _, p := range s.PeopleIn(a) {
		p.attempts, p.begun = append(p.attempts, a), max(p.begun, a.Plan.Session)
		p.advance(a.Arranged)
		if !a.Arranged.Before(p.recalled) {
			p.recalled = time.Time{}
		}
	}
}

func (s *Study) ended(a *ledger.Attempt) {
	for _, p := range s.PeopleIn(a) {
		p.active = latest(p.active, a.Ended)
		if a.Result.Status != recording.Completed {
			continue
		}
		p.ended[a.Plan.Session] = latest(p.ended[a.Plan.Session], a.Ended)
		if !a.Superseded {
			p.pass(a.Plan.Session, a.Step)
			p.past = append(p.past, played{study.Played{
				Step: &s.stepsOf(a)[a.Step], Scores: a.Result.Scores, Emphasis: a.Plan.Emphasis, Adapted: a.Plan.Adapted,
			}, a})
		}
		if a.Team != 0 {
			s.teams[a.Team].started = true
		}
	}
}

// droppedOut reports whether the study puts them out for leaving their last attempt.
func (p *Person) droppedOut() bool {
	if len(p.attempts) == 0 {
		return false
	}
	a := p.attempts[len(p.attempts)-1]
	policy := study.Policy(a.Plan.OnDropout)
	if policy != study.End && policy != study.RePair {
		return false
	}
	people, gone := len(p.study.PeopleIn(a)), a.Result.Dropouts
	// When a whole team goes at once, the fault is seldom theirs.
	if len(gone) == people && (people > 1 || policy == study.RePair) || !a.Ended.After(p.pardoned) {
		return false
	}
	return slices.ContainsFunc(a.Plan.Cast, func(s recording.Seat) bool {
		return s.Participant == p.ID.String() && slices.Contains(gone, s.Player)
	})
}
