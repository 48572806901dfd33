package agent

import (
	"encoding/json"
	"strconv"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// random is the usual baseline of reinforcement learning: one action a tick,
// drawn from nothing, each button, each end of each axis and each command.
type random struct {
	rand    dmath.Rand
	hands   *Hands
	actions []action
}

type action struct {
	control game.Control
	value   float64
}

func newRandom(spec game.Spec, role game.Role, seed uint64) *random {
	r := &random{rand: dmath.NewRand(seed, 0), hands: NewHands(role)}
	for _, c := range spec.Controls {
		if !role.Holds(c.Name) {
			continue
		}
		r.actions = append(r.actions, action{c, 1})
		if c.Kind == game.Axis {
			r.actions = append(r.actions, action{c, -1})
		}
	}
	return r
}

func (r *random) Act(Frame) []game.Input {
	i := r.rand.IntN(len(r.actions) + 1)
	if i == len(r.actions) {
		return r.hands.Inputs()
	}
	a := &r.actions[i]
	if a.control.Kind == game.Command {
		return append(r.hands.Inputs(), game.Input{Control: a.control.Name, Args: r.args(a.control.Args)})
	}
	r.hands.Hold(a.control.Name, a.value)
	return r.hands.Inputs()
}

func (r *random) args(declared []game.Arg) json.RawMessage {
	args := map[string]any{}
	for _, arg := range declared {
		switch n := r.rand.IntN(100); arg.Type {
		case game.NumberArg:
			args[arg.Name] = n
		case game.TextArg:
			args[arg.Name] = strconv.Itoa(n)
		case game.BoolArg:
			args[arg.Name] = n%2 == 0
		}
	}
	raw, _ := json.Marshal(args) // numbers, strings and booleans always encode
	return raw
}
