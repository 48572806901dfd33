package driving

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

const (
	// leeway is the room that a random layout leaves on each side of its proof.
	leeway = 10

	// elbowRoom is what it leaves round the start and the goal, and warning is the
	// fewest ticks before an obstacle can reach a car that has not moved.
	elbowRoom = 30
	warning   = 50

	// An obstacle is given apartTries to find a place of its own. After that it may
	// overlap others, as it must if a field that is nearly full is to have a way through.
	apartTries = 200
	placeTries = 5000

	longestProof = 60_000 // ticks
)

// A drawer makes random layouts that can be solved. It first drives the empty
// field by a random detour, and then draws each obstacle again until it misses
// that drive. The drive is the proof, and players never see it.
type drawer struct {
	*rules
	direct []dmath.Vec // the drive with no detour
	spare  layout      // for a seed that fails time after time where others did not
}

func newDrawer(r *rules) (*drawer, error) {
	o, blamed := r.Obstacles, "obstacles.static"
	if r.move > r.still {
		blamed = "obstacles.mobile"
	}
	capacity := min(int(r.field.X/o.Width)*int(r.field.Y/o.Height), maxObstacles)
	if n := r.still + r.move; n > capacity {
		return nil, game.BadParam(blamed, "makes %d obstacles in all, and a field of %v × %v holds at most %d of %v × %v",
			n, r.field.X, r.field.Y, capacity, o.Width, o.Height)
	}
	if r.move > 0 && o.Speed > min(r.field.X-o.Width, r.field.Y-o.Height) {
		return nil, game.BadParam("obstacles.speed", "would take an obstacle across the field in less than a tick")
	}
	d := &drawer{rules: r}
	if d.direct = d.tour(nil, longestProof, nil); d.direct == nil {
		return nil, game.BadParam("car.force", "does not bring the car to the goal in ten minutes, with this mass, damping and rate of turn")
	}
	for seed := range uint64(4) {
		if d.spare = d.try(dmath.NewRand(seed, 0), nil); d.spare != nil {
			return d, nil
		}
	}
	return nil, game.BadParam(blamed, "leaves the car no way to the goal; make the obstacles smaller, slower or fewer")
}

// warnings tell of too little time. That is not refused, since it is how a game is cut short for a try.
func (r *rules) warnings() []string {
	direct := (&drawer{rules: r}).tour(nil, longestProof, nil)
	if needed := len(direct) - 1; needed > r.ticks {
		return []string{fmt.Sprintf("duration is %v, and driving straight to the goal takes %v", r.Duration, time.Duration(needed)*tickLength)}
	}
	return nil
}

func (d *drawer) draw(seed uint64) layout {
	for stream := range uint64(64) {
		if obstacles := d.try(dmath.NewRand(seed, stream), nil); obstacles != nil {
			return obstacles
		}
	}
	return d.spare
}

// try returns nil if some obstacle finds no place. If proof is not nil, it is
// given the commands that solve the layout.
func (d *drawer) try(rand dmath.Rand, proof *[]command) layout {
	path := d.detour(&rand, proof)
	pace := 0.0 // the most that the car moves in a tick
	for i := 1; i < len(path); i++ {
		pace = max(pace, path[i].Dist(path[i-1]))
	}
	obstacles := make([]obstacle, 0, d.still+d.move)
	for tries := 0; len(obstacles) < cap(obstacles); tries++ {
		if tries == placeTries {
			return nil
		}
		o := d.candidate(&rand, len(obstacles) >= d.still)
		if tries < apartTries && slices.ContainsFunc(obstacles, func(p obstacle) bool { return o.overlaps(&p) }) {
			continue
		}
		if d.sparesEnds(&o) && d.misses(&o, len(path), pace, func(tick int) dmath.Vec { return path[tick] }) {
			obstacles = append(obstacles, o)
			tries = -1 // the next has as many
		}
	}
	return obstacles
}

// candidate has its corner on a whole pixel, which keeps views short.
func (d *drawer) candidate(rand *dmath.Rand, mobile bool) obstacle {
	size := dmath.Vec{X: d.Obstacles.Width, Y: d.Obstacles.Height}
	corner := dmath.Vec{X: float64(rand.IntN(int(d.field.X-size.X) + 1)), Y: float64(rand.IntN(int(d.field.Y-size.Y) + 1))}
	o := obstacle{Pos: corner.Add(size.Scale(0.5)), Half: size.Scale(0.5)}
	if mobile {
		o.Vel = dmath.Dir(float64(360 * rand.Float64())).Scale(d.Obstacles.Speed)
	}
	return o
}

func (d *drawer) sparesEnds(o *obstacle) bool {
	if o.gap(d.start.Pos) < d.Car.Radius+elbowRoom || o.gap(d.goal) < d.Goal.Radius+elbowRoom {
		return false
	}
	return !o.moves() || d.misses(o, warning, 0, func(int) dmath.Vec { return d.start.Pos })
}

// misses reports whether an obstacle keeps clear of a drive of so many ticks. It
// leaps over those in which the two could not meet.
func (d *drawer) misses(o *obstacle, ticks int, pace float64, at func(tick int) dmath.Vec) bool {
	closing := max(pace+o.Vel.Len(), 0.01)
	for tick := 0; tick < ticks; {
		then := o.after(float64(tick), d.field)
		room := then.gap(at(tick)) - d.Car.Radius - max(leeway, closing)
		if room < 0 {
			return false
		}
		tick += 1 + int(room/closing)
	}
	return true
}

// detour drives by way of two random points, which it pulls toward the straight
// line until there is time for them. If even that takes too long, no layout can
// be solved in time, and they stay as drawn.
func (d *drawer) detour(rand *dmath.Rand, proof *[]command) []dmath.Vec {
	limit := d.ticks
	if len(d.direct)-1 > limit {
		limit = min(4*len(d.direct), longestProof)
	}
	line := d.goal.Sub(d.start.Pos)
	var on, off [2]dmath.Vec
	for i := range on {
		on[i] = d.start.Pos.Add(line.Scale(float64(i+1) / 3))
		off[i] = d.aside(rand, line)
	}
	if line.Dot(off[0]) > line.Dot(off[1]) {
		off[0], off[1] = off[1], off[0]
	}
	for pull := 0.0; pull < 1; pull += 0.125 {
		via := []dmath.Vec{off[0].Add(on[0].Sub(off[0]).Scale(pull)), off[1].Add(on[1].Sub(off[1]).Scale(pull))}
		if path := d.tour(via, limit, proof); path != nil {
			return path
		}
	}
	return d.tour(nil, longestProof, proof)
}

// aside returns a random point, if it can one that is well off the straight line.
// Otherwise the proof would often clear that line, and reward driving blind.
func (d *drawer) aside(rand *dmath.Rand, line dmath.Vec) (p dmath.Vec) {
	within := func(length float64) float64 { return float64(length * (0.1 + float64(0.8*rand.Float64()))) }
	for range 16 {
		p = dmath.Vec{X: within(d.field.X), Y: within(d.field.Y)}
		if math.Abs(line.WithLen(1).Cross(p.Sub(d.start.Pos))) > d.field.Len()/10 {
			break
		}
	}
	return p
}

// tour drives past some points to the goal, and returns the car's place at each
// tick from 0, or nil if it has not arrived by the limit.
func (d *drawer) tour(via []dmath.Vec, limit int, proof *[]command) []dmath.Vec {
	const near = 40
	if proof != nil {
		*proof = nil
	}
	c := d.start
	path := append(make([]dmath.Vec, 0, min(limit, 1024)), c.Pos)
	for c.Pos.Dist(d.goal) >= d.Car.Radius+d.Goal.Radius {
		if len(path) > limit {
			return nil
		}
		if len(via) > 0 && c.Pos.Dist(via[0]) < near {
			via = via[1:]
		}
		target := d.goal
		if len(via) > 0 {
			target = via[0]
		}
		do := d.headFor(&c, target)
		d.drive(&c, do)
		path = append(path, c.Pos)
		if proof != nil {
			*proof = append(*proof, do)
		}
	}
	return path
}

// headFor steers so as to cancel any drift, and lifts the pedal for a sharp turn.
func (r *rules) headFor(c *car, target dmath.Vec) command {
	want := target.Sub(c.Pos).WithLen(float64(2 * r.topSpeed)).Sub(c.Vel)
	turn := dmath.Turn(c.Heading, want.Angle())
	do := command{steer: min(max(turn/r.Car.Turn, -1), 1)}
	if math.Abs(turn) < 45 {
		do.pedal = 1
	}
	return do
}
