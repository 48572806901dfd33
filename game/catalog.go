package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"

	"github.com/drillhall/drillhall/internal/choice"
)

// A Preset is a named set of parameters with their defaults. Presets of one
// game may differ in which parameters they have.
type Preset struct {
	Name   string
	Doc    string
	Params []Param

	defaults reflect.Value
	rules    func(params any) (Rules, error)
}

// NewPreset declares a preset whose parameters are the fields of the struct P,
// and whose rules come from a copy of defaults with the user's values set.
//
//	type params struct {
//		Duration time.Duration `param:"duration" range:"1s..1h" doc:"length of a game"`
//		Ship     struct {
//			Speed float64 `param:"speed" range:"0..50" unit:"px/tick" doc:"top speed"`
//		} `param:"ship"`
//	}
//
// This declares "duration" and "ship.speed". A field is a bool, int, float64,
// string or [time.Duration], a slice of one of those, or a pointer to one for
// a parameter that may be left unset; or it is a [File].
func NewPreset[P any](name, doc string, defaults P, rules func(P) (Rules, error)) Preset {
	v := reflect.ValueOf(defaults)
	return Preset{
		Name: name, Doc: doc, Params: declare(v, "", nil), defaults: v,
		rules: func(params any) (Rules, error) { return rules(params.(P)) },
	}
}

// Preset returns the preset with the given name, or the default for "".
func (g Game) Preset(name string) (Preset, error) {
	if name == "" {
		return g.Presets[0], nil
	}
	return choice.Find(g.Presets, func(p Preset) string { return p.Name }, name, g.Name+" has no preset")
}

// A Config names a game and gives every parameter that has a value, so that it
// means the same after a preset's defaults change.
type Config struct {
	Game    string            `json:"game"`
	Version int               `json:"rules"`
	Preset  string            `json:"preset"`
	Params  map[string]string `json:"params"`

	// Files holds the content of each [File] that is set, by parameter.
	Files map[string]json.RawMessage `json:"files,omitempty"`
}

// A Setup is a game ready to be played.
type Setup struct {
	Config Config
	Spec   Spec
	Rules  Rules

	// Assets holds what was given to [Folder.Keep], by the name that ends its
	// address. A setup that was loaded from a [Config] has none.
	Assets map[string][]byte
}

// Configure applies the values in set to a preset. Mistakes in them come back
// all together, each a [ParamError], joined by [errors.Join]. It reads no file.
func (g Game) Configure(preset string, set map[string]string) (*Setup, error) {
	return g.ConfigureIn(nil, preset, set)
}

// ConfigureIn is [Game.Configure] with a [Folder] for the parameters that name files.
func (g Game) ConfigureIn(fsys fs.FS, preset string, set map[string]string) (*Setup, error) {
	return g.configure(NewFolder(fsys), Config{Preset: preset, Params: set})
}

// configure reads from the folder whatever files the config does not bring.
func (g Game) configure(folder *Folder, given Config) (*Setup, error) {
	preset, set := given.Preset, given.Params
	p, err := g.Preset(preset)
	if err != nil {
		return nil, err
	}
	v := reflect.New(p.defaults.Type()).Elem()
	v.Set(p.defaults)

	var errs []error
	missing := g.Name + " (preset " + p.Name + ") has no parameter"
	for _, name := range slices.Sorted(maps.Keys(set)) {
		param, err := choice.Find(p.Params, func(p Param) string { return p.Name }, name, missing)
		if err != nil {
			errs = append(errs, &ParamError{name, err})
		} else if err := param.assign(v.FieldByIndex(param.index), set[name]); err != nil {
			errs = append(errs, BadParam(name, "%w", err))
		}
	}
	config := Config{Game: g.Name, Version: g.Version, Preset: p.Name, Params: map[string]string{}}
	for _, param := range p.Params {
		field := v.FieldByIndex(param.index)
		if field.Kind() != reflect.Pointer || !field.IsNil() {
			config.Params[param.Name] = format(field)
		}
		if file, ok := field.Addr().Interface().(anyFile); ok {
			if err := config.load(param.Name, file, given.Files[param.Name], folder); err != nil {
				errs = append(errs, &ParamError{param.Name, err})
			}
		}
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	rules, err := p.rules(v.Interface())
	if err != nil {
		return nil, err
	}
	return &Setup{Config: config, Spec: rules.Spec(), Rules: rules, Assets: folder.assets}, nil
}

// load fills a file with its stored content, or else from the folder, and keeps that.
func (c *Config) load(param string, file anyFile, stored json.RawMessage, folder *Folder) error {
	switch name, content := file.parts(); {
	case *name == "":
		return nil
	case stored != nil:
		if err := json.Unmarshal(stored, content); err != nil {
			return fmt.Errorf("what is stored of %s cannot be read: %w", *name, err)
		}
	default:
		if err := content.Load(folder, *name); err != nil {
			return err
		} else if stored, err = json.Marshal(content); err != nil {
			return err
		}
	}
	if c.Files == nil {
		c.Files = map[string]json.RawMessage{}
	}
	c.Files[param] = stored
	return nil
}

// A Catalog lists the games that a program offers.
type Catalog []Game

// Find returns the game with the given name.
func (c Catalog) Find(name string) (Game, error) {
	return choice.Find(c, func(g Game) string { return g.Name }, name, "there is no game")
}

// Load returns the setup that config came from. It fails with a
// [VersionError] if the game's rules have changed since.
func (c Catalog) Load(config Config) (*Setup, error) {
	g, err := c.Find(config.Game)
	if err != nil {
		return nil, err
	}
	if g.Version != config.Version {
		return nil, &VersionError{Game: g.Name, Want: config.Version, Have: g.Version}
	}
	return g.configure(NewFolder(nil), config)
}

// Approximate is [Catalog.Load] under today's rules, whatever their version. That
// serves for showing stored states, and not for playing.
func (c Catalog) Approximate(config Config) (*Setup, error) {
	g, err := c.Find(config.Game)
	if err != nil {
		return nil, err
	}
	return g.configure(NewFolder(nil), config)
}

// A VersionError reports a [Config] made under other rules than this program's.
type VersionError struct {
	Game       string
	Want, Have int
}

func (e *VersionError) Error() string {
	return fmt.Sprintf("it needs version %d of the rules of %s, and this program has version %d", e.Want, e.Game, e.Have)
}
