package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/testcohort"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// figures holds numbers by their paths, as testdata/results.R prints them.
type figures map[string]float64

func (f figures) add(path string, value any) {
	switch v := value.(type) {
	case float64:
		f[path] = v
	case map[string]any:
		for key, member := range v {
			f.add(path+"/"+key, member)
		}
	case []any:
		for i, element := range v {
			f.add(fmt.Sprint(path, "/", i), element)
		}
	}
}

func figuresByGo(t *testing.T, data string) figures {
	type point struct {
		Condition      string
		Session, Trial int
		Scores         any
	}
	var results struct {
		Enrolled, Unassigned any
		Arms                 []map[string]any
		Curves               []struct {
			Trial, Kind string
			BySession   []point `json:"by_session"`
			ByTrial     []point `json:"by_trial"`
		}
	}
	must(t, json.Unmarshal([]byte(run(t, "results", "--data", data, "--json")), &results))
	f := figures{}
	f.add("enrolled", results.Enrolled)
	f.add("unassigned", results.Unassigned)
	for _, arm := range results.Arms {
		f.add(fmt.Sprint(arm["condition"]), arm)
	}
	for _, c := range results.Curves {
		for _, p := range append(c.BySession, c.ByTrial...) {
			f.add(fmt.Sprintf("curves/%s/%s/%s/%d/%d", c.Trial, c.Kind, p.Condition, p.Session, p.Trial), p.Scores)
		}
	}
	return f
}

func figuresByR(t *testing.T, data string) figures {
	tables := t.TempDir()
	run(t, "export", "--data", data, "--out", tables)
	script := exec.CommandContext(t.Context(), "Rscript", "--vanilla", "testdata/results.R", tables)
	script.Stderr = t.Output()
	out, err := script.Output()
	must(t, err)
	f := figures{}
	for line := range strings.Lines(string(out)) {
		path, value, _ := strings.Cut(strings.TrimSpace(line), "\t")
		f[path], err = strconv.ParseFloat(value, 64)
		must(t, err)
	}
	return f
}

func TestResultsAgreeWithR(t *testing.T) {
	if _, err := exec.LookPath("Rscript"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the statistics were NOT checked: install R, for Rscript")
	}
	data := t.TempDir()
	testcohort.Write(t, data,
		testcohort.Condition{Name: "alone", Teams: 9, People: 1}, testcohort.Condition{Name: "pairs", Teams: 8, People: 2},
		testcohort.Condition{Name: "trios", Teams: 2, People: 3}, testcohort.Condition{Name: "unique", Teams: 1, People: 1})
	got, want := figuresByGo(t, data), figuresByR(t, data)
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(1e-9, 1e-9)); diff != "" {
		t.Errorf("(-R +Go)\n%s", diff)
	}
	t.Logf("compared %d figures", len(want))

	for _, mishap := range []string{
		"unassigned/lost/declined", "pairs/flow/unstarted/lost/unmatched", "pairs/flow/started/lost/stranded", "pairs/flow/started/going",
		"pairs/sample/substituted", "pairs/sample/teamless", "pairs/timing/attempts/superseded", "pairs/timing/attempts/interrupted",
		"pairs/timing/times/hidden_ms/above_zero", "pairs/timing/times/jitter_ms/n", "curves/solo/test/unique/1/0/total/n",
	} {
		if want[mishap] == 0 {
			t.Errorf("the study has no %s, so the comparison proves less than it should", mishap)
		}
	}
	if teams, units := want["pairs/sample/teams"], want["pairs/sample/units"]; teams != units+2 {
		t.Errorf("%v teams made %v units, though one was re-paired twice", teams, units)
	}
}

func TestResultsChooseTheirStudy(t *testing.T) {
	data, page := t.TempDir(), filepath.Join(t.TempDir(), "page.html")
	refused(t, "is not a data folder", "results", "--data", data, "--json")
	run(t, "pilot", "--data", data, writeStudy(t, `
format: 1
name: invented
title: A rehearsal
seed: 1
trials: {brief: {game: fortress, set: {duration: 1s}}}
sessions: {one: {seats: [a], steps: [{test: brief}]}}
conditions: {alone: {teams: 1, players: {p: human}, sessions: [{session: one, seats: {a: p}}]}}
`))
	testcohort.Write(t, data)
	refused(t, "must end in .html", "results", "--data", data, "--out", filepath.Join(data, "drillhall.db"))
	if out := run(t, "results", "--data", data, "--out", page); !strings.Contains(out, "invented, with 4 participants\n") {
		t.Errorf("it printed %q", out)
	}

	for name, want := range map[string]string{"": `"pilot": false`, "invented": `"pilot": false`, "invented:pilot": `"pilot": true`} {
		if out := run(t, "results", "--data", data, "--study="+name, "--json"); !strings.Contains(out, want) {
			t.Errorf("--study=%s gave %s", name, out)
		}
	}
	refused(t, `did you mean "invented"? choose from: invented, invented:pilot`, "results", "--data", data, "--study", "inventd", "--json")

	data = t.TempDir()
	run(t, "pilot", "--data", data, "--teams", "1", "../../examples/demo.yaml")
	testcohort.Write(t, data)
	refused(t, "holds several studies, so name one with --study", "results", "--data", data, "--json")
}
