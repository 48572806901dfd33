package console

import (
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/replay"
)

// Patterns lists every route, so that none can be added without a test of its rights.
func Patterns() (patterns []string) {
	bus, err := dispatch.Embed() // without which a theatre has fewer
	if err != nil {
		panic(err)
	}
	defer bus.Close()
	theatre, err := replay.New(replay.Config{Bus: bus})
	if err != nil {
		panic(err)
	}
	for _, e := range (&Console{theatre: theatre}).endpoints() {
		patterns = append(patterns, e.pattern)
	}
	return patterns
}
