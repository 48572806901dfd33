package driving

import (
	"math"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

var scores = []game.Score{
	{Name: game.Total, Label: "Total", Doc: "0 for a failure; for a success, 10,000 less the path in whole pixels, less the share of the time that was used"},
	{Name: "success", Label: "Success", Doc: "1 if the car reached the goal in time and without a collision"},
	{Name: "path", Label: "Path", Unit: "px", Doc: "the distance driven"},
	{Name: "time", Label: "Time", Unit: "s", Doc: "how long the game lasted"},

	{Name: collided, Label: "Collided", Doc: "1 if the car touched an obstacle", Measure: true},
	{Name: timedOut, Label: "Timed out", Doc: "1 if the time ran out", Measure: true},
	{Name: "bounces", Label: "Bounces", Doc: "times that the car bumped a border", Measure: true},
	{Name: "path_danger", Label: "Path danger", Doc: "E: the danger from all obstacles, integrated along the path", Measure: true, Hidden: true},
	{Name: "peak_danger", Label: "Peak danger", Doc: "the greatest danger from one obstacle", Measure: true, Hidden: true},
	{Name: "obstacle_switches", Label: "Switches of obstacle", Doc: "times that another obstacle became the current one", Measure: true, Hidden: true},
	{Name: "decisions", Label: "Decisions", Doc: "the length of the decision vector", Measure: true, Hidden: true},
	{Name: "rational_decisions", Label: "Rational decisions", Doc: "spells of one decision with the danger at or above the threshold", Measure: true, Hidden: true},
	{Name: "static_obstacles", Label: "Static obstacles", Doc: "how many stood still", Measure: true, Hidden: true},
	{Name: "mobile_obstacles", Label: "Mobile obstacles", Doc: "how many moved", Measure: true, Hidden: true},
	{Name: "obstacle_speed", Label: "Obstacle speed", Unit: "px/tick", Doc: "the mean speed of those that moved", Measure: true, Hidden: true},
	{Name: "scenario", Label: "Scenario", Doc: "a code that is equal for games with the same field, start, goal and obstacles", Measure: true, Hidden: true},
}

// Total ranks a success above any failure, then the shorter path, to the pixel,
// and then the shorter time, which is worth less than a pixel in all.
func (s *state) Total() float64 {
	if s.Ending != arrived {
		return 0
	}
	return dmath.Round(max(s.rules.fullMarks-math.Round(s.Path), 1)-float64(s.Tick)/float64(s.rules.ticks+1), 1e5)
}

func (s *state) Scores() game.Scores {
	is := func(ending string) float64 {
		if s.Ending == ending {
			return 1
		}
		return 0
	}
	scores := game.Scores{
		game.Total: s.Total(), "success": is(arrived), "path": dmath.Round(s.Path, 1000), "time": float64(s.Tick) / 100,
		collided: is(collided), timedOut: is(timedOut), "bounces": float64(s.Bounces),
		"path_danger": s.Exposure, "peak_danger": s.Peak, "obstacle_switches": float64(s.Switches),
		"decisions": float64(s.Decisions), "rational_decisions": float64(s.Rationals),
		"scenario": s.rules.scenario(s.Layout),
	}
	mobile, speeds := 0.0, 0.0
	for _, o := range s.now {
		if o.moves() {
			mobile, speeds = mobile+1, speeds+o.Vel.Len()
		}
	}
	scores["static_obstacles"], scores["mobile_obstacles"] = float64(len(s.now))-mobile, mobile
	if mobile > 0 {
		scores["obstacle_speed"] = dmath.Round(speeds/mobile, 100)
	}
	return scores
}
