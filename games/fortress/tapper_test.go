package fortress

import (
	"math"
	"testing"

	"github.com/drillhall/drillhall/game"
)

func TestTapper(t *testing.T) {
	for _, tt := range []struct {
		name string
		taps []game.Millis
		want game.Scores
	}{
		{"no taps", nil, game.Scores{"taps": 0}},
		{"one tap has no interval", []game.Millis{100}, game.Scores{"taps": 1}},
		{"one interval has no spread", []game.Millis{100, 600}, game.Scores{"taps": 2, "tap_mean": 500, "tap_error": 0}},
		{"errors do not cancel", []game.Millis{0, 400, 900, 1500}, game.Scores{"taps": 4, "tap_mean": 500, "tap_sd": 100, "tap_error": 200.0 / 3}},
	} {
		for _, preset := range Game().Presets {
			t.Run(tt.name+"/"+preset.Name, func(t *testing.T) {
				s := configure(t, preset.Name, "tapper.enabled=true").Rules.New(0)
				for _, at := range tt.taps {
					s.Step(click(tapperTap, at))
				}
				scores := s.Scores()
				for _, name := range []string{"taps", "tap_mean", "tap_sd", "tap_error"} {
					got, present := scores[name]
					if want, wanted := tt.want[name]; present != wanted || math.Abs(got-want) > 1e-9 {
						t.Errorf("%s = %v (present: %v), want %v (present: %v)", name, got, present, want, wanted)
					}
				}
				expect(t, "Total", scores[game.Total], 0)
			})
		}
	}
}
