package results

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/figure"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// These cases are small enough to check by hand. cmd/drillhall has R check a whole study.

type records struct{ store.Records }

// newRecords seats each list of people, who count from 1, as a team of one condition.
func newRecords(teams ...[]ledger.ParticipantID) *records {
	r := &records{store.Records{Study: &store.Study{Title: "<b>A</b> </script> title", Scores: []game.Score{{Name: game.Total}, {Name: "unplayed"}}}}}
	r.Versions = []*ledger.Version{{Number: 1}}
	for i, people := range teams {
		team := &ledger.Team{ID: ledger.TeamID(i + 1), Condition: "only"}
		r.Teams = append(r.Teams, team)
		for _, id := range people {
			if int(id) > len(r.Participants) {
				r.Participants = append(r.Participants, &ledger.Participant{ID: id})
			}
			r.Entries = append(r.Entries, &ledger.Entry{Participant: id, Team: team.ID, Fact: ledger.Fact{Seated: &ledger.Place{}}})
		}
	}
	return r
}

func (r *records) play(team ledger.TeamID, session int, total float64, people ...ledger.ParticipantID) *ledger.Attempt {
	a := &ledger.Attempt{Team: team, Plan: ledger.Plan{Session: session, Trial: 1}}
	a.Result = recording.Result{Status: recording.Completed, Scores: game.Scores{game.Total: total}}
	for _, id := range people {
		a.Plan.Cast = append(a.Plan.Cast, recording.Seat{Player: id.String(), Participant: id.String()})
	}
	r.Attempts = append(r.Attempts, a)
	return a
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestTheTeamIsTheUnit(t *testing.T) {
	r := newRecords([]ledger.ParticipantID{1, 2}, []ledger.ParticipantID{3, 4}, []ledger.ParticipantID{5, 6}, []ledger.ParticipantID{4, 6})
	r.play(1, 1, 4, 1, 2) // once, so that the team has 10
	r.play(1, 1, 16, 1)
	r.play(1, 1, 999, 1, 2).Superseded = true
	r.play(1, 1, 999, 1, 2).Plan.Cast[1] = recording.Seat{Agent: "expert", Substitute: true}
	r.play(2, 1, 10, 3, 4) // the fourth team makes these two one unit, with 20
	r.play(3, 1, 30, 5, 6)
	r.play(4, 2, 7, 4, 6)

	got := Of(&r.Records, Source{})
	expect(t, got.Curves[0].BySession, []CurvePoint{
		// With one degree of freedom t is 12.7062, and the standard error is 5.
		{"only", 1, 0, map[string]Estimate{game.Total: {N: 2, Mean: 15, SD: new(7.0711), Low: new(-48.531), High: new(78.531)}}},
		{"only", 2, 0, map[string]Estimate{game.Total: {N: 1, Mean: 7}}},
	})
	expect(t, got.Arms[0].Sample, Sample{Games: 5, Teams: 4, Units: 2, Substituted: 1})
	expect(t, got.Scores, []Variable{{Name: game.Total}})
}

func TestAmendmentsAreKeptApartOrOwnedUpTo(t *testing.T) {
	r := newRecords([]ledger.ParticipantID{1})
	r.play(1, 1, 1, 1)
	amended := r.play(1, 2, 2, 1)
	amended.Plan.Version, amended.Plan.Preset = 2, "another"
	got := Of(&r.Records, Source{})
	expect(t, len(got.Curves), 2)
	expect(t, got.Versions, []int{1, 2})
}

func TestErasureLeavesOnlyAnEnding(t *testing.T) {
	r := newRecords([]ledger.ParticipantID{1, 2})
	r.play(1, 1, 10, 1, 2)
	r.play(1, 1, 999, 1)
	r.Entries = append(r.Entries, &ledger.Entry{Participant: 1, Fact: ledger.Fact{Intervened: &ledger.Intervention{Action: ledger.Withdraw, Policy: ledger.Erase}}})

	got := Of(&r.Records, Source{})
	expect(t, got.Curves[0].BySession[0].Scores[game.Total].Mean, 10)
	expect(t, got.Arms[0].Flow, Flow{
		Assigned: 2, Unstarted: Fates{People: 1, Lost: map[wire.Ending]int{wire.Withdrew: 1}}, Started: Fates{People: 1, Going: 1},
		Lost: 1, Attrition: 0.5, Erased: 1, Sessions: []Retention{{Session: 1, Played: 1, Remaining: 1}},
	})
}

func TestTimesAreForEachGameOrEachPerson(t *testing.T) {
	r := newRecords([]ledger.ParticipantID{1, 2, 3})
	r.play(1, 1, 0, 1, 2, 3) // in lockstep
	timed := &r.play(1, 1, 0, 1, 2, 3).Result
	timed.Timing = &recording.Timing{LateMax: 9}
	timed.Players = map[string]recording.Attendance{"P0001": {Jitter: new(game.Millis(2))}, "P0002": {Jitter: new(game.Millis(12))}, "P0003": {Absent: 500}}

	times := Of(&r.Records, Source{}).Arms[0].Timing.Times
	expect(t, times["late_max_ms"], Spread{N: 1, AboveZero: 1, Median: 9, P95: 9, Max: 9})
	expect(t, times["jitter_ms"], Spread{N: 2, AboveZero: 2, Median: 7, P95: 11.5, Max: 12})
	expect(t, times["absent_ms"], Spread{N: 3, AboveZero: 1, Median: 0, P95: 450, Max: 500})
}

func TestAGameAddsFiguresAndBlindingKeepsOnlyThePooled(t *testing.T) {
	r := newRecords([]ledger.ParticipantID{1, 2}, []ledger.ParticipantID{3})
	r.Teams[1].Condition = "other"
	for _, a := range []*ledger.Attempt{r.play(1, 1, 1, 1, 2), r.play(2, 1, 2, 3), r.play(2, 2, 3, 3), r.play(2, 1, 999, 3)} {
		a.ID, a.Plan.Game, a.Plan.Kind, a.Plan.TrialName, a.Superseded = "A1", "toy", "test", "trial", a.Result.Scores[game.Total] == 999
	}
	source := Source{Games: game.Catalog{{Name: "toy", Figures: func(plays []figure.Play) ([]figure.Figure, error) {
		pooled, each := figure.Figure{Charts: []figure.Chart{{Series: []figure.Series{{Personal: true}, {}}}}}, figure.Figure{Personal: true}
		for _, p := range plays {
			pooled.Title, each.Title = pooled.Title+fmt.Sprint(p.Scores[game.Total]), each.Title+p.Player
		}
		_, err := plays[0].Trace("x")
		return []figure.Figure{pooled, each}, err
	}}}}
	summary := func(all []Gallery) (lines []string) {
		for _, g := range all {
			lines = append(lines, fmt.Sprintf("%s: %d series; %s", g.Of, len(g.Figures[0].Charts[0].Series), g.Problem))
			for _, f := range g.Figures {
				lines = append(lines, f.Title)
			}
		}
		return lines
	}
	const lost = ", tests: 2 series; the recording of attempt A1 cannot be read: file does not exist"
	expect(t, summary(Of(&r.Records, source).Galleries), []string{"only" + lost, "1", "P0001 + P0002", "other" + lost, "23", "P0003P0003"})

	// Only one condition has a second session.
	step := func(session int) study.Step {
		return study.Step{Trial: &study.Trial{Name: "trial"}, Kind: study.Test, Session: session, Number: 1}
	}
	plan := &study.Study{Conditions: []*study.Condition{{Orders: [][]study.Step{{step(1)}}}, {Orders: [][]study.Step{{step(1), step(2)}}}}}
	expect(t, summary(Blinded(&r.Records, source, plan).Galleries), []string{"All conditions, tests: 1 series; a recording cannot be read", "12"})
}

func TestAnEmptyStudyHasAPage(t *testing.T) {
	r := newRecords()
	var page bytes.Buffer
	if err := Of(&r.Records, Source{}).WritePage(&page); err != nil || strings.Contains(page.String(), "<b>A") || strings.Contains(page.String(), "</script> title") {
		t.Errorf("the title is not escaped, or: %v", err)
	}
	if figures, err := json.Marshal(Of(&r.Records, Source{})); err != nil || bytes.Contains(figures, []byte("null")) {
		t.Errorf("the page expects no null in %s: %v", figures, err)
	}
}
