package driving

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

const (
	tickLength = 10 * time.Millisecond

	// usualObstacles is the most that the paper's static experiment had.
	usualObstacles = 15
	maxObstacles   = 1000
)

type params struct {
	Duration time.Duration `param:"duration" range:"10ms..10m" doc:"the time allowed"`
	Split    bool          `param:"split" doc:"have the roles steering and pedal, in place of driver"`

	Field struct {
		Width  float64 `param:"width" range:"200..4000" unit:"px" doc:"width of the field"`
		Height float64 `param:"height" range:"200..4000" unit:"px" doc:"height of the field"`
	} `param:"field"`

	Car struct {
		Mass    float64   `param:"mass" range:"0.1..1000" doc:"m in m·Y″ + D·Y′ = F"`
		Damping []float64 `param:"damping" range:"-100..100" doc:"the matrix D, row by row"`
		Force   float64   `param:"force" range:"0.01..1000" doc:"F at full pedal; over the damping, it is the top speed"`
		Turn    float64   `param:"turn" range:"0.1..45" unit:"degrees/tick" doc:"rate of turn at full lock"`
		Radius  float64   `param:"radius" range:"1..50" unit:"px" doc:"radius of the car; by default it has a sixteenth of an obstacle's area"`
	} `param:"car"`

	Start struct {
		X       *float64 `param:"x" range:"0..4000" unit:"px" doc:"where the car starts; by default 30 from the left"`
		Y       *float64 `param:"y" range:"0..4000" unit:"px" doc:"where the car starts; by default 30 from the bottom"`
		Heading *float64 `param:"heading" range:"-360..360" unit:"degrees" doc:"where it points, clockwise from the right; by default at the goal"`
	} `param:"start"`

	Goal struct {
		X      *float64 `param:"x" range:"0..4000" unit:"px" doc:"the goal's centre; by default 30 from the right"`
		Y      *float64 `param:"y" range:"0..4000" unit:"px" doc:"the goal's centre; by default 30 from the top"`
		Radius float64  `param:"radius" range:"1..100" unit:"px" doc:"radius of the goal, which the car must touch"`
	} `param:"goal"`

	Obstacles struct {
		Static *int     `param:"static" range:"0..1000" doc:"how many random obstacles stand still; if no obstacles are set at all, 15"`
		Mobile *int     `param:"mobile" range:"0..1000" doc:"how many random obstacles move"`
		Speed  float64  `param:"speed" range:"0.1..100" unit:"px/tick" doc:"speed of those that move"`
		Width  float64  `param:"width" range:"1..1000" unit:"px" doc:"width of an obstacle"`
		Height float64  `param:"height" range:"1..1000" unit:"px" doc:"height of an obstacle"`
		Seed   *int     `param:"seed" range:"0..2000000000" doc:"gives every game the same random layout; by default each game's seed draws its own"`
		Placed []string `param:"placed" doc:"obstacles placed by hand, each as X Y, X Y WIDTH HEIGHT or X Y WIDTH HEIGHT VX VY, where X Y is its centre"`
	} `param:"obstacles"`

	Attention int `param:"attention" range:"1..1000" doc:"how many of the most dangerous obstacles make the current group, to which the agent bounded attends"`

	Danger struct {
		K         float64 `param:"k" range:"0.001..1000" doc:"the coefficient k of the relationship function η"`
		Threshold float64 `param:"threshold" range:"0..1000" doc:"the least danger at which a decision counts as rational"`
	} `param:"danger"`

	DeadZone float64 `param:"dead_zone" range:"0..1" doc:"δ: steering up to this, either way, is the decision F"`

	Director game.File[knowledge] `param:"director" doc:"a knowledge base, by which a director disturbs the car"`
}

func defaults() params {
	p := params{Duration: 30 * time.Second, Attention: 5, DeadZone: 0.1}
	p.Field.Width, p.Field.Height = 700, 500
	p.Car.Mass, p.Car.Damping, p.Car.Force, p.Car.Turn = 10, []float64{0.7, 0, 0, 0.7}, 1.4, 2
	p.Car.Radius, p.Goal.Radius = math.Sqrt(50*50/16.0/math.Pi), 15
	p.Obstacles.Speed, p.Obstacles.Width, p.Obstacles.Height = 3, 50, 50
	p.Danger.K, p.Danger.Threshold = 10, 0.2
	return p
}

// rules are the parameters, with what follows from them.
type rules struct {
	params
	ticks       int
	field       dmath.Vec
	start       car
	goal        dmath.Vec
	motion      motion
	topSpeed    float64 // or a guess at it, if some direction is undamped
	fullMarks   float64 // the total of a success with no length and no time
	still, move int     // how many random obstacles there are

	// A layout is either fixed, or drawn for each game.
	fixed  layout
	drawer *drawer
}

func newRules(p params) (game.Rules, error) {
	const inset = 30
	r := &rules{params: p, ticks: int(p.Duration / tickLength), field: dmath.Vec{X: p.Field.Width, Y: p.Field.Height}}
	r.goal = dmath.Vec{X: or(p.Goal.X, r.field.X-inset), Y: or(p.Goal.Y, inset)}
	r.start.Pos = dmath.Vec{X: or(p.Start.X, inset), Y: or(p.Start.Y, r.field.Y-inset)}
	r.start.Heading = dmath.Normal(or(p.Start.Heading, r.goal.Sub(r.start.Pos).Angle()))

	damping, err := dampingOf(p.Car.Damping)
	if err != nil {
		return nil, err
	}
	r.motion = integrate(damping, p.Car.Mass)
	r.topSpeed = min(p.Car.Force/max(min(damping.xx, damping.yy), p.Car.Mass/100), speedLimit)
	r.fullMarks = max(10_000, math.Ceil(float64(r.topSpeed*float64(r.ticks)))+2)

	r.Obstacles.Placed = slices.DeleteFunc(slices.Clone(p.Obstacles.Placed), func(item string) bool { return item == "" }) // after a last comma
	o := r.Obstacles
	r.still, r.move = or(o.Static, 0), or(o.Mobile, 0)
	if o.Static == nil && o.Mobile == nil && len(o.Placed) == 0 {
		r.still = usualObstacles
	}
	if err := r.checkEnds(); err != nil {
		return nil, err
	}
	if err := r.arrange(); err != nil {
		return nil, err
	}
	return r, nil
}

func or[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

// arrange decides where layouts come from, and refuses those that cannot be driven.
func (r *rules) arrange() (err error) {
	if r.still+r.move == 0 {
		r.fixed, err = r.place(r.Obstacles.Placed)
		return err
	}
	if len(r.Obstacles.Placed) > 0 {
		return game.BadParam("obstacles.placed", "cannot be mixed with random obstacles; set obstacles.static and obstacles.mobile to 0, or leave them out")
	}
	if r.drawer, err = newDrawer(r); err == nil && r.Obstacles.Seed != nil {
		r.fixed = r.drawer.draw(uint64(*r.Obstacles.Seed))
	}
	return err
}

func (r *rules) checkEnds() error {
	var errs []error
	within := func(name string, x, length float64) {
		if low, high := r.Car.Radius, length-r.Car.Radius; x < low || x > high {
			errs = append(errs, game.BadParam(name, "must be from %v to %v, for the car to fit in the field, not %v", math.Ceil(low), math.Floor(high), x))
		}
	}
	within("start.x", r.start.Pos.X, r.field.X)
	within("start.y", r.start.Pos.Y, r.field.Y)
	within("goal.x", r.goal.X, r.field.X)
	within("goal.y", r.goal.Y, r.field.Y)
	if r.start.Pos.Dist(r.goal) <= r.Car.Radius+r.Goal.Radius {
		errs = append(errs, game.BadParam("goal.x", "and goal.y put the goal where the car already touches it"))
	}
	return errors.Join(errs...)
}
