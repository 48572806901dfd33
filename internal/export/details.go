package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
)

// momentColumns open every table that has rows for ticks.
var momentColumns = []column{
	attemptColumn,
	{"tick", integerKind, "", "counts from 1"},
	{"time_ms", numberKind, "ms", "when the tick fell due, from the start of play, freezes included"},
}

func appendMoment(cells []cell, attempt string, tick *recording.Tick) []cell {
	return append(cells, cell{text: attempt}, numberCell(float64(tick.Tick)), numberCell(float64(tick.Time)))
}

var sequenceColumn = column{"sequence", integerKind, "", "counts the table's rows from 1 in each tick"}

var eventFields = []field[game.Event]{
	text("event", "what happened, by the game's name for it", func(e game.Event) any { return e.Name }),
	text("value", "a number, text or JSON, as the event has it", func(e game.Event) any {
		raw, _ := e.Value.(json.RawMessage)
		return scalar(string(raw))
	}),
	text("audience", "who could perceive the event; missing if everyone could", func(e game.Event) any { return string(e.To) }),
}

var inputFields = []field[recording.Input]{
	text("player", playerDoc, func(in recording.Input) any { return in.Player }),
	text("control", "the control that was worked", func(in recording.Input) any { return in.Control }),
	number("value", "", "0 or 1 for a button, -1 to 1 for an axis", func(in recording.Input) any { return in.Value }),
	text("args", "the arguments of a command, as JSON", func(in recording.Input) any { return string(in.Args) }),
	text("presence", "joined or left, if the row tells of that and not of a press", func(in recording.Input) any { return string(in.Presence) }),
	number("at_ms", "ms", "when the input happened, from the start of play", func(in recording.Input) any { return in.At }),
	number("received_ms", "ms", "when it reached the server", func(in recording.Input) any { return in.Received }),
	number("claimed_ms", "ms", "the time that the browser gave, if at_ms had to differ from it", func(in recording.Input) any { return in.Claimed }),
	integer("seen_tick", "the tick on the player's screen at that time", func(in recording.Input) any { return in.Seen }),
	text("stand_in", "the agent that made the input, while it stood in for the player", func(in recording.Input) any { return in.Agent }),
}

// details holds the tables that recordings fill. Any may be nil.
type details struct {
	seats, events, inputs *table
	ticks                 map[string]*table // by game
}

func (e *exporter) createDetails(attempts []*ledger.Attempt) (*details, error) {
	d := &details{ticks: map[string]*table{}}
	var errs [3]error
	d.seats, errs[0] = e.create(seatsTable, columnsOf(spellFields))
	d.events, errs[1] = e.create(eventsTable, slices.Concat(momentColumns, columnsOf(eventFields), []column{sequenceColumn}))
	d.inputs, errs[2] = e.create(inputsTable, slices.Concat(momentColumns, columnsOf(inputFields), []column{sequenceColumn}))
	if err := errors.Join(errs[:]...); err != nil || !slices.Contains(e.Tables, ticksTable) {
		return d, err
	}

	// A game's table has the columns of all its recordings, whatever their presets.
	var games []string
	columns := map[string][]game.Column{}
	for _, a := range attempts {
		r, err := recording.Open(e.store.Path(a.Recording))
		if err != nil {
			continue // it is reported when its turn comes
		}
		r.Close()
		name := a.Plan.Game
		if !slices.Contains(games, name) {
			games = append(games, name)
		}
		for _, c := range r.Header.Table.Columns {
			if columnIndex(columns[name], c.Name) < 0 {
				columns[name] = append(columns[name], typed(c, r.Header.Config, e.Games))
			}
		}
	}
	for _, name := range games {
		t, err := e.create(ticksTable+"_game-"+name, tickColumns(columns[name]))
		if err != nil {
			return d, err
		}
		d.ticks[name] = t
	}
	return d, nil
}

// read turns a recording into rows. After an error, those that it has sent stand.
func (d *details) read(path string, a *ledger.Attempt, send func(*table, []cell)) error {
	r, err := recording.Open(path)
	if errors.Is(err, recording.ErrEmpty) && a.Result.Status == recording.Failed {
		return nil // the disk took none of it, as the attempt's reason says
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the caller names the file
	} else if err == nil {
		defer r.Close()
		err = a.CheckHeader(&r.Header)
	}
	if err != nil {
		return fmt.Errorf("%w; it gave no rows", err)
	}

	batchOf := func(t *table) *batch { return &batch{table: t, send: send} }
	seats, events, inputs, ticks := batchOf(d.seats), batchOf(d.events), batchOf(d.inputs), batchOf(d.ticks[a.Plan.Game])
	seating, states := newSeating(&r.Header), newStates(&r.Header, ticks.table)
	r.SkipStates = states == nil
	for r.Next() {
		tick := r.Tick()
		seating.add(&tick)
		addMoments(events, eventFields, a.ID, &tick, tick.Events)
		addMoments(inputs, inputFields, a.ID, &tick, tick.Inputs)
		ticks.add(func(cells []cell) []cell { return states.appendRows(cells, &tick) })
	}
	seats.add(seating.appendRows)
	for _, b := range []*batch{seats, events, inputs, ticks} {
		b.flush()
	}
	if err := a.CheckEnding(r); err != nil {
		return fmt.Errorf("%w; its rows end at tick %d", err, max(r.Tick().Tick, 0))
	}
	return nil
}

func addMoments[R any](b *batch, fields []field[R], attempt string, tick *recording.Tick, rows []R) {
	for i, row := range rows {
		b.add(func(cells []cell) []cell {
			return append(appendRow(appendMoment(cells, attempt, tick), fields, row), numberCell(float64(i+1)))
		})
	}
}
