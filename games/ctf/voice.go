package ctf

import (
	"slices"

	"github.com/drillhall/drillhall/game"
)

// Voice implements [game.Talker]. Each side has a channel, which the other cannot hear.
func (s *state) Voice(role game.Role) (v game.Voice) {
	s.held = s.r.held(s.held[:0], role)
	for _, troop := range s.held {
		if side := s.Troops[troop].Team; !slices.Contains(v.Channels, side) {
			v.Channels = append(v.Channels, side)
		}
	}
	return v
}
