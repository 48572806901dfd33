// Package export writes a data folder as tables, in the Psych-DS layout.
//
// It needs no game and no study file: the summary tables come from the store,
// and the rest from what the recordings say of themselves. Recordings are read
// one tick at a time, so memory does not grow with them.
package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/store"
)

// The tables. There is one of ticks for each game.
const (
	participantsTable  = "participants"
	teamsTable         = "teams"
	trialsTable        = "trials"
	answersTable       = "answers"
	allocationTable    = "allocation"
	interventionsTable = "interventions"
	journalTable       = "journal"
	seatsTable         = "seats"
	eventsTable        = "events"
	inputsTable        = "inputs"
	ticksTable         = "ticks"
)

// Summaries names the usual tables, and Details the long ones.
var (
	Summaries = []string{participantsTable, teamsTable, trialsTable, answersTable, allocationTable, interventionsTable, journalTable, seatsTable, eventsTable}
	Details   = []string{inputsTable, ticksTable}
)

const descriptionFile = "dataset_description.json"

// File returns the path of a table, from the export's folder.
func File(table string) string { return filepath.Join("data", "table-"+table+"_data.csv") }

// Options choose what to write.
type Options struct {
	Tables   []string
	Strays   []string              // recordings that the database lacks, to be named as omitted
	Progress func(done, total int) // counts recordings; may be nil
}

// A Written table is one that is whole on disk.
type Written struct {
	File string `json:"file"` // slash-separated, from the export's folder
	Rows int    `json:"rows"`
}

// Incomplete lists the recordings that were left out, in whole or in part.
// Everything else was written.
type Incomplete []string

func (e Incomplete) Error() string {
	return "the export lacks rows from these recordings:\n  " + strings.Join(e, "\n  ")
}

// Write exports studies into dir. It replaces an earlier export there, but only
// once the new one is whole.
func Write(ctx context.Context, st *store.Store, studies []*store.Records, dir string, options Options) ([]Written, error) {
	if err := os.MkdirAll(filepath.Join(dir, "data"), 0o750); err != nil {
		return nil, err
	}
	draft, err := os.MkdirTemp(dir, ".draft-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)

	e := &exporter{store: st, studies: studies, options: options, draft: draft}
	for _, stray := range options.Strays {
		e.omitted = append(e.omitted, fmt.Sprintf("%s: %v", stray, store.ErrStray))
	}
	err = e.writeSummaries()
	if err == nil {
		err = e.writeRecordings(ctx)
	}
	var written []Written
	for _, t := range e.tables {
		err = errors.Join(err, t.close())
		written = append(written, Written{filepath.ToSlash(File(t.name)), t.rows})
	}
	if err != nil {
		return nil, err
	}
	if err := e.publish(dir, written); err != nil {
		return nil, err
	}
	if e.omitted != nil {
		return written, e.omitted
	}
	return written, nil
}

type exporter struct {
	store   *store.Store
	studies []*store.Records
	options Options
	draft   string
	tables  []*table
	omitted Incomplete
}

func (e *exporter) wants(table string) bool { return slices.Contains(e.options.Tables, table) }

func (e *exporter) create(name string, columns []column) (*table, error) {
	f, err := os.Create(filepath.Join(e.draft, filepath.Base(File(name))))
	if err != nil {
		return nil, err
	}
	t := newTable(f, name, columns)
	t.file = f
	e.tables = append(e.tables, t)
	return t, nil
}

// publish moves the draft into place. Older tables go, even those that it does
// not replace, since they would describe other trials than the rest.
func (e *exporter) publish(dir string, written []Written) error {
	entries, err := os.ReadDir(filepath.Join(dir, "data"))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		for _, table := range slices.Concat(Summaries, Details) {
			if ours, _ := filepath.Match("table-"+table+"_*data.csv", entry.Name()); ours {
				err = errors.Join(err, os.Remove(filepath.Join(dir, "data", entry.Name())))
			}
		}
	}
	for _, t := range e.tables {
		err = errors.Join(err, os.Rename(t.file.Name(), filepath.Join(dir, File(t.name))))
	}
	if err != nil {
		return err
	}
	description, err := json.MarshalIndent(e.describe(written), "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, descriptionFile), append(description, '\n'), 0o640)
}

// describe returns the Psych-DS description, which explains every column.
func (e *exporter) describe(written []Written) any {
	type variable struct {
		Type        string `json:"@type"`
		Name        string `json:"name"`
		Description string `json:"description"`
		Unit        string `json:"unitText,omitempty"`
	}
	var variables []variable
	for _, t := range e.tables {
		for _, c := range t.columns {
			if !slices.ContainsFunc(variables, func(v variable) bool { return v.Name == c.name }) {
				variables = append(variables, variable{"PropertyValue", c.name, c.doc, c.unit})
			}
		}
	}
	var titles []string
	for _, s := range e.studies {
		if title := s.Study.Title; s.Study.Pilot {
			titles = append(titles, title+" (a pilot, played by bots)")
		} else {
			titles = append(titles, title)
		}
	}
	return map[string]any{
		"@context":         "https://schema.org/",
		"@type":            "Dataset",
		"name":             strings.Join(titles, "; "),
		"description":      fmt.Sprintf("Exported by drillhall. An empty cell is a missing value. Recordings omitted: %d.", len(e.omitted)),
		"variableMeasured": variables,
		"tables":           written,
		"omitted":          append([]string{}, e.omitted...),
	}
}
