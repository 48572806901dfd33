package gametest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// checkView checks as much of a game's own view as can be checked with no browser.
func (s *suite) checkView() error {
	var errs []error
	g := s.games[0]
	if g.View != nil {
		if _, err := fs.Stat(g.View, "view.js"); err != nil {
			errs = append(errs, fmt.Errorf("the view needs view.js at its top, which fs.Sub can arrange: %w", err))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(g.Phrases)) {
		if !strings.HasPrefix(key, g.Name+".") {
			errs = append(errs, fmt.Errorf("the key of the phrase %q does not start with %q", key, g.Name+"."))
		}
	}
	return errors.Join(errs...)
}
