// Package fortress is Space Fortress, the game that psychologists have used
// since 1989 to study how complex skills are learned.
//
// There is no single Space Fortress, so the package holds three sets of rules
// that share their controls, the tapper task and one [View]:
//
//   - classic, the whole game, after the PC version of 1990, whose
//     switches also make the part tasks;
//   - aiming, the screening task that came with it;
//   - autoturn and youturn, the reduced games from Carnegie Mellon (CMU).
//
// docs/fortress.md gives the rules, and says where they depart from their sources.
package fortress

import (
	_ "embed"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/phrase"
)

//go:embed phrases.json
var phrasesJSON []byte // the client is built with the same file

// Game returns the declaration of Space Fortress.
func Game() game.Game {
	return game.Game{
		Name:    "fortress",
		Title:   "Space Fortress",
		Version: 1,
		Phrases: phrase.MustParse(phrasesJSON),
		Presets: append([]game.Preset{
			game.NewPreset("classic", "the whole game, with mines, bonuses and four scores",
				classicDefaults(), func(p classicParams) (game.Rules, error) { return newClassicRules(p, false) }),
			game.NewPreset("autoturn", "CMU's reduced game, in which the ship always faces the fortress",
				cmuDefaults(true), newCMURules),
			game.NewPreset("youturn", "CMU's reduced game, in which the player turns the ship",
				cmuDefaults(false), newCMURules),
			game.NewPreset("aiming", "the screening task: turn and shoot still mines",
				aimingDefaults(), newAimingRules),
		}, partTasks()...),
	}
}
