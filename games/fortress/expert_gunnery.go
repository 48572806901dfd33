package fortress

import (
	"math"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
)

// farFuture is more ticks than any flight worth waiting for.
const farFuture = 100_000

// impact returns how many moves bring a missile within reach of a target, if
// both keep their velocities. Paths are not swept, so one can jump the other.
func impact(missile shot, target *Body, reach float64) (moves int, hits bool) {
	gap, closing := target.Pos.Sub(missile.Pos), missile.Vel.Sub(target.Vel)
	speed := closing.Len()
	if speed == 0 {
		return 0, false
	}
	along, aside := gap.Dot(closing)/speed, gap.Cross(closing)/speed
	chord := float64(reach*reach) - float64(aside*aside)
	if chord <= 0 {
		return 0, false
	}
	n := min(max(math.Floor((along-math.Sqrt(chord))/speed)+1, 0), farFuture)
	return int(n), within(closing.Scale(n), gap, reach)
}

// doomed reports whether a missile already in flight will hit the target.
func doomed(target *Body, missiles []Body, reach float64) bool {
	return slices.ContainsFunc(missiles, func(m Body) bool {
		_, hits := impact(shot{m.Pos, m.Vel}, target, reach)
		return hits
	})
}

// lead returns the angle at which to fire to meet a moving target.
func lead(from dmath.Vec, target *Body, speed float64) float64 {
	return target.Pos.Add(target.Vel.Scale(from.Dist(target.Pos) / speed)).Sub(from).Angle()
}

// margin returns how far from a target's centre the ship can aim and be sure
// to hit, though its heading is off by half a tick's turn.
func margin(reach, distance, missileSpeed, turnRate float64) float64 {
	step := float64(missileSpeed / 2)
	unjumpable := math.Sqrt(max(float64(reach*reach)-float64(step*step), 0))
	return max(unjumpable-float64(distance*dmath.Dir(float64(turnRate/2)).Y), 0)
}

// A siege times shots at the fortress. It is arrivals that make a double, so
// it looks ahead to when the missiles in flight will have landed.
type siege struct {
	target       Body
	reach        float64
	double, weak int

	lastHit  int   // the tick
	arrivals []int // kept for its memory
}

func newSiege(centre dmath.Vec, reach float64, double, weak int) siege {
	return siege{target: Body{Pos: centre}, reach: reach, double: double, weak: weak, lastHit: -double}
}

// watch must see every frame.
func (s *siege) watch(f frame) {
	if f.heard("hit-fortress") {
		s.lastHit = f.seen()
	}
}

// wants reports whether a missile that lands at the given tick would bring the
// fortress nearer to its end. With spare set, it stops a double short of that.
func (s *siege) wants(f frame, arrival int, spare bool) bool {
	s.arrivals = append(s.arrivals[:0], f.landings...)
	for _, m := range f.Missiles {
		if moves, hits := impact(shot{m.Pos, m.Vel}, &s.target, s.reach); hits {
			s.arrivals = append(s.arrivals, f.tick+moves)
		}
	}
	slices.Sort(s.arrivals)

	vulnerability, last := f.Panel.Vulnerability, s.lastHit
	for _, tick := range s.arrivals {
		switch {
		case tick-last >= s.double:
			vulnerability++
		case vulnerability < s.weak:
			vulnerability = 0
		default:
			return false // it is as good as destroyed
		}
		last = tick
	}
	if spare && vulnerability+1 >= s.weak {
		return false
	}
	return arrival-last >= s.double || vulnerability >= s.weak
}
