package analyze

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/drillhall/drillhall/internal/sheet"
	"github.com/drillhall/drillhall/internal/stdout"
	"github.com/drillhall/drillhall/internal/tactics"
)

// paperDeadZone is the paper's δ, in the units of its wheel.
const paperDeadZone = 10

type dmrCmd struct {
	Files    []string `arg:"" name:"file" help:"Recordings, folders of them, or tables with the columns run and steering. The first run is the reference."`
	DeadZone *string  `help:"δ: steering up to this, either way, counts as forward. It is in a table's own units (default: 10), or from 0 to 1 for recordings (default: the game's own, 0.1)." placeholder:"X"`
	JSON     bool     `help:"Print the results as JSON."`
}

func (c *dmrCmd) Run(ctx context.Context) error {
	runs, err := c.read(ctx)
	if err != nil {
		return err
	}
	if len(runs) < 2 {
		return fmt.Errorf("%s: a matching rate needs a reference and at least one more run, and there is only one", c.Files[0])
	}
	if !c.JSON {
		return printTable(tactics.MatchingTable(runs))
	}

	type row struct {
		Run       string   `json:"run"`
		Decisions string   `json:"decisions"`
		Lengths   []int    `json:"lengths"`
		DMR       *float64 `json:"dmr"` // the reference has none
	}
	rates, mean := tactics.Rates(runs)
	rows := make([]row, len(runs))
	for i, run := range runs {
		if rows[i] = (row{run.Name, run.String(), run.Lengths, nil}); i > 0 {
			rows[i].DMR = &rates[i-1]
		}
	}
	return stdout.JSON(map[string]any{"mean": mean, "runs": rows})
}

func (c *dmrCmd) read(ctx context.Context) ([]tactics.Run, error) {
	var deadZone *float64
	if c.DeadZone != nil {
		x, err := sheet.Number(*c.DeadZone)
		if err != nil || x < 0 {
			return nil, fmt.Errorf("--dead-zone must be a number that is not negative, not %q", *c.DeadZone)
		}
		deadZone = &x
	}
	var tables, recordings []string
	for _, path := range c.Files {
		switch is, err := isTable(path); {
		case err != nil:
			return nil, err
		case is:
			tables = append(tables, path)
		default:
			recordings = append(recordings, path)
		}
	}
	switch {
	case tables == nil:
		return recordedRuns(ctx, recordings, deadZone)
	case recordings == nil:
		return loggedRuns(tables, deadZone)
	}
	return nil, fmt.Errorf("%s is a table and %s is not; give tables or recordings, since their steering has different units", tables[0], recordings[0])
}

// isTable takes anything for one but a folder and a file that starts as zstd does.
func isTable(path string) (bool, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return err == nil && !info.IsDir(), err
	}
	f, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer f.Close()
	start, err := io.ReadAll(io.LimitReader(f, 4))
	return !bytes.Equal(start, []byte{0x28, 0xb5, 0x2f, 0xfd}), err
}

func recordedRuns(ctx context.Context, paths []string, deadZone *float64) ([]tactics.Run, error) {
	if deadZone != nil && *deadZone >= 1 {
		return nil, fmt.Errorf("a recording's steering runs from -1 to 1, so --dead-zone %v would make every decision F; the paper's 10 is taken to be 0.1", *deadZone)
	}
	games, err := readAll(ctx, paths)
	if err != nil {
		return nil, err
	}
	runs, others := make([]tactics.Run, len(games)), 0
	for i, g := range games {
		if runs[i], err = tactics.RunOf(g.Play, deadZone); err != nil {
			return nil, err
		}
		if g.Scores["scenario"] != games[0].Scores["scenario"] {
			others++
		}
	}
	if others > 0 {
		fmt.Fprintf(os.Stderr, "%d of the runs are on another layout than the reference, so their rates say little. \"analyze danger\" groups runs by player and layout.\n", others)
	}
	return runs, nil
}

func loggedRuns(paths []string, deadZone *float64) ([]tactics.Run, error) {
	l := log{deadZone: paperDeadZone}
	if deadZone != nil {
		l.deadZone = *deadZone
	}
	for _, path := range paths {
		if err := l.read(path, len(paths) > 1); err != nil {
			return nil, err
		}
	}
	if deadZone == nil && l.widest <= l.deadZone {
		return nil, fmt.Errorf("%s: the steering never passes %v, so the usual dead zone of %v would make every decision F; give --dead-zone in the table's own units",
			paths[0], l.widest, l.deadZone)
	}
	return l.runs, nil
}

// A log gathers runs from tables.
type log struct {
	deadZone float64
	runs     []tactics.Run
	widest   float64
}

// read adds a table's runs. One with no column to tell them apart is a single run.
func (l *log) read(path string, several bool) error {
	s, err := sheet.Open(path, "steering")
	if err != nil {
		return err
	}
	steering, run := slices.Index(s.Columns, "steering"), slices.Index(s.Columns, "run")
	if run < 0 {
		run = slices.Index(s.Columns, "attempt_id") // as in a trace or an export
	}
	if run < 0 && !several {
		return s.Errorf(`there is no column named "run", to tell the runs apart`)
	}
	places := map[string]int{}
	for {
		row, err := s.Next()
		switch {
		case errors.Is(err, io.EOF) && len(places) == 0:
			return s.Errorf("the table has no rows")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case run >= 0 && row[run] == "":
			return s.Errorf("the run is missing; every row needs it")
		case row[steering] == "":
			return s.Errorf("the steering is missing")
		}
		x, err := sheet.Number(row[steering])
		if err != nil {
			return s.Errorf("the steering %w", err)
		}
		name := path
		if run >= 0 {
			if name = runName(row[run]); several {
				name = path + ": " + name
			}
		}
		if _, ok := places[name]; !ok {
			places[name], l.runs = len(l.runs), append(l.runs, tactics.Run{Name: name})
		}
		l.runs[places[name]].Add(tactics.Decide(x, l.deadZone))
		l.widest = max(l.widest, math.Abs(x))
	}
}

// runName undoes a spreadsheet's writing 1 as 1,00.
func runName(cell string) string {
	if n, err := sheet.Count(cell); err == nil {
		return strconv.Itoa(n)
	}
	return cell
}
