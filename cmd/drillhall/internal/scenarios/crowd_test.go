//go:build unix

package scenarios

import (
	"bytes"
	"flag"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
	"github.com/drillhall/drillhall/wire"
)

// Sixteen people walk and look about without rest among 500 objects, ten
// of which are moving, and a trainer watches. Each is sent every frame as JSON. The clock is
// simulated, so it reports processor time as a share of the time played.
func TestCrowd(t *testing.T) {
	if *crowd == "" {
		t.Skip("a measurement; ask for it with -crowd 30m")
	}
	var file strings.Builder
	file.WriteString("title: Crowd\nscript: s.star\nroles: {walker: {kind: trainee, count: 16}}\nlayouts:\n  field:\n    size: [100, 80]\n    starts: {walker: {at: [50, 40]}}\n    objects:\n")
	for i := range 500 {
		fmt.Fprintf(&file, "      o%d: {model: crate, label: Crate %d, at: [%d, %d], finding: There is nothing in it.}\n", i, i, 2+i%25*4, 2+i/25*4)
	}
	const script = `for i in range(10):
    p.AddRouteAnimation("o%d" % i, 0,0,i, 30,0,20, 60,0,i, 90,0,40, 30, True, "r")
    p.SetRouteAnimation("o%d" % i, True, True, "r")`
	bubble(t, func(t *testing.T) {
		setup, _, err := load(fstest.MapFS{"scenario.yaml": {Data: []byte(file.String())}, "s.star": {Data: []byte(script)}}, "scenario.yaml", map[string]string{"duration": *crowd})
		must(t, err)
		var recorded bytes.Buffer
		tr, err := trial.New(people(setup), games, trial.Options{Direct: newBus(t).Direct, Record: trial.RecordTo(&recorded)})
		must(t, err)
		var walkers []*person
		for seat := range 17 {
			walkers = append(walkers, take(t, tr, seat, false))
		}
		before, result := processorTime(), make(chan recording.Result, 1)
		go func() { result <- tr.Run(t.Context()) }()
		time.Sleep(4 * time.Second)
		for tick, rand := 0, dmath.NewRand(1, 0); len(result) == 0; tick++ {
			for i, p := range walkers[:16] {
				id := fmt.Sprint("walker.", i+1)
				if p.give(t, id+".look", fmt.Sprintf(`{"heading":%.1f,"pitch":%.1f}`, float64(tick*(i+1)%3600)/10, 20*rand.Float64())); tick == 0 {
					must(t, p.Handle(wire.ToTrial{Input: &wire.Input{Control: id + ".walk", Value: new(1.0)}}))
				} else if rand.Chance(0.001) {
					p.give(t, id+".say", `{"channel":"radio","text":"I have nothing to report from here."}`)
				}
			}
			time.Sleep(50 * time.Millisecond)
		}
		r := <-result
		synctest.Wait()
		t.Logf("%s after %v: %.1f%% of a core; %.1f MB recorded; %d bytes a frame", r.Status, r.Duration.Duration(),
			100*(processorTime()-before).Seconds()/r.Duration.Duration().Seconds(), float64(recorded.Len())/1e6, walkers[0].bytes/walkers[0].frames)
	})
}

var crowd = flag.String("crowd", "", "measure so long a time of 16 people among 500 objects")

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
