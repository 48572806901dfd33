package main

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/hub"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/internal/worker"
)

// trialPath is where the hub's own worker seats players, from the hub's root.
const trialPath = "ws/trial"

// A site is a hub, a worker and the bus between them, in one process.
type site struct {
	store  *store.Store
	bus    *dispatch.Bus
	hub    *hub.Hub
	worker *worker.Worker
}

func openSite(ctx context.Context, dir string, minFree uint64) (_ *site, err error) {
	s := &site{}
	if s.store, err = store.Open(ctx, dir); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.close())
		}
	}()
	secret, err := s.store.Secret(ctx, "tickets")
	if err != nil {
		return nil, err
	}
	if s.bus, err = dispatch.Embed(); err != nil {
		return nil, err
	}
	key := dispatch.Key(secret)
	if s.hub, err = hub.Start(ctx, hub.Config{Store: s.store, Bus: s.bus, Games: games, Key: key, Now: time.Now, MinFree: minFree}); err != nil {
		return nil, err
	}
	s.worker, err = worker.Start(worker.Config{Bus: s.bus, Games: games, Key: key, Dir: dir, URL: trialPath})
	return s, err
}

// handler serves participants: their pages, and both sockets.
func (s *site) handler() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", s.hub.Handler())
	mux.Handle("GET /"+trialPath, s.worker.Handler())
	return mux
}

func newServer(handler http.Handler) *http.Server {
	return &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
}

// close stops new trials, then running ones, and only then what stores their results.
func (s *site) close() error {
	if s.hub != nil {
		s.hub.Close()
	}
	if s.worker != nil {
		s.worker.Close()
	}
	if s.bus != nil {
		s.bus.Close()
	}
	return s.store.Close()
}
