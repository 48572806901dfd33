// Package ctf is capture the flag as courses on multi-agent systems play it, after
// JGOMAS and pyGOMAS, whose maps and game files it reads.
//
// The Allied side must carry the one flag to its base before time runs out, and
// Axis defends it. Each troop is a role, such as "allied.3", which is also the
// troop's ID everywhere. [Scene] holds what never changes, and [View] what a role
// knows at one tick. Places are in units, eight to a cell of the map, with x to
// the right and z down the page. Angles are in degrees from +x towards +z.
//
// # Controls
//
// Each begins with the troop's ID, as in "allied.3.fire". These are held:
//
//	walk         axis    backwards (-1) or forwards (1); drops the route
//	turn         axis    left (-1) or right (1); drops the route
//	fire         button  shoots along the heading for as long as it is held
//	supply       button  makes packs when pressed, if the rank can
//	call_medic, call_ammo, call_backup
//	             button  each press is the command call, for that service
//
// These are commands:
//
//	go_to {x, z}     walk there, round the walls if Scene.Routes
//	walk_to {x, z}   walk there in a straight line
//	stop {}          drop the route
//	look_at {x, z}   face a point, unless walking
//	shoot_at {x, z}  fire one round
//	call {service}   send a Message with Call and At to teammates who offer it
//	offer {service}, withdraw {service}
//	                 enter the team's directory, or leave it
//	ask {service}    look in the directory; the event "directory" answers
//	send {to, performative, protocol, conversation, content}
//	                 send a Message; to has IDs, names or services, with commas between
//
// # Events
//
// Everyone hears only the last. Each of the others is for one troop.
//
//	arrived     Point    it has reached the end of its route
//	blocked     Point    it has stopped, since there is no way to that goal
//	hit         number   it has lost so much health
//	killed               it is out
//	pack-taken  text     of the kind "medic" or "ammo"
//	flag-taken           it now carries the flag
//	flag-lost            it has fallen with the flag
//	flag-returned        it has sent a fallen flag back to its start
//	message     Message  it has been sent one
//	directory   Listing  it asked
//	refused     text     why a command of its own had no effect
//	won         text     the side, "allied" or "axis"
//
// A [Kit] makes an agent from a few hooks. docs/ctf.md gives the rules, and says
// where they depart from their sources.
package ctf

import (
	_ "embed"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/phrase"
)

//go:embed phrases.json
var phrasesJSON []byte // the client is built with the same file

// Game returns the declaration of capture the flag, with any agents of your own.
func Game(own ...Tactics) game.Game {
	tactics := append([]Tactics{
		{stockAgent, "the stock programs of pyGOMAS, which do not cooperate", func() Hooks { return &Stock{} }},
		{"expert", "fights abreast, spares its friends, shares what it sees and calls for packs", func() Hooks { return &expert{} }},
	}, own...)
	return game.Game{
		Name:    "ctf",
		Title:   "Capture the flag",
		Version: 1,
		Phrases: phrase.MustParse(phrasesJSON),
		Presets: []game.Preset{
			game.NewPreset("pygomas", "the rules of pyGOMAS: routes are found for you, and shots go any way", pygomas(),
				func(p params) (game.Rules, error) { return newRules(p, tactics, false) }),
			game.NewPreset("jgomas", "the rules of JGOMAS: slower, with straight walks and two looks a second", jgomas(),
				func(p params) (game.Rules, error) { return newRules(p, tactics, true) }),
		},
	}
}

// The sides.
const (
	Allied = "allied"
	Axis   = "axis"
)

var sides = [2]string{Allied, Axis}

// The stock ranks.
const (
	Soldier = "soldier"
	Medic   = "medic"
	FieldOp = "fieldop"
)

// The services that the stock ranks offer, and the kinds of pack. [Medic] is one of each too.
const (
	Backup = "backup"
	Ammo   = "ammo"
	Flag   = "flag"
)
