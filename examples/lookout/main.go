// Lookout is drillhall with one game of its own. A helm steers a boat through
// gates in fog, and a lookout, who sees further, points the way.
//
// It is a module apart, and uses public packages alone. docs/adding-a-game.md
// walks through it.
package main

import (
	"embed"
	"time"

	"github.com/drillhall/drillhall/cli"
	"github.com/drillhall/drillhall/game"
)

func main() { cli.Main(lookout) }

//go:embed view.js view.css
var viewFiles embed.FS

var lookout = game.Game{
	Name: "lookout", Title: "Lookout", Version: 1,
	Presets: []game.Preset{
		game.NewPreset("fog", "the helm sees each gate too late to reach it alone", rules{Duration: time.Minute, Sight: 6, Gap: 16}, check),
	},
	View: viewFiles,
	Phrases: map[string]string{
		"lookout.river":            "The river, with your boat and the next gate",
		"lookout.tally":            "Passed {passed}, missed {missed}",
		"lookout.briefing.helm":    "You cannot see far. Steer where the flag points.",
		"lookout.briefing.lookout": "You can see each gap from afar. Steer the boat to it, or point the way for the helm.",
	},
}
