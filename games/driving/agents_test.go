package driving

import (
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// These samples are small. docs/driving.md has the rates over many seeds.
func TestSuccess(t *testing.T) {
	for _, tt := range []struct {
		agent, set         string
		games, least, most float64
	}{
		{"expert", "obstacles.static=15", 12, 12, 12},
		{"expert", "obstacles.mobile=6", 12, 11, 12},
		{"expert", "obstacles.mobile=6; split=true", 3, 3, 3},
		{"expert", "obstacles.placed=300 280 20 440,450 220 20 440", 1, 1, 1},
		{"straight", "obstacles.static=0", 1, 1, 1},
		{"straight", "obstacles.static=15", 100, 0, 29},
		{"bounded", "obstacles.mobile=12; attention=1", 10, 1, 7},
	} {
		t.Run(tt.agent+" "+tt.set, func(t *testing.T) {
			t.Parallel()
			setup, wins := configure(t, tt.set), 0.0
			for seed := range uint64(tt.games) {
				wins += play(t, setup, tt.agent, seed)["success"]
			}
			if wins < tt.least || wins > tt.most {
				t.Errorf("%v wins in %v games, want %v to %v", wins, tt.games, tt.least, tt.most)
			}
		})
	}
}

func TestTheExpertTakesALongerPathForLessDanger(t *testing.T) {
	setup := configure(t, "obstacles.placed=300 220,330 350,400 290")
	expert, straight := play(t, setup, "expert", 1), play(t, setup, "straight", 1)
	if straight["success"] != 1 || expert["success"] != 1 || expert["path_danger"] > 0.9*straight["path_danger"] {
		t.Errorf("the expert has %v, and driving straight %v", expert, straight)
	}
}

func TestTheExpertSteersForAPartnerWhoIgnoresThePlan(t *testing.T) {
	setup := configure(t, "split=true; obstacles.static=8")
	kind, _ := agent.Find(setup, "expert")
	s, steering := setup.Rules.New(1).(*state), kind.New(setup.Spec.Roles[0], 1)
	for s.Ending == "" {
		s.Step(append(steering.Act(agent.Frame{Tick: s.Tick, View: s.View(game.Role{})}), game.Input{Control: carPedal, Value: 0.6}))
	}
	if s.Ending != arrived {
		t.Errorf("%s at tick %d", s.Ending, s.Tick)
	}
}

func TestTheExpertAllowsForItsReactionTime(t *testing.T) {
	const delay = 25
	setup := configure(t, "obstacles.mobile=6")
	kind, _ := agent.Find(setup, "expert")
	s, late := setup.Rules.New(1).(*state), kind.New(setup.Spec.Roles[0], 1)
	late.(agent.Anticipator).Anticipate(delay)
	for queue := make([][]game.Input, delay); s.Ending == ""; queue = queue[1:] {
		queue = append(queue, append([]game.Input{}, late.Act(agent.Frame{Tick: s.Tick, View: s.View(game.Role{})})...))
		s.Step(queue[0])
	}
	if s.Ending != arrived {
		t.Errorf("%s at tick %d", s.Ending, s.Tick)
	}
}
