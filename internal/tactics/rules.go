package tactics

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/drillhall/drillhall/game/figure"
)

// A cue is something that a rule can depend on. Rules part its range only at
// round numbers, which keeps them readable and few.
type cue struct {
	column, label string
	cuts          []float64
}

// The goal's bearing is a cue because danger alone cannot say where to go when there is none.
var cues = [...]cue{
	{"danger", "Danger", []float64{0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.8, 1, 1.5, 2, 3, 5}},
	{"obstacle_bearing", "Bearing of obstacle", []float64{5, 10, 20, 30, 45, 60, 75, 90, 135}},
	{"goal_bearing", "Bearing of goal", []float64{-135, -90, -75, -60, -45, -30, -20, -10, -5, 0, 5, 10, 20, 30, 45, 60, 75, 90, 135}},
}

var decisions = [...]Decision{Forward, Left, Right}

// A situation is the band that each cue is in: how many of its cuts it has reached.
type situation [len(cues)]int

// A tally sums what was done in some ticks.
type tally struct {
	ticks, steering, pedal [len(decisions)]float64
}

func (t *tally) add(u *tally) {
	for d := range decisions {
		t.ticks[d] += u.ticks[d]
		t.steering[d] += u.steering[d]
		t.pedal[d] += u.pedal[d]
	}
}

func sum(values [len(decisions)]float64) float64 { return values[0] + values[1] + values[2] }

// A log is all that was done in each situation.
type log map[situation]*tally

// read adds a game. Left and right are taken to be alike, so it mirrors each tick
// that has the current obstacle on the left.
func (l log) read(p figure.Play) error {
	trace, err := p.Trace(cues[0].column, cues[1].column, cues[2].column, "steering", "pedal")
	if err != nil {
		return err
	}
	c, deadZone := trace.Columns, param(trace, "dead_zone")
	danger, bearing, goal, steering, pedal := c[0], c[1], c[2], c[3], c[4]
	// Waiting to set off says nothing of tactics.
	first := max(slices.IndexFunc(pedal, func(x float64) bool { return x != 0 }), 1)
	for tick := first; tick < len(steering); tick++ {
		seen := tick - 1
		if math.IsNaN(bearing[seen]) {
			bearing[seen] = 180 // with no obstacle, there is none ahead
		}
		side := math.Copysign(1, bearing[seen])
		l.add([...]float64{danger[seen], side * bearing[seen], side * goal[seen]}, side*steering[tick], pedal[tick], deadZone)
	}
	return nil
}

func (l log) add(values [len(cues)]float64, steering, pedal, deadZone float64) {
	var s situation
	for i, c := range cues {
		s[i] = sort.Search(len(c.cuts), func(cut int) bool { return c.cuts[cut] > values[i] })
	}
	if l[s] == nil {
		l[s] = &tally{}
	}
	t, d := l[s], slices.Index(decisions[:], Decide(steering, deadZone))
	t.ticks[d]++
	t.steering[d] += steering
	t.pedal[d] += pedal
}

// A rule covers a box of situations, from low up to but not including high.
type rule struct {
	low, high situation
	decision  int
	seen      tally // in the runs that it was learnt from
}

func (r *rule) covers(s situation) bool {
	for i, band := range s {
		if band < r.low[i] || band >= r.high[i] {
			return false
		}
	}
	return true
}

// Rules are a table in which exactly one row fits any situation with the current
// obstacle on the right. With it on the left, they hold in a mirror.
type Rules struct {
	rules []rule
	Fit   Fit
}

// A Fit says how well rules foretell the decision at each tick of runs that they
// were not learnt from. Rates are in per cent.
type Fit struct {
	LearntRuns  int `json:"learnt_runs"`
	HeldOutRuns int `json:"held_out_runs"`
	Ticks       int `json:"held_out_ticks"`

	Accuracy float64 `json:"accuracy"`
	Baseline float64 `json:"baseline"` // of always giving the commonest decision

	// Balanced is the mean of the accuracies for F, L and R, so that always giving one
	// of them gets a third.
	Balanced float64 `json:"balanced_accuracy"`
}

// holdOut says that every fourth run is kept for testing. Whole runs are, since
// neighbouring ticks are nearly copies of each other.
const holdOut = 4

// Extract finds up to the given number of rules. It grows a classification tree by
// always making the split that most lowers Gini's impurity, and each leaf is a rule.
func Extract(plays []figure.Play, most int) (*Rules, error) {
	if len(plays) < holdOut {
		return nil, fmt.Errorf("rules need at least %d games, since one in %[1]d is held out to test them, and there are %d", holdOut, len(plays))
	}
	learnt, held := log{}, log{}
	for i, p := range plays {
		into := learnt
		if (i+1)%holdOut == 0 {
			into = held
		}
		if err := into.read(p); err != nil {
			return nil, err
		}
	}
	if len(learnt) == 0 || len(held) == 0 {
		return nil, errors.New("the games are too short to find rules in")
	}

	t := newTree(learnt)
	for grown := true; grown && len(t.rules) < most; {
		grown = t.grow()
	}
	r := &Rules{rules: t.merged()}
	r.Fit = r.test(held, t.commonest)
	r.Fit.HeldOutRuns = len(plays) / holdOut
	r.Fit.LearntRuns = len(plays) - r.Fit.HeldOutRuns
	return r, nil
}

func (r *Rules) test(held log, commonest int) Fit {
	var all, right [len(decisions)]float64
	for s, t := range held {
		given := r.rules[slices.IndexFunc(r.rules, func(r rule) bool { return r.covers(s) })].decision
		right[given] += t.ticks[given]
		for d := range all {
			all[d] += t.ticks[d]
		}
	}
	fit := Fit{Ticks: int(sum(all)), Accuracy: 100 * sum(right) / sum(all), Baseline: 100 * all[commonest] / sum(all)}
	made := 0.0 // how many of the decisions ever were
	for d := range all {
		if all[d] > 0 {
			fit.Balanced += 100 * right[d] / all[d]
			made++
		}
	}
	fit.Balanced /= made
	return fit
}
