package console

import (
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/desk"
	"github.com/drillhall/drillhall/internal/route"
)

// sample shows how a game would begin, for a page that edits its parameters. It
// reads no file.
func (c *Console) sample(r call, wish desk.Sampling) (any, error) {
	g, err := c.Games.Find(r.PathValue("game"))
	if err != nil {
		return nil, route.Invalidf("%v", err)
	}
	setup, err := g.Configure(wish.Preset, wish.Set)
	if err != nil {
		return desk.Opening{Mistakes: strings.Split(err.Error(), "\n")}, nil
	}
	var everyone game.Role
	for _, role := range setup.Spec.Roles {
		everyone.Controls = append(everyone.Controls, role.Controls...)
	}
	return desk.Opening{Scene: setup.Spec.Scene, View: setup.Rules.New(wish.Seed).View(everyone)}, nil
}
