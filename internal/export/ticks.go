package export

import (
	"io"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/recording"
	"github.com/tidwall/gjson"
)

// Ticks is the tick table of one game: the state after each tick, in one row
// or, where the game has many troops or people, in one for each.
type Ticks struct {
	table   *table
	columns []game.Column

	header *recording.Header // of the latest recording
	paths  []string          // of each column in it, or "" if it has none
}

// NewTicks begins a tick table that stands alone. The caller must close it.
func NewTicks(w io.Writer, columns []game.Column) *Ticks {
	return &Ticks{table: newTable(w, ticksTable, tickColumns(columns)), columns: columns}
}

// Add writes the rows of a whole recording.
func (t *Ticks) Add(r *recording.Reader) error {
	for r.Next() {
		t.addTick(&r.Header, new(r.Tick()))
	}
	return r.Err()
}

// Close flushes the table. It does not close the underlying writer.
func (t *Ticks) Close() error { return t.table.close() }

func tickColumns(declared []game.Column) []column {
	columns := append(slices.Clone(momentColumns), column{"late_ms", "ms", "how long after falling due the tick began; missing in lockstep"})
	for _, c := range declared {
		columns = append(columns, column{c.Name, c.Unit, c.Doc})
	}
	return columns
}

func columnIndex(columns []game.Column, name string) int {
	return slices.IndexFunc(columns, func(c game.Column) bool { return c.Name == name })
}

func (t *Ticks) addTick(h *recording.Header, tick *recording.Tick) {
	if tick.Tick == 0 {
		return
	}
	if t.header != h {
		t.header, t.paths = h, make([]string, len(t.columns))
		for _, c := range h.Table.Columns {
			if i := columnIndex(t.columns, c.Name); i >= 0 {
				t.paths[i] = c.Path
			}
		}
	}
	addRow := func(_, row gjson.Result) bool {
		t.table.moment(h.Attempt, tick)
		t.table.cell(tick.Late)
		for _, path := range t.paths {
			if path == "" {
				t.table.cell(nil)
			} else {
				t.table.cell(scalar(row.Get(path)))
			}
		}
		t.table.endRow()
		return true
	}
	if state := gjson.ParseBytes(tick.State); h.Table.Rows == "" {
		addRow(gjson.Result{}, state)
	} else {
		state.Get(h.Table.Rows).ForEach(addRow)
	}
}
