package ctf

import (
	"math"

	"github.com/drillhall/drillhall/game/dmath"
)

// body is how near a round must pass to hit, and how near the muzzle a troop is safe.
const body = 2

type shot struct {
	Shot
	Wall Point `json:"wall"` // where it would have ended, had it hit nobody

	by, hit int // the troops' places, or -1
}

func (s *state) canShoot(t *troop) bool {
	return t.Ammo > 0 && t.fired < s.r.Shot.Rounds && (t.fired > 0 || s.Tick >= t.Cooling)
}

// shoot fires a round along a unit vector. It does its harm in [state.wound].
func (s *state) shoot(t *troop, aim dmath.Vec) {
	if !s.canShoot(t) {
		return
	}
	t.Ammo--
	t.fired++
	if every := s.r.scene.FireEvery; every > 1 {
		t.Cooling = s.Tick + every
	}
	reach := s.r.field.reach(t.Point, aim, math.Inf(1))
	wall := t.plus(aim.Scale(reach)).rounded()
	fired := shot{Shot: Shot{By: t.ID, From: t.rounded(), To: wall}, Wall: wall, by: s.r.byName[t.ID], hit: -1}

	var victim *troop
	if !s.Misses.Chance(s.r.Shot.Miss) {
		for i := range s.Troops {
			if other := &s.Troops[i]; other.alive() {
				if along, ok := inLine(t.to(other.Point), aim); ok && along < reach {
					victim, fired.hit, reach = other, i, along
				}
			}
		}
	}
	switch tally := s.tally(t.Team); {
	case victim == nil:
		tally.FailedHits++
	case victim.side == t.side:
		tally.TeamHits++
	default:
		tally.EnemyHits++
	}
	if victim != nil {
		fired.Hit, fired.To = victim.ID, t.plus(aim.Scale(reach)).rounded()
	}
	s.Shots = append(s.Shots, fired)
}

// inLine reports whether a round would hit a troop that is d from the muzzle, and how far along.
func inLine(d, aim dmath.Vec) (along float64, ok bool) {
	along = d.Dot(aim)
	return along, along > 0 && math.Abs(d.Cross(aim)) < body && d.Dot(d) >= body*body
}

func (s *state) wound() {
	for _, fired := range s.Shots {
		if fired.hit < 0 || !s.Troops[fired.hit].alive() {
			continue
		}
		t := &s.Troops[fired.hit]
		lost := min(s.Troops[fired.by].rank.Damage, t.Health)
		s.tell(t, "hit", lost)
		t.Health -= lost
		if !t.alive() {
			s.kill(t)
		}
	}
}

func (s *state) kill(t *troop) {
	s.tell(t, "killed", nil)
	if t.Flag == 1 {
		s.Flag = new(t.Point)
		s.Allied.FlagLost++
		s.tell(t, "flag-lost", nil)
	}
	t.Flag, t.Route, t.Velocity, t.Hands, t.Making = 0, nil, Point{}, hands{}, 0
}
