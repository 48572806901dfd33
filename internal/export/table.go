package export

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

// A Format is a kind of file, by its extension.
type Format string

// The formats.
const (
	CSV     Format = "csv"
	Parquet Format = "parquet"
	XLSX    Format = "xlsx"
)

// An encoder writes one table in one format.
type encoder interface {
	add(row []cell) error

	// finish completes the file if it is wanted, and frees the encoder in any case.
	finish(wanted bool) error
}

var encoders = map[Format]func(io.Writer, string, []column) (encoder, error){CSV: newCSV, Parquet: newParquet, XLSX: newXLSX}

// A misfit is a table that its format cannot hold whole. It costs that table,
// where any other error costs the export.
type misfit struct{ error }

// A table is being written. After an error it takes no more rows.
type table struct {
	name    string
	columns []column
	rows    int
	encoder encoder
	file    *os.File // if the table owns it
	err     error
}

// add writes any number of whole rows.
func (t *table) add(cells []cell) {
	for row := range slices.Chunk(cells, len(t.columns)) {
		if t.err != nil {
			return
		}
		t.rows++
		t.err = t.encoder.add(row)
	}
}

func (t *table) close() error {
	t.err = errors.Join(t.err, t.encoder.finish(t.err == nil))
	if t.file != nil {
		t.err = errors.Join(t.err, t.file.Close())
	}
	return t.err
}

// check refuses a cell that a typed file would have to change.
func (c *column) check(v cell) error {
	if c.kind != textKind && v.text != "" || c.kind == integerKind && v.number != float64(int64(v.number)) {
		return misfit{fmt.Errorf("its column %s is declared as %s, but holds %.40q; export it as csv", c.name, c.kind, v.format(c.kind))}
	}
	return nil
}
