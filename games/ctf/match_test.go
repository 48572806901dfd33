package ctf

import (
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

// A match is played by the real runner, as the run command plays it.
type match struct {
	game         game.Game
	preset       string
	set          map[string]string
	allied, axis string            // their agents
	scripts      map[string][]byte // that those may name
	record       io.Writer
	log          func(player, line string)
}

func (m match) play(tb testing.TB, seed uint64) recording.Result {
	tb.Helper()
	if m.game.Name == "" {
		m.game = Game()
	}
	setup, err := m.game.Configure(m.preset, m.set)
	if err != nil {
		tb.Fatal(err)
	}
	spec := trial.Spec{Attempt: "test", Config: setup.Config, Seed: seed, Lockstep: true, NeedsAgents: true, Files: m.scripts}
	for i, member := range setup.Spec.Scene.(Scene).Troops {
		spec.Seats = append(spec.Seats, trial.AgentSeat(setup.Spec.Roles[i], map[string]string{Allied: m.allied, Axis: m.axis}[member.Team]))
	}
	options := trial.Options{Log: m.log}
	if m.record != nil {
		options.Record = trial.RecordTo(m.record)
	}
	t, err := trial.New(spec, game.Catalog{m.game}, options)
	if err != nil {
		tb.Fatal(err)
	}
	result := t.Run(tb.Context())
	if result.Status != recording.Completed {
		tb.Fatalf("seed %d: %s", seed, result.Reason)
	}
	return result
}

type counter int

func (c *counter) Write(p []byte) (int, error) { *c += counter(len(p)); return len(p), nil }

// BenchmarkMatch plays whole matches, from their parameters to their scores. Run it with -cpu 1.
func BenchmarkMatch(b *testing.B) {
	for _, agent := range []string{"stock", "expert"} {
		for _, recorded := range []bool{false, true} {
			for _, n := range []int{10, 25, 50, 100} {
				b.Run(fmt.Sprintf("%s/recorded=%v/troops=%d", agent, recorded, 2*n), func(b *testing.B) {
					m := match{set: map[string]string{"allied.count": fmt.Sprint(n), "axis.count": fmt.Sprint(n)}, allied: agent, axis: agent}
					var size counter
					if recorded {
						m.record = &size
					}
					var seed uint64
					var ticks int
					var played time.Duration
					for b.Loop() {
						seed++
						result := m.play(b, seed)
						ticks, played = ticks+result.Ticks, played+result.Duration.Duration()
					}
					b.ReportMetric(played.Seconds()/b.Elapsed().Seconds(), "×real-time")
					b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(ticks), "µs/tick")
					if recorded {
						b.ReportMetric(float64(size)/1024/played.Minutes(), "KiB/min")
					}
				})
			}
		}
	}
}

// BenchmarkScripts plays 10 against 10 with the Starlark kit.
func BenchmarkScripts(b *testing.B) {
	m := match{allied: "a.star", axis: "a.star", scripts: map[string][]byte{"a.star": []byte("load('ctf', 'troop')\nact = troop()\n")}}
	var played time.Duration
	for seed := uint64(1); b.Loop(); seed++ {
		played += m.play(b, seed).Duration.Duration()
	}
	b.ReportMetric(played.Seconds()/b.Elapsed().Seconds(), "×real-time")
}
