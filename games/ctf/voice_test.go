package ctf

import (
	"slices"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
)

func TestEachSideHasAChannelOfItsOwn(t *testing.T) {
	setup, err := Game().Configure("", brief)
	if err != nil {
		t.Fatal(err)
	}
	talker := setup.Rules.New(1).(game.Talker)
	for _, role := range setup.Spec.Roles {
		side, _, _ := strings.Cut(role.Name, ".")
		if got := talker.Voice(role).Channels; !slices.Equal(got, []string{side}) {
			t.Errorf("%s has the channels %v", role.Name, got)
		}
	}
}
