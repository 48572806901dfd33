package scenario

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/cue"
)

const (
	maxNotes  = 100 // that the state keeps, and likewise bookmarks; the events have them all
	maxRoutes = 20  // of one thing
	maxBoard  = 10_000
)

// An order holds the arguments of one of the director's commands.
type order map[string]any

func (o order) text(name string) string { text, _ := o[name].(string); return text }
func (o order) flag(name string) bool   { flag, _ := o[name].(bool); return flag }
func (o order) number(name string) float64 {
	x, _ := o[name].(float64)
	return rounded(bounded(x))
}

// obey tells the trainer of a command that cannot be carried out.
func (s *state) obey(command string, in game.Input) {
	s.cache.records = nil
	if in.Presence != "" {
		s.Undirected = in.Presence == game.Left
		return
	}
	var o order
	_ = json.Unmarshal(in.Args, &o) // which have been checked
	if err := s.carryOut(command, o); err != nil {
		s.complain(fmt.Errorf("%s: %w", command, err))
	}
}

func (s *state) complain(err error) {
	if err != nil {
		s.note("error", "", err.Error())
	}
}

func (s *state) newNote(earlier []Note, kind, subject, text string) Note {
	n := Note{1, s.now(), kind, subject, text}
	if earlier != nil {
		n.N = earlier[len(earlier)-1].N + 1
	}
	return n
}

func (s *state) note(kind, subject, text string) {
	n := s.newNote(s.Notes, kind, subject, text)
	s.Notes = added(s.Notes, n, maxNotes)
	s.emit("noted", trainerID, n)
	switch kind {
	case "error":
		s.Faults++
	case "inject":
		s.post(kind, subject, "fired at "+cue.Clock(s.now()))
	case "plan":
		s.emit("planned", trainerID, text)
	}
}

// post sets an entry of the board, or with no text removes it.
func (s *state) post(kind, subject, text string) {
	const kinds = 20
	entries := with(s.Board[kind], subject, text)
	if text == "" {
		delete(entries, subject)
	}
	if board := with(s.Board, kind, entries); len(entries) <= maxBoard && len(board) <= kinds {
		maps.DeleteFunc(board, func(_ string, entries map[string]string) bool { return len(entries) == 0 })
		s.Board = board
	}
}

func (s *state) carryOut(command string, o order) error {
	switch id := o.text("id"); command {
	case "spawn":
		return s.spawn(id, o)
	case "remove":
		if s.Objects[id] == nil {
			return fmt.Errorf("there is no object %.60q here", id)
		}
		s.put(id, nil)
	case "say":
		return s.narrate(id, o.text("channel"), o.text("text"))
	case cue.MarkCommand:
		return s.mark(Mark{Item: o.text("item"), Earned: o.flag("earned"), By: o.text("by")})
	case "load_layout":
		return s.change(o.text("layout"))
	case "finish":
		s.close()
	case cue.NoteCommand:
		s.note(o.text("kind"), o.text("subject"), o.text("text"))
	case cue.BoardCommand:
		s.post(o.text("kind"), o.text("subject"), o.text("text"))
	default:
		return s.edit(id, func(t *Thing, hidden *secrets) error { return s.alter(command, o, t, hidden) })
	}
	return nil
}

// edit changes a person, or a copy of an object.
func (s *state) edit(id string, change func(*Thing, *secrets) error) error {
	if p := s.People[id]; p != nil {
		return change(&p.Thing, &p.secrets)
	} else if s.Objects[id] == nil {
		return fmt.Errorf("there is no object or figure %.60q here", id)
	}
	e := *s.Objects[id]
	err := change(&e.Thing, &e.secrets)
	if err == nil {
		s.put(id, &e)
	}
	return err
}

// alter carries out the commands of the paper's Table 1, and describe.
func (s *state) alter(command string, o order, t *Thing, hidden *secrets) error {
	switch name := o.text("name"); command {
	case "set_collision":
		t.Solid = o.flag("flag")
	case "set_visibility":
		t.Hidden = !o.flag("flag")
	case "set_rendering_bounding_box":
		t.Box = o.flag("flag")
	case "describe":
		hidden.Finding = o.text("text")
	case "set_player_position":
		t.X, t.Y, t.Z = o.number("x"), o.number("y"), o.number("z")
		t.Roll, t.Heading, t.Pitch, hidden.Journey = o.number("x_rot"), heading(o.number("y_rot")), o.number("z_rot"), nil
	case "set_player_animation":
		if m, builtIn := models[t.Model]; builtIn && !slices.Contains(m.animations, name) {
			return fmt.Errorf("a %s has no animation %.60q, only %v", t.Model, name, m.animations)
		} else if o.flag("flag") {
			t.Animation = name
		} else if t.Animation == name {
			t.Animation = ""
		}
	case "add_route_animation":
		return addRoute(o, hidden)
	case "set_route_animation":
		r, ok := hidden.Routes[name]
		if !ok {
			return fmt.Errorf("%s has no route %.60q", o.text("id"), name)
		}
		j := journey{Route: name, Loop: r.Loop || o.flag("loop"), Playing: o.flag("playing")}
		if old := hidden.Journey; old != nil && old.Route == name {
			j.Time = old.Time
		}
		hidden.Journey = &j
	default:
		return s.alterSound(command, o, t)
	}
	return nil
}

func addRoute(o order, hidden *secrets) error {
	r := route{Duration: game.Millis(1000 * o.number("duration")), Loop: o.flag("loop")}
	for i := range r.Points {
		for j, axis := range "xyz" {
			r.Points[i][j] = o.number(fmt.Sprintf("p%d%c", i+1, axis))
		}
	}
	routes := with(hidden.Routes, o.text("name"), r)
	if r.Duration < tick {
		return errors.New("the duration is in seconds, and at least 0.05")
	} else if len(routes) > maxRoutes {
		return fmt.Errorf("a thing can have up to %d routes", maxRoutes)
	}
	hidden.Routes = routes
	return nil
}

// newSound returns a silent one, or nil if there is none of that name.
func (s *state) newSound(name string) *Sound {
	const loudWithin, heardWithin = 3, 60
	if own := find(s.Scenario.Content.Sounds, name, (*sound).id); own != nil {
		return &Sound{Source: own.File, Loop: own.Loop, Min: loudWithin, Max: heardWithin}
	} else if loop, ok := sounds[name]; ok {
		return &Sound{Source: name, Loop: loop, Min: loudWithin, Max: heardWithin}
	}
	return nil
}

func (s *state) alterSound(command string, o order, t *Thing) error {
	sound := t.Sound
	switch {
	case command == "set_3d_sound":
		if sound = s.newSound(o.text("file")); sound == nil {
			return fmt.Errorf("there is no sound %.60q", o.text("file"))
		}
	case sound == nil && command == "stop_sound":
		return nil
	case sound == nil:
		return fmt.Errorf("%s has no sound; give it one with Set3DSound", o.text("id"))
	}
	sound = new(*sound)
	switch command {
	case "play_sound":
		sound.Since = s.now()
	case "stop_sound":
		sound.Since = 0
	case "set_sound_distance":
		sound.Min, sound.Max = o.number("min"), o.number("max")
		if sound.Min < 0 || sound.Max <= sound.Min {
			return errors.New("the least distance must be 0 or more, and less than the greatest")
		}
	}
	t.Sound = sound
	return nil
}

// spawn replaces any object that has the ID.
func (s *state) spawn(id string, o order) error {
	like, content := o.text("like"), &s.Scenario.Content
	pattern := cmp.Or(find(content.Objects, like, (*object).id), find(content.Items, like, (*object).id))
	if _, builtIn := models[like]; pattern == nil && builtIn {
		pattern = &object{id, prop{Look: Look{Model: like}}}
	}
	switch {
	case pattern == nil:
		return fmt.Errorf("there is no object, item or model %.60q to copy", like)
	case !idForm.MatchString(id) || s.member(id) != nil:
		return fmt.Errorf("%.60q cannot be a new object's ID", id)
	case len(s.Objects) >= maxObjects:
		return fmt.Errorf("there can be up to %d objects", maxObjects)
	}
	e := s.newEntity(*pattern)
	e.X, e.Z, e.Heading, e.Hidden = o.number("x"), o.number("z"), heading(o.number("heading")), false
	s.put(id, e)
	return nil
}

func (s *state) narrate(id, channel, text string) error {
	line := Line{By: id, Channel: cmp.Or(channel, near), Text: text}
	m, e := s.member(id), s.Objects[id]
	switch {
	case !slices.Contains([]string{near, radio, everywhere}, line.Channel):
		return fmt.Errorf("there is no channel %.60q; choose from: near, radio, all", channel)
	case id == "":
		s.speak(Line{Channel: everywhere, Text: text}, nil)
	case m != nil && m.Remote:
		s.speak(Line{By: id, Label: m.label, Channel: radio, Text: text}, nil)
	case m != nil:
		line.Label = m.label
		s.speak(line, &s.People[id].Thing)
	case e != nil:
		line.Label = e.Label
		s.speak(line, &e.Thing)
	default:
		return fmt.Errorf("there is no object or person %.60q here", id)
	}
	return nil
}

// mark leaves a verdict by hand to the trainer, and an earned mark with its first time.
func (s *state) mark(m Mark) error {
	if find(s.tasks, m.Item, (*task).id) == nil {
		return fmt.Errorf("the checklist has no task %.60q", m.Item)
	} else if old := s.Marks[m.Item]; old.Hand && !m.Hand || old.Earned && m.Earned {
		return nil
	}
	m.Time = s.now()
	if s.member(m.By) == nil {
		m.By = ""
	}
	s.Marks = with(s.Marks, m.Item, m)
	s.emit("marked", trainerID, m)
	return nil
}

func (s *state) change(layout string) error {
	if s.grounds[layout] == nil {
		return fmt.Errorf("there is no layout %.60q", layout)
	}
	s.load(layout)
	s.emit(cue.Loaded, game.Everyone, map[string]string{"layout": layout})
	return nil
}
