package tournament

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/contest"
	"github.com/dustin/go-humanize/english"
)

// An Edition is a tournament as it was played once. It is stored, so a member's
// name and meaning must never change.
type Edition struct {
	Title    string     `json:"title"`
	Sides    [2]string  `json:"sides"`
	Venues   []Venue    `json:"venues"`
	Seeds    []uint64   `json:"seeds"`
	Entrants []*Entrant `json:"entrants"`

	// Only, if it is set, is the ID of a team that is in every match.
	Only string `json:"only,omitempty"`

	Played   time.Time           `json:"played"`
	Outcomes map[string]*Outcome `json:"outcomes"` // by the ID of the match
}

// A Match is one game between two teams, which are in the order of the sides.
type Match struct {
	ID    string
	Teams [2]*Entrant
	Venue *Venue
	Seed  uint64

	*Outcome // or nil, until it is played
}

// An Outcome is stored too.
type Outcome struct {
	Points   [2]float64  `json:"points"`            // 1 for a win, and a half for a draw
	Forfeits [2]bool     `json:"forfeits,omitzero"` // since it could not start, or all its members were dropped
	Ticks    int         `json:"ticks,omitempty"`   // 0 if there was no play
	Duration game.Millis `json:"duration,omitempty"`
	Scores   game.Scores `json:"scores,omitempty"`
	Problems [2][]string `json:"problems,omitzero"` // that each team's programs had

	// Void says why the match failed through no team's fault. It then counts for nothing.
	Void string `json:"void,omitempty"`
}

// Draw enters every team, with its latest upload, and the baselines.
func (t *Tournament) Draw() (*Edition, error) {
	e := t.newEdition(t.Venues, t.seeds)
	for _, team := range t.Teams {
		current, err := t.Current(team)
		if err != nil {
			return nil, err
		}
		entrant := t.Enter(current)
		if current != team && len(team.Files) > 0 {
			entrant.Remarks = append(entrant.Remarks, "its upload of "+current.Uploaded.Format("2 January 2006 at 15:04")+" plays, and not the files that were handed in")
		}
		e.Entrants = append(e.Entrants, entrant)
	}
	if e.Entrants = slices.Concat(e.Entrants, t.enterBaselines()); len(e.Matches()) == 0 {
		return nil, errors.New("no team has an opponent; add teams, baselines or a team for the other side")
	}
	return e, nil
}

// DrawPractice sets one team against the baselines.
func (t *Tournament) DrawPractice(team *Entrant, venue Venue, seed uint64) *Edition {
	e := t.newEdition([]Venue{venue}, []uint64{seed})
	e.Entrants, e.Only = append([]*Entrant{team}, t.enterBaselines()...), team.ID
	return e
}

func (t *Tournament) newEdition(venues []Venue, seeds []uint64) *Edition {
	return &Edition{Title: t.Title, Sides: t.Sides, Venues: venues, Seeds: seeds, Outcomes: map[string]*Outcome{}}
}

func (t *Tournament) enterBaselines() (all []*Entrant) {
	for _, team := range t.baselines {
		all = append(all, t.Enter(team))
	}
	return all
}

// Matches lists them all. Every pair meets on each side, at each venue, with each seed.
func (e *Edition) Matches() (all []*Match) {
	for v := range e.Venues {
		rules := digest(e.Venues[v].Config)
		for _, seed := range e.Seeds {
			for _, first := range e.Entrants {
				for _, second := range e.Entrants {
					if first == second || !first.Plays(e.Sides[0]) || !second.Plays(e.Sides[1]) || e.Only != "" && e.Only != first.ID && e.Only != second.ID {
						continue
					}
					id := fmt.Sprintf("%s_v_%s_%s", slug(first.Name), slug(second.Name), digest(rules, seed, first.Digest, second.Digest))
					all = append(all, &Match{id, [2]*Entrant{first, second}, &e.Venues[v], seed, e.Outcomes[id]})
				}
			}
		}
	}
	return all
}

// Terms says where and with which seeds the matches are played, as in "on yard and town, with seeds 1 to 3".
func (e *Edition) Terms() string {
	seeds := fmt.Sprint("seed ", e.Seeds[0])
	if n := len(e.Seeds); n > 1 {
		seeds = fmt.Sprintf("seeds %d to %d", e.Seeds[0], e.Seeds[n-1])
	}
	return fmt.Sprintf("on %s, with %s", english.WordSeries(choice.Names(e.Venues, func(v Venue) string { return v.Name }), "and"), seeds)
}

// SideOf returns the index of a team's side, or -1.
func (m *Match) SideOf(id string) int {
	return slices.IndexFunc(m.Teams[:], func(e *Entrant) bool { return e.ID == id })
}

// Watchable reports whether there was any play.
func (m *Match) Watchable() bool { return m.Outcome != nil && m.Ticks > 0 && m.Void == "" }

func (m *Match) sandboxed(side int) bool {
	return !slices.ContainsFunc(m.Teams[side].Lineups[side].Members, func(m contest.Member) bool { return extOf(m.Agent) == ".py" })
}

// settled reports whether an outcome need never be played for again. Python that
// could not run may have lacked only a package on this machine.
func (m *Match) settled(o *Outcome) bool {
	return o.Void == "" && (!o.Forfeits[0] || m.sandboxed(0) || o.Ticks == 0) && (!o.Forfeits[1] || m.sandboxed(1) || o.Ticks == 0)
}

// String names the teams, the venue and the seed.
func (m *Match) String() string {
	return fmt.Sprintf("%s against %s, on %s with seed %d", m.Teams[0].Name, m.Teams[1].Name, m.Venue.Name, m.Seed)
}
