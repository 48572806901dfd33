package hub_test

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/testlab"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
	"github.com/google/go-cmp/cmp"
)

func TestAPairSharesPracticeAndTestsAlone(t *testing.T) {
	l := testlab.Start(t)
	a := l.Join("secret-pair")
	if s := a.Await(wire.PhaseWaiting); s.Waiting.Vacant != 1 || s.Step.ID != 0 {
		t.Errorf("status = %+v, step = %+v", s, s.Step)
	}
	b := l.Join("secret-pair")
	if step := a.Await(wire.PhaseReading).Step; step.Emphasis != "Total" || step.Trials != 2 {
		t.Errorf("step = %+v", step)
	}
	a.Commit(1)
	b.Commit(1)
	shared := <-l.Jobs
	for _, v := range []*testlab.Visitor{a, b} {
		status := v.Await(wire.PhasePlaying)
		seat, i := status.Seat, slices.IndexFunc(shared.Spec.Seats, func(s trial.Seat) bool { return s.Participant == status.Participant })
		ticket, err := l.Key.Check(seat.Ticket)
		if want := (dispatch.Ticket{Attempt: shared.Spec.Attempt, Seat: i}); err != nil || ticket != want || seat.URL != "there" {
			t.Errorf("seat %+v has the ticket %+v: %v", seat, ticket, err)
		}
	}

	l.Report(shared, recording.Completed, 10)
	l.Report(shared, recording.Completed, 99) // a second report changes nothing
	a.Commit(2)
	first := <-l.Jobs
	b.Commit(2)
	second := <-l.Jobs
	if len(first.Spec.Seats) != 1 || first.Spec.Seats[0].Participant != "P0001" || second.Spec.Seats[0].Participant != "P0002" || first.Spec.Seed == second.Spec.Seed {
		t.Errorf("the tests are %+v and %+v", first, second)
	}
	l.Report(second, recording.Completed, 30)
	want := []wire.Played{{Session: 1, Trial: 1, Kind: "practice", Total: 10}, {Session: 1, Trial: 2, Kind: "test", Total: 30}}
	if diff := cmp.Diff(want, b.Await(wire.PhaseFinished).History); diff != "" {
		t.Error(diff)
	}
	if got := l.Records().Attempts; len(got) != 3 || got[0].Result.Scores["total"] != 10 {
		t.Errorf("stored %+v", got)
	}
}

func TestParticipantsNeverLearnTheirCondition(t *testing.T) {
	l := testlab.Start(t)
	v := l.Join("secret-bot")
	for step := 1; step <= 2; step++ {
		v.Await(wire.PhaseReading)
		v.Commit(step)
		if ticket := v.Await(wire.PhasePlaying).Seat.Ticket; strings.Contains(claimsOf(t, ticket), "secret") {
			t.Errorf("the ticket says %s", claimsOf(t, ticket))
		}
		l.Report(<-l.Jobs, recording.Completed, 1)
	}
	v.Await(wire.PhaseFinished)
	heard, _ := json.Marshal(v.Heard)
	_, invitation := l.Request("GET", "/api/join/"+l.Invitations("walks")["secret-bot"], nil)
	for _, word := range []string{"secret", "random", "agent"} {
		if strings.Contains(string(heard)+invitation, word) {
			t.Errorf("%q is in %s %s", word, heard, invitation)
		}
	}
}

func claimsOf(t *testing.T, ticket string) string {
	t.Helper()
	claims, err := base64.RawURLEncoding.DecodeString(strings.Split(ticket, ".")[1])
	if err != nil {
		t.Fatal(err)
	}
	return string(claims)
}

func TestAnUnfinishedAttemptIsKeptAndRedone(t *testing.T) {
	l := testlab.Start(t)
	v := l.Join("secret-bot")
	l.Refusal.Store(new(errors.New("too busy")))
	v.Commit(1)
	refused := <-l.Jobs
	if last := v.Await(wire.PhaseReading).Last; last.Status != "failed" {
		t.Errorf("last = %+v", last)
	}
	l.Refusal.Store(nil)
	v.Commit(1)
	dropped := <-l.Jobs
	l.Report(dropped, recording.Interrupted, 0)
	v.Commit(1)
	l.Report(<-l.Jobs, recording.Completed, 5)

	var got []string
	for _, a := range l.Records().Attempts {
		got = append(got, a.ID+" "+string(a.Result.Status)+" "+a.Result.Reason)
	}
	want := []string{"T0001-s01-t01-g1-a1 failed no worker took the trial: too busy", "T0001-s01-t01-g1-a2 interrupted ", "T0001-s01-t01-g1-a3 completed "}
	if diff := cmp.Diff(want, got); diff != "" || refused.Spec.Seed == dropped.Spec.Seed {
		t.Errorf("seeds %d and %d\n%s", refused.Spec.Seed, dropped.Spec.Seed, diff)
	}
}

func TestALostVisitLosesItsCommitment(t *testing.T) {
	l := testlab.Start(t)
	first, partner := l.Join("secret-pair"), l.Join("secret-pair")
	first.Commit(1)
	second := l.Return(first.Token)
	if m := <-first.Messages(); m.Error.Code != wire.CodeReplaced {
		t.Errorf("the first window was told %+v", m)
	}
	first.Commit(1)
	first.Leave() // neither touches the second visit
	partner.Commit(1)
	if s := partner.Await(wire.PhaseWaiting); s.Waiting.Busy != 1 {
		t.Errorf("waiting = %+v", s.Waiting)
	}
	if err := second.Handle(wire.ToLobby{Commit: &wire.Commit{Step: 2}}); err == nil {
		t.Error("committed to a later step")
	}
	second.Leave()
	if s := partner.Await(wire.PhaseWaiting); s.Waiting.Offline != 1 || len(l.Records().Attempts) != 0 {
		t.Errorf("waiting = %+v", s.Waiting)
	}
}

// The hub stops with an attempt running, whose recording got this far.
func TestRestartSettlesARunningAttempt(t *testing.T) {
	for _, tt := range []struct {
		name   string
		keep   func(whole []byte) []byte
		status recording.Status
		step   int
	}{
		{"play never began", nil, recording.Cancelled, 2},
		{"nothing was flushed", func([]byte) []byte { return []byte{} }, recording.Cancelled, 2},
		{"it was cut short", func(b []byte) []byte { return b[:len(b)-20] }, recording.Interrupted, 2},
		{"it ends in a torn write", func(b []byte) []byte { return append(b[:len(b)-20], make([]byte, 4096)...) }, recording.Interrupted, 2},
		{"only the report was lost", func(b []byte) []byte { return b }, recording.Completed, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			l := testlab.Start(t)
			links, v := l.Invitations("walks"), l.Join("secret-bot")
			v.Commit(1)
			l.Report(<-l.Jobs, recording.Completed, 7)
			v.Commit(2)
			job := <-l.Jobs
			l.Stop()
			if tt.keep != nil {
				whole, _ := l.Record(job)
				l.Write(job, tt.keep(whole))
			}

			l.Restart()
			s := (<-l.Return(v.Token).Messages()).Status
			step := 0
			if s.Step != nil {
				step = s.Step.ID
			}
			if s.Last.Status != string(tt.status) || step != tt.step || s.History[0].Total != 7 || !cmp.Equal(links, l.Invitations("walks")) {
				t.Errorf("at step %d after %+v, with the history %+v", step, s.Last, s.History)
			}
			if _, err := l.Enrol(t.Context(), links["secret-bot"], wire.Application{}); err == nil || !strings.Contains(err.Error(), "no places left") {
				t.Errorf("the quota was forgotten: %v", err)
			}
		})
	}
}

func TestAnOpenStudyIsFrozen(t *testing.T) {
	l := testlab.Start(t)
	err := l.Open(t.Context(), testlab.Load(t, strings.Replace(testlab.Study, "seed: 3", "seed: 4", 1)), "a test", "")
	if err == nil || !strings.Contains(err.Error(), "was frozen") {
		t.Errorf("err = %v", err)
	}
}

func TestAResultThatCannotBeStoredIsNotAcknowledged(t *testing.T) {
	l := testlab.Start(t)
	v := l.Join("secret-bot")
	v.Commit(1)
	job := <-l.Jobs
	v.Await(wire.PhasePlaying)
	l.Check(l.Store.Close())
	err := l.Bus.Report(t.Context(), dispatch.Report{Attempt: job.Spec.Attempt, Result: recording.Result{Status: recording.Completed}})
	l.Check(v.Handle(wire.ToLobby{Refresh: &struct{}{}}))
	if s := (<-v.Messages()).Status; err == nil || s.Phase != wire.PhasePlaying {
		t.Errorf("err = %v, and the phase is %s", err, s.Phase)
	}
}
