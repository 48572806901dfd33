package testgame

import (
	"strings"

	"github.com/drillhall/drillhall/game"
)

// farthest is the distance from zero beyond which places pack alike.
const farthest = 200

// Features implements [game.Packer].
func (r *rules) Features(game.Role) []game.Feature {
	var features []game.Feature
	for _, troop := range r.names() {
		name := strings.ReplaceAll(troop, ".", "_")
		features = append(features,
			game.Feature{Name: name + "_seen", High: 1, Doc: "whether " + troop + " is in sight"},
			game.Feature{Name: name + "_x", Low: -1, High: 1, Doc: "where it is, if so"})
	}
	return features
}

// Pack implements [game.Packer].
func (r *rules) Pack(_ game.Role, view any, into []float32) {
	clear(into)
	for i, troop := range r.names() {
		if x, seen := view.(map[string]float64)[troop]; seen {
			into[2*i], into[2*i+1] = 1, float32(min(max(x/farthest, -1), 1))
		}
	}
}
