package replay

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/annex"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/talk"
)

var errNoVoice = route.Invalidf("What was said is not shown to one side.")

// voice serves what was said in a recording, and in those that it branches from, up to where it does.
func (t *Theatre) voice(s subject) (any, error) {
	tape, err := t.tapes.get(s)
	if err != nil {
		return nil, err
	} else if s.Side != "" {
		return nil, errNoVoice
	}
	c := Conversation{Turns: []talk.Turn{}, Tracks: []Soundtrack{}}
	id, stem, until := s.id, annex.Stem(s.path), game.Millis(math.MaxFloat32)
	for parent := tape.Parent; ; parent = parent.Parent {
		var from game.Millis
		if parent != nil {
			from = tape.ticks[min(parent.Tick, tape.last())].Time
		}
		turns, err := talk.Read(annex.Talk(stem))
		if err != nil {
			return nil, route.Invalidf("For %s, %v.", id, err)
		}
		c.add(id, turns, from, until)
		var branch bool
		if id, branch = annex.Parent(id); !branch || parent == nil {
			return route.Compressed(c), nil
		}
		stem, _ = annex.Parent(stem)
		until = min(until, from)
	}
}

// add puts an earlier recording's turns in front.
func (c *Conversation) add(id string, turns []talk.Turn, from, until game.Millis) {
	turns = slices.DeleteFunc(turns, func(t talk.Turn) bool { return t.Kind == talk.Connected || t.From >= until })
	for i, t := range turns {
		turns[i].To = min(t.To, until)
		if track := (Soundtrack{t.Player, id, t.Seat, from, until}); t.Recorded && !slices.Contains(c.Tracks, track) {
			c.Tracks = append(c.Tracks, track)
		}
	}
	c.Turns = slices.Insert(c.Turns, 0, turns...)
}

// audio serves one seat's file.
func (t *Theatre) audio(s subject) (any, error) {
	seat, err := whole("seat", s.PathValue("seat"), math.MaxInt16)
	if err != nil {
		return nil, err
	} else if s.Side != "" {
		return nil, errNoVoice
	}
	file := annex.Audio(s.path, seat)
	if _, err := os.Stat(file); err != nil {
		return nil, route.Invalidf("No voice is kept for seat %d of %s.", seat, s.id)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A browser keeps an open-ended answer waiting while it plays, and has too few connections to do so for every speaker.
		const piece = 256 << 10
		var start int
		if _, err := fmt.Sscanf(r.Header.Get("Range")+"$", "bytes=%d-$", &start); err == nil {
			r.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", start, start+piece-1))
		}
		w.Header().Set("Content-Type", "audio/ogg")
		http.ServeFile(w, r, file)
	}), nil
}
