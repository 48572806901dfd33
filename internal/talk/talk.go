// Package talk reads and writes the log of who spoke when, which lies beside a
// recording as JSON Lines.
package talk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/drillhall/drillhall/game"
)

// A Turn is a stretch of play. It is stored, so a member's name and meaning must never change.
type Turn struct {
	Player string `json:"player"`
	Seat   int    `json:"seat"` // in the recording's cast, from 0
	Label  string `json:"label,omitempty"`
	Kind   Act    `json:"kind"`

	// These are on the trial's clock.
	From game.Millis `json:"from_ms"`
	To   game.Millis `json:"to_ms"`

	Channel  string   `json:"channel,omitempty"`
	HeardBy  []string `json:"heard_by,omitempty"` // the players that any of it was sent to
	Recorded bool     `json:"recorded,omitempty"` // it is in the seat's audio file
	Text     string   `json:"text,omitempty"`
}

// An Act is what someone did in a turn.
type Act string

// The acts.
const (
	Spoke     Act = "spoke"
	Typed     Act = "typed"
	Connected Act = "connected" // they had a call and a microphone, and so could have spoken
)

// Write adds a line.
func (t *Turn) Write(w io.Writer) error { return json.NewEncoder(w).Encode(t) }

// Read returns a log's turns in the order that they began, or none if there is no
// such file. It leaves out a last line that a crash cut short.
func Read(path string) (turns []Turn, _ error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if onDisk, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the log of talk cannot be read: %w", onDisk.Err)
	}
	for line := range bytes.Lines(text[:bytes.LastIndexByte(text, '\n')+1]) {
		var t Turn
		if err := json.Unmarshal(line, &t); err != nil {
			return nil, fmt.Errorf("line %d of the log of talk is damaged: %w", len(turns)+1, err)
		}
		turns = append(turns, t)
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return cmp.Or(cmp.Compare(a.From, b.From), a.Seat-b.Seat) })
	return turns, nil
}
