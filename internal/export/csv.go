package export

import (
	"bufio"
	"encoding/csv"
	"io"
	"strings"

	"github.com/drillhall/drillhall/internal/sheet"
)

type csvEncoder struct {
	w       *csv.Writer
	columns []column
	texts   []string
}

func newCSV(w io.Writer, _ string, columns []column) (encoder, error) {
	e := &csvEncoder{csv.NewWriter(bufio.NewWriterSize(w, 64<<10)), columns, make([]string, len(columns))}
	for i, c := range columns {
		e.texts[i] = c.name
	}
	return e, e.w.Write(e.texts)
}

func (e *csvEncoder) add(row []cell) error {
	for i, c := range row {
		e.texts[i] = csvText(c, e.columns[i].kind)
	}
	return e.w.Write(e.texts)
}

func (e *csvEncoder) finish(bool) error {
	e.w.Flush()
	return e.w.Error()
}

func csvText(c cell, k kind) string {
	if c.numeric {
		return c.format(k)
	}
	return sheet.Defuse(strings.ReplaceAll(c.text, "\x00", "\uFFFD")) // at which R would lose the rest of the line
}
