package main

import (
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/gametest"
)

func TestConformance(t *testing.T) {
	gametest.Run(t, lookout, gametest.Options{
		Set:    map[string]string{"duration": "15s"},
		Golden: "testdata/playthrough-fog.txt",
		Secrets: func(s game.State, role game.Role) {
			if s := s.(*state); !role.Holds(point) && s.Ahead > s.rules.Sight {
				s.Gap++
			}
		},
	})
}

// passed plays a game with an expert at the helm, and returns its total.
func passed(t *testing.T, lookoutKind string) float64 {
	t.Helper()
	setup, err := lookout.Configure("", nil)
	if err != nil {
		t.Fatal(err)
	}
	var agents []agent.Agent
	for i, name := range []string{"expert", lookoutKind} {
		kind, err := agent.Find(setup, name)
		if err != nil {
			t.Fatal(err)
		}
		agents = append(agents, kind.New(setup.Spec.Roles[i], 0))
	}
	for s := setup.Rules.New(1); ; {
		var inputs []game.Input
		for i, a := range agents {
			inputs = append(inputs, a.Act(agent.Frame{View: s.View(setup.Spec.Roles[i])})...)
		}
		if s.Step(inputs).Done {
			return s.Scores()[game.Total]
		}
	}
}

func TestTheHelmNeedsTheLookout(t *testing.T) {
	const gates = 24
	if helped, alone := passed(t, "expert"), passed(t, "idle"); helped != gates || alone > gates*2/3 {
		t.Errorf("of %d gates, the helm passed %v with a lookout and %v without", gates, helped, alone)
	}
}
