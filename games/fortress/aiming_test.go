package fortress

import (
	"fmt"
	"math"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

func TestAimingScores(t *testing.T) {
	for _, tt := range []struct {
		name         string
		fireAt       int // the mine's age; a missile takes three more ticks to reach it
		endsAt       int
		mines, speed float64
		freeze       game.Millis
	}{
		{"shot at age 20", 17, 20, 20, 80, 250},
		{"shot at age 21", 18, 21, 20, 60, 250},
		{"shot at age 199", 196, 199, 20, -100, 250},
		{"a tick too late", 197, 200, 0, -100, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			const born = 10
			s := configure(t, "aiming", "mine.bearings=1", "mine.distances=101.6").Rules.New(0).(*aiming)
			var out game.Outcome
			for tick := 1; tick <= born+tt.endsAt; tick++ {
				expect(t, fmt.Sprint("a mine before tick ", tick), s.Mine != nil, tick > born)
				if tick == born+tt.fireAt {
					out = s.Step(click(missileFire, 0))
				} else {
					out = s.Step(nil)
				}
			}
			scores := s.Scores()
			expect(t, "Mines", scores["mines"], tt.mines)
			expect(t, "Speed", scores["speed"], tt.speed)
			expect(t, "Total", scores[game.Total], tt.mines+tt.speed)
			expect(t, "freeze", out.Hold, tt.freeze)
			expect(t, "the next mine's tick", s.Next, s.Tick+10)
		})
	}
}

func TestAimingPlaces(t *testing.T) {
	counts, mines := map[dmath.Vec]float64{}, 0.0
	playGame(t, configure(t, "aiming", "mine.wait=1", "mine.life=1"), 0, nil, func(f frame) {
		if f.heard("mine-appeared") {
			counts[f.Mine.Pos]++
			mines++
		}
	})
	expect(t, "places", len(counts), 32)
	for i := range 16 {
		for _, distance := range []float64{101.6, 203.2} {
			pos := vec(223, 223).Add(forward(22.5 * float64(i)).Scale(distance))
			if n := counts[pos]; math.Abs(n/mines-1.0/32) > shareTolerance(1.0/32, mines) {
				t.Errorf("%v of %v mines appeared at %v", n, mines, pos)
			}
		}
	}
}
