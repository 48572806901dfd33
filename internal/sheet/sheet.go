// Package sheet reads a table as people and spreadsheets save it: as text with
// any usual separator, a byte order mark or decimal commas, or as a workbook;
// and with a title above the header, or empty rows.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxSize    = 64 << 20
	maxTitle   = 50 // lines above the header
	separators = ",;\t|"
)

// A Sheet is a table that is being read, one row at a time.
type Sheet struct {
	// Columns holds the header's names in lower case. A name may be empty.
	Columns []string

	name   string
	csv    *csv.Reader
	offset int // lines before those that csv reads
	line   int // of the latest row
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
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxSize:
		return nil, fmt.Errorf("%s: the file is larger than %d MB", name, maxSize>>20)
	case strings.EqualFold(path.Ext(name), ".xlsx"):
		data, err = workbookText(data)
	default:
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}

	rest := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	for offset := 0; offset <= maxTitle && rest != ""; offset++ {
		line, after, _ := strings.Cut(rest, "\n")
		if s := parseHeader(line, keys); s != nil {
			s.name, s.offset, s.line = name, offset+1, offset+1
			s.csv = newReader(after, s.csv.Comma)
			return s, s.checkColumns()
		}
		rest = after
	}
	return nil, fmt.Errorf("%s:1: found no header with a column named \"%s\"; the file should be CSV text or xlsx", name, strings.Join(keys, `" or "`))
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

func parseHeader(line string, keys []string) *Sheet {
	for _, separator := range separators {
		r := newReader(strings.ToLower(line), separator)
		if names, err := r.Read(); err == nil && slices.ContainsFunc(trim(names), func(name string) bool { return slices.Contains(keys, name) }) {
			return &Sheet{Columns: names, csv: r}
		}
	}
	return nil
}

func trim(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

func (s *Sheet) checkColumns() error {
	seen := map[string]bool{}
	for _, name := range s.Columns {
		if name != "" && seen[name] {
			return s.Errorf("there are two columns named %q", name)
		}
		seen[name] = true
	}
	return nil
}

// Next returns the next row that is not empty, with a cell for each column, or
// [io.EOF].
func (s *Sheet) Next() ([]string, error) {
	for {
		cells, err := s.csv.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			s.line = s.offset + bad.StartLine
			return nil, s.Errorf("%v", bad.Err)
		} else if err != nil {
			return nil, err
		}
		line, _ := s.csv.FieldPos(0)
		s.line = s.offset + line
		if strings.Join(trim(cells), "") == "" {
			continue
		}
		for i, cell := range cells {
			if cell != "" && (i >= len(s.Columns) || s.Columns[i] == "") {
				return nil, s.Errorf("%q is in column %d, which has no name; with decimal commas, separate the columns by semicolons", cell, i+1)
			}
		}
		row := make([]string, len(s.Columns))
		copy(row, cells)
		return row, nil
	}
}

// Line returns the number of the latest row's line.
func (s *Sheet) Line() int { return s.line }

// Errorf returns an error that names the file and the latest line.
func (s *Sheet) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", s.name, s.line, fmt.Errorf(format, args...))
}

// Number reads a number that has no thousands, so a comma is its decimal mark.
// TRUE and FALSE are 1 and 0.
func Number(cell string) (float64, error) {
	text := strings.NewReplacer(",", ".", "−", "-", "true", "1", "false", "0").Replace(strings.ToLower(cell))
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a number", cell)
	}
	return x, nil
}

// Quantity reads a number that could run to thousands, unless it might be
// written with them set apart. Semicolons go with decimal commas, and so with
// full stops between thousands.
func (s *Sheet) Quantity(cell string) (float64, error) {
	if m := grouped.FindStringSubmatch(cell); m != nil && (m[1] == "," || s.csv.Comma == ';') {
		return 0, fmt.Errorf("%q could be in thousands or in thousandths; write it with no separator, or with another number of decimals", cell)
	}
	return Number(cell)
}

var grouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}([.,])\d{3}$`)

// Three zeros after the mark could as well be thousands.
var whole = regexp.MustCompile(`^\+?(\d{1,9})(?:[.,](?:0{1,2}|0{4,}))?$`)

// Count reads a whole number that is not negative.
func Count(cell string) (int, error) {
	m := whole.FindStringSubmatch(cell)
	if m == nil {
		return 0, fmt.Errorf("%q is not a plain whole number, such as 1200", cell)
	}
	return strconv.Atoi(m[1])
}

// Defuse keeps a spreadsheet from running text as a formula. A sign alone, such
// as the bonus symbol @, is not one.
func Defuse(text string) string {
	if len(text) > 1 && strings.ContainsRune("=+-@\t\r", rune(text[0])) {
		return "'" + text
	}
	return text
}
