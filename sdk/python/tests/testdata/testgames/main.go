// Testgames is drillhall with games that the Python package has never heard of.
package main

import (
	"slices"

	"github.com/drillhall/drillhall/cli"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/testgame"
)

// unpacked hides all but the plain rules.
type unpacked struct{ game.Rules }

// steered is patrol as it would be declared for a joystick.
type steered struct {
	game.Rules
	game.Packer
}

func (r steered) Spec() game.Spec {
	spec := r.Rules.Spec()
	spec.Controls = slices.Clone(spec.Controls)
	for i := range spec.Controls {
		spec.Controls[i].Device = game.Joystick
	}
	return spec
}

func variant(name string, wrap func(game.Rules) game.Rules) game.Game {
	return game.Game{Name: name, Version: 1, Presets: []game.Preset{
		game.NewPreset("standard", "the only one", struct{}{}, func(struct{}) (game.Rules, error) {
			setup, err := testgame.Game().Configure("", nil)
			if err != nil {
				return nil, err
			}
			return wrap(setup.Rules), nil
		}),
	}}
}

func main() {
	cli.Main(testgame.Game(),
		variant("unpacked", func(r game.Rules) game.Rules { return unpacked{r} }),
		variant("steered", func(r game.Rules) game.Rules { return steered{r, r.(game.Packer)} }))
}
