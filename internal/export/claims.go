package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
)

// A recording bears out these columns of trials by its header, and has nothing
// to say of those. It bears out all the others by its result.
var (
	inHeader       = strings.Fields("study study_hash team participant player session trial attempt_id game preset rules seed role interpolate")
	notInRecording = strings.Fields("study_version pilot condition session_name trial_name attempt recording kind emphasis arranged_at ended_at erased rule_error")
)

// A Claim is what a trials table says of one attempt. It is checked by making
// the same rows again from the recording alone.
type Claim struct {
	Attempt   string
	Recording string // or ""
	Status    recording.Status
	Erased    bool

	columns map[string]int
	rows    [][]string
}

// ReadClaims reads a trials table in CSV.
func ReadClaims(r io.Reader) ([]*Claim, error) {
	rows, err := csv.NewReader(r).ReadAll()
	if err != nil {
		return nil, err
	} else if len(rows) == 0 {
		return nil, errors.New("it is empty")
	}
	columns := map[string]int{}
	for i, name := range rows[0] {
		columns[strings.TrimPrefix(name, "\uFEFF")] = i
	}
	for _, name := range append([]string{"recording", "status", "ticks", "erased"}, inHeader...) {
		if _, ok := columns[name]; !ok {
			return nil, fmt.Errorf("it has no column %s", name)
		}
	}
	var claims []*Claim
	byKey := map[[2]string]*Claim{}
	for _, cells := range rows[1:] {
		key := [2]string{cells[columns["attempt_id"]], cells[columns["recording"]]}
		if byKey[key] == nil {
			byKey[key] = &Claim{key[0], key[1], recording.Status(cells[columns["status"]]), cells[columns["erased"]] == "1", columns, nil}
			claims = append(claims, byKey[key])
		}
		byKey[key].rows = append(byKey[key].rows, cells)
	}
	return claims, nil
}

// Scored reports whether any of its rows gives a score.
func (c *Claim) Scored() bool {
	for name, i := range c.columns {
		if strings.HasPrefix(name, scorePrefix) && slices.ContainsFunc(c.rows, func(cells []string) bool { return cells[i] != "" }) {
			return true
		}
	}
	return false
}

// CheckHeader reports whether a recording begins as the rows say.
func (c *Claim) CheckHeader(h *recording.Header) error {
	if h.Study == nil {
		return errors.New("it is not a study's recording")
	} else if len(c.rows) != len(h.Cast) {
		return fmt.Errorf("it has %d players, and the trials table has rows for %d", len(h.Cast), len(c.rows))
	}
	return c.compare(h, recording.Result{}, func(name string) bool {
		return slices.Contains(inHeader, name) && (name != "team" || h.Study.Team != "") // an intake is put down to a later team
	})
}

// CheckEnding reports whether a recording that has been read to its end bears
// out the rest of the rows.
func (c *Claim) CheckEnding(r *recording.Reader) error {
	brokeOff := c.Status == recording.Failed || c.Status == recording.Interrupted && r.Result() == nil
	switch {
	case brokeOff && c.Scored():
		return fmt.Errorf("the trials table gives it scores, though it says that it %s", c.Status)
	case c.Status == recording.Failed:
		return nil // perhaps in the middle of a write
	case brokeOff:
		return c.compare(&r.Header, recording.Result{Ticks: r.Tick().Tick}, func(name string) bool { return name == "ticks" })
	case r.Err() != nil:
		return r.Err()
	case r.Result() == nil:
		return fmt.Errorf("it is cut short at tick %d, though the trials table says that it is %s", r.Tick().Tick, c.Status)
	}
	for name := range r.Result().Scores {
		if _, ok := c.columns[scorePrefix+name]; !ok {
			return fmt.Errorf("the trials table has no column %s", scorePrefix+name)
		}
	}
	return c.compare(&r.Header, *r.Result(), func(name string) bool {
		return !slices.Contains(inHeader, name) && !slices.Contains(notInRecording, name)
	})
}

// compare checks the chosen columns, of those that the table has.
func (c *Claim) compare(h *recording.Header, result recording.Result, chosen func(column string) bool) error {
	fields := slices.Clone(trialFields)
	for name := range c.columns {
		if score, ok := strings.CutPrefix(name, scorePrefix); ok {
			fields = append(fields, scoreField(game.Score{Name: score}))
		}
	}
	slices.SortStableFunc(fields, func(a, b field[row]) int { return c.columns[a.name] - c.columns[b.name] })

	r := c.rowOf(h, result)
	var differences []string
	for _, r.Seat = range h.Cast {
		i := slices.IndexFunc(c.rows, func(cells []string) bool {
			return cells[c.columns["player"]] == csvText(cellOf(r.Seat.Player), textKind)
		})
		if i < 0 {
			return fmt.Errorf("the trials table has no row for its player %s", r.Seat.Player)
		}
		for _, f := range fields {
			if j, ok := c.columns[f.name]; ok && chosen(f.name) {
				if proved := csvText(cellOf(f.get(r)), f.kind); proved != c.rows[i][j] {
					differences = append(differences, fmt.Sprintf("%s of player %s is %q in the trials table, and %q by the recording", f.name, r.Seat.Player, c.rows[i][j], proved))
				}
			}
		}
	}
	if differences != nil {
		return errors.New(strings.Join(differences[:min(len(differences), 3)], "; "))
	}
	return nil
}

// rowOf returns as much of a row as a recording can fill, but for the seat.
func (c *Claim) rowOf(h *recording.Header, result recording.Result) row {
	r := row{study: &store.Records{Study: &store.Study{Name: h.Study.Name}}}
	r.study.Versions = []*ledger.Version{{Hash: h.Study.Hash}}
	r.Attempt = &ledger.Attempt{ID: h.Attempt, Result: result, Plan: ledger.Plan{
		Session: h.Study.Session, Trial: h.Study.Trial, Game: h.Game, Rules: h.Version, Preset: h.Preset,
		Seed: h.Seed, Interpolate: h.Interpolate, Lag: h.Lag, Cast: h.Cast,
	}}
	r.Attempt.Superseded = result.Status == recording.Completed && c.Status == "superseded"
	r.Team = &census.Team{Team: &ledger.Team{}}
	_, _ = fmt.Sscanf(h.Study.Team, "T%d", &r.Team.ID) // any other name is no team, which then differs
	return r
}
