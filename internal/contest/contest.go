// Package contest says what a game owes a tournament.
package contest

import (
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/game"
)

// An Arena is [game.Rules] under which two teams meet. The first side has won if
// [game.Total] is above zero, and the second if it is below.
type Arena interface {
	// Sides names two groups of roles, unless the parameters leave teams no say.
	Sides() ([2]string, error)

	// Lineup finds who plays a side in a team's files, which are text, by path.
	// Given none, it returns the usual members. Its errors are for the team to read.
	Lineup(side string, files map[string]string) (Lineup, error)

	// Field returns the rules' own config, with one role on each side for each
	// member of its lineup, in order.
	Field(config game.Config, lineups [2]Lineup) game.Config
}

// A Lineup is a team as it plays one side.
type Lineup struct {
	Members []Member `json:"members"`
	Remarks []string `json:"remarks,omitempty"` // on whatever had to be assumed
}

// A Member takes one role.
type Member struct {
	Name  string `json:"name,omitempty"`
	Rank  string `json:"rank"`
	Agent string `json:"agent"` // the path of one of the files, or else built in
}

// A Squad is the members that have one rank and one agent.
type Squad struct {
	Rank, Agent string
	Size        int
}

func (s Squad) String() string { return fmt.Sprintf("%d %s (%s)", s.Size, s.Rank, s.Agent) }

// Squads sums a lineup up.
func (l Lineup) Squads() (all []Squad) {
	for _, m := range l.Members {
		i := slices.IndexFunc(all, func(s Squad) bool { return s.Rank == m.Rank && s.Agent == m.Agent })
		if i < 0 {
			i, all = len(all), append(all, Squad{Rank: m.Rank, Agent: m.Agent})
		}
		all[i].Size++
	}
	return all
}
