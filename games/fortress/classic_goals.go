package fortress

import "github.com/drillhall/drillhall/game/dmath"

// This file holds two goals for a ship with nothing to shoot: to stop, and to
// go round a track. Both earn Points.

type stopParams struct {
	Enabled bool    `param:"enabled" doc:"whether stopping the ship earns Points and starts it again"`
	Below   float64 `param:"below" range:"0.01..50" unit:"px/tick" doc:"the ship is still below this speed"`
	For     int     `param:"for" range:"1..100000" unit:"ticks" doc:"how long it must keep still"`
	Within  int     `param:"within" range:"1..100000" unit:"ticks" doc:"how long the player has before it starts again anyway"`
}

type stopping struct {
	Launched int `json:"launched"` // the tick
	Still    int `json:"still"`    // for so many ticks
	Made     int `json:"made"`
	Missed   int `json:"missed"`
	Took     int `json:"took"` // ticks, over all that were made
}

// judgeStop wants the ship kept still, since any long burn passes through rest.
func (s *classic) judgeStop() {
	r, stop := s.rules, &s.Stop
	if !r.Stop.Enabled {
		return
	}
	stop.Still++
	if s.Ship.Vel.Len() >= r.Stop.Below {
		stop.Still = 0
	}
	switch took := s.Tick - stop.Launched; {
	case stop.Still >= r.Stop.For:
		stop.Made++
		stop.Took += took
		s.Points += r.Points.Stop
		s.emit("ship-stopped")
		s.explode(stopBlast, s.Ship.Pos, r.Freeze.Stop)
		s.resetScene()
	case took >= r.Stop.Within:
		stop.Missed++
		s.emit("stop-missed")
		s.resetScene()
	}
}

// between goes by the hexagons as they are drawn, unlike Control.
func (r *classicRules) between(pos dmath.Vec) bool {
	return r.big.contains(pos) && !r.small.contains(pos)
}

// gate returns the ends of the gate that follows so many passed. They join the
// hexagons' corners, clockwise from the upper left.
func (r *classicRules) gate(passed int) (inner, outer dmath.Vec) {
	corner := (passed + 1) % len(r.big)
	return r.small[corner], r.big[corner]
}

// passGate counts a move that crosses the next gate clockwise.
func (s *classic) passGate(from dmath.Vec) {
	r := s.rules
	if !r.Track.Enabled {
		return
	}
	inner, outer := r.gate(s.Gates)
	across, move := outer.Sub(inner), s.Ship.Pos.Sub(from)
	crossed := across.Cross(from.Sub(inner)) < 0 && across.Cross(s.Ship.Pos.Sub(inner)) >= 0
	if crossed && move.Cross(inner.Sub(from)) >= 0 && move.Cross(outer.Sub(from)) <= 0 {
		s.Gates++
		s.Points += r.Points.Gate
		s.emit("gate-passed")
	}
}
