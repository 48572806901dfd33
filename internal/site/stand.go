package site

import (
	"context"
	"crypto/rand"
	"net/http"
	"strings"
	"sync"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/web"
	"github.com/drillhall/drillhall/wire"
)

// Spectators stands for them all, in place of the number of a seat.
const Spectators = -1

// A Stand admits spectators and players to trials that belong to no study, one
// trial at a time. Nobody signs in: the spectators share a secret link, and each
// player has one of their own.
type Stand struct {
	key    dispatch.Key
	passes map[string]*pass // by secret

	mu      sync.Mutex
	attempt string        // that is being played, or ""
	changed chan struct{} // is closed when that changes
}

type pass struct {
	seat int
	used chan struct{} // is closed at the first time
	use  func()
}

// NewStand returns one for spectators, and for people in some seats. Its tickets
// are for a trial socket with the same key.
func NewStand(key dispatch.Key, seats []int) *Stand {
	s := &Stand{key: key, passes: map[string]*pass{}, changed: make(chan struct{})}
	for _, seat := range append([]int{Spectators}, seats...) {
		const letters = 12 // 60 bits, and few enough to copy from a projector
		p := &pass{seat: seat, used: make(chan struct{})}
		p.use = sync.OnceFunc(func() { close(p.used) })
		s.passes[strings.ToLower(rand.Text()[:letters])] = p
	}
	return s
}

// Path returns that of a seat's page, from the root.
func (s *Stand) Path(seat int) string {
	for secret, p := range s.passes {
		if p.seat == seat {
			return p.page() + "/" + secret
		}
	}
	return ""
}

func (p *pass) page() string {
	if p.seat == Spectators {
		return "watch"
	}
	return "play"
}

// Handler serves the pages, and the route at which they ask for tickets.
func (s *Stand) Handler(games game.Catalog) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/", web.Assets(games))
	for _, page := range []string{"watch", "play"} {
		mux.HandleFunc("GET /"+page+"/{secret}", func(w http.ResponseWriter, r *http.Request) { web.Page(w, r, games, phrase.Book{}) })
	}
	mux.Handle("POST /api/{page}/{secret}", route.Func(s.admit))
	return route.Guard(mux)
}

// admit answers once there is a trial.
func (s *Stand) admit(r *http.Request) (any, error) {
	p := s.passes[strings.ToLower(r.PathValue("secret"))]
	if p == nil || p.page() != r.PathValue("page") {
		return nil, wire.Errorf(wire.CodeDenied, "This link is not known here. Each run prints new ones.")
	}
	p.use()
	for {
		s.mu.Lock()
		attempt, changed := s.attempt, s.changed
		s.mu.Unlock()
		if attempt != "" {
			ticket, err := s.key.Sign(dispatch.Ticket{Attempt: attempt, Seat: max(p.seat, 0), Watch: p.seat == Spectators})
			return wire.Seat{Attempt: attempt, URL: trialPath, Ticket: ticket}, err
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return nil, wire.Errorf(wire.CodeOver, "There are no more games.")
		}
	}
}

// Await returns once every player has opened their link, or if there are none, a spectator.
func (s *Stand) Await(ctx context.Context) error {
	for _, p := range s.passes {
		if p.seat == Spectators && len(s.passes) > 1 {
			continue
		}
		select {
		case <-p.used:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// Show names the attempt to give tickets for, or with "" none for now.
func (s *Stand) Show(attempt string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.changed)
	s.attempt, s.changed = attempt, make(chan struct{})
}
