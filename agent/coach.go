package agent

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/choice"
)

// Advise is the one control of a coach, who sees what the players see and works
// none of the game's. It is a command, whose arguments are an [Advice]. The
// platform passes it to the players, and the game never learns of it.
const Advise = "coach.advise"

// Advice is one thing that a coach tells the players.
type Advice struct {
	Topic    string `json:"topic"`    // a short name by which to count it, such as "too-fast"
	Text     string `json:"text"`     // what to do
	Evidence string `json:"evidence"` // what the coach saw
}

// Input returns the way to give it.
func (a Advice) Input() game.Input {
	args, _ := json.Marshal(a) // strings always encode
	return game.Input{Control: Advise, Args: args}
}

// FindFor is [Find] among the kinds that suit a role: coaches if it holds
// [Advise], and otherwise players.
func FindFor(setup *game.Setup, role game.Role, name string) (Kind, error) {
	coach := role.Holds(Advise)
	suited := slices.DeleteFunc(Kinds(setup), func(k Kind) bool { return k.Coach != coach })
	names := func(k Kind) string { return k.Name }
	switch kind, err := Find(setup, name); {
	case err != nil:
		return choice.Find(suited, names, name, setup.Config.Game+" has no agent")
	case kind.Coach && !coach:
		return Kind{}, fmt.Errorf("the agent %q is a coach, and cannot play; %s", name, choice.Hint("", choice.Names(suited, names)))
	case !kind.Coach && coach:
		return Kind{}, fmt.Errorf("the agent %q is a player, and cannot coach; %s", name, choice.Hint("", choice.Names(suited, names)))
	default:
		return kind, nil
	}
}
