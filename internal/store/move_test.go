package store

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/testpg"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var noon = time.Date(2027, 1, 11, 12, 0, 0, 1, time.UTC)

// fill makes every kind of write. Participant 1 withdraws, and 3 was a self-test's.
func fill(t *testing.T, s *Store) {
	t.Helper()
	ctx, study, test := t.Context(), &Study{Name: "s", Opened: noon}, &Study{Name: SelfTest, Pilot: true}
	files := map[string][]byte{"empty.md": nil, "a.png": {0, 0xff}}
	check(t, s.AddVersion(ctx, study, &ledger.Version{Number: 1, At: noon}, files, []*Invitation{{"z", ""}, {"a", "one"}}))
	study.Title = "Étude"
	check(t, s.AddVersion(ctx, study, &ledger.Version{Number: 2, At: noon, Reason: "more"}, files, []*Invitation{{"m", "two"}}))
	people := []*ledger.Participant{{Token: "t1", Method: wire.ByPassword, Enrolled: noon, Baseline: new(0.1)}, {Token: "t2", Enrolled: noon, Baseline: new(3.0)}}
	check(t, s.PutIdentities(ctx, study.ID, []*Identity{{Key: "gone", Token: "t1"}, {Key: "kept", Token: "t2"}}))
	check(t, s.Enrol(ctx, study.ID, people))
	check(t, s.AddVersion(ctx, test, &ledger.Version{Number: 1}, nil, nil))
	check(t, s.Enrol(ctx, test.ID, []*ledger.Participant{{Token: "t3"}}))
	check(t, s.RemoveSelfTests(ctx))

	team := &ledger.Team{Condition: "one", Regrouped: true}
	check(t, s.Append(ctx, study.ID, team, []*ledger.Entry{{At: noon, Participant: people[0].ID}, {At: noon, Participant: people[1].ID}}))
	a := &ledger.Attempt{ID: "a", Team: team.ID, Number: 1, Arranged: noon, Plan: ledger.Plan{Cast: []recording.Seat{{Participant: "P0001"}, {Participant: "P0002"}}}}
	check(t, s.AddAttempt(ctx, a))
	check(t, s.EndAttempt(ctx, a, recording.Result{Status: recording.Completed, Ticks: 1, Scores: game.Scores{game.Total: 7}}, noon))
	redo := &ledger.Intervention{Action: ledger.Redo, Attempt: "a", Note: "a \x00 in it"}
	check(t, s.Append(ctx, study.ID, nil, []*ledger.Entry{{At: noon, Participant: people[1].ID, Fact: ledger.Fact{Intervened: redo}}}))
	for _, key := range []string{"b", "B", "a", "b"} {
		check(t, s.PutMember(ctx, Member{key, desk.Account{Name: key, Blinded: true}}))
	}
	check(t, s.Sessions().Commit("session", []byte{1}, time.Now().Add(time.Hour)))
	check(t, s.Sessions().Delete("another"))
	check(t, s.Pulse(ctx, noon))
	check(t, s.NoteCopy(ctx, study.ID, ledger.Copy{At: noon, What: "an export"}))

	receipt, err := s.PreviewWithdrawal(ctx, people[0].ID, ledger.Erase)
	check(t, err)
	receipt.At = noon
	_, _, err = s.Withdraw(ctx, receipt)
	check(t, err)
	s.EmptyLogs(ctx)
}

// contents makes every kind of read.
func contents(t *testing.T, s *Store) []any {
	t.Helper()
	must := func(value any, err error) any { t.Helper(); check(t, err); return value }
	ctx := t.Context()
	records := must(s.AllRecords(ctx)).([]*Records)
	gone, a := records[0].Participants[0], records[0].Attempts[0]
	if gone.Baseline != nil || gone.Token == "t1" || !a.Erased || !a.Superseded || records[0].Study.Title != "Étude" {
		t.Errorf("read %+v and %+v", gone, a)
	}
	gone.Token = "" // which is random
	_, files, err := s.Files(ctx, 1, 2)
	session, found, failure := s.Sessions().Find("session")
	return []any{
		records, must(files, err), must(session, failure), found, must(s.Invitations(ctx, 1)), must(s.Identities(ctx, 1)), must(s.Staff(ctx)),
		must(s.LastPulse(ctx)), must(s.Copies(ctx, 1)).([]*ledger.Copy)[0].What != "", must(s.RunningAttempts(ctx)), must(s.Strays(ctx)),
	}
}

// A folder that began on either database reads the same, wherever it is moved or copied to.
func TestBothDatabasesHoldTheSame(t *testing.T) {
	reference, err := Open(t.Context(), t.TempDir())
	check(t, err)
	fill(t, reference)
	want := contents(t, reference)
	check(t, reference.Close())

	onBoth(t, func(t *testing.T, s *Store) {
		same := func(dir string, next ledger.ParticipantID) {
			t.Helper()
			s, err := Open(t.Context(), dir)
			check(t, err)
			defer s.Close()
			if diff := cmp.Diff(want, contents(t, s), cmpopts.EquateEmpty()); diff != "" {
				t.Error(diff)
			}
			test, p := &Study{Name: SelfTest, Pilot: true}, &ledger.Participant{Token: "next"}
			check(t, s.AddVersion(t.Context(), test, &ledger.Version{Number: 1}, nil, nil))
			if check(t, s.Enrol(t.Context(), test.ID, []*ledger.Participant{p})); p.ID != next {
				t.Errorf("the next to enrol is %v, not %v", p.ID, next)
			}
			check(t, s.RemoveSelfTests(t.Context()))
		}
		fill(t, s)
		copied := t.TempDir()
		check(t, s.Snapshot(t.Context(), copied))
		check(t, s.Close())
		same(copied, 4)
		same(s.dir, 4)

		stops := []string{testpg.Shared(t), "sqlite"}
		if s.URL != "" {
			stops[0], stops[1] = stops[1], stops[0]
		}
		for i, stop := range stops {
			_, _, err := Move(t.Context(), s.dir, stop)
			check(t, err)
			if _, err := os.Stat(s.Path(FileName)); (err == nil) != (stop == "sqlite") {
				t.Errorf("after the move to %s: %v", stop, err)
			}
			same(s.dir, ledger.ParticipantID(5+i))
		}
	})
}

func TestAFolderKeepsToItsOwnDatabase(t *testing.T) {
	t.Parallel()
	ctx, address, plain, copied := t.Context(), testpg.Shared(t), t.TempDir(), t.TempDir()
	s, err := OpenWith(ctx, t.TempDir(), address)
	check(t, err)
	defer s.Close()
	check(t, os.CopyFS(copied, os.DirFS(s.dir)))
	other, err := Open(ctx, plain)
	check(t, err)
	check(t, other.Close())
	for _, tt := range []struct{ dir, address, want string }{
		{t.TempDir(), address, "belongs with another data folder"},
		{copied, "", "another drillhall is using the database"},
		{copied, testpg.Shared(t), "that database is empty"},
		{plain, address, "drillhall move"},
		{t.TempDir(), "mysql://lab:hush@localhost/data", "has the form"},
		{t.TempDir(), strings.Replace(address, "/test", "/none", 1), "does not exist"},
	} {
		if _, err := OpenWith(ctx, tt.dir, tt.address); err == nil || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v, want %q", err, tt.want)
		}
	}
	if _, _, err := Move(ctx, plain, address); err == nil || !strings.Contains(err.Error(), "belongs with another") {
		t.Errorf("a move into a database that is in use got %v", err)
	}
}
