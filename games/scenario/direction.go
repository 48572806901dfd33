package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/cue"
)

// This file says what the director is told. commands.go has what it can do.

func named(name string, kinds ...string) cue.Arg { return cue.Arg{Name: name, Of: kinds} }
func flag(name string) cue.Arg                   { return cue.Arg{Name: name, Type: game.BoolArg} }

func numbers(names string) (args []cue.Arg) {
	for name := range strings.FieldsSeq(names) {
		args = append(args, cue.Arg{Name: name, Type: game.NumberArg})
	}
	return args
}

func usually(value any, args ...cue.Arg) []cue.Arg {
	return edited(args, func(a *cue.Arg) { a.Default = value })
}

func signature(name, aliases, doc string, args ...[]cue.Arg) cue.Signature {
	return cue.Signature{Name: name, Aliases: strings.Fields(aliases), Doc: doc, Args: slices.Concat(args...)}
}

func relationship(name, verb, doc string, args ...cue.Arg) cue.Signature {
	return cue.Signature{Name: name, Verb: verb, Doc: doc, Args: args}
}

func after(joint string, a cue.Arg) cue.Arg {
	a.Joint = joint
	return a
}

var capabilities = func() cue.Capabilities {
	type list = []cue.Arg
	thing, zone, item := named("object", "object", "person"), named("zone", "zone"), named("item", "item")
	id, doer, text := list{named("id", "object", "person")}, named("by", "person"), named("text")
	by, topic := after("by", doer), after("about", named("topic", "topic"))
	entry := list{named("kind"), named("subject"), text}
	return cue.Capabilities{
		Entities: []string{"object", "person", "zone", "item", "model", "sound", "action", "topic", "task", "inject", "layout"},
		Relationships: []cue.Signature{
			relationship("examined", "", "a trainee has examined something", thing, by),
			relationship("acted", "been done", "a trainee has done an action", named("action", "action"), after("to", thing), by),
			relationship("asked", "", "a trainee has put a question", named("whom", "person"), topic, by),
			relationship("answered", "answered", "a role player has answered", doer, topic),
			relationship("said", "spoken", "someone has spoken", after("on the channel", named("channel")), named("by", "person", "object")),
			relationship("measured", "", "a tape has run from one thing to another, or along one",
				thing, after("to", named("other", "object", "person")), by, after("with a length in metres of", numbers("metres")[0])),
			relationship("photographed", "", "something was in a photograph", thing, by),
			relationship("placed", "", "a trainee has put down an item", item, after("in", zone), by, after("as", cue.Arg{Name: "object", Makes: "object"})),
			relationship("taken", "been picked up", "a trainee has picked one up", item, after("in", zone), by, after("as", named("object"))),
			relationship("entered", "entered", "someone has come into a zone", after("the zone", zone), doer),
			relationship("left", "left", "someone has gone out of one", after("the zone", zone), doer),
			relationship("finished", "finished", "a trainee says that they are done", doer),
			relationship("marked", "", "a task has been marked", named("item", "task"), after("as earned", flag("earned")), after("for", doer)),
			relationship(cue.Injected, "", "the trainer has fired an inject", named("inject", "inject")),
			relationship(cue.Loaded, "", "a layout has been loaded", named("layout", "layout")),
		},
		Commands: []cue.Signature{
			signature("set_collision", "SetCollision", "makes it solid or not", id, list{flag("flag")}),
			signature("set_visibility", "SetVisibility SetVisiblity", "shows or hides it", id, list{flag("flag")}),
			signature("set_player_position", "SetPlayerPosition", "moves it, and sets its roll, heading and pitch", id, numbers("x y z"), usually(0, numbers("x_rot y_rot z_rot")...)),
			signature("set_player_animation", "SetPlayerAnimation", "plays or stops an animation", id, list{flag("flag"), named("name")}),
			signature("set_3d_sound", "Set3DSound", "attaches a sound", id, list{named("file", "sound")}),
			signature("play_sound", "PlaySound", "starts its sound", id),
			signature("stop_sound", "StopSound", "stops its sound", id),
			signature("set_sound_distance", "SetSoundDistance", "sets where its sound begins to fade, and where it is gone", id, numbers("min max")),
			signature("set_rendering_bounding_box", "SetRenderingBoundingBox", "shows or hides its bounds", id, list{flag("flag")}),
			signature("add_route_animation", "AddRouteAnimation", "gives it a route through four points, which takes so many seconds",
				id, numbers("p1x p1y p1z p2x p2y p2z p3x p3y p3z p4x p4y p4z duration"), list{flag("loop"), named("name")}),
			signature("set_route_animation", "SetRouteAnimation", "sends it along a route, or halts it", id, list{flag("loop"), flag("playing"), named("name")}),
			signature("spawn", "", "adds an object, like one of the scenario's or a built-in model",
				list{{Name: "id", Makes: "object"}, named("like", "model")}, numbers("x z"), usually(0, numbers("heading")...)),
			signature("remove", "", "takes an object away", list{named("id", "object")}),
			signature("say", "", "has it speak; with an ID of \"\", narrates", usually("", id...), list{text}, usually("", named("channel"))),
			signature("describe", "", "changes what examining it finds", id, list{text}),
			signature(cue.MarkCommand, "", "marks a task", list{named("item", "task")}, usually(true, flag("earned")), usually("", named("by"))),
			signature("load_layout", "", "changes the layout", list{named("layout", "layout")}),
			signature("finish", "", "ends the exercise"),
			signature(cue.NoteCommand, "", "tells the trainer", entry),
			signature(cue.BoardCommand, "", "shows the trainer how something stands", entry),
		},
	}
}()

func (r *rules) announcement() cue.Announcement {
	s := &r.Scenario.Content
	a := cue.Announcement{Capabilities: capabilities, Layout: r.Layout, Logic: r.logic()}
	label := func(kind, id, label string) {
		a.Entities = append(a.Entities, cue.Entity{ID: id, Kind: kind, Label: label})
	}
	add := func(kind string, ids ...string) {
		for _, id := range ids {
			label(kind, id, "")
		}
	}
	for _, item := range s.Items {
		label("item", item.ID, item.Label)
	}
	add("model", slices.Concat(ids(slices.Concat(s.Objects, s.Items), (*object).id), slices.Sorted(maps.Keys(models)))...)
	add("sound", s.soundNames()...)
	for _, action := range s.Actions {
		label("action", action.ID, action.Label)
	}
	for _, t := range r.tasks {
		label("task", t.ID, t.Text)
	}
	for _, in := range s.Injects {
		label("inject", in.ID, in.Label)
	}
	for _, role := range s.Roles {
		add("topic", ids(role.Dialogue, (*Question).id)...)
	}

	for _, l := range s.Layouts {
		label("layout", l.ID, l.Label)
		here := cue.Layout{Name: l.ID}
		for _, o := range l.Objects {
			e := cue.Entity{ID: o.ID, Kind: "object", Label: o.Label, Tags: o.Tags}
			if o.At != nil {
				e.X, e.Z = o.At[0], o.At[1]
			}
			here.Entities = append(here.Entities, e)
		}
		for _, z := range l.Zones {
			here.Entities = append(here.Entities, cue.Entity{ID: z.ID, Kind: "zone", Label: z.Label, Tags: z.Tags, X: z.At[0], Z: z.At[1]})
		}
		for _, m := range r.cast {
			e := cue.Entity{ID: m.id, Kind: "person", Label: m.label, Tags: append([]string{m.ID, m.Kind}, m.Tags...)}
			if start := find(l.Starts, m.ID, (*start).id); start != nil {
				e.X, e.Z = start.At[0], start.At[1]
			}
			here.Entities = append(here.Entities, e)
		}
		a.Layouts = append(a.Layouts, here)
	}
	return a
}

func (r *rules) logic() cue.Logic {
	s := &r.Scenario.Content
	logic := cue.Logic{Script: s.Script, Knowledge: s.Knowledge, Plan: r.Plan}
	for _, in := range s.Injects {
		i := cue.Inject{Name: in.ID, When: in.When, Do: in.Do}
		if in.At != nil {
			i.At = new(float64(game.ToMillis(*in.At) / 1000))
		}
		logic.Injects = append(logic.Injects, i)
	}
	for _, t := range r.tasks {
		if t.When != nil {
			logic.Marks = append(logic.Marks, cue.Mark{Name: t.ID, When: *t.When})
		}
	}
	if g := r.Generate; r.generates() {
		logic.Plan, logic.Generate = "", &cue.Aim{}
		for objective := range strings.FieldsFuncSeq(g.Objectives, func(c rune) bool { return c == ',' }) {
			logic.Generate.Objectives = append(logic.Generate.Objectives, strings.TrimSpace(objective))
		}
		if g.Length != nil {
			logic.Generate.Length = float64(game.ToMillis(*g.Length) / 1000)
		}
		if g.Difficulty != nil {
			logic.Generate.Difficulty = *g.Difficulty
		}
	}
	return logic
}
