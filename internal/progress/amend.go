package progress

import (
	"fmt"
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
		t, ok := p.turn()
		if p.screened() || p.arm != nil {
			intake = len(s.plan.Intake) + 1 // nor can it grow
		}
		if intake = max(intake, min(p.intake+1, len(s.plan.Intake))); p.team == nil {
			continue
		}
		if !ok {
			t.index = len(p.team.steps) - 1
		}
		reached[p.arm.index] = max(reached[p.arm.index], t.index+1)
		for step := range p.done {
			reached[p.arm.index] = max(reached[p.arm.index], step+1)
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
		if used && (!slices.Equal(c.Players, a.Players) || len(c.Orders) != len(a.Orders)) {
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

// firstChange compares the outlines of the first n steps of two lists.
func firstChange(old, amended []study.Step, n int) (step int, differs bool) {
	outline := func(steps []study.Step, i int) string {
		if i >= len(steps) {
			return ""
		}
		s := steps[i]
		text := fmt.Sprint(s.Session, s.Number, s.Kind, choice.Names(s.Plays, func(play study.Play) string {
			return fmt.Sprint(choice.Names(play, func(part study.Part) string { return part.Player.Name }))
		}))
		if s.Kind == study.Ask {
			return text + s.Questionnaire.Name
		}
		return text + s.Trial.Name
	}
	for i := range n {
		if outline(old, i) != outline(amended, i) {
			return i, true
		}
	}
	return 0, false
}

// Amend puts the study under the plan of its next version, which has met no
// [Study.Obstacle] and which the host has stored. Everyone must commit afresh.
func (s *Study) Amend(plan *study.Study) error {
	s.plan, s.version = plan, s.version+1
	for _, a := range s.arms {
		a.Condition = plan.Conditions[a.index]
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
