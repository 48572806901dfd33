package progress

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
)

// Obstacle explains why a plan cannot take the place of the study's, or returns
// nil. Facts name steps by their places, so an amendment may change what a step
// says and sets, but not where it stands once anyone has got that far.
func (s *Study) Obstacle(plan *study.Study) error {
	switch {
	case s.closed:
		return badInput("The study has closed.")
	case plan.Hash == s.plan.Hash:
		return badInput("Nothing has changed.")
	case plan.Seed != s.plan.Seed && len(s.people) > 0:
		return badInput("The seed cannot change once anyone has enrolled.")
	}
	intake, reached := 0, make([]int, len(s.arms))
	for _, p := range s.people {
		intake = max(intake, min(p.intake+1, len(s.plan.Intake)))
		if p.screened() || p.arm != nil {
			intake = len(s.plan.Intake) + 1 // nor can it grow
		}
		if p.team != nil {
			reached[p.arm.index] = max(reached[p.arm.index], p.reach())
		}
	}
	if step, differs := firstChange(s.plan.Intake, plan.Intake, intake); differs {
		return badInput("People have got as far as step %d of the intake, so it cannot be added, removed or recast.", step+1)
	}

	for i, a := range s.arms {
		if i >= len(plan.Conditions) || plan.Conditions[i].Name != a.Name {
			return badInput("The condition %q must keep its name and its place. Add new conditions after the old.", a.Name)
		}
		c := plan.Conditions[i]
		used := slices.ContainsFunc(s.people, func(p *Person) bool { return p.destination() == a })
		if used && (!reflect.DeepEqual(c.Players, a.Players) || len(c.Orders) != len(a.Orders)) {
			return badInput("The condition %q has people in it, so its players and its number of orders cannot change.", a.Name)
		}
		for order := 0; used && order < len(c.Orders); order++ {
			if step, differs := firstChange(a.Orders[order], c.Orders[order], reached[i]); differs {
				old := a.Orders[order][step]
				return badInput("People in the condition %q have got as far as session %d, trial %d, so steps up to there cannot be added, removed, renamed or recast.",
					a.Name, old.Session, old.Number)
			}
		}
	}
	return nil
}

// reach returns how many of their order's steps any fact about them can name.
func (p *Person) reach() int {
	t, ok := p.turn()
	if !ok {
		return len(p.team.steps)
	}
	furthest := max(t.index, p.next, p.team.From)
	for step := range p.done {
		furthest = max(furthest, step)
	}
	for _, a := range p.attempts {
		if a.Team != 0 {
			furthest = max(furthest, a.Step)
		}
	}
	if p.failed != nil && p.failed.Session > 0 {
		furthest = max(furthest, p.failed.Step)
	}
	return furthest + 1
}

// An outline is what facts rely on in a step.
type outline struct {
	session, number int
	kind            study.Kind
	name, cast      string
}

// outlineAt returns the zero value past the last step.
func outlineAt(steps []study.Step, i int) outline {
	if i >= len(steps) {
		return outline{}
	}
	s := steps[i]
	o := outline{session: s.Session, number: s.Number, kind: s.Kind}
	if s.Kind == study.Ask {
		o.name = s.Questionnaire.Name
	} else {
		o.name = s.Trial.Name
	}
	for _, play := range s.Plays {
		o.cast += fmt.Sprintf("%q", choice.Names(play, func(part study.Part) string { return part.Player.Name }))
	}
	return o
}

// firstChange compares the outlines of the first n steps of two lists.
func firstChange(old, amended []study.Step, n int) (step int, differs bool) {
	for i := range n {
		if outlineAt(old, i) != outlineAt(amended, i) {
			return i, true
		}
	}
	return 0, false
}

// Amend puts the study under the plan of its next version, which has met no
// [Study.Obstacle] and which the host has stored. Everyone must commit afresh.
func (s *Study) Amend(plan *study.Study, version ledger.Version) error {
	s.plan, s.version = plan, version
	for _, a := range s.arms {
		a.follow(plan.Conditions[a.index])
		for _, t := range a.teams {
			t.steps = a.Orders[t.Order]
		}
	}
	s.addArms()

	var entries []*ledger.Entry
	for _, p := range s.people {
		p.committed = false
		for i, old := range p.past {
			p.past[i].Step = &s.stepsOf(old.attempt)[old.attempt.Step]
		}
		if p.team == nil || p.exit != nil {
			continue
		}
		if place := p.team.plan(p, p.player, p.next); place.Planned != p.planned {
			entries = append(entries, p.entry(ledger.Fact{Replanned: place}))
		}
	}
	s.touchAll()
	if err := s.append(nil, entries); err != nil {
		return err
	}
	return s.settle()
}
