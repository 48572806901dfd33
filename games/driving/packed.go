package driving

import (
	"fmt"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

const (
	// packedObstacles is the same for any layout, so that one policy can drive them all.
	packedObstacles = 8

	// Distances and speeds are divided by these, and cut off at ±1.
	packedSight = 300
	packedSpeed = 12
)

// Features implements [game.Packer].
func (r *rules) Features(game.Role) []game.Feature {
	signed := func(name, doc string) game.Feature { return game.Feature{Name: name, Low: -1, High: 1, Doc: doc} }
	share := func(name, doc string) game.Feature { return game.Feature{Name: name, High: 1, Doc: doc} }
	features := []game.Feature{
		signed("x", "the car's place, from the left border to the right"),
		signed("y", "the car's place, from the top border to the bottom"),
		signed("heading_cos", "the cosine of its heading"),
		signed("heading_sin", "the sine of its heading"),
		signed("speed_ahead", "its velocity along its heading, over its top speed"),
		signed("speed_right", "its velocity to the right of its heading, over its top speed"),
		signed("steer", "the steering in the last tick"),
		signed("pedal", "the pedal in the last tick"),
		signed("goal_ahead", "the cosine of the goal's bearing"),
		signed("goal_right", "the sine of the goal's bearing"),
		share("goal_distance", "the goal's distance, over the field's diagonal"),
		share("time_left", "the share of the time that is left"),
	}
	for i := 1; i <= packedObstacles; i++ {
		name := fmt.Sprintf("obstacle%d_", i)
		features = append(features,
			share(name+"present", fmt.Sprintf("1 if there is an obstacle of rank %d by danger; if not, its other features are 0", i)),
			signed(name+"ahead", "how far ahead of the car its nearest point is, over 300 px"),
			signed(name+"right", "how far to the right its nearest point is, over 300 px"),
			signed(name+"speed_ahead", "its velocity along the car's heading, over 12 px/tick"),
			signed(name+"speed_right", "its velocity to the car's right, over 12 px/tick"),
			share(name+"danger", "the danger from it, up to 1"),
		)
	}
	return features
}

// Pack implements [game.Packer].
func (r *rules) Pack(_ game.Role, view any, into []float32) {
	v := view.(View)
	dangers := v.dangers(nil)
	r.pack(&v, dangers, mostDangerous(nil, dangers, packedObstacles), into)
}

// dangers appends that from each obstacle, with k = 1.
func (v *View) dangers(into []float64) []float64 {
	c := v.car()
	for i := range v.Obstacles {
		into = append(into, c.dangerFrom(&v.Obstacles[i]))
	}
	return into
}

// Pack implements [game.QuickPacker].
func (s *state) Pack(_ game.Role, into []float32) {
	v := s.glimpse()
	s.rules.pack(&v, s.dangers, s.group(packedObstacles), into)
}

func (r *rules) pack(v *View, dangers []float64, ranked []int, into []float32) {
	put := func(values ...float64) {
		for i, x := range values {
			into[i] = float32(min(max(x, -1), 1))
		}
		into = into[len(values):]
	}
	facing := dmath.Dir(v.Heading)
	own := func(w dmath.Vec, scale float64) (ahead, right float64) {
		return facing.Dot(w) / scale, facing.Cross(w) / scale
	}
	toGoal := r.goal.Sub(v.Pos)
	put(float64(2*v.Pos.X)/r.field.X-1, float64(2*v.Pos.Y)/r.field.Y-1, facing.X, facing.Y)
	put(own(v.Vel, r.topSpeed))
	put(v.Steer, v.Pedal)
	put(own(toGoal.WithLen(1), 1))
	put(toGoal.Len()/r.field.Len(), float64(v.TicksLeft)/float64(r.ticks))
	for _, i := range ranked {
		o := &v.Obstacles[i]
		put(1)
		put(own(o.nearest(v.Pos).Sub(v.Pos), packedSight))
		put(own(o.Vel, packedSpeed))
		put(r.Danger.K * dangers[i])
	}
	clear(into)
}
