package hub

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/internal/remote"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/web"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/time/rate"
)

// The lobby's largest message is a page of typed answers.
var lobbyLimits = socket.Limits{Message: 256 << 10, Patience: 10 * time.Second}

const joinsPerSecond, joinsInBurst = 20, 500

// Handler serves the participants' pages and routes, and the lobby socket.
// docs/protocol.md lists them.
func (h *Hub) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })

	mux.Handle("GET /assets/", web.Assets(h.config.Games))
	for _, page := range []string{"/{$}", "/join/{token}", "/p/{token}"} {
		mux.HandleFunc("GET "+page, func(w http.ResponseWriter, r *http.Request) {
			web.Page(w, r, h.config.Games, h.book(r.PathValue("token")))
		})
	}
	mux.Handle(asset.Pattern, asset.Handler(h.shown))
	mux.HandleFunc("GET /api/demonstration/{name}", h.serveDemonstration)
	mux.Handle("GET /api/calendar/{token}", route.Func(h.calendar))
	mux.Handle("GET /api/join/{token}", route.Func(func(r *http.Request) (any, error) { return h.describeInvitation(r.PathValue("token")) }))
	joins := rate.NewLimiter(joinsPerSecond, joinsInBurst)
	mux.Handle("POST /api/join/{token}", route.Func(func(r *http.Request) (any, error) {
		if !joins.Allow() {
			return nil, wire.Errorf(wire.CodeFlood, "%s", h.book(r.PathValue("token")).Say("refusal.too_many_tries"))
		}
		application, err := route.Body[wire.Application](r)
		if err != nil {
			return nil, err
		}
		return h.Enrol(r.Context(), r.PathValue("token"), application)
	}))
	mux.HandleFunc("GET /ws/lobby", func(w http.ResponseWriter, r *http.Request) {
		socket.Handler(lobbyLimits, func(token string) (socket.Peer[wire.ToLobby, wire.FromLobby], error) {
			return h.visitFrom(token, route.Sender(r))
		}).ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /"+dispatch.RelayPath+"{worker}", h.relay)
	mux.Handle("GET /"+remote.Path, h.remotes.Handler())
	return route.Guard(mux)
}

// book returns the words of the study behind an invitation, a personal link or
// the first of a workstation's links.
func (h *Hub) book(token string) phrase.Book {
	token, _, _ = strings.Cut(token, "+")
	h.mu.Lock()
	defer h.mu.Unlock()
	if inv, ok := h.invitations[token]; ok {
		return inv.study.plan.Text
	} else if p := h.people[token]; p != nil {
		return p.study.plan.Text
	}
	return phrase.Book{}
}
