package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/ledger"
	"github.com/drillhall/drillhall/recording"
	"github.com/tidwall/gjson"
)

// momentColumns open every table that is made from recordings.
var momentColumns = []column{
	attemptColumn,
	{"tick", "", "counts from 1"},
	{"time_ms", "ms", "when the tick fell due, from the start of play, freezes included"},
}

func (t *table) moment(attempt string, tick *recording.Tick) {
	t.cell(attempt)
	t.cell(tick.Tick)
	t.cell(tick.Time)
}

var eventFields = []field[game.Event]{
	define("event", "", "what happened, by the game's name for it", func(e game.Event) any { return e.Name }),
	define("value", "", "of an event: a number, text or JSON; of an input: 0 or 1 for a button, -1 to 1 for an axis", func(e game.Event) any {
		raw, _ := e.Value.(json.RawMessage)
		return scalar(gjson.ParseBytes(raw))
	}),
	define("audience", "", "who could perceive the event; missing if everyone could", func(e game.Event) any { return e.To }),
}

var inputFields = []field[recording.Input]{
	define("player", "", playerDoc, func(in recording.Input) any { return in.Player }),
	define("control", "", "the control that was worked", func(in recording.Input) any { return in.Control }),
	define("value", "", eventFields[1].doc, func(in recording.Input) any { return in.Value }),
	define("args", "", "the arguments of a command, as JSON", func(in recording.Input) any { return string(in.Args) }),
	define("presence", "", "joined or left, if the row tells of that and not of a press", func(in recording.Input) any { return in.Presence }),
	define("at_ms", "ms", "when the input happened, from the start of play", func(in recording.Input) any { return in.At }),
	define("received_ms", "ms", "when it reached the server", func(in recording.Input) any { return in.Received }),
	define("claimed_ms", "ms", "the time that the browser gave, if at_ms had to differ from it", func(in recording.Input) any { return in.Claimed }),
	define("seen_tick", "", "the tick on the player's screen at that time", func(in recording.Input) any { return in.Seen }),
	define("stand_in", "", "the agent that made the input, while it stood in for the player", func(in recording.Input) any { return in.Agent }),
}

// scalar makes a cell of a JSON value.
func scalar(v gjson.Result) any {
	if v.Type == gjson.JSON {
		return v.Raw
	}
	return v.Value()
}

// details holds the tables that recordings fill. Any may be nil.
type details struct {
	seats, events, inputs *table
	ticks                 map[string]*Ticks // by game
}

func (e *exporter) writeRecordings(ctx context.Context) (err error) {
	var attempts []*ledger.Attempt
	for _, s := range e.studies {
		for _, a := range s.Attempts {
			if a.Recorded() {
				attempts = append(attempts, a)
			}
		}
	}
	d, err := e.createDetails(attempts)
	if err != nil || d.seats == nil && d.events == nil && d.inputs == nil && d.ticks == nil {
		return err
	}
	for i, a := range attempts {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := d.add(e.store.Path(a.Recording), a); err != nil {
			e.omitted = append(e.omitted, fmt.Sprintf("%s: %v", a.Recording, err))
		}
		if e.options.Progress != nil {
			e.options.Progress(i+1, len(attempts))
		}
	}
	return nil
}

func (e *exporter) createDetails(attempts []*ledger.Attempt) (d details, err error) {
	if e.wants(seatsTable) {
		if d.seats, err = e.create(seatsTable, columnsOf(spellFields)); err != nil {
			return d, err
		}
	}
	if e.wants(eventsTable) {
		if d.events, err = e.create(eventsTable, slices.Concat(momentColumns, columnsOf(eventFields))); err != nil {
			return d, err
		}
	}
	if e.wants(inputsTable) {
		if d.inputs, err = e.create(inputsTable, slices.Concat(momentColumns, columnsOf(inputFields))); err != nil {
			return d, err
		}
	}
	if !e.wants(ticksTable) {
		return d, nil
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
				columns[name] = append(columns[name], c)
			}
		}
	}
	d.ticks = map[string]*Ticks{}
	for _, name := range games {
		t, err := e.create(ticksTable+"_game-"+name, tickColumns(columns[name]))
		if err != nil {
			return d, err
		}
		d.ticks[name] = &Ticks{table: t, columns: columns[name]}
	}
	return d, nil
}

func (d *details) add(path string, a *ledger.Attempt) error {
	r, err := recording.Open(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err // the caller names the file
	} else if err != nil {
		return err
	}
	defer r.Close()
	if err := a.CheckHeader(&r.Header); err != nil {
		return err
	}

	ticks, seats := d.ticks[a.Plan.Game], newSeating(&r.Header)
	for r.SkipStates = ticks == nil; r.Next(); {
		tick := r.Tick()
		seats.add(&tick)
		addMoments(d.events, eventFields, a.ID, &tick, tick.Events)
		addMoments(d.inputs, inputFields, a.ID, &tick, tick.Inputs)
		if ticks != nil {
			ticks.addTick(&r.Header, &tick)
		}
	}
	if d.seats != nil {
		seats.writeTo(d.seats)
	}
	return a.CheckEnding(r)
}

func addMoments[R any](t *table, fields []field[R], attempt string, tick *recording.Tick, rows []R) {
	if t == nil {
		return
	}
	for _, row := range rows {
		t.moment(attempt, tick)
		addRow(t, fields, row)
	}
}
