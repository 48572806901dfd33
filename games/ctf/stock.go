package ctf

import (
	"encoding/json"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

func (r *rules) Agents() []agent.Kind {
	create := func(role game.Role, _ uint64) agent.Agent { return &runner{r: r, role: role} }
	return []agent.Kind{{Name: "stock", Doc: "makes for the flag, and shoots at enemies", New: create}, {Name: "expert", Doc: "the same", New: create}}
}

type runner struct {
	r    *rules
	role game.Role
}

func (a *runner) Act(f agent.Frame) (inputs []game.Input) {
	v := f.View.(*View)
	for _, t := range v.Troops {
		order := func(op operation, p Point) {
			args, _ := json.Marshal(p)
			inputs = append(inputs, game.Input{Control: t.ID + "." + declared[op].Name, Args: args})
		}
		goal := a.r.field.Flag
		if t.Flag {
			goal = a.r.field.Allied.Centre()
		}
		if route := t.Route; len(route) == 0 && t.Pos != goal && t.Health > 0 {
			if route = a.r.field.Route(t.Pos, goal); route != nil {
				order(walkTo, route[0])
			}
		}
		for _, other := range v.Seen {
			if other.Team != t.Team && t.Ammo > 0 {
				order(shootAt, other.Pos)
				break
			}
		}
	}
	return inputs
}
