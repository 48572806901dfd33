package export

import (
	"io"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/tabulate"
	"github.com/drillhall/drillhall/recording"
)

// Ticks is the tick table of one game, standing alone: the state after each
// tick, in one row or, where the game has many troops or people, in one for each.
type Ticks struct{ table *table }

// NewTicks begins one, as CSV. The caller must close it.
func NewTicks(w io.Writer, columns []game.Column) *Ticks {
	t := &table{columns: tickColumns(columns)}
	t.encoder, t.err = newCSV(w, ticksTable, t.columns)
	return &Ticks{t}
}

// Add writes the rows of a whole recording.
func (t *Ticks) Add(r *recording.Reader) error {
	var cells []cell
	for states := newStates(&r.Header, t.table); r.Next(); {
		cells = states.appendRows(cells[:0], new(r.Tick()))
		t.table.add(cells)
	}
	return r.Err()
}

// Close flushes the table. It does not close the underlying writer.
func (t *Ticks) Close() error { return t.table.close() }

var platformColumns = append(slices.Clone(momentColumns), column{"late_ms", numberKind, "ms", "how long after falling due the tick began; missing in lockstep"})

func tickColumns(declared []game.Column) []column {
	columns := slices.Clone(platformColumns)
	for _, c := range declared {
		kind := numberKind
		switch c.Type {
		case game.TextArg:
			kind = textKind
		case game.BoolArg:
			kind = integerKind
		}
		columns = append(columns, column{c.Name, kind, c.Unit, c.Doc})
	}
	return columns
}

// typed asks the game for the type of a column, if its recording gives none.
func typed(c game.Column, config game.Config, games game.Catalog) game.Column {
	if setup, err := games.Approximate(config); err == nil && c.Type == "" {
		if i := columnIndex(setup.Spec.Table.Columns, c.Name); i >= 0 {
			c.Type = setup.Spec.Table.Columns[i].Type
		}
	}
	return c
}

func columnIndex(columns []game.Column, name string) int {
	return slices.IndexFunc(columns, func(c game.Column) bool { return c.Name == name })
}

// states turns those of one recording into rows.
type states struct {
	attempt string
	rows    *tabulate.Rows

	// Most values are as they were in the row before, and need no parsing.
	raw   []string
	cells []cell
}

// newStates returns nil if there is no table.
func newStates(h *recording.Header, t *table) *states {
	if t == nil {
		return nil
	}
	var paths []string
	for _, c := range t.columns[len(platformColumns):] {
		path := "" // a column that only another preset has is missing
		if i := columnIndex(h.Table.Columns, c.name); i >= 0 {
			path = h.Table.Columns[i].Path
		}
		paths = append(paths, path)
	}
	return &states{h.Attempt, tabulate.New(h.Table.Rows, paths), make([]string, len(paths)), make([]cell, len(paths))}
}

func (s *states) appendRows(cells []cell, tick *recording.Tick) []cell {
	if tick.Tick == 0 {
		return cells
	}
	for values := range s.rows.Of(tick.State) {
		for i, value := range values {
			if value != s.raw[i] {
				s.raw[i], s.cells[i] = value, scalar(value)
			}
		}
		cells = append(append(appendMoment(cells, s.attempt, tick), optional(tick.Late)), s.cells...)
	}
	return cells
}
