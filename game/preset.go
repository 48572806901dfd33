package game

import (
	"reflect"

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
// a parameter that may be left unset; or it is a [File]. A slice can be empty
// only if its default is.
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
