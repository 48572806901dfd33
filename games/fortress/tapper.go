package fortress

import (
	"math"
	"time"

	"github.com/drillhall/drillhall/game"
)

type tapperParams struct {
	Enabled  bool          `param:"enabled" doc:"add the secondary task of tapping at a steady rate"`
	Interval time.Duration `param:"interval" range:"100ms..10s" doc:"the interval between taps that players aim for"`
}

var tapperDefaults = tapperParams{Interval: 500 * time.Millisecond}

// A tapper sums up the intervals between taps. They run on the trial's clock,
// so players keep the beat through explosions. None of this enters Total.
type tapper struct {
	Taps    int         `json:"taps"`
	Last    game.Millis `json:"last"`
	Mean    float64     `json:"mean"`
	Squares float64     `json:"squares"` // of deviations from the mean, by Welford's method
	Errors  float64     `json:"errors"`  // absolute, from the target
}

func (t *tapper) tap(at game.Millis, p *tapperParams, r *report) {
	r.emitValue("tap", at)
	if t.Taps > 0 {
		interval := float64(at - t.Last)
		deviation := interval - t.Mean
		t.Mean += deviation / float64(t.Taps)
		t.Squares += float64(deviation * (interval - t.Mean))
		t.Errors += math.Abs(interval - float64(game.ToMillis(p.Interval)))
	}
	t.Taps++
	t.Last = at
}

// addScores adds the measures that there have been enough taps for.
func (t *tapper) addScores(s game.Scores, p *tapperParams) game.Scores {
	if !p.Enabled {
		return s
	}
	s["taps"] = float64(t.Taps)
	intervals := float64(t.Taps - 1)
	if intervals >= 1 {
		s["tap_mean"] = t.Mean
		s["tap_error"] = t.Errors / intervals
	}
	if intervals >= 2 {
		s["tap_sd"] = math.Sqrt(max(t.Squares, 0) / (intervals - 1))
	}
	return s
}

func (p *tapperParams) scores() []game.Score {
	if !p.Enabled {
		return nil
	}
	return []game.Score{
		{Name: "taps", Label: "Taps", Doc: "presses of the tapper", Measure: true},
		{Name: "tap_mean", Label: "Mean tap interval", Doc: "mean interval between taps", Unit: "ms", Measure: true},
		{Name: "tap_sd", Label: "Spread of tap intervals", Doc: "sample standard deviation of the intervals between taps", Unit: "ms", Measure: true},
		{Name: "tap_error", Label: "Mean tap error", Doc: "mean absolute difference between an interval and tapper.interval", Unit: "ms", Measure: true},
	}
}

// target returns the interval to aim for, or zero if there is no tapper.
func (p *tapperParams) target() game.Millis {
	if !p.Enabled {
		return 0
	}
	return game.ToMillis(p.Interval)
}
