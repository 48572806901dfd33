package gametest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/drillhall/drillhall/internal/testgame"
)

func TestAViewIsChecked(t *testing.T) {
	g := testgame.Game()
	g.View, g.Phrases = fstest.MapFS{"view/view.js": {}}, map[string]string{"title": "Patrol"}
	err := newSuite(t, g, Options{}).checkView()
	for _, want := range []string{"needs view.js at its top", `"title" does not start with "patrol."`} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("err = %v, want %q", err, want)
		}
	}
}
