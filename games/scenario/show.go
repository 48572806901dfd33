package scenario

import (
	"maps"
	"slices"

	"github.com/drillhall/drillhall/game"
)

// This file makes each role's [View].

// View gives the trainer everything. Others get no hidden thing, no other role's
// brief or notes, and only the talk that they heard.
func (s *state) View(holder game.Role) any {
	oversees := holder.Hears(trainerID)
	v := View{Ground: s.ground(), Objects: s.things(oversees), People: s.figures(), Mine: []Self{}, Lines: []Line{}, Ending: s.End > 0}
	guided := false
	for i := range s.cast {
		c := &s.cast[i]
		p, mine := s.People[c.id], holder.Hears(game.Audience(c.id))
		if p != nil && v.People[c.id] == nil && (mine || oversees && p.Arrived) {
			v.People = with(v.People, c.id, new(p.Figure))
		}
		if mine || oversees && c.Kind == trainee {
			v.Mine, guided = append(v.Mine, s.self(c)), guided || s.Guided && c.Kind == trainee
		}
	}
	for _, line := range s.Lines {
		if oversees {
			v.Lines = append(v.Lines, line)
		} else if line.Channel != near || slices.ContainsFunc(v.Mine, func(me Self) bool { return slices.Contains(line.Heard, me.ID) }) {
			line.Heard = nil
			v.Lines = append(v.Lines, line)
		}
	}
	if guided {
		v.Guide = s.guide()
	}
	if oversees {
		v.Desk = &Desk{s.stages, s.injects, s.layouts, append([]Zone{}, s.layout().Zones...), s.Progress}
	}
	return v
}

func (s *state) self(c *member) Self {
	me := Self{ID: c.id, Brief: c.Brief, Notebook: s.Books[c.id], Script: s.script(c)}
	if c.Kind == rolePlayer {
		me.Otherwise = c.otherwise()
	}
	if p := s.People[c.id]; p != nil {
		me.Goal = p.Goal
	}
	return me
}

// figures returns those that everyone sees, in a map that all of a tick's views can share.
func (s *state) figures() map[string]*Figure {
	if s.cache.figures == nil {
		s.cache.figures = map[string]*Figure{}
		for id, p := range s.People {
			if p.Arrived && !p.Hidden {
				s.cache.figures[id] = new(p.Figure)
			}
		}
	}
	return s.cache.figures
}

// things returns a map that is never changed, and is the same one until an object is.
func (s *state) things(withHidden bool) map[string]*Thing {
	if s.cache.all == nil {
		s.cache.all = make(map[string]*Thing, len(s.Objects))
		for id, o := range s.Objects {
			s.cache.all[id] = &o.Thing
		}
		s.cache.visible = maps.Clone(s.cache.all)
		maps.DeleteFunc(s.cache.visible, func(_ string, t *Thing) bool { return t.Hidden })
	}
	if withHidden {
		return s.cache.all
	}
	return s.cache.visible
}
