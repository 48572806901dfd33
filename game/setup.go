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
	p, err := g.Preset(given.Preset)
	if err != nil {
		return nil, err
	}
	v := reflect.New(p.defaults.Type()).Elem()
	v.Set(p.defaults)

	var errs []error
	missing := g.Name + " (preset " + p.Name + ") has no parameter"
	for _, name := range slices.Sorted(maps.Keys(given.Params)) {
		param, err := choice.Find(p.Params, func(p Param) string { return p.Name }, name, missing)
		if err != nil {
			errs = append(errs, &ParamError{name, err})
		} else if err := param.assign(v.FieldByIndex(param.index), given.Params[name]); err != nil {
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
		err := content.Load(folder, *name)
		if err != nil {
			return err
		}
		if stored, err = json.Marshal(content); err != nil {
			return err
		}
	}
	if c.Files == nil {
		c.Files = map[string]json.RawMessage{}
	}
	c.Files[param] = stored
	return nil
}
