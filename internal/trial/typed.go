package trial

import (
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/typed"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

const maxPieces = 2000 // that one person types in a trial

// veil swaps the words in a person's command for stand-ins, and queues them.
func (l *Link) veil(in *game.Input) error {
	r, g := l.room, l.guest
	for _, arg := range g.controls.Args(in.Control) {
		if !arg.Words {
			continue
		}
		var args map[string]any
		_ = json.Unmarshal(in.Args, &args) // which have been checked
		switch text, _ := args[arg.Name].(string); {
		case text == "":
		case utf8.RuneCountInString(text) > wire.MaxText || g.pieces == maxPieces:
			return wire.Errorf(wire.CodeBadInput, "a person can type up to %d characters at once, and %d times in a game", wire.MaxText, maxPieces)
		default:
			piece := typed.NewPiece(g.Player, text)
			args[arg.Name], r.typed = piece.StandIn, append(r.typed, piece)
			g.pieces++
			in.Args, _ = json.Marshal(args) // which have just been decoded
		}
	}
	return nil
}

// A transcript holds what has been typed. Only the trial's goroutine may touch it.
type transcript struct {
	words typed.Words
	file  io.WriteCloser
}

func (t *transcript) close() error {
	if t.file == nil {
		return nil
	}
	return t.file.Close()
}

// withhold keeps what agents say of themselves out of the recording once a person
// has typed, since an agent may repeat their words in any form.
func (t *transcript) withhold(notes []recording.Note) {
	if len(t.words) == 0 {
		return
	}
	for i := range notes {
		if n := &notes[i]; n.Status != nil || n.Printed != nil {
			n.Status, n.Printed = json.RawMessage(`"(not recorded, since it could repeat what a person has typed)"`), nil
		}
	}
}

// transcribe takes the words of the inputs that have been drained.
func (t *Trial) transcribe() (err error) {
	t.room.mu.Lock()
	pieces := t.room.typed
	t.room.typed = nil
	t.room.mu.Unlock()
	for _, piece := range pieces {
		t.transcript.words[piece.StandIn] = piece.Text
		if t.options.Transcript == nil {
			continue
		}
		if t.transcript.file == nil {
			t.transcript.file, err = t.options.Transcript()
		}
		if err == nil {
			err = piece.Write(t.transcript.file)
		}
		if err != nil {
			return fmt.Errorf("what was typed could not be written: %w", pathless(err))
		}
	}
	return nil
}
