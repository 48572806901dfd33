package progress

import (
	"errors"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

// Teams are made only of people who are in the queue, and so online, at the same
// moment. Nobody is kept for a partner who has wandered off.

// match assigns someone in the queue if that comes first, and forms their team
// if enough are there.
func (s *Study) match(p *Person) error {
	if p.arm == nil && (p.InvitedTo != "" || !s.plan.TeamsFirst()) {
		return s.assign(p)
	}
	if people := s.partners(p); len(people) == p.teamSize() {
		return s.formOrTurnAway(people)
	}
	return nil
}

func (s *Study) assign(p *Person) error {
	assignment := s.stratify([]*Person{p})
	assignment.Condition, assignment.By = p.InvitedTo, ledger.Invited
	if p.InvitedTo == "" {
		room := s.vacancies(false)
		var ok bool
		if assignment, ok = s.draw([]*Person{p}, func(a *arm) bool { return room.each[a.index] > 0 }); !ok {
			return s.turnAway(p)
		}
	}
	return s.record(ledger.Fact{Assigned: assignment}, p)
}

func (s *Study) turnAway(people ...*Person) error {
	return s.dismiss(wire.TurnedAway, "the study filled before they had a team", people...)
}

func (p *Person) teamSize() int {
	if p.arm == nil {
		return len(p.study.arms[0].People()) // they are all alike, or they would have one
	}
	return len(p.arm.People())
}

// replaceable reports whether they lost a partner so early that a newcomer can
// take the place and miss nothing.
func (p *Person) replaceable() bool {
	if p.team == nil || p.team.hindrance(p.next, p.study.plan.Dropout) != study.RePair || !p.sharesIn(1) {
		return false
	}
	return !slices.ContainsFunc(p.past, func(old played) bool { return shared(old.Step.Plays[old.attempt.Play]) })
}

// partners returns someone in the queue with those who can make a team with them,
// as many as a team takes at most. Those who have waited longest come first.
func (s *Study) partners(p *Person) []*Person {
	people, size := []*Person{p}, p.teamSize()
	for _, q := range s.queue {
		if q != p && len(people) < size && !slices.ContainsFunc(people, func(m *Person) bool { return !m.suits(q) }) && q.wantsTeam() {
			people = append(people, q)
		}
	}
	return people
}

// suits reports whether two people in the queue can be in one team.
func (p *Person) suits(q *Person) bool {
	switch {
	case p.team != nil && q.team != nil:
		return p.arm == q.arm && p.team.Order == q.team.Order && p.session() == q.session()
	case p.team != nil:
		return q.suits(p)
	case q.team != nil:
		return q.replaceable() && p.party() == "" && (p.arm == q.arm || p.destination() == nil && p.study.plan.TeamsFirst())
	}
	return p.arm == q.arm && p.destination() == q.destination() && p.party() == q.party()
}

// party returns the one that a roster put them in, while it can still be a team.
func (p *Person) party() string {
	if p.Party == "" || slices.ContainsFunc(p.study.parties[p.Party], func(m *Person) bool { return m.exit != nil || m.team != nil }) {
		return ""
	}
	return p.Party
}

var errNoRoom = wire.Errorf(wire.CodeFull, "The study has no room for another team.")

func (s *Study) formOrTurnAway(people []*Person) error {
	if err := s.form(people, ledger.Replacement); !errors.Is(err, errNoRoom) {
		return err
	}
	return s.turnAway(people...)
}

// form makes a team of people who suit each other, and stores any further
// entries with it. Anyone who takes a partner's condition does so on the basis given.
func (s *Study) form(people []*Person, basis ledger.Basis, further ...*ledger.Entry) error {
	record := &ledger.Team{}
	var a *arm
	for _, p := range people {
		if p.team != nil {
			t, _ := p.turn()
			a, record.Order, record.Regrouped = p.arm, p.team.Order, true
			record.From, record.Extra = max(record.From, t.index), record.Extra || p.team.started || p.team.Extra
		}
	}

	if i := slices.IndexFunc(people, func(p *Person) bool { return p.arm != nil }); a == nil && i >= 0 {
		if a = people[i].arm; a.formed() >= a.Teams {
			return errNoRoom
		}
	}

	var assignment *ledger.Assignment // for those who have none
	if a != nil {
		assignment = &ledger.Assignment{Condition: a.Name, By: basis}
	} else {
		room, ok := s.vacancies(false), false
		assignment, ok = s.draw(people, func(a *arm) bool { return a.formed() < a.Teams && room.each[a.index] >= len(a.People()) })
		if !ok {
			return errNoRoom
		}
		a = s.arm(assignment.Condition)
	}
	if !record.Regrouped {
		record.Order = s.nextOrder(a)
	}
	record.Condition, record.Number = a.Name, len(a.teams)+1
	record.People, record.Agents = len(a.People()), len(a.Players)-len(a.People())

	var entries []*ledger.Entry
	planned := &team{Team: record, steps: a.Orders[record.Order]}
	for i, player := range s.places(a, people) {
		p := people[i]
		t, _ := p.turn()
		place := planned.plan(p, player, t.index)
		if p.arm == nil {
			entries = append(entries, p.entry(ledger.Fact{Assigned: assignment}))
		}
		entries = append(entries, p.entry(ledger.Fact{Seated: place}))
	}
	return s.append(record, append(entries, further...))
}

// places returns the player that each of some people is to be. Those who have
// been one stay so if they can, and the rest are drawn, so that no role goes to
// those who come early.
func (s *Study) places(a *arm, people []*Person) []string {
	free, players := a.People(), make([]string, len(people))
	rand := dmath.NewRand(s.plan.Seed, placeStream+uint64(len(s.teams)))
	dmath.Shuffle(&rand, free)
	for i, p := range people {
		if j := slices.Index(free, p.player); j >= 0 {
			players[i], free = p.player, slices.Delete(free, j, j+1)
		}
	}
	for i := range players {
		if players[i] == "" {
			players[i], free = free[0], free[1:]
		}
	}
	return players
}
