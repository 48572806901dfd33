package progress

import (
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// An arm is a condition with those who have been put in it.
type arm struct {
	*study.Condition
	teams []*team     // oldest first
	drawn map[int]int // people who have used up a place on the list, by stratum
}

// arm returns the one with the given name, or nil.
func (s *Study) arm(name string) *arm {
	if i := slices.IndexFunc(s.arms, func(a *arm) bool { return a.Name == name }); i >= 0 {
		return s.arms[i]
	}
	return nil
}

// destination returns the arm that they are in or were invited to, or nil.
func (p *Person) destination() *arm {
	if p.arm != nil {
		return p.arm
	}
	return p.study.arm(p.InvitedTo)
}

// holdsPlace reports whether one is kept for someone who has no team. Many who
// open a link never come back, so it is kept for those on a roster or with a
// slot, and otherwise only while they are about.
func (p *Person) holdsPlace() bool {
	about := p.online || p.study.host.Now().Before(p.seen.Add(p.study.plan.Dropout.Wait))
	return p.team == nil && p.exit == nil && (p.Method == wire.ByRoster || p.bookings[1] != nil || p.admitted && about)
}

// counts reports whether a team takes a place in its quota. One that fell apart
// before it had completed any trial gives its place back.
func (t *team) counts() bool {
	return !t.Extra && (t.started || slices.ContainsFunc(t.arm.People(), func(player string) bool { return t.member(player) != nil }))
}

func (a *arm) formed() (n int) {
	for _, t := range a.teams {
		if t.counts() {
			n++
		}
	}
	return n
}

// Vacancies returns how many more people each condition can take, and how many
// the study can, which is fewer while some have yet to be assigned.
func (s *Study) Vacancies() (each []int, all int) {
	for _, a := range s.arms {
		each = append(each, (a.Teams-a.formed())*len(a.People()))
	}
	for _, p := range s.people {
		switch i := slices.Index(s.arms, p.destination()); {
		case p.exit != nil:
		case p.replaceable() && !slices.ContainsFunc(p.mates(), func(m *Person) bool { return m.ID < p.ID }):
			each[i] += p.teamSize() - 1 - len(p.mates())
		case !p.holdsPlace():
		case i >= 0:
			each[i]--
		default:
			all--
		}
	}
	for _, n := range each {
		all += n
	}
	return each, all
}

// hasRoom reports whether n more people fit in a condition, or in any for "".
func (s *Study) hasRoom(condition string, n int) bool {
	each, all := s.Vacancies()
	i := slices.Index(s.arms, s.arm(condition))
	return all >= n && (i < 0 || each[i] >= n)
}

// Admits returns nil if a newcomer can enrol now, into a condition or into any
// for "". Otherwise its error explains why to them.
func (s *Study) Admits(condition string) *wire.Error {
	plan, now := s.plan, s.host.Now()
	const layout = "2006-01-02 15:04 MST"
	if opens := plan.Enrolment.Opens; now.Before(opens) {
		return wire.Errorf(wire.CodeClosed, "%s", plan.Text.Say("refusal.not_open", "time", opens.In(plan.Zone).Format(layout)))
	}
	for _, closes := range []time.Time{plan.Enrolment.Closes, plan.Schedule.Sessions[0].Closes} {
		if !closes.IsZero() && !now.Before(closes) {
			return wire.Errorf(wire.CodeClosed, "%s", plan.Text.Say("refusal.expired", "time", closes.In(plan.Zone).Format(layout)))
		}
	}
	if !s.hasRoom(condition, 1) {
		return wire.Errorf(wire.CodeFull, "%s", plan.Text.Say("refusal.full"))
	}
	return nil
}
