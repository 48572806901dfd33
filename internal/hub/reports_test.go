package hub_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/recording"
	"github.com/google/go-cmp/cmp"
)

// The hub gives an attempt up at a restart, and then a worker elsewhere hands it in.
func TestALateResultIsKeptAndDoesNotCount(t *testing.T) {
	for policy, want := range map[ledger.Erasure][]string{"": {recording.Ext, ".typed.jsonl"}, ledger.Unlink: {recording.Ext}, ledger.Erase: nil} {
		t.Run("withdrawn by "+string(policy), func(t *testing.T) {
			l := testlab.Start(t)
			v := l.Join("secret-bot")
			v.Commit(1)
			job := <-l.Jobs
			l.Pooled = true
			if l.Restart(); policy != "" {
				d, err := l.Desk("walks", desk.Account{Role: desk.Owner})
				l.Check(err)
				_, err = d.Withdraw(t.Context(), "P0001", policy, false)
				l.Check(err)
			}

			id, dir := job.Spec.Attempt, t.TempDir()
			content, result := l.Record(job)
			r := dispatch.Report{Attempt: id, Stamp: job.Stamp, Result: result, Files: []string{id + recording.Ext, id + ".typed.jsonl"}}
			for _, name := range r.Files {
				l.Check(os.WriteFile(filepath.Join(dir, name), content, 0o600))
			}
			send := func(r dispatch.Report) error {
				l.Check(l.Bus.Upload(t.Context(), r, dir))
				return l.Bus.Report(t.Context(), r)
			}
			other, stray := r, r
			other.Stamp, stray.Attempt = "another", "T0002"
			if err := send(other); !errors.Is(err, dispatch.ErrUnknown) || send(stray) == nil {
				t.Errorf("another folder's attempt got %v, or files under another's name were taken", err)
			}
			l.Check(errors.Join(send(r), send(r)))

			var got []string
			files, _ := os.ReadDir(filepath.Dir(filepath.Join(l.Dir, job.Recording))) // there may be none
			for _, file := range files {
				got = append(got, file.Name()[len(id):])
			}
			passing, _ := os.ReadDir(filepath.Join(l.Dir, "incoming"))
			a := l.Records().Attempts[0]
			if !slices.Equal(got, want) || len(passing) > 0 || a.Superseded != (want != nil) || a.Superseded && !cmp.Equal(a.Result.Scores, result.Scores) {
				t.Errorf("the folder has %v, with %+v", got, a)
			}
			if policy == "" {
				if s := (<-l.Return(v.Token).Messages()).Status; s.Step.ID != 1 || len(s.History) > 0 {
					t.Errorf("they are at step %d, after %v", s.Step.ID, s.History)
				}
			}
		})
	}
}
