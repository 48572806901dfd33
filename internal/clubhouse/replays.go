package clubhouse

import (
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/drillhall/drillhall/internal/replay"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/tournament"
	"github.com/drillhall/drillhall/wire"
)

// A shelf has the matches that one visitor may watch.
type shelf struct {
	t       *tournament.Tournament
	matches []*tournament.Match
}

func (h *House) shelfFor(v *visitor) (shelf, error) {
	latest, err := h.results()
	all := slices.Clone(latest.matches)
	for _, club := range h.clubs {
		if v == club || v == h.teacher {
			for _, practice := range club.now().Practices {
				all = append(all, practice.Matches()...)
			}
		}
	}
	return shelf{h.Tournament, slices.DeleteFunc(all, func(m *tournament.Match) bool {
		return !m.Watchable() || v.team != nil && m.SideOf(v.team.ID) < 0
	})}, err
}

// find returns nil for one that is not there.
func (s shelf) find(id string) *tournament.Match {
	if i := slices.IndexFunc(s.matches, func(m *tournament.Match) bool { return m.ID == id }); i >= 0 {
		return s.matches[i]
	}
	return nil
}

// List implements [replay.Shelf].
func (s shelf) List() (entries []replay.Entry) {
	for _, m := range s.matches {
		entries = append(entries, replay.Entry{ID: m.ID, Detail: m.String()})
	}
	return entries
}

// Name implements [replay.Shelf], with a path.
func (s shelf) Name(id string) (string, bool) {
	m := s.find(id)
	if m == nil {
		return "", false
	}
	return s.t.Recorded(m), true
}

const noSuchMatch = "There is no such match for you to watch. A team can watch only its own, and a link stops working once the match has been played anew with other programs or settings."

func (h *House) match(w http.ResponseWriter, r *http.Request, v *visitor) error {
	s, err := h.shelfFor(v)
	id := r.URL.Query().Get("id")
	if err != nil {
		return err
	} else if s.find(id) == nil {
		return refuse(http.StatusNotFound, noSuchMatch)
	}
	redirect(w, "replay#/"+url.PathEscape(id))
	return nil
}

// watch serves one of the theatre's routes.
func (h *House) watch(to replay.Route) route.Func {
	return func(r *http.Request) (answer any, err error) {
		v := h.caller(r)
		if v == nil {
			return nil, wire.Errorf(wire.CodeDenied, "You are not signed in. Open the link that your teacher gave you, and then this one again.")
		}
		err = v.inTurn(r.Context(), func() error {
			s, err := h.shelfFor(v)
			call := replay.Call{Request: r, Shelf: s}
			if id := r.PathValue("id"); id != "" && err == nil {
				m := s.find(id)
				if call.Side, err = h.admit(v, m); err == nil {
					call.Title = m.String()
				}
			}
			if err == nil {
				answer, err = to.Serve(call)
			}
			return err
		})
		return answer, err
	}
}

// admit makes sure of a match's recording, and returns the side that the visitor is kept to, if any.
func (h *House) admit(v *visitor, m *tournament.Match) (side string, err error) {
	if m == nil {
		return "", wire.Errorf(wire.CodeDenied, noSuchMatch)
	}
	if v.team != nil {
		if own := m.SideOf(v.team.ID); m.Teams[1-own].Agent == "" { // one that is built in has no secrets
			side = h.Tournament.Sides[own]
		}
	}
	if h.Tournament.Recorded(m) != "" {
		return side, nil
	} else if v.team != nil && !v.replays.Allow() {
		return "", wire.Errorf(wire.CodeFlood, "Your team has opened %d new replays in a short while. Wait %.0f seconds.", replayBurst, replayEvery.Seconds())
	}
	_, err, _ = h.recordings.Do(m.ID, func() (any, error) {
		if err := h.chores.Acquire(h.ctx, 1); err != nil {
			return nil, err
		}
		defer h.chores.Release(1)
		return nil, h.Tournament.Record(h.ctx, m)
	})
	if errors.Is(err, tournament.ErrUnrepeatable) {
		err = wire.Errorf(wire.CodeOver, "There is no replay, since %v.", err)
	}
	return side, err
}
