package driving

import (
	"encoding/json"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/cue"
)

// A director can disturb the car, by the rules in a knowledge base.

// stretch is the length of path, in pixels, after each of which it is told.
const stretch = 100

var capabilities = cue.Capabilities{
	Relationships: []cue.Signature{
		{Name: "bounced", Doc: "the car has bumped a border"},
		{Name: "travelled", Doc: "it has gone another 100 pixels"},
	},
	Commands: []cue.Signature{
		{Name: "gust", Doc: "adds to the car's velocity", Args: []cue.Arg{{Name: "x", Type: game.NumberArg}, {Name: "y", Type: game.NumberArg}}},
		{Name: "swerve", Doc: "turns it clockwise", Args: []cue.Arg{{Name: "degrees", Type: game.NumberArg}}},
	},
}

type knowledge struct{ cue.Code }

// Load implements [game.Loader].
func (k *knowledge) Load(from *game.Folder, name string) (err error) {
	k.File, k.Line = name, 1
	k.Text, err = from.ReadText(name, 512<<10)
	return err
}

func (r *rules) directed() bool { return r.Director.Name != "" }

func (r *rules) withDirector(spec game.Spec) game.Spec {
	if r.directed() {
		spec.Controls = slices.Concat(spec.Controls, capabilities.Controls())
		spec.Direction = cue.Announcement{Capabilities: capabilities, Logic: cue.Logic{Knowledge: &r.Director.Content.Code}}
	}
	return spec
}

func (s *state) obey(in *game.Input) {
	const strongest = 20 // px/tick
	var args struct{ X, Y, Degrees float64 }
	_ = json.Unmarshal(in.Args, &args) // which have been checked, or are absent when a director comes or goes
	s.Car.Vel = s.Car.Vel.Add(dmath.Vec{X: min(max(args.X, -strongest), strongest), Y: min(max(args.Y, -strongest), strongest)})
	s.Car.Heading = dmath.Normal(s.Car.Heading + min(max(args.Degrees, -360), 360))
}
