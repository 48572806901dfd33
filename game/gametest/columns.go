package gametest

import (
	"cmp"
	"fmt"

	"github.com/drillhall/drillhall/game"
	"github.com/tidwall/gjson"
)

// checkColumns checks that a saved state gives each column of the tick table a
// value of its declared type, or none. Typed exports could not hold another.
func checkColumns(table game.Table, saved []byte) (err error) {
	checkRow := func(_, row gjson.Result) bool {
		for _, c := range table.Columns {
			value, want := row.Get(c.Path), cmp.Or(c.Type, game.NumberArg)
			if got := typeOf(value); value.Type != gjson.Null && got != want {
				err = fmt.Errorf("the column %q has the type %s, but %q leads to the %s %.40s", c.Name, want, c.Path, got, value.Raw)
				break
			}
		}
		return err == nil
	}
	if state := gjson.ParseBytes(saved); table.Rows == "" {
		checkRow(gjson.Result{}, state)
	} else {
		state.Get(table.Rows).ForEach(checkRow)
	}
	return err
}

func typeOf(value gjson.Result) game.ArgType {
	switch value.Type {
	case gjson.Number:
		return game.NumberArg
	case gjson.String:
		return game.TextArg
	case gjson.True, gjson.False:
		return game.BoolArg
	default:
		return "collection"
	}
}
