package clubhouse

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/tournament"
	"github.com/dustin/go-humanize/english"
)

// wording is what the pages call.
var wording = template.FuncMap{
	"when":     when,
	"percent":  func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	"along":    func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) },
	"title":    func(word string) string { return strings.ToUpper(word[:1]) + word[1:] },
	"count":    english.Plural,
	"quote":    quote,
	"fixtures": fixtures,
	"own": func(e *tournament.Edition) *tournament.Standing {
		all := e.Standings()
		return all[slices.IndexFunc(all, func(s *tournament.Standing) bool { return s.ID == e.Only })]
	},
}

func when(t time.Time) string { return t.Local().Format("2 January 2006 at 15:04 MST") }

// A quotation is a problem, with the line that it is at, if any.
type quotation struct {
	Problem string
	Number  int
	Line    string
}

func quote(e *tournament.Entrant, problems []string) (all []quotation) {
	for _, problem := range problems {
		number, line := e.Quote(problem)
		all = append(all, quotation{problem, number, line})
	}
	return all
}

// A fixtureList is one team's matches, by opponent and then by its own side.
type fixtureList struct {
	Sides [2]string
	Rows  []*fixtureRow
}

type fixtureRow struct {
	Opponent *tournament.Entrant
	BySide   [2][]result
}

// A result is one match, as one of its teams would put it.
type result struct {
	Kind, Word string
	Detail     string
	Link       string // or ""
}

func fixtures(e *tournament.Edition, s *tournament.Standing, links Links) fixtureList {
	list, rows := fixtureList{Sides: e.Sides}, map[*tournament.Entrant]*fixtureRow{}
	for _, m := range s.Matches {
		side := m.SideOf(s.ID)
		opponent := m.Teams[1-side]
		if rows[opponent] == nil {
			rows[opponent] = &fixtureRow{Opponent: opponent}
			list.Rows = append(list.Rows, rows[opponent])
		}
		r := resultOf(m, side)
		if m.Watchable() {
			took := m.Duration.Duration()
			r.Link, r.Detail = links.Match(m.ID), fmt.Sprintf("%d:%02d", int(took.Minutes()), int(took.Seconds())%60)
		}
		if len(e.Seeds) > 1 {
			r.Detail = fmt.Sprintf("seed %d %s", m.Seed, r.Detail)
		}
		if len(e.Venues) > 1 {
			r.Detail = m.Venue.Name + " " + r.Detail
		}
		rows[opponent].BySide[side] = append(rows[opponent].BySide[side], r)
	}
	return list
}

func resultOf(m *tournament.Match, side int) result {
	switch {
	case m.Void != "":
		return result{Kind: "drawn", Word: "Void"}
	case m.Forfeits[side]:
		return result{Kind: "lost", Word: "Forfeited"}
	case m.Forfeits[1-side]:
		return result{Kind: "won", Word: "Won by forfeit"}
	case m.Points[side] == 1:
		return result{Kind: "won", Word: "Won"}
	case m.Points[side] == 0:
		return result{Kind: "lost", Word: "Lost"}
	}
	return result{Kind: "drawn", Word: "Drew"}
}
