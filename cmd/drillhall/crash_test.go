package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/drillhall/drillhall/internal/client"
	"github.com/drillhall/drillhall/wire"
)

var kills = flag.Int("kills", 6, "times to kill a server; a pilot is killed five times as often")

const crashStudy = `
format: 1
name: crash
seed: 1
trials: {t: {game: fortress, preset: youturn, set: {duration: 2s}, roles: {all: {controls: all}}}}
sessions: {s: {seats: [a], steps: [{test: t, repeat: 1000}]}}
conditions: {c: {teams: 12, players: {p: human}, sessions: [{session: s, seats: {a: p}}]}}
`

const crashTick = 34 * time.Millisecond

// A witness keeps what players were shown, by attempt.
type witness struct {
	mu     sync.Mutex
	ticks  map[string]int
	totals map[string]float64
}

// play goes from trial to trial until the server dies.
func (w *witness) play(ctx context.Context, s client.Server, token string) {
	lobby, err := s.Visit(ctx, token)
	if err != nil {
		return
	}
	defer lobby.Leave()
	for last := ""; ; {
		seat, err := client.NextSeat(lobby)
		if err != nil {
			return
		} else if seat.Attempt == last {
			continue
		}
		last = seat.Attempt
		_, _ = s.Play(ctx, seat, func(m wire.FromTrial) bool { // the lobby is lost with it
			w.mu.Lock()
			defer w.mu.Unlock()
			if m.Frame != nil {
				w.ticks[last] = m.Frame.Tick
			} else if m.End != nil && m.End.Status == "completed" {
				w.totals[last] = m.End.Scores["total"]
			}
			return true
		})
	}
}

// check holds a data folder against what had been seen when it was last written to.
func (w *witness) check(t *testing.T, data string) (interrupted int) {
	t.Helper()
	run(t, "verify", data)
	stored, trials := map[string]map[string]string{}, map[string]bool{}
	for _, row := range exportTable(t, data, "trials") {
		stored[row["attempt_id"]] = row
		if key := row["participant"] + " " + row["trial"]; row["status"] == "running" || row["status"] == "completed" && trials[key] {
			t.Errorf("%s is still running, or counts twice", row["attempt_id"])
		} else if row["status"] == "completed" {
			trials[key] = true
		}
	}
	for attempt, seen := range w.ticks {
		row := stored[attempt]
		ticks, _ := strconv.Atoi(row["ticks"]) // no row has none
		total, finished := w.totals[attempt]
		switch lost := time.Duration(seen-ticks) * crashTick; {
		case finished && (row["status"] != "completed" || row["score_total"] != fmt.Sprint(total)):
			t.Errorf("%s was seen to finish with %v, and is stored as %v", attempt, total, row)
		case lost > time.Second || row["status"] != "completed" && row["status"] != "interrupted":
			t.Errorf("%s lost %v, and is %s", attempt, lost, row["status"])
		case row["status"] == "interrupted":
			interrupted++
		}
	}
	return interrupted
}

// Players start at different times, so that each kill finds some in the lobby,
// some counting down, some playing and some finishing.
func TestKillingTheServerLosesNoFinishedTrial(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 0))
	data, study := t.TempDir(), writeStudy(t, crashStudy)
	w := &witness{ticks: map[string]int{}, totals: map[string]float64{}}
	people := make([]wire.Enrolment, 12)

	for round := range *kills {
		s := serve(t, data, "--study", study)
		var players sync.WaitGroup
		for i := range people {
			if round == 0 {
				must(t, s.Call(t.Context(), http.MethodPost, "api/join/"+s.invitation, nil, &people[i]))
			}
			late := time.Duration(r.IntN(3000)) * time.Millisecond
			players.Go(func() {
				time.Sleep(late)
				w.play(t.Context(), s.Server, people[i].Token)
			})
		}
		// The first kill waits for an end, so that a slow machine still tests something.
		time.Sleep(time.Duration(4000+r.IntN(3000)) * time.Millisecond)
		for ended := 0; round == 0 && ended == 0; time.Sleep(10 * time.Millisecond) {
			w.mu.Lock()
			ended = len(w.totals)
			w.mu.Unlock()
		}
		if round == 0 {
			checkBackup(t, w, data)
		}
		s.kill()
		players.Wait()
	}

	serve(t, data).kill()
	interrupted := w.check(t, data)
	if t.Logf("%d trials were seen to finish, and %d were interrupted", len(w.totals), interrupted); interrupted == 0 {
		t.Error("no kill found a trial running")
	}
}

// checkBackup backs up a folder in the midst of play, and restores it elsewhere.
func checkBackup(t *testing.T, w *witness, data string) {
	t.Helper()
	before := &witness{ticks: map[string]int{}, totals: map[string]float64{}}
	w.mu.Lock()
	for attempt, total := range w.totals {
		before.ticks[attempt], before.totals[attempt] = w.ticks[attempt], total
	}
	w.mu.Unlock()
	dir := t.TempDir()
	archive, restored := filepath.Join(dir, "backup.zip"), filepath.Join(dir, "restored")
	run(t, "backup", "--data", data, "--out", archive)
	refused(t, "exists already", "backup", "--data", data, "--out", archive)
	run(t, "restore", archive, "--data", restored)
	refused(t, "is not empty", "restore", archive, "--data", restored)
	serve(t, restored).kill()
	before.check(t, restored)

	whole, err := os.ReadFile(archive)
	must(t, err)
	whole[100] ^= 1
	must(t, os.WriteFile(archive, whole, 0o600))
	refused(t, "is not a whole backup", "restore", archive, "--data", restored, "--replace")
	before.check(t, restored)
}

// A pilot stores results as fast as it can, so most kills land in the midst of one.
func TestKillingAPilotLeavesAFolderThatVerifies(t *testing.T) {
	t.Parallel()
	data, study := t.TempDir(), writeStudy(t, crashStudy)
	r := rand.New(rand.NewPCG(1, 0))
	for range 5 * *kills {
		cmd := exec.Command("drillhall", "pilot", study, "--data", data, "--teams", "4")
		recordings := func() string {
			files, _ := filepath.Glob(filepath.Join(data, "recordings", "*", "*")) // the pattern is sound
			return slices.Max(append(files, ""))
		}
		before := recordings()
		must(t, cmd.Start())
		for tries := 0; recordings() <= before && tries < 5000; tries++ {
			time.Sleep(2 * time.Millisecond)
		}
		time.Sleep(time.Duration(r.IntN(20_000)) * time.Microsecond)
		must(t, cmd.Process.Kill())
		if _ = cmd.Wait(); recordings() <= before {
			t.Fatal("the pilot did not start again")
		}
	}
	run(t, "verify", data)
	serve(t, data).kill()
	(&witness{}).check(t, data)
}
