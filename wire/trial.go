package wire

import (
	"encoding/json"

	"github.com/drillhall/drillhall/game"
)

// Times on the trial socket are on the worker's clock, which is steady and has
// an arbitrary origin, unless they say otherwise.

// ToTrial is a message from a player to a trial.
type ToTrial struct {
	Hello *Hello `json:"hello,omitempty"`
	Ping  *Ping  `json:"ping,omitempty"`
	Clock *Clock `json:"clock,omitempty"`
	Ready *Ready `json:"ready,omitempty"`
	Input *Input `json:"input,omitempty"`

	Hindered *Hindered `json:"hindered,omitempty"`
	Done     *Done     `json:"done,omitempty"`
	Voice    *ToVoice  `json:"voice,omitempty"`
}

// FromTrial is a message from a trial to a player.
type FromTrial struct {
	Welcome *Welcome   `json:"welcome,omitempty"`
	Pong    *Pong      `json:"pong,omitempty"`
	Muster  *Muster    `json:"muster,omitempty"`
	Start   *Start     `json:"start,omitempty"`
	Pause   *Pause     `json:"pause,omitempty"`
	Frame   *Frame     `json:"frame,omitempty"`
	Advice  *Advice    `json:"advice,omitempty"`
	Review  *Review    `json:"review,omitempty"`
	Voice   *FromVoice `json:"voice,omitempty"`
	End     *End       `json:"end,omitempty"`
	Error   *Error     `json:"error,omitempty"`
}

// A Welcome answers a [Hello].
type Welcome struct {
	Attempt     string      `json:"attempt"`
	Game        string      `json:"game"`
	Tick        game.Millis `json:"tick_ms"`
	Scene       any         `json:"scene"`
	Roles       []string    `json:"roles"`
	Controls    []Control   `json:"controls"`
	Interpolate bool        `json:"interpolate"`

	// Lag is an equalising delay. A person's screen shows no frame until half of it has passed.
	Lag game.Millis `json:"lag_ms,omitempty"`

	// Asides names the commands that are taken even in a pause.
	Asides []string `json:"asides,omitempty"`

	// Frame is the latest. Before play begins it is tick 0, the briefing.
	Frame Frame `json:"frame"`

	Agent    *AgentTerms `json:"agent,omitempty"`    // only for an agent
	Coaching *Coaching   `json:"coaching,omitempty"` // if the trial has a coach
	Voice    *VoiceTerms `json:"voice,omitempty"`    // if this seat can talk to others
}

// AgentTerms are what an agent is told that a person is not.
type AgentTerms struct {
	Seed int `json:"seed"` // for its own random draws

	// Delay is its reaction time: tick n+1+Delay applies its answer to tick n.
	Delay int `json:"delay"`

	// Deadline is how long it has to answer a frame.
	Deadline game.Millis `json:"deadline_ms"`
	Lockstep bool        `json:"lockstep"` // the game waits for it until then

	// Features names the numbers in [Frame.Packed], if the game has any.
	Features []string `json:"features,omitempty"`
}

// Done ends an agent's turn, or a coach's time after the game.
type Done struct {
	Tick int `json:"tick"` // of the frame that it answers

	// An agent may add what it is doing, which stands until it next says, and lines
	// that it prints. They go into a [Report].
	Status  json.RawMessage `json:"status,omitempty"`
	Printed []string        `json:"printed,omitempty"`
}

// A Report is what an agent has said of itself. Whatever one leaves out stands as it was.
type Report struct {
	Role    string   `json:"role"`
	Objects []string `json:"objects"` // whose controls it works

	Status  json.RawMessage `json:"status,omitempty"`
	Printed []Line          `json:"printed,omitempty"`
	Dropped string          `json:"dropped,omitempty"` // why it is out of the trial
}

// A Line was printed just before a tick.
type Line struct {
	Tick int    `json:"tick"`
	Text string `json:"text"`
}

// Coaching says when the players are shown advice.
type Coaching struct {
	During bool `json:"during"`
	After  bool `json:"after"`

	// Only the coach is told of these: the players' controls, and the advice that
	// a person can give by its topic alone.
	Controls []Control `json:"controls,omitempty"`
	Phrases  []Advice  `json:"phrases,omitempty"`
}

// Advice is plain text from the coach.
type Advice struct {
	Topic    string `json:"topic,omitempty"`
	Text     string `json:"text"`
	Evidence string `json:"evidence,omitempty"`
}

// A Review says that the game is over, and that the coach has a while to sum it up.
type Review struct {
	Until game.Millis `json:"until"`
}

// A Control is one that the player holds.
type Control struct {
	Name  string     `json:"name"`
	Label string     `json:"label"`
	Kind  game.Kind  `json:"kind"`
	Args  []game.Arg `json:"args,omitempty"`

	// Means lists the ways to work it: the prescribed one, then any fallback.
	Means []Means `json:"means,omitempty"`
}

// A Means is a way to work a control.
type Means struct {
	Device  game.Device  `json:"device"`
	Binding game.Binding `json:"binding"`
}

// A Ping is a probe of the worker's clock.
type Ping struct {
	Client game.Millis `json:"client"` // the client's clock, which the answer repeats
}

// A Pong answers a [Ping].
type Pong struct {
	Client game.Millis `json:"client"`
	Worker game.Millis `json:"worker"`
}

// A Clock reports the probe with the shortest round trip, for the record.
type Clock struct {
	Offset    game.Millis `json:"offset"` // the worker's clock less the client's
	RoundTrip game.Millis `json:"round_trip"`
}

// Ready takes the seat.
type Ready struct {
	// Devices says which of its means each control will be worked by.
	Devices map[string]game.Device `json:"devices"`

	// Shared says that another player is at the same screen.
	Shared bool `json:"shared,omitempty"`
}

// A Muster says who is missing. It is sent whenever that changes.
type Muster struct {
	Unready int `json:"unready"` // others who are connected but not ready
	Absent  int `json:"absent"`  // others who are not connected

	// Covered counts the others whose seats an agent holds for now.
	Covered int `json:"covered,omitempty"`

	// Held says that staff have paused the game.
	Held bool `json:"held,omitempty"`

	// Until is when the wait for those who are missing runs out, and Then what
	// happens to those who stay.
	Until game.Millis `json:"until,omitempty"`
	Then  Sequel      `json:"then,omitempty"`
}

// A Start says when the trial's clock reads zero. Another follows each [Pause],
// with At moved on by the pause's length.
type Start struct {
	At game.Millis `json:"at"`

	// Resume is when play goes on after a pause.
	Resume game.Millis `json:"resume,omitempty"`
}

// A Pause stops the trial's clock until the next [Start].
type Pause struct {
	Time game.Millis `json:"time"` // on the trial's clock
}

// An Input works a control.
type Input struct {
	Control string          `json:"control"`
	Value   *float64        `json:"value,omitempty"` // of a button or axis
	Args    json.RawMessage `json:"args,omitempty"`  // of a command
	At      *game.Millis    `json:"at,omitempty"`    // when it happened; by default, when it arrives
	Seen    *int            `json:"seen,omitempty"`  // the tick on the screen then
}

// Hindered reports, for the record, all that now keeps the player from playing.
type Hindered struct {
	By []Hindrance `json:"by"`
}

// A Hindrance keeps a connected player from playing.
type Hindrance string

// The hindrances.
const (
	Hidden    Hindrance = "hidden"    // the page cannot be seen
	Unfocused Hindrance = "unfocused" // keys go to another window
	Unplugged Hindrance = "unplugged" // the joystick has gone
)

// A Frame is what the player may know after a tick.
type Frame struct {
	Tick   int          `json:"tick"`
	Time   game.Millis  `json:"time"` // when it fell due, on the trial's clock
	Hold   game.Millis  `json:"hold,omitempty"`
	View   any          `json:"view"`
	Events []game.Event `json:"events,omitempty"`
	Last   bool         `json:"last,omitempty"` // the game is over

	// Change, if it is given, stands for the view: it is the JSON Merge Patch from the
	// last view on this connection. Only a game with [game.Spec.Patched] has any.
	Change json.RawMessage `json:"change,omitempty"`

	// Packed is for a program: the view as [game.Packer] gives it.
	Packed []float32 `json:"packed,omitempty"`

	// Inputs is for a coach: the players', as the tick applied them.
	Inputs []Move `json:"inputs,omitempty"`

	// Reports is for a spectator. It has the news since the frame before, or if
	// they did not get that, each agent's latest.
	Reports []Report `json:"reports,omitempty"`
}

// A Move is an input as a coach sees it, with nothing to tell who made it.
type Move struct {
	Control string          `json:"control"`
	Value   float64         `json:"value"`
	Args    json.RawMessage `json:"args,omitempty"`
}

// Moves converts inputs.
func Moves(inputs []game.Input) (moves []Move) {
	for _, in := range inputs {
		moves = append(moves, Move{in.Control, in.Value, in.Args})
	}
	return moves
}

// An End is the last message, sent once the recording is on disk.
type End struct {
	Status string      `json:"status"` // completed, interrupted, cancelled or failed
	Scores game.Scores `json:"scores,omitempty"`
}
