package store

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/testpg"
	"github.com/drillhall/drillhall/recording"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onBoth runs a test on a new folder with each kind of database.
func onBoth(t *testing.T, test func(t *testing.T, s *Store)) {
	t.Parallel()
	for _, e := range []engine{sqlite, postgres} {
		t.Run(string(e), func(t *testing.T) {
			address := ""
			if e == postgres {
				address = testpg.Shared(t)
			}
			s, err := OpenWith(t.Context(), filepath.Join(t.TempDir(), "my data #1 (50%)"), address)
			check(t, err)
			defer s.Close()
			test(t, s)
		})
	}
}

func TestMain(m *testing.M) { testpg.Main(m) }

func TestOneWriterAndManyReaders(t *testing.T) { onBoth(t, oneWriterAndManyReaders) }
func TestLaterDataAreRefused(t *testing.T)     { onBoth(t, laterDataAreRefused) }
func TestNoTrialCountsTwice(t *testing.T)      { onBoth(t, noTrialCountsTwice) }

func oneWriterAndManyReaders(t *testing.T, s *Store) {
	dir := s.dir
	if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "another drillhall is using") {
		t.Errorf("a second writer got %v", err)
	}
	reader, err := OpenExisting(t.Context(), dir)
	check(t, err)
	check(t, reader.Close())
	secret, err := s.Secret(t.Context(), "x")
	check(t, err)
	check(t, s.Close())

	s, err = Open(t.Context(), dir)
	check(t, err)
	defer s.Close()
	if again, err := s.Secret(t.Context(), "x"); err != nil || again != secret || len(secret) < 26 {
		t.Errorf("the secret %q became %q: %v", secret, again, err)
	}
}

func laterDataAreRefused(t *testing.T, s *Store) {
	dir := s.dir
	_, err := s.db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`)
	check(t, err)
	check(t, s.Close())
	if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "use a later drillhall") {
		t.Errorf("err = %v", err)
	}
}

func noTrialCountsTwice(t *testing.T, s *Store) {
	ctx := t.Context()
	study := &Study{Name: "s"}
	check(t, s.AddVersion(ctx, study, &ledger.Version{Number: 1}, map[string][]byte{"empty.md": nil}, nil))
	team, entrant := &ledger.Team{}, &ledger.Participant{}
	check(t, s.Append(ctx, study.ID, team, nil))
	check(t, s.Enrol(ctx, study.ID, []*ledger.Participant{entrant}))
	check(t, s.AddAttempt(ctx, &ledger.Attempt{ID: "baseline", Entrant: entrant.ID, Number: 1}))
	if s.AddAttempt(ctx, &ledger.Attempt{ID: "baseline again", Entrant: entrant.ID, Number: 2}) == nil {
		t.Error("a trial in the intake is running twice")
	}

	first, second := &ledger.Attempt{ID: "1", Team: team.ID, Number: 1}, &ledger.Attempt{ID: "2", Team: team.ID, Number: 2}
	check(t, s.AddAttempt(ctx, first))
	if s.AddAttempt(ctx, second) == nil {
		t.Error("a trial is running twice")
	}
	stale := *first
	check(t, s.EndAttempt(ctx, first, recording.Result{Status: recording.Completed, Scores: game.Scores{game.Total: 1}}, time.Now()))
	check(t, s.EndAttempt(ctx, &stale, recording.Result{Status: recording.Interrupted}, time.Now()))
	if s.AddAttempt(ctx, second) == nil {
		t.Error("a completed trial is running again")
	}
	records, err := s.Records(ctx, study)
	check(t, err)
	if got := records.Attempts; len(got) != 2 || got[1].Result.Scores[game.Total] != 1 {
		t.Errorf("stored %+v", got)
	}
}
