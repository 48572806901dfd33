// Package testgame is a small game for testing the platform without any real one.
//
// It uses the parts of the contract that Space Fortress does not: a number of
// roles set by a parameter, analogue steering at 10 ms, partial sight, messages
// for one side, a trainer's commands from outside the partition, and a tick
// table with a row for each troop.
package testgame

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Game returns the declaration of patrol, in which the troops of two sides walk
// along a line and score the distance that they cover.
func Game() game.Game {
	defaults := rules{Duration: time.Second, Troops: 1, Sight: 10}
	return game.Game{Name: "patrol", Title: "Patrol", Version: 1, Presets: []game.Preset{
		game.NewPreset("standard", "the only one", defaults, func(r rules) (game.Rules, error) { return &r, nil }),
	}}
}

const tick = 10 * time.Millisecond

type rules struct {
	Duration time.Duration `param:"duration" range:"10ms..1h" doc:"length of a game"`
	Troops   int           `param:"troops" range:"1..100" doc:"troops on each side"`
	Sight    float64       `param:"sight" range:"0..100" doc:"how far a troop sees"`
	HoldAt   int           `param:"hold_at" doc:"a tick that asks for a hold of 500 ms"`
	PanicAt  int           `param:"panic_at" doc:"a tick at which the game panics"`
}

func (r *rules) names() []string {
	var names []string
	for _, side := range []string{"red", "blue"} {
		for i := range r.Troops {
			names = append(names, fmt.Sprintf("%s.%d", side, i+1))
		}
	}
	return names
}

func (r *rules) Spec() game.Spec {
	spec := game.Spec{
		Tick:   game.ToMillis(tick),
		Scores: []game.Score{{Name: game.Total, Label: "Total", Doc: "distance covered"}},
		Table: game.Table{Rows: "troops", Columns: []game.Column{
			{Name: "troop", Path: "name", Type: game.TextArg, Doc: "the troop"},
			{Name: "x", Path: "x", Doc: "where it is"},
		}},
	}
	for _, name := range r.names() {
		spec.Controls = append(spec.Controls,
			game.Control{
				Name: name + ".walk", Label: "Walk", Kind: game.Axis, Device: game.Keyboard,
				Bindings: map[game.Device]game.Binding{game.Keyboard: {"KeyA", "KeyD"}, game.Joystick: {"Axis0"}},
			},
			game.Control{Name: name + ".say", Label: "Say", Kind: game.Command, Aside: true, Args: []game.Arg{{Name: "text", Type: game.TextArg, Words: true}}})
		spec.Roles = append(spec.Roles, game.Role{Name: name, Controls: []string{name + ".walk", name + ".say"}})
	}
	spec.Controls = append(spec.Controls, game.Control{
		Name: "trainer.gather", Label: "Gather", Kind: game.Command, Outside: true, Args: []game.Arg{{Name: "x", Type: game.NumberArg}},
	})
	return spec
}

// State is a game of patrol.
type State struct {
	rules    *rules
	Tick     int               `json:"tick"`
	Troops   map[string]*Troop `json:"troops"`
	Distance float64           `json:"distance"`
}

// A Troop walks along the line.
type Troop struct {
	Name string     `json:"name"`
	X    float64    `json:"x"`
	Walk game.Latch `json:"walk"`
}

func (r *rules) New(seed uint64) game.State {
	s, rand := &State{rules: r, Troops: map[string]*Troop{}}, dmath.NewRand(seed, 0)
	for _, name := range r.names() {
		s.Troops[name] = &Troop{Name: name, X: float64(rand.IntN(100))}
	}
	return s
}

func (r *rules) Restore(saved []byte) (game.State, error) {
	s := &State{rules: r}
	return s, json.Unmarshal(saved, s)
}

// Save implements [game.State].
func (s *State) Save() ([]byte, error) { return json.Marshal(s) }

// Scores implements [game.State].
func (s *State) Scores() game.Scores { return game.Scores{game.Total: s.Distance} }

// Step implements [game.State].
func (s *State) Step(inputs []game.Input) (out game.Outcome) {
	if s.Tick++; s.Tick == s.rules.PanicAt {
		panic("patrol was told to")
	}
	for _, in := range inputs {
		out.Events = append(out.Events, s.apply(in)...)
	}
	for _, name := range s.rules.names() {
		stride := s.Troops[name].Walk.Take()
		s.Troops[name].X += stride
		s.Distance += math.Abs(stride)
	}
	if s.Tick == s.rules.HoldAt {
		out.Hold = 500
	}
	out.Done = s.Tick >= int(s.rules.Duration/tick)
	return out
}

func (s *State) apply(in game.Input) []game.Event {
	if name, ok := strings.CutSuffix(in.Control, ".walk"); ok {
		s.Troops[name].Walk.Set(in.Value)
		return nil
	}
	var args struct {
		Text string
		X    float64
	}
	if in.Presence != "" || json.Unmarshal(in.Args, &args) != nil {
		return nil
	}
	if side, rest, _ := strings.Cut(in.Control, "."); rest != "gather" {
		return []game.Event{{Name: "said", To: game.Audience(side), Value: args.Text}}
	}
	for _, troop := range s.Troops {
		troop.X = args.X
	}
	return []game.Event{{Name: "gathered"}}
}

// View gives the place of each troop that the role sees.
func (s *State) View(role game.Role) any {
	seen := map[string]float64{}
	for name, troop := range s.Troops {
		if s.Sees(role, troop) {
			seen[name] = troop.X
		}
	}
	return seen
}

// Sees reports whether the role is the trainer's or has a troop near this one.
func (s *State) Sees(role game.Role, troop *Troop) bool {
	for _, control := range role.Controls {
		own := s.Troops[strings.TrimSuffix(control, ".walk")]
		if control == "trainer.gather" || own != nil && math.Abs(own.X-troop.X) <= s.rules.Sight {
			return true
		}
	}
	return false
}
