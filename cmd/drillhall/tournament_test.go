package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/tournament"
	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/charmap"
)

var blocks = regexp.MustCompile("(?s)(?:`([^`]+)`:\n\n)?```(prolog|sh)\n(.*?)```")

// follow PAGE does what a page says: it saves each program under the name before it, and
// gives each command. What would be watched is traced in watched.csv.
func follow(ts *testscript.TestScript, _ bool, args []string) {
	for _, block := range blocks.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		if name := ts.MkAbs(block[1]); block[2] == "prolog" {
			ts.Check(os.MkdirAll(filepath.Dir(name), 0o700))
			ts.Check(os.WriteFile(name, []byte(block[3]), 0o600))
			continue
		}
		words := strings.Fields(strings.Replace(block[3], "--watch", "--trace watched.csv", 1))
		ts.Check(ts.Exec(words[0], words[1:]...))
		fmt.Fprint(ts.Stdout(), ts.ReadFile("stdout"))
		fmt.Fprint(ts.Stderr(), ts.ReadFile("stderr"))
	}
}

// latin1 FILE saves it again in that encoding.
func latin1(ts *testscript.TestScript, _ bool, args []string) {
	text, err := charmap.ISO8859_1.NewEncoder().String(ts.ReadFile(args[0]))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

// cut FILE N takes so many bytes off its end.
func cut(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))-n)))
}

// Twenty teams of ten AgentSpeak troops, and the two baselines, meet on both sides
// under the usual rules. Each team walks a beat of its own size, so no two matches are alike.
func BenchmarkRoundRobin(b *testing.B) {
	const teams = 20
	class := filepath.Join(b.TempDir(), "class")
	program, err := os.ReadFile("../../examples/ctf/agentspeak/plain.asl")
	must(b, err)
	actions, err := os.ReadFile("../../examples/ctf/agentspeak/actions.star")
	must(b, err)
	for i := range teams {
		dir := filepath.Join(class, fmt.Sprint("team-", i+1))
		own := bytes.Replace(program, []byte("Flag, 25,"), fmt.Appendf(nil, "Flag, %d,", 15+i), 1)
		must(b, os.MkdirAll(dir, 0o700))
		must(b, os.WriteFile(filepath.Join(dir, "troop.asl"), own, 0o600))
		must(b, os.WriteFile(filepath.Join(dir, "actions.star"), actions, 0o600))
	}
	for b.Loop() {
		t, err := tournament.Open(class, games, tournament.Options{Out: b.TempDir()})
		must(b, err)
		e, err := t.Draw()
		must(b, err)
		run, err := t.Resume(e)
		must(b, err)
		began := time.Now()
		must(b, run.Play(b.Context(), func(int, int) {}))
		run.Close()

		var played time.Duration
		for _, m := range e.Matches() {
			if played += m.Duration.Duration(); !m.Watchable() {
				b.Fatalf("%v was not played", m)
			}
		}
		b.ReportMetric(float64(len(e.Outcomes)), "matches")
		b.ReportMetric(time.Since(began).Minutes(), "minutes")
		b.ReportMetric(played.Seconds()/time.Since(began).Seconds(), "×real-time")
	}
}
