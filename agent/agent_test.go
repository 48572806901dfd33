package agent_test

import (
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/testgame"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestHandsSendOnlyChanges(t *testing.T) {
	h := agent.NewHands(game.Role{Controls: []string{"ship.turn"}})
	for i, tt := range []struct {
		hold string
		want []game.Input
	}{
		{"ship.turn", []game.Input{{Control: "ship.turn", Value: 1}}},
		{"ship.turn", nil},
		{"someone.else", []game.Input{{Control: "ship.turn", Value: 0}}},
	} {
		h.Hold(tt.hold, 1)
		if diff := cmp.Diff(tt.want, h.Inputs(), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("turn %d: %s", i, diff)
		}
	}
}

func TestRandomWorksAllOfItsRoleAndNoMore(t *testing.T) {
	setup, err := testgame.Game().Configure("", nil)
	if err != nil {
		t.Fatal(err)
	}
	kind, err := agent.Find(setup, "random")
	if err != nil {
		t.Fatal(err)
	}
	player, seen := kind.New(setup.Spec.Roles[0], 0), map[string]map[float64]bool{"red.1.walk": {}, "red.1.say": {}}
	for range 100 {
		for _, in := range player.Act(agent.Frame{}) {
			control, _ := setup.Spec.Control(in.Control)
			if err := control.Check(in); err != nil || seen[in.Control] == nil {
				t.Fatalf("input %+v: %v", in, err)
			}
			seen[in.Control][in.Value] = true
		}
	}
	if len(seen["red.1.walk"]) != 3 || len(seen["red.1.say"]) != 1 {
		t.Errorf("saw %v", seen)
	}
}
