package fortress

import (
	"encoding/json"
	"fmt"

	"github.com/drillhall/drillhall/game"
)

// This file holds what the states of all three sets of rules share.

// A report gathers what one step has to tell.
type report struct {
	events []game.Event
	hold   game.Millis
}

// newReport has room for a busy tick, so that stepping does not allocate.
func newReport() report { return report{events: make([]game.Event, 0, 16)} }

func (r *report) clear() { r.events, r.hold = r.events[:0], 0 }

// emit reports something that the players can see or hear.
func (r *report) emit(name string) { r.events = append(r.events, game.Event{Name: name}) }

func (r *report) emitValue(name string, value any) {
	r.events = append(r.events, game.Event{Name: name, Value: value})
}

// note reports something that would give away what players must remember.
func (r *report) note(name string, value any) {
	r.events = append(r.events, game.Event{Name: name, To: game.Nobody, Value: value})
}

func (r *report) outcome(done bool) game.Outcome {
	return game.Outcome{Events: r.events, Hold: r.hold, Done: done}
}

// restore fills a blank state from a saved one.
func restore(blank game.State, saved []byte) (game.State, error) {
	if err := json.Unmarshal(saved, blank); err != nil {
		return nil, fmt.Errorf("restoring fortress: %w", err)
	}
	return blank, nil
}

// Each source of chance has its own stream, so that people who play one seed
// differently still meet the same letters and the same symbols.
const (
	spawnStream = iota
	letterStream
	bonusStream
	startStream
)
