package main

import (
	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

// Nothing else would notice if one of these optional methods were misspelt.
var _ interface {
	agent.Provider
	game.Packer
} = (*rules)(nil)

func (r *rules) Agents() []agent.Kind {
	return []agent.Kind{{
		Name: "expert", Doc: "heads or points for the gap, and in fog follows the flag",
		New: func(role game.Role, _ uint64) agent.Agent { return expert{agent.NewHands(role)} },
	}}
}

// An expert asks for both controls, and its hands work those that its role has.
type expert struct{ hands *agent.Hands }

func (e expert) Act(f agent.Frame) []game.Input {
	v := f.View.(view)
	way := v.Flag
	if v.Gap != nil {
		// The helm follows the flag a tick late, so stop a step short.
		way = min(max((*v.Gap-v.Boat)/(speed+1), -1), 1)
	}
	e.hands.Hold(steer, float64(way))
	e.hands.Hold(point, float64(way))
	return e.hands.Inputs()
}

func (r *rules) Features(game.Role) []game.Feature {
	return []game.Feature{
		{Name: "boat", High: 1, Doc: "where the boat is, as a share of the river's width"},
		{Name: "flag", Low: -1, High: 1, Doc: "where the lookout points"},
		{Name: "ahead", High: 1, Doc: "how far off the gate is"},
		{Name: "gap_seen", High: 1, Doc: "1 if the role sees the gap"},
		{Name: "gap_offset", Low: -1, High: 1, Doc: "from the boat to the gap, or 0 if that is unseen"},
	}
}

func (r *rules) Pack(_ game.Role, packed any, into []float32) {
	v := packed.(view)
	var seen, offset float32
	if v.Gap != nil {
		seen, offset = 1, float32(*v.Gap-v.Boat)/width
	}
	copy(into, []float32{float32(v.Boat) / width, float32(v.Flag), float32(v.Ahead) / reach, seen, offset})
}
