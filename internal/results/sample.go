package results

import (
	"slices"

	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
)

// A Sample says what became of an arm's completed games.
type Sample struct {
	Games int `json:"games"` // that count
	Teams int `json:"teams"` // that played them
	Units int `json:"units"` // the same, with teams that share a person as one

	// These are left out.
	Substituted int `json:"substituted"` // an agent had a person's place, for some or all of the game
	Teamless    int `json:"teamless"`    // in the intake, by someone who has had no team
}

// A counted game is one observation of a unit, however many played it.
type counted struct {
	*ledger.Attempt
	unit ledger.TeamID // the oldest of its teams
}

// sampleOf picks the games that count from the parts of an arm's people.
func sampleOf(parts []census.Part) (games []counted, s Sample) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p census.Part) bool { return p.Attempt.Status() != recording.Completed })
	links := linkTeams(parts)
	teams, units := map[ledger.TeamID]bool{}, map[ledger.TeamID]bool{}
	for _, p := range onePerAttempt(parts) {
		switch {
		case p.Team == nil:
			s.Teamless++
		case p.Attempt.Substituted():
			s.Substituted++
		default:
			unit := links.unit(p.Team.ID)
			games, teams[p.Team.ID], units[unit] = append(games, counted{p.Attempt, unit}), true, true
		}
	}
	s.Games, s.Teams, s.Units = len(games), len(teams), len(units)
	return games, s
}

// onePerAttempt relies on a census's keeping the parts of an attempt together.
func onePerAttempt(parts []census.Part) []census.Part {
	return slices.CompactFunc(slices.Clone(parts), func(a, b census.Part) bool { return a.Attempt == b.Attempt })
}

// links lead from a team to an older one that it is not independent of.
type links map[ledger.TeamID]ledger.TeamID

// linkTeams joins any two teams in which one person has a part.
func linkTeams(parts []census.Part) links {
	l, met := links{}, map[*census.Person]ledger.TeamID{}
	for _, p := range parts {
		if p.Team == nil {
			continue
		}
		if earlier, ok := met[p.Person]; ok {
			if a, b := l.unit(earlier), l.unit(p.Team.ID); a != b {
				l[max(a, b)] = min(a, b)
			}
		}
		met[p.Person] = p.Team.ID
	}
	return l
}

func (l links) unit(team ledger.TeamID) ledger.TeamID {
	for l[team] != 0 {
		team = l[team]
	}
	return team
}
