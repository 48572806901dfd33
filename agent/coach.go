package agent

import (
	"encoding/json"

	"github.com/drillhall/drillhall/game"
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
