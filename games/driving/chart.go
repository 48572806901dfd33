package driving

import (
	"math"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/queue"
)

const (
	chartNodes = 3500 // about; they are 10 px apart in the usual field

	// wallCost is for each pixel through an obstacle. It is finite so that every node
	// has a way, and one that leads through a gap too narrow for the grid to see.
	wallCost = 1000

	turnCost = 0.004 // for each tick of turning and each obstacle, since costs grow with their number
)

// A chart holds the least cost from each node of a grid to the goal, at top speed.
// The cost is E from the obstacles that stand, a guess at E from those that move,
// and a little for time.
type chart struct {
	*rules
	still  []obstacle
	mobile int

	hurry         float64 // the cost of a tick
	turning       float64 // and of a degree that is still to be turned
	spacing       dmath.Vec
	columns, rows int
	least, way    []float64 // the cost, and the direction in which to set off
}

// headings lead to a node's neighbours. Knight's moves keep slanting paths from
// seeming much longer than they are.
var headings = [...][2]int{
	{1, 0},
	{2, 1},
	{1, 1},
	{1, 2},
	{0, 1},
	{-1, 2},
	{-1, 1},
	{-2, 1},
	{-1, 0},
	{-2, -1},
	{-1, -1},
	{-1, -2},
	{0, -1},
	{1, -2},
	{1, -1},
	{2, -1},
}

func standing(obstacles []obstacle) []obstacle {
	return slices.DeleteFunc(slices.Clone(obstacles), func(o obstacle) bool { return o.moves() })
}

// covers reports whether a chart, which may be nil, is that of these obstacles.
func (c *chart) covers(obstacles []obstacle) bool {
	return c != nil && len(obstacles) == len(c.still)+c.mobile && slices.Equal(standing(obstacles), c.still)
}

// newChart runs Dijkstra's algorithm outward from the goal.
func newChart(r *rules, obstacles []obstacle) *chart {
	c := &chart{rules: r, still: standing(obstacles)}
	apart := math.Sqrt(r.field.X * r.field.Y / chartNodes)
	if len(c.still) == 0 {
		apart *= 3 // there is no detail to lose
	}
	c.mobile, c.columns, c.rows = len(obstacles)-len(c.still), int(r.field.X/apart)+1, int(r.field.Y/apart)+1
	c.spacing = dmath.Vec{X: r.field.X / float64(c.columns-1), Y: r.field.Y / float64(c.rows-1)}

	// The guess is η for an obstacle that is abeam, a quarter of the field away.
	passing := 0.0
	for _, o := range obstacles {
		if o.moves() {
			passing += relation(dmath.Vec{X: r.field.Len() / 4}, dmath.Vec{Y: o.Vel.Len() + r.topSpeed})
		}
	}
	c.hurry = tickCost + float64(passing*r.topSpeed/4)
	c.turning = float64(float64(len(obstacles)+1)*turnCost) / r.Car.Turn
	everywhere := passing + c.hurry/r.topSpeed

	var lengths, angles [len(headings)]float64
	for h, to := range headings {
		step := dmath.Vec{X: float64(float64(to[0]) * c.spacing.X), Y: float64(float64(to[1]) * c.spacing.Y)}
		lengths[h], angles[h] = step.Len(), step.Angle()
	}
	c.least, c.way = make([]float64, c.columns*c.rows), make([]float64, c.columns*c.rows)
	walls := make([]float64, len(c.least))
	open := queue.New(func(a, b node) bool { return a.cost < b.cost })
	for n := range c.least {
		c.least[n], walls[n] = math.Inf(1), c.wall(c.place(n))
		if away := c.place(n).Dist(r.goal); away < r.Goal.Radius+r.Car.Radius+apart {
			// Being next to the goal must cost more than the step that reaches it.
			dangers := c.dangers(c.place(n), &angles)
			c.least[n] = float64((everywhere + slices.Max(dangers[:])) * away)
			c.way[n] = r.goal.Sub(c.place(n)).Angle()
			open.Add(node{n, c.least[n]})
		}
	}
	for open.Len() > 0 {
		to := open.Take()
		if to.cost > c.least[to.index] {
			continue
		}
		dangers := c.dangers(c.place(to.index), &angles)
		for h, step := range headings {
			x, y := to.index%c.columns-step[0], to.index/c.columns-step[1]
			if x < 0 || y < 0 || x >= c.columns || y >= c.rows {
				continue
			}
			from := y*c.columns + x
			// Leaving a wall is free, so that its edge does not spoil the estimates beside it.
			wall := max(walls[to.index], walls[to.index-step[1]/2*c.columns-step[0]/2])
			if cost := to.cost + float64(lengths[h]*(dangers[h]+everywhere+wall)); cost < c.least[from] {
				c.least[from], c.way[from] = cost, angles[h]
				open.Add(node{from, cost})
			}
		}
	}
	return c
}

func (c *chart) place(n int) dmath.Vec {
	return dmath.Vec{X: float64(float64(n%c.columns) * c.spacing.X), Y: float64(float64(n/c.columns) * c.spacing.Y)}
}

// wall returns the cost for each pixel at a point, of its being too near something.
func (c *chart) wall(p dmath.Vec) float64 {
	room := min(p.X, p.Y, c.field.X-p.X, c.field.Y-p.Y)
	for i := range c.still {
		room = min(room, c.still[i].gap(p))
	}
	if room -= c.Car.Radius; room < 0 {
		return wallCost
	}
	return float64(closeCost*max(berth-room, 0)) / c.topSpeed
}

// dangers returns η, summed over the obstacles, for passing a point at each angle.
// To be quick it takes α to the nearest degree.
func (c *chart) dangers(p dmath.Vec, angles *[len(headings)]float64) (sums [len(headings)]float64) {
	for i := range c.still {
		offset := c.still[i].Pos.Sub(p)
		headOn, bearing := (c.topSpeed+1)/(offset.Len()+1), int(offset.Angle()+0.5)
		for h, angle := range angles {
			sums[h] += float64(headOn * fadeByDegree[360+int(angle+0.5)-bearing])
		}
	}
	return sums
}

// fadeByDegree holds exp(−α/180) for each difference of two angles, from −360.
var fadeByDegree = func() (table [721]float64) {
	for i := range table {
		table[i] = decay(math.Abs(dmath.Turn(0, float64(i))) / 180)
	}
	return table
}()

// toGo estimates the cost from a car's present state: that from a little further
// on, between the four nodes round it, and something for the turn still to make.
func (c *chart) toGo(at *car) float64 {
	p := at.Pos.Add(at.Vel.Scale(2))
	x, y := min(max(p.X/c.spacing.X, 0), float64(c.columns)-1.001), min(max(p.Y/c.spacing.Y, 0), float64(c.rows)-1.001)
	n, right, down := int(y)*c.columns+int(x), x-math.Floor(x), y-math.Floor(y)
	from := func(n int) float64 {
		return c.least[n] + float64(c.turning*max(180-math.Abs(180-math.Abs(at.Heading-c.way[n]))-15, 0))
	}
	between := func(a, b, share float64) float64 { return a + float64(share*(b-a)) }
	return between(between(from(n), from(n+1), right), between(from(n+c.columns), from(n+c.columns+1), right), down)
}

type node struct {
	index int
	cost  float64
}
