package results

import (
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/census"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Quality says how well an arm's games ran.
type Quality struct {
	Attempts map[recording.Status]int `json:"attempts"`

	// Times are of completed attempts, by their column in the table of trials.
	// Lateness has a value for each attempt, and the rest one for each person in
	// it. Games in lockstep have none.
	Times map[string]Spread `json:"times"`
}

func qualityOf(parts []census.Part) Quality {
	q := Quality{Attempts: map[recording.Status]int{}, Times: map[string]Spread{}}
	times := map[string][]float64{}
	add := func(column string, value *game.Millis) {
		if value != nil {
			times[column] = append(times[column], float64(*value))
		}
	}
	for _, p := range onePerAttempt(parts) {
		q.Attempts[p.Attempt.Status()]++
		if t := p.Attempt.Result.Timing; t != nil && p.Attempt.Status() == recording.Completed {
			add("late_p50_ms", &t.LateMedian)
			add("late_p99_ms", &t.LateP99)
			add("late_max_ms", &t.LateMax)
		}
	}
	for _, p := range parts {
		if a, ok := p.Attendance(); ok && p.Attempt.Status() == recording.Completed {
			add("round_trip_ms", a.RoundTrip)
			add("jitter_ms", a.Jitter)
			add("hidden_ms", new(a.Hindered[string(wire.Hidden)]))
			add("unfocused_ms", new(a.Hindered[string(wire.Unfocused)]))
			add("absent_ms", &a.Absent)
		}
	}
	for column, values := range times {
		q.Times[column] = spreadOf(values)
	}
	return q
}
