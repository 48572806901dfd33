package fortress

import (
	"fmt"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A bonusWatcher counts the $ as the players must, and sees what they press.
type bonusWatcher struct {
	rules *classicRules

	counting bool // an ordinary symbol has shown where pairs begin
	dollars  int  // in a row
	since    int  // the tick when the latest came
	spent    bool // this pair has been pressed for

	pairs, taken             int
	missed, early            account
	tookPoints, tookMissiles account // when the other was worth more
}

// fairChance is how long a bonus must be on offer before it can be called
// missed. A scene reset can take it away sooner.
const fairChance game.Millis = 700

func (w *bonusWatcher) watch(s *sight) {
	r := w.rules
	// A press is applied before the slot changes.
	if s.before.Symbol == dollar && w.counting && !w.spent && s.watched > 0 {
		points, refill := r.Points.Bonus, r.refillWorth(frame{View: s.before, tick: s.tick - 1})
		best := float64(max(points, refill))
		w.spent = s.pressed(bonusPoints) || s.pressed(bonusMissiles)
		switch {
		case w.spent && w.dollars == 1:
			w.early.add(best)
		case w.spent:
			w.taken++
			if missiles := slices.Contains(s.events, game.Event{Name: "bonus-taken", Value: "missiles"}); !missiles && refill > points {
				w.tookPoints.add(float64(refill - points))
			} else if missiles && points > refill {
				w.tookMissiles.add(float64(points - refill))
			}
		case w.dollars == 2 && s.Symbol == "" && s.tick-w.since >= min(int(fairChance/game.ToMillis(r.Tick)), r.Bonus.Shown):
			w.missed.add(best)
		}
	}
	switch {
	case !s.heard("symbol-shown"):
	case s.Symbol != dollar:
		w.counting, w.dollars, w.spent = true, 0, false
	case w.counting:
		w.pairs += dmath.OneIf(w.dollars == 0)
		w.dollars, w.since = w.dollars+1, s.tick
	}
}

func (w *bonusWatcher) faults() []fault {
	r := w.rules
	wrong := account{w.tookPoints.times + w.tookMissiles.times, w.tookPoints.cost + w.tookMissiles.cost}
	choice := wrong.fault("bonus-wrong",
		"Take the bonus as missiles when SHOTS is running low: they then save more than the points are worth.",
		"For %d of the %d that you took, you chose points when missiles were worth more.", w.tookPoints.times, w.taken)
	if w.tookMissiles.cost > w.tookPoints.cost {
		choice = wrong.fault("bonus-wrong",
			fmt.Sprintf("Take the bonus as %d points unless missiles would keep SHOTS above zero for a good while.", r.Points.Bonus),
			"For %d of the %d that you took, you chose missiles that you had little use for.", w.tookMissiles.times, w.taken)
	}
	return []fault{
		w.missed.fault("bonus-missed",
			"Watch the symbol under the fortress. When a second $ follows the first, take the bonus.",
			"You let %d of %s go by.", w.missed.times, plural(w.pairs, "pair")),
		w.early.fault("bonus-early",
			"Let the first $ pass, and press only on the second. Pressing on the first loses the bonus.",
			"You pressed on the first $ in %d of %s.", w.early.times, plural(w.pairs, "pair")),
		choice,
	}
}
