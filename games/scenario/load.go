package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/colornames"

	"github.com/drillhall/drillhall/examples"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/blame"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/cue"
	"github.com/drillhall/drillhall/internal/form"
)

// The files in a scenario's folder that have fixed names.
const (
	MainFile       = "scenario.yaml"
	ImprovisedFile = "improvised.yaml" // answers that role players have added, by role and topic
)

// The limits. docs/limits.md states them.
const (
	maxFileBytes = 512 << 10 // of each text
	maxPeople    = 64
	maxObjects   = 2000 // at once
	maxScenery   = 5000 // in a layout, with its rows written out
	maxLayouts   = 20
	maxDashes    = 2000 // of one surface
)

// BuiltIn lists the scenarios that need no files.
func BuiltIn() []string {
	entries, _ := examples.Scenarios.ReadDir(".") // which is embedded
	return choice.Names(entries, fs.DirEntry.Name)
}

// source is a scenario.yaml, where that differs from a [Scenario].
type source struct {
	Scenario
	Roles []struct {
		role
		Carries *form.Node `json:"carries"`
	} `json:"roles" form:"required"`
	Layouts []struct {
		layout
		Objects *form.Node `json:"objects"` // each of which builds on any shared one of its name
	} `json:"layouts" form:"required"`
	Script    string `json:"script"`
	Knowledge string `json:"knowledge"`
}

// A loader reads one scenario, and reports every mistake in it.
type loader struct {
	form.Decoder
	*source
	from   *game.Folder // where its files are
	dir    string
	assets assets
}

// Load reads a folder, a file, or a built-in scenario if nothing has that name. Mistakes
// in the files come back all together.
func (s *Scenario) Load(from *game.Folder, name string) error {
	l := &loader{Decoder: form.Decoder{Report: new(form.Report)}, source: new(source), from: from, assets: assets{keeper: from}}
	file := strings.ReplaceAll(name, `\`, "/")
	if _, err := from.Stat(path.Join(file, MainFile)); err == nil {
		file = path.Join(file, MainFile)
	} else if slices.Contains(BuiltIn(), name) {
		l.from, file = game.NewFolder(examples.Scenarios), path.Join(name, MainFile)
	} else if info, err := from.Stat(file); err != nil {
		return fmt.Errorf("%w; the built-in scenarios are %s", err, strings.Join(BuiltIn(), ", "))
	} else if info.IsDir() {
		return fmt.Errorf("%s: this folder has no %s", name, MainFile)
	}
	l.dir = path.Dir(file)
	text, err := l.text(file)
	if err != nil {
		return err
	} else if l.Err() != nil {
		return l.Err()
	}

	l.source.Duration = 30 * time.Minute
	l.Decode(form.Parse(l.Report, file, "a scenario", text), "a scenario", l.source)
	l.readSounds()
	l.readProps()
	l.readRoles()
	l.readLayouts()
	l.readImprovised()
	l.checkActions()
	l.readChecklist()
	for i := range l.Injects {
		l.checkID(&l.Injects[i].ID)
	}
	l.Scenario.Script, l.Scenario.Knowledge = l.code(&l.Script), l.code(&l.Knowledge)
	*s = l.Scenario
	return l.Err()
}

// text reports a file that is not text, and returns the error for one that cannot be read.
func (l *loader) text(file string) (string, error) {
	data, err := l.from.ReadFile(file, maxFileBytes)
	text, _ := l.Contents(file, data)
	return text, err
}

// blame reports a mistake where a field was written. A field that the file left out has
// either been reported, or was copied from something that is checked in its own right.
func (l *loader) blame(field any, format string, args ...any) {
	if n := l.Node(field); n.Given() {
		l.Errorf(n.Pos, format, args...)
	}
}

// among reports a name that is given and is not valid.
func (l *loader) among(name *string, missing string, valid []string) bool {
	known := slices.Contains(valid, *name)
	if n := l.Node(name); !known && *name != "" && n.Given() {
		l.Unknown(n, missing, valid)
	}
	return known
}

var idForm = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

func (l *loader) checkID(id *string) {
	if !idForm.MatchString(*id) {
		l.blame(id, "%.50q cannot be an ID: use up to 40 small letters, digits and _, beginning with a letter; the name that people see goes in label", *id)
	}
}

// local returns the path of a file that a field names.
func (l *loader) local(name *string) (string, bool) {
	tidy := path.Clean(strings.ReplaceAll(*name, `\`, "/"))
	if !fs.ValidPath(tidy) {
		l.blame(name, "%s lies outside the scenario's folder; copy it in", *name)
	}
	return path.Join(l.dir, tidy), fs.ValidPath(tidy)
}

func (l *loader) code(name *string) *cue.Code {
	file, ok := l.local(name)
	if *name == "" || !ok {
		return nil
	}
	text, err := l.text(file)
	if err != nil {
		l.blame(name, "%v", err)
	}
	return &cue.Code{Text: text, File: file, Line: 1}
}

var hexColour = regexp.MustCompile(`^#[0-9a-f]{6}$`)

// readColour spells a colour as #rrggbb.
func (l *loader) readColour(colours ...*string) {
	for _, colour := range colours {
		name := strings.ToLower(strings.ReplaceAll(*colour, " ", ""))
		if len(name) == len("#rgb") && name[0] == '#' {
			name = string([]byte{'#', name[1], name[1], name[2], name[2], name[3], name[3]})
		}
		if c, ok := colornames.Map[name]; ok {
			*colour = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
		} else if hexColour.MatchString(name) {
			*colour = name
		} else if name != "" {
			l.blame(colour, `%.40q is no colour; write a name such as navy, or "#1a2b3c" in quotes`, *colour)
		}
	}
}

func (s *Scenario) soundNames() []string {
	return slices.Concat(ids(s.Sounds, (*sound).id), slices.Sorted(maps.Keys(sounds)))
}

// readProp checks what was written of one, and loads any model of its own.
func (l *loader) readProp(p *prop) {
	l.readLook(&p.Look)
	l.among(&p.Sound, "there is no sound", l.soundNames())
	if p.Model != "" {
		l.among(&p.Animation, "this model has no animation", l.assets.animations(p.Model))
	}
}

func (l *loader) readProps() {
	for _, list := range [][]object{l.Objects, l.source.Items} {
		for i := range list {
			o := &list[i]
			l.checkID(&o.ID)
			if l.readProp(&o.prop); l.Node(&o.Model) == nil {
				l.blame(&o.ID, `%s needs the key "model"`, o.ID)
			}
		}
	}
	for i := range l.source.Items {
		if id := &l.source.Items[i].ID; find(l.Objects, *id, (*object).id) != nil {
			l.blame(id, "%s is both an object and an item", *id)
		}
	}
}

func (l *loader) readRoles() {
	people := 0
	for i := range l.Roles {
		r := &l.Roles[i]
		l.checkID(&r.ID)
		l.readColour(&r.Colour, &r.Accent)
		switch people += max(r.Count, 1); {
		case r.ID == trainerID || r.ID == game.Director:
			l.blame(&r.ID, "every scenario has a %s already, so give this role another name", r.ID)
		case people > maxPeople:
			l.blame(&r.ID, "a scenario can have up to %d people", maxPeople)
		case r.Kind == trainee && (r.Remote || r.Dialogue != nil):
			l.blame(&r.Kind, "only a role player can be remote or have dialogue")
		case r.Kind == rolePlayer && r.Carries != nil:
			l.blame(&r.Kind, "only a trainee can carry items")
		}
		for j := range r.Dialogue {
			l.checkID(&r.Dialogue[j].Topic)
		}
		carried, _ := l.Entries(r.Carries)
		for _, e := range carried {
			if find(l.source.Items, e.Key.Text, (*object).id) == nil {
				l.Unknown(e.Key, "there is no item", ids(l.source.Items, (*object).id))
			}
			r.role.Carries = append(r.role.Carries, supply{e.Key.Text, l.Count(e.Value, 100)})
		}
		l.Scenario.Roles = append(l.Scenario.Roles, r.role)
	}
	if len(l.Mistakes) == 0 && !slices.ContainsFunc(l.Scenario.Roles, func(r role) bool { return r.Kind == trainee }) {
		l.blame(&l.Roles, "a scenario needs a role of the kind trainee")
	}
}

func (l *loader) readImprovised() {
	file := path.Join(l.dir, ImprovisedFile)
	text, err := l.text(file)
	if errors.Is(err, fs.ErrNotExist) {
		return
	} else if err != nil {
		l.Errorf(blame.Top(file), "%v", err)
	}
	root := form.Parse(l.Report, file, "a file of improvised answers", text)
	if root.Shape == form.Empty {
		return
	}
	parts, _ := l.Entries(root)
	for _, e := range parts {
		var added []Question
		l.Decode(e.Value, "a script", &added)
		r := find(l.Scenario.Roles, e.Key.Text, (*role).id)
		if r == nil || r.Kind != rolePlayer {
			l.Errorf(e.Key.Pos, "there is no role player %s; move these answers to another, or delete them", e.Key.Describe())
			continue
		}
		for i, q := range added {
			if l.checkID(&added[i].Topic); find(r.Dialogue, q.Topic, (*Question).id) != nil {
				l.blame(&added[i].Topic, "%s already has the topic %s", r.ID, q.Topic)
			}
			r.Dialogue = append(r.Dialogue, q)
		}
	}
}

func (l *loader) readLayouts() {
	if n := len(l.Layouts); n == 0 || n > maxLayouts {
		l.blame(&l.Layouts, "a scenario has from 1 to %d layouts", maxLayouts)
	}
	for i := range l.Layouts {
		entry := &l.Layouts[i]
		here := &entry.layout
		l.checkID(&here.ID)
		listed, _ := l.Entries(entry.Objects)
		here.Objects = make([]object, len(listed))
		for j, e := range listed {
			l.readPlaced(e, &here.Objects[j])
		}
		l.readGround(here)
		l.checkStarts(here)
		l.Scenario.Layouts = append(l.Scenario.Layouts, *here)
	}
}

// readPlaced reads one of a layout's objects, over any shared one of its name.
func (l *loader) readPlaced(e form.Entry, o *object) {
	if shared := find(l.Objects, e.Key.Text, (*object).id); shared != nil {
		*o = *shared
	}
	if l.Decode(e.Key, "an ID", &o.ID); e.Value.Shape != form.Empty {
		l.Decode(e.Value, o.ID, &o.prop)
	}
	l.checkID(&o.ID)
	switch l.readProp(&o.prop); {
	case find(l.Scenario.Roles, o.ID, (*role).id) != nil:
		l.blame(&o.ID, "%s is a role, whose place goes under starts", o.ID)
	case o.Model == "" && l.Node(&o.Model) == nil:
		l.blame(&o.ID, `%s needs the key "model", unless it is one of the scenario's objects; %s`, o.ID, choice.Hint(o.ID, ids(l.Objects, (*object).id)))
	case o.At == nil:
		l.blame(&o.ID, `%s needs the key "at", such as [10, 4.5]`, o.ID)
	}
}

func (l *loader) readGround(here *layout) {
	for i := range here.Surfaces {
		s := &here.Surfaces[i]
		if l.readColour(&s.Colour); s.Dashes[0] > 0 && s.Size[0] > maxDashes*(s.Dashes[0]+s.Dashes[1]) {
			l.blame(&s.Dashes, "a surface can have up to %d dashes", maxDashes)
		}
	}
	count := 0
	for i := range here.Scenery {
		s := &here.Scenery[i]
		switch l.readLook(&s.Look); {
		case l.Node(&s.Model) == nil:
			l.blame(s, `scenery needs the key "model"`)
		case s.Repeat > 1 && s.Step == [2]float64{}:
			l.blame(&s.Repeat, "repeat needs a step from each to the next, such as [10, 0]")
		}
		if count += max(s.Repeat, 1); count > maxScenery {
			l.blame(&here.Scenery, "a layout can have up to %d pieces of scenery", maxScenery)
		}
	}
	for i := range here.Zones {
		id := &here.Zones[i].ID
		if l.checkID(id); find(here.Objects, *id, (*object).id) != nil {
			l.blame(id, "%s is both a zone and an object", *id)
		}
	}
}

func (l *loader) checkStarts(here *layout) {
	var walkers []string
	for _, r := range l.Scenario.Roles {
		if r.Remote {
			continue
		}
		if walkers = append(walkers, r.ID); find(here.Starts, r.ID, (*start).id) == nil {
			l.blame(&here.Starts, "the role %s needs a start in the layout %s", r.ID, here.ID)
		}
	}
	for i := range here.Starts {
		s := &here.Starts[i]
		if l.among(&s.Role, "nobody with a figure has the role", walkers); min(here.Size[0], here.Size[1]) > 0 && (s.At[0] > here.Size[0] || s.At[1] > here.Size[1]) {
			l.blame(&s.At, "this start lies outside the layout, which is %v by %v", here.Size[0], here.Size[1])
		}
	}
}

// targets lists the IDs of all that can be in the world, and with tags their tags too.
func (s *Scenario) targets(tags bool) []string {
	var all []string
	add := func(id string, its []string) {
		if all = append(all, id); tags {
			all = append(all, its...)
		}
	}
	for _, l := range append([]layout{{Objects: slices.Concat(s.Objects, s.Items)}}, s.Layouts...) {
		for _, o := range l.Objects {
			add(o.ID, o.Tags)
		}
	}
	for _, r := range s.Roles {
		if !r.Remote {
			add(r.ID, r.Tags)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (l *loader) checkActions() {
	targets := l.targets(true)
	for i := range l.Actions {
		a := &l.Actions[i]
		l.checkID(&a.ID)
		for j := range a.On {
			l.among(&a.On[j], "there is no object or tag", targets)
		}
	}
}
