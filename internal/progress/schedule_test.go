package progress

import (
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/wire"
)

func at(hour int) time.Time { return monday.Add(time.Duration(hour-8) * time.Hour) }

func (w *world) passUntil(t time.Time) { w.t.Helper(); w.pass(t.Sub(w.now)) }

func TestTheRestRunsFromTheLastToFinish(t *testing.T) {
	w := open(t, "schedule", "{rest: 3h, within: 10h}")
	a, b := w.arrive(), w.arrive()
	play(a, b)
	play(a)
	w.pass(time.Hour)
	play(b)
	w.restart()
	if got := a.come().is(wire.PhaseResting).Break; got.Session != 2 || !got.Opens.Equal(at(12)) || !got.Closes.Equal(at(19)) {
		t.Errorf("the break is %+v", got)
	}
	w.passUntil(at(12).Add(-time.Second))
	w.refused(a.p().Commit(3), "out of turn")
	w.Changed()
	w.pass(time.Second)
	if changed := w.Changed(); len(changed) != 1 || !a.is(wire.PhaseReading).Step.Closes.Equal(at(19)) {
		t.Errorf("%d were told that the session had opened", len(changed))
	}
}

func TestNobodyIsANoShowBeforeTheirWindowCloses(t *testing.T) {
	for policy, phase := range map[string]wire.Phase{"end": wire.PhaseFinished, "pause": wire.PhaseFinished, "substitute, agent: idle": wire.PhaseReading} {
		w := open(t, "schedule", "{rest: 3h, within: 10h}", "dropout", "{no_show: "+policy+"}")
		a, b, c, d := w.arrive(), w.arrive(), w.arrive(), w.arrive()
		session(a, b)
		session(c, d)
		c.goOff()
		d.goOff()
		w.passUntil(at(11))
		standUp(a, b)
		if b.is(wire.PhaseReading); !a.goOff().status().Lapsed {
			t.Errorf("%s: the wait did not lapse", policy)
		}
		w.passUntil(at(18))
		for _, g := range []guest{b, c, d} {
			g.ended(wire.NoShow)
		}
		if w.pass(time.Hour); phase == wire.PhaseFinished {
			a.ended(wire.Stranded)
		} else {
			play(a.come())
		}
	}
}

func TestSomeoneWhoIsThereAtTheCloseCanStillBegin(t *testing.T) {
	w := open(t, "schedule", "{within: 1h}", "conditions", "{x: "+solos(2)+"}")
	a, b := w.arrive(), w.arrive()
	play(a)
	play(b)
	w.pass(time.Hour + time.Minute)
	play(a.goOff().come())
	w.pass(wait)
	b.ended(wire.NoShow)
}

const slots = `{rest: 2h, slots: {from: 2027-01-11, at: ["09:00", "10:00", "12:00", "14:00", "16:00"], length: 45m, places: 3}}`

func (g guest) book(hour int) guest { g.w.t.Helper(); return g.do(g.p().Book(at(hour))) }

func (g guest) offered() (hours []int) {
	for _, slot := range g.status().Break.Slots {
		hours = append(hours, slot.Start.Hour())
	}
	return hours
}

func TestBooking(t *testing.T) {
	w := open(t, "schedule", slots)
	a, b, c, d := w.arrive().book(9), w.arrive().book(9), w.arrive().book(9), w.arrive()
	w.refused(d.p().Book(at(9)), "no longer free")
	w.refused(d.p().Book(at(11)), "no longer free")
	c.book(12)
	d.book(12).goOff()
	if session, slot, ok := a.p().Appointment(); !ok || session != 1 || slot != (wire.Slot{Start: at(9), End: at(9).Add(45 * time.Minute)}) || a.p().Team() != 0 {
		t.Errorf("the appointment is %d, %+v", session, slot)
	}
	w.passUntil(at(9))
	session(a, b)

	// Ten o'clock is within the rest, and noon has no room for two.
	if got := a.offered(); len(got) != 2 || got[0] != 14 || !a.is(wire.PhaseBooking).Break.Team {
		t.Fatalf("offered %v", got)
	}
	a.book(16)
	b.book(14)
	w.restart()
	if got := a.come().is(wire.PhaseResting).Break; !got.Booked.Start.Equal(at(14)) || !got.Opens.Equal(at(14)) {
		t.Errorf("a partner's change left %+v", got)
	}
	w.passUntil(at(14))
	if s := d.come().is(wire.PhaseBooking); !s.Break.Missed {
		t.Errorf("after missing a slot: %+v", s.Break)
	}
	session(a, b.come())
	a.ended(wire.Finished)
}

func TestWhatAMissedAppointmentMeans(t *testing.T) {
	for _, tt := range []struct {
		policy string
		seen   bool
		then   wire.Sequel
		phase  wire.Phase
	}{
		{"pause", true, wire.ThenPause, wire.PhaseReading},
		{"redo", true, wire.ThenRedo, wire.PhaseBooking},
		{"end", true, wire.ThenEnd, wire.PhaseFinished},
		{"end", false, wire.ThenPause, wire.PhaseReading},
	} {
		w := open(t, "schedule", slots, "dropout", "{no_show: "+tt.policy+"}")
		a, b := w.arrive().book(9), w.arrive().book(9)
		w.passUntil(at(9))
		session(a, b)
		b.goOff()
		if a.book(12); tt.seen {
			b.come().goOff()
		}
		w.passUntil(at(12))
		a.commit().waitsFor(wire.Waiting{Offline: 1, Until: at(12).Add(wait), Then: tt.then})
		w.pass(wait)
		if a.is(tt.phase); tt.seen {
			continue
		}
		// A partner who never comes to look cannot put it off for ever.
		w.passUntil(at(14))
		a.book(14).commit()
		w.pass(wait)
		b.ended(wire.NoShow)
	}
}

func TestALinkOpensAndExpires(t *testing.T) {
	w := open(t, "enrolment", "{opens: 2027-01-11 09:00, closes: 2027-01-11 10:00}", "text", `{refusal.expired: "Zu spät: {time}"}`)
	w.refused(w.Admits(""), "until 2027-01-11 09:00 UTC")
	w.passUntil(at(9))
	w.arrive()
	w.passUntil(at(10))
	w.refused(w.Admits(""), "Zu spät: 2027-01-11 10:00 UTC")
}

func TestAPartnersLeavingBringsNoDeadlineForward(t *testing.T) {
	w := open(t, "schedule", "{within: 4h}", "dropout", "{no_show: substitute, agent: idle}")
	a, b := w.arrive(), w.arrive()
	play(a, b)
	play(a)
	a.goOff()
	w.passUntil(at(11))
	play(b)
	w.passUntil(at(13))
	b.do(b.p().Leave())
	if closes := a.is(wire.PhaseReading).Step.Closes; !closes.Equal(at(15)) {
		t.Errorf("the window closes at %v", closes)
	}
}

func TestSomeoneWhoCameIsNeverANoShow(t *testing.T) {
	w := open(t, "schedule", "{closes: 2027-01-11 09:00}")
	w.passUntil(at(9).Add(-time.Minute))
	killed := w.arrive()
	w.restart()
	late := w.arrive()
	late.do(late.p().Cancel())
	w.pass(5 * time.Minute)
	late.commit().waitsFor(wire.Waiting{Vacant: 1, Until: w.now.Add(wait), Then: wire.ThenEnd})
	w.pass(wait - time.Second)
	late.is(wire.PhaseWaiting)
	w.pass(time.Second)
	late.ended(wire.Unmatched)
	killed.ended(wire.Unmatched)
}

func TestASlotIsGoodToItsEndAndBindsARostersTeam(t *testing.T) {
	w := open(t, "schedule", `{sessions: {1: {closes: 2027-01-11 09:02}}, slots: {from: 2027-01-11, at: ["09:00"], length: 45m, places: 2}}`)
	a, b := w.enrol(ledger.Participant{Party: "x"}), w.enrol(ledger.Participant{Party: "x"})
	a.come().book(9).goOff()
	crowdedOut := w.arrive().goOff()
	w.passUntil(at(9).Add(30 * time.Minute))
	a.come()
	play(b.come(), a)
	crowdedOut.ended(wire.Unmatched)
}
