package study

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/director"
	"github.com/drillhall/drillhall/internal/form"
)

var trialKeys = form.Keys{
	Required: []string{"game"},
	Optional: []string{"preset", "set", "adapt", "roles", "devices", "fallback", "bindings", "instructions", "emphasis", "interpolate", "lag", "coach"},
}

// A trial is a [Trial] with what the higher levels need to check its uses.
type trial struct {
	*Trial // whose Setup is nil if the game or preset is unknown

	pos          blame.Pos
	fields       map[string]*form.Node
	instructions []*Instruction
	emphasis     *form.Node
	roles        form.Table[*Role]

	// provisional says that Setup lacks a mistaken parameter which might have
	// added or removed controls.
	provisional bool

	sources map[string][]source // that each control may be on
	checked map[string]bool     // sets of roles whose sources have been compared
}

// trial reads all of a trial but its roles, which are for [checker.shareControls].
func (c *checker) trial(name string, n *form.Node) *trial {
	f := c.Fields(n, "a trial", trialKeys)
	t := &trial{
		Trial:        &Trial{Name: name, Interpolate: f["interpolate"] == nil || c.Yes(f["interpolate"])},
		pos:          n.Pos,
		fields:       f,
		instructions: c.pages(f["instructions"]),
		emphasis:     f["emphasis"],
		sources:      map[string][]source{},
		checked:      map[string]bool{},
	}
	t.Lag = game.ToMillis(c.Duration(f["lag"], 0, time.Second))
	if g, preset, ok := c.preset(f["game"], f["preset"]); ok {
		t.game = g
		c.configure(t, g, preset)
		t.adapt = c.adaptations(t, preset)
	}
	c.canEmphasise(t.emphasis, t)
	return t
}

func (c *checker) preset(gameName, presetName *form.Node) (g game.Game, p game.Preset, ok bool) {
	games := choice.Names(c.games, func(g game.Game) string { return g.Name })
	name, ok := c.Word(gameName, "there is no game", games)
	if !ok {
		return g, p, false
	}
	g = c.games[slices.Index(games, name)]
	if presetName == nil {
		return g, g.Presets[0], true
	}
	presets := choice.Names(g.Presets, func(p game.Preset) string { return p.Name })
	if name, ok = c.Word(presetName, g.Name+" has no preset", presets); !ok {
		return g, p, false
	}
	return g, g.Presets[slices.Index(presets, name)], true
}

// settings are the contents of a trial's "set", by dotted name.
type settings struct {
	params   form.Table[game.Param]
	entries  map[string]form.Entry
	values   map[string]string
	mistaken []string // names whose values are left out
}

// configure gives t its setup. If some parameters are mistaken it does without
// them, so that the rest of the trial can be checked in the same run.
func (c *checker) configure(t *trial, g game.Game, preset game.Preset) {
	s := &settings{entries: map[string]form.Entry{}, values: map[string]string{}}
	for _, p := range preset.Params {
		s.params.Add(p.Name, p)
	}
	at := t.pos
	if set := t.fields["set"]; set != nil {
		at = set.Pos
		c.settings(s, "", set)
	}

	setup, err := g.ConfigureIn(gameFiles{c}, preset.Name, s.values)
	for _, err := range blame.Each(err) {
		var name string
		if paramErr, ok := errors.AsType[*game.ParamError](err); ok {
			name = paramErr.Name
		}
		switch e, given := s.entries[name]; {
		case !given:
			c.Errorf(at, "%v", err)
		case s.params.Has(name):
			c.Errorf(e.Value.Pos, "%v", err)
		default:
			c.Errorf(e.Key.Pos, "%v", err)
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
	if mistakes, ok := errors.AsType[blame.Mistakes](director.CheckGame(setup.Spec)); ok {
		for _, m := range mistakes {
			c.Errorf(at, "%v", m)
		}
	}
	maps.Copy(c.assets, setup.Assets)
	for _, warning := range setup.Spec.Warnings {
		c.warnings = append(c.warnings, fmt.Sprintf("%s:%d:%d: warning: %s", at.File, at.Line, at.Col, warning))
	}
	t.provisional = slices.ContainsFunc(s.mistaken, func(name string) bool {
		kind := s.params.ByName[name].Type
		return kind != "duration" && kind != "number"
	})
}

// settings adds the parameters in the mapping n, whose names start with prefix.
func (c *checker) settings(s *settings, prefix string, n *form.Node) {
	entries, ok := c.Entries(n)
	if !ok {
		s.mistaken = append(s.mistaken, prefix)
	}
	for _, e := range entries {
		name, known := form.Spelling(prefix+e.Key.Text, s.params.Names)
		if first, ok := s.entries[name]; ok {
			c.Twice(&form.Node{Pos: e.Key.Pos, Text: name}, first.Key)
			continue
		}
		if !known && e.Value.Shape == form.Mapping && len(name) <= form.MaxKey {
			c.settings(s, name+".", c.Filled(e.Value))
			continue
		}
		s.entries[name] = e
		if !known {
			s.values[name] = "" // for the game to refuse
		} else if text, ok := c.setting(s.params.ByName[name], e.Value); ok {
			s.values[name] = text
		} else {
			s.mistaken = append(s.mistaken, name)
		}
	}
}

// setting returns the value of a parameter as the text that the game reads.
func (c *checker) setting(p game.Param, n *form.Node) (text string, ok bool) {
	if p.Type != "list" || n.Shape != form.List {
		return c.Text(n)
	}
	items, ok := c.Items(c.Filled(n))
	texts := make([]string, len(items))
	for i, item := range items {
		text, good := c.Text(item)
		if strings.Contains(text, ",") {
			c.Errorf(item.Pos, "%s cannot hold a comma", item.Label)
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
