package driving

import (
	"math"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// settings reads "name=value; name=value".
func settings(text string) map[string]string {
	set := map[string]string{}
	for item := range strings.SplitSeq(text, ";") {
		if name, value, ok := strings.Cut(item, "="); ok {
			set[strings.TrimSpace(name)] = value
		}
	}
	return set
}

func configure(t testing.TB, set string) *game.Setup {
	t.Helper()
	setup, err := Game().Configure("", settings(set))
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

func begin(t testing.TB, set string) *state { return configure(t, set).Rules.New(1).(*state) }

// hold works both controls for some ticks, or until the game ends.
func (s *state) hold(ticks int, do command) {
	for range ticks {
		s.Step([]game.Input{{Control: carSteer, Value: do.steer}, {Control: carPedal, Value: do.pedal}})
	}
}

// play has an agent of one kind in each role.
func play(t testing.TB, setup *game.Setup, name string, seed uint64) game.Scores {
	t.Helper()
	kind, err := agent.Find(setup, name)
	if err != nil {
		t.Fatal(err)
	}
	var agents []agent.Agent
	for _, role := range setup.Spec.Roles {
		agents = append(agents, kind.New(role, seed))
	}
	s := setup.Rules.New(seed)
	for tick, done := 0, false; !done; tick++ {
		var inputs []game.Input
		for _, a := range agents {
			inputs = append(inputs, a.Act(agent.Frame{Tick: tick, View: s.View(game.Role{})})...)
		}
		done = s.Step(inputs).Done
	}
	return s.Scores()
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if off := math.Abs(got - want); off > within || math.IsNaN(off) {
		t.Errorf("%s = %v, want %v within %v", what, got, want, within)
	}
}
