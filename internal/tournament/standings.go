package tournament

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Record sums up some matches.
type Record struct {
	Played int
	Points float64
}

// Share returns that of the points that were to be had, or 0 if none were.
func (r Record) Share() float64 { return r.Points / float64(max(r.Played, 1)) }

// Interval returns Wilson's 95% interval for the share.
func (r Record) Interval() [2]float64 {
	const z = 1.959963984540054
	if r.Played == 0 {
		return [2]float64{0, 1}
	}
	n, p := float64(r.Played), r.Share()
	centre, reach := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return [2]float64{max((centre-reach)/(1+z*z/n), 0), min((centre+reach)/(1+z*z/n), 1)}
}

func (r *Record) add(points float64) { r.Played, r.Points = r.Played+1, r.Points+points }

// A Standing is how one entrant did.
type Standing struct {
	*Entrant
	Record
	Place int // from 1, and shared by equals; a baseline has none

	Won, Drawn, Lost int
	Forfeited        int // of those that it lost

	BySide   [2]Record
	Against  map[string]Record // by ID
	Matches  []*Match
	Problems []string // that its programs had in play
}

// Standings returns everyone's, the best first.
func (e *Edition) Standings() []*Standing {
	var all []*Standing
	of := map[*Entrant]*Standing{}
	for _, entrant := range e.Entrants {
		of[entrant] = &Standing{Entrant: entrant, Against: map[string]Record{}}
		all = append(all, of[entrant])
	}
	for _, m := range e.Matches() {
		for side, team := range m.Teams {
			of[team].count(m, side)
		}
	}
	slices.SortStableFunc(all, func(a, b *Standing) int { return cmp.Compare(b.Share(), a.Share()) })
	teams := slices.DeleteFunc(slices.Clone(all), func(s *Standing) bool { return s.Baseline })
	for i, s := range teams {
		if s.Place = i + 1; i > 0 && s.Share() == teams[i-1].Share() {
			s.Place = teams[i-1].Place
		}
	}
	return all
}

func (s *Standing) count(m *Match, side int) {
	if s.Matches = append(s.Matches, m); m.Outcome == nil || m.Void != "" {
		return
	}
	points, opponent := m.Points[side], m.Teams[1-side].ID
	against := s.Against[opponent]
	for _, r := range []*Record{&s.Record, &s.BySide[side], &against} {
		r.add(points)
	}
	s.Against[opponent], s.Problems = against, addNew(s.Problems, m.Problems[side]...)
	switch points {
	case 1:
		s.Won++
	case 0:
		s.Lost++
	default:
		s.Drawn++
	}
	if m.Forfeits[side] {
		s.Forfeited++
	}
}

// Trouble returns the first reason that it forfeited any match, or "".
func (s *Standing) Trouble() string {
	if fault, _, _ := strings.Cut(s.Fault(), "\n"); fault != "" || s.Forfeited == 0 {
		return fault
	}
	m := s.Matches[slices.IndexFunc(s.Matches, func(m *Match) bool { return m.Outcome != nil && m.Forfeits[m.SideOf(s.ID)] })]
	return m.Problems[m.SideOf(s.ID)][0]
}

// Quote returns the line of a team's file that a problem is placed at, and its number, or else 0.
func (team *Team) Quote(problem string) (number int, text string) {
	const longest = 200
	m := placed.FindStringSubmatch(problem)
	if m == nil {
		return 0, ""
	}
	lines := strings.Split(team.Files[m[1]], "\n")
	if number, _ = strconv.Atoi(m[2]); number < 1 || number > len(lines) || strings.TrimSpace(lines[number-1]) == "" {
		return 0, ""
	}
	return number, fmt.Sprintf("%.*s", longest, strings.TrimSpace(lines[number-1]))
}
