package hub

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/drillhall/drillhall/internal/socket"
	"github.com/drillhall/drillhall/web"
	"github.com/drillhall/drillhall/wire"
)

const lobbyPatience = 10 * time.Second

// Handler serves the pages, the lobby socket and the staff's routes, which open
// to the holder of staffKey. docs/protocol.md lists them.
func (h *Hub) Handler(staffKey string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })

	mux.Handle("GET /assets/", web.Assets())
	for _, page := range []string{"/{$}", "/join/{token}", "/p/{token}"} {
		mux.HandleFunc("GET "+page, web.Page)
	}
	mux.HandleFunc("GET /media/{name}", h.serveMedia)
	mux.Handle("GET /api/join/{token}", api(func(r *http.Request) (any, error) {
		return h.describeInvitation(r.PathValue("token"))
	}))
	mux.Handle("POST /api/join/{token}", api(func(r *http.Request) (any, error) {
		p, err := h.Enrol(r.Context(), r.PathValue("token"))
		return wire.Enrolment{Participant: p.ID.String(), Token: p.Token}, err
	}))
	mux.Handle("GET /ws/lobby", socket.Handler(lobbyPatience, func(token string) (socket.Peer[wire.ToLobby, wire.FromLobby], error) {
		return h.Visit(token)
	}))

	staff := staffGate(staffKey)
	mux.HandleFunc("GET /staff", staff.page)
	mux.Handle("GET /api/staff/studies", staff.only(api(func(*http.Request) (any, error) { return h.overview(), nil })))
	mux.Handle("GET /api/staff/studies/{study}/export/{file}", staff.only(http.HandlerFunc(h.download)))

	return withHeaders(http.NewCrossOriginProtection().Handler(mux))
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

func refuse(w http.ResponseWriter, err error) {
	public := socket.Public(err)
	status, ok := map[wire.Code]int{
		wire.CodeBadMessage: http.StatusBadRequest,
		wire.CodeDenied:     http.StatusForbidden,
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

// serveMedia serves the images and videos of instructions. Each is named by its
// hash, which only those who were shown the instruction know.
func (h *Hub) serveMedia(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	var content []byte
	h.mu.Lock()
	for _, s := range h.studies {
		if found, ok := s.plan.Media[name]; ok {
			content = found
		}
	}
	h.mu.Unlock()
	if content == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Add("Content-Security-Policy", "sandbox") // an SVG file can hold scripts
	w.Header().Set("Cache-Control", "private, max-age=31536000, immutable")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
