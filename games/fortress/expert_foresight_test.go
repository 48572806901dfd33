package fortress

import (
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/trial"
)

// docs/agents.md has the whole curve.
func TestSkillFallsSteadilyWithReactionTimeAndErrors(t *testing.T) {
	for _, preset := range []string{"classic", "youturn"} {
		setup, err := Game().Configure(preset, map[string]string{"duration": "1m"})
		if err != nil {
			t.Fatal(err)
		}
		score := func(reaction game.Millis, errorRate float64) (sum float64) {
			for seed := range uint64(10) {
				spec := trial.Spec{Config: setup.Config, Seed: seed, Lockstep: true}
				for _, role := range setup.Spec.Roles {
					seat := trial.AgentSeat(role, "expert")
					seat.Reaction, seat.ErrorRate = reaction, errorRate
					spec.Seats = append(spec.Seats, seat)
				}
				played, err := trial.New(spec, game.Catalog{Game()}, trial.Options{})
				if err != nil {
					t.Fatal(err)
				}
				sum += played.Run(t.Context()).Scores[game.Total]
			}
			return sum
		}
		best := score(0, 0)
		if slight := score(2*setup.Spec.Tick, 0); slight < 0.9*best {
			t.Errorf("%s: one tick of delay takes the score from %v to %v", preset, best, slight)
		}
		for _, curve := range [][]float64{{best, score(400, 0), score(1000, 0)}, {best, score(0, 0.05), score(0, 0.2), score(0, 0.6)}} {
			for i := 1; i < len(curve); i++ {
				if curve[i] >= curve[i-1] {
					t.Errorf("%s: the scores do not fall: %v", preset, curve)
				}
			}
		}
	}
}
