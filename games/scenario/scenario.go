// Package scenario is a world in which people walk about, look into things and talk.
// What is in it, and what they ought to do there, comes from files: see
// docs/scenarios.md. What happens next comes from a director, whose commands are inputs.
//
// Places are in metres, with x to the right and z down the plan, and y up. Headings are
// in degrees from +x towards +z. A model faces +x, and stands on its origin.
//
// # Controls
//
// Each person is a role, such as "officer.1", whose ID begins its controls and names
// its figure in the world. Everyone with a figure has these:
//
//	walk, side, turn     axes: forwards (1), to the right (1), to the right (1)
//	look {heading, pitch}  face that way; pitch is up from level, and only for show
//	go_to {x, z}         walk there round what is solid; on the plan, be there at once
//
// Everyone can talk, on the channel "near" or "radio":
//
//	say {channel, text}
//
// A trainee also has these. An object is a key of [View.Objects] or [View.People].
//
//	examine {object}         read its finding into their notes
//	act {action, object}     one of [Scene.Actions]; object is "" if it needs none
//	ask {whom, topic, text}  a role player's [Question], or with no topic, their own words
//	measure {x, z}           put down one end of the tape, and then the other
//	photograph {object}      what is ahead, after turning to any object that is named
//	place {item, x, z}, take {object}
//	finish {}                the exercise ends when all who are there have said so
//
// A role player has these:
//
//	answer {topic}               from the script; with no topic, that they cannot say
//	improvise {question, answer} which adds to the script
//
// The trainer has no figure, and these:
//
//	inject {name}, script {text}, rules {text}    for the director
//	load {layout}, say {text}, bookmark {text}, end {}
//	mark {item, earned}      by hand, which the director cannot then change
//
// # Events
//
// What a person does is an event with a [Deed], which they hear, and "refused" tells them
// why not, with the key of a phrase. The trainer hears "said" with a [Line], or in a
// pause "remarked". They also hear "marked", "noted" with a [Note], "improvised" with a
// [Question], "bookmark" and "planned".
package scenario

import (
	_ "embed"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/phrase"
)

//go:embed phrases.json
var phrasesJSON []byte // the client is built with the same file

type params struct {
	Scenario game.File[Scenario] `param:"scenario" doc:"a built-in name, a scenario's folder or its scenario.yaml"`
	Layout   string              `param:"layout" doc:"the one that play begins in; by default the scenario's first"`
	Guided   bool                `param:"guided" doc:"prompt trainees with their next task; otherwise they are assessed"`
	Trainees *int                `param:"trainees" range:"1..32" doc:"how many take the first trainee's role, if not as the scenario says"`
	Duration *time.Duration      `param:"duration" range:"2s..4h" doc:"the time limit, if not as the scenario says"`
	Plan     string              `param:"plan" doc:"which of the knowledge base's events happen, as in \"0:30 one; 2:10 another\", or generate, for a fresh sequence from each seed"`
	Generate struct {
		Length     *time.Duration `param:"length" range:"20s..4h" doc:"of a generated sequence; by default 10 minutes, or less if there are few events"`
		Difficulty *int           `param:"difficulty" range:"1..5" doc:"its events' mean difficulty"`
		Objectives string         `param:"objectives" doc:"what it must train, with commas between"`
	} `param:"generate"`
	Speed   float64 `param:"speed" range:"0.5..5" unit:"m/s" doc:"of walking"`
	Reach   float64 `param:"reach" range:"1..20" unit:"m" doc:"within which things can be examined and handled"`
	Earshot float64 `param:"earshot" range:"1..100" unit:"m" doc:"within which talk is heard"`
}

// Game returns the declaration of the scenario world.
func Game() game.Game {
	defaults := params{Scenario: game.File[Scenario]{Name: BuiltIn()[0]}, Speed: 2.5, Reach: 2.5, Earshot: 10}
	preset := func(name, doc string) game.Preset {
		return game.NewPreset(name, doc, defaults, func(p params) (game.Rules, error) { return newRules(p, name == "plan") })
	}
	return game.Game{
		Name:    "scenario",
		Title:   "Scenario",
		Version: 1,
		Phrases: phrase.MustParse(phrasesJSON),
		Presets: []game.Preset{
			preset("3d", "people walk about in three dimensions"),
			preset("plan", "people move tokens on a drawing, as with pen and paper"),
		},
	}
}
