package trial

import (
	"encoding/json"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/fortress"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

func absenceMatch(t *testing.T, absence Absence) *match {
	spec := pairSpec(t, "duration=10s")
	spec.Absence = absence
	return newMatch(t, spec, Options{})
}

// latest returns the last message of some kind.
func latest[T any](p *player, kind func(wire.FromTrial) *T) *T {
	p.t.Helper()
	for _, m := range slices.Backward(p.messages()) {
		if found := kind(m); found != nil {
			return found
		}
	}
	p.t.Fatal("there is no such message")
	return nil
}

func muster(m wire.FromTrial) *wire.Muster { return m.Muster }
func frame(m wire.FromTrial) *wire.Frame   { return m.Frame }

func position(tick recording.Tick, troop string) float64 {
	var state testgame.State
	if err := json.Unmarshal(tick.State, &state); err != nil {
		panic(err)
	}
	return state.Troops[troop].X
}

func TestAPauseCostsNoPlay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := absenceMatch(t, Absence{Pause: true, Grace: time.Minute})
		red, blue := m.begin()
		red.walk(1)
		time.Sleep(1005 * ms)
		blue.Leave()
		time.Sleep(40 * time.Second)
		red.walk(-1)
		if pause := latest(red, func(m wire.FromTrial) *wire.Pause { return m.Pause }); pause.Time != 1010 || latest(red, frame).Tick != 100 || latest(red, muster).Absent != 1 {
			t.Errorf("paused at %v, after the frame %+v", pause.Time, latest(red, frame))
		}

		blue = m.join("blue.1")
		if got := blue.messages(); got[1].Start == nil || got[2].Pause == nil {
			t.Errorf("one who joins a pause is told %+v", got)
		}
		blue.ready(game.Joystick)
		start := latest(red, func(m wire.FromTrial) *wire.Start { return m.Start })
		if wait := start.Resume - m.room.clock(time.Now()); start.Resume != start.At+1010 || wait < 2990 || wait > 3000 {
			t.Errorf("start = %+v, in %v ms", start, wait)
		}

		result, ticks := m.finish(recording.Completed, "")
		if result.Timing.Paused != 42_990 || ticks[101].Paused != 42_990 || result.Timing.LateMax != 0 || result.Players["blue.1"].Absent != 5 {
			t.Errorf("timing = %+v, attendance = %+v", result.Timing, result.Players["blue.1"])
		}
		if before, after := position(ticks[100], "red.1"), position(ticks[1000], "red.1"); before != position(ticks[0], "red.1")+100 || after != before {
			t.Errorf("a key that was held before the pause moved red from %v to %v after it", before, after)
		}
	})
}

func TestPausesShareOneGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := absenceMatch(t, Absence{Pause: true, Grace: time.Minute})
		_, blue := m.begin()
		time.Sleep(time.Second)
		blue.Leave()
		time.Sleep(50 * time.Second)
		blue = m.join("blue.1").ready(game.Joystick)
		time.Sleep(5 * time.Second)
		blue.Leave()
		left := time.Now()
		if result, _ := m.finish(recording.Interrupted, "blue.1 was away for 1m0s"); time.Since(left) != 10*time.Second || !slices.Equal(result.Dropouts, []string{"blue.1"}) {
			t.Errorf("gave up on %v after %v", result.Dropouts, time.Since(left))
		}
	})
}

func TestAnAgentHoldsASeatUntilItsOwnerReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := absenceMatch(t, Absence{Agent: "random", Grace: time.Second})
		red, blue := m.begin()
		time.Sleep(1005 * ms)
		blue.Leave()
		if got := latest(red, muster); got.Then != wire.ThenSubstitute || got.Absent != 1 {
			t.Errorf("muster = %+v", got)
		}
		time.Sleep(7 * time.Second)
		if got := *latest(red, muster); got != (wire.Muster{Covered: 1}) {
			t.Errorf("muster = %+v", got)
		}
		m.join("blue.1").ready(game.Joystick)

		result, ticks := m.finish(recording.Completed, "")
		if a := result.Players["blue.1"]; a.Agent != "random" || a.Absent != 1005 || a.Covered != 5995 {
			t.Errorf("attendance = %+v", a)
		}
		var acted []int
		for _, tick := range ticks {
			if slices.ContainsFunc(tick.Inputs, func(in recording.Input) bool { return in.Agent == "random" && in.Player == "blue.1" }) {
				acted = append(acted, tick.Tick)
			}
		}
		if len(acted) < 100 || acted[0] != 201 || slices.Max(acted) > 800 || position(ticks[801], "blue.1") != position(ticks[1000], "blue.1") {
			t.Errorf("the agent acted at %d ticks, from %d to %d", len(acted), acted[0], slices.Max(acted))
		}
	})
}

func TestAgentsNeverPlayOnAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := absenceMatch(t, Absence{Agent: "random", Grace: time.Second})
		red, blue := m.begin()
		blue.Leave()
		time.Sleep(3 * time.Second)
		red.Leave()
		m.finish(recording.Interrupted, "red.1 was away")
	})
}

func TestNobodyIsNamedWhenTheServerStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := absenceMatch(t, Absence{Then: wire.ThenEnd})
		red, blue := m.begin()
		time.Sleep(time.Second)
		blue.Leave()
		if got := latest(red, muster).Then; got != wire.ThenEnd {
			t.Errorf("red is told %q", got)
		}
		m.stop(nil)
		if result, _ := m.finish(recording.Interrupted, ""); result.Dropouts != nil {
			t.Errorf("dropouts = %v", result.Dropouts)
		}
	})
}

func TestStaffHoldATrialAndWatchIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := absenceMatch(t, Absence{})
		red, blue := m.begin()
		time.Sleep(1005 * ms)
		w, err := m.Watch()
		if err != nil {
			t.Fatal(err)
		}
		watcher := m.listen(w.Link)
		if w.Handle(wire.ToTrial{Ready: &wire.Ready{}}) == nil || w.Handle(wire.ToTrial{Ping: &wire.Ping{}}) != nil {
			t.Error("a watcher may ping, and no more")
		}

		m.Hold(true)
		time.Sleep(time.Minute)
		blue.Leave() // for longer than the grace, which does not run
		time.Sleep(10 * time.Minute)
		if !latest(red, muster).Held || latest(red, frame).Tick != 100 || watcher.messages()[0].Welcome.Frame.Tick != 100 {
			t.Errorf("muster = %+v", latest(red, muster))
		}
		m.Hold(false)
		time.Sleep(10 * time.Second)
		m.join("blue.1").ready(game.Joystick)

		result, _ := m.finish(recording.Completed, "")
		view := latest(watcher, frame).View.(map[string]float64)
		if watcher.last().End == nil || len(view) != 2 || len(result.Players) != 2 || result.Players["blue.1"].Absent != 0 {
			t.Errorf("the watcher saw %v, and the players are %+v", view, result.Players)
		}
	})
}

func TestAHoldThatIsForgottenEndsTheAttempt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := absenceMatch(t, Absence{Then: wire.ThenEnd})
		m.begin()
		time.Sleep(time.Second)
		m.Hold(true)
		if result, _ := m.finish(recording.Interrupted, "staff kept it paused"); result.Dropouts != nil || result.Timing.Paused < 1_799_000 {
			t.Errorf("result = %+v, timing = %+v", result, result.Timing)
		}
	})
}

// The foe letters are shown only in the briefing.
func TestAnAgentThatStandsInKnowsTheBriefing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup, err := fortress.Game().Configure("", nil)
		if err != nil {
			t.Fatal(err)
		}
		spec := Spec{Config: setup.Config, Absence: Absence{Agent: "expert", Grace: time.Second}}
		for _, role := range setup.Spec.Roles {
			spec.Seats = append(spec.Seats, AgentSeat(role, ""))
		}
		m := &match{t: t, result: make(chan recording.Result, 1)}
		if m.Trial, err = New(spec, game.Catalog{fortress.Game()}, Options{}); err != nil {
			t.Fatal(err)
		}
		m.run().join("pilot").send(wire.ToTrial{Ready: &wire.Ready{}})
		manager := m.join("manager").send(wire.ToTrial{Ready: &wire.Ready{}})
		time.Sleep(4 * time.Second)
		manager.Leave()
		if result, _ := m.finish(recording.Completed, ""); result.Scores["foes_identified"] == 0 || result.Scores["foes_identified"] != result.Scores["foes_seen"] {
			t.Errorf("scores = %v", result.Scores)
		}
	})
}
