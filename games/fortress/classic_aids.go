package fortress

import (
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// This file holds the aids that take over one of the pilot's jobs, so that a
// part task can leave the player with the others.

func (s *classic) autoturn() {
	if !s.rules.Ship.Autoturn {
		return
	}
	target := s.rules.centre()
	if s.Mine != nil {
		target = s.Mine.Pos
	}
	if target != s.Ship.Pos {
		s.Ship.Angle = bearing(target.Sub(s.Ship.Pos))
	}
}

// carry returns the velocity that takes a ship one tick further round its circle.
func (p *classicParams) carry(pos dmath.Vec) dmath.Vec {
	out := pos.Sub(p.centre())
	turn := float64(p.Ship.Orbit / max(out.Len(), 1) * (180 / math.Pi))
	return dmath.Dir(out.Angle() + turn).Scale(out.Len()).Sub(out)
}

// autofire keeps a steady beat whatever the aim, and quickens it for the kill.
func (s *classic) autofire() {
	r := s.rules
	every := r.Missile.AutoEvery
	if every == 0 || !r.Missile.Enabled {
		return
	}
	if r.Fortress.Enabled && s.Fortress.Vulnerability >= r.Fortress.Weak {
		every = min(every, max(r.Fortress.Double/2, 1))
	}
	if s.Tick%every == 0 {
		s.pullTrigger()
	}
}
