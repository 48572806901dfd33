package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// findInWorkbook is [find] for the one visible sheet that has a header.
func findInWorkbook(name string, data []byte, keys []string) (*Sheet, error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxSize, UnzipXMLSizeLimit: maxSize})
	if err != nil {
		return nil, fmt.Errorf("%s: this is not an xlsx workbook of up to %d MiB unpacked, or it has a password (%w); save it again, or as CSV", name, maxSize>>20, err)
	}
	defer book.Close()

	var found *Sheet
	var titles []string
	room := maxSize
	for _, title := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(title); !visible {
			continue
		}
		content, err := sheetText(book, title, room)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		room -= len(content)
		if s, err := find(name, content, keys); err != nil {
			return nil, err
		} else if s != nil {
			found, titles, s.texts = s, append(titles, title), groupedTexts(book)
		}
	}
	if len(titles) > 1 {
		return nil, fmt.Errorf("%s: the workbook has several sheets (%s) with such a table; save the one that you mean on its own", name, strings.Join(titles, ", "))
	}
	return found, nil
}

// groupedTexts finds texts such as "1.234", which a row does not tell from the number.
func groupedTexts(book *excelize.File) map[string]bool {
	texts := map[string]bool{}
	if book.SharedStrings != nil {
		for _, item := range book.SharedStrings.SI {
			if text := strings.TrimSpace(item.String()); grouped.MatchString(text) {
				texts[text] = true
			}
		}
	}
	return texts
}

// sheetText returns CSV with a line for each row. It counts each cell against
// room before it copies it, since any number can share one long text.
func sheetText(book *excelize.File, title string, room int) (string, error) {
	shownRows, err := book.Rows(title)
	if err != nil {
		return "", err
	}
	defer shownRows.Close()
	storedRows, err := book.Rows(title)
	if err != nil {
		return "", err
	}
	defer storedRows.Close()

	var content strings.Builder
	w := csv.NewWriter(&content)
	for shownRows.Next() && storedRows.Next() {
		cells, errShown := shownRows.Columns()
		stored, errStored := storedRows.Columns(excelize.Options{RawCellValue: true})
		if err := cmp.Or(errShown, errStored); err != nil {
			return "", err
		}
		for i, cell := range cells {
			if room -= len(cell) + 1; room < 0 {
				return "", errLarge
			}
			cells[i] = strings.Join(strings.Fields(cell), " ") // so that lines number as rows do
			if i < len(stored) && cell != stored[i] && styledNumber.MatchString(cells[i]) {
				cells[i] = stored[i]
			}
		}
		if room--; room < 0 {
			return "", errLarge
		}
		_ = w.Write(cells) // a builder cannot fail
	}
	w.Flush()
	return content.String(), shownRows.Error()
}

// A number is read as it is stored, since its style may round it or set thousands
// apart. One that is shown with zeros in front is a code, and keeps them.
var styledNumber = regexp.MustCompile(`^[-(]?([1-9][\d.,]*|0|0?\.\d*)(E[-+]\d+)?\)?$`)
