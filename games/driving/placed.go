package driving

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// place reads a layout that was made by hand, and refuses it if it is impossible.
func (r *rules) place(items []string) (layout, error) {
	const param = "obstacles.placed"
	if len(items) > maxObstacles {
		return nil, game.BadParam(param, "has %d obstacles, and the most is %d", len(items), maxObstacles)
	}
	var errs []error
	obstacles := make([]obstacle, len(items))
	for i, item := range items {
		var err error
		if obstacles[i], err = r.readObstacle(item); err == nil {
			err = r.checkObstacle(&obstacles[i])
		}
		if err != nil {
			errs = append(errs, game.BadParam(param, "has obstacle %d, %.60q, which %w", i+1, item, err))
		}
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	if wall := r.barrier(obstacles); wall != nil {
		return nil, game.BadParam(param, "cuts the start off from the goal: the car, which is %.1f wide, cannot pass %s", 2*r.Car.Radius, strings.Join(wall, ", "))
	}
	return obstacles, nil
}

func (r *rules) readObstacle(item string) (obstacle, error) {
	words := strings.Fields(item)
	if n := len(words); n != 2 && n != 4 && n != 6 {
		return obstacle{}, errors.New("should be X Y, X Y WIDTH HEIGHT or X Y WIDTH HEIGHT VX VY, with spaces between the numbers and a point before any decimals")
	}
	n := [6]float64{2: r.Obstacles.Width, 3: r.Obstacles.Height}
	for i, word := range words {
		var err error
		if n[i], err = strconv.ParseFloat(word, 64); err != nil || math.IsNaN(n[i]) || math.IsInf(n[i], 0) {
			return obstacle{}, fmt.Errorf("has %.20q where a number belongs", word)
		}
	}
	return obstacle{Pos: dmath.Vec{X: n[0], Y: n[1]}, Half: dmath.Vec{X: n[2], Y: n[3]}.Scale(0.5), Vel: dmath.Vec{X: n[4], Y: n[5]}}, nil
}

func (r *rules) checkObstacle(o *obstacle) error {
	low, high, room := o.Pos.Sub(o.Half), o.Pos.Add(o.Half), r.field.Sub(o.Half.Scale(2))
	switch {
	case o.Half.X < 0.5 || o.Half.Y < 0.5:
		return errors.New("must be at least 1 wide and 1 high")
	case low.X < 0 || low.Y < 0 || high.X > r.field.X || high.Y > r.field.Y:
		return fmt.Errorf("reaches outside the field of %v × %v; X Y is its centre", r.field.X, r.field.Y)
	case math.Abs(o.Vel.X) > room.X || math.Abs(o.Vel.Y) > room.Y:
		return errors.New("would cross the field in less than a tick")
	case o.gap(r.start.Pos) <= r.Car.Radius:
		return errors.New("covers the start")
	case !o.moves() && o.gap(r.goal) <= r.Car.Radius:
		return errors.New("covers the goal")
	}
	// Even with no damping, the car can have gone no further than fled.
	for tick := 1.0; o.moves() && tick <= warning; tick++ {
		fled := float64(r.Car.Force / r.Car.Mass * tick * tick / 2)
		if then := o.after(tick, r.field); then.gap(r.start.Pos)+fled <= r.Car.Radius {
			return fmt.Errorf("hits the car by tick %v, whatever the driver does", tick)
		}
	}
	return nil
}

// barrier names a ring of borders and still obstacles that parts the start from
// the goal, or returns nil if the car can get through.
//
// Two of them are linked if the car cannot pass between. A ring of links parts
// two points exactly when it crosses the line between them an odd number of
// times, so a search keeps that count along its tree, and looks for a link that
// disagrees with it.
func (r *rules) barrier(obstacles []obstacle) []string {
	f, middle := r.field, r.field.Scale(0.5)
	walls := []obstacle{
		{Pos: dmath.Vec{X: middle.X}, Half: dmath.Vec{X: middle.X}},
		{Pos: dmath.Vec{Y: middle.Y}, Half: dmath.Vec{Y: middle.Y}},
		{Pos: dmath.Vec{X: middle.X, Y: f.Y}, Half: dmath.Vec{X: middle.X}},
		{Pos: dmath.Vec{X: f.X, Y: middle.Y}, Half: dmath.Vec{Y: middle.Y}},
	}
	names := []string{"the top border", "the left border", "the bottom border", "the right border"}
	for i, o := range obstacles {
		if !o.moves() {
			walls, names = append(walls, o), append(names, fmt.Sprint("obstacle ", i+1))
		}
	}

	trails, odd := make([][]int, len(walls)), make([]bool, len(walls)) // from the root of each one's tree
	for root := range walls {
		if trails[root] != nil {
			continue
		}
		trails[root] = []int{root}
		for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
			i := queue[0]
			for j := range walls {
				switch linked, crosses := r.link(&walls[min(i, j)], &walls[max(i, j)]); {
				case !linked:
				case trails[j] == nil:
					trails[j], odd[j] = append(slices.Clip(trails[i]), j), odd[i] != crosses
					queue = append(queue, j)
				case odd[j] != (odd[i] != crosses):
					return ring(trails[i], trails[j], names)
				}
			}
		}
	}
	return nil
}

// link joins two centres by way of the narrowest part of the gap between them.
func (r *rules) link(a, b *obstacle) (linked, crosses bool) {
	onB := b.nearest(a.nearest(b.Pos))
	onA := a.nearest(onB)
	if onA.Dist(onB) > 2*r.Car.Radius {
		return false, false
	}
	from, to := r.start.Pos, r.goal
	beside := func(p, q, point dmath.Vec) bool { return q.Sub(p).Cross(point.Sub(p)) > 0 }
	for _, leg := range [...][2]dmath.Vec{{a.Pos, onA}, {onA, onB}, {onB, b.Pos}} {
		p, q := leg[0], leg[1]
		if beside(from, to, p) != beside(from, to, q) && beside(p, q, from) != beside(p, q, to) {
			crosses = !crosses
		}
	}
	return true, crosses
}

// ring names the members of two trails, from where they part.
func ring(a, b []int, names []string) (members []string) {
	for len(a) > 1 && len(b) > 1 && a[1] == b[1] {
		a, b = a[1:], b[1:]
	}
	for _, i := range a {
		members = append(members, names[i])
	}
	for _, i := range slices.Backward(b[1:]) {
		members = append(members, names[i])
	}
	return members
}
