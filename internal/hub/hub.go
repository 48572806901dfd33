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
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/password"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/remote"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/time/rate"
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

	// Programs names the agents for which the resident worker has commands.
	Programs []string

	// Direct sends players straight to workers elsewhere, and not through the hub.
	Direct bool

	// Patience is how long such a worker may be out of touch, by default [usualPatience].
	Patience time.Duration
}

// A Hub runs the studies in one data folder.
type Hub struct {
	config     Config
	remotes    *remote.Lobby
	pool       *dispatch.Pool
	metrics    metrics
	open       context.Context // until it is closed
	shut       context.CancelCauseFunc
	submitting sync.WaitGroup
	tries      password.Tries // by token

	demonstrations sync.Map // of func() ([]byte, error), by name
	relayFailures  rate.Sometimes

	mu          sync.Mutex
	closed      bool
	free        uint64    // on the disk
	fault       wire.Halt // that keeps every study from going on, or ""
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
func Start(ctx context.Context, config Config) (_ *Hub, err error) {
	config.Patience = cmp.Or(config.Patience, usualPatience)
	h := &Hub{
		metrics:       newMetrics(),
		relayFailures: rate.Sometimes{Interval: 10 * time.Second},
		config:        config,
		invitations:   map[string]invitation{},
		people:        map[string]*person{},
		running:       map[string]*attempt{},
	}
	h.remotes = remote.New(config.Key, h.mindAgents)
	h.open, h.shut = context.WithCancelCause(context.Background())
	if h.pool, err = dispatch.NewPool(ctx, config.Bus, config.Direct); err != nil {
		return nil, err
	}
	incoming := config.Store.Path(incomingDir)
	if err := errors.Join(os.RemoveAll(incoming), config.Store.RemoveSelfTests(ctx), h.settle(ctx)); err != nil {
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
		s.hub.metrics.failures.Inc()
		slog.Error("could not store a study's progress", "study", s.record.Name, "error", err)
	}
}

// Close ends every visit and arranges no more trials. Results are still stored
// until the bus is closed.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	h.shut(errors.New("the server was shut down"))
	for _, p := range h.people {
		p.study.log(p.endVisit())
	}
	h.mu.Unlock()
	h.submitting.Wait()
}
