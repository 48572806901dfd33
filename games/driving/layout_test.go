package driving

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

func TestRandomLayoutsCanBeSolved(t *testing.T) {
	for _, set := range []string{
		"", "obstacles.static=140", "obstacles.mobile=140", "obstacles.mobile=8; obstacles.speed=10", "obstacles.static=30; obstacles.mobile=30",
		"duration=5s", "car.damping=0.7,0.7,0.7,0.7", "obstacles.width=120; obstacles.height=15; start.x=400; start.heading=90",
	} {
		r := configure(t, set).Rules.(*rules)
		for seed := range uint64(15) {
			var proof []command
			r.drawer.try(dmath.NewRand(seed, 0), &proof)
			s := r.New(seed).(*state)
			for _, do := range proof {
				s.hold(1, do)
			}
			if s.Ending != arrived || len(s.now) != r.still+r.move {
				t.Errorf("%q, seed %d: %q at tick %d, with %d obstacles", set, seed, s.Ending, s.Tick, len(s.now))
			}
		}
	}
}

func TestWhichObstaclesThereAre(t *testing.T) {
	for set, want := range map[string][2]float64{
		"": {15, 0}, "obstacles.mobile=6": {0, 6}, "obstacles.mobile=0": {0, 0}, "obstacles.static=2; obstacles.mobile=3": {2, 3},
		"obstacles.placed=[300 300, 400 100 20 20 0 1]": {1, 1},
	} {
		scores := begin(t, set).Scores()
		if got := [2]float64{scores["static_obstacles"], scores["mobile_obstacles"]}; got != want {
			t.Errorf("%q gives %v static and mobile, want %v", set, got, want)
		}
	}
	for set, same := range map[string]bool{"": false, "obstacles.seed=0": true} {
		r := configure(t, set).Rules
		if got := r.New(1).Scores()["scenario"] == r.New(2).Scores()["scenario"]; got != same {
			t.Errorf("with %q, whether two seeds share a scenario is %v", set, got)
		}
	}
}

func TestImpossibleLayoutsAreRefused(t *testing.T) {
	for set, want := range map[string]string{
		"obstacles.static=141":                          "holds at most 140",
		"obstacles.static=100; obstacles.mobile=41":     "makes 141 obstacles",
		"obstacles.static=1; obstacles.width=700":       "leaves the car no way",
		"obstacles.placed=350 250 20 480":               "cannot pass the top border",
		"obstacles.placed=50 400 100 10,110 450 10 100": "obstacle 1",
		"obstacles.placed=300 300,40 460":               `obstacle 2, "40 460", which covers the start`,
		"obstacles.placed=660 40":                       "covers the goal",
		"obstacles.placed=10 250":                       "reaches outside the field",
		"obstacles.placed=120 450 100 100 -20 0":        "whatever the driver does",
		"obstacles.placed=350 100 700 10 1 0":           "less than a tick",
		"obstacles.placed=300 300 50":                   "should be X Y",
		"obstacles.placed=300 NaN":                      "where a number belongs",
		"obstacles.placed=300 300 -5 5":                 "at least 1 wide",
		"obstacles.placed=300 300; obstacles.static=3":  "cannot be mixed",
		"start.x=800":             "start.x must be from 8 to 692",
		"goal.x=40; goal.y=460":   "already touches",
		"car.damping=0.7":         "takes 4 numbers",
		"car.damping=0.7,1,1,0.7": "would speed the car up",
		"car.force=0.01; car.damping=100,0,0,100; duration=1s": "does not bring the car to the goal",
	} {
		_, err := Game().Configure("", settings(set))
		if !errors.As(err, new(*game.ParamError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", set, err, want)
		}
	}
	configure(t, "obstacles.placed=350 242.5 20 485") // leaves 15 for a car of 14.1
}

// A flood fill is right only to within its grid, so it is run for a slightly
// smaller car and a slightly larger one.
func TestBarriersAgreeWithFlooding(t *testing.T) {
	r := configure(t, "field.width=200; field.height=200; obstacles.static=0").Rules.(*rules)
	rand, blocked := dmath.NewRand(3, 0), 0
	for range 150 {
		var obstacles []obstacle
		for len(obstacles) < 11 {
			o, _ := r.readObstacle(fmt.Sprint(rand.IntN(200), rand.IntN(200), 2+rand.IntN(80), 2+rand.IntN(80)))
			if r.checkObstacle(&o) == nil {
				obstacles = append(obstacles, o)
			}
		}
		wall := r.barrier(obstacles)
		if wall != nil {
			blocked++
		}
		if wall != nil && floods(r, obstacles, r.Car.Radius+0.5) || wall == nil && !floods(r, obstacles, r.Car.Radius-1.5) {
			t.Errorf("the barrier of %v is %q", obstacles, wall)
		}
	}
	if blocked < 15 || blocked > 135 {
		t.Errorf("%d of 150 layouts were blocked, which tests little", blocked)
	}
}

func floods(r *rules, obstacles []obstacle, radius float64) bool {
	var seen [101][101]bool
	var from func(x, y int) bool
	from = func(x, y int) bool {
		p := dmath.Vec{X: float64(2 * x), Y: float64(2 * y)}
		room := min(p.X, p.Y, 200-p.X, 200-p.Y)
		for i := range obstacles {
			room = min(room, obstacles[i].gap(p))
		}
		if seen[x][y] || room < radius {
			return false
		}
		seen[x][y] = true
		return p == r.goal || from(x+1, y) || from(x, y-1) || from(x-1, y) || from(x, y+1)
	}
	return from(15, 85)
}
