// Package site starts a hub, a worker and the bus between them, in one process.
package site

import (
	"cmp"
	"context"
	"crypto/tls"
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
	"github.com/drillhall/drillhall/internal/voice"
	"github.com/drillhall/drillhall/internal/worker"
	"github.com/prometheus/client_golang/prometheus"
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

// Config says how a site is run. Only Dir and Games are needed.
type Config struct {
	Dir      string
	Database string // the URL of a PostgreSQL database
	Games    game.Catalog

	// No trial starts while the disk has less than MinFree bytes of room.
	MinFree uint64

	// Programs holds the only commands that studies can start.
	Programs map[string]actor.Source

	// The bus is the server at the URL NATS. Or else it is embedded, and has a
	// port only if NATSListen gives an address.
	NATS, NATSListen string
	NATSTLS          *tls.Config

	// NoDirector leaves scenarios' logic to a director that joins the bus.
	NoDirector bool

	// Trials is the capacity of the hub's own worker, by default [worker.UsualCapacity].
	Trials    *int
	Unguarded bool // as in [worker.Config]

	Voice *voice.Exchange // as in [worker.Config]

	// These are as in [hub.Config].
	Direct   bool
	Patience time.Duration
}

// Open starts one.
func Open(ctx context.Context, config Config) (_ *Site, err error) {
	s := &Site{}
	if s.Store, err = store.OpenWith(ctx, config.Dir, config.Database); err != nil {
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
	if s.Bus, err = openBus(ctx, s.Store, config); err != nil {
		return nil, err
	}
	if !config.NoDirector {
		if err := s.Bus.ServeDirector(); err != nil {
			return nil, err
		}
	}
	key := dispatch.Key(secret)
	s.Hub, err = hub.Start(ctx, hub.Config{
		Store: s.Store, Bus: s.Bus, Games: config.Games, Key: key, Now: time.Now,
		MinFree: config.MinFree, Programs: slices.Collect(maps.Keys(config.Programs)), Direct: config.Direct, Patience: config.Patience,
	})
	if err != nil {
		return nil, err
	}
	s.worker, err = worker.Start(worker.Config{
		Bus: s.Bus, Games: config.Games, Key: key, Path: s.Store.Path, URL: trialPath, Programs: config.Programs,
		Capacity: *cmp.Or(config.Trials, new(worker.UsualCapacity())), Unguarded: config.Unguarded, Voice: config.Voice,
	})
	return s, err
}

// Handler serves participants: their pages, and both sockets.
func (s *Site) Handler() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", s.Hub.Handler())
	mux.Handle("GET /"+trialPath, s.worker.Handler())
	return mux
}

// Metrics returns the hub's, and its own worker's.
func (s *Site) Metrics() []prometheus.Collector {
	return append(s.Hub.Metrics(), s.worker.Metrics()...)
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
