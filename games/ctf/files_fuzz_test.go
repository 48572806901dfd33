package ctf

import (
	"encoding/json"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/drillhall/drillhall/game"
)

// checkFiles checks that the files of a parameter are refused with a place, or
// else give a match that a worker can set up alike, without them.
func checkFiles(t *testing.T, files fstest.MapFS, param, name string, place *regexp.Regexp) {
	setup, err := Game().ConfigureIn(files, "", map[string]string{param: name})
	if err != nil {
		if !place.MatchString(err.Error()) {
			t.Fatalf("the refusal has no place: %v", err)
		}
		return
	}
	again, err := game.Catalog{Game()}.Load(setup.Config)
	must(t, err)
	want, err := json.Marshal(setup.Spec.Scene)
	must(t, err)
	got, err := json.Marshal(again.Spec.Scene)
	must(t, err)
	equal(t, "scene", string(got), string(want))
	again.Rules.New(1).Step(nil)
}

func FuzzMaps(f *testing.F) {
	f.Add("[pGomas]\npGomas_OBJECTIVE: 2 1\npGomas_SPAWN_ALLIED: 0 0 2 2 0\npGomas_SPAWN_AXIS: 2,1,4,3\npGomas_COST_MAP: 4 3 c.txt\nRENDER_ART_MAP: 4 3 a.bmp\n", "*  *\r\n    \r\n**  \r\n")
	place := regexp.MustCompile(`\.txt:[1-9]\d*:`)
	f.Fuzz(func(t *testing.T, header, cost string) {
		checkFiles(t, fstest.MapFS{"m.txt": {Data: []byte(header)}, "c.txt": {Data: []byte(cost)}}, "map", "m.txt", place)
	})
}

func FuzzGameFiles(f *testing.F) {
	f.Add(`{"host": "h", "allied": [{"rank": "BDIMedic", "name": "doc", "amount": "2", "asl": "a\\b.asl"}], "Axis": [{"rank": "my.Scout"}]}`)
	place := regexp.MustCompile(`g\.json:[1-9]\d*:|no troops`)
	f.Fuzz(func(t *testing.T, text string) {
		checkFiles(t, fstest.MapFS{"g.json": {Data: []byte(text)}}, "troops", "g.json", place)
	})
}
