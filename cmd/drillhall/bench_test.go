package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/internal/dispatch"
	"github.com/drillhall/drillhall/internal/download"
	"github.com/drillhall/drillhall/internal/pilot"
	"github.com/drillhall/drillhall/internal/site"
	"github.com/drillhall/drillhall/internal/study"
	"github.com/drillhall/drillhall/internal/trial"
)

// Twenty games run in real time, with and without the console making one export
// of every tick after another. It reports the median of the games' lateness.
func BenchmarkTicksDuringAnExport(b *testing.B) {
	const live = 20
	ctx := b.Context()
	s, err := site.Open(ctx, site.Config{Dir: b.TempDir(), Games: games, Unguarded: true})
	must(b, err)
	defer s.Close()
	plan, err := study.LoadFile("../../examples/dyads.yaml", games)
	must(b, err)
	for _, c := range plan.Conditions {
		c.Teams = 1
	}
	_, err = pilot.Run(ctx, s.Hub, plan, pilot.Options{Progress: func(int, int) {}})
	must(b, err)
	studies, err := s.Store.Studies(ctx)
	must(b, err)
	maker, err := download.New(s.Store, games, 0)
	must(b, err)
	setup, err := games[0].Configure("youturn", map[string]string{"duration": "30s"})
	must(b, err)
	reports := make(chan dispatch.Report, live)
	must(b, s.Bus.OverhearReports(func(r dispatch.Report) { reports <- r }))

	started := 0
	for _, kind := range []string{"none", "parquet", "csv"} {
		b.Run(kind, func(b *testing.B) {
			var p50, p99, worst []game.Millis
			for b.Loop() {
				for range live {
					started++
					spec := trial.Spec{Attempt: fmt.Sprint("live-", started), Config: setup.Config}
					for _, role := range setup.Spec.Roles {
						spec.Seats = append(spec.Seats, trial.AgentSeat(role, "expert"))
					}
					_, err := s.Bus.Submit(ctx, dispatch.Job{Spec: spec, Recording: spec.Attempt})
					must(b, err)
				}
				for ; len(reports) < live; time.Sleep(50 * time.Millisecond) {
					if d, _ := maker.Latest(plan.Name); kind != "none" && (d == nil || d.Bytes > 0) {
						_, err := maker.Start(studies[0], download.Wish{Kind: kind, Tables: "ticks"}, "", time.Now())
						must(b, err)
					} else if d != nil && d.Problem != "" {
						b.Fatal(d.Problem)
					}
				}
				must(b, maker.Close())
				for range live {
					t := (<-reports).Result.Timing
					p50, p99, worst = append(p50, t.LateMedian), append(p99, t.LateP99), append(worst, t.LateMax)
				}
			}
			for unit, values := range map[string][]game.Millis{"p50-ms": p50, "p99-ms": p99, "max-ms": worst} {
				slices.Sort(values)
				b.ReportMetric(float64(values[len(values)/2]), unit)
			}
		})
	}
}
