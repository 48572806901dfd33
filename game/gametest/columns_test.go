package gametest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/testgame"
)

func TestColumnsHaveTheirTypes(t *testing.T) {
	const state = `{"x": 1.5, "name": "a", "on": false, "gone": null, "list": [{"v": 1}, {"v": "two"}]}`
	for _, tt := range []struct {
		rows, path string
		declared   game.ArgType
		want       string
	}{
		{"", "x", "", "<nil>"},
		{"", "list.#", game.NumberArg, "<nil>"},
		{"", "name", game.TextArg, "<nil>"},
		{"", "on", game.BoolArg, "<nil>"},
		{"", "gone", game.TextArg, "<nil>"},
		{"", "nowhere", game.BoolArg, "<nil>"},
		{"", "on", "", `has the type number, but "on" leads to the bool false`},
		{"", "x", game.TextArg, "leads to the number 1.5"},
		{"", "list", game.TextArg, "leads to the collection"},
		{"list", "v", "", `leads to the text "two"`},
	} {
		table := game.Table{Rows: tt.rows, Columns: []game.Column{{Name: "c", Path: tt.path, Type: tt.declared}}}
		if err := checkColumns(table, []byte(state)); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%+v gave %v", tt, err)
		}
	}

	s := newSuite(t, testgame.Game(), patrolOptions())
	s.setup.Spec.Table.Columns[0].Type = game.BoolArg
	if err := s.checkPlay(agent.Kind{Name: "idle"}, 0); !strings.Contains(fmt.Sprint(err), `tick 0: the column "troop" has the type bool`) {
		t.Errorf("the suite gave %v", err)
	}
}
