package replay

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
	"github.com/drillhall/drillhall/internal/patch"
	"github.com/drillhall/drillhall/internal/route"
	"github.com/drillhall/drillhall/internal/tabulate"
	"github.com/drillhall/drillhall/internal/typed"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// frames serves one page, from the viewpoint with the given index. In a game whose
// views travel as changes, only the first still has the whole.
func (t *Theatre) frames(s subject) (any, error) {
	tape, err := t.tapes.get(s)
	if err != nil {
		return nil, err
	}
	setup, _ := t.setup(tape) // without which there is still the table
	query, views := s.URL.Query(), s.viewpoints(tape, setup)
	asTable := query.Has("table") || setup == nil
	if asTable && s.Side != "" {
		return nil, errNoTable
	}
	page, err := whole("page", query.Get("page"), len(tape.pages)-1)
	if err != nil {
		return nil, err
	}
	view, err := whole("view", cmp.Or(query.Get("view"), "0"), len(views)-1)
	if err != nil {
		return nil, err
	}

	role := game.Role{Name: views[view].Name, Controls: views[view].Controls}
	table := tabulate.New(tape.Table.Rows, choice.Names(tape.Table.Columns, func(c game.Column) string { return c.Path }))
	held, reports := maps.Clone(tape.pages[page].held), tape.reports(page, role)
	words, err := typed.Read(s.path)
	if err != nil {
		return nil, err
	}
	var stills []Still
	var earlier any // view
	for i, tick := range tape.page(page) {
		still := Still{Frame: wire.Frame{Tick: tick.Tick, Time: tick.Time, Hold: tick.Hold, Events: role.Heard(tick.Events), Reports: reports[i]}}
		still.Held, still.Commands = hands(role, held, tick.Inputs)
		if setup != nil {
			if still.View, still.Scores, err = restore(setup, tick.State, role); err != nil {
				return nil, route.Invalidf("Tick %d of %s cannot be drawn: %v.", tick.Tick, s.id, err)
			}
			maps.DeleteFunc(still.Scores, func(name string, _ float64) bool {
				return !slices.ContainsFunc(tape.Scores, func(s game.Score) bool { return s.Name == name && !s.Measure })
			})
		}
		shown := agent.Frame{View: still.View, Events: still.Events}
		words.Restore(&shown)
		still.View = shown.View
		if asTable {
			still.View, still.Events, still.Rows = nil, tick.Events, rows(table, tick.State)
		} else if setup.Spec.Patched && i > 0 {
			if still.Change, err = patch.Between(earlier, shown.View); err != nil {
				return nil, err
			}
			still.View = nil
		}
		earlier = shown.View
		stills = append(stills, still)
	}
	return route.Compressed(stills), nil
}

// hands brings held up to date, and returns what a role did during the tick.
func hands(role game.Role, held map[string]float64, inputs []recording.Input) (worked map[string]float64, commands []string) {
	worked = map[string]float64{}
	for _, in := range inputs {
		held[in.Control] = in.Value
		if !role.Holds(in.Control) {
			continue
		}
		if in.Args != nil {
			commands = append(commands, in.Control+" "+string(in.Args))
		} else if math.Abs(in.Value) > math.Abs(worked[in.Control]) {
			worked[in.Control] = in.Value
		}
	}
	for _, control := range role.Controls {
		if held[control] != 0 {
			worked[control] = held[control]
		}
	}
	return worked, commands
}

func rows(table *tabulate.Rows, state []byte) (all [][]json.RawMessage) {
	for values := range table.Of(state) {
		row := make([]json.RawMessage, len(values))
		for i, value := range values {
			row[i] = json.RawMessage(cmp.Or(value, "null"))
		}
		all = append(all, row)
	}
	return all
}
