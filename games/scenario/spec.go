package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
)

func axis(name, label, less, more, stick string) game.Control {
	return game.Control{Name: name, Label: label, Kind: game.Axis, Device: game.Keyboard, Bindings: map[game.Device]game.Binding{
		game.Keyboard: {less, more}, game.Joystick: strings.Fields(stick),
	}}
}

// command declares one whose arguments are text, unless a sign follows: # for a
// number, ? for a switch, and " for words that a person types.
func command(name, label string, args ...string) game.Control {
	c := game.Control{Name: name, Label: label, Kind: game.Command}
	for _, arg := range args {
		sign := arg[len(arg)-1]
		kind := cmp.Or(map[byte]game.ArgType{'#': game.NumberArg, '?': game.BoolArg}[sign], game.TextArg)
		c.Args = append(c.Args, game.Arg{Name: strings.TrimRight(arg, `#?"`), Type: kind, Words: sign == '"'})
	}
	return c
}

func aside(c game.Control) game.Control {
	c.Aside = true
	return c
}

var (
	walkerControls = []game.Control{
		axis("walk", "Back and forward", "KeyS", "KeyW", "Axis1+ Axis1-"),
		axis("side", "Step left and right", "KeyA", "KeyD", "Axis0"),
		axis("turn", "Turn", "ArrowLeft", "ArrowRight", "Axis2"),
		command("look", "Look", "heading#", "pitch#"),
		command("go_to", "Go to", "x#", "z#"),
	}
	sayControl      = aside(command("say", "Say", "channel", `text"`))
	traineeControls = []game.Control{
		command("examine", "Examine", "object"),
		command("act", "Act", "action", "object"),
		command("ask", "Ask", "whom", "topic", `text"`),
		command("measure", "Measure", "x#", "z#"),
		command("photograph", "Photograph", "object"),
		command("place", "Place", "item", "x#", "z#"),
		command("take", "Take", "object"),
		command("finish", "Finish"),
	}
	playerControls = []game.Control{
		command("answer", "Answer", "topic"),
		command("improvise", "Improvise", `question"`, `answer"`),
	}
	trainerControls = []game.Control{
		command("inject", "Fire an inject", "name"),
		command("script", "Run script", "text"),
		command("rules", "Replace rules", "text"),
		command("load", "Load a layout", "layout"),
		aside(command("say", "Say to all", `text"`)),
		aside(command("bookmark", "Bookmark", `text"`)),
		aside(command("mark", "Mark", "item", "earned?")),
		command("end", "End"),
	}
)

func (r *rules) newSpec() game.Spec {
	spec := game.Spec{Tick: tick, Scene: r.scene(), Direction: r.announcement(), Patched: true, InTurn: true}
	role := func(id string, outside bool, controls []game.Control) game.Role {
		role := game.Role{Name: id}
		for _, c := range controls {
			c.Name, c.Outside = id+"."+c.Name, outside
			if r.plan { // where a token is moved by go_to, and no key walks
				c.Device, c.Bindings = "", nil
			}
			spec.Controls, role.Controls = append(spec.Controls, c), append(role.Controls, c.Name)
		}
		return role
	}
	for _, m := range r.cast {
		controls := slices.Concat(walkerControls, []game.Control{sayControl}, playerControls)
		if m.Kind == trainee {
			controls = slices.Concat(walkerControls, []game.Control{sayControl}, traineeControls)
		} else if m.Remote {
			controls = controls[len(walkerControls):]
		}
		spec.Roles = append(spec.Roles, role(m.id, false, controls))
	}
	spec.Outsiders = []game.Role{role(trainerID, true, trainerControls)}
	spec.Controls = append(spec.Controls, capabilities.Controls()...)

	spec.Scores = r.declareScores()
	spec.Table = game.Table{Rows: "people", Columns: []game.Column{
		{Name: "person", Path: "id", Type: game.TextArg, Doc: "their role"},
		{Name: "x", Path: "x", Unit: "m", Doc: "their place, to the right on the plan"},
		{Name: "z", Path: "z", Unit: "m", Doc: "their place, down the plan"},
		{Name: "heading", Path: "heading", Unit: "degrees", Doc: "the way that they face, from +x towards +z"},
	}}
	return spec
}

func (r *rules) scene() Scene {
	s := &r.Scenario.Content
	scene := Scene{
		Title: s.Title, About: s.About, Plan: r.plan, Guided: r.Guided, Duration: game.Millis(r.lastTick) * tick,
		Reach: r.Reach, Earshot: r.Earshot, Lens: Lens{lensAngle, lensRange}, Actions: []Choice{}, Items: []Choice{}, Models: []string{},
	}
	for _, m := range r.cast {
		scene.Cast = append(scene.Cast, Part{m.id, m.label, m.Kind == trainee, m.Remote, edited(m.Dialogue, func(q *Question) { q.Answer = "" })})
	}
	for _, a := range s.Actions {
		scene.Actions = append(scene.Actions, Choice{ID: a.ID, Label: a.Label, Alone: a.On == nil})
	}
	for _, item := range s.Items {
		look, _ := dressed(item.Look, nil)
		scene.Items = append(scene.Items, Choice{ID: item.ID, Label: cmp.Or(item.Label, item.ID), Look: &look})
	}
	note := func(look Look) {
		if strings.HasPrefix(look.Model, game.AssetPath) && !slices.Contains(scene.Models, look.Model) {
			scene.Models = append(scene.Models, look.Model)
		}
	}
	for _, l := range append([]layout{{Objects: slices.Concat(s.Objects, s.Items)}}, s.Layouts...) {
		for _, o := range l.Objects {
			note(o.Look)
		}
		for _, row := range l.Scenery {
			note(row.Look)
		}
	}
	return scene
}
