package fortress

import (
	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

func (r *cmuRules) coach() agent.Kind {
	tick := game.ToMillis(r.Tick)
	return coachKind(tick, r.ticks, func() []watcher {
		return []watcher{
			&deathWatcher{rules: r},
			&siegeWatcher{tick: tick, weak: r.Fortress.Weak, double: r.doubleTicks, kill: r.Points.Kill, turns: !r.Ship.Autoturn},
		}
	})
}

// A deathWatcher follows flight under CMU's rules, where every fault is fatal.
type deathWatcher struct {
	rules *cmuRules
	born  int // the tick when this life began

	fast, outside, inner, lingering account
	deaths                          int
	fastSum                         float64
}

const (
	// reckless is the speed, as a multiple of that at the start of a life, above
	// which speed is the cause of a crash.
	reckless = 3

	// badStart is how soon a crash may be put down to where the ship was born.
	badStart game.Millis = 1000

	// unlucky is how many ships even good flying can lose, since one loss brings
	// another random start.
	unlucky = 4
)

func (w *deathWatcher) watch(s *sight) {
	r := w.rules
	if s.heard("ship-respawn") {
		w.born = s.tick
	}
	if s.Ship != nil || s.before.Ship == nil {
		return
	}
	w.deaths++
	switch speed, cost := s.before.Ship.Vel.Len(), float64(-r.Points.Death); {
	case s.heard("shell-hit-ship"):
		w.lingering.add(cost)
	case speed > reckless*max(r.Ship.StartSpeed, 1):
		w.fast.add(cost)
		w.fastSum += speed
	case s.tick-w.born < int(badStart/game.ToMillis(r.Tick)):
	case s.heard("explode-bighex"):
		w.outside.add(cost)
	default:
		w.inner.add(cost)
	}
}

func (w *deathWatcher) faults() []fault {
	if w.deaths <= unlucky {
		return nil
	}
	lost := plural(w.deaths, "ship")
	return []fault{
		w.fast.fault("too-fast", "Slow down. Thrust only in short taps, since nothing else slows the ship.",
			"Of the %s that you lost, %d crashed at speed: %.1f on average, where a life starts at %g.",
			lost, w.fast.times, w.fastSum/float64(max(w.fast.times, 1)), w.rules.Ship.StartSpeed),
		w.outside.fault("leaving-hexagons", "Stay inside the big hexagon. When you drift outward, tap thrust while facing the fortress.",
			"Of the %s that you lost, %d flew into it.", lost, w.outside.times),
		w.inner.fault("too-close", "Keep clear of the small hexagon. Thrust toward it only while you are drifting away.",
			"Of the %s that you lost, %d flew into it.", lost, w.inner.times),
		w.lingering.fault("circling-too-slowly", keepCircling, "Of the %s that you lost, %d were shot.", lost, w.lingering.times),
	}
}
