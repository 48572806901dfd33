package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// readAll returns the header and the rows.
func readAll(text string) ([][]string, error) {
	s, err := Read("t.csv", strings.NewReader(text), "id")
	if err != nil {
		return nil, err
	}
	for rows := [][]string{s.Columns}; ; {
		row, err := s.Next()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
}

func TestNumber(t *testing.T) {
	for cell, want := range map[string]float64{"1,5": 1.5, "−.5": -0.5, "+2.": 2, "1,5E-03": 0.0015, "TRUE": 1, "False": 0} {
		if got, err := Number(cell); err != nil || got != want {
			t.Errorf("%s reads as %v, %v", cell, got, err)
		}
	}
	for _, cell := range []string{"", "truefalse", "-true", "0x1p4", "1.000,5", "NaN", "inf", "1e999", "5%"} {
		if got, err := Number(cell); err == nil {
			t.Errorf("%s reads as %v", cell, got)
		}
	}
}

func TestEmptyColumnsAtTheEndDoNotCount(t *testing.T) {
	padding := strings.Repeat(",", 16383) + "\n"
	if rows, err := readAll("id" + padding + "a" + padding); err != nil || !slices.Equal(slices.Concat(rows...), []string{"id", "a"}) {
		t.Errorf("it reads as %.5q, %v", rows, err)
	}
}

func TestAWorkbookIsReadAsItIsStored(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Table")
	err = errors.Join(err, book.SetCellStr("Sheet1", "A1", "Read me"), book.SetCellStr("Table", "A1", "id"))
	cases := []struct {
		value       any
		style, want string
	}{
		{1200, "#,##0", "1200: 1200"},
		{1.6, "0", "1.6: 1.6"},
		{0.456, "0.0", "0.456: 0.456"},
		{1.2, "0.000", "1.2: 1.2"},
		{-2.25, "0.00;(0.00)", "-2.25: -2.25"},
		{202701123456, "0.00E+00", "202701123456: 2.02701123456e+11"},
		{123, "00000", "00123: 123"},
		{1.234, "General", "1.234: 1.234"},
		{"4.321", "@", "4.321: refused"},
		{"1.200", "@", "1.200: refused"},
		{0.5, "0%", "50%: refused"},
	}
	for i, tt := range cases {
		cell := fmt.Sprint("A", i+2)
		style, errStyle := book.NewStyle(&excelize.Style{CustomNumFmt: &tt.style})
		err = errors.Join(err, errStyle, book.SetCellValue("Table", cell, tt.value), book.SetCellStyle("Table", cell, cell, style))
	}
	var file bytes.Buffer
	err = errors.Join(err, book.Write(&file))
	s, errRead := Read("t.xlsx", &file, "id")
	if err := errors.Join(err, errRead); err != nil {
		t.Fatal(err)
	}
	for _, tt := range cases {
		row, err := s.Next()
		if err != nil {
			t.Fatal(err)
		}
		got := row[0] + ": refused"
		if x, err := s.Quantity(row[0]); err == nil {
			got = fmt.Sprint(row[0], ": ", x)
		}
		if got != tt.want {
			t.Errorf("%v in the style %s reads as %s, want %s", tt.value, tt.style, got, tt.want)
		}
	}
}

func TestThousands(t *testing.T) {
	s, err := Read("t.csv", strings.NewReader("id,x\n"), "id")
	if err != nil {
		t.Fatal(err)
	}
	for cell, want := range map[string]float64{
		"1,250.5": 1250.5, "−1.250,5": -1250.5, "1\u00a0250,5": 1250.5, "1 250": 1250, "1’250.50": 1250.5,
		"1,250,000": 1250000, "1.250.000": 1250000, "1,250.000": 1250, "1.250": 1.25, "0,125": 0.125,
		"1,250": 0, "1,25.5": 0, "1.250.5": 0, "12 50": 0, "1,250.000,5": 0, // which are refused
	} {
		if got, err := s.Quantity(cell); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q reads as %v, %v; want %v", cell, got, err, want)
		}
	}
}

// FuzzRead checks that a table is refused with a place, or else reads the same
// once it has been saved plainly.
func FuzzRead(f *testing.F) {
	f.Add("id,x\n1,\"a,\"\"b\"\"\nc\"\n")
	f.Add("\ufeffTitle\r\n\r\n;Name;ID;\r\n;a; 1,5\r\n;;;\r\n;name;id\r\n")
	f.Add("\xff\xfei\x00d\x00\t\x00x\x00\r\x001\x00")
	place := regexp.MustCompile(`^t\.csv:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := readAll(text)
		if err != nil {
			if !place.MatchString(err.Error()) {
				t.Fatalf("the refusal has no place: %v", err)
			}
			return
		}
		var plain strings.Builder
		if err := csv.NewWriter(&plain).WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		if again, err := readAll("\ufeff" + plain.String()); err != nil || !slices.EqualFunc(rows, again, slices.Equal) {
			t.Fatalf("%q comes back as %q, %v", rows, again, err)
		}
	})
}
