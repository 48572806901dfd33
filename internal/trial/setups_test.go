package trial

import (
	"runtime"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/games/fortress"
)

func TestOnlyEqualConfigsShareASetupAndOnlyWhileItIsUsed(t *testing.T) {
	var setups Setups
	load := func(duration string) *game.Setup {
		setup, err := setups.load(game.Catalog{fortress.Game()}, game.Config{Game: "fortress", Version: 1, Params: map[string]string{"duration": duration}})
		if err != nil {
			t.Fatal(err)
		}
		return setup
	}
	if a, b, c := load("1s"), load("1s"), load("2s"); a != b || c.Config.Params["duration"] != "2s" {
		t.Errorf("equal configs gave %p and %p, and one of 2s lasts %s", a, b, c.Config.Params["duration"])
	}
	runtime.GC()
	if load("3s"); len(setups.inUse) != 1 {
		t.Errorf("%d setups are kept, with one in use", len(setups.inUse))
	}
}
