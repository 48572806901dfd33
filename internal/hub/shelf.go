package hub

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/store"
)

// Shelf returns the study's recordings, which give away its conditions.
func (d Desk) Shelf() replay.Shelf { return shelf{d} }

type shelf struct{ Desk }

func (s shelf) List() (entries []replay.Entry) {
	defer s.lock()()
	for _, a := range slices.Backward(s.s.attempts) {
		if !a.Recorded() {
			continue
		}
		var players []string
		for _, seat := range a.Plan.Cast {
			players = append(players, cmp.Or(seat.Participant, seat.Agent))
		}
		e := replay.Entry{ID: a.ID, Status: string(a.Status()), Detail: fmt.Sprintf("%s · session %d, trial %d · %s (%s)",
			strings.Join(players, ", "), a.Plan.Session, a.Plan.Trial, a.Plan.TrialName, a.Plan.Kind)}
		if total, ok := a.Result.Scores[game.Total]; ok {
			e.Total = &total
		}
		entries = append(entries, e)
	}
	return entries
}

func (s shelf) Name(id string) (string, bool) {
	root := annex.RootID(id)
	defer s.lock()()
	return store.RecordingPath(s.s.record.Name, id), slices.ContainsFunc(s.s.attempts, func(a *ledger.Attempt) bool { return a.ID == root && a.Recorded() })
}
