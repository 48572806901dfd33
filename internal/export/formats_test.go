package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"
)

var sampleColumns = []column{{name: "z", kind: textKind}, {name: "n", kind: integerKind}, {name: "set_a.b", kind: numberKind}, {name: "at", kind: instantKind}}

func encode(t *testing.T, format Format, values ...any) (*bytes.Reader, error) {
	t.Helper()
	var file bytes.Buffer
	e, err := encoders[format](&file, "sample", sampleColumns)
	if err != nil {
		t.Fatal(err)
	}
	table := &table{columns: sampleColumns, encoder: e}
	var cells []cell
	for _, v := range values {
		cells = append(cells, cellOf(v))
	}
	table.add(cells)
	err = table.close()
	return bytes.NewReader(file.Bytes()), err
}

var sample = []any{
	"=1+1", 0, 0.1, time.Date(2027, 1, 11, 8, 0, 0, 0, time.UTC),
	nil, nil, nil, nil,
	"007", uint64(1<<48 - 1), -0.5, nil,
}

func TestParquetKeepsOrderTypesAndNulls(t *testing.T) {
	file, err := encode(t, Parquet, sample...)
	if err != nil {
		t.Fatal(err)
	}
	r := parquet.NewReader(file)
	rows := make([]parquet.Row, 4)
	n, err := r.ReadRows(rows)
	if err != nil && !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	got := fmt.Sprint(r.Schema().Columns(), rows[:n])
	if want := "[[z] [n] [set_a.b] [at]] [[=1+1 0 0.1 1799654400000] [<null> <null> <null> <null>] [007 281474976710655 -0.5 <null>]]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAFormulaStaysTextInAWorkbook(t *testing.T) {
	file, err := encode(t, XLSX, sample...)
	if err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(file)
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := book.GetRows("sample")
	want := [][]string{{"z", "n", "set_a.b", "at"}, {"=1+1", "0", "0.1", "2027-01-11 08:00:00"}, nil, {"007", "281474976710655", "-0.5"}}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Error(diff)
	}
	kind, _ := book.GetCellType("sample", "A2")
	if formula, _ := book.GetCellFormula("sample", "A2"); formula != "" || kind != excelize.CellTypeInlineString {
		t.Errorf("the cell has the type %v, and the formula %q", kind, formula)
	}
}

func TestWhatDoesNotFitIsRefusedAndNeverCut(t *testing.T) {
	for _, tt := range []struct {
		format Format
		row    []any
		want   string
	}{
		{XLSX, []any{strings.Repeat("😀", 16384), nil, nil, nil}, "row 1 has a longer z than a cell holds"},
		{Parquet, []any{nil, nil, "north", nil}, `set_a.b is declared as number, but holds "north"`},
		{Parquet, []any{nil, 1.5, nil, nil}, `n is declared as integer, but holds "1.5"`},
	} {
		if _, err := encode(t, tt.format, tt.row...); !errors.As(err, new(misfit)) || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("err = %v, want %q", err, tt.want)
		}
	}
}

// LimitSheets lets a test reach the end of a sheet without a million rows.
func LimitSheets(t *testing.T, rows int) {
	before := sheetRows
	sheetRows = rows
	t.Cleanup(func() { sheetRows = before })
}
