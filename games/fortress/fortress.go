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
	"encoding/json"
	"fmt"

	"github.com/drillhall/drillhall/game"
)

//go:embed phrases.json
var phrasesJSON []byte // the client is built with the same file

// Game returns the declaration of Space Fortress.
func Game() game.Game {
	var phrases map[string]string
	if err := json.Unmarshal(phrasesJSON, &phrases); err != nil {
		panic(err)
	}
	return game.Game{
		Name:    "fortress",
		Title:   "Space Fortress",
		Version: 1,
		Phrases: phrases,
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

// A report gathers what one step has to tell.
type report struct {
	events []game.Event
	hold   game.Millis
}

// newReport has room for a busy tick, so that stepping does not allocate.
func newReport() report { return report{events: make([]game.Event, 0, 16)} }

func (r *report) clear() { r.events, r.hold = r.events[:0], 0 }

// emit reports something that the players can see or hear.
func (r *report) emit(name string) { r.events = append(r.events, game.Event{Name: name}) }

func (r *report) emitValue(name string, value any) {
	r.events = append(r.events, game.Event{Name: name, Value: value})
}

// note reports something that would give away what players must remember.
func (r *report) note(name string, value any) {
	r.events = append(r.events, game.Event{Name: name, To: game.Nobody, Value: value})
}

func (r *report) outcome(done bool) game.Outcome {
	return game.Outcome{Events: r.events, Hold: r.hold, Done: done}
}

// restore fills a blank state from a saved one.
func restore(blank game.State, saved []byte) (game.State, error) {
	if err := json.Unmarshal(saved, blank); err != nil {
		return nil, fmt.Errorf("restoring fortress: %w", err)
	}
	return blank, nil
}

// Each source of chance has its own stream, so that people who play one seed
// differently still meet the same letters and the same symbols.
const (
	spawnStream = iota
	letterStream
	bonusStream
	startStream
)
