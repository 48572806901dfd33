// Package replay serves recordings to be watched, bookmarked and branched, for
// the console and for the replay command alike. docs/replay.md lists its routes.
//
// It draws on the stored states, and never plays the inputs again, so what it
// shows is what happened even if the rules have changed since.
package replay

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/route"
)

// A Shelf is a set of recordings. A branch's ID is its parent's, extended as
// package annex extends a stem.
type Shelf interface {
	List() []Entry

	// Name returns a recording's, for [Config.Path] and for a worker. It reports
	// whether the recording, or the root of the branch, is on the shelf.
	Name(id string) (string, bool)
}

// Config says where a theatre stands.
type Config struct {
	Games game.Catalog
	Bus   *dispatch.Bus
	Key   dispatch.Key
	Path  func(name string) string
	Now   func() time.Time
}

// A Theatre serves any number of shelves.
type Theatre struct {
	config Config
	tapes  cache

	mu      sync.Mutex // also guards every file of bookmarks
	running map[string]*branch
}

// New returns one that hears how its branches end.
func New(config Config) (*Theatre, error) {
	t := &Theatre{config: config, running: map[string]*branch{}}
	return t, config.Bus.OverhearReports(t.ended)
}

// NewViewOnly returns one that has no bookmarks or branches, and so writes nothing.
func NewViewOnly(games game.Catalog, path func(name string) string) *Theatre {
	return &Theatre{config: Config{Games: games, Path: path}}
}

func (t *Theatre) viewOnly() bool { return t.config.Bus == nil }

// A Call is a request about one shelf, from someone who may make it.
type Call struct {
	*http.Request
	Shelf Shelf
	By    string // for a bookmark, or ""
	Title string // of the recording that is asked about, if people know it by more than its ID

	// Side, if it is set, is a group of roles. The caller is shown only what those knew and did.
	Side string
}

// A Route has a path that goes after the shelf's.
type Route struct {
	Method, Path string
	Serve        func(Call) (any, error)
}

// A subject is the recording that a call is about.
type subject struct {
	Call
	id, name, path string
}

// Routes lists them all.
func (t *Theatre) Routes() []Route {
	about := func(serve func(subject) (any, error)) func(Call) (any, error) {
		return func(c Call) (any, error) {
			s, err := t.locate(c, c.PathValue("id"))
			if err != nil {
				return nil, err
			}
			return serve(s)
		}
	}
	viewing := []Route{
		{"GET", "/recordings", list},
		{"GET", "/recordings/{id}", about(t.describe)},
		{"GET", "/recordings/{id}/frames", about(t.frames)},
		{"GET", "/recordings/{id}/voice", about(t.voice)},
		{"GET", "/recordings/{id}/voice/{seat}", about(t.audio)},
	}
	if t.viewOnly() {
		return viewing
	}
	return append(viewing, []Route{
		{"GET", "/recordings/{id}/annex", about(t.annex)},
		{"PUT", "/recordings/{id}/bookmarks/{tick}", about(t.mark)},
		{"DELETE", "/recordings/{id}/bookmarks/{tick}", about(t.mark)},
		{"POST", "/recordings/{id}/branches", about(t.branch)},
		{"POST", "/recordings/{id}/seats/{seat}", about(t.seat)},
		{"POST", "/recordings/{id}/stop", about(t.stop)},
	}...)
}

// Handler serves one shelf, to anyone.
func (t *Theatre) Handler(shelf Shelf) http.Handler {
	mux := http.NewServeMux()
	for _, r := range t.Routes() {
		mux.Handle(r.Method+" "+r.Path, route.Func(func(request *http.Request) (any, error) { return r.Serve(Call{Request: request, Shelf: shelf}) }))
	}
	return mux
}

func (t *Theatre) locate(c Call, id string) (subject, error) {
	name, ok := c.Shelf.Name(id)
	if !ok {
		return subject{}, route.Invalidf("There is no recording %.80q here. It may still be running, or have been erased.", id)
	}
	return subject{c, id, name, t.config.Path(name)}, nil
}

// whole reads a number that is from 0 to most.
func whole(what, text string, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > most {
		return 0, route.Invalidf("The %s is from 0 to %d, not %.20q.", what, most, text)
	}
	return n, nil
}
