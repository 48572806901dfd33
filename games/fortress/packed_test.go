package fortress

import (
	"math"
	"strings"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// Trained agents rest on this order and on these meanings.
func TestPackedView(t *testing.T) {
	setup, err := Game().Configure("classic", map[string]string{"field.size": "400", "field.collision": "20", "mine.letters": "ABCDEé"})
	if err != nil {
		t.Fatal(err)
	}
	// The ship is below the fortress, faces up, and drifts to the right.
	view := &View{
		Ship:     &Body{Pos: dmath.Vec{X: 200, Y: 300}, Vel: dmath.Vec{X: 2, Y: -1}, Angle: 270},
		Fortress: &Body{Pos: dmath.Vec{X: 200, Y: 200}},
		Mine:     &Body{Pos: dmath.Vec{X: 170, Y: 340}, Vel: dmath.Vec{X: 2, Y: -4}},
		Missiles: []Body{{Pos: dmath.Vec{X: 200, Y: 210}}, {Pos: dmath.Vec{X: 200, Y: 270}}},
		Shells:   []Body{{Pos: dmath.Vec{X: 220, Y: 260}, Vel: dmath.Vec{Y: 7}}},
		Symbol:   dollar,
		Panel:    Panel{Vulnerability: 12, Shots: -20, IFF: "C", Interval: 300},
	}
	want := []struct {
		names  string
		values []float64
	}{
		{"ship thrusting ship_x ship_y heading_x heading_y drift_ahead drift_right", []float64{1, 0, 0, 0.5, 0, -1, 0.2, 0.4}},
		{"missiles missile_nearness", []float64{0.4, 0.85}},
		{"fortress vulnerability weak", []float64{1, 1, 1}},
		{"shell shell_ahead shell_right shell_drift_ahead shell_drift_right", []float64{1, 0.2, 0.1, -0.8, -0.2}},
		{"centre_distance centre_cos centre_sin centre_aim centre_closing centre_circling", []float64{0.5, 1, 0, 0, 0.2, 0.4}},
		{"mine mine_distance mine_cos mine_sin mine_aim mine_closing mine_circling", []float64{1, 0.25, -0.8, -0.6, -1, 0.48, -0.36}},
		{"stock symbol dollar bonus_taken interval briefing", []float64{-0.2, 1, 1, 0, 0.3, 0}},
		{"letter_a letter_b letter_c letter_d letter_e letter_6", []float64{0, 0, 1, 0, 0, 0}},
	}

	packer := setup.Rules.(game.Packer)
	features := packer.Features(game.Role{})
	packed, i := make([]float32, len(features)), 0
	packer.Pack(game.Role{}, view, packed)
	for _, group := range want {
		for j, name := range strings.Fields(group.names) {
			if features[i].Name != name || math.Abs(float64(packed[i])-group.values[j]) > 1e-6 {
				t.Errorf("feature %d is %s = %v, want %s = %v", i, features[i].Name, packed[i], name, group.values[j])
			}
			i++
		}
	}
	if i != len(features) {
		t.Errorf("there are %d features, want %d", len(features), i)
	}
}
