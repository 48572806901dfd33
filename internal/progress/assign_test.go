package progress

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/wire"
)

func conditionsOf(assignments []*ledger.Assignment) (names string) {
	for _, a := range assignments {
		names += a.Condition
	}
	return names
}

func sorted(letters string) string { return string(slices.Sorted(slices.Values([]byte(letters)))) }

func TestPeopleAreRandomisedInSeededPermutedBlocks(t *testing.T) {
	fill := func(seed string, keys ...string) *world {
		w := open(t, append(keys, "seed", seed, "conditions", "{p: "+pairs(20)+", x: "+solos(40)+", y: "+solos(40)+"}")...)
		for w.Admits("") == nil {
			w.arrive()
		}
		return w
	}
	log := fill("1").assignments()
	blocks := map[string]bool{}
	for i, block := range slices.Collect(slices.Chunk(log, 6)) {
		names := conditionsOf(block)
		if blocks[names] = true; sorted(names) != "ppxxyy" || *block[5] != (ledger.Assignment{Condition: names[5:], By: ledger.RandomPerson, List: 1, Block: i + 1, Position: 6}) {
			t.Errorf("block %d is %s, ending in %+v", i+1, names, block[5])
		}
	}
	order := conditionsOf(log)
	if len(log) != 120 || len(blocks) < 10 || order != conditionsOf(fill("1").assignments()) || order == conditionsOf(fill("2").assignments()) {
		t.Errorf("the order does not follow from the seed alone: %s", order)
	}
	if log := fill("1", "assignment", "{block: 3}").assignments(); log[17].Position != 18 || sorted(conditionsOf(log[:18])) != "ppppppxxxxxxyyyyyy" {
		t.Errorf("a larger block is %s", conditionsOf(log[:18]))
	}
}

func TestNobodyWaitsWhileATeamCouldForm(t *testing.T) {
	w := open(t, "conditions", "{x: "+pairs(4)+", y: "+pairs(4)+"}")
	wanderer := w.arrive().goOff()
	firsts := map[string]int{}
	for range 7 {
		a := w.arrive()
		if a.waitsFor(wire.Waiting{Vacant: 1, Until: monday.Add(wait), Then: wire.ThenPause}); a.p().arm != nil {
			t.Fatal("someone was assigned before their team had formed")
		}
		b := w.arrive()
		if a.is(wire.PhaseReading); a.p().Team() != b.p().Team() {
			t.Fatal("the two who were there are not a team")
		}
		firsts[a.p().player]++
	}
	for block := range slices.Chunk(w.assignments()[:12], 4) {
		if sorted(conditionsOf(block)) != "xxyy" || block[0].By != ledger.RandomTeam {
			t.Errorf("a block is %s, by %s", conditionsOf(block), block[0].By)
		}
	}
	if len(firsts) != 2 {
		t.Errorf("whoever came first was always %v", firsts)
	}

	// The wanderer's place is kept for a while, and then goes to someone else.
	w.arrive().goOff()
	w.refused(w.Admits(""), "no places left")
	w.pass(wait)
	w.arrive()
	w.arrive()
	wanderer.come().ended(wire.TurnedAway)
}

func TestSteppingOutOfTheQueue(t *testing.T) {
	w := open(t)
	a := w.arrive()
	a.do(a.p().Cancel()).is(wire.PhaseReading)
	w.arrive().is(wire.PhaseWaiting)
	if a.commit().p().Team() == 0 {
		t.Error("going back in made no team")
	}
}

func TestStrataAreBalancedApart(t *testing.T) {
	w := open(t, "conditions", "{x: "+solos(12)+", y: "+solos(12)+"}", "intake", "[{practice: solo}, {test: solo, repeat: 2}]",
		"assignment", "{strata: {baseline: total, cuts: [10, 20]}}")
	for i := range 24 {
		g := w.arrive()
		g.commit().score(1000)
		g.commit().score(float64(i%3*10 - 1))
		if w.restart(); g.come().p().arm != nil {
			t.Fatal("assigned before the baseline was known")
		}
		g.commit().score(float64(i%3*10 + 1)) // so that the mean lies on a cut
	}
	strata := map[int]string{}
	for i, a := range w.assignments() {
		if strata[a.Stratum] += a.Condition; a.Stratum != i%3+1 || *a.Baseline != float64(i%3*10) {
			t.Fatalf("person %d has %+v, with the baseline %v", i, a, *a.Baseline)
		}
	}
	for stratum, names := range strata {
		for block := range slices.Chunk([]byte(names), 2) {
			if sorted(string(block)) != "xy" {
				t.Errorf("stratum %d has %s", stratum, names)
			}
		}
	}
	if strata[1] == strata[2] && strata[2] == strata[3] {
		t.Errorf("the strata share one list: %v", strata)
	}
}

func TestOrdersAreCounterbalanced(t *testing.T) {
	w := open(t, "conditions", "{x: "+solos(12)+"}", "trials", `{a: &t {game: patrol, bindings: {keyboard: {blue.1.walk: [J, L]}}}, b: *t, c: *t}`,
		"sessions", "{alone: {seats: [a], steps: [{counterbalance: [{test: a}, {test: b}, {test: c}]}]}}")
	seen := map[string]int{}
	for i := range 12 {
		g, order := w.arrive(), ""
		for range 3 {
			order += play(g).Plan.TrialName
		}
		if seen[order]++; seen[order] != i/6+1 {
			t.Fatalf("team %d has the order %s, after %v", i+1, order, seen)
		}
	}
}

func TestARosterKeepsPlacesAndTeams(t *testing.T) {
	w := open(t, "conditions", "{x: "+pairs(1)+", y: "+pairs(1)+"}")
	listed := ledger.Participant{Method: wire.ByRoster, Party: "twins", InvitedTo: "y"}
	a, b := w.enrol(listed), w.enrol(listed)
	w.pass(24 * time.Hour)
	a.come()
	c, d := w.arrive(), w.arrive()
	w.refused(w.Admits(""), "no places left")
	a.is(wire.PhaseWaiting)
	b.come()
	if got := conditionsOf(w.assignments()); got != "yxxy" || a.p().Team() != b.p().Team() || c.p().Team() != d.p().Team() {
		t.Errorf("assigned %s", got)
	}
}

func TestRulesFollowWhatThePlayersDidTogether(t *testing.T) {
	w := open(t, "trials", `{shared: {game: patrol, set: {duration: 5s}, adapt: {duration: "value + last.total"}}, solo: {game: patrol, bindings: {keyboard: {blue.1.walk: [J, L]}}}}`)
	a, b := w.arrive(), w.arrive()
	a.commit()
	b.commit().score(3)
	a.commit().score(100)
	b.commit().score(200)
	w.restart()
	if got := play(a.come(), b.come()).Plan.Adapted; !maps.Equal(got, map[string]string{"duration": "8s"}) {
		t.Errorf("adapted = %v", got)
	}
}

func TestNoBonusIsListedTwice(t *testing.T) {
	w := open(t, "conditions", "{x: "+solos(3)+"}", "pay", `{bonus: "sum([t.total for t in past]) / 100", codes: {finished: DONE}, sessions: {1: FIRST}}`)
	a, idle, lab := w.arrive(), w.arrive(), w.enrol(ledger.Participant{Method: wire.ByPassword}).come()
	a.commit().score(125)
	lab.commit().score(50)
	if code := a.status().Code; *code != (wire.Receipt{Code: "FIRST", Session: 1}) || idle.status().Code != nil {
		t.Errorf("the code between sessions is %+v", code)
	}
	w.check(w.MakeBonusFile())
	w.restart()
	w.refused(w.MakeBonusFile(), "No file was made")
	if a.come().commit().status().Code != nil {
		t.Error("the code outlasted the break")
	}
	a.score(10)
	w.check(w.MakeBonusFile())

	var got []string
	for i, file := range w.BonusFiles() {
		for _, line := range file.Lines {
			got = append(got, fmt.Sprint(i+1, " ", line.Person.ID, " ", line.Cents))
		}
	}
	if strings.Join(got, ", ") != "1 P0001 125, 2 P0001 10" || a.ended(wire.Finished).Code.Code != "DONE" {
		t.Errorf("listed %v", got)
	}
}

func TestWanderersTurnAwayNobodyWhoHasBeenScreened(t *testing.T) {
	w := open(t, "conditions", "{x: "+pairs(1)+"}", "intake", "[{test: solo}]")
	a, b, c := w.arrive(), w.arrive(), w.arrive()
	for _, g := range []guest{a, b} {
		play(g)
		g.goOff()
	}
	w.restart()
	play(c.come())
	c.is(wire.PhaseWaiting)
}

func TestAgentsTakeNoPlaceThatARosterHolds(t *testing.T) {
	w := open(t, "conditions", "{x: "+pairs(1)+"}", "dropout", "{no_show: substitute, agent: idle}")
	a, b := w.enrol(ledger.Participant{Method: wire.ByRoster}).come(), w.enrol(ledger.Participant{Method: wire.ByRoster})
	w.pass(wait)
	a.commit()
	session(a, b.come())
}
