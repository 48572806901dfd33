// Package clubhouse is a tournament's pages: the standings, each team's own page
// with its uploads and practice, and replays. docs/tournament.md describes them.
//
// It plays no round robin. It shows the latest that has been played into the folder
// of results, which another process can do meanwhile.
//
// A team is never sent anything of another's programs: no file, no mistake, which
// could quote one, and of a match between them only what its own side knew.
package clubhouse

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/tournament"
	"github.com/drillhall/drillhall/web"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
)

// Config says what a house serves.
type Config struct {
	Tournament *tournament.Tournament
	Games      game.Catalog
	Tokens     tournament.Tokens
	Links      Links
	Uploads    bool
}

// Links is the address of a house, with its last slash.
type Links string

// For returns the link that signs someone in.
func (l Links) For(token string) string { return string(l) + "?key=" + token }

// Match returns the link to a replay. It holds no secret, and shows each caller what they may see.
func (l Links) Match(id string) string { return string(l) + "match?id=" + url.QueryEscape(id) }

// A House serves one tournament.
type House struct {
	Config
	theatre *replay.Theatre
	cookie  string // its name
	teacher *visitor
	clubs   []*visitor

	// Practice has cores of its own, so that nobody waits behind a queue of it to see a replay.
	pitches, chores *semaphore.Weighted
	recordings      singleflight.Group
	ctx             context.Context
	stop            context.CancelFunc
	working         sync.WaitGroup

	mu     sync.Mutex
	latest results
}

// results are those of the latest round robin, which may be none.
type results struct {
	edition   *tournament.Edition
	written   time.Time
	standings []*tournament.Standing
	matches   []*tournament.Match
}

// Open reads what teams have uploaded and practised so far.
func Open(config Config) (*House, error) {
	cores := int64(runtime.GOMAXPROCS(0))
	h := &House{
		Config: config, theatre: replay.NewViewOnly(config.Games, func(path string) string { return path }),
		cookie:  fmt.Sprintf("tournament-%.4x", sha256.Sum256([]byte(config.Tokens.Teacher))), // since one host may serve several
		teacher: newVisitor(config.Tokens.Teacher, nil), pitches: semaphore.NewWeighted(cores), chores: semaphore.NewWeighted(cores),
	}
	for _, team := range config.Tournament.Teams {
		club := newVisitor(config.Tokens.Teams[team.ID], team)
		if err := club.refresh(config.Tournament); err != nil {
			return nil, err
		}
		h.clubs = append(h.clubs, club)
	}
	h.ctx, h.stop = context.WithCancel(context.Background())
	return h, nil
}

// Close abandons any practice, and returns when it has stopped.
func (h *House) Close() {
	h.stop()
	h.working.Wait()
}

// Handler serves every page from one level, so that links need to know no prefix.
func (h *House) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/", web.Assets(h.Games))
	mux.Handle(asset.Pattern, asset.Handler(func(name string) []byte { return asset.Read(name, h.Tournament.Dir) }))
	mux.HandleFunc("GET /clubhouse.css", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, styleFile) })
	mux.HandleFunc("GET /replay", func(w http.ResponseWriter, r *http.Request) { web.Subpage(w, r, h.Games, "Back to the tournament") })
	mux.HandleFunc("POST /sign-out", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: h.cookie, MaxAge: -1})
		redirect(w, "./")
	})
	mux.Handle("GET /{$}", h.signedIn(h.home))
	mux.Handle("GET /match", h.signedIn(h.match))
	mux.Handle("POST /upload", h.signedIn(forTeams(h.upload)))
	mux.Handle("POST /practise", h.signedIn(forTeams(h.practise)))
	mux.Handle("GET /standings", h.signedIn(h.standings))
	mux.Handle("GET /download", h.signedIn(h.download))
	for _, r := range h.theatre.Routes() {
		mux.Handle(r.Method+" /api"+r.Path, h.watch(r))
	}
	return route.Guard(mux)
}

func redirect(w http.ResponseWriter, to string) {
	w.Header().Set("Location", to) // as it is, where http.Redirect would make it start from the root
	w.WriteHeader(http.StatusSeeOther)
}

// holder returns whoever has a token, or nil.
func (h *House) holder(token string) *visitor {
	for _, v := range slices.Concat(h.clubs, []*visitor{h.teacher}) {
		if token != "" && subtle.ConstantTimeCompare([]byte(token), []byte(v.token)) == 1 {
			return v
		}
	}
	return nil
}

// caller returns who is signed in, or nil.
func (h *House) caller(r *http.Request) *visitor {
	cookie, err := r.Cookie(h.cookie)
	if err != nil {
		return nil
	}
	return h.holder(cookie.Value)
}

// A refusal is shown as a page.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Sprintf(format, args...)}
}

// An action is a route for someone who has signed in.
type action func(http.ResponseWriter, *http.Request, *visitor) error

// signedIn takes a token from the address into a cookie, and asks for one if there is neither.
func (h *House) signedIn(serve action) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query, v := r.URL.Query(), h.caller(r)
		if query.Has("key") {
			if v = h.holder(strings.ToLower(strings.TrimSpace(query.Get("key")))); v != nil {
				http.SetCookie(w, &http.Cookie{Name: h.cookie, Value: v.token, HttpOnly: true, Secure: route.Secure(r), SameSite: http.SameSiteLaxMode})
				query.Del("key")
				redirect(w, strings.TrimSuffix("."+r.URL.Path+"?"+query.Encode(), "?"))
				return
			}
		}
		if v == nil {
			h.show(w, http.StatusForbidden, nil, "door", door{Wrong: query.Has("key"), Match: query.Get("id")})
			return
		}
		err := v.inTurn(r.Context(), func() error { return serve(w, r, v) })
		if no, ok := errors.AsType[refusal](err); ok {
			h.show(w, no.status, v, "refusal", no.text)
		} else if err != nil && r.Context().Err() == nil {
			slog.Error("a request failed", "error", err)
			h.show(w, http.StatusInternalServerError, v, "refusal", "The server could not do that. Its log says why.")
		}
	})
}

func (h *House) results() (results, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	e, written, err := h.Tournament.Latest(h.latest.written)
	if e != nil && err == nil {
		h.latest = results{e, written, e.Standings(), e.Matches()}
	}
	return h.latest, err
}
