package game

import (
	"fmt"

	"github.com/drillhall/drillhall/internal/choice"
)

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
