// Package figure lets a game add charts and tables to a study's results.
//
// The platform decides which games count and who may see what, and hands each
// condition's to the game as a list of [Play]. The game answers with a list of
// [Figure], which says what to draw and not how. So neither knows the other.
package figure

// A Play is one completed game.
type Play struct {
	// Player is equal for all the games of one person, team or agent, and
	// Name tells this one from their others.
	Player, Name string

	// Agent says that the player is a program, whose results should not be
	// averaged with another's.
	Agent bool

	Scores map[string]float64

	// Trace reads the recording, which is slow beside the rest.
	Trace func(columns ...string) (Trace, error)

	// Recording is the path of its file, for what a trace lacks. Only [Measures] are given it.
	Recording string
}

// A Trace is part of a recording.
type Trace struct {
	Params map[string]string

	// Columns holds those of the tick table that were asked for, in that order,
	// from tick 0. True is 1, false is 0, and a missing value is NaN.
	Columns [][]float64
}

// Measures are columns of an export that take more than a game's scores to fill,
// such as how like it was to an earlier one.
type Measures struct {
	Columns []Measure

	// Of is given one player's games in the order of play, each named by its attempt.
	// It returns a row for each, with cells as in a [Table].
	Of func([]Play) ([][]any, error)
}

// A Measure declares one column, for the codebook.
type Measure struct {
	Name, Unit, Doc string
	Text            bool // or else it holds numbers
}

// A Figure is some charts and a table, either of which may be absent. The table
// should say what the charts do, for those who cannot see them.
type Figure struct {
	// Name is for programs. Figures with the same one are shown one at a time,
	// and are told apart by Of.
	Name string `json:"name"`
	Of   string `json:"of,omitempty"`

	Title   string  `json:"title"`
	Caption string  `json:"caption"`
	Charts  []Chart `json:"charts,omitempty"`
	Table   *Table  `json:"table,omitempty"`

	// Personal marks one that shows single players or games. Blinded staff are not
	// shown it, since it could give a condition away.
	Personal bool `json:"personal,omitempty"`
}

// A Chart has two axes of numbers.
type Chart struct {
	X      Axis     `json:"x"`
	Y      Axis     `json:"y"`
	Series []Series `json:"series,omitempty"`
	Levels []Mark   `json:"levels,omitempty"` // lines across it
	Short  bool     `json:"short,omitempty"`  // a strip, to go under another
}

// An Axis runs from Low to High.
type Axis struct {
	Label string  `json:"label"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Ticks []Mark  `json:"ticks,omitempty"` // by default, round numbers
}

// A Mark is a named place on an axis.
type Mark struct {
	At    float64 `json:"at"`
	Label string  `json:"label"`
}

// A Series is one entry of a chart's legend.
type Series struct {
	Name   string  `json:"name"`
	Style  Style   `json:"style"`
	Points []Point `json:"points"`

	// Faint puts it in the background, in grey, and Personal is as in a [Figure].
	Faint    bool `json:"faint,omitempty"`
	Personal bool `json:"personal,omitempty"`
}

// A Style is a way to draw points.
type Style string

// The styles.
const (
	Line      Style = "line"
	Estimates Style = "estimates" // a line with a dot at each point, and any interval
	Spans     Style = "spans"     // a bar from each point's X to its To
)

// A Point has finite numbers.
type Point struct {
	X    float64  `json:"x"`
	Y    float64  `json:"y"`
	To   *float64 `json:"to,omitempty"`
	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high,omitempty"`
}

// A Table has a cell in each row for each column: text, a finite number, or nil.
// The first names the row.
type Table struct {
	Columns []Column `json:"columns"`
	Rows    [][]any  `json:"rows"`
}

// A Column says how its numbers are written.
type Column struct {
	Label    string `json:"label"`
	Decimals int    `json:"decimals,omitempty"`
}

// Add appends a row.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, cells) }
