package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/sheet"
)

// A column is declared once, for both the file and its description.
type column struct{ name, unit, doc string }

// A field is a column with the way to fill it from a row of type R.
type field[R any] struct {
	column
	get func(R) any
}

func define[R any](name, unit, doc string, get func(R) any) field[R] {
	return field[R]{column{name, unit, doc}, get}
}

func columnsOf[R any](fields []field[R]) []column {
	columns := make([]column, len(fields))
	for i, f := range fields {
		columns[i] = f.column
	}
	return columns
}

func addRow[R any](t *table, fields []field[R], row R) {
	for _, f := range fields {
		t.cell(f.get(row))
	}
	t.endRow()
}

// A table is a CSV file being written. An error in writing waits for close.
type table struct {
	name    string
	columns []column
	rows    int

	file *os.File // if the table owns it
	csv  *csv.Writer
	row  []string
}

func newTable(w io.Writer, name string, columns []column) *table {
	t := &table{name: name, columns: columns, csv: csv.NewWriter(w)}
	for _, c := range columns {
		t.cell(c.name)
	}
	t.endRow()
	t.rows = 0
	return t
}

// cell adds a value to the row. Nil is missing, which is not zero.
func (t *table) cell(value any) { t.row = append(t.row, format(value)) }

func (t *table) endRow() {
	_ = t.csv.Write(t.row) // the writer keeps its first error
	t.row = t.row[:0]
	t.rows++
}

func (t *table) close() error {
	t.csv.Flush()
	if t.file == nil {
		return t.csv.Error()
	}
	return errors.Join(t.csv.Error(), t.file.Close())
}

func format(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return sheet.Defuse(v)
	case bool:
		if v {
			return "1"
		}
		return "0"
	case int:
		return strconv.Itoa(v)
	case float64:
		return strconv.FormatFloat(v+0, 'f', -1, 64) // adding zero drops the sign of -0
	case game.Millis:
		return format(float64(v))
	case *game.Millis:
		return formatOptional(v)
	case *float64:
		return formatOptional(v)
	case *bool:
		return formatOptional(v)
	case *int:
		return formatOptional(v)
	case time.Time:
		if v.IsZero() {
			return ""
		}
		return v.UTC().Format("2006-01-02T15:04:05.000Z")
	default:
		return sheet.Defuse(fmt.Sprint(v))
	}
}

func formatOptional[T any](v *T) string {
	if v == nil {
		return ""
	}
	return format(*v)
}
