package driving

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/tactics"
)

// The ways for a game to end, each of which is also an event.
const (
	arrived  = "arrived"
	collided = "collided"
	timedOut = "timed_out"
)

type state struct {
	rules *rules

	Tick   int        `json:"tick"`
	Car    car        `json:"car"`
	Wheel  game.Latch `json:"wheel"`
	Foot   game.Latch `json:"foot"`
	Steer  float64    `json:"steer"` // as the latest tick applied it
	Pedal  float64    `json:"pedal"`
	Ending string     `json:"ending,omitempty"`
	Hit    int        `json:"hit,omitempty"` // the number of the obstacle, from 1

	// Early is the share of the last tick that was left when the car touched something.
	Early float64 `json:"early,omitempty"`

	Path     float64 `json:"path"`
	Exposure float64 `json:"exposure"` // the paper's E
	Peak     float64 `json:"peak"`     // of the danger
	Bounces  int     `json:"bounces"`
	Switches int     `json:"switches"` // of the current obstacle

	Decision  tactics.Decision `json:"decision,omitempty"`
	Rational  bool             `json:"rational"` // the danger reached the threshold as it was made
	Decisions int              `json:"decisions"`
	Rationals int              `json:"rationals"`

	Layout  layout          `json:"layout"`
	encoded json.RawMessage // the layout, to save doing it at every tick

	// These follow from the rest.
	now     []obstacle
	dangers []float64 // from each, with k = 1
	sum     float64
	current int // an index into both, or -1
	ranks   []int
	events  [2]game.Event
}

func (r *rules) New(seed uint64) game.State {
	s := &state{rules: r, Car: r.start, Layout: r.fixed}
	if s.Layout == nil {
		s.Layout = r.drawer.draw(seed)
	}
	s.derive()
	s.Peak = s.danger()
	return s
}

func (r *rules) Restore(saved []byte) (game.State, error) {
	s := &state{rules: r}
	if err := json.Unmarshal(saved, s); err != nil {
		return nil, fmt.Errorf("restoring driving: %w", err)
	}
	if s.Layout == nil {
		return nil, errors.New("restoring driving: the state has no layout")
	}
	s.derive()
	return s, nil
}

func (s *state) derive() {
	s.now, s.dangers = slices.Clone(s.Layout), make([]float64, len(s.Layout))
	s.survey()
}

// survey brings the obstacles up to the present, and finds the danger from each.
func (s *state) survey() {
	time := float64(s.Tick) - s.Early
	for i := range s.now {
		if o := &s.now[i]; o.moves() {
			o.follow(&s.Layout[i], time, s.rules.field)
		}
	}
	sum, greatest, current := 0.0, 0.0, -1
	for i := range s.now {
		danger := s.Car.dangerFrom(&s.now[i])
		s.dangers[i], sum = danger, sum+danger
		if danger > greatest {
			current, greatest = i, danger
		}
	}
	s.sum, s.current = sum, current
}

// danger returns that from the current obstacle.
func (s *state) danger() float64 {
	if s.current < 0 {
		return 0
	}
	return float64(s.rules.Danger.K * s.dangers[s.current])
}

func (s *state) Step(inputs []game.Input) game.Outcome {
	if s.Ending != "" {
		return game.Outcome{Done: true}
	}
	for i := range inputs {
		switch in := &inputs[i]; in.Control {
		case carSteer:
			s.Wheel.Set(in.Value)
		case carPedal:
			s.Foot.Set(in.Value)
		default:
			s.obey(in)
		}
	}
	s.Tick++
	s.Steer, s.Pedal = s.Wheel.Take(), s.Foot.Take()
	s.decide()

	events := s.events[:0]
	length, bounced := s.move()
	if bounced {
		s.Bounces++
		events = append(events, game.Event{Name: "bounced"})
	}
	sum, current := s.sum, s.current
	s.survey()
	if s.rules.directed() && int((s.Path+length)/stretch) > int(s.Path/stretch) {
		events = append(events, game.Event{Name: "travelled", To: game.Nobody})
	}
	s.Path += length
	s.Exposure += float64(float64(s.rules.Danger.K*length/2) * (sum + s.sum))
	s.Peak = max(s.Peak, s.danger())
	if s.current != current {
		s.Switches++
	}

	switch s.Ending {
	case collided:
		events = append(events, game.Event{Name: collided, Value: s.Hit})
	case arrived, timedOut:
		events = append(events, game.Event{Name: s.Ending})
	}
	return game.Outcome{Events: events, Done: s.Ending != ""}
}

// decide counts the tick's steering, against the danger that the driver had before them.
func (s *state) decide() {
	decision := tactics.Decide(s.Steer, s.rules.DeadZone)
	rational := s.current >= 0 && s.danger() >= s.rules.Danger.Threshold
	if decision != s.Decision {
		s.Decisions++
	}
	if rational && (decision != s.Decision || !s.Rational) {
		s.Rationals++
	}
	s.Decision, s.Rational = decision, rational
}

// move drives the car, and stops it at the first thing that it touches. If it
// touches an obstacle and the goal together, it has collided.
func (s *state) move() (length float64, bounced bool) {
	r := s.rules
	way := sweep{from: s.Car.Pos, margin: dmath.Vec{X: r.Car.Radius, Y: r.Car.Radius}, field: r.field}
	way.by, bounced = r.drive(&s.Car, command{s.Steer, s.Pedal})

	first, reach := never, dmath.Vec{X: r.Car.Radius + math.Abs(way.by.X), Y: r.Car.Radius + math.Abs(way.by.Y)}
	for i := range s.now {
		o := &s.now[i]
		if o.beyond(way.from, reach) {
			continue
		}
		if t := way.meets(&sweep{o.Pos, o.Vel, o.Half, r.field}, o.Half, r.Car.Radius); t < first {
			first, s.Ending, s.Hit = t, collided, i+1
		}
	}
	if goal := (obstacle{Pos: r.goal, Half: dmath.Vec{X: r.Goal.Radius, Y: r.Goal.Radius}}); !goal.beyond(way.from, reach) {
		if t := way.meets(&sweep{from: r.goal}, dmath.Vec{}, r.Car.Radius+r.Goal.Radius); t < first {
			first, s.Ending, s.Hit = t, arrived, 0
		}
	}
	if first == never {
		if s.Tick >= r.ticks {
			s.Ending = timedOut
		}
		return way.by.Len(), bounced
	}
	s.Car.Pos, s.Early = way.at(first), 1-first
	return float64(way.by.Len() * first), bounced
}

// group returns the indices of the k most dangerous obstacles, until the next call.
func (s *state) group(k int) []int {
	s.ranks = mostDangerous(s.ranks, s.dangers, k)
	return s.ranks
}

// Save adds the measures of the moment, from which the tick table is made.
func (s *state) Save() ([]byte, error) {
	type measures struct {
		Measures
		Group string `json:"group,omitempty"` // as one cell
	}
	m := measures{Measures: s.measures()}
	numbers := make([]string, len(m.Measures.Group))
	for i, n := range m.Measures.Group {
		numbers[i] = strconv.Itoa(n)
	}
	m.Group = strings.Join(numbers, " ")
	if s.encoded == nil {
		s.encoded, _ = json.Marshal(s.Layout) // finite numbers always encode
	}
	return json.Marshal(struct {
		*state
		Measures measures        `json:"measures"`
		Layout   json.RawMessage `json:"layout"`
	}{s, m, s.encoded})
}
