package export

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// sheetRows is the most that Excel opens, the header included.
var sheetRows = excelize.TotalRows

// An xlsxEncoder writes a workbook of one sheet. Text goes into cells of the
// type text, which no spreadsheet runs, and so is left just as it is.
type xlsxEncoder struct {
	w         io.Writer
	book      *excelize.File
	sheet     *excelize.StreamWriter
	columns   []column
	rows      int
	values    []any
	timeStyle int
}

func newXLSX(w io.Writer, name string, columns []column) (encoder, error) {
	e := &xlsxEncoder{w: w, book: excelize.NewFile(), columns: columns, values: make([]any, len(columns))}
	name = name[:min(len(name), excelize.MaxSheetNameLength)]
	var errs [4]error
	var bold int
	bold, errs[0] = e.book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	e.timeStyle, errs[1] = e.book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")})
	errs[2] = e.book.SetSheetName(e.book.GetSheetName(0), name)
	e.sheet, errs[3] = e.book.NewStreamWriter(name)
	err := errors.Join(errs[:]...)
	if err != nil {
		return nil, err
	}
	for i, c := range columns {
		e.values[i] = excelize.Cell{StyleID: bold, Value: c.name}
		width := max(len(c.name)+2, 10)
		if c.kind == instantKind || c.name == attemptColumn.name || c.name == "seed" {
			width = 21
		}
		err = errors.Join(err, e.sheet.SetColWidth(i+1, i+1, float64(width)))
	}
	return e, errors.Join(err, e.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}), e.writeRow())
}

func (e *xlsxEncoder) add(row []cell) error {
	if e.rows == sheetRows {
		return misfit{fmt.Errorf("it has more than the %d rows that a sheet holds; export it as csv or parquet", sheetRows-1)}
	}
	for i, c := range row {
		switch {
		case c.missing():
			e.values[i] = nil
		case e.columns[i].kind == instantKind:
			e.values[i] = excelize.Cell{StyleID: e.timeStyle, Value: c.instant()}
		case c.numeric:
			e.values[i] = c.number
		case len(c.text) > excelize.TotalCellChars && len(utf16.Encode([]rune(c.text))) > excelize.TotalCellChars:
			return misfit{fmt.Errorf("its row %d has a longer %s than a cell holds; export it as csv or parquet", e.rows, e.columns[i].name)}
		default:
			e.values[i] = c.text
		}
	}
	return e.writeRow()
}

func (e *xlsxEncoder) writeRow() error {
	e.rows++
	return e.sheet.SetRow("A"+strconv.Itoa(e.rows), e.values)
}

func (e *xlsxEncoder) finish(wanted bool) (err error) {
	if wanted {
		if err = e.sheet.Flush(); err == nil {
			err = e.book.Write(e.w)
		}
	}
	return errors.Join(err, e.book.Close())
}
