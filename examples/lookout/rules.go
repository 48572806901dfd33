package main

import (
	"encoding/json"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Places and distances are whole numbers, so every machine gets the same ones.
const (
	tick  = 50 * time.Millisecond
	width = 100 // of the river
	reach = 50  // how far off a gate appears; it comes one nearer each tick
	speed = 2   // of the boat, across the river, in a tick
)

const steer, point = "boat.steer", "flag.point"

type rules struct {
	Duration time.Duration `param:"duration" range:"1s..1h" doc:"length of a game"`
	Sight    int           `param:"sight" range:"0..50" unit:"ticks" doc:"how long before a gate the helm sees its gap"`
	Gap      int           `param:"gap" range:"8..50" doc:"width of a gap, in a river 100 wide"`
}

// check refuses what the ranges cannot.
func check(r rules) (game.Rules, error) {
	if r.Duration < reach*tick {
		return nil, game.BadParam("duration", "must be at least %v, for one gate to arrive", reach*tick)
	}
	return &r, nil
}

func (r *rules) Spec() game.Spec {
	axis := func(name, label string, keys ...string) game.Control {
		bindings := map[game.Device]game.Binding{game.Keyboard: keys, game.Joystick: {"Axis0"}}
		return game.Control{Name: name, Label: label, Kind: game.Axis, Device: game.Keyboard, Bindings: bindings}
	}
	return game.Spec{
		Tick:     game.ToMillis(tick),
		Controls: []game.Control{axis(steer, "Steer", "KeyA", "KeyD"), axis(point, "Point", "ArrowLeft", "ArrowRight")},
		Roles:    []game.Role{{Name: "helm", Controls: []string{steer}}, {Name: "lookout", Controls: []string{point}}},
		Scores: []game.Score{
			{Name: game.Total, Label: "Gates passed", Doc: "gates that the boat went through"},
			{Name: "missed", Label: "Gates missed", Doc: "gates that the boat hit", Measure: true},
			{Name: "error", Label: "Distance from the middle", Doc: "mean distance from the middle of a gap; missing before the first", Measure: true},
		},
		Table: game.Table{Columns: []game.Column{
			{Name: "boat", Path: "boat", Doc: "where the boat is, from the left bank"},
			{Name: "gap", Path: "gap", Doc: "where the middle of the next gap is"},
			{Name: "flag", Path: "flag", Doc: "where the lookout points: -1 left, 1 right or 0"},
		}},
		Scene: scene{Width: width, Reach: reach, Sight: r.Sight, Gap: r.Gap},
	}
}

// A scene is what everyone knows, and what never changes.
type scene struct {
	Width int `json:"width"`
	Reach int `json:"reach"`
	Sight int `json:"sight"`
	Gap   int `json:"gap"`
}

// A state has every fact in an exported field, so that saving loses none.
type state struct {
	rules *rules

	Rand   dmath.Rand `json:"rand"`
	Tick   int        `json:"tick"`
	Steer  game.Latch `json:"steer"`
	Point  game.Latch `json:"point"`
	Boat   int        `json:"boat"`
	Flag   int        `json:"flag"`
	Gap    int        `json:"gap"`
	Ahead  int        `json:"ahead"`
	Passed int        `json:"passed"`
	Missed int        `json:"missed"`
	Error  int        `json:"error"`
}

func (r *rules) New(seed uint64) game.State {
	s := &state{rules: r, Rand: dmath.NewRand(seed, 0), Boat: width / 2}
	s.placeGate()
	return s
}

func (r *rules) Restore(saved []byte) (game.State, error) {
	s := &state{rules: r}
	return s, json.Unmarshal(saved, s)
}

func (s *state) Save() ([]byte, error) { return json.Marshal(s) }

func (s *state) placeGate() {
	s.Gap, s.Ahead = s.rules.Gap/2+s.Rand.IntN(width-s.rules.Gap+1), reach
}

func (s *state) Step(inputs []game.Input) (out game.Outcome) {
	for _, in := range inputs {
		switch in.Control {
		case steer:
			s.Steer.Set(in.Value)
		case point:
			s.Point.Set(in.Value)
		}
	}
	s.Flag = direction(s.Point.Take())
	s.Boat = min(max(s.Boat+speed*direction(s.Steer.Take()), 0), width)
	if s.Ahead--; s.Ahead == 0 {
		out.Events = []game.Event{s.meetGate()}
		s.placeGate()
	}
	s.Tick++
	out.Done = s.Tick >= int(s.rules.Duration/tick)
	return out
}

// direction makes a joystick the equal of two keys.
func direction(axis float64) int { return min(max(int(2*axis), -1), 1) }

func (s *state) meetGate() game.Event {
	off := max(s.Boat-s.Gap, s.Gap-s.Boat)
	s.Error += off
	if 2*off > s.rules.Gap {
		s.Missed++
		return game.Event{Name: "missed", Value: off}
	}
	s.Passed++
	return game.Event{Name: "passed", Value: off}
}

func (s *state) Scores() game.Scores {
	scores := game.Scores{game.Total: float64(s.Passed), "missed": float64(s.Missed)}
	if gates := s.Passed + s.Missed; gates > 0 {
		scores["error"] = float64(s.Error) / float64(gates)
	}
	return scores
}

// A view is all that one role knows. What it leaves out never reaches their browser.
type view struct {
	Lookout bool `json:"lookout"` // the role sees through the fog
	Boat    int  `json:"boat"`
	Flag    int  `json:"flag"`
	Ahead   int  `json:"ahead"`
	Gap     *int `json:"gap,omitempty"` // unless it is in the fog
	Passed  int  `json:"passed"`
	Missed  int  `json:"missed"`
}

func (s *state) View(role game.Role) any {
	v := view{Lookout: role.Holds(point), Boat: s.Boat, Flag: s.Flag, Ahead: s.Ahead, Passed: s.Passed, Missed: s.Missed}
	if v.Lookout || s.Ahead <= s.rules.Sight {
		v.Gap = new(s.Gap)
	}
	return v
}
