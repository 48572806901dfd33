package fortress

import (
	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
)

func (r *classicRules) coach() agent.Kind {
	tick := game.ToMillis(r.Tick)
	return coachKind(tick, r.ticks(), func() []watcher {
		// Flight comes first, because it says whom the others should blame.
		flight := &flightWatcher{rules: r}
		watchers := when[watcher](r.thrusts(), flight)
		if r.besieged() {
			watchers = append(watchers, &siegeWatcher{
				tick: tick, weak: r.Fortress.Weak, double: r.Fortress.Double, hit: r.Points.Hit, kill: r.Points.Kill,
				beat: r.Missile.AutoEvery, turns: r.turns(), flight: flight,
				// With no borrowing, it is wise to save the last missiles for mines.
				sparing: func(v *View) bool { return !r.Missile.Borrow && v.Panel.Shots <= r.Missile.Stock/2 },
			})
		}
		if r.Mine.Enabled && r.Missile.Enabled {
			watchers = append(watchers, newMineWatcher(r, flight))
		}
		if r.Bonus.Enabled {
			watchers = append(watchers, &bonusWatcher{rules: r})
		}
		if r.Stop.Enabled && r.thrusts() {
			watchers = append(watchers, &stopWatcher{rules: r})
		}
		if r.Track.Enabled && r.thrusts() {
			watchers = append(watchers, &trackWatcher{rules: r})
		}
		return watchers
	})
}

// hitCost returns what the hit that the ship has just taken costs: the penalty,
// taking one hit with another, and any progress that a scene reset has undone.
func (r *classicRules) hitCost(s *sight) float64 {
	cost := -float64((r.Ship.Hits-1)*r.Points.Damage+r.Points.Death) / float64(r.Ship.Hits)
	if s.heard("ship-destroyed") && r.besieged() {
		cost += float64(min(s.before.Panel.Vulnerability, r.Fortress.Weak)*r.Points.Kill) / float64(r.Fortress.Weak+1)
	}
	return cost
}
