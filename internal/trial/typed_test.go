package trial

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/drillhall/drillhall/internal/typed"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

func TestTypedWordsAreHeardButNotRecorded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const words = `I am "Ann"`
		var transcript bytes.Buffer
		m := newMatch(t, pairSpec(t, "duration=1s"), Options{Transcript: RecordTo(&transcript)})
		red, blue := m.begin()
		red.say(words)
		red.refused(red.saying(strings.Repeat("a", wire.MaxText+1)), wire.CodeBadInput, "up to 2000 characters")
		_, ticks := m.finish(recording.Completed, "")

		for p, want := range map[*player]bool{red: true, blue: false} {
			if heard := slices.ContainsFunc(p.messages(), func(m wire.FromTrial) bool {
				return m.Frame != nil && len(m.Frame.Events) > 0 && m.Frame.Events[0].Value == words
			}); heard != want {
				t.Errorf("%s heard them: %v", p.guest.Player, heard)
			}
		}
		var piece typed.Piece
		if err := json.Unmarshal(transcript.Bytes(), &piece); err != nil || piece.Player != "red.1" || piece.Text != words {
			t.Fatalf("the transcript is %s: %v", &transcript, err)
		}
		if text, _ := json.Marshal(ticks); bytes.Contains(text, []byte("Ann")) || bytes.Count(text, []byte(piece.StandIn)) != 2 {
			t.Errorf("the recording should have the stand-in alone, in an input and an event: %s", text)
		}
	})
}

// A lostFile takes writes, and says only on closing that they failed.
type lostFile struct{ bytes.Buffer }

func (*lostFile) Close() error { return errors.New("no space") }

func TestARecordingIsNotCompleteWithoutItsTranscript(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMatch(t, pairSpec(t, "duration=1s"), Options{Transcript: func() (io.WriteCloser, error) { return &lostFile{}, nil }})
		red, _ := m.begin()
		red.say("go left")
		m.finish(recording.Failed, "no space")

		r, err := recording.NewReader(bytes.NewReader(m.file.Bytes()))
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		if err := r.Skip(); err != nil || r.Result() != nil {
			t.Errorf("a restart would take the result %+v from the recording: %v", r.Result(), err)
		}
	})
}
