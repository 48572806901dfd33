package fortress

import (
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// configure returns a preset with settings such as "duration=10s".
func configure(t testing.TB, preset string, settings ...string) *game.Setup {
	t.Helper()
	setup, err := Game().Configure(preset, parseSettings(settings))
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

// configureLine takes the preset and its settings with spaces between.
func configureLine(t testing.TB, line string) *game.Setup {
	t.Helper()
	words := strings.Fields(line)
	return configure(t, words[0], words[1:]...)
}

func parseSettings(settings []string) map[string]string {
	set := map[string]string{}
	for _, s := range settings {
		name, value, _ := strings.Cut(s, "=")
		set[name] = value
	}
	return set
}

func eventNames(events []game.Event) string {
	var names []string
	for _, e := range events {
		names = append(names, e.Name)
	}
	return strings.Join(names, " ")
}

// A seat gives some controls to an agent. Controls that no seat has are idle.
type seat struct {
	agent    string
	controls []string
}

var (
	pilotControls   = []string{shipTurn, shipThrust, missileFire}
	managerControls = []string{mineIdentify, bonusPoints, bonusMissiles}
	everyControl    = []string{shipTurn, shipThrust, missileFire, mineIdentify, bonusPoints, bonusMissiles, tapperTap}

	soloExpert = []seat{{"expert", everyControl}}
)

// playGame runs one game as the platform would. If watch is not nil, it is
// shown every frame, with all the events of that tick.
func playGame(t testing.TB, setup *game.Setup, seed uint64, seats []seat, watch func(frame)) game.Scores {
	t.Helper()
	roles, agents := make([]game.Role, len(seats)), make([]agent.Agent, len(seats))
	for i, seat := range seats {
		for _, c := range seat.controls {
			if _, err := setup.Spec.Control(c); err == nil {
				roles[i].Controls = append(roles[i].Controls, c)
			}
		}
		kind, err := agent.Find(setup, seat.agent)
		if err != nil {
			t.Fatal(err)
		}
		agents[i] = kind.New(roles[i], ^seed)
	}

	// Views take most of the time, and only experts look at them.
	watched := watch != nil || slices.ContainsFunc(seats, func(s seat) bool { return s.agent == "expert" })
	var (
		view   *View
		s      = setup.Rules.New(seed)
		out    game.Outcome
		now    game.Millis
		inputs []game.Input
	)
	for tick := 0; ; tick++ {
		if watched {
			view = s.View(game.Role{}).(*View) // the same for every role
		}
		if watch != nil {
			watch(frame{View: view, tick: tick, time: now, events: out.Events})
		}
		if out.Done {
			return s.Scores()
		}
		next := now + out.Hold + setup.Spec.Tick
		inputs = inputs[:0]
		for i, a := range agents {
			for _, in := range a.Act(agent.Frame{Tick: tick, Time: now, View: view, Events: roles[i].Heard(out.Events)}) {
				in.At = next
				inputs = append(inputs, in)
			}
		}
		out, now = s.Step(inputs), next
	}
}
