package export_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/audit"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/export"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/manifest"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/recording"
	"github.com/google/go-cmp/cmp"
)

// played has a pair through a joint trial, and someone who has only enrolled.
func played(t *testing.T) (l *testlab.Lab, a, b *testlab.Visitor) {
	l = testlab.Start(t)
	a, b = l.Join("secret-pair"), l.Join("secret-pair")
	l.Join("secret-bot")
	l.Play(1, a, b)
	return l, a, b
}

func write(t *testing.T, l *testlab.Lab, dir string, options export.Options) (*manifest.Manifest, error) {
	options.Tables = export.All
	return export.Write(t.Context(), l.Store, []*store.Records{l.Records()}, dir, options)
}

func read(l *testlab.Lab, dir, file string) [][]string {
	text, err := os.ReadFile(filepath.Join(dir, file))
	l.Check(err)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	l.Check(err)
	return rows
}

// columns joins some of each row's cells.
func columns(l *testlab.Lab, dir, table string, names ...string) (lines []string) {
	rows := read(l, dir, export.File(table, export.CSV))
	for _, row := range rows[1:] {
		var cells []string
		for _, name := range names {
			cells = append(cells, row[slices.Index(rows[0], name)])
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return lines
}

func TestTheCodebookAndManifestDescribeEveryTable(t *testing.T) {
	l, _, _ := played(t)
	dir := t.TempDir()
	m, err := write(t, l, dir, export.Options{})
	l.Check(err)
	var have, explained []string
	for _, file := range m.Files {
		l.Check(file.Check(os.DirFS(dir)))
		if file.Rows == nil {
			continue
		}
		rows := read(l, dir, file.Path)
		if len(rows)-1 != *file.Rows {
			t.Errorf("%s has %d rows, and the manifest says %d", file.Path, len(rows)-1, *file.Rows)
		}
		for _, name := range rows[0] {
			have = append(have, file.Table+"."+name)
		}
	}
	for _, row := range read(l, dir, "codebook.csv")[1:] {
		if explained = append(explained, row[0]+"."+row[1]); row[4] == "" || strings.HasSuffix(row[1], "_ms") != (row[3] == "ms") {
			t.Errorf("the codebook has %q", row)
		}
	}
	if diff := cmp.Diff(have, explained); diff != "" || len(slices.Compact(slices.Sorted(slices.Values(have)))) != len(have) {
		t.Errorf("a column is unexplained, or is there twice:\n%s", diff)
	}
}

func TestKeysAreUniqueAndStayAsAStudyGoesOn(t *testing.T) {
	l, a, b := played(t)
	before, after, again := t.TempDir(), t.TempDir(), t.TempDir()
	_, err := write(t, l, before, export.Options{})
	l.Check(err)
	a.Commit(2)
	l.Report(<-l.Jobs, recording.Cancelled, 0)
	l.Play(2, b)
	l.Restart()
	first, _ := write(t, l, after, export.Options{Readers: 1})
	second, _ := write(t, l, again, export.Options{Readers: 3})
	if diff := cmp.Diff(first, second); diff != "" {
		t.Errorf("the same data give different files:\n%s", diff)
	}
	for table, key := range map[string][]string{
		"participants": {"participant"}, "teams": {"team"}, "trials": {"attempt_id", "player"}, "allocation": {"participant"},
		"seats": {"attempt_id", "player", "first_tick"}, "events": {"attempt_id", "tick", "sequence"},
		"inputs": {"attempt_id", "tick", "sequence"}, "ticks_game-patrol": {"attempt_id", "tick", "troop"},
	} {
		old, now := columns(l, before, table, key...), columns(l, after, table, key...)
		if slices.Sort(now); len(old) == 0 || len(slices.Compact(slices.Clone(now))) != len(now) {
			t.Errorf("%s is empty, or %v does not tell its rows apart", table, key)
		}
		if lost := slices.DeleteFunc(old, func(k string) bool { return slices.Contains(now, k) }); len(lost) > 0 {
			t.Errorf("%s has lost %v", table, lost)
		}
	}
}

func TestCountsAgreeWithTheConsole(t *testing.T) {
	l, a, b := played(t)
	l.Staff("POST /studies/walks/interventions", desk.Order{Action: "redo", Participant: "P0001", Attempt: "T0001-s01-t01-g1-a1", Note: "again"}, 200, "")
	l.Play(1, a, b)
	l.Play(2, a)
	b.Commit(2) // and is still playing
	<-l.Jobs
	dir := t.TempDir()
	_, err := write(t, l, dir, export.Options{})
	l.Check(err)

	var overviews []desk.Overview
	l.Check(json.Unmarshal([]byte(l.Staff("GET /studies", nil, 200, "")), &overviews))
	var people []string
	for _, p := range overviews[0].People {
		people = append(people, fmt.Sprintf("%s,%s,%d", p.Participant, p.Condition, p.Done))
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(people)), columns(l, dir, "participants", "participant", "condition", "trials_completed")); diff != "" || len(people) != 3 {
		t.Error(diff)
	}
	attempts := slices.Compact(columns(l, dir, "trials", "attempt_id", "status"))
	if completed := slices.DeleteFunc(slices.Clone(attempts), func(s string) bool { return !strings.HasSuffix(s, ",completed") }); len(completed) != overviews[0].Completed || len(attempts) != 4 {
		t.Errorf("the console counts %d completed, and the table has %v", overviews[0].Completed, attempts)
	}
}

func TestTimeInASeatIsSharedOut(t *testing.T) {
	l, a, _ := played(t)
	a.Commit(2)
	job := <-l.Jobs
	l.Check(l.Bus.Report(t.Context(), dispatch.Report{Attempt: job.Spec.Attempt, Result: recording.Result{
		Status: recording.Interrupted, Duration: 1000, Timing: &recording.Timing{},
		Players: map[string]recording.Attendance{job.Spec.Seats[0].Player: {Absent: 100.1, Agent: "idle", Covered: 300.2, Jitter: new(game.Millis(0))}},
	}}))
	dir := t.TempDir()
	_, err := write(t, l, dir, export.Options{})
	l.Check(err)
	got := columns(l, dir, "trials", "held_by", "duration_ms", "human_ms", "agent_ms", "absent_ms", "jitter_ms", "round_trip_ms", "score_total")
	if want := "mixed,1000,599.7,300.2,100.1,0,,"; got[2] != want {
		t.Errorf("got %s, want %s", got[2], want)
	}
}

// Writes go on behind the ticks, so play can begin on a disk that takes nothing.
func TestOnlyAnAttemptThatFailedMayHaveAnEmptyRecording(t *testing.T) {
	l, a, _ := played(t)
	for _, status := range []recording.Status{recording.Failed, recording.Interrupted} {
		a.Commit(2)
		job := <-l.Jobs
		path := l.Store.Path(job.Recording)
		l.Check(os.WriteFile(path, nil, 0o600))
		l.Check(l.Bus.Report(t.Context(), dispatch.Report{Attempt: job.Spec.Attempt, Result: recording.Result{Status: status, Ticks: 24}}))

		_, err := write(t, l, t.TempDir(), export.Options{})
		attempts := l.Records().Attempts
		i := slices.IndexFunc(attempts, func(a *ledger.Attempt) bool { return a.ID == job.Spec.Attempt })
		verdict, detail := audit.CheckAttempt(path, attempts[i], nil)
		if excused := status == recording.Failed; (err == nil) != excused || (verdict == audit.Partial) != excused {
			t.Errorf("%s: the export said %v, and the audit %q", status, err, detail)
		}
	}
}

func TestATableTooLongForASheetIsRefusedByName(t *testing.T) {
	l, _, _ := played(t)
	dir := t.TempDir()
	whole, err := write(t, l, dir, export.Options{Format: export.XLSX})
	l.Check(err)
	longest := slices.MaxFunc(whole.Files[:len(whole.Files)-2], func(a, b manifest.File) int { return *a.Rows - *b.Rows })

	export.LimitSheets(t, *longest.Rows+1)
	_, err = write(t, l, dir, export.Options{Format: export.XLSX})
	l.Check(err)
	export.LimitSheets(t, *longest.Rows)
	m, err := write(t, l, dir, export.Options{Format: export.XLSX})
	if !errors.As(err, new(export.Incomplete)) || len(m.Omitted) != 1 || !strings.Contains(m.Omitted[0], "the table "+longest.Table+" does not fit xlsx") {
		t.Fatalf("err = %v", err)
	}
	if _, err := os.Stat(filepath.Join(dir, longest.Path)); err == nil || len(m.Files) != len(whole.Files)-1 {
		t.Errorf("the table is there, or others have gone: %+v", m.Files)
	}
}

func TestAnotherProgramsManifestIsLeftAlone(t *testing.T) {
	l, _, _ := played(t)
	dir := t.TempDir()
	l.Check(os.WriteFile(filepath.Join(dir, manifest.Name), []byte(`{"name": "theirs"}`), 0o600))
	if _, err := write(t, l, dir, export.Options{}); err == nil || !strings.Contains(err.Error(), "choose another folder") {
		t.Errorf("err = %v", err)
	}
}
