// Package export writes a data folder as tables, in the Psych-DS layout.
//
// It needs no study file, and plays no game: the summary tables come from the
// store, and the rest from what the recordings say of themselves. Recordings are
// read one tick at a time, so memory does not grow with them.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/manifest"
	"github.com/drillhall/drillhall/internal/store"
)

// The tables. There is one of ticks for each game, and one of measures for each that declares some.
const (
	participantsTable  = "participants"
	teamsTable         = "teams"
	TrialsTable        = "trials"
	answersTable       = "answers"
	adviceTable        = "advice"
	allocationTable    = "allocation"
	interventionsTable = "interventions"
	journalTable       = "journal"
	seatsTable         = "seats"
	eventsTable        = "events"
	voiceTable         = "voice"
	MeasuresTable      = "measures"
	inputsTable        = "inputs"
	ticksTable         = "ticks"
)

// Each of these lists has the tables of the one before. Summaries are quick to
// write, since they need no recording.
var (
	Summaries = []string{participantsTable, teamsTable, TrialsTable, answersTable, adviceTable, allocationTable, interventionsTable, journalTable}
	Usual     = slices.Concat(Summaries, []string{seatsTable, eventsTable, voiceTable, MeasuresTable})
	All       = slices.Concat(Usual, []string{inputsTable, ticksTable})
)

// File returns the slash-separated path of a table, from the export's folder.
func File(table string, format Format) string {
	return "data/table-" + table + "_data." + string(format)
}

// Options choose what to write.
type Options struct {
	Format Format // by default CSV
	Tables []string
	Strays []string // recordings that the database lacks, to be named as omitted

	// Games give their measures, and the types of tick columns where a recording does not.
	Games game.Catalog

	Readers  int                   // how many recordings to read at once, by default one
	Progress func(done, total int) // counts recordings; may be nil
}

// Incomplete lists what was left out, in whole or in part. Everything else was written.
type Incomplete []string

func (e Incomplete) Error() string {
	return "the export is not complete:\n  " + strings.Join(e, "\n  ")
}

// Write exports studies into dir. It replaces an earlier export there, but only
// once the new one is whole. It returns a manifest with no error, or with [Incomplete].
func Write(ctx context.Context, st *store.Store, studies []*store.Records, dir string, options Options) (*manifest.Manifest, error) {
	if err := os.MkdirAll(filepath.Join(dir, "data"), 0o750); err != nil {
		return nil, err
	}
	if earlier, err := manifest.Read(os.DirFS(dir)); errors.Is(err, manifest.ErrForeign) || err == nil && earlier.Versions != nil {
		return nil, fmt.Errorf("%s has a %s that is not an export's, which would be lost; choose another folder", dir, manifest.Name)
	}
	draft, err := os.MkdirTemp(dir, ".draft-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)

	options.Format = cmp.Or(options.Format, CSV)
	e := &exporter{Options: options, store: st, studies: studies, draft: draft}
	for _, stray := range options.Strays {
		e.omit(stray, store.ErrStray)
	}
	if err = errors.Join(os.Mkdir(filepath.Join(draft, "data"), 0o750), e.writeSummaries()); err == nil {
		err = e.writeDetails(ctx)
	}
	if err == nil {
		err = e.writeVoice()
	}
	if err == nil {
		err = e.writeMeasures(ctx)
	}
	if err := errors.Join(err, e.closeTables()); err != nil {
		return nil, err
	}
	m, err := e.describe()
	if err == nil {
		err = publish(m, draft, dir)
	}
	if err != nil {
		return nil, err
	} else if e.omitted != nil {
		return m, e.omitted
	}
	return m, nil
}

type exporter struct {
	Options
	store   *store.Store
	studies []*store.Records
	draft   string
	tables  []*table
	omitted Incomplete
}

func (e *exporter) omit(what string, why error) {
	e.omitted = append(e.omitted, fmt.Sprintf("%s: %v", what, why))
}

// create returns nil for a table that is not wanted. Anything after an
// underscore in its name tells it from others of its kind.
func (e *exporter) create(name string, columns []column) (*table, error) {
	if kind, _, _ := strings.Cut(name, "_"); !slices.Contains(e.Tables, kind) {
		return nil, nil
	}
	f, err := os.Create(filepath.Join(e.draft, File(name, e.Format)))
	if err != nil {
		return nil, err
	}
	encoder, err := encoders[e.Format](f, name, columns)
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	t := &table{name: name, columns: columns, encoder: encoder, file: f}
	e.tables = append(e.tables, t)
	return t, nil
}

// closeTables keeps those that are whole.
func (e *exporter) closeTables() (err error) {
	e.tables = slices.DeleteFunc(e.tables, func(t *table) bool {
		if refusal, ok := errors.AsType[misfit](t.close()); ok {
			e.omit(fmt.Sprintf("the table %s does not fit %s, and was not written", t.name, e.Format), refusal)
		} else {
			err = errors.Join(err, t.err)
		}
		return t.err != nil
	})
	return err
}

// describe writes the files that explain the tables, and lists them all.
func (e *exporter) describe() (*manifest.Manifest, error) {
	m := &manifest.Manifest{Omitted: e.omitted}
	var errs []error
	list := func(path, table string, rows *int) {
		file, err := manifest.Describe(os.DirFS(e.draft), path)
		file.Table, file.Rows = table, rows
		m.Files, errs = append(m.Files, file), append(errs, err)
	}
	write := func(path string, content []byte) {
		errs = append(errs, os.WriteFile(filepath.Join(e.draft, path), content, 0o640))
	}
	for _, t := range e.tables {
		list(File(t.name, e.Format), t.name, &t.rows)
	}
	write(codebookFile, codebook(e.tables))
	write(descriptionFile, e.description())
	list(codebookFile, "", nil)
	list(descriptionFile, "", nil)
	write(manifest.Name, m.Encode())
	return m, errors.Join(errs...)
}

// publish moves a draft into place. Older tables go, even those that it does not
// replace, since they would describe other trials than the rest. The manifest
// comes last, so a folder that has one is whole.
func publish(m *manifest.Manifest, draft, dir string) error {
	old := []string{manifest.Name}
	for _, table := range All {
		for format := range encoders {
			files, _ := fs.Glob(os.DirFS(dir), path.Join("data", "table-"+table+"_*data."+string(format))) // fails only for a bad pattern
			old = append(old, files...)
		}
	}
	for _, file := range old {
		if err := os.Remove(filepath.Join(dir, file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, file := range append(slices.Clone(m.Files), manifest.File{Path: manifest.Name}) {
		if err := os.Rename(filepath.Join(draft, file.Path), filepath.Join(dir, file.Path)); err != nil {
			return err
		}
	}
	return nil
}
