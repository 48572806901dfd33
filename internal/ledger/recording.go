package ledger

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
)

// Recorded reports whether the attempt has ended and left a recording.
func (a *Attempt) Recorded() bool { return a.Recording != "" && a.Result.Status != Running }

// Substituted reports whether an agent had a person's place, for any part of it.
func (a *Attempt) Substituted() bool {
	return slices.ContainsFunc(a.Plan.Cast, func(s recording.Seat) bool { return s.Substitute || a.Result.Players[s.Player].Agent != "" })
}

// CheckHeader reports whether a recording begins as this attempt's should.
func (a *Attempt) CheckHeader(h *recording.Header) error {
	var study recording.Study
	if h.Study != nil {
		study = *h.Study
	}
	for _, field := range []struct {
		name      string
		got, want any
	}{
		{"attempt", h.Attempt, a.ID},
		{"seed", h.Seed, a.Plan.Seed},
		{"game", h.Game, a.Plan.Game},
		{"rules", h.Version, a.Plan.Rules},
		{"preset", h.Preset, a.Plan.Preset},
		{"team", study.Team, a.Team.String()},
		{"session", study.Session, a.Plan.Session},
		{"trial", study.Trial, a.Plan.Trial},
		{"cast", h.Cast, a.Plan.Cast},
	} {
		if !reflect.DeepEqual(field.got, field.want) {
			return fmt.Errorf("it gives the %s as %v, and the database as %v", field.name, field.got, field.want)
		}
	}
	return nil
}

// CheckEnding reports whether a recording that has been read to its end is the
// whole of this attempt.
func (a *Attempt) CheckEnding(r *recording.Reader) error {
	switch got, want := r.Result(), a.Result; {
	case want.Status == recording.Failed || want.Status == recording.Interrupted && r.Tick().Tick >= want.Ticks:
		return nil // it broke off, perhaps in the middle of a write
	case r.Err() != nil:
		return r.Err()
	case got == nil:
		return fmt.Errorf("it is cut short at tick %d, though the attempt was %s after %d ticks", r.Tick().Tick, want.Status, want.Ticks)
	case got.Status != want.Status || got.Ticks != want.Ticks || !maps.Equal(got.Scores, want.Scores):
		return fmt.Errorf("its result (%s after %d ticks, total %v) differs from the database's (%s after %d ticks, total %v)",
			got.Status, got.Ticks, got.Scores[game.Total], want.Status, want.Ticks, want.Scores[game.Total])
	}
	return nil
}
