package exercise

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/web"
	"github.com/drillhall/drillhall/wire"
)

// A person's page asks how things stand every second.
const absentAfter = 5 * time.Second

// wording replaces the phrases that were written for a study's participants.
var wording = phrase.Book{Replaced: map[string]string{
	"trial.awaiting.staff": "Your trainer has paused the exercise. You can still talk, in the line under the picture.",
	"trial.view_failed":    "The scene cannot be drawn. Reload the page to try again, and please tell your trainer.",
}}

type sighting struct {
	at       time.Time
	presence string
}

// Mount adds the routes of people's own links, for which nobody signs in.
func (h *Hall) Mount(mux *http.ServeMux) {
	mux.Handle("GET /exercise/{token}", route.Guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { web.Page(w, r, h.Games, wording) })))
	for pattern, serve := range map[string]func(*http.Request, *entry, int) (any, error){
		"POST /api/exercise/{token}":       h.visit,
		"POST /api/exercise/{token}/start": h.startAlone,
		"GET /api/exercise/{token}/report": h.ownReport,
	} {
		mux.Handle(pattern, route.Guard(route.Func(func(r *http.Request) (any, error) {
			token := strings.ToLower(r.PathValue("token"))
			h.mu.Lock()
			e := h.passes[token]
			h.mu.Unlock()
			if e == nil {
				return nil, wire.Errorf(wire.CodeDenied, "This link is not known here. Check that you have all of it, or ask your trainer for another.")
			}
			return serve(r, e, slices.IndexFunc(e.People, func(p Player) bool { return p.Token == token }))
		})))
	}
}

func (h *Hall) visit(r *http.Request, e *entry, person int) (_ any, err error) {
	p := e.People[person]
	v := Visit{Title: e.Title, Parts: e.partsOf(p), Unled: e.Unled, Voice: e.Voice}
	if r.URL.Query().Has("briefing") {
		spec, setup, err := h.specify(e)
		if err != nil {
			return nil, err
		}
		seat := spec.Seats[person]
		v.Briefing = opening(setup, e.Seed, game.Role{Controls: seat.Controls})
		v.Briefing.Roles, v.Briefing.Controls = seat.Roles, seat.Describe(setup.Spec)
	}
	seen := sighting{h.Now(), "reading"}
	if r.URL.Query().Has("ready") {
		seen.presence = "ready"
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	e.seen[p.Token], v.State = seen, e.state()
	v.Seat, err = h.seat(e, person)
	return v, err
}

// opening returns what a role sees before play.
func opening(setup *game.Setup, seed uint64, role game.Role) *wire.Welcome {
	return &wire.Welcome{Game: setup.Config.Game, Tick: setup.Spec.Tick, Scene: setup.Spec.Scene, Frame: wire.Frame{View: setup.Rules.New(seed).View(role)}}
}

var errLed = wire.Errorf(wire.CodeDenied, "That is for your trainer to do.")

func (h *Hall) startAlone(r *http.Request, e *entry, _ int) (any, error) {
	if !e.Unled {
		return nil, errLed
	}
	return struct{}{}, h.Start(r.Context(), e.ID)
}

// ownReport is for someone who has practised alone, and so has nobody to hand it to them.
func (h *Hall) ownReport(_ *http.Request, e *entry, person int) (any, error) {
	x := h.snapshot(e)
	if !x.Unled || x.State != Completed {
		return nil, errLed
	}
	d, err := h.World.Debrief(h.Store.Path(recordingOf(x.Runs[len(x.Runs)-1].ID)))
	if err != nil {
		return nil, err
	}
	x.Annotate(d)
	return d.Report(x.People[person].Roles[0])
}
