package fortress

import (
	"bytes"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/gametest"
	"github.com/drillhall/drillhall/internal/trial"
	"github.com/drillhall/drillhall/recording"
)

// recordClassic records three minutes with an agent on each half of the controls.
func recordClassic(t testing.TB, kind string, seed uint64) []byte {
	t.Helper()
	setup := configure(t, "classic")
	spec := trial.Spec{Config: setup.Config, Seed: seed, Lockstep: true}
	for _, role := range setup.Spec.Roles {
		spec.Seats = append(spec.Seats, trial.AgentSeat(role, kind))
	}
	var file bytes.Buffer
	tr, err := trial.New(spec, game.Catalog{Game()}, trial.Options{Record: trial.RecordTo(&file)})
	if err != nil {
		t.Fatal(err)
	}
	if result := tr.Run(t.Context()); result.Status != recording.Completed {
		t.Fatal(result.Reason)
	}
	return file.Bytes()
}

// The random agent changes a key at nearly every tick, which no person can.
func TestTheBusiestRecordingIsSmall(t *testing.T) {
	if size := len(recordClassic(t, "random", 1)); size > 600_000 {
		t.Errorf("three minutes took %d bytes", size)
	}
}

func BenchmarkClassicRecording(b *testing.B) {
	for _, kind := range []string{"expert", "random"} {
		b.Run(kind, func(b *testing.B) {
			size := 0
			for seed := uint64(0); b.Loop(); seed++ {
				size += len(recordClassic(b, kind, seed))
			}
			b.ReportMetric(float64(size)/float64(b.N)/1000, "KB/game")
		})
	}
}

func BenchmarkClassicVerify(b *testing.B) {
	file := recordClassic(b, "expert", 1)
	for b.Loop() {
		r, err := recording.NewReader(bytes.NewReader(file))
		if err == nil {
			err = recording.Verify(r, game.Catalog{Game()})
			r.Close()
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

// These were recorded on amd64, and CI also verifies them on arm64. When the
// rules' version rises, record them again with "drillhall run --record".
func TestGoldenRecordings(t *testing.T) {
	gametest.Recordings(t, Game(), "testdata/expert-*.jsonl.zst")
}
