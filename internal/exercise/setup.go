package exercise

import (
	"crypto/rand"
	"errors"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/asset"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/store"
	"github.com/drillhall/drillhall/wire"
)

// Add makes an exercise from the scenario as it now stands.
func (h *Hall) Add(t Terms, by string) (Exercise, error) {
	setup, parts, err := h.configure(t)
	if err != nil {
		return Exercise{}, err
	} else if err := t.checkCast(parts); err != nil {
		return Exercise{}, err
	}
	for i, p := range t.People {
		t.People[i] = Player{Name: strings.TrimSpace(p.Name), Roles: p.Roles, Token: strings.ToLower(rand.Text())}
	}
	files, err := h.Library.FS(t.Scenario)
	if err != nil {
		return Exercise{}, err
	}
	now := h.Now()
	e := &entry{record: record{Seed: uint64(uint32(now.UnixNano())), Exercise: Exercise{
		ID: now.Format("20060102-") + strings.ToLower(rand.Text()[:8]), Title: h.title(t.Scenario, files).Title, Made: now.UTC(), By: by, Terms: t, Parts: parts, Runs: []Run{},
	}}}

	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.exercises) >= maxExercises {
		return Exercise{}, route.Invalidf("There can be up to %d exercises. Delete some old ones.", maxExercises)
	}
	if err = store.WriteJSON(h.path(e.ID, configFile), setup.Config); err == nil {
		err = h.save(e)
	}
	if err != nil {
		return Exercise{}, errors.Join(err, os.RemoveAll(h.path(e.ID, ".")))
	}
	h.admit(e)
	return h.describe(e), nil
}

// configure also stores the scenario's models and sounds, where pages can fetch them.
func (h *Hall) configure(t Terms) (*game.Setup, []Casting, error) {
	files, err := h.Library.FS(t.Scenario)
	if err != nil {
		return nil, nil, err
	}
	setup, parts, err := h.World.Configure(files, t)
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return nil, nil, route.Invalidf("That cannot be played: %s.", first)
	}
	return setup, parts, asset.Write(h.Store.Path("."), setup.Assets)
}

func (t *Terms) checkCast(parts []Casting) error {
	taken := map[string]bool{}
	for _, p := range t.People {
		if utf8.RuneCountInString(p.Name) > maxName || len(p.Roles) == 0 {
			return route.Invalidf("Each person needs a part, and a name can have up to %d characters.", maxName)
		}
		for _, role := range p.Roles {
			switch i := slices.IndexFunc(parts, func(c Casting) bool { return c.ID == role }); {
			case i < 0:
				return route.Invalidf("The scenario has no part %.60q. It may have just been changed.", role)
			case taken[role]:
				return route.Invalidf("The part %s has been given out twice.", parts[i].Label)
			case parts[i].Trainee && len(p.Roles) > 1:
				return route.Invalidf("Whoever is %s cannot have another part.", parts[i].Label)
			case t.Unled && !parts[i].Trainee:
				return route.Invalidf("With no trainer, stand-ins play every part but the trainee's.")
			}
			taken[role] = true
		}
	}
	switch {
	case t.Unled && len(t.People) != 1:
		return route.Invalidf("With no trainer, there is one trainee.")
	case t.Voice == "":
	case t.Voice != wire.RecordedNever && t.Voice != wire.RecordedIfAgreed:
		return route.Invalidf("Voice is recorded %q or %q, not %.20q.", wire.RecordedNever, wire.RecordedIfAgreed, t.Voice)
	case t.Unled || len(t.People) == 0 || len(t.People) >= wire.MaxTalkers:
		return route.Invalidf("Voice is for a trainer and from 1 to %d people.", wire.MaxTalkers-1)
	}
	return nil
}
