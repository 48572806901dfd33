package scenario

import "github.com/drillhall/drillhall/game"

// Voice implements [game.Talker], with the channels and the earshot that typed talk has.
// Someone with several parts speaks from the first that stands in the world.
func (s *state) Voice(holder game.Role) game.Voice {
	if holder.Hears(trainerID) {
		return game.Voice{Label: "Trainer", Oversees: true, Types: true}
	}
	v := game.Voice{Channels: []string{game.Radio}, Types: true}
	for i := range s.cast {
		m := &s.cast[i]
		if !holder.Hears(game.Audience(m.id)) {
			continue
		}
		p := s.People[m.id]
		if v.Label == "" || p != nil {
			v.Label = m.label
		}
		if p == nil {
			continue
		}
		v.Channels, v.Place = []string{game.Near, game.Radio}, &game.Place{X: p.X, Z: p.Z, Heading: p.Heading, Earshot: s.Earshot}
		if s.plan {
			v.Place.Heading = 270 // up the drawing, so that left and right are the screen's
		}
		break
	}
	return v
}
