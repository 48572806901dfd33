package progress

import (
	"slices"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

func (g guest) at(session, trial int) {
	g.w.t.Helper()
	if step := g.is(wire.PhaseReading).Step; step.Session != session || step.Trial != trial {
		g.w.t.Fatalf("%v is at session %d, trial %d", g.p().ID, step.Session, step.Trial)
	}
}

func (g guest) state(want desk.State, detail string) {
	g.w.t.Helper()
	if s := g.p().Summary(); s.State != want || s.Detail != detail {
		g.w.t.Errorf("%v is %s: %s", g.p().ID, s.State, s.Detail)
	}
}

func TestTheLiveScreenSaysWhoNeedsHelp(t *testing.T) {
	w := open(t)
	a := w.arrive()
	a.state(desk.Waiting, "For a team to form.")
	b := w.arrive()
	b.state(desk.Active, "Reading.")
	a.commit().state(desk.Waiting, "For P0002.")
	b.goOff().state(desk.Due, "Offline, and a partner is waiting.")
	w.pass(wait)
	a.state(desk.Stuck, "Their wait for others ran out.")
	b.come()
	w.pass(wait + time.Second)
	b.state(desk.Stuck, "Online, but has long been reading.")
	for range 2 {
		a.commit()
		b.commit().state(desk.Playing, "Session 1, trial 1.")
		a.end(recording.Result{Status: recording.Interrupted})
	}
	a.state(desk.Stuck, "2 attempts in a row have not completed.")
}

func TestNoDeadlineRunsInAPause(t *testing.T) {
	for _, who := range []string{"", "P0001", "an outage"} {
		w := open(t, "schedule", "{within: 2h}", "dropout", "{no_show: end}")
		a, b := w.arrive(), w.arrive()
		session(a, b)
		w.pass(time.Hour)
		a.commit()
		if who == "an outage" {
			w.check(w.SetFault(wire.NoSpace))
		} else {
			w.check(w.Intervene(desk.Order{Action: ledger.Pause, Participant: who}, "staff"))
		}
		w.refused(b.p().Commit(3), "out of turn")
		if a.is(wire.PhasePaused); (w.Admits("") == nil) != (who == "P0001") {
			t.Errorf("%s: admission gives %v", who, w.Admits(""))
		}
		w.pass(24 * time.Hour)
		if who == "an outage" {
			w.check(w.Append(nil, []*ledger.Entry{{At: w.now, Fact: ledger.Fact{Outage: &ledger.Outage{From: at(9)}}}}))
		} else {
			w.restart()
			w.check(w.Intervene(desk.Order{Action: ledger.Resume, Participant: who}, "staff"))
		}
		w.restart()
		if closes := b.is(wire.PhaseReading).Step.Closes; !closes.Equal(w.now.Add(time.Hour)) {
			t.Errorf("%s: the window closes at %v", who, closes)
		}
	}
}

func TestARedoSupersedesAnyTrialAndThenGoesOn(t *testing.T) {
	w := open(t)
	a, b := w.arrive(), w.arrive()
	session(a, b)
	session(a, b)
	first := w.records.Attempts[0]
	w.check(b.order(desk.Order{Action: ledger.Redo, Attempt: first.ID}))
	w.refused(b.order(desk.Order{Action: ledger.Redo, Attempt: first.ID}), "no attempt")
	a.at(1, 1)
	w.restart()
	if again := play(a.come(), b.come()); again.Number != 2 || first.Status() != "superseded" || len(a.ended(wire.Finished).History) != 4 {
		t.Errorf("the first is %s, and the redo %+v", first.Status(), again)
	}
}

func TestSkipping(t *testing.T) {
	w := open(t, "check", "{devices: [joystick]}", "schedule", "{rest: 1d}")
	a, b := w.arrive(), w.arrive()
	for _, g := range []guest{a, b, a} { // both checks, and then the shared game
		w.check(g.order(desk.Order{Action: ledger.Skip}))
	}
	w.restart()
	play(b.come())
	a.at(1, 2)
	w.refused(a.order(desk.Order{Action: ledger.Skip, Session: 3}), "later session of their own")
	w.check(a.order(desk.Order{Action: ledger.Skip, Session: 2}))
	a.is(wire.PhaseResting)
	w.check(b.order(desk.Order{Action: ledger.Start}))
	w.restart()
	a.at(2, 1)
	b.at(2, 1)
}

func TestRepairingATeam(t *testing.T) {
	w := open(t, "dropout", "{no_show: end}")
	a, b, c, d := w.arrive(), w.arrive(), w.arrive(), w.arrive()
	standUp(a, b)
	w.refused(a.order(desk.Order{Action: ledger.Reinstate}), "has an empty place")
	w.check(b.order(desk.Order{Action: ledger.Reinstate}))
	w.restart()
	session(a.come(), b.come())

	w.check(b.order(desk.Order{Action: ledger.Remove, Remedy: wire.ThenSubstitute}))
	b.ended(wire.Removed)
	if cast := play(a).Plan.Cast; !slices.ContainsFunc(cast, func(s recording.Seat) bool { return s.Agent == "expert" }) {
		t.Errorf("the cast is %+v", cast)
	}
	w.check(b.order(desk.Order{Action: ledger.Reinstate}))
	b.at(2, 2) // the shared game has gone by

	e := w.arrive()
	w.refused(c.order(desk.Order{Action: ledger.Move}), "only if agents")
	w.check(c.order(desk.Order{Action: ledger.Move, With: []string{"p0005 "}}))
	w.restart()
	session(c.come(), e.come())
	if s := d.come().is(wire.PhaseWaiting); s.Change != wire.PartnerLeft {
		t.Errorf("the one left behind is told %+v", s)
	}
}

func TestReinstatingGivesFreshTries(t *testing.T) {
	w := open(t, "check", "{devices: [joystick], tries: 1}")
	g := w.arrive()
	g.do(g.p().Check(wire.Equipment{}, 0)).ended(wire.ScreenedOut)
	w.check(g.order(desk.Order{Action: ledger.Reinstate}))
	if w.restart(); g.is(wire.PhaseChecking).Check.Tries != 1 {
		t.Errorf("the check is %+v", g.status().Check)
	}
}

func TestAMessageStaysUntilItIsRead(t *testing.T) {
	w := open(t)
	g := w.arrive()
	w.refused(g.order(desk.Order{Action: ledger.Message, Note: " "}), "empty")
	w.check(g.order(desk.Order{Action: ledger.Message, Note: "one"}))
	w.check(g.order(desk.Order{Action: ledger.Message, Note: "two"}))
	w.check(g.p().Read(wire.Read{Message: 1}))
	if w.restart(); !slices.Equal(g.status().Messages, []wire.Message{{ID: 2, At: monday, Text: "two"}}) {
		t.Errorf("messages = %+v", g.status().Messages)
	}
}

func TestClosingLetsRunningTrialsEnd(t *testing.T) {
	w := open(t)
	a, b, c := w.arrive(), w.arrive(), w.arrive()
	a.commit()
	b.commit()
	w.check(w.Intervene(desk.Order{Action: ledger.Close}, "staff"))
	c.ended(wire.StudyClosed)
	a.score(1)
	b.ended(wire.StudyClosed)
	w.restart()
	w.refused(w.Admits(""), "has closed")
	w.refused(w.Intervene(desk.Order{Action: ledger.Resume}, "staff"), "is closed")
}

func TestAmendments(t *testing.T) {
	w := open(t)
	a, b := w.arrive(), w.arrive()
	play(a, b)
	const steps = "{together: {seats: [a, b], steps: [{practice: shared, cast: {red.1: a, blue.1: b}}, "
	for want, keys := range map[string][]string{
		"seed cannot change":     {"seed", "2"},
		"step 1 of the intake":   {"intake", "[{test: solo}]"},
		"session 1, trial 2":     {"sessions", steps + "{practice: solo}]}}"},
		"must keep its name":     {"conditions", "{couple: " + pairs(4) + "}"},
		"players and its number": {"conditions", "{pair: " + solos(4) + "}"},
	} {
		w.refused(w.Obstacle(open(t, keys...).plan), want)
	}
	w.refused(w.Obstacle(w.plan), "Nothing has changed")

	play(a)
	b.commit()
	plan := open(t, "sessions", steps+"{test: solo, instructions: [more]}]}, alone: {seats: [a], steps: [{test: solo}]}}", "instructions", "{more: {text: Mended.}}",
		"conditions", "{pair: {teams: 1, players: {one: human, two: human}, sessions: [{session: together, repeat: 3, seats: {a: one, b: two}}]}, new: "+solos(1)+"}").plan
	a.commit()
	w.check(w.amend(plan))
	b.score(1)
	a.at(2, 1)
	w.restart()
	session(a.come(), b.come())
	play(a, b)
	if a.at(3, 2); len(a.status().Step.Instructions) != 1 || a.p().Summary().Planned != 6 || w.arrive().p().arm.Name != "new" {
		t.Errorf("after the amendment: %+v", a.p().Summary())
	}
}

func TestNewQuotasBeginANewList(t *testing.T) {
	w := open(t, "conditions", "{a: "+pairs(20)+", b: "+pairs(20)+"}")
	fill := func(people int) {
		for range people {
			w.arrive()
		}
	}
	fill(18)
	w.check(w.amend(open(t, "conditions", "{a: "+pairs(20)+", b: "+pairs(40)+", c: "+pairs(20)+"}").plan))
	fill(12)
	w.check(w.amend(open(t, "conditions", "{a: "+pairs(20)+", b: "+pairs(40)+", c: "+pairs(20)+"}", "title", "Mended").plan))
	w.restart()
	fill(28)
	for block := range slices.Chunk(w.assignments()[18:], 8) {
		if sorted(conditionsOf(block)) != "aabbbbcc" || block[0].List != 2 {
			t.Errorf("a block of list %d is %s", block[0].List, conditionsOf(block))
		}
	}
}

func TestAnAmendmentCannotTakeAwayAStepThatWasTried(t *testing.T) {
	conditions := func(repeat string) string {
		return "{x: {teams: 1, players: {one: human}, sessions: [{session: alone, repeat: " + repeat + ", seats: {a: one}}]}}"
	}
	w := open(t, "conditions", conditions("2"))
	g := w.arrive()
	first := play(g)
	g.commit().end(recording.Result{Status: recording.Cancelled})
	w.check(g.order(desk.Order{Action: ledger.Redo, Attempt: first.ID}))
	w.refused(w.amend(open(t, "conditions", conditions("1")).plan), "as far as session 2")
}

func TestANewPolicyLeavesThePastAlone(t *testing.T) {
	for _, tt := range []struct {
		before, after string
		partner       wire.Phase
	}{{"redo", "end", wire.PhaseReading}, {"re-pair", "redo", wire.PhaseWaiting}} {
		w := open(t, "dropout", "{in_trial: "+tt.before+"}")
		a, b := w.arrive(), w.arrive()
		b.commit()
		a.commit().end(recording.Result{Status: recording.Interrupted, Dropouts: []string{a.p().player}})
		w.check(w.amend(open(t, "dropout", "{in_trial: "+tt.after+"}").plan))
		b.is(tt.partner)
	}
}

func TestARemedyIsForOneAbsence(t *testing.T) {
	w := open(t)
	a, b := w.arrive(), w.arrive()
	w.check(b.order(desk.Order{Action: ledger.Remove, Remedy: wire.ThenSubstitute}))
	w.check(b.order(desk.Order{Action: ledger.Reinstate}))
	b.do(b.p().Leave())
	a.ended(wire.Stranded)
}

func TestNobodyIsPutOutForMissingWhatStaffArranged(t *testing.T) {
	w := open(t, "dropout", "{no_show: end}")
	a, b, c, _ := w.arrive(), w.arrive(), w.arrive(), w.arrive()
	w.check(b.order(desk.Order{Action: ledger.Redo, Attempt: play(a, b).ID}))
	standUp(a, b)
	w.check(b.order(desk.Order{Action: ledger.Move, With: []string{"P0003"}}))
	standUp(c, b)
	b.is(wire.PhaseReading)
}

func TestAPauseInASlotPutsNobodyOut(t *testing.T) {
	w := open(t, "conditions", "{x: "+solos(1)+"}", "schedule", `{sessions: {1: {closes: 2027-01-11 09:02}}, slots: {from: 2027-01-11, at: ["09:00", "10:00"], length: 45m}}`)
	g := w.arrive().book(9).goOff()
	w.passUntil(at(9).Add(-time.Minute))
	w.check(w.Intervene(desk.Order{Action: ledger.Pause}, "staff"))
	w.pass(time.Hour)
	w.check(w.Intervene(desk.Order{Action: ledger.Resume}, "staff"))
	if got := g.come().offered(); len(got) != 1 {
		t.Errorf("offered %v", got)
	}
}

func TestAMovesRemedyCoversThePlacesThatItEmpties(t *testing.T) {
	w := open(t)
	a, b, _, d := w.arrive(), w.arrive(), w.arrive(), w.arrive()
	w.check(a.order(desk.Order{Action: ledger.Move, With: []string{"P0003"}, Remedy: wire.ThenSubstitute}))
	w.restart()
	for _, g := range []guest{b, d} {
		if s := g.come().is(wire.PhaseReading); s.Change != wire.AgentStandsIn {
			t.Errorf("%s is told %q", s.Participant, s.Change)
		}
	}
}
