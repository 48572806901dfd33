package fortress

import (
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// An orbit is how the expert flies: round the fortress, too fast for it to
// keep its lock. The thrust that bends a course into a circle points at the
// centre, so a ship in orbit can face the fortress and fire all the while.
//
// Angles here are those of [Body].
type orbit struct {
	centre        dmath.Vec
	radius, speed float64
	acceleration  float64 // the ship's

	lost     bool // too far off course to mend it while facing the fortress
	unheeded int  // ticks spent turned aside and ready, with no thrust to show for it
}

// Thrust toward the fortress cannot mend an error that points across or away
// from it. The ship turns aside when such an error passes lostAbove, and back
// when it is under foundBelow. Both are shares of the orbit's speed.
const (
	lostAbove  = 0.45
	foundBelow = 0.15
)

// heedTicks is how long the ship stays turned aside for a partner who has the
// thrust and does not use it. After that it may as well face the fortress.
const heedTicks = 20

// correction returns the change of velocity that would put the ship on a
// course that grazes the orbit, going round the way that it already does.
func (o *orbit) correction(ship *Body) dmath.Vec {
	out := ship.Pos.Sub(o.centre)
	across := dmath.Vec{X: -out.Y, Y: out.X}.WithLen(1)
	if across.Dot(ship.Vel) < 0 {
		across = across.Scale(-1)
	}
	sin := o.radius / max(out.Len(), o.radius)
	cos := math.Sqrt(1 - float64(sin*sin))
	return across.Scale(sin).Sub(out.WithLen(cos)).Scale(o.speed).Sub(ship.Vel)
}

// heading returns where the ship should point. That is at the fortress, but
// leaning toward the correction as far as still passes within margin of the
// centre, so that small errors are mended without missing a shot.
func (o *orbit) heading(f frame, correction dmath.Vec, margin float64) float64 {
	if f.Thrusting {
		o.unheeded = 0
	}
	in := o.centre.Sub(f.Ship.Pos)
	unit := in.WithLen(1)
	stubborn := correction.Sub(unit.Scale(max(correction.Dot(unit), 0))).Len()
	share := lostAbove
	if o.lost {
		share = foundBelow
	}
	// An error under one tick of thrust is not worth turning for.
	o.lost = stubborn > max(float64(share*o.speed), o.acceleration)
	if o.lost && o.unheeded < heedTicks {
		if helps(dmath.Dir(f.Ship.Angle).Scale(o.acceleration), correction) {
			o.unheeded++
		}
		return correction.Angle()
	}
	lean := 0.0
	if full := float64(foundBelow * o.speed); full > 0 {
		lean = min(max(unit.Cross(correction)/full, -1), 1)
	}
	return in.Add(dmath.Vec{X: -unit.Y, Y: unit.X}.Scale(float64(lean * margin))).Angle()
}

// helps reports whether a tick of thrust would leave less to correct, and does
// more along the correction than across it.
func helps(thrust, correction dmath.Vec) bool {
	return correction.Sub(thrust).Len() < correction.Len() && math.Abs(correction.Cross(thrust)) < correction.Dot(thrust)
}

// steer returns the turn, -1, 0 or 1, that comes nearest to a wanted angle.
func steer(angle, wanted, rate float64) float64 {
	if off := dmath.Turn(angle, wanted); math.Abs(off) > rate/2 {
		return math.Copysign(1, off)
	}
	return 0
}

// outrun returns the angular speed, in radians a tick, at which a ship crosses
// a sector just as the fortress would lock on to it.
func outrun(sector float64, lockTicks int) float64 {
	return float64(sector*(math.Pi/180)) / float64(max(lockTicks, 1))
}

// sustainable returns the speed at which an orbit takes a quarter of the
// ship's thrust or of its turning, which leaves the rest for mending errors.
func sustainable(radius, acceleration, turnRate float64) float64 {
	const share = 0.25
	return min(math.Sqrt(share*acceleration*radius), float64(share*(math.Pi/180)*turnRate*radius))
}
