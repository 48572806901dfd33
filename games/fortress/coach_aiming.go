package fortress

import (
	"math"

	"github.com/drillhall/drillhall/agent"
	"github.com/drillhall/drillhall/game"
	"github.com/drillhall/drillhall/game/dmath"
)

func (r *aimingRules) coach() agent.Kind {
	return coachKind(game.ToMillis(r.Tick), r.ticks(), func() []watcher { return []watcher{&aimWatcher{rules: r}} })
}

// An aimWatcher charges each mine with what it fell short of a fair time: to
// the turning if the ship went the long way round, and otherwise to slowness.
type aimWatcher struct {
	rules *aimingRules

	born          int     // the tick when the mine appeared, or 0 if that was not seen
	way, turned   float64 // the shortest turn to it, and the turn so far
	longWay, slow account
	ticks, shot   int // that the slow ones lasted, and how many were shot
}

func (w *aimWatcher) watch(s *sight) {
	r := w.rules
	w.turned += dmath.Turn(s.before.Ship.Angle, s.Ship.Angle)
	if s.heard("mine-appeared") && s.Mine != nil {
		w.born, w.way, w.turned = s.tick, dmath.Turn(s.Ship.Angle, s.Mine.Pos.Sub(s.Ship.Pos).Angle()), 0
	}
	if s.Mine != nil || w.born == 0 {
		return
	}
	// There is time to turn right round, and a step of Speed's table to spare.
	fair, age := int(180/r.Ship.TurnRate)+r.Speed.AgeStep, s.tick-w.born
	worth, fairWorth := s.Panel.Score-s.before.Panel.Score, r.Mine.Award+r.Speed.speed(fair)
	perTick := max(float64(s.Panel.Score)/float64(s.tick), 0)
	if extra := math.Abs(w.turned) - math.Abs(w.way); s.heard("mine-shot") && w.way*w.turned < 0 && extra > 90 {
		wasted := int(extra / r.Ship.TurnRate)
		w.longWay.add(float64(r.Speed.speed(age-wasted)-r.Speed.speed(age)) + float64(float64(wasted)*perTick))
	} else {
		w.slow.add(float64(fairWorth-worth) + float64(float64(age-fair)*perTick))
		w.ticks += age
		w.shot += dmath.OneIf(s.heard("mine-shot"))
	}
	w.born = 0
}

func (w *aimWatcher) faults() []fault {
	return []fault{
		w.longWay.fault("long-way-round", "Turn whichever way is shorter. Look where the mine is before you move.",
			"You went the long way round for %d of %s.", w.longWay.times, plural(w.longWay.times+w.slow.times, "mine")),
		w.slow.fault("slow-on-mines", "Turn toward each mine as soon as it appears, and fire as you come round. A miss costs nothing.",
			"You shot %d of %s, and they lasted %.1f seconds on average.",
			w.shot, plural(w.slow.times, "mine"), seconds(w.ticks, game.ToMillis(w.rules.Tick))/float64(max(w.slow.times, 1))),
	}
}
