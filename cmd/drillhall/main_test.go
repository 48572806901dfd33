package main

import (
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"drillhall": main, "test-nats": natsServer})
}

// TestScripts runs the real command line through testdata/script.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("DRILLHALL_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"columns": columns, "edit": edit, "copytree": copyTree, "unzip": unzip, "tamper": tamper, "setcell": setCell,
			"follow": follow, "latin1": latin1, "cut": cut,
		},
	})
}

// columns FILE NAME... prints some columns of a CSV file, with its header.
func columns(ts *testscript.TestScript, _ bool, args []string) {
	rows, err := csv.NewReader(strings.NewReader(ts.ReadFile(args[0]))).ReadAll()
	ts.Check(err)
	for _, row := range rows {
		var cells []string
		for _, name := range args[1:] {
			i := slices.Index(rows[0], name)
			if i < 0 {
				ts.Fatalf("%s has no column %s", args[0], name)
			}
			cells = append(cells, row[i])
		}
		fmt.Fprintln(ts.Stdout(), strings.Join(cells, ","))
	}
}

// edit RECORDING PATTERN REPLACEMENT changes a recording's text.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text, err := zstd.DecodeTo(nil, []byte(ts.ReadFile(args[0])))
	ts.Check(err)
	text = regexp.MustCompile(args[1]).ReplaceAll(text, []byte(args[2]))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), zstd.EncodeTo(nil, text), 0o600))
}

// copytree FROM TO copies a folder.
func copyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

func TestEveryPresetHasAGoldenPlaythrough(t *testing.T) {
	for _, g := range games {
		for _, p := range g.Presets {
			if _, err := os.Stat(fmt.Sprintf("../../games/%s/testdata/playthrough-%s.txt", g.Name, p.Name)); err != nil {
				t.Error(err)
			}
		}
	}
}

// A frozen study may replace any phrase and use any of its blanks, so none may go.
func TestPhrasesAreOnlyEverAdded(t *testing.T) {
	const list = "testdata/phrases.txt"
	phrases := phrase.English()
	for _, g := range games {
		maps.Copy(phrases, g.Phrases)
	}
	var now []string
	for key, text := range phrases {
		now = append(now, key)
		for _, blank := range regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1) {
			now = append(now, key+blank)
		}
	}
	known, err := os.ReadFile(list)
	must(t, err)
	for name := range strings.FieldsSeq(string(known)) {
		if !slices.Contains(now, name) {
			t.Fatalf("%s has gone", name)
		}
	}
	slices.Sort(now)
	if text := strings.Join(slices.Compact(now), "\n") + "\n"; os.Getenv("DRILLHALL_UPDATE") != "" {
		must(t, os.WriteFile(list, []byte(text), 0o600))
	} else if text != string(known) {
		t.Errorf("%s lacks some; run the tests with DRILLHALL_UPDATE=1", list)
	}
}
