// Package typed keeps the words that people type in a game out of its recording.
//
// The game is given a stand-in for each piece, and passes that on in its state and
// events. The words are put back in what players and spectators are shown. They are
// stored in a file beside the recording, which verifies as well without it.
package typed

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/annex"
)

// A Piece is one argument of one command. It is a line of the file.
type Piece struct {
	StandIn string `json:"stand_in"`
	Player  string `json:"player"`
	Text    string `json:"text"`
}

// NewPiece gives some words a stand-in that nobody can guess, since whoever sends
// one to themselves is shown its words.
func NewPiece(player, text string) Piece {
	return Piece{"[typed " + rand.Text()[:16] + "]", player, text}
}

var standIn = regexp.MustCompile(`\[typed [A-Z2-7]{16}\]`)

// Write adds a piece to a file.
func (p Piece) Write(w io.Writer) error { return json.NewEncoder(w).Encode(p) }

// Words are by their stand-ins.
type Words map[string]string

// Read returns what was typed in a recording, and in those that it branches from.
func Read(recording string) (Words, error) {
	words := Words{}
	for stem, more := annex.Stem(recording), true; more; stem, more = annex.Parent(stem) {
		if err := words.read(annex.Transcript(stem)); err != nil {
			return nil, err
		}
	}
	return words, nil
}

// read adds those of a file, if there is one, up to any line that was cut short.
func (w Words) read(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for line := range bytes.Lines(data) {
		var p Piece
		if json.Unmarshal(line, &p) == nil {
			w[p.StandIn] = p.Text
		}
	}
	return err
}

// Restore puts the words back in a frame, which must have its own list of events.
func (w Words) Restore(f *agent.Frame) {
	if len(w) == 0 {
		return
	}
	f.View = w.into(f.View)
	for i := range f.Events {
		f.Events[i].Value = w.into(f.Events[i].Value)
	}
}

func (w Words) lookUp(text string) string {
	if words, ok := w[text]; ok {
		return words
	}
	return text
}

func (w Words) into(value any) any {
	switch v := value.(type) {
	case game.Quoter:
		return v.Quote(w.lookUp)
	case string:
		return w.lookUp(v)
	case json.RawMessage: // as a recording gives it
		return json.RawMessage(standIn.ReplaceAllFunc(v, func(found []byte) []byte {
			quoted, _ := json.Marshal(w.lookUp(string(found))) // text always encodes
			return quoted[1 : len(quoted)-1]
		}))
	}
	return value
}
