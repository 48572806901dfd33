// Package report follows what a trial's agents say of themselves, for those who
// watch it live or in replay.
package report

import (
	"slices"
	"strings"

	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// LinesKept is how many of an agent's latest lines a newcomer is shown.
const LinesKept = 50

// A Board holds the latest from each agent. Its zero value is empty. What it
// returns is never changed afterwards.
type Board struct {
	reports []wire.Report
	places  map[string]int // by player
}

// Post takes in a tick's notes, and returns what is new in them.
func (b *Board) Post(cast []recording.Seat, tick int, notes []recording.Note) (news []wire.Report) {
	for _, n := range notes {
		if n.Status == nil && n.Printed == nil && n.Dropped == "" {
			continue
		}
		whole := b.of(cast, n.Player)
		if whole == nil {
			continue
		}
		r := wire.Report{Role: whole.Role, Objects: whole.Objects, Status: n.Status, Dropped: n.Dropped}
		for _, text := range n.Printed {
			r.Printed = append(r.Printed, wire.Line{Tick: tick, Text: text})
		}
		news = append(news, r)
		if r.Status != nil {
			whole.Status = r.Status
		}
		if r.Dropped != "" {
			whole.Dropped = r.Dropped
		}
		if r.Printed != nil {
			lines := slices.Concat(whole.Printed, r.Printed)
			whole.Printed = lines[max(len(lines)-LinesKept, 0):]
		}
	}
	return news
}

// All returns each agent's latest, for someone who has missed the news.
func (b *Board) All() []wire.Report { return slices.Clone(b.reports) }

// of returns a player's place on the board, or nil if they are not in the cast.
func (b *Board) of(cast []recording.Seat, player string) *wire.Report {
	if i, ok := b.places[player]; ok {
		return &b.reports[i]
	}
	i := slices.IndexFunc(cast, func(s recording.Seat) bool { return s.Player == player })
	if i < 0 {
		return nil
	} else if b.places == nil {
		b.places = map[string]int{}
	}
	r := wire.Report{Role: strings.Join(cast[i].Roles, "+"), Objects: []string{}}
	for _, control := range cast[i].Controls {
		if object := control[:max(strings.LastIndexByte(control, '.'), 0)]; !slices.Contains(r.Objects, object) {
			r.Objects = append(r.Objects, object)
		}
	}
	b.places[player], b.reports = len(b.reports), append(b.reports, r)
	return &b.reports[len(b.reports)-1]
}
