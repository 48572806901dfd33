package fortress

import (
	"slices"

	"github.com/drillhall/drillhall/game/dmath"
)

const (
	dollar     = "$"
	bonusTaken = "Bonus"
)

// A bonus is the slot under the fortress. It shows one character after
// another, and the second $ of a pair is a chance to take a reward.
type bonus struct {
	Showing string     `json:"showing,omitempty"`
	Until   int        `json:"until"`   // the tick when the slot next changes
	Last    string     `json:"last"`    // the latest character, showing or not
	Dollars int        `json:"dollars"` // how many of a pair have come so far
	Open    bool       `json:"open"`    // this pair is neither forfeited nor taken
	Pairs   int        `json:"pairs"`
	Rand    dmath.Rand `json:"rand"`
}

func (s *classic) advanceBonus() {
	r, b := s.rules, &s.Bonus
	if !r.Bonus.Enabled || s.Tick < b.Until {
		return
	}
	if b.Showing != "" {
		s.blankBonus()
		return
	}

	switch afterOrdinary := b.Last != "" && b.Dollars == 0; {
	case b.Dollars == 1:
		b.Dollars = 2
		s.Count.Offered++
		s.note("bonus-offered", nil)
	case afterOrdinary && b.Pairs < r.Bonus.Pairs && b.Rand.Chance(r.Bonus.Chance):
		b.Last, b.Dollars, b.Open = dollar, 1, true
		b.Pairs++
	default:
		others := slices.DeleteFunc(slices.Clone(r.symbols), func(c string) bool { return c == b.Last })
		b.Last, b.Dollars = others[b.Rand.IntN(len(others))], 0
	}
	b.Showing, b.Until = b.Last, s.Tick+r.Bonus.Shown
	s.emitValue("symbol-shown", b.Showing)
}

// blankBonus empties the slot. The sequence of characters goes on afterwards.
func (s *classic) blankBonus() { s.Bonus.Showing, s.Bonus.Until = "", s.Tick+s.rules.Bonus.Blank }

// pressBonus punishes greed: a press on the first $ forfeits the pair.
func (s *classic) pressBonus(control string) {
	r, b := s.rules, &s.Bonus
	if b.Showing != dollar || !b.Open {
		return
	}
	b.Open = false
	if b.Dollars == 1 {
		s.note("bonus-forfeited", nil)
		return
	}
	b.Showing = bonusTaken
	s.Count.Taken++
	if control == bonusPoints {
		s.Points += r.Points.Bonus
		s.emitValue("bonus-taken", "points")
	} else {
		s.Stock = min(s.Stock+r.Bonus.Missiles, r.Missile.Stock)
		s.emitValue("bonus-taken", "missiles")
	}
}
