// Package script plays controls from a table, in place of a person or an agent.
//
// The table has a tick column, counted from 1, and a column for each control
// that it works. A value holds until a later row changes it.
package script

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/sheet"
)

const (
	tickColumn = "tick"
	maxInputs  = 1_000_000
)

// remarkColumns are passed over. Any other that names no control could be a slip for one.
var remarkColumns = []string{"note", "notes", "comment", "comments", "remark", "remarks"}

// A Script is an [agent.Agent] that keeps no state, so it can play many games.
type Script struct {
	Controls []string // those that it has a column for
	Ticks    int      // of its last row

	inputs map[int][]game.Input // by the tick that applies them
}

// Act implements [agent.Agent].
func (s *Script) Act(f agent.Frame) []game.Input { return s.inputs[f.Tick+1] }

// Read loads a script for a game.
func Read(path string, spec game.Spec) (*Script, error) {
	table, err := sheet.Open(path, tickColumn)
	if err != nil {
		return nil, err
	}
	r := reader{Script: &Script{inputs: map[int][]game.Input{}}, held: map[string]float64{}}
	for i, name := range table.Columns {
		switch name {
		case tickColumn:
			r.tickColumn = i
		case "":
		default:
			control, err := spec.Control(name)
			if err != nil && slices.Contains(remarkColumns, name) {
				continue
			} else if err != nil {
				return nil, table.Errorf("%w", err)
			}
			r.columns, r.Controls = append(r.columns, column{i, control}), append(r.Controls, name)
		}
	}

	for {
		row, err := table.Next()
		switch {
		case errors.Is(err, io.EOF) && r.Ticks == 0:
			return nil, table.Errorf("there are no rows under the header")
		case errors.Is(err, io.EOF):
			return r.Script, nil
		case err != nil:
			return nil, err
		}
		if err := r.addRow(row); err != nil {
			return nil, table.Errorf("%w", err)
		}
	}
}

type reader struct {
	*Script
	tickColumn int
	columns    []column
	held       map[string]float64
	count      int // of inputs
}

type column struct {
	index   int
	control game.Control
}

func (r *reader) addRow(row []string) error {
	tick, err := sheet.Count(row[r.tickColumn])
	switch {
	case err != nil:
		return fmt.Errorf("the tick %w", err)
	case tick == 0:
		return errors.New("ticks are counted from 1")
	case tick <= r.Ticks:
		return fmt.Errorf("tick %d comes after tick %d; each row needs a later one", tick, r.Ticks)
	}
	r.Ticks = tick

	for _, c := range r.columns {
		cell, in := row[c.index], game.Input{Control: c.control.Name}
		if cell == "" {
			continue
		}
		if c.control.Kind == game.Command {
			in.Args = json.RawMessage(cell)
		} else if in.Value, err = sheet.Number(cell); err != nil {
			return fmt.Errorf("%s: %w", in.Control, err)
		}
		if err := c.control.Check(in); err != nil {
			return err
		}
		if in.Args != nil || in.Value != r.held[in.Control] {
			r.inputs[tick], r.held[in.Control] = append(r.inputs[tick], in), in.Value
			r.count++
		}
	}
	if r.count > maxInputs {
		return fmt.Errorf("a script can change its controls up to %d times", maxInputs)
	}
	return nil
}
