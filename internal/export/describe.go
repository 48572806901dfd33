package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/internal/sheet"
)

const (
	codebookFile    = "codebook.csv"
	descriptionFile = "dataset_description.json"
)

// codebook has a row for each column of each table.
func codebook(tables []*table) []byte {
	rows := [][]string{{"table", "column", "type", "unit", "meaning"}}
	for _, t := range tables {
		for _, c := range t.columns {
			rows = append(rows, []string{t.name, c.name, string(c.kind), sheet.Defuse(c.unit), sheet.Defuse(c.doc)})
		}
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(rows) // a buffer takes anything
	return text.Bytes()
}

// description is what Psych-DS asks for. It has one entry for a column's name,
// so that gives each meaning that the name has.
func (e *exporter) description() []byte {
	type variable struct {
		Type        string `json:"@type"`
		Name        string `json:"name"`
		Description string `json:"description"`
		Unit        string `json:"unitText,omitempty"`
	}
	type written struct {
		File string `json:"file"`
		Rows int    `json:"rows"`
	}
	variables, tables := []variable{}, []written{}
	for _, t := range e.tables {
		tables = append(tables, written{File(t.name, e.Format), t.rows})
		for _, c := range t.columns {
			if i := slices.IndexFunc(variables, func(v variable) bool { return v.Name == c.name }); i < 0 {
				variables = append(variables, variable{"PropertyValue", c.name, c.doc, c.unit})
			} else if !strings.Contains(variables[i].Description, c.doc) {
				variables[i].Description += fmt.Sprintf(". In %s: %s", t.name, c.doc)
			}
		}
	}
	var titles []string
	for _, s := range e.studies {
		if title := s.Study.Title; s.Study.Pilot {
			titles = append(titles, title+" (a pilot, played by bots)")
		} else {
			titles = append(titles, title)
		}
	}
	text, _ := json.MarshalIndent(map[string]any{ // its types always encode
		"@context":         "https://schema.org/",
		"@type":            "Dataset",
		"name":             strings.Join(titles, "; "),
		"description":      fmt.Sprintf("Exported by drillhall. An empty cell is a missing value. Recordings or tables omitted: %d.", len(e.omitted)),
		"variableMeasured": variables,
		"tables":           tables,
		"omitted":          append([]string{}, e.omitted...),
	}, "", "  ")
	return append(text, '\n')
}
