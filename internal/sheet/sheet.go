// Package sheet reads a table as people and spreadsheets save it: as text with
// any usual separator, a byte order mark or decimal commas, or as a workbook;
// and with a title above the header, or empty rows.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/text"
)

const (
	maxSize    = 64 << 20 // of a file, and of a workbook when it is unpacked
	maxRow     = 1 << 20
	maxColumns = 5000 // as far as the last that has a name
	maxTitle   = 50   // lines above the header

	separators = ",;\t|"
)

var (
	errLarge   = fmt.Errorf("a table can be up to %d MiB", maxSize>>20)
	errLongRow = fmt.Errorf("a row can be up to %d MiB; check that its quotes are closed, and that the file is a table", maxRow>>20)
)

// A Sheet is a table that is being read, one row at a time.
type Sheet struct {
	// Columns holds the header's names in lower case. A name may be empty.
	Columns []string

	name   string
	texts  map[string]bool // in a workbook, those that look like grouped numbers; otherwise nil
	csv    *csv.Reader
	source io.LimitedReader // of csv, which would keep any number of cells
	offset int              // lines before those that csv reads
	line   int              // of the latest row
}

// Open is [Read] for a file on disk.
func Open(path string, keys ...string) (*Sheet, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Read(path, f, keys...)
}

// Read finds the table in a file, which errors call by name. Its header is the
// first line that has one of the key columns, and its separator is the one that
// sets that name apart.
func Read(name string, file io.Reader, keys ...string) (*Sheet, error) {
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	var s *Sheet
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxSize:
		return nil, fmt.Errorf("%s: %w", name, errLarge)
	case strings.EqualFold(path.Ext(name), ".xlsx"):
		s, err = findInWorkbook(name, data, keys)
	default:
		s, err = find(name, text.Decode(data), keys)
	}
	if s == nil && err == nil {
		err = fmt.Errorf("%s:1: found no header with a column named \"%s\"; the file should be CSV text or xlsx", name, strings.Join(keys, `" or "`))
	}
	return s, err
}

// find returns nil if the text has no header.
func find(name, rest string, keys []string) (*Sheet, error) {
	s := &Sheet{name: name}
	for s.offset <= maxTitle && rest != "" {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		s.offset++
		if s.line = s.offset; len(line) > maxRow {
			return nil, s.Errorf("%w", errLongRow)
		}
		if names, separator := parseHeader(line, keys); names != nil {
			s.Columns, s.source.R, s.csv = names, strings.NewReader(rest), newReader(&s.source, separator)
			return s, s.checkColumns()
		}
	}
	return nil, nil
}

func newReader(from io.Reader, separator rune) *csv.Reader {
	r := csv.NewReader(from)
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

// parseHeader returns no names if the line is not the header.
func parseHeader(line string, keys []string) (names []string, separator rune) {
	for _, separator := range separators {
		names, err := newReader(strings.NewReader(strings.ToLower(line)), separator).Read()
		if err == nil && slices.ContainsFunc(trim(names), func(name string) bool { return slices.Contains(keys, name) }) {
			for names[len(names)-1] == "" { // a spreadsheet may save every column that it has
				names = names[:len(names)-1]
			}
			return names, separator
		}
	}
	return nil, 0
}

func trim(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

func (s *Sheet) checkColumns() error {
	if len(s.Columns) > maxColumns {
		return s.Errorf("a table can have up to %d columns", maxColumns)
	}
	seen := map[string]bool{}
	for _, name := range s.Columns {
		if name != "" && seen[name] {
			return s.Errorf("there are two columns named %.70q", name)
		}
		seen[name] = true
	}
	return nil
}

// Next returns the next row, with a cell for each column, or [io.EOF]. It passes over
// empty rows, and the header where it comes again, as in files that have been joined.
func (s *Sheet) Next() ([]string, error) {
	for {
		cells, err := s.read()
		if err != nil {
			return nil, err
		}
		if strings.Join(trim(cells), "") == "" {
			continue
		}
		for i, cell := range cells {
			if cell != "" && (i >= len(s.Columns) || s.Columns[i] == "") {
				return nil, s.Errorf("%.70q is in column %d, which has no name; with decimal commas, separate the columns by semicolons", cell, i+1)
			}
		}
		row := make([]string, len(s.Columns))
		copy(row, cells)
		if !slices.EqualFunc(row, s.Columns, isName) {
			return row, nil
		}
	}
}

// isName allows for the byte order mark of a file that was joined on.
func isName(cell, name string) bool {
	return strings.EqualFold(strings.TrimPrefix(cell, "\ufeff"), name)
}

// read returns a row as it is written. One that is too long ends the table.
func (s *Sheet) read() ([]string, error) {
	start := s.csv.InputOffset()
	s.source.N = maxRow + 1
	cells, err := s.csv.Read()
	switch bad, malformed := errors.AsType[*csv.ParseError](err); {
	case malformed:
		s.line, err = s.offset+bad.StartLine, bad.Err
	case err == nil:
		line, _ := s.csv.FieldPos(0)
		s.line = s.offset + line
	}
	if s.csv.InputOffset()-start > maxRow {
		s.source.R, err = strings.NewReader(""), errLongRow
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, s.Errorf("%w", err)
	}
	return cells, err
}

// Line returns the number of the latest row's line.
func (s *Sheet) Line() int { return s.line }

// Errorf returns an error that names the file and the latest line.
func (s *Sheet) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", s.name, s.line, fmt.Errorf(format, args...))
}
