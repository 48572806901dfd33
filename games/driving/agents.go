package driving

import (
	"math"
	"slices"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Agents implements [agent.Provider].
func (r *rules) Agents() []agent.Kind {
	planning := func(attention int) func(game.Role, uint64) agent.Agent {
		return func(role game.Role, _ uint64) agent.Agent {
			return &driver{planner: planner{rules: r}, role: role, hands: agent.NewHands(role), attention: attention}
		}
	}
	return []agent.Kind{
		{Name: "expert", Doc: "plans the path with the least danger E, and foresees where obstacles will go", New: planning(maxObstacles)},
		{Name: "bounded", Doc: "plans as expert does, but sees only the most dangerous obstacles: as many as the parameter attention", New: planning(r.Attention)},
		{Name: "straight", Doc: "heads for the goal at full pedal, blind to obstacles", New: func(role game.Role, _ uint64) agent.Agent {
			return straight{r, agent.NewHands(role)}
		}},
	}
}

type straight struct {
	*rules
	hands *agent.Hands
}

func (s straight) Act(f agent.Frame) []game.Input {
	v := f.View.(View)
	c := v.car()
	do := s.headFor(&c, s.goal)
	return work(s.hands, command{dmath.Round(do.steer, 100), do.pedal})
}

func work(hands *agent.Hands, do command) []game.Input {
	hands.Hold(carSteer, do.steer)
	hands.Hold(carPedal, do.pedal)
	return hands.Inputs()
}

// A driver follows a plan, and makes another when that is old, when the car has
// strayed from it, or when a new obstacle has its attention.
type driver struct {
	planner
	role      game.Role
	hands     *agent.Hands
	attention int
	delay     int

	plan     []waypoint // from the tick at which it was made
	made     int
	attended []int // the obstacles that it allows for
	alone    bool  // a partner has departed from a plan, so is not following the same one

	dangers []float64
	group   []int
}

const (
	planLife = 3 * legTicks
	glance   = legTicks // how often attention can move
)

// Anticipate implements [agent.Anticipator].
func (d *driver) Anticipate(delay int) { d.delay = delay }

func (d *driver) Act(f agent.Frame) []game.Input {
	v := f.View.(View)
	if age := f.Tick - d.made; d.plan == nil || age < 0 || age >= planLife || d.strayed(&v, age) || age%glance == 0 && d.surprised(&v) {
		d.replan(&v, f.Tick)
	}
	return work(d.hands, d.planned(f.Tick+1+d.delay))
}

// planned returns what the plan has for a tick, which is nothing if it does not reach it.
func (d *driver) planned(tick int) command {
	if i := tick - d.made; i > 0 && i < len(d.plan) {
		return d.plan[i].command
	}
	return command{}
}

func (d *driver) strayed(v *View, age int) bool {
	if age >= len(d.plan) {
		return true
	}
	want := &d.plan[age]
	if age > d.delay && (!d.role.Holds(carSteer) && v.Steer != want.steer || !d.role.Holds(carPedal) && v.Pedal != want.pedal) {
		d.alone = true
	}
	return v.Pos.Dist(want.Pos) > 1 || math.Abs(dmath.Turn(v.Heading, want.Heading)) > 2*d.Car.Turn
}

// look finds the obstacles that have its attention now, in the layout's order.
func (d *driver) look(v *View) []int {
	d.dangers = v.dangers(d.dangers[:0])
	d.group = mostDangerous(d.group, d.dangers, d.attention)
	slices.Sort(d.group)
	return d.group
}

func (d *driver) surprised(v *View) bool {
	return d.attention < len(v.Obstacles) && !slices.Equal(d.look(v), d.attended)
}

func (d *driver) replan(v *View, tick int) {
	d.attended = append(d.attended[:0], d.look(v)...)
	seen := make([]obstacle, len(d.attended))
	for i, n := range d.attended {
		seen[i] = v.Obstacles[n]
	}

	// What it has already answered will happen first.
	c := v.car()
	plan := []waypoint{{car: c, command: command{v.Steer, v.Pedal}}}
	for i := range d.delay {
		do := d.allowFor(d.planned(tick+1+i), v)
		d.drive(&c, do)
		plan = append(plan, waypoint{c, do})
	}
	d.plan, d.made = d.search(plan, seen, func(do command) command { return d.allowFor(do, v) }), tick
}

// allowFor expects a partner who goes their own way to keep doing what they are.
func (d *driver) allowFor(do command, v *View) command {
	if d.alone && !d.role.Holds(carSteer) {
		do.steer = v.Steer
	}
	if d.alone && !d.role.Holds(carPedal) {
		do.pedal = v.Pedal
	}
	return do
}
