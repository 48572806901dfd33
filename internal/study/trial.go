package study

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
)

var trialKeys = keys{
	required: []string{"game"},
	optional: []string{"preset", "set", "adapt", "roles", "devices", "fallback", "bindings", "instructions", "emphasis", "interpolate", "coach"},
}

// A trial is a [Trial] with what the higher levels need to check its uses.
type trial struct {
	*Trial // whose Setup is nil if the game or preset is unknown

	pos          pos
	fields       map[string]*node
	instructions []*Instruction
	emphasis     *node
	roles        table[*Role]

	// provisional says that Setup lacks a mistaken parameter which might have
	// added or removed controls.
	provisional bool

	sources map[string][]source // that each control may be on
	checked map[string]bool     // sets of roles whose sources have been compared
}

// trial reads all of a trial but its roles, which are for [checker.shareControls].
func (c *checker) trial(name string, n *node) *trial {
	f := c.fields(n, "a trial", trialKeys)
	t := &trial{
		Trial:        &Trial{Name: name, Interpolate: f["interpolate"] == nil || c.yes(f["interpolate"])},
		pos:          n.pos,
		fields:       f,
		instructions: c.pages(f["instructions"]),
		emphasis:     f["emphasis"],
		sources:      map[string][]source{},
		checked:      map[string]bool{},
	}
	if g, preset, ok := c.preset(f["game"], f["preset"]); ok {
		t.game = g
		c.configure(t, g, preset)
		t.adapt = c.adaptations(t, preset)
	}
	c.canEmphasise(t.emphasis, t)
	return t
}

func (c *checker) preset(gameName, presetName *node) (g game.Game, p game.Preset, ok bool) {
	games := choice.Names(c.games, func(g game.Game) string { return g.Name })
	name, ok := c.word(gameName, "there is no game", games)
	if !ok {
		return g, p, false
	}
	g = c.games[slices.Index(games, name)]
	if presetName == nil {
		return g, g.Presets[0], true
	}
	presets := choice.Names(g.Presets, func(p game.Preset) string { return p.Name })
	if name, ok = c.word(presetName, g.Name+" has no preset", presets); !ok {
		return g, p, false
	}
	return g, g.Presets[slices.Index(presets, name)], true
}

// settings are the contents of a trial's "set", by dotted name.
type settings struct {
	params   table[game.Param]
	entries  map[string]entry
	values   map[string]string
	mistaken []string // names whose values are left out
}

// configure gives t its setup. If some parameters are mistaken it does without
// them, so that the rest of the trial can be checked in the same run.
func (c *checker) configure(t *trial, g game.Game, preset game.Preset) {
	s := &settings{entries: map[string]entry{}, values: map[string]string{}}
	for _, p := range preset.Params {
		s.params.add(p.Name, p)
	}
	at := t.pos
	if set := t.fields["set"]; set != nil {
		at = set.pos
		c.settings(s, "", set)
	}

	setup, err := g.ConfigureIn(gameFiles{c}, preset.Name, s.values)
	for _, err := range unjoin(err) {
		var name string
		if paramErr, ok := errors.AsType[*game.ParamError](err); ok {
			name = paramErr.Name
		}
		switch e, given := s.entries[name]; {
		case !given:
			c.errorf(at, "%v", err)
		case s.params.has(name):
			c.errorf(e.value.pos, "%v", err)
		default:
			c.errorf(e.key.pos, "%v", err)
		}
		s.mistaken = append(s.mistaken, name)
		delete(s.values, name)
	}
	if err != nil {
		// A further complaint might only be due to what was left out.
		if setup, err = g.ConfigureIn(gameFiles{c}, preset.Name, s.values); err != nil {
			return
		}
	}
	t.Setup = setup
	maps.Copy(c.assets, setup.Assets)
	for _, warning := range setup.Spec.Warnings {
		c.warnings = append(c.warnings, fmt.Sprintf("%s:%d:%d: warning: %s", at.file, at.line, at.col, warning))
	}
	t.provisional = slices.ContainsFunc(s.mistaken, func(name string) bool {
		kind := s.params.byName[name].Type
		return kind != "duration" && kind != "number"
	})
}

// unjoin undoes [errors.Join].
func unjoin(err error) (all []error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			all = append(all, unjoin(err)...)
		}
	} else if err != nil {
		all = []error{err}
	}
	return all
}

// settings adds the parameters in the mapping n, whose names start with prefix.
func (c *checker) settings(s *settings, prefix string, n *node) {
	entries, ok := c.entries(n)
	if !ok {
		s.mistaken = append(s.mistaken, prefix)
	}
	for _, e := range entries {
		name, known := spelling(prefix+e.key.text, s.params.names)
		if first, ok := s.entries[name]; ok {
			c.twice(&node{pos: e.key.pos, text: name}, first.key)
			continue
		}
		if !known && e.value.shape == mapping && len(name) <= maxKey {
			c.settings(s, name+".", c.filled(e.value))
			continue
		}
		s.entries[name] = e
		if !known {
			s.values[name] = "" // for the game to refuse
		} else if text, ok := c.setting(s.params.byName[name], e.value); ok {
			s.values[name] = text
		} else {
			s.mistaken = append(s.mistaken, name)
		}
	}
}

// setting returns the value of a parameter as the text that the game reads.
func (c *checker) setting(p game.Param, n *node) (text string, ok bool) {
	if p.Type != "list" || n.shape != list {
		return c.text(n)
	}
	items, ok := c.items(c.filled(n))
	texts := make([]string, len(items))
	for i, item := range items {
		text, good := c.text(item)
		if strings.Contains(text, ",") {
			c.errorf(item.pos, "%s cannot hold a comma", item.label)
			good = false
		}
		texts[i], ok = text, ok && good
	}
	return strings.Join(texts, ","), ok
}

// rules names the trial's game in messages.
func (t *trial) rules() string {
	return t.Setup.Config.Game + " (preset " + t.Setup.Config.Preset + ")"
}

// agents returns the kinds of agent that can play the trial, or else coach it.
func (t *trial) agents(coach bool) []string {
	kinds := slices.DeleteFunc(agent.Kinds(t.Setup), func(k agent.Kind) bool { return k.Coach != coach })
	return choice.Names(kinds, func(k agent.Kind) string { return k.Name })
}

// scores returns the names of the trial's scores, measures included.
func (t *trial) scores() []string {
	return choice.Names(t.Setup.Spec.Scores, func(s game.Score) string { return s.Name })
}
