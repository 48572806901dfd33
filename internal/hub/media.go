package hub

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// What instructions show is named by its hash, which only those who were shown
// the instruction know.

func (h *Hub) media(name string) []byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.studies {
		if content, ok := s.plan.Media[name]; ok {
			return content
		}
	}
	return nil
}

// shown returns an image, a video or a game's asset.
func (h *Hub) shown(name string) []byte {
	if strings.HasSuffix(name, recording.Ext) { // whose header names a study's players
		return nil
	} else if content := h.media(name); content != nil {
		return content
	}
	return asset.Read(name, h.config.Store.Path("."))
}

// serveDemonstration serves a recording as frames, which it works out once.
func (h *Hub) serveDemonstration(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	content := h.media(name)
	if content == nil || !strings.HasSuffix(name, recording.Ext) {
		http.NotFound(w, r)
		return
	}
	once, _ := h.demonstrations.LoadOrStore(name, sync.OnceValues(func() ([]byte, error) { return demonstrate(content, h.config.Games) }))
	text, err := once.(func() ([]byte, error))()
	if err != nil {
		route.Refuse(w, err)
		return
	}
	w.Header().Set("Cache-Control", asset.Immutable)
	route.Compressed(json.RawMessage(text)).ServeHTTP(w, r)
}

// demonstrate reads the stored states and does not play the inputs again, so it
// outlives most changes to the rules.
func demonstrate(content []byte, games game.Catalog) ([]byte, error) {
	r, err := recording.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	setup, err := games.Approximate(r.Header.Config)
	if err != nil {
		return nil, err
	}
	var role game.Role
	for _, seat := range r.Header.Cast {
		role.Controls = append(role.Controls, seat.Controls...)
	}

	d := wire.Demonstration{Game: r.Header.Game, Tick: r.Header.Tick, Scene: setup.Spec.Scene}
	for r.Next() {
		tick := r.Tick()
		state, err := setup.Rules.Restore(tick.State)
		if err != nil {
			return nil, err
		}
		d.Frames = append(d.Frames, wire.Frame{Tick: tick.Tick, Time: tick.Time, Hold: tick.Hold, View: state.View(role), Events: role.Heard(tick.Events)})
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return json.Marshal(d)
}
