// Package exercise runs trials that a trainer leads, outside any study, and keeps the
// scenarios that they are made from. What depends on the game is behind [World].
//
// Each exercise is a folder, so that deleting it leaves nothing:
//
//	exercise.json        its terms, names, links and runs
//	config.json          its own copy of the scenario
//	ID.jsonl.zst         its first run, with the rest as package annex names them
//
// Its runs go to the resident worker, which alone can open a recording to rewind it.
package exercise

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/debrief"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/draft"
	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/recording"
)

// Where exercises and scenarios are, in a data folder.
const (
	Dir        = "exercises"
	LibraryDir = "scenarios"
)

const (
	recordFile, configFile = "exercise.json", "config.json"

	maxExercises = 5000
	maxRuns      = 30 // of one, whose names grow with each
	maxName      = 100
)

// A World is the game in which exercises are played. A scenario is a folder of its files.
type World interface {
	// Files names a scenario's main file, and returns a blank one and a folder of built-in scenarios.
	Files() (main string, blank []byte, builtIn fs.FS)

	// CheckAsset returns [errors.ErrUnsupported] for a kind of file that no scenario can use.
	CheckAsset(name string, data []byte) error

	Outline(files fs.FS, trainees int) Outline
	Configure(files fs.FS, t Terms) (*game.Setup, []Casting, error)
	Generate(files fs.FS, w director.Wish) (*director.Batch, error)

	// Rehearse has agents play a scenario, and says in sentences how that went.
	Rehearse(ctx context.Context, files fs.FS) ([]string, error)

	// Debrief reads a recording, which may be unfinished.
	Debrief(recording string) (*debrief.Debrief, error)

	// Learn returns one of a scenario's files with what was improvised in a recording
	// added to it, and the number of additions.
	Learn(files fs.FS, recording string) (name string, content []byte, added int, _ error)
}

// Config says where a hall stands.
type Config struct {
	World   World
	Store   *store.Store
	Bus     *dispatch.Bus
	Games   game.Catalog
	Key     dispatch.Key
	Now     func() time.Time
	MinFree uint64 // the room that the disk must have for a run to start
}

// A Hall holds a data folder's exercises and scenarios. Its errors are fit to show.
type Hall struct {
	Config
	Library *draft.Shelf
	Theatre *replay.Theatre

	mu        sync.Mutex
	closed    bool
	exercises map[string]*entry // by ID
	passes    map[string]*entry // by token
}

// An entry is an exercise, with what is known of it only while the hall is open.
type entry struct {
	// turn is held throughout any order, so that they take effect one at a time.
	// The hall's lock guards the rest.
	turn sync.Mutex

	record
	live *live               // or nil
	seen map[string]sighting // by token

	// forgotten names the runs that never began. A page that has seen one end would not join another of its name.
	forgotten []string
}

type record struct {
	Exercise
	Seed uint64 `json:"seed"`
}

// Open reads the exercises, and settles any that was running when the server stopped.
func Open(config Config) (*Hall, error) {
	main, _, builtIn := config.World.Files()
	h := &Hall{
		Config: config, exercises: map[string]*entry{}, passes: map[string]*entry{},
		Library: &draft.Shelf{Dir: config.Store.Path(LibraryDir), Noun: "scenario", Main: main, Base: builtIn},
		Theatre: replay.NewViewOnly(config.Games, config.Store.Path),
	}
	folders, err := os.ReadDir(config.Store.Path(Dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, folder := range folders {
		e := &entry{}
		err := h.read(folder.Name(), recordFile, &e.record)
		if err == nil && e.ID != folder.Name() {
			err = errors.New("its folder has been renamed")
		}
		if err != nil { // which must not keep studies from running
			slog.Error("an exercise cannot be read, and is left as it is", "folder", path.Join(Dir, folder.Name()), "error", err)
			continue
		}
		if h.admit(e); len(e.Runs) > 0 && e.Runs[len(e.Runs)-1].Status == "" {
			h.settle(e, recording.Result{})
		}
	}
	return h, config.Bus.OverhearReports(h.ended)
}

// Close leaves any run to be settled by the next hall.
func (h *Hall) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
}

func (h *Hall) path(id, file string) string { return h.Store.Path(path.Join(Dir, id, file)) }

func (h *Hall) read(id, file string, into any) error {
	text, err := os.ReadFile(h.path(id, file))
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// save needs the lock.
func (h *Hall) save(e *entry) error { return store.WriteJSON(h.path(e.ID, recordFile), e.record) }

func (h *Hall) admit(e *entry) {
	h.exercises[e.ID], e.seen = e, map[string]sighting{}
	for _, p := range e.People {
		h.passes[p.Token] = e
	}
}

// describe needs the lock.
func (h *Hall) describe(e *entry) Exercise {
	x := e.Exercise
	x.State, x.Runs, x.People = e.state(), slices.Clone(x.Runs), append([]Player{}, x.People...)
	number := 0
	for i, r := range x.Runs {
		if !r.Continues {
			number++
		}
		x.Runs[i].Number = number
	}
	for i, p := range x.People {
		if seen := e.seen[p.Token]; h.Now().Sub(seen.at) < absentAfter {
			x.People[i].Presence = seen.presence
		}
	}
	return x
}

// List describes them all, with the latest first.
func (h *Hall) List() []Exercise {
	h.mu.Lock()
	defer h.mu.Unlock()
	all := []Exercise{}
	for e := range maps.Values(h.exercises) {
		all = append(all, h.describe(e))
	}
	slices.SortFunc(all, func(a, b Exercise) int { return cmp.Or(b.Made.Compare(a.Made), cmp.Compare(a.ID, b.ID)) })
	return all
}

func (h *Hall) find(id string) (*entry, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if e := h.exercises[id]; e != nil {
		return e, nil
	}
	return nil, route.Invalidf("There is no exercise %.60q. It may have been deleted.", id)
}

// Describe returns one.
func (h *Hall) Describe(id string) (Exercise, error) {
	e, err := h.find(id)
	if err != nil {
		return Exercise{}, err
	}
	return h.snapshot(e), nil
}

// snapshot is describe for those who do not have the lock.
func (h *Hall) snapshot(e *entry) Exercise {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.describe(e)
}

// order carries one out in its turn.
func (h *Hall) order(id string, do func(*entry) error) error {
	e, err := h.find(id)
	if err != nil {
		return err
	}
	e.turn.Lock()
	defer e.turn.Unlock()
	if _, err := h.find(id); err != nil {
		return err
	}
	return do(e)
}

// Delete stops one, and removes it with its recordings, its names and all that was typed in it.
func (h *Hall) Delete(ctx context.Context, id string) error {
	return h.order(id, func(e *entry) error {
		if err := h.stop(ctx, e, "it was deleted", true); err != nil {
			return err
		} else if err := os.RemoveAll(h.path(id, ".")); err != nil {
			return fmt.Errorf("deleting an exercise: %w", err)
		}
		h.mu.Lock()
		delete(h.exercises, id)
		maps.DeleteFunc(h.passes, func(_ string, of *entry) bool { return of == e })
		h.mu.Unlock()
		return h.Theatre.Drop(ctx, nil)
	})
}
