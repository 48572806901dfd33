package progress

import (
	"slices"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// An arm is a condition with those who have been put in it.
type arm struct {
	*study.Condition
	index  int
	people []string               // the condition's People, which are asked for too often to be worked out each time
	teams  []*team                // oldest first
	drawn  map[list]int           // people's worth of places used
	whole  map[ledger.TeamID]bool // the teams that were drawn whole
}

// A list is one stratum's, under one [ledger.Version.List].
type list struct{ version, stratum int }

// addArms gives an arm to each of the plan's conditions that has none.
func (s *Study) addArms() {
	for _, c := range s.plan.Conditions[len(s.arms):] {
		a := &arm{index: len(s.arms), drawn: map[list]int{}, whole: map[ledger.TeamID]bool{}}
		a.follow(c)
		s.arms = append(s.arms, a)
	}
}

func (a *arm) follow(c *study.Condition) { a.Condition, a.people = c, c.People() }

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
	return p.team == nil && p.exit == nil && (p.reserved() || p.admitted && p.about())
}

func (p *Person) reserved() bool { return p.Method == wire.ByRoster || p.bookings[1] != nil }

func (p *Person) about() bool {
	return p.online || p.study.host.Now().Before(p.seen.Add(p.study.plan.Dropout.Wait))
}

// counts reports whether a team takes a place in its quota. One that fell apart
// before it had completed any trial gives its place back.
func (t *team) counts() bool {
	return !t.Extra && (t.started || slices.ContainsFunc(t.arm.people, func(player string) bool { return t.member(player) != nil }))
}

func (a *arm) formed() (n int) {
	for _, t := range a.teams {
		if t.counts() {
			n++
		}
	}
	return n
}

// vacancies says how many more people each arm can take, and how many the study
// can, which is fewer while some have yet to be assigned.
type vacancies struct {
	each []int
	all  int
}

// fit reports whether there is room for one more in an arm, or in any for nil.
func (v vacancies) fit(a *arm) bool { return v.all > 0 && (a == nil || v.each[a.index] > 0) }

// vacancies counts them. A place that is kept for someone who has only just gone
// offline is enough to stop a newcomer from starting, but is no reason to turn
// away one who has been screened, so the caller says whether it counts.
func (s *Study) vacancies(keepForAbsent bool) (v vacancies) {
	for _, a := range s.arms {
		v.each = append(v.each, (a.Teams-a.formed())*len(a.people))
	}
	for _, p := range s.people {
		switch a := p.destination(); {
		case p.exit != nil:
		case p.replaceable() && !slices.ContainsFunc(p.mates(), func(m *Person) bool { return m.ID < p.ID }):
			v.each[a.index] += p.teamSize() - 1 - len(p.mates())
		case !p.holdsPlace() || !keepForAbsent && !p.online && !p.reserved():
		case a != nil:
			v.each[a.index]--
		default:
			v.all--
		}
	}
	for _, n := range v.each {
		v.all += n
	}
	return v
}

// Vacancies returns how many newcomers each condition can take, and how many the study can.
func (s *Study) Vacancies() (each []int, all int) {
	v := s.vacancies(true)
	return v.each, v.all
}

// Admits returns nil if a newcomer can enrol now, into a condition or into any
// for "". Otherwise its error explains why to them.
func (s *Study) Admits(condition string) *wire.Error {
	plan, now := s.plan, s.host.Now()
	if s.closed {
		return wire.Errorf(wire.CodeClosed, "%s", plan.Text.Say("refusal.closed"))
	} else if s.hold.on() || s.fault != "" {
		return wire.Errorf(wire.CodeClosed, "%s", plan.Text.Say("refusal.paused"))
	}
	const layout = "2006-01-02 15:04 MST"
	if opens := plan.Enrolment.Opens; now.Before(opens) {
		return wire.Errorf(wire.CodeClosed, "%s", plan.Text.Say("refusal.not_open", "time", opens.In(plan.Zone).Format(layout)))
	}
	for _, closes := range []time.Time{plan.Enrolment.Closes, plan.Schedule.Sessions[0].Closes} {
		if !closes.IsZero() && !now.Before(closes) {
			return wire.Errorf(wire.CodeClosed, "%s", plan.Text.Say("refusal.expired", "time", closes.In(plan.Zone).Format(layout)))
		}
	}
	if !s.vacancies(true).fit(s.arm(condition)) {
		return wire.Errorf(wire.CodeFull, "%s", plan.Text.Say("refusal.full"))
	}
	return nil
}
