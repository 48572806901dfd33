// Package driving is the driving game with which Shang and Wang studied how
// people avoid obstacles, and how many they can attend to.
//
// A car crosses a field to a goal, among obstacles that stand or move. Each tick
// the game also works out the paper's measures of danger, so that they are in the
// recording. Package [tactics] analyses them.
//
// Lengths are in pixels and times in ticks. The origin is at the top left, so
// angles run clockwise. docs/driving.md gives the rules, and says where the paper
// had to be interpreted.
package driving

import (
	_ "embed"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/phrase"
	"github.com/drillhall/drillhall/internal/tactics"
)

//go:embed phrases.json
var phrasesJSON []byte // the client is built with the same file

// Game returns the declaration of the driving game.
func Game() game.Game {
	mobile := defaults()
	mobile.Obstacles.Mobile = new(6)
	return game.Game{
		Name:     "driving",
		Title:    "Driving",
		Version:  1,
		Phrases:  phrase.MustParse(phrasesJSON),
		Figures:  tactics.Figures,
		Measures: tactics.Measures(),
		Presets: []game.Preset{
			game.NewPreset("static", "reach the goal past 15 obstacles that stand still", defaults(), newRules),
			game.NewPreset("mobile", "reach the goal past 6 obstacles that move", mobile, newRules),
		},
	}
}
