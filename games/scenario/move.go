package scenario

import (
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
)

const (
	turnRate     = 120.0 // degrees a second
	tickSeconds  = float64(tick / 1000)
	stuckTicks   = 20 // after which someone who is getting nowhere gives up their goal
	gestureTicks = 30
)

// walk moves every person by a tick. One who is on a journey is moved by [state.travel].
func (s *state) walk() {
	searched := false // one search a tick keeps it short, however many ask at once
	for i := range s.cast {
		// Whose turn comes first goes round, so that nobody can keep the others waiting.
		p := s.People[s.cast[(i+s.Tick)%len(s.cast)].id]
		if p == nil || !p.Arrived {
			continue
		}
		if p.Resting == s.Tick {
			p.Gesture, p.Resting = "", 0
		}
		if turn := p.Turn.Take(); turn != 0 {
			p.Heading = heading(p.Heading + float64(turn*(turnRate*tickSeconds)))
		}
		stride := float64(s.Speed * tickSeconds)
		switch push := dmath.Dir(p.Heading).Scale(p.Walk.Take()).Add(dmath.Dir(p.Heading + 90).Scale(p.Side.Take())); {
		case p.Journey != nil && p.Journey.Playing:
		case push.Len() > 0:
			p.Goal, p.Path, p.Stuck = nil, nil, 0
			s.step(p, push.WithLen(float64(stride*min(push.Len(), 1))))
		case p.Path != nil:
			s.follow(p, stride)
		case p.Goal != nil && !searched:
			p.Path, searched = s.obstacles().path(p.vec(), p.Goal.vec()), true
		}
		s.noteZones(p)
	}
}

func (s *state) goTo(p *person, goal Point) {
	p.Goal, p.Path, p.Stuck = &goal, nil, 0
	if s.plan {
		p.Goal = nil
		p.moveTo(s.obstacles().nearestFree(goal.vec()))
	}
}

func (s *state) follow(p *person, stride float64) {
	corner := p.Path[0].vec()
	gap := p.vec().Dist(corner)
	if gap > stride/2 {
		way := corner.Sub(p.vec())
		p.Heading = heading(p.Heading + min(max(dmath.Turn(p.Heading, way.Angle()), -15), 15))
		s.step(p, way.WithLen(min(stride, gap)))
	}
	switch left := p.vec().Dist(corner); {
	case left <= stride/2:
		p.Path, p.Stuck = p.Path[1:], 0
	case gap-left < stride/10:
		p.Stuck++
	}
	if p.Stuck == stuckTicks { // perhaps someone is standing on this corner
		p.Path, p.Stuck = p.Path[1:], 0
	}
	if len(p.Path) == 0 {
		p.Goal, p.Path = nil, nil
	}
}

// step moves a person, who slides along whatever they meet.
func (s *state) step(p *person, by dmath.Vec) {
	to := p.vec().Add(by)
	p.Gesture, p.Resting = "", 0
	if !p.Solid {
		p.moveTo(s.obstacles().inside(to))
		return
	}
	for _, m := range s.cast {
		if other := s.People[m.id]; other != nil && other != p && other.Arrived && other.blocks() && to.Dist(other.vec()) < 2*bodyRadius {
			// A little to one side, so that two who meet head on get past.
			away := to.Sub(other.vec()).Add(dmath.Vec{X: -by.Y, Y: by.X}.Scale(0.5))
			to = other.vec().Add(away.WithLen(2 * bodyRadius))
		}
	}
	if to, free := s.obstacles().expel(to); free {
		p.moveTo(to)
	} else if _, free := s.obstacles().expel(p.vec()); !free { // something has been put on top of them
		p.moveTo(s.obstacles().nearestFree(p.vec()))
	}
}

func (s *state) noteZones(p *person) {
	var now []string
	for _, z := range s.layout().Zones {
		if z.box().distance(p.vec()) == 0 {
			now = append(now, z.ID)
		}
	}
	tell := func(event string, these, others []string) {
		for _, zone := range these {
			if !slices.Contains(others, zone) {
				s.emit(event, trainerID, Deed{By: p.ID, Zone: zone})
			}
		}
	}
	tell("left", p.Zones, now)
	tell("entered", now, p.Zones)
	p.Zones = now
}
