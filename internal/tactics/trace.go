package tactics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game/figure"
)

const (
	ticksASecond = 100
	mostPoints   = 400 // in one line
)

// traceFigures are the paper's Figures 3 and 4, for each game.
func traceFigures(plays []figure.Play) (figures []figure.Figure, firstErr error) {
	for _, p := range plays {
		trace, err := p.Trace("danger", "safety", "current_obstacle", "steering", "rational")
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		c := trace.Columns
		d := drive{c[0], c[1], c[2], c[3], c[4], param(trace, "danger.threshold"), param(trace, "dead_zone")}
		for _, f := range []figure.Figure{d.dangerFigure(), d.decisionFigure()} {
			f.Of, f.Personal = fmt.Sprintf("%s, %s (%s)", p.Player, p.Name, kindOf(p)), true
			figures = append(figures, f)
		}
	}
	return figures, firstErr
}

// A drive is one game, tick by tick.
type drive struct {
	danger, safety, current, steering, rational []float64
	threshold, deadZone                         float64
}

func seconds(tick int) float64 { return float64(tick) / ticksASecond }

func (d *drive) time() figure.Axis {
	return figure.Axis{Label: "Time (s)", High: seconds(len(d.danger) - 1)}
}

func (d *drive) dangerChart() figure.Chart {
	return figure.Chart{
		X: d.time(), Y: figure.Axis{Label: "η", High: max(1.1*max(slices.Max(d.danger), d.threshold), 0.01)},
		Series: []figure.Series{line("Danger from the current obstacle", d.danger)},
	}
}

// line keeps the highest of any ticks that it has to merge, since peaks are what matter.
func line(name string, values []float64) figure.Series {
	s, stride := figure.Series{Name: name, Style: figure.Line}, (len(values)+mostPoints-1)/mostPoints
	for from := 0; from < len(values); from += stride {
		part := values[from:min(from+stride, len(values))]
		peak := slices.Max(part)
		s.Points = append(s.Points, figure.Point{X: seconds(from + slices.Index(part, peak)), Y: peak})
	}
	return s
}

// spells yields each run of ticks, from 1, that have the same key.
func spells[K comparable](ticks int, key func(tick int) K, yield func(from, to int, key K)) {
	for from, to := 1, 1; from < ticks; from = to {
		for to < ticks && key(to) == key(from) {
			to++
		}
		yield(from, to, key(from))
	}
}

// span covers the ticks from one up to another. A tick's time is that of its end.
func span(from, to int, y float64) figure.Point {
	return figure.Point{X: seconds(from - 1), To: new(seconds(to - 1)), Y: y}
}

func spellTable(columns ...figure.Column) *figure.Table {
	return &figure.Table{Columns: append([]figure.Column{{Label: "From (s)", Decimals: 2}, {Label: "To (s)", Decimals: 2}}, columns...)}
}

func (d *drive) dangerFigure() figure.Figure {
	f := figure.Figure{
		Name: "danger", Title: "Danger and the current obstacle", Charts: []figure.Chart{d.dangerChart()},
		Caption: "The current obstacle is the most dangerous one at each moment. Safety is the same function, η, for the goal; it may run off the chart.",
	}
	f.Charts[0].Series = append(f.Charts[0].Series, line("Safety", d.safety))
	if math.IsNaN(d.current[0]) {
		return f // there are no obstacles
	}

	// Obstacles have a row each, in the order in which they became current.
	f.Table = spellTable(figure.Column{Label: "Current obstacle"}, figure.Column{Label: "Greatest danger", Decimals: 3})
	rows, spans := figure.Axis{Label: "Current obstacle", Low: -0.5}, figure.Series{Style: figure.Spans}
	spells(len(d.current), func(tick int) float64 { return d.current[tick] }, func(from, to int, number float64) {
		label := fmt.Sprint(number)
		row := slices.IndexFunc(rows.Ticks, func(m figure.Mark) bool { return m.Label == label })
		if row < 0 {
			row = len(rows.Ticks)
			rows.Ticks, rows.High = append(rows.Ticks, figure.Mark{At: float64(row), Label: label}), float64(row)+0.5
		}
		spans.Points = append(spans.Points, span(from, to, float64(row)))
		f.Table.Add(seconds(from-1), seconds(to-1), number, slices.Max(d.danger[from:to]))
	})
	f.Charts = append(f.Charts, figure.Chart{X: d.time(), Y: rows, Series: []figure.Series{spans}, Short: true})
	return f
}

func (d *drive) decisionFigure() figure.Figure {
	type state struct {
		decision Decision
		rational bool
	}
	heights := map[Decision]float64{Left: 1, Forward: 0, Right: -1}
	strip := figure.Chart{
		X: d.time(), Short: true,
		Y: figure.Axis{Label: "Decision", Low: -1.5, High: 1.5, Ticks: []figure.Mark{{At: -1, Label: "R"}, {Label: "F"}, {At: 1, Label: "L"}}},
	}
	series := map[bool]*figure.Series{true: {Name: "Rational", Style: figure.Spans}, false: {Name: "Filtered out", Style: figure.Spans, Faint: true}}
	table := spellTable(figure.Column{Label: "Decision"}, figure.Column{Label: "Counts as"})
	spells(len(d.steering), func(tick int) state { return state{Decide(d.steering[tick], d.deadZone), d.rational[tick] == 1} }, func(from, to int, s state) {
		own := series[s.rational]
		own.Points = append(own.Points, span(from, to, heights[s.decision]))
		table.Add(seconds(from-1), seconds(to-1), string(s.decision), own.Name)
	})
	for _, s := range []*figure.Series{series[true], series[false]} {
		if s.Points != nil {
			strip.Series = append(strip.Series, *s)
		}
	}
	top := d.dangerChart()
	top.Levels = []figure.Mark{{At: d.threshold, Label: fmt.Sprint("threshold ", d.threshold)}}
	return figure.Figure{
		Name: "decisions", Title: "Decisions against the threshold", Charts: []figure.Chart{top, strip}, Table: table,
		Caption: "A decision counts as rational while the danger is at or above the threshold. The rest are filtered out as unconscious.",
	}
}
