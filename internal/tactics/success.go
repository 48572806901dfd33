package tactics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game/figure"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	speedScore = "obstacle_speed"

	intervals = " Bars are 95% intervals: Student’s t across players, or Wilson’s across games if there is one player or all have the same rate."
)

// A family is the games that differ only in how many obstacles of one kind they have.
type family struct {
	kind          kind
	speed, others float64 // of a mobile one: the others are the obstacles that stand
}

func familyOf(p figure.Play) family {
	if kindOf(p) == static {
		return family{kind: static}
	}
	return family{mobile, p.Scores[speedScore], p.Scores["static_obstacles"]}
}

// count names the score that varies in the family.
func (f family) count() string { return string(f.kind) + "_obstacles" }

func (f family) String() string {
	if f.kind == static {
		return "static"
	}
	return fmt.Sprintf("mobile at %v px a tick%s", f.speed, among(f.others))
}

func among(others float64) string {
	if others == 0 {
		return ""
	}
	return fmt.Sprintf(", among %v static", others)
}

func successFigures(plays []figure.Play) (figures []figure.Figure) {
	families := groups(plays, familyOf)
	slices.SortFunc(families, func(a, b []figure.Play) int {
		f, g := familyOf(a[0]), familyOf(b[0])
		return cmp.Or(cmp.Compare(g.kind, f.kind), cmp.Compare(f.others, g.others), cmp.Compare(f.speed, g.speed))
	})
	for _, games := range families {
		figures = append(figures, successByNumber(games))
	}
	moving := slices.DeleteFunc(slices.Concat(families...), func(p figure.Play) bool { return kindOf(p) == static })
	for _, games := range byScore(moving, "static_obstacles") {
		if len(valuesOf(games, speedScore)) > 1 {
			figures = append(figures, successBySpeed(games)...)
		}
	}
	return append(figures, limits(families)...)
}

// poolable splits games into those that may be averaged together: each agent's,
// or else all.
func poolable(plays []figure.Play) [][]figure.Play {
	return groups(plays, poolName)
}

func poolName(p figure.Play) string {
	if p.Agent {
		return p.Player
	}
	return "All players"
}

// successByNumber is the paper's Figure 1 or 5.
func successByNumber(plays []figure.Play) figure.Figure {
	f := familyOf(plays[0])
	p := newSuccessPlot(plays, f.count(), "Obstacles", "Of")
	for _, pool := range poolable(plays) {
		p.add(poolName(pool[0]), pool)
		if players := byPlayer(pool); len(players) > 1 {
			for _, games := range players {
				own := figure.Series{Name: "Each player", Style: figure.Line, Faint: true, Personal: true}
				for _, cell := range byScore(games, f.count()) {
					own.Points = append(own.Points, figure.Point{X: cell[0].Scores[f.count()], Y: 100 * successes(cell) / float64(len(cell))})
				}
				p.chart.Series = append(p.chart.Series, own)
			}
		}
	}
	return figure.Figure{
		Name: "success_" + string(f.kind), Of: f.String(), Title: fmt.Sprintf("Success by the number of %s obstacles", f.kind),
		Caption: "The share of games in which the car reached the goal." + intervals, Charts: []figure.Chart{p.chart}, Table: &p.table,
	}
}

// successBySpeed is the paper's Figure 6.
func successBySpeed(plays []figure.Play) (figures []figure.Figure) {
	for _, pool := range poolable(plays) {
		p := newSuccessPlot(plays, speedScore, "Speed (px a tick)", "With")
		p.table.Columns[1].Decimals = 2
		for _, games := range byScore(pool, "mobile_obstacles") {
			p.add(fmt.Sprint(games[0].Scores["mobile_obstacles"], " mobile"), games)
		}
		figures = append(figures, figure.Figure{
			Name: "success_speed", Of: poolName(pool[0]) + among(pool[0].Scores["static_obstacles"]), Title: "Success by the speed of obstacles",
			Caption: "There is a line for each number of obstacles." + intervals, Charts: []figure.Chart{p.chart}, Table: &p.table,
		})
	}
	return figures
}

// A successPlot has success against one score, as a chart and as a table.
type successPlot struct {
	score string
	chart figure.Chart
	table figure.Table
}

func newSuccessPlot(plays []figure.Play, score, axis, series string) *successPlot {
	values := valuesOf(plays, score)
	x := figure.Axis{Label: axis, Low: values[0] - 0.5, High: values[len(values)-1] + 0.5}
	for _, v := range values {
		x.Ticks = append(x.Ticks, figure.Mark{At: v, Label: fmt.Sprint(v)})
	}
	return &successPlot{
		score: score,
		chart: figure.Chart{X: x, Y: figure.Axis{Label: "Success (%)", High: 100}, Levels: []figure.Mark{{At: 50, Label: "50%"}}},
		table: figure.Table{Columns: []figure.Column{
			{Label: series},
			{Label: axis},
			{Label: "Players"},
			{Label: "Games"},
			{Label: "Success (%)", Decimals: 1},
			{Label: "From", Decimals: 1},
			{Label: "To", Decimals: 1},
		}},
	}
}

func (p *successPlot) add(name string, plays []figure.Play) {
	series := figure.Series{Name: name, Style: figure.Estimates}
	for _, cell := range byScore(plays, p.score) {
		players, x := byPlayer(cell), cell[0].Scores[p.score]
		rate, low, high := successRate(players)
		series.Points = append(series.Points, figure.Point{X: x, Y: 100 * rate, Low: new(100 * low), High: new(100 * high)})
		p.table.Add(name, x, len(players), len(cell), 100*rate, 100*low, 100*high)
	}
	p.chart.Series = append(p.chart.Series, series)
}

func successes(plays []figure.Play) (n float64) {
	for _, p := range plays {
		n += p.Scores["success"]
	}
	return n
}

// successRate is the mean of the players' own rates, with a 95% interval. If they
// are all alike, Student's would claim certainty, so it is Wilson's.
func successRate(players [][]figure.Play) (rate, low, high float64) {
	rates := make([]float64, len(players))
	for i, games := range players {
		rates[i] = successes(games) / float64(len(games))
	}
	rate, variance := stat.MeanVariance(rates, nil)
	centre, half := rate, 0.0
	if n := float64(len(players)); slices.Min(rates) < slices.Max(rates) {
		half = distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * math.Sqrt(max(variance, 0)/n)
	} else {
		n = float64(len(slices.Concat(players...)))
		centre = (n*rate + critical/2) / (n + critical)
		half = math.Sqrt(critical*(n*rate*(1-rate)+critical/4)) / (n + critical)
	}
	return rate, max(centre-half, 0), min(centre+half, 1)
}

// limits has a row for each player in each family in which they met more than one number.
func limits(families [][]figure.Play) []figure.Figure {
	table := &figure.Table{Columns: []figure.Column{
		{Label: "Player"},
		{Label: "Obstacles"},
		{Label: "Games"},
		{Label: "Limit"},
		{Label: "50% at", Decimals: 2},
		{Label: "From", Decimals: 2},
		{Label: "To", Decimals: 2},
	}}
	for _, plays := range families {
		f := familyOf(plays[0])
		for _, games := range byPlayer(plays) {
			var levels []level
			for _, cell := range byScore(games, f.count()) {
				won := successes(cell)
				levels = append(levels, level{cell[0].Scores[f.count()], won, float64(len(cell)) - won})
			}
			if len(levels) < 2 {
				continue
			}
			write := func(x float64, above string) any {
				switch {
				case math.IsInf(x, 1):
					return fmt.Sprintf(above, levels[len(levels)-1].obstacles)
				case math.IsInf(x, -1):
					return fmt.Sprint("under ", levels[0].obstacles)
				}
				return x
			}
			at, low, high := limit(levels)
			whole := math.Floor(at + 1e-6)
			table.Add(games[0].Player, f.String(), len(games), write(whole, "%v or more"), write(at, "over %v"), write(low, "over %v"), write(high, "over %v"))
		}
	}
	if table.Rows == nil {
		return nil
	}
	return []figure.Figure{{
		Name: "limits", Title: "Each player’s limit", Personal: true, Table: table,
		Caption: "The limit is the most obstacles with which a player succeeds at least half the time. It comes from a logistic curve " +
			"through their games, and From and To are the 95% profile-likelihood interval of where that crosses 50%. Nothing is estimated beyond the numbers that they met.",
	}}
}
