package replay_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/drillhall/drillhall/internal/replay"
	"github.com/google/go-cmp/cmp"
)

func TestABranchHasItsParentsVoicesUntilTheyPart(t *testing.T) {
	b := open(t, map[string][]byte{"a": record(t)})
	branch := ask[replay.Branching](b, "POST /a/branches", `{"tick": 50, "holders": {"": "random"}}`).ID // at 500 ms
	turn := func(kind string, from, to int) string {
		return fmt.Sprintf(`{"player":"red.1","seat":0,"kind":%q,"from_ms":%d,"to_ms":%d,"recorded":true}`+"\n", kind, from, to)
	}
	for name, content := range map[string]string{
		"a.talk.jsonl":         turn("spoke", 400, 900) + turn("spoke", 2000, 2100) + turn("connected", 0, 6000),
		"a.voice-0.ogg":        "sound",
		branch + ".talk.jsonl": turn("spoke", 700, 800) + `{"player":"cut sh`,
	} {
		must(t, os.WriteFile(filepath.Join(b.dir, name), []byte(content), 0o600))
	}
	c := ask[replay.Conversation](b, "GET /"+branch+"/voice", "")
	var got []string
	for _, turn := range c.Turns {
		got = append(got, fmt.Sprint(turn.From, turn.To))
	}
	for _, track := range c.Tracks {
		got = append(got, fmt.Sprintln(track.Recording, track.From, min(track.Until, 6000)))
	}
	if diff := cmp.Diff([]string{"400 500", "700 800", branch + " 500 6000\n", "a 0 500\n"}, got); diff != "" {
		t.Error(diff)
	}
	if _, sound := b.request("GET /a/voice/0", ""); sound != "sound" {
		t.Errorf("the file came as %q", sound)
	}
	b.refuses("GET /a/voice/1", "", "No voice is kept")
}
