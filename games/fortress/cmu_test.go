package fortress

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

func TestCMUTraces(t *testing.T) {
	for _, name := range []string{"autoturn-kill", "autoturn-reset", "youturn-damage", "youturn-flight"} {
		t.Run(name, func(t *testing.T) {
			rows := readTrace(t, name)
			preset, _, _ := strings.Cut(name, "-")
			setup := configure(t, preset,
				"ship.start_x="+rows[0]["x"], "ship.start_y="+rows[0]["y"], "ship.start_angle="+rows[0]["angle"])
			s := setup.Rules.New(0).(*cmu)
			compareRow(t, s, nil, rows[0])

			hands := agent.NewHands(setup.Spec.Roles[0])
			for _, row := range rows[1:] {
				hands.Hold(missileFire, number(t, row["fire"]))
				hands.Hold(shipThrust, number(t, row["thrust"]))
				hands.Hold(shipTurn, number(t, row["right"])-number(t, row["left"]))
				compareRow(t, s, s.Step(hands.Inputs()).Events, row)
			}
			if got, want := s.Scores()[game.Total], number(t, rows[len(rows)-1]["raw_points"]); got != want {
				t.Errorf("total = %v, want the raw points, %v", got, want)
			}
		})
	}
}

func readTrace(t *testing.T, name string) []map[string]string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "traces", name+".csv"))
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(records) < 100 {
		t.Fatalf("read %d rows: %v", len(records), err)
	}
	var rows []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func compareRow(t *testing.T, s *cmu, events []game.Event, row map[string]string) {
	t.Helper()
	for column, got := range map[string]float64{"x": s.Ship.Pos.X, "y": s.Ship.Pos.Y, "vx": s.Ship.Vel.X, "vy": s.Ship.Vel.Y} {
		if math.Abs(got-number(t, row[column])) > 0.00001 {
			t.Fatalf("tick %s: %s = %v, want %s", row["tick"], column, got, row[column])
		}
	}
	bit := map[bool]int{true: 1}
	for column, got := range map[string]any{
		"tick": s.Tick, "ship_alive": bit[s.Ship.Alive], "angle": s.Ship.Angle,
		"fortress_alive": bit[s.Fortress.Alive], "fortress_angle": s.Fortress.Angle, "vulnerability": s.Fortress.Vulnerability,
		"points": s.Points, "raw_points": s.RawPoints, "missiles": s.Missiles.Flying, "shells": s.Shells.Flying,
		"events": eventNames(events),
	} {
		if fmt.Sprint(got) != row[column] {
			t.Fatalf("tick %s: %s = %v, want %s", row["tick"], column, got, row[column])
		}
	}
}

// randomScript returns a whole game's inputs from the random agent.
func randomScript(t testing.TB, setup *game.Setup) [][]game.Input {
	t.Helper()
	kind, err := agent.Find(setup, "random")
	if err != nil {
		t.Fatal(err)
	}
	player := kind.New(setup.Spec.Roles[0], 1)
	script := make([][]game.Input, setup.Rules.(*cmuRules).ticks)
	for i := range script {
		script[i] = append(script[i], player.Act(agent.Frame{})...)
	}
	return script
}

func TestYouturnStepAllocatesNothing(t *testing.T) {
	setup := configure(t, "youturn")
	script, s := randomScript(t, setup), setup.Rules.New(1)
	allocations := testing.AllocsPerRun(1, func() {
		for _, inputs := range script {
			s.Step(inputs)
		}
	})
	if allocations != 0 {
		t.Errorf("a game made %v allocations", allocations)
	}
}

// BenchmarkYouturnStep plays whole games, with a random key at each tick.
func BenchmarkYouturnStep(b *testing.B) {
	setup := configure(b, "youturn")
	script, s := randomScript(b, setup), setup.Rules.New(0)
	b.ReportAllocs()
	for tick := 0; b.Loop(); tick++ {
		if s.Step(script[tick%len(script)]).Done {
			s = setup.Rules.New(uint64(tick))
		}
	}
}
