package driving

import (
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// speedLimit bounds the work of a tick when the damping does not.
const speedLimit = 1000

// A car is the paper's agent.
type car struct {
	Pos     dmath.Vec `json:"pos"`
	Vel     dmath.Vec `json:"vel"`
	Heading float64   `json:"heading"` // of the driving force
}

// A command is what the driver does during a tick.
type command struct{ steer, pedal float64 }

// drive moves the car through one tick. It returns how far it would have gone
// with no borders.
func (r *rules) drive(c *car, do command) (moved dmath.Vec, bounced bool) {
	if do.steer != 0 {
		c.Heading = dmath.Normal(c.Heading + float64(do.steer*r.Car.Turn))
	}
	facing := dmath.Dir(c.Heading)
	push, m := facing.Scale(float64(do.pedal*r.Car.Force)/r.Car.Mass), &r.motion
	moved = m.first.apply(c.Vel).Add(m.second.apply(push))
	c.Vel = m.decay.apply(c.Vel).Add(m.first.apply(push))
	if c.Vel.Dot(c.Vel) > speedLimit*speedLimit {
		c.Vel = c.Vel.WithLen(speedLimit)
	}

	// A bump mirrors the velocity, and the heading if that points into the border.
	var flipX, flipY bool
	c.Pos.X, flipX = fold(c.Pos.X+moved.X, r.Car.Radius, r.field.X-r.Car.Radius)
	c.Pos.Y, flipY = fold(c.Pos.Y+moved.Y, r.Car.Radius, r.field.Y-r.Car.Radius)
	if flipX {
		c.Vel.X = 0 - c.Vel.X
		if facing.X*moved.X > 0 {
			c.Heading = dmath.Normal(180 - c.Heading)
		}
	}
	if flipY {
		c.Vel.Y = 0 - c.Vel.Y
		if facing.Y*moved.Y > 0 {
			c.Heading = dmath.Normal(360 - c.Heading)
		}
	}
	return moved, flipX || flipY
}

// fold returns where something that bounces between low and high is, if it would
// be at x without them, and whether it is then going the other way.
func fold(x, low, high float64) (at float64, flipped bool) {
	if x >= low && x <= high {
		return x, false
	}
	room := high - low
	laps := math.Floor((x - low) / room)
	rest := min(max(x-low-float64(laps*room), 0), room)
	if int64(laps)&1 == 0 {
		return low + rest, false
	}
	return high - rest, true
}
