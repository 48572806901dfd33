// Package site starts a hub, a worker and the bus between them, in one process.
package site

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/actor"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/worker"
)

// trialPath is where the hub's own worker seats players, from the hub's root.
const trialPath = "ws/trial"

// A Site runs the studies in one data folder.
type Site struct {
	Store  *store.Store
	Bus    *dispatch.Bus
	Hub    *hub.Hub
	worker *worker.Worker
}

// Open starts one. No trial starts while the disk has less than minFree bytes of room.
// Studies can start only the commands in programs.
func Open(ctx context.Context, dir string, games game.Catalog, minFree uint64, programs map[string]actor.Source) (_ *Site, err error) {
	s := &Site{}
	if s.Store, err = store.Open(ctx, dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	secret, err := s.Store.Secret(ctx, "tickets")
	if err != nil {
		return nil, err
	}
	if s.Bus, err = dispatch.Embed(); err != nil {
		return nil, err
	}
	key := dispatch.Key(secret)
	config := hub.Config{Store: s.Store, Bus: s.Bus, Games: games, Key: key, Now: time.Now, MinFree: minFree, Programs: slices.Collect(maps.Keys(programs))}
	if s.Hub, err = hub.Start(ctx, config); err != nil {
		return nil, err
	}
	s.worker, err = worker.Start(worker.Config{Bus: s.Bus, Games: games, Key: key, Path: s.Store.Path, URL: trialPath, Programs: programs})
	return s, err
}

// Handler serves participants: their pages, and both sockets.
func (s *Site) Handler() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", s.Hub.Handler())
	mux.Handle("GET /"+trialPath, s.worker.Handler())
	return mux
}

// Close stops new trials, then running ones, and only then what stores their results.
func (s *Site) Close() error {
	if s.Hub != nil {
		s.Hub.Close()
	}
	if s.worker != nil {
		s.worker.Close()
	}
	if s.Bus != nil {
		s.Bus.Close()
	}
	return s.Store.Close()
}
