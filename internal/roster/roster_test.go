package roster

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/study"
	"github.com/xuri/excelize/v2"
)

var plan = &study.Study{
	Conditions: []*study.Condition{
		{Name: "pair", Players: []study.Player{{Name: "a"}, {Name: "b"}}},
		{Name: "alone", Players: []study.Player{{Name: "a"}}},
	},
	Assignment: study.Assignment{FromRoster: true},
}

func workbook(t *testing.T, sheets ...[][]any) string {
	t.Helper()
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(name)
		for j := 0; j < len(rows) && err == nil; j++ {
			err = book.SetSheetRow(name, fmt.Sprint("B", j+1), &rows[j])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	var file bytes.Buffer
	if err := book.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	rows := [][]any{{"Spring\ncohort"}, {}, {"Name", "ID", "Team", "Condition", "Baseline"}, {"x", 20270001, "A", "pair", 1.5}, {}, {"x", "Zoë", "a", "Pair", -2}}
	for name, content := range map[string]string{
		"plain.csv":  "id,team,condition,baseline,name\n20270001,a,pair,1.5,x\nZoë,a,pair,-2,x\n",
		"german.csv": "\ufeffKohorte\r\n\r\nName;ID;Team;Condition;Baseline\r\nx;20270001;A;PAIR;1,5\r\n;;;;\r\nx; Zoë ;a;pair;-2",
		"joined.csv": "id,team,condition,baseline,name\n20270001,a,pair,1.5,x\n\ufeffID,Team,Condition,Baseline,Name\nZoë,a,pair,-2,x\n",
		"book.XLSX":  workbook(t, nil, rows),
	} {
		r, err := Read(name, strings.NewReader(content), plan)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Append(nil, r.Used, r.Ignored)
		for _, p := range r.People {
			got = fmt.Appendf(got, " %s/%s/%s/%v", p.ID, p.Team, p.Condition, *p.Baseline)
		}
		if want := "[id condition team baseline] [name] 20270001/a/pair/1.5 Zoë/a/pair/-2"; string(got) != want {
			t.Errorf("%s reads as %s", name, got)
		}
	}
}

func TestMistakes(t *testing.T) {
	header := []any{"id", "baseline"}
	for _, tt := range []struct{ name, content, want string }{
		{"r.csv", "id,baseline\nZoë,1\nb,1\nZOE\u0308,1\n,1\nc,\n", "r.csv:4: \"ZOE\u0308\" is also on line 2; delete one of the rows, or if they are two people, give each an ID of their own\n" +
			"r.csv:5: the column \"id\" is empty; fill it in, or delete the row\nr.csv:6: the baseline \"\" is not a number"},
		{"r.xlsx", workbook(t, [][]any{{"Title"}, header, {"a", 1}, {}, {"a", 2}}), `r.xlsx:5: "a" is also on line 3`},
		{"r.xlsx", workbook(t, [][]any{header}, [][]any{header}), "several sheets (Sheet1, Sheet2)"},
		{"r.xlsx", "id\na\n", "not an xlsx workbook"},
		{"r.csv", "a@example.org\nb@example.org\n", `no header with a column named "id"`},
		{"r.csv", "id\na\n", `needs a column named "baseline"`},
		{"r.csv", "id,baseline\na,1\nTotal,1\n", "looks like a sum"},
		{"r.csv", "id,baseline\na,\"1,200\"\n", "thousands or in thousandths"},
		{"r.csv", "id;baseline\na;1.200\n", "thousands or in thousandths"},
		{"r.csv", "id,baseline\n2.02701E+11,1\n", "a spreadsheet has rounded"},
		{"r.csv", "id,baseline\n", "nobody below the header"},
		{"r.csv", "id,baseline\nZo\xeb,1\n", "not valid UTF-8"},
		{"r.csv", "id,baseline,condition\na,1,pairs\n", `did you mean "pair"`},
		{"r.csv", "id,baseline,team\na,1,x\nb,1,x\n", `team "x" has 2 on the roster, but a team in the condition "alone" has 1`},
		{"r.csv", "id,baseline,team,condition\na,1,x,pair\nb,1,x,alone\n", `r.csv:3: team "x" has another condition on line 2`},
	} {
		if _, err := Read(tt.name, strings.NewReader(tt.content), plan); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("err = %v, want %s", err, tt.want)
		}
	}
}
