// Package hub owns people, studies, progress and stored results.
//
// The store is the truth. The hub keeps in memory what follows from it, and who
// is connected, and changes its memory only after the store has taken a change.
// So it can be killed at any moment: [Start] rebuilds everything else.
//
// One lock guards all of that memory. It is held across writes to the store, so
// that they happen in the same order, but never across the bus or a socket.
package hub

import (
	"context"
	"fmt"
	"sync"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/progress"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/study"
)

// Config says where a hub stands.
type Config struct {
	Store *store.Store
	Bus   *dispatch.Bus
	Games game.Catalog
	Key   dispatch.Key
}

// A Hub runs the studies in one data folder.
type Hub struct {
	config     Config
	submitting sync.WaitGroup

	mu          sync.Mutex
	closed      bool
	studies     []*openStudy
	invitations map[string]invitation // by token
	people      map[string]*person    // by token
	running     map[string]*attempt   // by ID
}

type openStudy struct {
	record      *store.Study
	plan        *study.Study
	invitations []*store.Invitation
	teams       [][]*team  // by condition, oldest first
	enrolled    []int      // by condition
	attempts    []*attempt // in the order in which they were arranged

	// standIn is the agent that plays for people in a pilot, in lockstep.
	standIn string
}

type invitation struct {
	study     *openStudy
	condition string
}

type team struct {
	record    *store.Team
	study     *openStudy
	condition *study.Condition
	progress  *progress.Team
	people    map[string]*person // by player
}

type person struct {
	record   *store.Participant
	team     *team
	visit    *Visit     // or nil
	attempts []*attempt // oldest first; only the last can be running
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
	if err := settle(ctx, config.Store); err != nil {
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

// Close ends every visit and arranges no more trials. Results are still stored
// until the bus is closed.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	for _, p := range h.people {
		p.endVisit()
	}
	h.mu.Unlock()
	h.submitting.Wait()
}
