package tournament

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/drillhall/drillhall/internal/sheet"
	"github.com/xuri/excelize/v2"
)

// A Table is a header and then rows, of text, numbers and nil.
type Table [][]any

// WriteCSV marks it as UTF-8 for spreadsheets, and keeps them from running any text as a formula.
func (t Table) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	rows := make([][]string, len(t))
	for i, row := range t {
		for _, cell := range row {
			text := ""
			if s, ok := cell.(string); ok {
				text = sheet.Defuse(s)
			} else if cell != nil {
				text = fmt.Sprint(cell)
			}
			rows[i] = append(rows[i], text)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteWorkbook suits any language's spreadsheet, and keeps the zeros that begin an ID.
func (t Table) WriteWorkbook(w io.Writer) error {
	book := excelize.NewFile()
	defer book.Close()
	for i, row := range t {
		if err := book.SetSheetRow(book.GetSheetName(0), fmt.Sprint("A", i+1), &row); err != nil {
			return err
		}
	}
	return book.Write(w)
}

// Objects returns each row by the header's names.
func (t Table) Objects() (rows []map[string]any) {
	for _, row := range t[1:] {
		object := map[string]any{}
		for i, name := range t[0] {
			object[name.(string)] = row[i]
		}
		rows = append(rows, object)
	}
	return rows
}

func percent(share float64) float64 { return math.Round(share*1000) / 10 }

func (r Record) percent() any {
	if r.Played == 0 {
		return nil
	}
	return percent(r.Share())
}

// Grades has a row for each person of the roster, or else for each team, in the order of the standings.
func (e *Edition) Grades() Table {
	standings := e.Standings()
	baselines := slices.DeleteFunc(slices.Clone(e.Entrants), func(e *Entrant) bool { return !e.Baseline })
	ours := []any{"place", "played", "won", "drawn", "lost", "forfeited", "percent", "percent_low", "percent_high", "percent_as_" + e.Sides[0], "percent_as_" + e.Sides[1]}
	for _, b := range baselines {
		ours = append(ours, "percent_against_"+b.Name)
	}
	ours = append(ours, "problem")
	table := Table{nil}
	for _, s := range slices.DeleteFunc(standings, func(s *Standing) bool { return s.Baseline }) {
		interval := s.Interval()
		figures := []any{s.Place, s.Played, s.Won, s.Drawn, s.Lost, s.Forfeited, s.percent(), percent(interval[0]), percent(interval[1]), s.BySide[0].percent(), s.BySide[1].percent()}
		for _, b := range baselines {
			figures = append(figures, s.Against[b.ID].percent())
		}
		for _, p := range s.people() {
			header, row := p.columns(s.Name, ours)
			table[0], table = slices.Concat(header, ours), append(table, slices.Concat(row, figures, []any{s.Trouble()}))
		}
	}
	return table
}

func (team *Team) people() []Person {
	if len(team.People) == 0 {
		return []Person{{}}
	}
	return team.People
}

// columns returns the team's and then the roster's own, under names that are not taken.
func (p Person) columns(team string, taken []any) (header, row []any) {
	header, row = []any{"team"}, []any{team}
	for _, cell := range p.Cells {
		name := cell[0]
		if name == "team" {
			continue
		} else if slices.Contains(taken, any(name)) {
			name = "roster_" + name
		}
		header, row = append(header, name), append(row, cell[1])
	}
	return header, row
}

// Results has a row for each match, with the link that link gives for its ID.
func (e *Edition) Results(link func(id string) string) Table {
	matches, names := e.Matches(), map[string]bool{}
	for _, m := range matches {
		for name := range m.Scores {
			names[name] = true
		}
	}
	scores, first, second := slices.Sorted(maps.Keys(names)), e.Sides[0], e.Sides[1]
	table := Table{{"match", "map", "seed", first, second, first + "_points", second + "_points", "status", "seconds", "replay"}}
	for _, name := range scores {
		table[0] = append(table[0], "score_"+name)
	}
	for _, m := range matches {
		row := []any{m.ID, m.Venue.Name, m.Seed, m.Teams[0].Name, m.Teams[1].Name, m.Points[0], m.Points[1], cmp.Or(m.Void, "played"), nil, nil}
		if m.Void != "" {
			row[5], row[6] = nil, nil
		} else if m.Forfeits[0] || m.Forfeits[1] {
			row[7] = "forfeit"
		}
		if m.Watchable() {
			row[8], row[9] = m.Duration.Duration().Seconds(), link(m.ID)
		}
		for _, name := range scores {
			if row = append(row, nil); m.Scores != nil {
				row[len(row)-1] = m.Scores[name]
			}
		}
		table = append(table, row)
	}
	return table
}

// Invitations has a row for each person of the roster, or else for each team, to merge into letters.
func (t *Tournament) Invitations(tokens Tokens, link func(token string) string) Table {
	ours, table := []any{"token", "link"}, Table{nil}
	for _, team := range t.Teams {
		for _, p := range team.people() {
			header, row := p.columns(team.Name, ours)
			table[0], table = append(header, ours...), append(table, append(row, tokens.Teams[team.ID], link(tokens.Teams[team.ID])))
		}
	}
	return table
}
