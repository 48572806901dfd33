package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"
)

// workbookText returns the one sheet of a workbook that has anything on it, as
// CSV with a line for each row. Cells are as the spreadsheet shows them.
func workbookText(data []byte) ([]byte, error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxSize, UnzipXMLSizeLimit: maxSize})
	if err != nil {
		return nil, fmt.Errorf("this is not an xlsx workbook, or it has a password (%w); save it again, or as CSV", err)
	}
	defer book.Close()

	var text []byte
	var filled []string
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		content, err := sheetText(book, name)
		if err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(content)) > 0 {
			text, filled = content, append(filled, name)
		}
	}
	if len(filled) > 1 {
		return nil, fmt.Errorf("the workbook has several sheets (%s); save the one that you mean on its own", strings.Join(filled, ", "))
	}
	return text, nil
}

func sheetText(book *excelize.File, name string) ([]byte, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var text bytes.Buffer
	w := csv.NewWriter(&text)
	for rows.Next() && text.Len() <= maxSize {
		cells, err := rows.Columns()
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(cell), " ") // so that lines number as rows do
		}
		_ = w.Write(cells) // a buffer cannot fail
	}
	if w.Flush(); text.Len() > maxSize {
		return nil, errors.New("the sheet is too large")
	}
	return text.Bytes(), rows.Error()
}
