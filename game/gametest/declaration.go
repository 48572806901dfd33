package gametest

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/drillhall/drillhall/game"
)

var (
	controlName = regexp.MustCompile(`^[a-z][a-z0-9_]*(\.[a-z0-9_]+)+$`)
	columnName  = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
)

// checkDeclaration checks what help, study files and exports are made from.
// That the usual roles partition the controls is checked by playing.
func (s *suite) checkDeclaration() error {
	var errs []error
	seen := map[string]bool{}
	declare := func(kind, name, doc string, form *regexp.Regexp) {
		switch {
		case seen[kind+name]:
			errs = append(errs, fmt.Errorf("the %s %q is declared twice", kind, name))
		case form != nil && !form.MatchString(name):
			errs = append(errs, fmt.Errorf("the name of the %s %q does not match %v", kind, name, form))
		case doc == "":
			errs = append(errs, fmt.Errorf("the %s %q is not described", kind, name))
		}
		seen[kind+name] = true
	}

	spec := s.setup.Spec
	preset, err := s.games[0].Preset(s.options.Preset)
	if err != nil {
		return err
	}
	for _, p := range preset.Params {
		declare("parameter", p.Name, p.Doc, nil)
	}
	for _, c := range spec.Controls {
		declare("control", c.Name, c.Label, controlName)
		if c.Kind != game.Command && (c.Device != "" || c.Bindings != nil) && len(c.Bindings[c.Device]) == 0 {
			errs = append(errs, fmt.Errorf("the control %q has no binding on its default device", c.Name))
		}
	}
	for _, score := range spec.Scores {
		declare("score", score.Name, score.Doc, columnName)
	}
	for _, c := range spec.Table.Columns {
		declare("column", c.Name, c.Doc, columnName)
		if slices.Contains([]string{"attempt_id", "tick", "time_ms", "late_ms"}, c.Name) {
			errs = append(errs, fmt.Errorf("the column %q is one that the platform adds", c.Name))
		}
	}
	if spec.Tick <= 0 {
		errs = append(errs, fmt.Errorf("a tick cannot last %v ms", spec.Tick))
	}
	if _, err := json.Marshal(spec.Scene); err != nil {
		errs = append(errs, fmt.Errorf("the scene does not encode: %w", err))
	}

	// A recording names every parameter, so each default must be in its range.
	again, err := s.games.Load(s.setup.Config)
	if err == nil && !reflect.DeepEqual(again.Config, s.setup.Config) {
		err = fmt.Errorf("the parameters read back as %v, not %v", again.Config, s.setup.Config)
	}
	return errors.Join(append(errs, err)...)
}
