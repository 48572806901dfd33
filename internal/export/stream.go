package export

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/drillhall/drillhall/internal/ledger"
)

// Recordings are read side by side, and their rows written in order, so that the
// same data always give the same files. A reader that is ahead can have so many
// batches of so many cells waiting, which is some 8 MB, or three minutes of play.
const batchCells, batchesAhead = 8 << 10, 32

// A batch gathers rows on their way to a table, or drops them if there is none.
type batch struct {
	table *table
	cells []cell
	send  func(*table, []cell)
}

// spare holds the memory of batches that have been written.
var spare = sync.Pool{New: func() any { return new(make([]cell, 0, batchCells+batchCells/8)) }}

func (b *batch) add(appendRows func([]cell) []cell) {
	if b.table == nil {
		return
	}
	if b.cells == nil {
		b.cells = *spare.Get().(*[]cell)
	}
	if b.cells = appendRows(b.cells); len(b.cells) >= batchCells {
		b.flush()
	}
}

func (b *batch) flush() {
	if b.cells != nil {
		b.send(b.table, b.cells)
		b.cells = nil
	}
}

// A reading is one recording's rows, and once they have all come, what was wrong with it.
type reading struct {
	batches chan batch
	err     error
}

func (e *exporter) writeDetails(ctx context.Context) error {
	var attempts []*ledger.Attempt
	for _, s := range e.studies {
		for _, a := range s.Attempts {
			if a.Recorded() {
				attempts = append(attempts, a)
			}
		}
	}
	summaries := len(e.tables)
	d, err := e.createDetails(attempts)
	if err != nil {
		return err
	}
	tables := e.tables[summaries:]

	ctx, stop := context.WithCancel(ctx)
	var readers sync.WaitGroup
	defer readers.Wait()
	defer stop()
	start := func(a *ledger.Attempt) *reading {
		r := &reading{batches: make(chan batch, batchesAhead)}
		readers.Go(func() {
			defer close(r.batches)
			r.err = d.read(e.store.Path(a.Recording), a, func(t *table, cells []cell) {
				select {
				case r.batches <- batch{table: t, cells: cells}:
				case <-ctx.Done():
				}
			})
		})
		return r
	}

	var ahead []*reading
	for i, a := range attempts {
		if ctx.Err() != nil || !wantRows(tables) {
			break
		}
		for len(ahead) < max(e.Readers, 1) && i+len(ahead) < len(attempts) {
			ahead = append(ahead, start(attempts[i+len(ahead)]))
		}
		for b := range ahead[0].batches {
			b.table.add(b.cells)
			spare.Put(new(b.cells[:0]))
		}
		if err := ahead[0].err; err != nil {
			e.omit(a.Recording, err)
		}
		ahead = ahead[1:]
		if e.Progress != nil {
			e.Progress(i+1, len(attempts))
		}
	}
	return context.Cause(ctx)
}

// wantRows reports whether some table still takes them, and none has cost the export.
func wantRows(tables []*table) bool {
	return slices.ContainsFunc(tables, func(t *table) bool { return t.err == nil }) &&
		!slices.ContainsFunc(tables, func(t *table) bool { return t.err != nil && !errors.As(t.err, new(misfit)) })
}
