package worker

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/drillhall/drillhall/recording"
)

// newRemote returns a hub's side of the bus, and how to start a worker that joins by its port.
func newRemote(t *testing.T) (*dispatch.Bus, *dispatch.Pool, Config) {
	t.Helper()
	t.Parallel()
	const secret dispatch.Secret = "secret"
	hub, err := dispatch.Host(dispatch.Port{Address: "127.0.0.1:0", Secret: secret, Dir: t.TempDir()})
	check(t, err)
	t.Cleanup(hub.Close)
	pool, err := dispatch.NewPool(t.Context(), hub, false)
	check(t, err)
	bus, err := dispatch.Dial(secret.URL(url.URL{Scheme: "nats", Host: hub.Address().String()}, dispatch.Workers))
	check(t, err)
	t.Cleanup(bus.Close)
	return hub, pool, Config{Bus: bus, Games: game.Catalog{testgame.Game()}, Capacity: 100, Unguarded: true, Remote: &Remote{Dir: t.TempDir()}}
}

func start(t *testing.T, config Config) *Worker {
	t.Helper()
	w, err := Start(config)
	check(t, err)
	t.Cleanup(w.Close)
	return w
}

func place(t *testing.T, pool *dispatch.Pool, name, agent string) {
	job := (&bench{t: t}).job(name, agent, nil)
	job.Stamp = name
	if _, err := pool.Place(t.Context(), job, nil); err != nil {
		t.Error(err)
	}
}

func TestAHundredTrialsEndingAtOnceAreHandedInAFewAtATime(t *testing.T) {
	hub, pool, config := newRemote(t)
	var stored sync.Map
	var now, crowded atomic.Int64
	check(t, hub.TakeReports(func(r dispatch.Report) error {
		defer now.Add(-1)
		if now.Add(1) > maxDelivering {
			crowded.Add(1)
		}
		var file bytes.Buffer
		if err := hub.Download(t.Context(), r, r.Files[0], &file); err != nil {
			return err
		}
		time.Sleep(5 * time.Millisecond)
		tape, err := recording.NewReader(&file)
		if err == nil {
			err = recording.Verify(tape, config.Games)
		}
		stored.Store(r.Attempt, err)
		return nil
	}))
	w := start(t, config)
	for range maxDelivering { // so that they pile up
		w.delivering <- struct{}{}
	}
	var placing sync.WaitGroup
	for i := range 100 {
		placing.Go(func() { place(t, pool, fmt.Sprint("a", i), "random") })
	}
	placing.Wait()
	for range maxDelivering {
		<-w.delivering
	}
	w.Drain(t.Context())
	for i := range 100 {
		if err, ok := stored.Load(fmt.Sprint("a", i)); !ok || err != nil {
			t.Errorf("trial %d: %v", i, err)
		}
	}
	if left, _ := os.ReadDir(w.folder("")); crowded.Load() > 0 || len(left) > 0 {
		t.Errorf("%d came in a crowd, and %d are left", crowded.Load(), len(left))
	}
}

func TestFilesAreKeptUntilTheHubHasThem(t *testing.T) {
	hub, pool, config := newRemote(t)
	var down atomic.Bool
	var tries atomic.Int64
	down.Store(true)
	latest := make(chan []string, 10)
	check(t, hub.TakeReports(func(r dispatch.Report) error {
		switch {
		case down.Load():
			return errors.New("not now")
		case r.Attempt == "stranger":
			return dispatch.ErrUnknown
		case tries.Add(1) == 1: // the bus loses them
			hub.Discard(t.Context(), r)
		}
		var voice strings.Builder
		err := hub.Download(t.Context(), r, "known.voice.ogg", &voice)
		if err == nil {
			latest <- append(slices.Clone(r.Files), voice.String(), string(r.Result.Status))
		}
		return err
	}))
	w := start(t, config)
	place(t, pool, "known", "random")
	place(t, pool, "stranger", "random")
	for w.find("known") != nil || w.find("stranger") != nil {
		time.Sleep(time.Millisecond)
	}
	if w.Close(); w.Unstored() != 2 {
		t.Errorf("it holds %d", w.Unstored())
	}
	check(t, os.WriteFile(w.folder("known", filesDir, "known.voice.ogg"), []byte("hello"), 0o600))

	down.Store(false)
	start(t, config).Drain(t.Context())
	if got, want := <-latest, []string{"known.jsonl.zst", "known.voice.ogg", "hello", "completed"}; !slices.Equal(got, want) {
		t.Errorf("the hub got %q", got)
	}
	if left, _ := filepath.Glob(filepath.Join(config.Remote.Dir, "*", "*", filesDir, "*")); len(left) != 1 || !strings.Contains(left[0], unclaimedDir) {
		t.Errorf("the worker has %q", left)
	}
}

func TestRoom(t *testing.T) {
	for _, tt := range []struct {
		name             string
		live, late, want int
		noSpace          bool
	}{
		{"steady", 20, probesKept / 10, 80, false},
		{"strained", 20, probesKept/10 + 1, 0, false},
		{"late, but not for its trials", leastStrained - 1, probesKept, 85, false},
		{"at its capacity", 100, 0, 0, false},
		{"short of disk", 0, 0, 0, true},
	} {
		w := &Worker{ctx: t.Context(), trials: map[string]*running{}, noSpace: tt.noSpace}
		for i := range tt.live {
			w.trials[fmt.Sprint(i)] = &running{live: true}
		}
		for i := range 2 * probesKept { // of which the first half are forgotten
			w.probes = w.probes.add(map[bool]time.Duration{true: 2 * tooLate}[i < probesKept+tt.late])
		}
		if got := w.room(100); got != tt.want {
			t.Errorf("%s: room for %d", tt.name, got)
		}
	}
}
