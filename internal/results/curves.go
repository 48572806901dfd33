package results

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/internal/study"
	"gonum.org/v1/gonum/stat"
)

// A Curve follows one of the study's trials, as practice or as a test.
type Curve struct {
	Trial string `json:"trial"`
	Kind  string `json:"kind"`

	// An amendment that changes either of these begins another curve. Blinded results lack them.
	Game   string `json:"game,omitempty"`
	Preset string `json:"preset,omitempty"`

	// Points are in order of condition, and then of play.
	BySession []CurvePoint `json:"by_session"`
	ByTrial   []CurvePoint `json:"by_trial"`
}

// A CurvePoint has the scores that any of a condition's units has there.
type CurvePoint struct {
	Condition string              `json:"condition"`
	Session   int                 `json:"session"`         // 0 is the intake
	Trial     int                 `json:"trial,omitempty"` // its number in the session
	Scores    map[string]Estimate `json:"scores"`
}

// A slot is a place on a curve. Trial 0 stands for the whole session.
type slot struct {
	name, kind     string
	session, trial int
}

type curveKey struct{ name, kind, game, preset string }

// A drawing gathers curves, an arm at a time.
type drawing struct {
	estimator
	shown    func(slot) bool
	curves   map[curveKey]*Curve
	scores   map[string]bool
	versions map[int]bool
}

func newDrawing(shown func(slot) bool) *drawing {
	return &drawing{estimator{}, shown, map[curveKey]*Curve{}, map[string]bool{}, map[int]bool{}}
}

func (d *drawing) add(condition string, games []counted) {
	type cell struct {
		curveKey
		session, trial int
	}
	cells := map[cell][]counted{}
	for _, g := range games {
		p := g.Plan
		d.versions[max(p.Version, 1)] = true
		for _, trial := range []int{0, p.Trial} {
			if d.shown(slot{p.TrialName, p.Kind, p.Session, trial}) {
				at := cell{curveKey{p.TrialName, p.Kind, p.Game, p.Preset}, p.Session, trial}
				cells[at] = append(cells[at], g)
			}
		}
	}
	inOrder := func(a, b cell) int { return cmp.Or(a.session-b.session, a.trial-b.trial) }
	for _, at := range slices.SortedFunc(maps.Keys(cells), inOrder) {
		if d.curves[at.curveKey] == nil {
			d.curves[at.curveKey] = &Curve{Trial: at.name, Kind: at.kind, Game: at.game, Preset: at.preset, ByTrial: []CurvePoint{}}
		}
		c, point := d.curves[at.curveKey], CurvePoint{condition, at.session, at.trial, d.estimates(cells[at])}
		if at.trial == 0 {
			c.BySession = append(c.BySession, point)
		} else {
			c.ByTrial = append(c.ByTrial, point)
		}
	}
}

// estimates averages each score within each unit, and then across the units that have it.
func (d *drawing) estimates(games []counted) map[string]Estimate {
	values := map[string]map[ledger.TeamID][]float64{}
	for _, g := range games {
		for name, value := range g.Result.Scores {
			if values[name] == nil {
				values[name] = map[ledger.TeamID][]float64{}
			}
			values[name][g.unit] = append(values[name][g.unit], value)
		}
	}
	estimates := map[string]Estimate{}
	for name, units := range values {
		var means []float64
		for _, unit := range slices.Sorted(maps.Keys(units)) { // sums depend on their order
			means = append(means, stat.Mean(units[unit], nil))
		}
		estimates[name], d.scores[name] = d.estimate(means), true
	}
	return estimates
}

func (d *drawing) finish(declared []game.Score) (curves []Curve, scores []Variable, versions []int) {
	curves, scores = []Curve{}, []Variable{}
	for _, c := range d.curves {
		curves = append(curves, *c)
	}
	slices.SortFunc(curves, func(a, b Curve) int {
		return cmp.Or(slices.Compare(b.merit(), a.merit()),
			cmp.Compare(a.Trial, b.Trial), cmp.Compare(a.Game, b.Game), cmp.Compare(a.Preset, b.Preset))
	})
	for _, s := range declared {
		if d.scores[s.Name] {
			scores = append(scores, Variable(s))
		}
	}
	return curves, scores, append([]int{}, slices.Sorted(maps.Keys(d.versions))...)
}

// merit ranks a curve for comparing conditions: by how many play it after the
// intake, then whether it is a test, then how long it is.
func (c *Curve) merit() []int {
	conditions, test := map[string]bool{}, 0
	for _, p := range c.BySession {
		if p.Session > 0 {
			conditions[p.Condition] = true
		}
	}
	if c.Kind == string(study.Test) {
		test = 1
	}
	return []int{len(conditions), test, len(c.BySession), len(c.ByTrial)}
}
