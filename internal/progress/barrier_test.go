package progress

import (
	"errors"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const wait = 15 * time.Minute // by default

func (g guest) waitsFor(want wire.Waiting) {
	g.w.t.Helper()
	if got := *g.is(wire.PhaseWaiting).Waiting; got != want {
		g.w.t.Errorf("waiting = %+v, want %+v", got, want)
	}
}

// Someone who has gone must not count towards a start, whether or not they said goodbye.
func TestATrialNeedsAFreshCommitmentFromEveryone(t *testing.T) {
	w := open(t)
	a, b := w.arrive(), w.arrive()
	for name, void := range map[string]func(){
		"cancelling":   func() { a.do(a.p().Cancel()) },
		"a new window": func() { a.goOff().come() },
		"a restart":    func() { w.restart(); a.come(); b.come() },
	} {
		a.commit()
		void()
		if b.commit(); len(w.records.Attempts) > 0 {
			t.Fatalf("a commitment outlived %s", name)
		}
		b.do(b.p().Cancel())
	}
	a.commit().goOff()
	b.commit().waitsFor(wire.Waiting{Offline: 1, Until: monday.Add(wait), Then: wire.ThenPause})
	w.refused(a.come().p().Commit(2), "not your next step")
	a.commit().is(wire.PhasePlaying)
	w.refused(b.p().Commit(1), "out of turn")
	w.refused(b.p().Leave(), "out of turn")
}

func TestMembersFinishTestsAtDifferentTimesAndLogOffAndOn(t *testing.T) {
	w := open(t, "dropout", "{no_show: end}")
	a, b := w.arrive(), w.arrive()
	first := a.commit().p()
	b.commit().end(recording.Result{Status: recording.Cancelled})
	if redo := play(a, b); redo.Number != 2 || redo.Plan.Seed == first.attempts[0].Plan.Seed || redo.Plan.Seed >= 1<<48 {
		t.Errorf("the redo is %+v", redo)
	}
	play(a)
	a.commit()
	b.goOff()
	w.pass(10 * time.Minute)
	b.come().commit()
	w.pass(time.Hour) // a game is no absence, however long
	b.score(1)
	a.waitsFor(wire.Waiting{Busy: 1, Until: w.now.Add(wait), Then: wire.ThenEnd})
	b.commit().score(1)
	play(a)
	play(b)
	a.ended(wire.Finished)
	b.ended(wire.Finished)
}

// Nobody is left on a spinner, or without a paid way out.
func TestAWaitRunsOutWithBothSidesToldAndIsPaid(t *testing.T) {
	w := open(t, "pay", `{codes: {lapsed: WAITED, stranded: ALONE, withdrew: QUIT}, waiting: {per_minute: 0.1, up_to: 2}, return: "https://example.org/?cc={code}"}`)
	a, b := w.arrive(), w.arrive()
	a.commit()
	if got := b.status().Awaited; *got != (wire.Awaited{Until: monday.Add(wait)}) {
		t.Errorf("the reader is told %+v", got)
	}
	w.pass(wait - time.Second)
	a.is(wire.PhaseWaiting)
	w.pass(time.Second)
	w.restart()
	if s := a.come().is(wire.PhaseReading); !s.Lapsed || *s.Code != (wire.Receipt{Code: "WAITED", URL: "https://example.org/?cc=WAITED"}) {
		t.Errorf("after the wait: %+v", s)
	}
	if earned, _, _ := a.p().Earnings(); earned != 150 {
		t.Errorf("earned %d cents", earned)
	}

	a.commit()
	w.pass(wait)
	if earned, _, _ := a.p().Earnings(); earned != 200 {
		t.Errorf("earned %d cents, past the cap", earned)
	}
	if s := a.do(a.p().Leave()).ended(wire.Stranded); s.Code.Code != "ALONE" {
		t.Errorf("the code is %+v", s.Code)
	}
}

// The partner commits at the deadline, before any sweep has seen it.
func TestTimingOutAndSeatingExcludeEachOther(t *testing.T) {
	for late, starts := range map[time.Duration]bool{-time.Nanosecond: true, 0: false} {
		w := open(t, "dropout", "{no_show: end}")
		a, b := w.arrive(), w.arrive()
		a.commit()
		w.now = w.now.Add(wait + late)
		err := b.p().Commit(1)
		w.pass(time.Hour)
		if starts {
			w.check(err)
			a.is(wire.PhasePlaying)
			b.is(wire.PhasePlaying)
			continue
		}
		w.refused(err, "out of turn")
		a.ended(wire.Stranded)
		if b.ended(wire.NoShow); len(w.records.Attempts) > 0 {
			t.Error("someone who timed out was seated")
		}
	}
}

func TestNothingHappensThatWasNotStored(t *testing.T) {
	w := open(t)
	a, b := w.arrive(), w.enrol(ledger.Participant{})
	w.broken = true
	if err := b.p().SetOnline(true); !errors.Is(err, errDisk) || a.p().Team() != 0 {
		t.Fatalf("err = %v, and the team is %v", err, a.p().Team())
	}
	w.broken = false
	w.pass(time.Second)
	a.commit()
	w.broken = true
	if err := b.p().Commit(1); !errors.Is(err, errDisk) {
		t.Fatalf("err = %v", err)
	}
	w.broken = false
	b.is(wire.PhaseReading)
	if got := play(a, b); got.Number != 1 {
		t.Errorf("the attempt is %+v", got)
	}
}
