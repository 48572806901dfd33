// Package hub owns people, studies, progress and stored results.
//
// The store is the truth. The hub keeps in memory what follows from it, and who
// is connected, and changes its memory only after the store has taken a change.
// So it can be killed at any moment: [Start] rebuilds everything else. What
// happens next in a study is for package progress to say; the hub gives it a
// clock, a store, workers and sockets.
//
// One lock guards all of that memory. It is held across writes to the store, so
// that they happen in the same order, but never across the bus or a socket.
package hub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/password"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/remote"
	"github.com/drillhall/drillhall/internal/store"
)

// Config says where a hub stands.
type Config struct {
	Store *store.Store
	Bus   *dispatch.Bus
	Games game.Catalog
	Key   dispatch.Key
	Now   func() time.Time

	// MinFree is the room, in bytes, that the disk must have for trials to start.
	MinFree uint64

	// Programs names the agents for which workers have commands.
	Programs []string
}

// A Hub runs the studies in one data folder.
type Hub struct {
	config     Config
	remotes    *remote.Lobby
	submitting sync.WaitGroup
	tries      password.Tries // by token

	demonstrations sync.Map // of func() ([]byte, error), by name

	mu          sync.Mutex
	closed      bool
	free        uint64 // on the disk
	noSpace     bool
	pulsed      time.Time
	studies     []*openStudy
	invitations map[string]invitation // by token
	people      map[string]*person    // by token
	running     map[string]*attempt   // by ID
}

type invitation struct {
	study     *openStudy
	condition string
}

type person struct {
	*progress.Person
	study *openStudy
	name  string // that they came with, or ""
	visit *Visit // or nil
}

// Start settles the attempts that an earlier run left unfinished, reopens the
// stored studies and begins to take results from the bus.
func Start(ctx context.Context, config Config) (*Hub, error) {
	h := &Hub{
		config:      config,
		invitations: map[string]invitation{},
		people:      map[string]*person{},
		running:     map[string]*attempt{},
	}
	h.remotes = remote.New(config.Key, h.mindAgents)
	if err := errors.Join(config.Store.RemoveSelfTests(ctx), settle(ctx, config.Store)); err != nil {
		return nil, err
	}
	studies, err := config.Store.Studies(ctx)
	if err != nil {
		return nil, err
	}
	for _, record := range studies {
		if record.Pilot {
			continue
		}
		if err := h.reopen(ctx, record); err != nil {
			return nil, fmt.Errorf("reopening the study %q: %w", record.Name, err)
		}
	}
	return h, config.Bus.TakeReports(h.takeReport)
}

// Config returns what it was started with.
func (h *Hub) Config() Config { return h.config }

// log reports a failure that no request is waiting to hear of. Whatever it kept
// from being stored is tried again at the next sweep.
func (s *openStudy) log(err error) {
	if err != nil {
		s.failed = s.Now()
		slog.Error("could not store a study's progress", "study", s.record.Name, "error", err)
	}
}

// Close ends every visit and arranges no more trials. Results are still stored
// until the bus is closed.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	for _, p := range h.people {
		p.study.log(p.endVisit())
	}
	h.mu.Unlock()
	h.submitting.Wait()
}
