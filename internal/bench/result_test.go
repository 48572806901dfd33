package bench

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// Ticks of 100 ms, of which 2 to 6 are measured. Tick 4 is 3 ms late, and one player loses frame 5.
func TestFiguresComeFromTheMeasuredTicks(t *testing.T) {
	ms := func(times ...time.Duration) []time.Duration {
		for i := range times {
			times[i] *= time.Millisecond
		}
		return times
	}
	logs := map[string]*Log{"room": {
		Due: []float64{100, 200, 300, 400, 500, 600, 700}, Late: []float64{50, 0, 1, 3, 0, 0, 50},
		Applied: map[string][]int{"a": {2, 3}, "b": {5}},
	}}
	sittings := []*sitting{
		{room: "room", player: "a", sent: ms(160, 290), heard: ms(0, 150, 200, 301, 403, 500, 600, 750), frames: 7, bytes: 70, left: time.Second},
		{room: "room", player: "b", sent: ms(450), heard: ms(0, 150, 200, 301, 403, 0, 600, 750), frames: 6, bytes: 60, left: time.Second},
	}
	var got Result
	if err := got.sumUp(sittings, logs, 190*time.Millisecond, 700*time.Millisecond); err != nil {
		t.Fatal(err)
	}
	want := Result{Ticks: 5, LateP99: 3, LateMax: 3, InBand: 0.5, ClientInBand: 3.0 / 7, InputP50: 11, InputP99: 150, FrameBytes: 10, Dropped: 1}
	if diff := cmp.Diff(want, got); diff != "" || !got.Held() {
		t.Error(diff)
	}
}

func TestDriftAndABrokenTrialAreSeen(t *testing.T) {
	log, s := &Log{Applied: map[string][]int{"": {1}}}, &sitting{sent: []time.Duration{1}, heard: []time.Duration{0}, frames: 1}
	for tick := 1; tick <= 121; tick++ {
		log.Due, log.Late = append(log.Due, float64(46*tick)), append(log.Late, 0)
		s.heard = append(s.heard, time.Duration(47*tick)*time.Millisecond)
	}
	var got Result
	if err := got.sumUp([]*sitting{s}, map[string]*Log{"": log}, 1, time.Minute); err != nil || got.Drift != 100 || got.Broken != 1 || got.Held() {
		t.Errorf("got %+v, %v", got, err)
	}
}
