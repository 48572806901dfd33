package driving

import (
	"cmp"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
)

// A plan is a chain of legs, in each of which the driver does one thing.
const (
	legTicks = 10
	planLegs = 10

	// The beam is narrow, unless all that it finds is a crash.
	narrowBeam = 12
	wideBeam   = 200

	// For so many legs, a partner is expected to keep doing what they are.
	partnerLegs = 4
)

var manoeuvres = [...]command{{0, 1}, {-1, 1}, {1, 1}, {-0.3, 1}, {0.3, 1}, {0, 0}, {-1, 0}, {1, 0}, {0, -1}}

// Costs are in units of E with k = 1. E alone would have the car wait for ever,
// or shave every corner, so time, closeness and a restless wheel cost a little.
const (
	tickCost  = 0.02
	shiftCost = 0.3 // of changing manoeuvre
	berth     = 6   // px; within it, closeness costs
	closeCost = 0.1 // for each pixel of that, each tick
	crashCost = 1e9

	// eagerness weighs the cost to come above the cost so far, so that putting off
	// a hard stretch until after the plan's end does not look like a saving.
	eagerness = 2
)

// A waypoint is a tick of a plan: what is done in it, and the car after it.
type waypoint struct {
	car
	command
}

// A planner minimises E in two stages. A [chart] gives the least E from anywhere
// to the goal, among the obstacles that stand. A beam search through the car's
// true motion then finds the best next second, among those that move as well.
type planner struct {
	*rules
	chart *chart

	legs   []leg
	coming []obstacle // during one leg: tick by tick, for each obstacle in turn
}

type leg struct {
	waypoint     // its last
	parent   int // an index into the planner's legs
	ticks    int
	cost     float64 // from the start of the plan
	rank     float64 // with what is to come
	over     bool    // it arrived or crashed
}

// search extends a plan. The obstacles are as they were at its first waypoint.
func (p *planner) search(plan []waypoint, obstacles []obstacle, allow func(command) command) []waypoint {
	if !p.chart.covers(obstacles) {
		p.chart = newChart(p.rules, obstacles)
	}
	best := p.explore(plan, obstacles, allow, narrowBeam)
	if p.legs[best].rank >= crashCost {
		best = p.explore(plan, obstacles, allow, wideBeam)
	}

	var chain []*leg
	for i := best; i != 0; i = p.legs[i].parent {
		chain = append(chain, &p.legs[i])
	}
	c := plan[len(plan)-1].car
	for _, l := range slices.Backward(chain) {
		for range l.ticks {
			p.drive(&c, l.command)
			plan = append(plan, waypoint{c, l.command})
		}
	}
	return plan
}

// explore returns the last leg of the best chain that it finds.
func (p *planner) explore(plan []waypoint, obstacles []obstacle, allow func(command) command, width int) int {
	p.legs = append(p.legs[:0], leg{waypoint: plan[len(plan)-1]})
	beam, next := []int{0}, []int(nil)
	for depth := 0; depth < planLegs && !p.legs[beam[0]].over; depth++ {
		p.foresee(obstacles, len(plan)-1+depth*legTicks)
		next = next[:0]
		for _, from := range beam {
			if p.legs[from].over {
				next = append(next, from)
				continue
			}
			for _, do := range manoeuvres {
				if depth < partnerLegs {
					do = allow(do)
				}
				next, p.legs = append(next, len(p.legs)), append(p.legs, p.extend(from, do, depth))
			}
		}
		beam = p.prune(beam[:0], next, width)
	}
	return beam[0]
}

func (p *planner) foresee(obstacles []obstacle, from int) {
	p.coming = p.coming[:0]
	for _, o := range obstacles {
		for tick := range legTicks {
			p.coming = append(p.coming, o.after(float64(from+tick+1), p.field))
		}
	}
}

func (p *planner) extend(parent int, do command, depth int) leg {
	from := &p.legs[parent]
	l := leg{waypoint: waypoint{from.car, do}, parent: parent, cost: from.cost}
	var places [legTicks]dmath.Vec
	for l.ticks < legTicks && !l.over {
		p.drive(&l.car, do)
		places[l.ticks] = l.Pos
		l.ticks++
		l.over = l.Pos.Dist(p.goal) < p.Car.Radius+p.Goal.Radius
	}
	length, danger, crash := l.Pos.Dist(from.Pos), 0.0, legTicks
	for track := range slices.Chunk(p.coming, legTicks) {
		last := &track[l.ticks-1]
		danger += l.dangerFrom(last)
		speed := last.Vel.Len()
		if last.gap(l.Pos) > p.Car.Radius+berth+length+float64(speed*legTicks) {
			continue
		}
		for tick, at := range places[:l.ticks] {
			// Between ticks the two can be closer than at either.
			room := track[tick].gap(at) - p.Car.Radius - float64(0.25*(speed+length/legTicks))
			if room < 0 {
				crash = min(crash, tick)
			} else if room < berth {
				l.cost += float64(closeCost * (berth - room))
			}
		}
	}
	l.cost += float64(danger*length) + float64(p.chart.hurry*float64(l.ticks))
	if do != from.command {
		l.cost += shiftCost
	}
	l.rank = l.cost
	switch {
	case crash < legTicks: // the later the better, since things may change
		l.over, l.rank = true, float64(crashCost*float64(1+planLegs*legTicks-depth*legTicks-crash))
	case !l.over:
		l.rank += float64(eagerness * p.chart.toGo(&l.car))
	}
	return l
}

// prune keeps the best legs, but only one of any that end alike, so that the beam
// holds real alternatives.
func (p *planner) prune(beam, candidates []int, width int) []int {
	type ending struct{ x, y, heading, speed int }
	slices.SortFunc(candidates, func(a, b int) int { return cmp.Or(cmp.Compare(p.legs[a].rank, p.legs[b].rank), a-b) })
	kept, grain := make([]ending, 0, width), float64(p.topSpeed*legTicks*0.6)
	for _, i := range candidates {
		l := &p.legs[i]
		e := ending{int(l.Pos.X / grain), int(l.Pos.Y / grain), int(l.Heading / (p.Car.Turn * legTicks)), int(math.Round(2 * l.Vel.Len() / p.topSpeed))}
		if !slices.Contains(kept, e) {
			beam, kept = append(beam, i), append(kept, e)
			if len(beam) == width {
				break
			}
		}
	}
	return beam
}
