package driving

import (
	"strconv"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A Scene is what never changes during play.
type Scene struct {
	Width      float64   `json:"width"`
	Height     float64   `json:"height"`
	Ticks      int       `json:"ticks"` // allowed
	Start      dmath.Vec `json:"start"`
	CarRadius  float64   `json:"car_radius"`
	Goal       dmath.Vec `json:"goal"`
	GoalRadius float64   `json:"goal_radius"`
	Threshold  float64   `json:"threshold"` // of danger
	DeadZone   float64   `json:"dead_zone"`
}

// A View is the whole field, which every role sees alike.
type View struct {
	Pos       dmath.Vec `json:"pos"`
	Vel       dmath.Vec `json:"vel"`
	Heading   float64   `json:"heading"`
	Steer     float64   `json:"steer"`
	Pedal     float64   `json:"pedal"`
	TicksLeft int       `json:"ticks_left"`
	Obstacles Obstacles `json:"obstacles"`

	Ending string `json:"ending,omitempty"` // arrived, collided or timed_out
	Hit    int    `json:"hit,omitempty"`    // the number of the obstacle

	// These are for agents and replays. A player's screen shows none of them.
	Measures   Measures `json:"measures"`
	PathDanger float64  `json:"path_danger"`
	Decision   string   `json:"decision,omitempty"`
	Rational   bool     `json:"rational,omitempty"`
}

// Measures are those of one moment, rounded to keep frames and recordings small.
// Obstacles are numbered from 1. With none, what describes one is absent.
type Measures struct {
	Danger      float64  `json:"danger"` // from the current obstacle
	Sum         float64  `json:"sum"`    // from all
	Safety      float64  `json:"safety"`
	Current     int      `json:"current,omitempty"`
	Group       []int    `json:"group,omitempty"` // the current one first
	Distance    *float64 `json:"distance,omitempty"`
	Bearing     *float64 `json:"bearing,omitempty"`
	GoalBearing float64  `json:"goal_bearing"`
}

// Obstacles are sent a hundred times a second, so each is encoded as a list: its
// centre, its size and, if it moves, its velocity.
type Obstacles []obstacle

// MarshalJSON implements [encoding/json.Marshaler].
func (all Obstacles) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, 2+40*len(all)), '[')
	for i, o := range all {
		if i > 0 {
			text = append(text, ',')
		}
		numbers := []float64{o.Pos.X, o.Pos.Y, 2 * o.Half.X, 2 * o.Half.Y, o.Vel.X, o.Vel.Y}
		if !o.moves() {
			numbers = numbers[:4]
		}
		before := byte('[')
		for _, n := range numbers {
			text = strconv.AppendFloat(append(text, before), dmath.Round(n, 1000), 'f', -1, 64)
			before = ','
		}
		text = append(text, ']')
	}
	return append(text, ']'), nil
}

func (s *state) View(game.Role) any {
	v := s.glimpse()
	v.Obstacles, v.Measures = append(Obstacles{}, s.now...), s.measures()
	v.PathDanger, v.Decision, v.Rational = dmath.Round(s.Exposure, 100), string(s.Decision), s.Rational
	return v
}

// glimpse returns a view with no measures, which shares the state's memory.
func (s *state) glimpse() View {
	return View{
		Pos: s.Car.Pos, Vel: s.Car.Vel, Heading: s.Car.Heading, Steer: s.Steer, Pedal: s.Pedal,
		TicksLeft: s.rules.ticks - s.Tick, Obstacles: s.now, Ending: s.Ending, Hit: s.Hit,
	}
}

func (v *View) car() car { return car{v.Pos, v.Vel, v.Heading} }

func (s *state) measures() Measures {
	const fine, coarse = 1e6, 100
	r, c := s.rules, &s.Car
	m := Measures{
		Danger: dmath.Round(s.danger(), fine), Sum: dmath.Round(float64(r.Danger.K*s.sum), fine),
		Safety:  dmath.Round(float64(r.Danger.K*relation(r.goal.Sub(c.Pos), c.Vel)), fine),
		Current: s.current + 1, GoalBearing: dmath.Round(c.bearing(r.goal), coarse),
	}
	if s.current >= 0 {
		at := s.now[s.current].Pos
		m.Distance, m.Bearing = new(dmath.Round(c.Pos.Dist(at), coarse)), new(dmath.Round(c.bearing(at), coarse))
	}
	for _, i := range s.group(r.Attention) {
		m.Group = append(m.Group, i+1)
	}
	return m
}
