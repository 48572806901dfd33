package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/internal/bench"
	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/internal/pilot"
)

// These tests run the program as its own process, which TestMain puts on the path.

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run returns what a command prints, and fails the test if it fails.
func run(t *testing.T, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "drillhall", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("drillhall %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

func refused(t *testing.T, want string, args ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "drillhall", args...).CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
		t.Errorf("drillhall %s: %v, want %q\n%s", strings.Join(args, " "), err, want, out)
	}
}

func writeStudy(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "study.yaml")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// exportTable returns a table's rows, each by its columns' names.
func exportTable(t *testing.T, data, name string) (rows []map[string]string) {
	t.Helper()
	out := t.TempDir()
	run(t, "export", "--data", data, "--out", out)
	text, err := os.ReadFile(filepath.Join(out, "data", "table-"+name+"_data.csv"))
	must(t, err)
	all, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	must(t, err)
	for _, cells := range all[1:] {
		row := map[string]string{}
		for i, column := range all[0] {
			row[column] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

type server struct {
	client.Server
	invitation string
	kill       func()
}

func serve(t *testing.T, data string, flags ...string) server {
	t.Helper()
	return served(t, exec.Command("drillhall", append([]string{"serve", "--data", data, "--listen", "127.0.0.1:0"}, flags...)...))
}

func served(t *testing.T, cmd *exec.Cmd) server {
	t.Helper()
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	s := server{kill: func() { _, _ = cmd.Process.Kill(), cmd.Wait() }} // it may have been killed already
	t.Cleanup(s.kill)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		words := strings.Fields(lines.Text())
		link, err := url.Parse(words[len(words)-1])
		must(t, err)
		if s.Key = link.Query().Get("key"); s.Key != "" {
			s.Root = link.ResolveReference(&url.URL{Path: "/"})
			return s
		}
		s.invitation = filepath.Base(link.Path)
	}
	t.Fatal("the server did not start")
	return s
}

func TestTwoServersCannotShareAFolder(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	serve(t, data)
	refused(t, "another drillhall is using the data folder", "serve", "--data", data, "--listen", "127.0.0.1:0")
	refused(t, "another drillhall is using the data folder", "pilot", "../../examples/demo.yaml", "--data", data)
}

func TestTheSelfTestGoesThroughAProxy(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	s := serve(t, data)
	behind := func(spoil func(*http.Request)) string {
		proxy := httputil.NewSingleHostReverseProxy(s.Root)
		front := httptest.NewServer(http.StripPrefix("/lab", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			spoil(r)
			proxy.ServeHTTP(w, r)
		})))
		t.Cleanup(front.Close)
		return front.URL + "/lab/staff?key=" + s.Key
	}
	refused(t, "a proxy must pass on WebSocket upgrades", "selftest", behind(func(r *http.Request) { r.Header.Del("Upgrade") }))
	refused(t, "keep the Host header", "selftest", behind(func(r *http.Request) { r.Host = s.Root.Host }))
	refused(t, "This is for staff", "selftest", behind(func(*http.Request) {})+"X")
	if out := run(t, "selftest", behind(func(*http.Request) {})); !strings.Contains(out, "its 40 ticks replay") {
		t.Errorf("it printed %s", out)
	}
	if left := exportTable(t, data, "participants"); left != nil {
		t.Errorf("it left %v", left)
	}

	full := serve(t, t.TempDir(), "--min-free", "1EB")
	refused(t, "no room", "selftest", full.Root.String()+"staff?key="+full.Key)
}

const faultyStudy = `
format: 1
name: faulty
seed: 1
trials: {t: {game: fortress, set: {duration: 3s}}}
sessions:
  together: {seats: [a, b], steps: [{practice: t, cast: {pilot: a, manager: b}, repeat: 2}, {test: t}]}
  alone: {seats: [a], steps: [{practice: t, repeat: 2}, {test: t}]}
conditions:
  pair: {teams: 4, players: {p: human, q: human}, sessions: [{session: together, repeat: 2, seats: {a: p, b: q}}]}
  solo: {teams: 4, players: {p: human}, sessions: [{session: alone, repeat: 2, seats: {a: p}}]}
schedule: {rest: 1h, within: 1d}
dropout: {in_trial: %[1]s, no_show: %[1]s}
`

func TestAPilotWithFaultsLosesNothing(t *testing.T) {
	t.Parallel()
	for seed, policy := range []string{"redo", "pause", "substitute", "re-pair", "end"} {
		t.Run(fmt.Sprintf("%s with seed %d", policy, seed), func(t *testing.T) {
			t.Parallel()
			data := t.TempDir()
			var summary pilot.Summary
			must(t, json.Unmarshal([]byte(run(t, "pilot", writeStudy(t, fmt.Sprintf(faultyStudy, policy)), "--data", data, "--faults", "--json", "--seed", fmt.Sprint(seed))), &summary))
			run(t, "verify", data)

			attempts, played := map[string]map[string]bool{"completed": {}, "interrupted": {}}, map[string]bool{}
			for _, row := range exportTable(t, data, "trials") {
				attempts[row["status"]][row["attempt_id"]] = true
				if key := row["participant"] + " " + row["session"] + " " + row["trial"]; row["status"] == "completed" && row["participant"] != "" {
					if played[key] {
						t.Errorf("%s counts twice", key)
					}
					played[key] = true
				}
			}
			if len(attempts["completed"]) != summary.Completed || len(attempts["interrupted"]) != summary.Interrupted || summary.Interrupted == 0 || summary.Faults[pilot.Vanish] == 0 {
				t.Errorf("the bots saw %+v, and the export has %v", summary, attempts)
			}
			conditions, ended := map[string]int{}, 0
			for _, row := range exportTable(t, data, "participants") {
				conditions[row["condition"]]++
			}
			for _, n := range summary.Endings {
				ended += n
			}
			if conditions["pair"] != 8 || conditions["solo"] != 4 || ended+summary.Faults[pilot.Vanish] != 12 {
				t.Errorf("the conditions have %v, and the bots saw %+v", conditions, summary)
			}
		})
	}
}

func TestBenchRoomsMeasuresRealTrials(t *testing.T) {
	t.Parallel()
	under := t.TempDir()
	var r bench.Result
	must(t, json.Unmarshal([]byte(run(t, "bench", "rooms", "--rooms", "2", "--seconds", "1", "--under", under, "--json")), &r))
	if left, _ := os.ReadDir(under); r.Ticks < 2 || r.LateMax <= 0 || r.InputP50 <= 0 || r.FrameBytes == 0 || r.MemoryMB == 0 || len(left) > 0 {
		t.Errorf("it reported %+v, and left %v", r, left)
	}
}
