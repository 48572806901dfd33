package fortress

import (
	"math"
	"slices"

	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

// A flightWatcher follows the ship of classic. Good flight is a slow circle
// between the hexagons, and each fault is a way of departing from that.
//
// A ship that is out of the big hexagon is on an excursion. What goes wrong
// during one, or on the way to it, is charged to wrapping if the ship crossed
// the edge of the field, and otherwise to leaving the hexagons.
type flightWatcher struct {
	rules *classicRules

	fast, wraps, outside, inner, lingering account

	away, wrapped bool    // on an excursion, and whether it has crossed the edge
	owed          float64 // what the excursion has cost, until its kind is known
	sampled       bool    // whether the present spell between samples has paid for a wrap
	wasInner      bool    // at the last sample
	shelled       int     // shells fired at a ship that was not away
	excused       bool    // the shell in flight was fired at one that was

	ticks, fastTicks, awayTicks, circling int
	fastSum, round                        float64 // speed while fast, and degrees gone round
}

func (w *flightWatcher) watch(s *sight) {
	if s.watched == 0 {
		return
	}
	r, ship := w.rules, s.Ship
	speed, turn := ship.Vel.Len(), math.Abs(sweep(ship.Pos.Sub(r.centre()), ship.Vel))
	away := r.Control.Enabled && !within(ship.Pos, r.centre(), r.Control.Outer)
	w.ticks++
	w.round += turn
	w.awayTicks += dmath.OneIf(away)
	if w.isFast(ship) {
		w.fastTicks++
		w.fastSum += speed
	} else if !away && turn >= w.leastTurn() {
		w.circling++
	}

	if s.heard("ship-wrapped") && r.Control.Enabled {
		w.wraps.add(float64(-r.Control.Wrap * dmath.OneIf(!w.sampled)))
		w.wrapped, w.sampled = true, true
	}
	if s.tick%r.Sample.Every == 0 {
		w.sample(ship, away)
	}
	if s.heard("fortress-fired") {
		w.excused = w.away
		w.shelled += dmath.OneIf(!w.away)
	}
	if s.heard("shell-hit-ship") {
		w.lingering.times += dmath.OneIf(!w.excused)
		w.chargeShell(r.hitCost(s))
	}
	if w.away && !away {
		w.outside.times += dmath.OneIf(!w.wrapped)
		w.excursion().cost += w.owed
		w.owed = 0
	} else if away && !w.away && !s.heard("ship-wrapped") {
		w.wrapped = false
	}
	w.away = away
}

func (w *flightWatcher) isFast(ship *Body) bool {
	return w.rules.Velocity.Enabled && ship.Vel.Len() >= w.rules.Velocity.Limit
}

// leastTurn returns the degrees a tick at which a ship escapes the fortress's lock.
func (w *flightWatcher) leastTurn() float64 {
	return w.rules.Fortress.Slack / float64(w.rules.Fortress.Lock+1)
}

// sample charges what Control and Velocity have just withheld.
func (w *flightWatcher) sample(ship *Body, away bool) {
	r := w.rules
	if w.isFast(ship) {
		w.fast.add(float64(r.Velocity.Slow - r.Velocity.Fast))
	}
	if away {
		w.owed += float64(r.Control.Inside - r.Control.Outside)
	}
	inner := r.Control.Enabled && within(ship.Pos, r.centre(), r.Control.Inner)
	if inner && !w.wasInner {
		w.inner.add(float64(r.Control.Inside - r.Control.Entered))
	}
	w.wasInner, w.sampled = inner, false
}

// excursion returns the account of the present excursion, or else of the latest.
func (w *flightWatcher) excursion() *account {
	if w.wrapped {
		return &w.wraps
	}
	return &w.outside
}

// charge blames a loss on that excursion.
func (w *flightWatcher) charge(cost float64) {
	if w.away {
		w.owed += cost
	} else {
		w.excursion().cost += cost
	}
}

// chargeShell blames a loss on whatever let the fortress fire its latest shell.
func (w *flightWatcher) chargeShell(cost float64) {
	if w.excused {
		w.charge(cost)
	} else {
		w.lingering.cost += cost
	}
}

// circlesSlowly recognises the strategy that the game rewards.
func (w *flightWatcher) circlesSlowly() bool {
	const most = 70 // per cent; each start is from rest
	return w.rules.shelled() && w.rules.Velocity.Enabled && percent(w.circling, w.ticks) >= most
}

func (w *flightWatcher) faults() []fault {
	r, tick := w.rules, game.ToMillis(w.rules.Tick)
	settled := *w
	if w.away { // one long excursion is as much a habit as several
		settled.excursion().cost += w.owed
		settled.outside.times += dmath.OneIf(!w.wrapped)
	}
	excursions := settled.outside.times
	settled.outside.times = max(excursions, min(w.awayTicks/r.Sample.Every, leastTimes*excursions))
	perSecond := 1 / seconds(1, tick)

	return slices.Concat(
		when(r.Velocity.Enabled, w.fast.fault("too-fast",
			"Slow down. Thrust in short taps, and to brake, turn round and thrust against your motion.",
			"You flew too fast for %d%% of the time, at %.1f on average where the limit is %g.",
			percent(w.fastTicks, w.ticks), w.fastSum/float64(max(w.fastTicks, 1)), r.Velocity.Limit)),
		when(r.Control.Enabled,
			settled.wraps.fault("wrapping",
				"Stay on the screen. As soon as you drift outward, face the centre and tap thrust.",
				"You flew off the edge %s.", plural(w.wraps.times, "time")),
			settled.outside.fault("leaving-hexagons",
				"Stay inside the big hexagon. Face the centre and tap thrust before you reach its side.",
				"You left it %s, and were outside for %d%% of the time.", plural(excursions, "time"), percent(w.awayTicks, w.ticks)),
			w.inner.fault("too-close",
				"Keep out of the small hexagon. Thrust past the centre, not straight at it.",
				"You were caught inside it %s.", plural(w.inner.times, "time"))),
		when(r.shelled(), w.lingering.fault("circling-too-slowly", keepCircling,
			"The fortress locked on %s and hit you %s. You went round at %.0f° a second on average, and must never drop under %.0f°.",
			plural(w.shelled, "time"), plural(w.lingering.times, "time"),
			w.round/float64(max(w.ticks, 1))*perSecond, w.leastTurn()*perSecond)),
	)
}

const keepCircling = "Keep moving round the fortress, slowly but without a pause. It fires only at a ship that lingers."
