package fortress

import (
	"fmt"
	"testing"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
	"github.com/drillhall/drillhall/game/gametest"
)

func TestConformance(t *testing.T) {
	for _, preset := range Game().Presets {
		t.Run(preset.Name, func(t *testing.T) {
			t.Parallel()
			set := map[string]string{"duration": "12s"}
			if preset.Name == "classic" {
				// Long enough, with quick symbols, for a bonus and a lost ship.
				set = map[string]string{"duration": "25s", "bonus.blank": "10", "bonus.shown": "30", "tapper.enabled": "true"}
			} else if isPartTask(preset) {
				set = map[string]string{"duration": "5s", "stop.within": "60", "bonus.shown": "15", "bonus.blank": "5"}
			}
			gametest.Run(t, Game(), gametest.Options{
				Preset:    preset.Name,
				Set:       set,
				Golden:    "testdata/playthrough-" + preset.Name + ".txt",
				Invariant: checkInvariants,
				Secrets:   changeSecrets,
			})
		})
	}
}

func checkInvariants(state game.State) error {
	switch s := state.(type) {
	case *classic:
		r := s.rules
		if len(s.Gun.Missiles) > r.Missile.Limit || s.Stock > r.Missile.Stock || s.Ship.Damage >= r.Ship.Hits || !r.onField(s.Ship.Pos) {
			return fmt.Errorf("%d missiles in flight, %d in stock, ship %+v", len(s.Gun.Missiles), s.Stock, s.Ship)
		}
	case *cmu:
		if s.Points < max(s.RawPoints, 0) || s.Ship.Alive && !s.rules.between(s.Ship.Pos) {
			return fmt.Errorf("%d points, %d raw, ship %+v", s.Points, s.RawPoints, s.Ship)
		}
	}
	return nil
}

// changeSecrets changes what players must remember or cannot foresee.
func changeSecrets(state game.State, _ game.Role) {
	other := dmath.NewRand(99, 99)
	switch s := state.(type) {
	case *classic:
		if s.Tick > 0 {
			s.Layer.Foes = "123"
		}
		s.Layer.Friends, s.Layer.Kinds, s.Layer.Places = "456", other, other
		s.Layer.Next++
		s.Starts = other
		s.Ship.Damage++
		s.Bonus.Dollars, s.Bonus.Open, s.Bonus.Rand = s.Bonus.Dollars+1, !s.Bonus.Open, other
		if m := s.Mine; m != nil {
			m.Foe, m.Weapon = !m.Foe, "other"
		}
	case *cmu:
		s.Rand = other
	case *aiming:
		s.Rand = other
	}
}
