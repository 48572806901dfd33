package driving

import (
	"fmt"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/gametest"
)

func TestConformance(t *testing.T) {
	for preset, set := range map[string]string{
		"static": "duration=600ms; start.x=9; start.heading=200",
		"mobile": "duration=800ms; split=true; obstacles.static=2; obstacles.speed=9; car.damping=0.7,0.3,0.2,0.5",
	} {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			gametest.Run(t, Game(), gametest.Options{
				Preset: preset, Set: settings(set), Golden: "testdata/playthrough-" + preset + ".txt", Invariant: checkInvariants,
			})
		})
	}
}

func checkInvariants(played game.State) error {
	s := played.(*state)
	r, at := s.rules, s.Car.Pos
	if min(at.X, at.Y, r.field.X-at.X, r.field.Y-at.Y) < r.Car.Radius-1e-9 {
		return fmt.Errorf("the car is outside the field, at %v", at)
	}
	for i, o := range s.now {
		if o.gap(at) < r.Car.Radius-1e-6 {
			return fmt.Errorf("the car is inside obstacle %d", i+1)
		}
	}
	return nil
}

// BenchmarkStep drives in circles. It takes a hundred layouts in turn, and starts
// the next after each ending.
func BenchmarkStep(b *testing.B) {
	eachCrowd(b, func(b *testing.B, r *rules) {
		var starts [100]rules
		for i := range starts {
			starts[i] = *r
			starts[i].fixed = r.drawer.draw(uint64(i))
		}
		inputs := []game.Input{{Control: carSteer, Value: 1}, {Control: carPedal, Value: 0.2}}
		s, games := r.New(0), 0
		for b.Loop() {
			if s.Step(inputs).Done {
				games++
				s = starts[games%len(starts)].New(0)
			}
		}
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "steps/s")
	})
}

func BenchmarkLayout(b *testing.B) {
	eachCrowd(b, func(b *testing.B, r *rules) {
		for seed := uint64(0); b.Loop(); seed++ {
			r.New(seed)
		}
	})
}

func eachCrowd(b *testing.B, run func(*testing.B, *rules)) {
	for _, kind := range []string{"static", "mobile"} {
		for _, n := range []int{15, 35, 70, 140} {
			r := configure(b, fmt.Sprintf("obstacles.%s=%d", kind, n)).Rules.(*rules)
			b.Run(fmt.Sprintf("%s=%d", kind, n), func(b *testing.B) { run(b, r) })
		}
	}
}

// These were recorded on amd64, and CI also verifies them on arm64. When the
// rules' version rises, record them again with "drillhall run --record".
func TestGoldenRecordings(t *testing.T) {
	gametest.Recordings(t, Game(), "testdata/*.jsonl.zst")
}
