package fortress

import (
	"math"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// This file holds what classic and aiming inherit together from the DOS game:
// a square field, headings that run clockwise from up, one test for every
// collision, and freezes during explosions.

type dosParams struct {
	Duration time.Duration `param:"duration" range:"100ms..4h" doc:"length of a game without its freezes, rounded down to whole ticks"`
	Tick     time.Duration `param:"tick" range:"5ms..100ms" doc:"length of a tick; 46ms is Revised Space Fortress's, and 50ms the DOS game's"`
	Field    struct {
		Size  float64 `param:"size" range:"100..4000" unit:"px" doc:"width and height of the field"`
		Reach float64 `param:"collision" range:"1..200" unit:"px" doc:"things collide when their centres are nearer than this"`
	} `param:"field"`
	Tapper tapperParams `param:"tapper"`
}

type turnParams struct {
	TurnRate      float64 `param:"turn_rate" range:"0.1..90" unit:"degrees/tick" doc:"how fast the ship turns"`
	TurnThreshold float64 `param:"turn_threshold" range:"0.01..1" doc:"how far the stick must move to turn"`
}

type gunParams struct {
	Speed float64 `param:"speed" range:"0.1..200" unit:"px/tick" doc:"how fast a missile flies"`
	Limit int     `param:"limit" range:"1..100" doc:"most missiles in flight at once"`
}

type ageParams struct {
	ByAge   []int `param:"by_age" range:"-10000..10000" doc:"Speed for a mine that ends within one age step, two steps and so on; the last stands for any older"`
	AgeStep int   `param:"age_step" range:"1..100000" unit:"ticks" doc:"step of speed.by_age"`
}

func dosDefaults() dosParams {
	p := dosParams{Duration: 3 * time.Minute, Tick: 46 * time.Millisecond, Tapper: tapperDefaults}
	p.Field.Size, p.Field.Reach = 447, 22
	return p
}

var (
	turnDefaults = turnParams{TurnRate: 10, TurnThreshold: 0.5}
	gunDefaults  = gunParams{Speed: 30, Limit: 5}
	ageDefaults  = ageParams{ByAge: []int{80, 60, 40, 20, 0, -10, -40, -60, -80, -100}, AgeStep: 20}
)

func (p *dosParams) ticks() int { return int(p.Duration / p.Tick) }

func (p *dosParams) centre() dmath.Vec {
	middle := math.Floor(p.Field.Size / 2)
	return dmath.Vec{X: middle, Y: middle}
}

func (p *dosParams) onField(pos dmath.Vec) bool { return onField(pos, p.Field.Size, p.Field.Size) }

func (p *dosParams) collide(a, b dmath.Vec) bool { return within(a, b, p.Field.Reach) }

func (p *ageParams) speed(age int) int { return lookUp(p.ByAge, age, p.AgeStep) }

// lookUp returns the first entry for an amount up to one step, the second for
// up to two, and the last for anything beyond.
func lookUp(table []int, amount, step int) int {
	return table[min(max(amount-1, 0)/step, len(table)-1)]
}

// forward returns the unit vector of a heading.
func forward(heading float64) dmath.Vec { return dmath.Dir(heading - 90) }

// bearing returns the heading that points along v.
func bearing(v dmath.Vec) float64 { return dmath.Normal(v.Angle() + 90) }

// viewAngle converts a heading to the convention of [Body].
func viewAngle(heading float64) float64 { return dmath.Normal(heading - 90) }

// A gun holds the missiles in flight, oldest first.
type gun struct {
	Missiles []shot `json:"missiles,omitempty"`
	Waiting  bool   `json:"waiting"` // a press is waiting for a free slot
}

// advance moves the missiles and then launches one if the trigger was pulled.
func (g *gun) advance(from dmath.Vec, heading float64, p *gunParams, field *dosParams) (launched bool) {
	for i := range g.Missiles {
		g.Missiles[i].move()
	}
	g.Missiles = slices.DeleteFunc(g.Missiles, func(m shot) bool { return !field.onField(m.Pos) })
	if !g.Waiting || len(g.Missiles) >= p.Limit {
		return false
	}
	g.Waiting = false
	g.Missiles = append(g.Missiles, shot{from, forward(heading).Scale(p.Speed)})
	return true
}

func (g *gun) bodies() []Body {
	var bodies []Body
	for i := range g.Missiles {
		bodies = append(bodies, g.Missiles[i].body())
	}
	return bodies
}

// effects is a report that can also show an explosion and freeze play for it.
type effects struct {
	report
	Blasts []Blast `json:"blasts,omitempty"` // those of this tick
}

func (e *effects) clear() {
	e.report.clear()
	e.Blasts = e.Blasts[:0]
}

func (e *effects) explode(kind string, pos dmath.Vec, freeze time.Duration) {
	e.Blasts = append(e.Blasts, Blast{kind, pos})
	e.hold += game.ToMillis(freeze)
}
