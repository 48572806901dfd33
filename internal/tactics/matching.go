package tactics

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/game/figure"
	"gonum.org/v1/gonum/stat"
)

// A Run is one drive's decisions.
type Run struct {
	Name string
	Vector
}

// RunOf reads a game's steering, with the given dead zone or else the game's own.
func RunOf(p figure.Play, deadZone *float64) (Run, error) {
	trace, err := p.Trace("steering")
	if err != nil {
		return Run{}, err
	}
	if deadZone == nil {
		deadZone = new(param(trace, "dead_zone"))
	}
	run := Run{Name: p.Name}
	for _, steering := range trace.Columns[0][1:] {
		run.Add(Decide(steering, *deadZone))
	}
	return run, nil
}

// param returns one that the game has always had, and has checked.
func param(t figure.Trace, name string) float64 {
	x, _ := strconv.ParseFloat(t.Params[name], 64)
	return x
}

// Rates returns the DMR of each run after the first with that one, and their mean.
func Rates(runs []Run) (rates []float64, mean float64) {
	for _, run := range runs[1:] {
		rates = append(rates, DMR(runs[0].Vector, run.Vector))
	}
	return rates, stat.Mean(rates, nil)
}

// MatchingTable is the paper's Table 1, for two or more runs.
func MatchingTable(runs []Run) *figure.Table {
	table := &figure.Table{Columns: []figure.Column{{Label: "Run"}, {Label: "DMR (%)", Decimals: 4}, {Label: "Decisions, each with its length"}}}
	rates, mean := Rates(runs)
	for i, run := range runs {
		spells := make([]string, len(run.Marks))
		for j, mark := range run.Marks {
			spells[j] = fmt.Sprint(mark, run.Lengths[j])
		}
		var rate any = "reference"
		if i > 0 {
			rate = rates[i-1]
		}
		table.Add(run.Name, rate, strings.Join(spells, " "))
	}
	table.Add("Mean", mean, nil)
	return table
}

// Measures gives each game its decision vector, and its DMR with the first on its layout.
func Measures() *figure.Measures {
	return &figure.Measures{Of: matchingRows, Columns: []figure.Measure{
		{Name: "decision_vector", Text: true, Doc: "F, L or R for each spell of one decision"},
		{Name: "decision_lengths", Text: true, Unit: "ticks", Doc: "how long each of those lasted, with spaces between"},
		{Name: "reference_id", Text: true, Doc: "the same people's first attempt on this layout, counting practice and tests apart; missing if this is it"},
		{Name: "dmr", Unit: "%", Doc: "the decision matching rate with that attempt"},
	}}
}

func matchingRows(plays []figure.Play) ([][]any, error) {
	rows, references := make([][]any, len(plays)), map[drill]Run{}
	for i, p := range plays {
		run, err := RunOf(p, nil)
		if err != nil {
			return nil, err
		}
		rows[i] = []any{run.String(), strings.Trim(fmt.Sprint(run.Lengths), "[]"), nil, nil}
		if first, again := references[drillOf(p)]; again {
			rows[i][2], rows[i][3] = first.Name, DMR(first.Vector, run.Vector)
		} else {
			references[drillOf(p)] = run
		}
	}
	return rows, nil
}

// matchingFigures are the paper's Tables 2 and 3 as one, and its Table 1 for each drill.
func matchingFigures(repeats [][]figure.Play) ([]figure.Figure, error) {
	summary := &figure.Table{Columns: []figure.Column{
		{Label: "Player"}, {Label: "Static (%)", Decimals: 4}, {Label: "Mobile (%)", Decimals: 4}, {Label: "Change (points)", Decimals: 4},
	}}
	figures := []figure.Figure{{
		Name: "dmr", Title: "Decision matching rate", Personal: true, Table: summary,
		Caption: "How alike a player’s decisions were on a layout that they drove again and again: the mean DMR of their later runs with their first.",
	}}
	var all [3][]float64 // of each column, across players
	agents := false
	for _, drills := range groups(repeats, func(runs []figure.Play) string { return runs[0].Player }) {
		player, rates := drills[0][0].Player, map[kind][]float64{}
		for _, plays := range drills {
			runs := make([]Run, len(plays))
			for i, p := range plays {
				var err error
				if runs[i], err = RunOf(p, nil); err != nil {
					return nil, err // a mean of the rest would pass for the whole
				}
			}
			k := kindOf(plays[0])
			own, _ := Rates(runs)
			rates[k], agents = append(rates[k], own...), agents || plays[0].Agent
			figures = append(figures, figure.Figure{
				Name: "dmr_runs", Of: fmt.Sprintf("%s, %s, from %s", player, k, plays[0].Name), Title: "Decision vectors", Personal: true, Table: MatchingTable(runs),
				Caption: "F is forward, L left and R right, and the number is how many ticks the decision lasted. Only the order of the letters counts.",
			})
		}
		own := [3][]float64{rates[static], rates[mobile]}
		if own[0] != nil && own[1] != nil {
			own[2] = []float64{stat.Mean(own[1], nil) - stat.Mean(own[0], nil)}
		}
		summary.Add(player, meanCell(own[0]), meanCell(own[1]), meanCell(own[2]))
		for i, values := range own {
			if values != nil {
				all[i] = append(all[i], stat.Mean(values, nil))
			}
		}
	}
	if summary.Rows == nil {
		return nil, nil
	}
	if !agents {
		summary.Add("Mean", meanCell(all[0]), meanCell(all[1]), meanCell(all[2]))
	}
	return figures, nil
}

func meanCell(values []float64) any {
	if values == nil {
		return nil
	}
	return stat.Mean(values, nil)
}
