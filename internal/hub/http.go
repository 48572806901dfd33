package hub

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/web"
	"github.com/drillhall/drillhall/wire"
	"golang.org/x/time/rate"
)

// The lobby's largest message is a page of typed answers.
var lobbyLimits = socket.Limits{Message: 256 << 10, Patience: 10 * time.Second}

const (
	maxApplication = 4 << 10
	maxRoster      = 8 << 20

	joinsPerSecond, joinsInBurst = 20, 500
)

// Handler serves the pages, the lobby socket and the staff's routes, which open
// to the holder of staffKey. docs/protocol.md lists them.
func (h *Hub) Handler(staffKey string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })

	mux.Handle("GET /assets/", web.Assets())
	for _, page := range []string{"/{$}", "/join/{token}", "/p/{token}"} {
		mux.HandleFunc("GET "+page, func(w http.ResponseWriter, r *http.Request) { web.Page(w, r, h.book(r.PathValue("token"))) })
	}
	mux.HandleFunc("GET /media/{name}", h.serveMedia)
	mux.HandleFunc("GET /api/demonstration/{name}", h.serveDemonstration)
	mux.Handle("GET /api/calendar/{token}", download(h.calendar))
	mux.Handle("GET /api/join/{token}", api(func(r *http.Request) (any, error) { return h.describeInvitation(r.PathValue("token")) }))
	joins := rate.NewLimiter(joinsPerSecond, joinsInBurst)
	mux.Handle("POST /api/join/{token}", api(func(r *http.Request) (any, error) {
		if !joins.Allow() {
			return nil, wire.Errorf(wire.CodeFlood, "%s", h.book(r.PathValue("token")).Say("refusal.too_many_tries"))
		}
		var application wire.Application
		body := json.NewDecoder(io.LimitReader(r.Body, maxApplication))
		body.DisallowUnknownFields()
		if err := body.Decode(&application); err != nil && !errors.Is(err, io.EOF) {
			return nil, wire.Errorf(wire.CodeBadMessage, "an application is a JSON object of up to %d bytes, or nothing: %v", maxApplication, err)
		}
		return h.Enrol(r.Context(), r.PathValue("token"), application)
	}))
	mux.Handle("GET /ws/lobby", socket.Handler(lobbyLimits, func(token string) (socket.Peer[wire.ToLobby, wire.FromLobby], error) {
		return h.Visit(token)
	}))

	staff := staffGate(staffKey)
	mux.HandleFunc("GET /staff", staff.page)
	for route, handler := range map[string]http.Handler{
		"GET /api/staff/studies":                               api(func(*http.Request) (any, error) { return h.overview(), nil }),
		"GET /api/staff/studies/{study}/export/{file}":         http.HandlerFunc(h.download),
		"POST /api/staff/studies/{study}/roster":               api(h.importRoster),
		"GET /api/staff/studies/{study}/people.csv":            download(h.listPeople),
		"GET /api/staff/studies/{study}/invitations/{session}": download(h.listInvited),
		"POST /api/staff/studies/{study}/bonuses":              api(h.makeBonusFile),
		"GET /api/staff/studies/{study}/bonuses/{file}":        download(h.bonusFile),
	} {
		mux.Handle(route, staff.only(handler))
	}
	return withHeaders(http.NewCrossOriginProtection().Handler(mux))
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

// inStudy calls f under the lock, for the study that a request names.
func inStudy[T any](h *Hub, r *http.Request, f func(*openStudy) (T, error)) (none T, _ error) {
	name := r.PathValue("study")
	hint := choice.Hint(name, h.Studies())
	h.mu.Lock()
	defer h.mu.Unlock()
	s := h.find(name)
	if s == nil {
		return none, wire.Errorf(wire.CodeBadMessage, "there is no study %q; %s", name, hint)
	}
	return f(s)
}

// personalLink spells out someone's link as the sender of a request would reach it.
func personalLink(r *http.Request, token string) string {
	link := url.URL{Scheme: "http", Host: r.Host, Path: path.Join("/", r.Header.Get("X-Forwarded-Prefix"), "p", token)}
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		link.Scheme = "https"
	}
	return link.String()
}

func withHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer") // links hold secrets
		header.Set("Cache-Control", "no-store")
		// An isolated page gets a finer clock.
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Embedder-Policy", "require-corp")
		next.ServeHTTP(w, r)
	})
}

// api serves a function's result as JSON.
type api func(*http.Request) (any, error)

func (f api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	value, err := f(r)
	if err != nil {
		refuse(w, err)
		return
	}
	writeJSON(w, http.StatusOK, value)
}

// A file is small enough to make in memory.
type file struct {
	name, kind string
	content    []byte
}

// download serves a function's result as a file to be saved.
type download func(*http.Request) (file, error)

func (f download) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	made, err := f(r)
	if err != nil {
		refuse(w, err)
		return
	}
	attach(w, made.name, made.kind+"; charset=utf-8")
	_, _ = w.Write(made.content) // fails only if the client has gone
}

func attach(w http.ResponseWriter, name, kind string) {
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	w.Header().Set("Content-Type", kind)
}

func refuse(w http.ResponseWriter, err error) {
	public := socket.Public(err)
	status, ok := map[wire.Code]int{
		wire.CodeBadMessage: http.StatusBadRequest,
		wire.CodeBadInput:   http.StatusBadRequest,
		wire.CodeDenied:     http.StatusForbidden,
		wire.CodeTaken:      http.StatusConflict,
		wire.CodeClosed:     http.StatusGone,
		wire.CodeFlood:      http.StatusTooManyRequests,
		wire.CodeFull:       http.StatusConflict,
	}[public.Code]
	if !ok {
		status = http.StatusInternalServerError
	}
	writeJSON(w, status, map[string]*wire.Error{"error": public})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // fails only if the client has gone
}
