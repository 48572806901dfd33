package progress

import (
	"slices"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// standUp has b stay away until a's wait has run out.
func standUp(a, b guest) {
	a.w.t.Helper()
	b.goOff()
	a.commit()
	a.w.pass(wait)
}

func TestAnAgentTakesTheSeatOfANoShow(t *testing.T) {
	w := open(t, "dropout", "{no_show: substitute, agent: random}")
	a, b := w.arrive(), w.arrive()
	session(a, b)
	standUp(a, b)
	b.come().ended(wire.NoShow)
	if s := a.is(wire.PhaseReading); s.Change != wire.AgentStandsIn || s.Lapsed {
		t.Errorf("the one who came is told %+v", s)
	}
	cast := play(a).Plan.Cast
	if i := slices.IndexFunc(cast, func(s recording.Seat) bool { return s.Substitute }); len(cast) != 2 || i < 0 || cast[i].Agent != "random" || cast[i].Participant != "" {
		t.Errorf("the cast is %+v", cast)
	}
	play(a)
	a.ended(wire.Finished)
}

func TestAnAgentFillsATeamThatCannotForm(t *testing.T) {
	w := open(t, "dropout", "{no_show: substitute, agent: random}")
	a := w.arrive()
	a.waitsFor(wire.Waiting{Vacant: 1, Until: monday.Add(wait), Then: wire.ThenSubstitute})
	w.pass(wait)
	if a.status().Change != wire.AgentStandsIn || len(play(a).Plan.Cast) != 2 {
		t.Errorf("status = %+v", a.status())
	}
}

func TestThoseWhoAreLeftArePairedAgain(t *testing.T) {
	w := open(t, "dropout", "{no_show: re-pair}", "sessions", `{together: {seats: [a, b], steps: [
		{practice: shared, cast: {red.1: a, blue.1: b}}, {test: solo}, {practice: shared, cast: {red.1: a, blue.1: b}}]}}`)
	a, b, c, d := w.arrive(), w.arrive(), w.arrive(), w.arrive()
	for _, pair := range [][]guest{{a, b}, {c, d}} {
		session(pair[0], pair[1])
		play(pair...)
	}
	session(c, d) // so c is one shared game ahead of a
	standUp(a, b)
	if s := a.is(wire.PhaseWaiting); s.Change != wire.PartnerLeft || s.Waiting.Vacant != 1 || s.Step.ID != 0 {
		t.Errorf("the one who came is told %+v", s)
	}
	newcomer := w.arrive()
	d.do(d.p().Leave()).ended(wire.Withdrew)

	w.restart()
	if s := a.come().is(wire.PhaseReading); s.Change != wire.PartnerReplaced || s.Step.Trial != 2 || a.p().Team() != 3 || c.p().Team() != 3 {
		t.Fatalf("a is at %+v, in team %v", s.Step, a.p().Team())
	}
	play(a) // their own test is not skipped
	play(a, c.come())
	for g, trials := range map[guest]int{a: 5, c: 6} {
		if g.ended(wire.Finished); g.p().Summary().Done != trials || g.p().Summary().Planned != trials {
			t.Errorf("summary = %+v, want %d trials", g.p().Summary(), trials)
		}
	}
	newcomer.come()
	w.pass(wait)
	newcomer.ended(wire.Unmatched)
	if each, _ := w.Vacancies(); each[0] != 4 {
		t.Errorf("two teams of the four have been used, and there is room for %d people", each[0])
	}
}

func TestANewcomerReplacesSomeoneWhoNeverPlayed(t *testing.T) {
	w := open(t, "dropout", "{no_show: re-pair}", "conditions", "{x: "+pairs(1)+", y: "+pairs(1)+"}")
	a, b, _, _ := w.arrive(), w.arrive(), w.arrive(), w.arrive()
	if w.Admits("") == nil {
		t.Fatal("the study is not full")
	}
	b.do(b.p().Leave())
	c := w.arrive()
	session(a, c)
	if last := w.assignments()[4]; last.By != ledger.Replacement || last.Condition != a.p().arm.Name || w.Admits("") == nil {
		t.Errorf("the assignment is %+v, and admission gives %v", last, w.Admits(""))
	}
}

func TestLeavingATrial(t *testing.T) {
	for _, tt := range []struct {
		policy  string
		both    bool
		leaver  wire.Phase
		partner wire.Phase
	}{
		{"redo", false, wire.PhaseReading, wire.PhaseReading},
		{"pause", false, wire.PhaseReading, wire.PhaseReading},
		{"re-pair", false, wire.PhaseFinished, wire.PhaseWaiting},
		{"end", false, wire.PhaseFinished, wire.PhaseFinished},
		{"end", true, wire.PhaseReading, wire.PhaseReading},
	} {
		w := open(t, "dropout", "{in_trial: "+tt.policy+"}")
		a, b := w.arrive().p(), w.arrive().p()
		leaver, partner := guest{w, 0}.commit(), guest{w, 1}.commit()
		result := recording.Result{Status: recording.Interrupted, Dropouts: []string{a.player}}
		if tt.both {
			result.Dropouts = append(result.Dropouts, b.player)
		}
		leaver.end(result)
		partner.is(tt.partner)
		if leaver.is(tt.leaver); tt.leaver == wire.PhaseFinished {
			leaver.ended(wire.Dropped)
		}
	}
}

func TestAServerThatStopsPutsNobodyOut(t *testing.T) {
	w := open(t, "dropout", "{in_trial: end, no_show: end}", "schedule", "{within: 1h}")
	a, b := w.arrive(), w.arrive()
	a.commit()
	b.commit()
	w.restart()
	session(a.come(), b.come())
	w.now = w.now.Add(2 * time.Hour) // the window closes while it is down
	w.restart()
	w.pass(wait - time.Minute)
	play(a.come(), b.come())
}

func TestSomeoneWithNoSharedGameLeftIsNotStranded(t *testing.T) {
	w := open(t)
	a, b := w.arrive(), w.arrive()
	session(a, b)
	play(a, b)
	b.do(b.p().Leave())
	play(a)
	a.ended(wire.Finished)
}

// Data in format 1 can hold a team that was waiting for its second person.
func TestATeamThatWasNeverFilledTakesANewcomer(t *testing.T) {
	w := open(t, "conditions", "{pair: "+pairs(1)+"}")
	a := w.enrol(ledger.Participant{})
	w.check(w.Append(&ledger.Team{Condition: "pair", Number: 1, People: 2}, []*ledger.Entry{
		a.p().entry(ledger.Fact{Assigned: &ledger.Assignment{Condition: "pair", By: ledger.RandomPerson}}),
		a.p().entry(ledger.Fact{Seated: &ledger.Place{Player: "one", Planned: 4}}),
	}))
	w.restart()
	if s := a.come().is(wire.PhaseWaiting); s.Change != "" {
		t.Errorf("they are told %q", s.Change)
	}
	session(a, w.arrive())
}

func TestThoseWhoCameAreNotPutOutAfterTheOneWhoDidNot(t *testing.T) {
	w := open(t, "dropout", "{no_show: substitute, agent: idle}", "trials", "{shared: {game: patrol, set: {troops: 2}, bindings: {keyboard: {blue.2.walk: [J, L]}}}}",
		"sessions", "{all: {seats: [a, b, c], steps: [{practice: shared, cast: {red.1: a, red.2: b, blue.1: c, blue.2: c}}]}}",
		"conditions", "{x: {teams: 1, players: {p: human, q: human, r: human}, sessions: [{session: all, seats: {a: p, b: q, c: r}}]}}")
	a, b, c := w.arrive(), w.arrive(), w.arrive().goOff()
	a.commit()
	w.pass(3 * time.Second)
	b.commit()
	w.pass(2 * wait)
	c.ended(wire.NoShow)
	play(a, b)
}

func TestSomeoneWhoIsStrandedKeepsTheCodeThatTheyEarned(t *testing.T) {
	w := open(t, "pay", "{codes: {stranded: ALONE}, sessions: {1: FIRST}}")
	a, b := w.arrive(), w.arrive()
	play(a, b)
	b.do(b.p().Leave())
	play(a)
	if code := a.ended(wire.Stranded).Code; code.Code != "ALONE" || code.Earlier.Code != "FIRST" || b.status().Code != nil {
		t.Errorf("the code is %+v", code)
	}
}
