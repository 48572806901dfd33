package actor

import "github.com/drillhall/drillhall/game/dmath"

// Seeds are those of the agent in one seat, and then of its errors. They follow from
// the trial's, but do not let the agent foresee the game's draws or its own slips.
type Seeds struct{ rand dmath.Rand }

// NewSeeds returns those of a seat, counted from 0.
func NewSeeds(trial uint64, seat int) Seeds {
	const firstStream = 1 << 32
	return Seeds{dmath.NewRand(trial, firstStream+uint64(seat))}
}

// Next returns one that fits an int on any machine.
func (s *Seeds) Next() uint64 { return uint64(s.rand.IntN(1<<31 - 1)) }
