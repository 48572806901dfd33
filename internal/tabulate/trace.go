package tabulate

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/figure"
	"github.com/drillhall/drillhall/recording"
)

// ReadTrace reads some columns of the tick table from a whole recording.
func ReadTrace(path string, columns ...string) (figure.Trace, error) {
	r, err := recording.Open(path)
	if err != nil {
		return figure.Trace{}, err
	}
	defer r.Close()
	table, paths := r.Header.Table, make([]string, len(columns))
	for i, name := range columns {
		at := slices.IndexFunc(table.Columns, func(c game.Column) bool { return c.Name == name })
		if at < 0 {
			return figure.Trace{}, fmt.Errorf("it has no column %q", name)
		}
		paths[i] = table.Columns[at].Path
	}
	trace, rows := figure.Trace{Params: r.Header.Params, Columns: make([][]float64, len(columns))}, New(table.Rows, paths)
	for r.Next() {
		for row := range rows.Of(r.Tick().State) {
			for i, cell := range row {
				trace.Columns[i] = append(trace.Columns[i], numberIn(cell))
			}
		}
	}
	if r.Err() == nil && (r.Result() == nil || r.Result().Ticks < 1) {
		return trace, errors.New("it is cut short")
	}
	return trace, r.Err()
}

func numberIn(cell string) float64 {
	switch x, err := strconv.ParseFloat(cell, 64); {
	case err == nil:
		return x
	case cell == "true":
		return 1
	case cell == "false":
		return 0
	}
	return math.NaN()
}
