package driving

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

const open = "obstacles.static=0; start.x=350; start.y=250; start.heading=0;"

func TestMotionHasTheClosedForm(t *testing.T) {
	s := begin(t, open)
	s.hold(100, command{pedal: 1})
	speed := 2 * (1 - math.Exp(-0.07*100))
	near(t, "speed", s.Car.Vel.X, speed, 1e-13)
	near(t, "x", s.Car.Pos.X, 350+2*100-speed/0.07, 1e-11)
	s.hold(20, command{})
	near(t, "speed after coasting", s.Car.Vel.X, speed*math.Exp(-0.07*20), 1e-13)
}

func TestAnyMatrixAgreesWithSmallSteps(t *testing.T) {
	for _, d := range []matrix{{0.7, 0.7, 0.7, 0.7}, {0.7, 0.3, -0.2, 1.5}, {}, {90, 5, 5, 40}} {
		s := begin(t, open+fmt.Sprintf("start.heading=20; car.damping=%v,%v,%v,%v", d.xx, d.xy, d.yx, d.yy))
		s.hold(30, command{pedal: 1})

		const h = 1e-4 // of the midpoint method
		pos, vel := dmath.Vec{X: 350, Y: 250}, dmath.Vec{}
		rate := func(v dmath.Vec) dmath.Vec { return dmath.Dir(20).Scale(1.4).Sub(d.apply(v)).Scale(0.1) }
		for range int(30 / h) {
			mid := vel.Add(rate(vel).Scale(h / 2))
			pos, vel = pos.Add(mid.Scale(h)), vel.Add(rate(mid).Scale(h))
		}
		near(t, fmt.Sprint("error of place with ", d), s.Car.Pos.Dist(pos), 0, 1e-7)
		near(t, fmt.Sprint("error of velocity with ", d), s.Car.Vel.Dist(vel), 0, 1e-8)
	}
}

func TestABorderIsAMirror(t *testing.T) {
	bumped, free := begin(t, open+"start.heading=10"), begin(t, open+"start.heading=10; field.width=2000")
	bumped.hold(250, command{pedal: 1})
	free.hold(250, command{pedal: 1})
	border := 700 - bumped.rules.Car.Radius
	near(t, "x", bumped.Car.Pos.X, 2*border-free.Car.Pos.X, 1e-9)
	near(t, "vx", bumped.Car.Vel.X, -free.Car.Vel.X, 1e-12)
	near(t, "y", bumped.Car.Pos.Y, free.Car.Pos.Y, 1e-9)
	near(t, "path", bumped.Path, free.Path, 1e-9)
	near(t, "bounces", float64(bumped.Bounces), 1, 0)
}

func TestNothingTunnels(t *testing.T) {
	for name, tt := range map[string]struct {
		set    string
		ending string
	}{
		"a fast car at a thin wall":     {"car.force=1000; obstacles.placed=500 250 1 100", collided},
		"a fast car through the goal":   {"car.force=1000; goal.x=500; goal.y=250; goal.radius=1", arrived},
		"the goal before the obstacle":  {"car.force=1000; goal.x=470; goal.y=250; obstacles.placed=500 250 1 100", arrived},
		"a fast, thin obstacle":         {"obstacles.placed=420 10 30 1 0 170", collided},
		"a corner, missed by a whisker": {"car.force=100; obstacles.placed=500 282.06", timedOut},
		"a corner, clipped":             {"car.force=100; obstacles.placed=500 282.05", collided},
	} {
		s := begin(t, open+"duration=1s;"+tt.set)
		if s.hold(100, command{pedal: 1}); s.Ending != tt.ending {
			t.Errorf("%s: %s at tick %d, want %s", name, s.Ending, s.Tick, tt.ending)
		}
	}
}

// Both things bounce here, often several times in a tick.
func TestSweepsAgreeWithSampling(t *testing.T) {
	rand, field, hits := dmath.NewRand(1, 0), dmath.Vec{X: 200, Y: 200}, 0
	some := func(margin float64) sweep {
		between := func(low, high float64) float64 { return low + (high-low)*rand.Float64() }
		return sweep{
			from: dmath.Vec{X: between(margin, 200-margin), Y: between(margin, 200-margin)},
			by:   dmath.Vec{X: between(-400, 400), Y: between(-400, 400)}, margin: dmath.Vec{X: margin, Y: margin}, field: field,
		}
	}
	for range 300 {
		a, b := some(7), some(15)
		gap := func(t float64) float64 { return (&obstacle{Pos: b.at(t), Half: b.margin}).gap(a.at(t)) - 7 }
		first := a.meets(&b, b.margin, 7)
		if first > 0 && first != never {
			hits++
			near(t, "the gap at the touch", gap(first), 0, 1e-9)
		}
		for at := 0.0; at < min(first, 1); at += 0.001 {
			if gap(at) < -1e-9 {
				t.Fatalf("%+v and %+v overlap at %v, before %v", a, b, at, first)
			}
		}
	}
	if hits < 50 {
		t.Errorf("only %d cases touched", hits)
	}
}

func TestTotalRanksSuccessThenPathThenTime(t *testing.T) {
	r := configure(t, "").Rules.(*rules)
	best := []state{
		{Ending: arrived, Path: 800, Tick: 400},
		{Ending: arrived, Path: 800, Tick: 401},
		{Ending: arrived, Path: 800, Tick: 3000},
		{Ending: arrived, Path: 801, Tick: 1},
		{Ending: arrived, Path: 1e6, Tick: 3000},
		{Ending: collided, Path: 1, Tick: 1},
	}
	for i := range len(best) - 1 {
		best[i].rules, best[i+1].rules = r, r
		if a, b := best[i].Total(), best[i+1].Total(); a <= b {
			t.Errorf("game %d has %v, and the next %v", i, a, b)
		}
	}
}

func TestRelationIsThePapers(t *testing.T) {
	rand := dmath.NewRand(2, 0)
	for range 1000 {
		distance, speed, toward, alpha := 500*rand.Float64(), 0.1+9*rand.Float64(), 360*rand.Float64(), 360*rand.Float64()-180
		got := relation(dmath.Dir(toward).Scale(distance), dmath.Dir(toward+alpha).Scale(speed))
		near(t, "η", got, math.Exp(-math.Abs(alpha)/180)*(speed+1)/(distance+1), 1e-11*got)
	}
	near(t, "η at rest", relation(dmath.Vec{X: -99}, dmath.Vec{}), 0.01, 0)
	abreast := car{Vel: dmath.Vec{X: 2}}
	near(t, "η at the same velocity", abreast.dangerFrom(&obstacle{Pos: dmath.Vec{Y: 99}, Vel: abreast.Vel}), 0.01, 0)
}

func TestMeasures(t *testing.T) {
	s := begin(t, open+"attention=2; goal.x=350; goal.y=51; obstacles.placed=250 250,575 250,350 400")
	m := s.measures()
	near(t, "danger", m.Danger, 10.0/101, 1e-6)
	near(t, "safety", m.Safety, 10.0/200, 1e-6)
	near(t, "the goal's bearing", m.GoalBearing, -90, 0)
	if !slices.Equal(m.Group, []int{1, 3}) {
		t.Errorf("at rest the group is %v, want the nearest two", m.Group)
	}
	s.hold(80, command{pedal: 1})
	s.hold(20, command{steer: 0.1, pedal: 1})
	s.hold(2, command{steer: -0.11, pedal: 1})
	if m = s.measures(); m.Current != 2 || s.Decisions != 2 || s.Rationals != 2 || s.Decision != "L" {
		t.Errorf("the current obstacle is %d, after %d decisions, of which %d were rational", m.Current, s.Decisions, s.Rationals)
	}
}

// Head on at a steady speed v, E = k·(v+1)·ln((D₀+1)/(D₁+1)).
func TestPathDangerIsTheIntegral(t *testing.T) {
	s := begin(t, open+"obstacles.placed=650 250")
	s.Car.Vel.X = 2
	s.survey()
	s.hold(100, command{pedal: 1})
	near(t, "E", s.Scores()["path_danger"], 10*3*math.Log(301.0/101), 2e-3)
}

func TestAPressShorterThanATickCounts(t *testing.T) {
	s := begin(t, open)
	s.Step([]game.Input{{Control: carSteer, Value: 1}, {Control: carSteer}})
	near(t, "heading", s.Car.Heading, 2, 0)
}
