package progress

import (
	"slices"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/wire"
)

type team struct {
	*ledger.Team
	arm     *arm
	steps   []study.Step
	people  map[string]*Person      // by player, including any who have gone
	started bool                    // someone has completed a trial in it
	ordered map[string]study.Policy // the remedies that staff have chosen for empty places
}

func (s *Study) addTeam(record *ledger.Team) {
	a := s.arm(record.Condition)
	t := &team{Team: record, arm: a, steps: a.Orders[record.Order], people: map[string]*Person{}, ordered: map[string]study.Policy{}}
	s.teams[record.ID], a.teams = t, append(a.teams, t)
}

// Team returns the ID of their present team, or 0.
func (p *Person) Team() ledger.TeamID {
	if p.team == nil {
		return 0
	}
	return p.team.ID
}

// turn returns a player's first at or after a step, less the shared ones that
// have gone by without them.
func (t *team) turn(player string, from int) (turn, bool) {
	for i := from; i < len(t.steps); i++ {
		for j, play := range t.steps[i].Plays {
			if has(play, player) && (!shared(play) || !t.passed(i, play)) {
				return turn{&t.steps[i], i, j}, true
			}
		}
	}
	return turn{}, false
}

func (t *team) passed(step int, play study.Play) bool {
	return step < t.From || slices.ContainsFunc(play, func(part study.Part) bool {
		p := t.people[part.Player.Name]
		return p != nil && p.team == t && p.done[step]
	})
}

// plan counts the trials that someone has completed, and those that they would
// have in the team as some player, from a step on.
func (t *team) plan(p *Person, player string, from int) *ledger.Place {
	place := &ledger.Place{Player: player, Step: from, Planned: len(p.past)}
	for u, ok := t.turn(player, from); ok; u, ok = t.turn(player, u.index+1) {
		if u.Kind != study.Ask && !p.done[u.index] {
			place.Planned++
		}
	}
	return place
}

func has(play study.Play, player string) bool {
	return slices.ContainsFunc(play, func(part study.Part) bool { return part.Player.Name == player })
}

// shared reports whether a play calls for more than one person.
func shared(play study.Play) bool {
	people := 0
	for _, part := range play {
		if part.Player.Agent == "" {
			people++
		}
	}
	return people > 1
}

// member returns the person who is in a place now, or nil.
func (t *team) member(player string) *Person {
	if p := t.people[player]; p != nil && p.team == t && p.exit == nil {
		return p
	}
	return nil
}

// mates returns the other people who are in their team now.
func (p *Person) mates() []*Person {
	if p.team == nil {
		return nil
	}
	var mates []*Person
	for _, player := range p.team.arm.people {
		if m := p.team.member(player); m != nil && m != p {
			mates = append(mates, m)
		}
	}
	return mates
}

// remedy says what is done about a person's place that is empty: to substitute,
// re-pair or end. It goes by how the place came to be so.
func (t *team) remedy(player string, rules study.Dropout) study.Policy {
	choices := []study.Policy{rules.NoShow, rules.InTrial}
	switch gone := t.people[player]; {
	case t.ordered[player] != "":
		return t.ordered[player]
	case gone == nil && rules.NoShow == study.Substitute:
		return study.Substitute
	case gone == nil || gone.team != t:
		return study.RePair
	case gone.exit.Remedy != "":
		return study.Policy(gone.exit.Remedy)
	}
	if i := slices.IndexFunc(choices, final); i >= 0 {
		return choices[i]
	}
	return study.End
}

// final reports whether a policy puts the absent person out of the study.
func final(p study.Policy) bool { return p != study.Pause && p != study.Redo }

// hindrance says what follows from the empty places in their team, if their
// next turn is a shared one: re-pair, end, or "" if they can play on.
func (p *Person) hindrance() study.Policy {
	if t, ok := p.turn(); ok && shared(t.Plays[t.play]) {
		return p.team.hindrance(t.index, p.study.plan.Dropout)
	}
	return ""
}

// hindrance returns the gravest remedy among the empty places that have a
// shared play from a step on, or "" if agents fill them all.
func (t *team) hindrance(from int, rules study.Dropout) (worst study.Policy) {
	for _, player := range t.arm.people {
		if t.member(player) != nil || !t.needs(player, from) {
			continue
		}
		if remedy := t.remedy(player, rules); remedy != study.Substitute && worst != study.End {
			worst = remedy
		}
	}
	return worst
}

// needs reports whether a player shares any play from a step on.
func (t *team) needs(player string, from int) bool {
	for u, ok := t.turn(player, from); ok; u, ok = t.turn(player, u.index+1) {
		if shared(u.Plays[u.play]) {
			return true
		}
	}
	return false
}

// seeking reports whether they need a team before they can go on.
func (p *Person) seeking() bool {
	return p.team == nil && p.screened() || p.hindrance() == study.RePair
}

// change returns what has happened to their team since they last completed a
// trial with it as it now is.
func (p *Person) change() wire.Change {
	if p.team == nil || p.exit != nil {
		return ""
	}
	if p.seeking() && len(p.team.people) < p.team.People {
		return "" // it was never full
	} else if p.seeking() {
		return wire.PartnerLeft
	}
	if t, ok := p.turn(); ok {
		for _, part := range p.cast(t) {
			if part.Substitute && !slices.ContainsFunc(p.past, func(old played) bool { return old.substituted(p.team.ID, part.Player.Name) }) {
				return wire.AgentStandsIn
			}
		}
	}
	if p.former != nil && (len(p.past) == 0 || p.past[len(p.past)-1].attempt.Team != p.team.ID) {
		return wire.PartnerReplaced
	}
	return ""
}
