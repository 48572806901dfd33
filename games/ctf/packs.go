package ctf

import (
	"fmt"
	"math"
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
)

const (
	grasp  = 3 // how near a troop takes a thing, in x and in z
	flagID = 1 // the other packs follow
)

func (s *state) orderPacks(t *troop) error {
	if t.rank.Packs == "" {
		return fmt.Errorf("a %s makes no packs", t.Rank)
	}
	t.Making = max(t.Making, s.Tick)
	return nil
}

// makePacks fills an order for as long as the troop's power lasts.
func (s *state) makePacks(t *troop) {
	for p := &s.r.Packs; t.Making == s.Tick; t.Making += s.r.ticks(p.Every) {
		if t.Power < p.Cost {
			t.Making = 0
			return
		}
		t.Power -= p.Cost
		s.Made++
		s.tally(t.Team).packs(t.rank.Packs).Delivered++
		s.Packs = append(s.Packs, pack{Pack{flagID + s.Made, t.rank.Packs, t.Team, s.scatter(t.Point)}, s.Tick + s.r.ticks(p.Life)})
	}
}

// scatter returns a place on the floor for a pack.
func (s *state) scatter(from Point) Point {
	const tries = 10
	for range tries {
		offset := dmath.Vec{X: s.Scatter.Float64(), Y: s.Scatter.Float64()}.Scale(s.r.Packs.Scatter)
		if p := from.plus(offset).rounded(); s.r.field.Floor(p) {
			return p
		}
	}
	return from
}

// nearest returns the nearest living troop that can reach a thing and wants it, or nil.
func (s *state) nearest(at Point, wants func(*troop) bool) (taker *troop) {
	for i := range s.Troops {
		t := &s.Troops[i]
		if math.Abs(t.X-at.X) <= grasp && math.Abs(t.Z-at.Z) <= grasp && t.alive() && wants(t) && (taker == nil || t.Dist(at) < taker.Dist(at)) {
			taker = t
		}
	}
	return taker
}

// store returns what a kind of pack adds to, and the most that it can be.
func (t *troop) store(kind string) (level *int, most int) {
	if kind == Medic {
		return &t.Health, t.rank.Health
	}
	return &t.Ammo, t.rank.Ammo
}

func (s *state) takePacks() {
	s.Packs = slices.DeleteFunc(s.Packs, func(p pack) bool {
		t := s.nearest(p.Pos, func(t *troop) bool { level, most := t.store(p.Kind); return *level < most })
		if t == nil && s.Tick < p.Expires {
			return false
		}
		switch tally := s.tally(p.Team).packs(p.Kind); {
		case t == nil:
			tally.NotTaken++
			return true
		case t.Team == p.Team:
			tally.TeamTaken++
		default:
			tally.EnemyTaken++
		}
		level, most := t.store(p.Kind)
		*level = min(*level+s.r.Packs.Gives, most)
		s.tell(t, "pack-taken", p.Kind)
		return true
	})
}

func (s *state) takeFlag() {
	if s.Flag == nil {
		return
	}
	returns := s.r.Flag.Returns && *s.Flag != s.r.field.Flag
	switch t := s.nearest(*s.Flag, func(t *troop) bool { return t.Team == Allied || returns }); {
	case t == nil:
	case t.Team == Allied:
		s.Flag, t.Flag = nil, 1
		s.Allied.FlagTaken++
		s.Axis.FlagLost++
		s.tell(t, "flag-taken", nil)
	default:
		s.Flag = new(s.r.field.Flag)
		s.Axis.FlagTaken++
		s.tell(t, "flag-returned", nil)
	}
}
