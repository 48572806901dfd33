package site

import (
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/worker"
	"github.com/drillhall/drillhall/web"
)

// A Booth shows loose recordings. It has a worker for their branches, and no hub.
type Booth struct {
	*replay.Theatre
	games  game.Catalog
	shelf  *replay.Files
	bus    *dispatch.Bus
	worker *worker.Worker
}

// OpenBooth starts one.
func OpenBooth(shelf *replay.Files, games game.Catalog) (*Booth, error) {
	bus, err := dispatch.EmbedDirector()
	if err != nil {
		return nil, err
	}
	b, key := &Booth{games: games, shelf: shelf, bus: bus}, dispatch.Key(rand.Text())
	var errs [3]error
	b.Theatre, errs[0] = replay.New(replay.Config{Games: games, Bus: bus, Key: key, Path: shelf.Path, Now: time.Now})
	b.worker, errs[1] = worker.Start(worker.Config{Bus: bus, Games: games, Key: key, Path: shelf.Path, URL: trialPath})
	errs[2] = bus.TakeReports(func(dispatch.Report) error { return nil }) // a branch's result is in its recording
	if err := errors.Join(errs[:]...); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Handler serves the page, its routes and the trial socket.
func (b *Booth) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/", web.Assets(b.games))
	mux.Handle(asset.Pattern, asset.Handler(b.shelf.Asset))
	mux.HandleFunc("GET /replay", func(w http.ResponseWriter, r *http.Request) { web.Page(w, r, b.games, phrase.Book{}) })
	mux.Handle("/api/", http.StripPrefix("/api", b.Theatre.Handler(b.shelf)))
	mux.Handle("GET /"+trialPath, b.worker.Handler())
	return route.Guard(mux)
}

// Close interrupts any branch, which keeps what has been played of it.
func (b *Booth) Close() {
	b.worker.Close()
	b.bus.Close()
}
